"""Choose the target, the features and the rows, and build X and y.

No value is computed from other rows, so nothing can leak from a test row into a training row.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from regcore._inputs import Array
from regcore.course.tables.columns import Column
from regcore.course.tables.limits import MAX_FEATURES
from regcore.course.tables.wording import listed, quoted, rows_named, tidy

# These match a heading as lower-case words: "PassengerId" is "passenger id".
_ID = re.compile(r"(.* )?(id|uuid|identifier)( (no|nr|number))?|id .*|(user|customer|patient)id")
_NAME = re.compile(r"((first|last|full|sur) ?)?name")
_DATE = re.compile(r"(.* )?(date|datetime|timestamp|datum)|date( of)? .*")
_COUNTER = re.compile(
    r"|unnamed \d+|index|idx|level 0|(s|sl|sr)? ?no|nr|num|number|row ?names?"
    r"|(row|obs|observation|case|record|sample|serial|subject|patient|student|participant)"
    r"( ?(no|nr|num|number))?"
)


@dataclass(frozen=True, eq=False)
class Table:
    X: Array = field(repr=False)  # N × D, finite
    y: Array = field(repr=False)  # 0 or 1 if the target has two values
    names: tuple[str, ...]  # one for each column of X
    notes: tuple[str, ...]  # all that was left out or encoded
    target: str
    classes: tuple[str, ...]  # the labels of 0 and 1; empty for regression


def build(columns: Sequence[Column], name: str, notes: list[str]) -> Table:
    target = _find(columns, name)
    if target.unusable:
        raise ValueError(
            f"{quoted(target.name)} cannot be the target: {target.unusable}. "
            "Correct it, or choose another column."
        )
    notes += target.notes
    rows = ~_totals(columns, notes)
    if (unknown := rows & target.values.isna()).any():
        notes.append(f"Left out {rows_named(rows.index[unknown])}: the target is missing.")
    rows &= ~unknown
    _labels(target, rows)  # a fault of the target comes before any fault of the features

    left_out: dict[str, str] = {}
    for column in columns:
        if column is not target and (why := _useless(column, target, rows)):
            left_out[column.name] = why
    kept = [column for column in columns if column is not target and column.name not in left_out]
    rows = _complete(kept, rows, left_out, notes)
    for column in kept:
        if column.values[rows].nunique(dropna=False) == 1:
            left_out.setdefault(column.name, "it has the same value in every row")
    kept = [column for column in kept if column.name not in left_out]
    reasons = [f"{quoted(name)}: {why}" for name, why in left_out.items()]
    if not kept:
        raise ValueError(
            f"No column is left to predict {quoted(target.name)} from ({'; '.join(reasons[:3])}). "
            "Add a column of numbers or categories."
        )
    notes += [f"Left out {reason}." for reason in reasons]
    _check_width(kept, rows)

    notes += _sentinel(target)
    features = [feature for column in kept for feature in _encoded(column, rows, notes)]
    X = np.stack([values.to_numpy() for _, values in features], axis=1, dtype=float)
    y, labels = target.values[rows], _labels(target, rows)
    classes = tuple(f"{label:.15g}" if target.numeric else str(label) for label in labels)
    if labels:
        y = y == labels[1]
        notes.append(
            f"The target has two values: {quoted(classes[0])} is 0, {quoted(classes[1])} is 1."
        )
    names = tuple(name for name, _ in features)
    return Table(X, np.array(y, dtype=float), names, tuple(notes), target.name, classes)


def _find(columns: Sequence[Column], name: str) -> Column:
    wanted = tidy(str(name))
    found = [column for column in columns if column.name == wanted]
    found = found or [column for column in columns if column.name.casefold() == wanted.casefold()]
    if len(found) == 1:
        return found[0]
    choices = listed((quoted(column.name) for column in found or columns), 30)
    problem = "Several columns match" if found else "No column is called"
    raise ValueError(f"{problem} {quoted(wanted)}. Choose the target among {choices}.")


def _labels(target: Column, rows: pd.Series) -> list[object]:
    """The two classes, the positive one last, or none if the target is a quantity."""
    values = target.values[rows].drop_duplicates().sort_values().tolist()
    if len(values) < 2:
        raise ValueError(
            f"The target {quoted(target.name)} is constant in the {rows.sum():,} usable "
            f"{'row' if rows.sum() == 1 else 'rows'}, so there is nothing to predict. "
            "Choose another column, or add rows."
        )
    if len(values) > 2 and not target.numeric:
        raise ValueError(
            f"The target {quoted(target.name)} has {len(values):,} categories "
            f"({listed(map(quoted, values))}). Choose a column of numbers, or one with two values."
        )
    return values if len(values) == 2 else []


def _totals(columns: Sequence[Column], notes: list[str]) -> pd.Series:
    """Mark a row that, whatever its label, is the sum of all the others."""
    index = columns[0].values.index
    votes, voters = np.zeros(len(index)), np.zeros(len(index))
    for values in (column.values for column in columns if column.numeric):
        # A few values, or values of both signs, can add up by chance.
        if values.min() >= 0 and (values > 0).sum() > 5:
            votes += np.isclose(values, values.sum() / 2, rtol=1e-4, atol=0)
            voters += values.notna().to_numpy()
    totals = votes > voters / 2
    notes += [f"Left out row {row}: it is the sum of the other rows." for row in index[totals]]
    return pd.Series(totals, index)


def _useless(column: Column, target: Column, rows: pd.Series) -> str:
    """Why the column is no feature, if it is none."""
    if column.unusable:
        return column.unusable
    values = column.values[rows].dropna()
    distinct = values.nunique()
    words = " ".join(
        re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", column.heading))
    ).lower()
    whole = column.numeric and bool((values % 1 == 0).all())
    if values.empty:
        return "it is empty"
    if distinct > 2 and (whole or not column.numeric) and _ID.fullmatch(words):
        return "its name says that it is an id"
    if column.numeric:
        # An index that pandas saved after joining two tables has repeats.
        saved_index = words == "unnamed 0" or (column.name == "column 1" and not column.heading)
        if whole and (saved_index or (distinct == len(values) and _COUNTER.fullmatch(words))):
            return "it numbers the rows"
        if values.min() > 10_000 and _DATE.fullmatch(words):
            return "its name says that it holds dates"
    elif _NAME.fullmatch(words) or distinct == len(values) or distinct > max(10, len(values) / 2):
        return "it holds names, ids or free text, not categories"
    elif distinct > MAX_FEATURES:
        return f"its {distinct:,} categories are over the limit of {MAX_FEATURES} features"
    if column.heading == target.heading and column.values.equals(target.values):
        return "it is a copy of the target"
    return ""


def _complete(
    columns: list[Column], rows: pd.Series, left_out: dict[str, str], notes: list[str]
) -> pd.Series:
    """The rows with no number missing. The emptiest columns go first, until half the rows stay."""
    gaps = {column.name: column.values.isna() & rows for column in columns if column.numeric}
    complete, blamed = rows, []
    for name in sorted(gaps, key=lambda name: gaps[name].sum()):
        if (complete & ~gaps[name]).sum() < rows.sum() / 2:
            left_out[name] = (
                f"it is missing in {gaps[name].sum():,} of {rows.sum():,} rows, "
                "and keeping it would leave under half of them complete"
            )
        elif gaps[name].any():
            complete = complete & ~gaps[name]
            blamed.append(quoted(name))
    if blamed:
        dropped = rows_named(rows.index[rows & ~complete])
        notes.append(f"Left out {dropped} for missing values in {listed(blamed, len(blamed))}.")
    return complete


def _check_width(columns: list[Column], rows: pd.Series) -> None:
    levels = {c.name: c.values[rows].nunique(dropna=False) for c in columns if not c.numeric}
    width = len(columns) + sum(count - 1 for count in levels.values() if count > 2)
    if width > MAX_FEATURES:
        widest = max(levels, key=levels.__getitem__, default="")
        hint = f", such as {quoted(widest)} with its {levels[widest]} categories" if levels else ""
        raise ValueError(
            f"The table has {width:,} features after encoding, over the limit of {MAX_FEATURES}. "
            f"Remove some columns{hint}."
        )


def _doubts(column: Column) -> list[str]:
    """Notes on numbers that may be no measurements, which only the user can know."""
    name, values = quoted(column.name), column.values.dropna()
    whole = (values % 1 == 0).all()
    if len(values) > 9 and values.iloc[0] in (0, 1) and (np.diff(values) == 1).all():
        return [f"Kept {name}, which counts up by one. Remove it if it is an id."]
    serial_days, packed_days = (36_526, 47_482), (1900_01_01, 2099_12_31)
    if whole and any(values.between(*days).all() for days in (serial_days, packed_days)):
        return [f"Kept {name} as numbers. Remove it if they are dates."]
    return _sentinel(column)


def _sentinel(column: Column) -> list[str]:
    if not column.numeric or (least := column.values.min()) not in (-99, -999, -9999):
        return []
    return [f"Kept {least:g} in {quoted(column.name)}. If it means 'missing', empty those cells."]


def _encoded(column: Column, rows: pd.Series, notes: list[str]) -> list[tuple[str, pd.Series]]:
    name, values = column.name, column.values[rows]
    notes += column.notes
    if column.numeric:
        notes += _doubts(column)
        return [(name, values)]
    flags = [("(missing)", values.isna())] if values.hasnans else []
    flags += [
        (level, values == level) for level in values.cat.remove_unused_categories().cat.categories
    ]
    levels = [quoted(level) for level, _ in flags]
    if len(flags) == 2:
        notes.append(f"Encoded {quoted(name)} as 0 for {levels[0]} and 1 for {levels[1]}.")
        level, flag = flags[1]
        return [(name if level.lower() == "true" else f"{name}={level}", flag)]
    notes.append(f"Encoded {quoted(name)} as {len(flags)} columns of 0 and 1: {listed(levels, 8)}.")
    return [(f"{name}={level}", flag) for level, flag in flags]
