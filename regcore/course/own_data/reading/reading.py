"""A sheet as it is read under the user's choices: the roles, the time order, the rows left out."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from regcore.course.own_data.reading import groups, subjects, timeline
from regcore.course.own_data.reading.choices import Ambiguity, Choices
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.order import is_in_blocks
from regcore.course.own_data.reading.roles import (
    Default,
    default_role,
    probable_subject,
    quantity_or_subject,
)
from regcore.course.own_data.reading.sheets import Worksheet
from regcore.course.own_data.reading.timeline import Timeline
from regcore.course.own_data.reading.values import Values, values_of
from regcore.course.own_data.reading.wording import listed, quoted, rows_named
from regcore.inputs import Array


@dataclass
class Variable:
    column: Column
    values: Values
    role: str  # one of ROLES, "target", or "" while a question about it is open
    why: str = ""
    fallback: Default | None = None

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def is_feature(self) -> bool:
        return self.role in ("number", "categories")


class Reading:
    """It can be shown even while it has open `questions`, or no target yet.

    `rows` are the places in the grid that the variables' values come from. Those with no target
    are among them, but are not `used`.
    """

    def __init__(self, sheet: Worksheet, choices: Choices) -> None:
        self.sheet = sheet
        self.choices = _with_exact_names(choices, sheet)
        self.left_out, settled = sheet.summaries.decide(choices.keep_rows)
        self.rows = np.setdiff1d(np.arange(len(sheet.grid.numbers)), list(self.left_out))
        self.used = np.ones(len(self.rows), dtype=bool)
        self.questions: list[Ambiguity] = []
        self.target: Variable | None = None
        if self.choices.target is not None:
            self.target = self._target(sheet.columns[self.choices.target])
            self.used = ~np.isnan(self.target.values.numbers)
            self.left_out |= dict.fromkeys(self.rows[~self.used].tolist(), "the target is missing")
        self.questions += sheet.summaries.questions(set(self.rows[self.used].tolist()) - settled)
        self.variables = [self._variable(column) for column in sheet.columns.values()]
        self._find_subjects_by_their_rows()
        self._drop_subjects_that_link_most_rows()
        self.timeline = self._timeline()
        if self.timeline:
            self.questions += self.timeline.questions
            self._drop_subjects_that_are_periods(self.timeline)
        elif not self.subjects:
            self._ask_about_numbered_blocks()
        in_use = [v for v in self.variables if v.is_feature or v.role in ("target", "subject")]
        for variable in in_use:
            self.questions += [q for q in variable.values.questions if q not in self.questions]
        self.questions += _questions_on_codes(in_use)

    @property
    def subjects(self) -> list[Variable]:
        return [variable for variable in self.variables if variable.role == "subject"]

    def numbers(self, variable: Variable) -> Array:
        """Its values in the rows that are used."""
        return variable.values.numbers[self.used]

    def notes_on_rows(self) -> list[str]:
        numbers = defaultdict(list)
        for row, why in sorted(self.left_out.items()):
            numbers[why].append(self.sheet.grid.numbers[row])
        left_out = [f"Left out {rows_named(rows)}: {why}." for why, rows in numbers.items()]
        return self.sheet.notes + left_out

    def _values(self, column: Column, role: str | None) -> Values:
        return values_of(column, self.rows, self.choices, role)

    def _target(self, column: Column) -> Variable:
        values = self._values(column, self.choices.roles.get(column.name))
        if values.words:  # "Free" may be 0, and to leave out "<5" would drop the lowest targets
            words = (
                f"The target {quoted(column.name)} mixes numbers with "
                f"{listed(map(quoted, values.words), 3)}. Write numbers in those cells, or leave "
                "their rows out."
            )
            answers = {"Leave those rows out": [("roles", column.name, "number")]}
            self.questions.append(Ambiguity(words, answers))
        return Variable(column, values, "target")

    def _variable(self, column: Column) -> Variable:
        target = self.target
        if target and column is target.column:
            return target
        chosen = self.choices.roles.get(column.name)
        values = self._values(column, chosen)
        if chosen:
            default = Default(chosen, "your choice")
        elif target and _is_copy(column, target.column):
            default = Default("ignored", "it is a copy of the target")
        else:
            alone = len(self.sheet.columns) == 2
            default = default_role(column, values, target.values if target else None, alone=alone)
        return self._in_role(column, values, default)

    def _in_role(self, column: Column, values: Values, default: Default) -> Variable:
        if default.question:
            self.questions.append(default.question)
        if default.role in ("categories", "subject") and values.labels is None:
            values = self._values(column, default.role)
        variable = Variable(column, values, default.role, default.why, default.fallback)
        if variable.is_feature and not values.words and _is_constant(self.numbers(variable)):
            variable.role = "ignored"
            variable.why = "it has the same value in every row"
            if not len(values.present):
                variable.why = "it holds no numbers"
        return variable

    def _find_subjects_by_their_rows(self) -> None:
        features = [variable for variable in self.variables if variable.is_feature]
        if not self.target or len(features) < 2:
            return
        # Of columns that stay the same together, the id has the most values. The rest describe it.
        features.sort(key=lambda variable: -len(np.unique(variable.values.present)))
        y = self.numbers(self.target)
        X = np.column_stack([self.numbers(variable) for variable in features])
        # A column with a chosen role may be the id, and then no other takes its place.
        has_subject = bool(self.subjects) or any(
            subjects.names_subjects(X, place, y)
            for place, variable in enumerate(features)
            if variable.name in self.choices.roles
        )
        for place, variable in enumerate(features):
            if variable.name in self.choices.roles or not _may_be_ids(variable):
                continue
            is_first_id = not has_subject and subjects.names_subjects(X, place, y)
            if is_first_id or subjects.numbers_subjects(X, place, y):
                count = len(np.unique(variable.values.present))
                self._give_role(variable, probable_subject(count, Default(variable.role)))
                has_subject = True

    def _ask_about_numbered_blocks(self) -> None:
        """Doses in order look exactly like subjects that were numbered by their targets."""
        features = [variable for variable in self.variables if variable.is_feature]
        if not self.target or len(features) < 2:
            return
        for variable in features:
            if variable.name in self.choices.roles or variable.role != "number":
                continue
            values = self.numbers(variable)
            if _may_be_ids(variable) and is_in_blocks(values) and subjects.is_numbered(values):
                self._give_role(variable, quantity_or_subject(variable.column))

    def _drop_subjects_that_link_most_rows(self) -> None:
        kept = [self.numbers(subject) for subject in self.subjects if not subject.fallback]
        for variable in sorted(self.subjects, key=lambda v: -len(v.values.labels or ())):
            if not variable.fallback or not self.used.any():
                continue
            with_this = [*kept, self.numbers(variable)]
            if groups.can_be_split(groups.of_subjects(with_this, int(self.used.sum()))):
                kept = with_this
            else:
                self._give_role(variable, variable.fallback)

    def _drop_subjects_that_are_periods(self, timeline: Timeline) -> None:
        """Months come in blocks as subjects do, but the split by time keeps them apart anyway."""
        in_time = np.argsort(timeline.times, kind="stable")
        for variable in self.subjects:
            if variable.fallback and is_in_blocks(self.numbers(variable)[in_time]):
                self._give_role(variable, variable.fallback)

    def _give_role(self, variable: Variable, default: Default) -> None:
        column = variable.column
        place = list(self.sheet.columns).index(column.name)
        self.variables[place] = self._in_role(column, self._values(column, None), default)

    def _timeline(self) -> Timeline | None:
        time = self.choices.time
        if time is False or not self.target or not self.used.any():
            return None
        rows = self.rows[self.used]
        candidates = {
            v.name: timeline.candidate(v.column, v.values, self.used, rows, self.choices)
            for v in self.variables
            if v is not self.target
        }
        if time is not None:
            names = [] if time is True else time
            return timeline.chosen_timeline([candidates[name] for name in names], len(rows))
        y = self.numbers(self.target)
        for subject in self.subjects:
            if not subject.fallback:  # an id for certain
                candidates[subject.name] = candidates[subject.name]._replace(has_order=False)
        return timeline.default_timeline([*candidates.values()], y, has_subject=bool(self.subjects))


def _questions_on_codes(variables: list[Variable]) -> list[Ambiguity]:
    """One for each value, since a table uses the same code in many columns."""
    columns = defaultdict(list)
    for variable in variables:
        for code in variable.values.doubted:
            columns[code].append(variable.name)
    questions = []
    for code, names in columns.items():
        where = listed(map(quoted, names), 3)
        words = f"{code} lies outside the other values of {where}. What does it mean?"
        answers = {
            "The value is missing": [("missing", name, code, True) for name in names],
            "It is a real value": [("missing", name, code, False) for name in names],
        }
        questions.append(Ambiguity(words, answers))
    return questions


def _may_be_ids(variable: Variable) -> bool:
    """Under twenty labels are more likely kinds, such as products, that will occur again."""
    present = variable.values.present
    if variable.role == "categories":
        return len(np.unique(present)) >= 20
    are_whole = len(present) and (present % 1 == 0).all()
    return bool(are_whole and not timeline.may_be_time(variable.column, present))


def _is_constant(values: Array) -> bool:
    return bool(np.isnan(values).all() or (values == values[0]).all())


def _is_copy(column: Column, target: Column) -> bool:
    return column.heading == target.heading and column.cells() == target.cells()


def _with_exact_names(choices: Choices, sheet: Worksheet) -> Choices:
    target = None if choices.target is None else sheet.find(choices.target)
    roles = {sheet.find(name): role for name, role in choices.roles.items()}
    if target is not None and roles.get(target) in ("subject", "ignored"):
        raise ValueError(f"{quoted(target)} is the target, so it cannot be {roles[target]!r}.")
    time = choices.time
    if choices.time_columns:
        time = [sheet.find(name) for name in choices.time_columns]
        if target is not None and target in time:
            raise ValueError(f"{quoted(target)} is the target, so it cannot order the rows.")
    return replace(
        choices,
        target=target,
        roles=roles,
        time=time,
        missing={sheet.find(name): told for name, told in choices.missing.items()},
        merge_spellings={sheet.find(name): on for name, on in choices.merge_spellings.items()},
    )
