"""From a reading to the arrays that a model is fitted to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from regcore.course.own_data import limits
from regcore.course.own_data.imputation import Mask, medians
from regcore.course.own_data.reading import groups, targets
from regcore.course.own_data.reading.choices import Question, Unclear
from regcore.course.own_data.reading.reading import Reading, Variable
from regcore.course.own_data.reading.wording import listed, quoted, rows_named
from regcore.course.own_data.split import MIN_GROUPS, is_test_row
from regcore.inputs import Array, Rows

# The weight of an indicator with fewer rows is noise. To suppress it, cross-validation would choose
# a λ that shrinks every other weight too.
_FEWEST_GAPS = 5


@dataclass(frozen=True, eq=False)
class Table:
    X: Array = field(repr=False)  # N × D, finite
    y: Array = field(repr=False)  # 0 or 1 if there are classes
    names: tuple[str, ...]  # one for each column of X
    notes: tuple[str, ...]  # all that was left out, filled in or encoded
    target: str
    classes: tuple[str, ...]  # the labels of 0 and 1; empty for regression
    missing: Mask = field(repr=False)  # where X holds the training rows' median
    groups: Rows = field(repr=False)  # rows with the same number stay on one side of a split
    copies: bool | None = None  # whether equal rows count as copies; None if there are none


def table_of(reading: Reading) -> Table:
    if not (target := reading.target):
        raise ValueError("Name the target: the column to predict.")
    if target.column.holds == "dates" and target.name not in reading.choices.roles:
        raise ValueError(f"{quoted(target.name)} cannot be the target: it holds dates or times.")
    if reading.questions and len(np.unique(target.values.present)) > 1:
        raise Unclear(reading.questions)
    notes = reading.notes_on_rows() + target.values.notes
    y, classes = targets.encode(target.name, target.values, reading.choices.positive, notes)
    features = [variable for variable in reading.variables if variable.is_feature]
    reasons = [f"{quoted(v.name)}: {v.why}" for v in reading.variables if v.role == "ignored"]
    if not features:
        because = f" ({'; '.join(reasons[:3])})" if reasons else ""
        raise ValueError(
            f"No column is left to predict {quoted(target.name)} from{because}. "
            "Give one the role 'number' or 'categories'."
        )
    notes += [f"Left out {reason}." for reason in reasons]
    _check_width(features, reading.used)
    encoded = [column for v in features for column in _encoded(v, reading.used, notes)]
    X = np.ascontiguousarray(np.array([values for _, values in encoded], dtype=float).T)
    group, copies = _groups(reading, features, y, notes)
    missing = np.isnan(X)
    if missing.any():
        train = ~is_test_row(y, group, stratified=bool(classes))
        np.copyto(X, medians(X, missing, np.flatnonzero(train)), where=missing)
    names = tuple(name for name, _ in encoded)
    return Table(X, y, names, tuple(notes), target.name, classes, missing, group, copies)


def _check_width(features: list[Variable], used: Mask) -> None:
    categorical = (v for v in features if v.role == "categories")
    levels = {v.name: len(np.unique(v.values.numbers[used])) for v in categorical}
    width = len(features) + sum(count - 1 for count in levels.values() if count > 2)
    if width > limits.MAX_FEATURES:
        widest = max(levels, key=levels.__getitem__, default="")
        hint = (
            f", such as {quoted(widest)} with its {levels[widest]:,} categories" if levels else ""
        )
        raise ValueError(
            f"The table has {width:,} features after encoding, over the limit of "
            f"{limits.MAX_FEATURES}. Ignore some columns{hint}."
        )
    limits.check_cells(int(used.sum()), width, logistic=False)


def _encoded(
    variable: Variable, used: Mask, notes: list[str]
) -> Iterator[tuple[str, Array | Mask]]:
    name = variable.name
    values = variable.values.numbers[used]
    notes += variable.values.notes
    gaps = np.isnan(values)
    if variable.role == "number":
        yield name, values
        count = f"{gaps.sum():,} of {len(gaps):,} rows"
        filled = f"{quoted(name)} is missing in {count}, which get the training rows' median."
        if gaps.sum() >= min(_FEWEST_GAPS, len(gaps) / 10):
            notes.append(f"{filled} A missing indicator marks them.")
            yield f"{name}=(missing)", gaps
        elif gaps.any():
            notes.append(filled)
        return
    flags = [("(missing)", gaps)] if gaps.any() else []
    flags += [(variable.values.label(level), values == level) for level in np.unique(values[~gaps])]
    levels = [quoted(level) for level, _ in flags]
    if len(flags) == 2:
        notes.append(f"Encoded {quoted(name)} as 0 for {levels[0]} and 1 for {levels[1]}.")
        level, flag = flags[1]
        yield name if level.lower() == "true" else f"{name}={level}", flag
    else:
        notes.append(f"Encoded {quoted(name)} as {len(flags)} columns: {listed(levels, 8)}.")
        yield from ((f"{name}={level}", flag) for level, flag in flags)


def _groups(
    reading: Reading, features: list[Variable], y: Array, notes: list[str]
) -> tuple[Rows, bool | None]:
    used = reading.used
    N = len(y)
    told = reading.choices.copies
    subjects = [variable for variable in reading.variables if variable.role == "subject"]
    names = [variable.name for variable in subjects]
    group = groups.joined((groups.of_subject(v.values.numbers[used]) for v in subjects), N)
    count = int(group.max()) + 1
    if len(subjects) > 1 and (count < MIN_GROUPS or np.bincount(group).max() > N / 2):
        words = f"{listed(map(quoted, names))} together link most rows. Which is the subject?"
        answers = {
            name: [("roles", other, "subject" if other == name else "ignored") for other in names]
            for name in names
        }
        raise Unclear([Question(words, answers)])
    if subjects:
        notes.append(
            f"Rows with the same {' or '.join(map(quoted, names))} stay on one side of every "
            f"split, which gives {count:,} groups."
        )
    columns = [variable.values.numbers[used] for variable in features]
    equal, are_copies = groups.of_copies(columns, y, told, has_subject=count < N)
    repeats = np.setdiff1d(np.arange(N), np.unique(equal, return_index=True)[1])
    if not len(repeats):
        return group, None
    where = rows_named(reading.sheet.summaries.numbers[reading.rows[used][repeats]])
    if not are_copies:
        notes.append(f"Found a repeat of an earlier row in {where}, and took it as a new example.")
        return group, False
    notes.append(f"Found a repeat of an earlier row in {where}. It stays with that row in a split.")
    group = groups.joined([group, equal], N)
    if subjects and told is None and group.max() + 1 < count / 2:
        raise groups.in_doubt("Many rows are equal although their subjects differ.")
    return group, True
