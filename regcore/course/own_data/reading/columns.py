"""A column's cells, which can be taken as numbers, as dates or as labels."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from regcore.course.own_data.reading import dates
from regcore.course.own_data.reading.choices import Ambiguity
from regcore.course.own_data.reading.layout import Grid
from regcore.course.own_data.reading.numbers import NO_NUMBER, decimal_mark, is_number, parse
from regcore.course.own_data.reading.order import is_sorted
from regcore.course.own_data.reading.wording import quoted, tidy
from regcore.inputs import Array, Rows

_DECIMAL = re.compile(r"-?(\d{1,7}|\d*\.\d+)")  # plainly no date, as most cells are


class Numbers(NamedTuple):
    values: Array  # NaN where the cell is no number
    words: dict[str, list[int]]  # what those cells hold if not empty, and where
    notes: list[str]
    questions: list[Ambiguity]


class Column:
    """`holds` is "numbers", "dates", "times of day" or "words", by most of its cells."""

    def __init__(self, name: str, grid: Grid, place: int, *, is_unicode: bool) -> None:
        self.is_unicode = is_unicode
        self.name = name
        self.place = place
        self.cells = partial(grid.cells, place)
        self.heading = grid.header[place]  # as in the file, where it may be blank or used twice
        cells = self.cells()
        self.proven_mark = decimal_mark(cells)
        self.likely_mark = "."
        self.mark_in_doubt = False  # see `columns_of`
        self.sample = _sample(cells)
        self.holds = _kind(self.sample)

    @cached_property
    def words(self) -> str:
        """The heading as lower-case words: "PassengerId" is "passenger id"."""
        spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", self.heading)
        return " ".join(re.findall(r"[^\W_]+", spaced)).lower()

    @cached_property
    def hours(self) -> Array:
        return self._converted(dates.hours)

    @cached_property
    def days(self) -> dict[bool, Array]:
        """By whether the day comes first. There are two if the cells leave their order in doubt."""
        day_first = self._converted(partial(dates.days, day_first=True))
        if not any(re.search(r"(?<![-/\d])\d\d?[-/ ]+\d\d?[-/ ]", cell) for cell in self.sample):
            return {True: day_first}
        readings = {True: day_first, False: self._converted(partial(dates.days, day_first=False))}
        fits = {key: (np.isfinite(days).sum(), is_sorted(days)) for key, days in readings.items()}
        best = max(fits.values())
        if fits[True] != fits[False]:
            return {key: days for key, days in readings.items() if fits[key] == best}
        orders = [np.argsort(days, kind="stable") for days in readings.values()]
        if np.array_equal(orders[0], orders[1]):
            # Such as the first of each month, which read the other way are twelve days of January.
            longer = max(readings, key=lambda key: np.nanstd(readings[key]))
            return {longer: readings[longer]}
        return readings

    def _converted(self, convert: Callable[[str], float]) -> Array:
        cells = self.cells()
        converted = {cell: convert(tidy(cell)) for cell in set(cells)}
        return np.array([converted[cell] for cell in cells], dtype=float)

    @cached_property
    def labels(self) -> tuple[list[str], Rows]:
        """The different cells in alphabetical order, and each row's place among them."""
        cells = self.cells()
        tidied = {cell: tidy(cell) for cell in set(cells)}
        labels = sorted(set(tidied.values()), key=lambda label: (label.casefold(), label))
        place = {label: n for n, label in enumerate(labels)}
        return labels, np.array([place[tidied[cell]] for cell in cells])

    @cached_property
    def numbers(self) -> Numbers:
        name = quoted(self.name)
        cells = self.cells()
        mark = self.proven_mark or self.likely_mark
        values, unit = parse(cells, mark)
        words = defaultdict(list)
        for i in np.flatnonzero(np.isnan(values)).tolist():
            if cells[i]:
                words[tidy(cells[i])].append(i)
        notes = []
        questions = []
        zeros = {cells[i] for i in np.flatnonzero(values == 0).tolist()}
        if any(not re.search(r"\d", cell) for cell in zeros):
            notes.append(f"Read dashes in {name} as 0, as in accounting.")
        if unit:
            notes.append(f"Read {name} as numbers in {quoted(unit)}, without that unit.")
        text = "".join(cells)
        for sign in [sign for sign in ".," if sign in text]:
            marked = (i for i, cell in enumerate(cells) if sign in cell and np.isfinite(values[i]))
            row = next(marked, None)
            if row is None:
                continue
            if sign != mark and self.mark_in_doubt and not self.proven_mark:
                questions.append(_which_mark(cells[row], name))
            elif sign != mark or (not self.proven_mark and (mark == "," or self.mark_in_doubt)):
                notes.append(f"In {name}, read {quoted(cells[row])} as {values[row]:.15g}.")
        return Numbers(values, dict(words), notes, questions)


def columns_of(
    grid: Grid, separator: str | None, decimal: str | None, *, is_unicode: bool
) -> list[Column]:
    """1.234 and 1,234 are settled by the column, the user, the other columns, or else custom."""
    names = enumerate(names_of(grid.header))
    columns = [
        Column(name, grid, j, is_unicode=is_unicode)
        for j, name in names
        if grid.header[j] or any(grid.cells(j))
    ]
    proven = {column.proven_mark for column in columns if column.holds == "numbers"} - {None}
    known = decimal or (proven.pop() if len(proven) == 1 else None)
    for column in columns:
        column.likely_mark = known or ("," if separator == ";" else ".")
        column.mark_in_doubt = not known and separator != ","
    return columns


def names_of(header: list[str]) -> list[str]:
    names: list[str] = []
    for j, heading in enumerate(header):
        name = stem = heading or f"column {j + 1}"
        copy = 1
        while name in names or (name != heading and name in header):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
    return names


def _kind(sample: list[str]) -> str:
    half = len(sample) / 2
    texts = [tidy(cell[:60]) for cell in sample if not _DECIMAL.fullmatch(cell)]
    if sum(map(_is_date, texts)) > half:
        return "dates"
    if np.isfinite([dates.hours(text) for text in texts]).sum() > half:
        return "times of day"
    numbers = [cell for cell in sample if is_number(cell)]
    # One word, such as "Free", may fill most cells of a column of amounts.
    many_amounts = len(set(numbers)) > 5 * len(set(sample) - set(numbers))
    return "numbers" if numbers and (len(numbers) >= half or many_amounts) else "words"


def _is_date(text: str) -> bool:
    return any(np.isfinite(dates.days(text, day_first=first)) for first in (True, False))


def _sample(cells: list[str]) -> list[str]:
    """Up to 300 filled cells from all over the column. Only a sparse column is searched whole."""
    sample = [cell for cell in cells[:: 1 + len(cells) // 300] if cell not in NO_NUMBER]
    if len(sample) < 100:
        sample = [cell for cell in cells if cell not in NO_NUMBER]
    return sample[:: 1 + len(sample) // 301]


def _which_mark(cell: str, name: str) -> Ambiguity:
    return Ambiguity(
        f"{quoted(cell)} in column {name} could have a decimal mark or a thousands separator. "
        "Which decimal mark does the file use?",
        {"A point": [("decimal", ".")], "A comma": [("decimal", ",")]},
    )
