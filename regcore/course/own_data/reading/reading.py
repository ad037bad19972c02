"""A sheet as it is read under the user's choices: each column's role, and the rows left out."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from regcore.course.own_data.reading.choices import Choices, Question
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.roles import COUNTER, Default, default_role, which_role
from regcore.course.own_data.reading.sheets import Sheet
from regcore.course.own_data.reading.values import Values, values_of
from regcore.course.own_data.reading.wording import quoted, rows_named


@dataclass
class Variable:
    column: Column
    values: Values
    role: str  # one of ROLES, "target", or "" while a question about it is open
    why: str = ""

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

    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self.sheet = sheet
        self.choices = _with_exact_names(choices, sheet)
        self.left_out, settled = sheet.summaries.decide(choices.keep_rows)
        self.rows = np.setdiff1d(np.arange(len(sheet.grid.numbers)), list(self.left_out))
        self.used = np.ones(len(self.rows), dtype=bool)
        self.target: Variable | None = None
        if self.choices.target is not None:
            column = sheet.columns[self.choices.target]
            self.target = Variable(column, values_of(column, self.rows, self.choices), "target")
            self.used = ~np.isnan(self.target.values.numbers)
            self.left_out |= dict.fromkeys(self.rows[~self.used].tolist(), "the target is missing")
        open_rows = set(self.rows[self.used].tolist()) - settled
        self.questions: list[Question] = list(sheet.summaries.questions(open_rows))
        self.variables = [self._variable(column) for column in sheet.columns.values()]
        if not any(variable.is_feature for variable in self.variables):
            self._ask_about_counters()
        for variable in self.variables:
            if variable.is_feature or variable.role in ("target", "subject"):
                self.questions += variable.values.questions

    def notes_on_rows(self) -> list[str]:
        numbers = defaultdict(list)
        for row, why in sorted(self.left_out.items()):
            numbers[why].append(self.sheet.grid.numbers[row])
        left_out = [f"Left out {rows_named(rows)}: {why}." for why, rows in numbers.items()]
        return self.sheet.notes + left_out

    def _variable(self, column: Column) -> Variable:
        target = self.target
        choices = self.choices
        if target and column is target.column:
            return target
        values = values_of(column, self.rows, choices)
        if column.name in choices.roles:
            default = Default(choices.roles[column.name], "your choice")
        elif target and _is_copy(column, target.column):
            default = Default("ignored", "it is a copy of the target")
        else:
            default = default_role(column, values, target.values if target else None)
        if default.question:
            self.questions.append(default.question)
        if default.role in ("categories", "subject") and values.labels is None:
            codes = {text: gone for text, gone in values.missing.items() if text.startswith("-")}
            missing = {column.name: {**codes, **choices.missing.get(column.name, {})}}
            as_labels = replace(choices, roles={column.name: "categories"}, missing=missing)
            values = values_of(column, self.rows, as_labels)
        variable = Variable(column, values, default.role, default.why)
        if variable.is_feature and len(np.unique(values.numbers[self.used])) == 1:
            variable.role = "ignored"
            variable.why = "it has the same value in every row"
        return variable

    def _ask_about_counters(self) -> None:
        """With no other feature, 1, 2, 3 may well be the x of a small experiment."""
        for variable in self.variables:
            if variable.why == COUNTER:
                doubt = "counts up like a row number, but there is no other feature."
                variable.role = variable.why = ""
                self.questions.append(which_role(variable.column, doubt, "number"))


def _is_copy(column: Column, target: Column) -> bool:
    return column.heading == target.heading and column.cells() == target.cells()


def _with_exact_names(choices: Choices, sheet: Sheet) -> Choices:
    target = None if choices.target is None else sheet.find(choices.target)
    roles = {sheet.find(name): role for name, role in choices.roles.items()}
    if target is not None and roles.get(target) in ("subject", "ignored"):
        raise ValueError(f"{quoted(target)} is the target, so it cannot be {roles[target]!r}.")
    return replace(
        choices,
        target=target,
        roles=roles,
        missing={sheet.find(name): told for name, told in choices.missing.items()},
        merge_spellings={sheet.find(name): on for name, on in choices.merge_spellings.items()},
    )
