"""Whether the rows have a time, and which come first."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from regcore.course.own_data.imputation import Mask
from regcore.course.own_data.last_value import last_known
from regcore.course.own_data.reading import groups
from regcore.course.own_data.reading.choices import Ambiguity, Choices
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.order import (
    is_evenly_spaced,
    is_smooth_along,
    is_sorted,
    wanders,
)
from regcore.course.own_data.reading.values import Values, dates_of
from regcore.course.own_data.reading.wording import listed, quoted
from regcore.course.own_data.split import MIN_GROUPS, first_test_time
from regcore.inputs import Array, Rows

_UNITS = ("year", "quarter", "month", "week", "day", "hour")  # from coarse to fine
_TIME = re.compile(rf"({'|'.join(_UNITS)})s?|yr|period|t|(date)?time|(.* )?(date|timestamp)")
# Years, a spreadsheet's days since 1900, and Unix's seconds and milliseconds since 1970.
_CALENDARS = [(1500, 2100), (20_000, 60_000), (1e9, 2.2e9), (1e12, 2.2e12)]
_NUMBERED = re.compile(r"(\D*)(\d{1,15})")


class Timeline(NamedTuple):
    names: tuple[str, ...]  # of the columns that give the time; none for the order of the file
    times: Rows  # 0 for the earliest rows and those with no time, then 1, 2 and so on
    note: str
    questions: list[Ambiguity]


class Candidate(NamedTuple):
    column: Column
    values: Array  # in the rows that are used
    has_order: bool
    questions: list[Ambiguity]


def may_be_time(column: Column, values: Array) -> bool:
    return bool(_TIME.fullmatch(column.words)) or _fits_a_calendar(values)


def candidate(
    column: Column, values: Values, used: Mask, rows: Rows, choices: Choices
) -> Candidate:
    """Dates give a time in any role, and so do labels that differ only in a number: "Day 7"."""
    if column.holds in ("dates", "times of day"):
        dates = dates_of(column, rows, choices)
        return Candidate(column, dates.numbers, True, dates.questions)
    if column.holds == "numbers":
        numbers = column.numbers.values[rows] if values.labels else values.numbers[used]
        return Candidate(column, numbers, True, [])
    labels, places = column.labels
    matches = [_NUMBERED.fullmatch(label) for label in labels]
    numbers = np.array([float(match[2]) if match else np.nan for match in matches])[places[rows]]
    stems = {match[1] for match in matches if match}
    if len(stems) == 1 and np.isnan(numbers).mean() <= 0.1:
        return Candidate(column, numbers, True, [])
    return Candidate(column, values.numbers[used], False, [])


def chosen_timeline(parts: Sequence[Candidate], rows: int) -> Timeline:
    """By the user's columns, or with none by the order of the file."""
    for part in parts:
        if not part.has_order:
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
    """By dates, numbers that count time, or an order in which y wanders."""
    usable = [c for c in candidates if c.has_order and np.isnan(c.values).mean() <= 0.1]
    columns = [c.values for c in candidates]
    firsts = (*_dates(usable), *_numbers_that_count_time(usable, candidates))
    found = [_timeline([first, *_finer(first, usable)], len(y)) for first in firsts]
    found = [t for t in found if t.times.max() >= 2 and _can_be_split(t.times)]
    # Where each store has a row at each time, no other order is in question.
    if all(series_column(t.times, columns) is None for t in found):
        orders = _orders_of_wandering(usable, y, columns, has_subject=has_subject)
        found += [t for t in orders if _can_be_split(t.times)]
    return _smoothest(found, y, columns) if found else None


def _orders_of_wandering(
    usable: Sequence[Candidate], y: Array, columns: Sequence[Array], *, has_subject: bool
) -> list[Timeline]:
    """First a column that looks like a time, then the order of the file, then any other."""
    why = "The target drifts from row to row, as in a time series. "
    likely: list[Timeline] = []
    others: list[Timeline] = []
    for c in (c for c in usable if is_smooth_along(c.values, y)):
        is_regular = _is_regular(c.values, columns)
        # A table that is sorted by age is regular too.
        is_likely = _fits_a_calendar(c.values) or (
            is_regular and _is_once_in_each_series(c.values, columns)
        )
        # A subject's rows are often adjacent, which explains why neighbouring rows are alike.
        can_be_time = not has_subject if _hardly_repeats(c.values) else is_likely or is_regular
        if can_be_time and wanders(c.values, y, columns, is_likely=is_likely):
            (likely if is_likely else others).append(_timeline([c], len(y), why))
    rows = np.arange(len(y), dtype=float)
    if not has_subject and is_smooth_along(rows, y) and wanders(rows, y, columns, is_likely=True):
        likely.append(_timeline([], len(y), why))
    return likely + others


def _smoothest(timelines: Sequence[Timeline], y: Array, columns: Sequence[Array]) -> Timeline:
    """There the last known value is hardest to beat. A later one must be clearly smoother."""
    persistences = [_persistence(timeline.times, y, columns) for timeline in timelines]
    enough = max(persistences) - 4 / np.sqrt(len(y))
    return next(t for t, found in zip(timelines, persistences, strict=True) if found >= enough)


def _persistence(times: Rows, y: Array, columns: Sequence[Array]) -> float:
    """The correlation of the target with its last known value, within each series."""
    series = series_column(times, columns)
    if series is None:
        series = np.zeros_like(times)
    y = y - (np.bincount(series, y) / np.bincount(series))[series]
    last = np.nan_to_num(last_known(y, times, series))
    return float(y @ last / (np.linalg.norm(y) * np.linalg.norm(last) or 1))


def series_column(times: Array | Rows, columns: Sequence[Array]) -> Rows | None:
    """The column, such as a store, that has one row for each of its values at most times."""
    N = len(times)
    time_count = len(np.unique(times))
    if time_count > 0.75 * N:
        return None
    for values in columns:
        if len(np.unique(values[:1000])) * time_count > 2 * N:  # spares most columns a full sort
            continue
        is_dense = 0.98 * N <= len(np.unique(values)) * time_count <= 2 * N
        if is_dense and groups.equal_in([values, times]).max() + 1 >= 0.98 * N:
            return groups.equal_in([values])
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
    numbers = [c for c in usable if c.column.holds in ("numbers", "words")]
    for c in sorted(numbers, key=lambda c: not _fits_a_calendar(c.values)):
        signs = bool(_TIME.fullmatch(c.column.words)) + _fits_a_calendar(c.values)
        # Amounts this large differ by more than a tenth, which is five years of Unix time.
        is_narrow = np.nanmin(c.values) >= max(1e9, 0.9 * np.nanmax(c.values))
        is_unix_time = is_narrow and _fits_a_calendar(c.values)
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
    return is_sorted(values) or _is_once_in_each_series(values, others)


def _is_once_in_each_series(values: Array, columns: Sequence[Array]) -> bool:
    return _hardly_repeats(values) or series_column(values, columns) is not None


def _hardly_repeats(values: Array) -> bool:
    return len(np.unique(values)) >= 0.9 * len(values)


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
