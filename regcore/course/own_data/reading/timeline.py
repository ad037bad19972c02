"""Whether the rows have a time, and which come first."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from regcore.course.own_data.reading import groups
from regcore.course.own_data.reading.choices import Ambiguity, Choices
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.order import is_evenly_spaced, is_sorted, wanders
from regcore.course.own_data.reading.values import dates_of
from regcore.course.own_data.reading.wording import listed, quoted
from regcore.course.own_data.split import MIN_GROUPS, first_test_time
from regcore.inputs import Array, Rows

_UNITS = ("year", "quarter", "month", "week", "day", "hour")  # from coarse to fine
_TIME = re.compile(rf"({'|'.join(_UNITS)})s?|yr|period|t|(date)?time|(.* )?(date|timestamp)")
# Years, a spreadsheet's days since 1900, and Unix's seconds and milliseconds since 1970.
_CALENDARS = [(1500, 2100), (20_000, 60_000), (1e9, 2.2e9), (1e12, 2.2e12)]


class Timeline(NamedTuple):
    names: tuple[str, ...]  # of the columns that give the time; none for the order of the file
    times: Rows  # 0 for the earliest rows and those with no time, then 1, 2 and so on
    note: str
    questions: list[Ambiguity]


class Candidate(NamedTuple):
    column: Column
    values: Array  # in the rows that are used
    questions: list[Ambiguity]


def may_be_time(column: Column, values: Array) -> bool:
    return bool(_TIME.fullmatch(column.words)) or _fits_a_calendar(values)


def candidate(column: Column, values: Array, rows: Rows, choices: Choices) -> Candidate:
    """Dates give a time in any role, also where `values` are those of categories."""
    if column.holds in ("dates", "times of day"):
        dates = dates_of(column, rows, choices)
        return Candidate(column, dates.numbers, dates.questions)
    return Candidate(column, values, [])


def chosen_timeline(parts: Sequence[Candidate], rows: int) -> Timeline:
    """By the user's columns, or with none by the order of the file."""
    for part in parts:
        if part.column.holds == "words":
            raise ValueError(
                f"{quoted(part.column.name)} holds no numbers and no dates that can be read, so it "
                "cannot order the rows. Write dates as 2024-01-31, or use the order of the file."
            )
    timeline = _timeline(parts, rows)
    if not _can_be_split(timeline.times):
        raise ValueError(
            f"Too many rows have the same {listed(map(quoted, timeline.names))} to train on the "
            "earlier ones and test on the latest. Choose another time order, or none."
        )
    return timeline


def default_timeline(
    candidates: Sequence[Candidate], y: Array, *, has_subject: bool
) -> Timeline | None:
    """By dates, or else by numbers that count time, or else by an order in which y wanders."""
    usable = [c for c in candidates if c.column.holds != "words"]
    usable = [c for c in usable if np.isnan(c.values).mean() <= 0.1]
    for first in (*_dates(usable), *_numbers_that_count_time(usable, candidates)):
        timeline = _timeline([first, *_finer(first, usable)], len(y))
        if timeline.times.max() >= 2 and _can_be_split(timeline.times):
            return timeline
    if has_subject:  # which explains why neighbouring rows are alike
        return None
    why = "Neighbouring rows have similar targets, as in a time series. "
    for counter in usable:
        if _is_counter(counter.values) or _fits_a_calendar(counter.values):
            order = np.argsort(counter.values, kind="stable")
            if wanders(y[order], [c.values[order] for c in candidates]):
                return _timeline([counter], len(y), why)
    if wanders(y, [c.values for c in candidates]):
        return _timeline([], len(y), why)
    return None


def series_column(times: Array | Rows, columns: Sequence[Array]) -> Rows | None:
    """The column, such as a store, that has one row for each of its values at most times."""
    N = len(times)
    time_count = len(np.unique(times))
    if time_count > 0.75 * N:
        return None
    for values in columns:
        if len(np.unique(values[:1000])) * time_count > 2 * N:  # spares most columns a full sort
            continue
        series = np.unique(values, return_inverse=True)[1]
        is_dense = (series.max() + 1) * time_count <= 2 * N
        if is_dense and groups.equal_in([series, times]).max() + 1 >= 0.98 * N:
            return series
    return None


def _dates(candidates: Sequence[Candidate]) -> list[Candidate]:
    """A start comes before an end, which may depend on the target, and a date of birth last."""
    dates = [c for c in candidates if c.column.holds == "dates"]
    latest_start = max((np.nanmin(c.values) for c in dates), default=0)
    return sorted(dates, key=lambda c: (np.nanmax(c.values) < latest_start, np.nanmean(c.values)))


def _numbers_that_count_time(
    usable: Sequence[Candidate], every: Sequence[Candidate]
) -> Iterator[Candidate]:
    """It takes two signs of three: a name for a time, a calendar's values, and regular steps."""
    numbers = [c for c in usable if c.column.holds == "numbers"]
    for c in sorted(numbers, key=lambda c: not _fits_a_calendar(c.values)):
        signs = bool(_TIME.fullmatch(c.column.words)) + _fits_a_calendar(c.values)
        is_unix_time = np.nanmin(c.values) >= 1e9 and _fits_a_calendar(c.values)
        others = [other.values for other in every if other is not c]
        if signs == 2 or is_unix_time or (signs == 1 and _is_regular(c.values, others)):
            yield c


def _fits_a_calendar(values: Array) -> bool:
    low = np.nanmin(values)
    high = np.nanmax(values)
    return any(first <= low and high <= last for first, last in _CALENDARS)


def _is_regular(values: Array, others: Sequence[Array]) -> bool:
    """Evenly spaced, and not just drawn again and again like the day of the month of a sale."""
    levels = np.unique(values[~np.isnan(values)])
    if len(levels) < MIN_GROUPS or not is_evenly_spaced(levels):
        return False
    if len(levels) >= 0.9 * len(values) or is_sorted(values):
        return True
    return series_column(values, others) is not None


def _is_counter(values: Array) -> bool:
    if len(values) < MIN_GROUPS or not is_evenly_spaced(np.sort(values)):
        return False
    return len(np.unique(values)) == len(values)


def _finer(first: Candidate, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The month and the day after a year, and the time of day after a date."""
    named = {c.column.words: c for c in candidates}
    if first.column.holds == "dates":
        clocks = [c for c in candidates if c.column.holds == "times of day"]
        return clocks[:1] or [named[unit] for unit in _UNITS[-1:] if unit in named]
    place = _UNITS.index(first.column.words) if first.column.words in _UNITS else 0
    return [named[unit] for unit in _UNITS[place + 1 :] if unit in named]


def _timeline(parts: Sequence[Candidate], rows: int, why: str = "") -> Timeline:
    names = tuple(part.column.name for part in parts)
    note = f"{why}The test rows are the latest by {listed(map(quoted, names))}."
    if not parts:
        return Timeline((), np.arange(rows), f"{why}The test rows are the last in the file.", [])
    undated = int(np.isnan(parts[0].values).sum())
    if undated:
        note += f" Rows with no time, {undated:,} in all, count as the earliest."
    times = groups.equal_in([np.nan_to_num(part.values, nan=-np.inf) for part in parts])
    return Timeline(names, times, note, [question for part in parts for question in part.questions])


def _can_be_split(times: Rows) -> bool:
    return bool((times < first_test_time(times)).mean() >= 0.4)
