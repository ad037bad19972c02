"""Say what each column holds: numbers, categories, or nothing that a model can use."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from regcore.course.tables.layout import Grid
from regcore.course.tables.numbers import MISSING, NO_NUMBER, decimal_mark, is_number, parse
from regcore.course.tables.wording import listed, quoted, rows_named, tidy

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_DATE = re.compile(
    r"([a-z]{3,9},? )?("
    r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}|(19|20)\d\d[-/](0\d|1[012])|\d\d?/(19|20)\d\d"
    rf"|\d\d?(st|nd|rd|th|\.)?[- /]?{_MONTH}([-, /]*\d{{2,4}})?|{_MONTH}[- /]\d+(\w\w)?(,? \d+)?"
    r"|\d\d?\.?[- ][^\W\d]{3,9}\.?[- ]\d{4}"
    r")(,?[ T]\d\d?:\d\d.*)?|\d\d?:\d\d(:[\d.]+)?( ?[ap]m)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Column:
    name: str
    heading: str  # as in the file, where it may be blank or used twice
    values: pd.Series  # floats or categories, by row number; NaN where missing
    notes: list[str] = field(default_factory=list)  # told only if the column is used
    unusable: str = ""  # why it can be neither a feature nor the target

    @property
    def numeric(self) -> bool:
        return self.values.dtype == float


def interpret(grid: Grid, separator: str | None) -> tuple[Column, ...]:
    marks = [decimal_mark(grid.cells(j)) for j in range(len(grid.header))]
    proven = {mark for mark in marks if mark}
    file_mark = proven.pop() if len(proven) == 1 else None
    index = pd.Index(grid.numbers)
    columns: list[Column] = []
    for j, (name, heading) in enumerate(zip(_names(grid.header), grid.header, strict=True)):
        cells = grid.cells(j)
        if not heading and not any(cells):
            continue
        notes: list[str] = []
        if name != heading:
            why = f"repeats the name {quoted(heading)}" if heading else "has no name"
            notes.append(f"Column {j + 1} {why}, so it is called {quoted(name)}.")
        values, unusable = pd.Series(np.nan, index), ""
        present = [cell for cell in cells if cell not in NO_NUMBER]
        sample = present[:: 1 + len(present) // 300]
        if MISSING.issuperset(cells):
            unusable = "it is empty"
            if separator is None:
                unusable += " (formulas count once a spreadsheet has saved their results)"
        elif sum(bool(_DATE.fullmatch(tidy(cell[:60]))) for cell in sample) > len(sample) / 2:
            unusable = "it holds dates or times"
        elif sample and sum(map(is_number, sample)) >= len(sample) / 2:
            mark = marks[j] or _unproven_mark(name, cells, file_mark, separator)
            settled = marks[j] or (mark == "." and (file_mark or separator == ","))
            # The marks that a reader might have taken the other way.
            doubtful = ".,".replace(mark, "") if settled else ".,"
            values, unusable = _numbers(name, cells, index, mark, doubtful, notes)
        else:
            values = _categories(name, cells, index, notes)
        columns.append(Column(name, heading, values, notes, unusable))
    return tuple(columns)


def _names(header: list[str]) -> list[str]:
    names: list[str] = []
    for j, heading in enumerate(header):
        name = stem = heading or f"column {j + 1}"
        copy = 1
        while name in names or (name != heading and name in header):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
    return names


def _marked(cells: list[str], marks: str) -> str:
    """The first number written with one of these marks."""
    return next((c for mark in marks for c in cells if mark in c and is_number(c)), "")


def _unproven_mark(
    name: str, cells: list[str], file_mark: str | None, separator: str | None
) -> str:
    """Settle 1.234 or 1,234 by the other columns, or else by the custom for this separator."""
    custom = "," if separator == ";" else "."
    doubtful = _marked(cells, ".,".replace(custom, ""))
    if doubtful and not file_mark and separator != ",":
        raise ValueError(
            f"{quoted(doubtful)} in column {quoted(name)} could have a decimal mark or a thousands "
            "separator. Save the numbers without thousands separators, or with a fourth decimal."
        )
    return file_mark or custom


def _numbers(
    name: str, cells: list[str], index: pd.Index, mark: str, doubtful: str, notes: list[str]
) -> tuple[pd.Series, str]:
    values, unit = parse(cells, mark)
    gaps = np.flatnonzero(np.isnan(values)).tolist()
    strays = [i for i in gaps if cells[i] not in NO_NUMBER]
    words = listed(map(quoted, dict.fromkeys(tidy(cells[i]) for i in strays)), 3)
    if len(strays) > max(2, np.isfinite(values).sum() / 20) or len(strays) * 2 >= len(cells):
        if len(set(cells)) <= min(12, len(cells) / 2):  # such as 0, 1, 2 and "3+"
            return _categories(name, cells, index, notes), ""
        why = f"it mixes numbers with {words} in {rows_named(index[strays])}"
        return pd.Series(np.nan, index), why
    if strays:
        where = rows_named(index[strays])
        notes.append(f"{quoted(name)} holds numbers, so {words} in {where} counted as missing.")
    if spelled := sorted({cells[i] for i in gaps} & (NO_NUMBER - MISSING)):
        notes.append(
            f"{quoted(name)} holds numbers, so {listed(map(quoted, spelled))} counted as missing."
        )
    if unit:
        notes.append(f"Read {quoted(name)} as numbers in {quoted(unit)}, without that unit.")
    example = _marked(cells, doubtful)
    if example and np.isfinite(value := values[cells.index(example)]):
        which = "point" if mark == "." else "comma"
        notes.append(
            f"Read {quoted(name)} with a decimal {which}: {quoted(example)} is {value:.15g}."
        )
    if code := next(
        (c for c in cells[:1_000] if c[:1] == "0" and len(c) > 3 and c.isdecimal()), ""
    ):
        notes.append(f"Kept {quoted(name)} as numbers. Remove it if {quoted(code)} is a code.")
    return pd.Series(values, index), ""


def _spelling(cell: str) -> str:
    """What 'Male', 'male' and 'male.' share. In codes such as AA and Aa, case has meaning."""
    word = tidy(unicodedata.normalize("NFKC", cell)).removesuffix(".")
    return word.casefold() if len(word) > 2 or word.lower() == "no" else word


def _categories(name: str, cells: list[str], index: pd.Index, notes: list[str]) -> pd.Series:
    counts = Counter(cells)
    missing = MISSING & set(counts)
    present = set(counts) - missing
    if all(re.fullmatch("[A-Z]{2}", cell) for cell in present):
        missing -= {"NA"}  # North America, or Namibia
    if spelled := sorted(missing - {""}):
        notes.append(f"In {quoted(name)}, {listed(map(quoted, spelled))} counted as missing.")
    if any(map(is_number, present)) and not all(map(is_number, present)):
        notes.append(f"{quoted(name)} mixes numbers and words, so each value is a category.")
    usual: dict[str, str] = {}
    labels = {}
    for cell, _ in counts.most_common():
        if cell not in missing:
            labels[cell] = usual.setdefault(_spelling(cell), tidy(cell))
    merged = [f"{quoted(c)} as {quoted(label)}" for c, label in labels.items() if tidy(c) != label]
    if merged:
        notes.append(f"In {quoted(name)}, read {listed(merged)}.")
    levels = sorted(usual.values(), key=lambda label: (label.casefold(), label))
    return pd.Series(pd.Categorical([labels.get(cell) for cell in cells], levels), index)
