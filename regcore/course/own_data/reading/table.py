"""From a reading to the arrays that a model is fitted to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from regcore.course.own_data import limits
from regcore.course.own_data.imputation import Mask, medians
from regcore.course.own_data.reading import groups, targets, timeline
from regcore.course.own_data.reading.choices import Ambiguity, Unclear
from regcore.course.own_data.reading.reading import Reading, Variable
from regcore.course.own_data.reading.wording import listed, quoted, rows_named
from regcore.course.own_data.split import Splitter
from regcore.inputs import Array, Rows

# The weight of an indicator with fewer rows is noise. To suppress it, cross-validation would choose
# a λ that shrinks every other weight too.
_FEWEST_GAPS = 5

Features = Iterator[tuple[str, Array | Mask]]  # columns of X, each with its name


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
    times: Rows | None = field(default=None, repr=False)  # later rows have larger numbers
    series: Rows | None = field(default=None, repr=False)  # with times: whose history a row is in
    subjects: tuple[str, ...] = ()  # the columns whose rows were grouped


def table_of(reading: Reading) -> Table:
    target = reading.target
    if not target:
        raise ValueError("Name the target: the column to predict.")
    holds = target.column.holds
    if holds in ("dates", "times of day") and target.name not in reading.choices.roles:
        raise ValueError(f"{quoted(target.name)} cannot be the target: it holds {holds}.")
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
    split_notes = [reading.timeline.note] if reading.timeline else []
    subject = _subjects(reading, split_notes)
    group, copies = _with_copies(subject, reading, features, y, split_notes)
    notes = split_notes + notes
    times = None
    series = None
    if reading.timeline:
        times = reading.timeline.times
        series = subject if reading.subjects else _series(times, reading, features)
    missing = np.isnan(X)
    if missing.any():
        train = Splitter(y, group, times, bool(classes)).test().train
        np.copyto(X, medians(X, missing, train), where=missing)
    names = tuple(name for name, _ in encoded)
    subjects = tuple(variable.name for variable in reading.subjects)
    return Table(
        X,
        y,
        names,
        tuple(notes),
        target.name,
        classes,
        missing,
        group,
        copies,
        times,
        series,
        subjects,
    )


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
            f"{limits.MAX_FEATURES:,}. Ignore some columns{hint}."
        )
    limits.check_cells(int(used.sum()), width, logistic=False)


def _encoded(variable: Variable, used: Mask, notes: list[str]) -> Features:
    notes += variable.values.notes
    encode = _number_features if variable.role == "number" else _category_features
    return encode(variable, used, notes)


def _number_features(variable: Variable, used: Mask, notes: list[str]) -> Features:
    name = variable.name
    values = variable.values.numbers[used]
    yield name, values
    gaps = np.isnan(values)
    for word in variable.values.words:
        is_word = variable.values.is_word(word)[used]
        if is_word.any():
            notes.append(f"In {quoted(name)}, {quoted(word)} is no number. It gets an indicator.")
            yield f"{name}={word}", is_word
            gaps &= ~is_word
    count = f"{gaps.sum():,} of {len(gaps):,} rows"
    filled = f"{quoted(name)} is missing in {count}, which get the training rows' median."
    if gaps.sum() >= min(_FEWEST_GAPS, len(gaps) / 10):
        notes.append(f"{filled} A missing indicator marks them.")
        yield f"{name}=(missing)", gaps
    elif gaps.any():
        notes.append(filled)


def _category_features(variable: Variable, used: Mask, notes: list[str]) -> Features:
    name = variable.name
    values = variable.values.numbers[used]
    gaps = np.isnan(values)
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


def _subjects(reading: Reading, notes: list[str]) -> Rows:
    """A number for each row's subject. With no subject, each row has its own."""
    names = [subject.name for subject in reading.subjects]
    columns = [reading.numbers(subject) for subject in reading.subjects]
    group = groups.of_subjects(columns, int(reading.used.sum()))
    if len(names) > 1 and not groups.can_be_split(group):
        words = f"{listed(map(quoted, names))} together link most rows. Which is the subject?"
        answers = {
            name: [("roles", other, "subject" if other == name else "ignored") for other in names]
            for name in names
        }
        raise Unclear([Ambiguity(words, answers)])
    if names:
        notes.append(
            f"Rows with the same {' or '.join(map(quoted, names))} stay on one side of every "
            f"split, which gives {group.max() + 1:,} groups. If you will predict for these same "
            "ones again, give the column the role 'categories'."
        )
    return group


def _with_copies(
    subject: Rows, reading: Reading, features: list[Variable], y: Array, notes: list[str]
) -> tuple[Rows, bool | None]:
    """The groups, and whether equal rows count as copies."""
    N = len(y)
    told = reading.choices.copies
    has_subject = bool(subject.max() + 1 < N)
    columns = [reading.numbers(variable) for variable in features]
    equal, are_copies = groups.of_copies(columns, y, told, has_subject=has_subject)
    repeats = np.setdiff1d(np.arange(N), np.unique(equal, return_index=True)[1])
    if not len(repeats):
        return subject, None
    group = groups.joined([subject, equal], N) if are_copies else subject
    if has_subject and told is None and not groups.can_be_split(group):
        are_copies = False  # subjects that share so many rows are equal by chance
    where = rows_named(reading.sheet.summaries.numbers[reading.rows[reading.used][repeats]])
    if not are_copies:
        notes.append(f"Found a repeat of an earlier row in {where}, and took it as a new example.")
        return subject, False
    notes.append(f"Found a repeat of an earlier row in {where}. It stays with that row in a split.")
    return group, True


def _series(times: Rows, reading: Reading, features: list[Variable]) -> Rows:
    series = timeline.series_column(times, [reading.numbers(variable) for variable in features])
    return np.zeros_like(times) if series is None else series
