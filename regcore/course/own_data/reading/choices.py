"""What the user has decided about a file, and the questions that only they can answer."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

ROLES = ("number", "categories", "subject", "ignored")

# An argument of `read_table`, any keys inside it, and a value: ("roles", "age", "number").
Change = Sequence[Any]


@dataclass(frozen=True)
class Choices:
    """The arguments of `read_table`. Whatever is not given here gets its default."""

    target: str | None = None
    positive: str | float | None = None
    sheet: str | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    missing: Mapping[str, Mapping[Any, bool]] = field(default_factory=dict)
    merge_spellings: Mapping[str, bool] = field(default_factory=dict)
    keep_rows: Mapping[Any, bool] = field(default_factory=dict)
    copies: bool | None = None
    decimal: str | None = None
    time: str | Sequence[str] | bool | None = None
    day_first: bool | None = None

    def __post_init__(self) -> None:
        examples: dict[str, Iterable[object]] = {
            "roles={'town': 'categories'}": [self.roles],
            "merge_spellings={'town': True}": [self.merge_spellings],
            "keep_rows={12: False}": [self.keep_rows],
            "missing={'age': {-999: True}}": (
                self.missing.values() if isinstance(self.missing, Mapping) else [self.missing]
            ),
        }
        for example, given in examples.items():
            if not all(isinstance(part, Mapping) for part in given):
                raise ValueError(f"Give a dictionary, as in {example}.")
        for role in self.roles.values():
            if role not in ROLES:
                raise ValueError(f"{role!r} is not a role. Choose among {', '.join(ROLES)}.")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', but is {self.decimal!r}.")
        if not isinstance(self.time, str | list | tuple | bool | None):
            raise ValueError(f"time must be a name, a list, True or False, but is {self.time!r}.")

    @property
    def time_columns(self) -> list[str]:
        if self.time is None or isinstance(self.time, bool):
            return []
        return [self.time] if isinstance(self.time, str) else list(self.time)

    def changed(self, changes: Sequence[Change]) -> "Choices":
        arguments = deepcopy(vars(self))
        for *keys, last, value in changes:
            place = arguments
            for key in keys:
                place = place.setdefault(key, {})
            place[last] = value
        return Choices(**arguments)

    def as_code(self) -> list[str]:
        """Each argument that is given, as Python."""
        return [
            f"{name}={value!r}" for name, value in vars(self).items() if value not in (None, {})
        ]


class Ambiguity(NamedTuple):
    """A question for the user, where a wrong guess would flatter the result or change a value."""

    words: str
    answers: Mapping[str, Sequence[Change]]  # by their labels

    def with_arguments(self) -> str:
        """The question for someone who calls `read_table`."""
        lines = [self.words]
        for label, changes in self.answers.items():
            lines.append(f"  {label}: pass {', '.join(Choices().changed(changes).as_code())}")
        return "\n".join(lines)


class Unclear(ValueError):
    """The file can be read in more than one way."""

    def __init__(self, questions: Sequence[Ambiguity]) -> None:
        super().__init__(questions)
        self.questions = questions

    def __str__(self) -> str:
        return "\n".join(question.with_arguments() for question in self.questions)
