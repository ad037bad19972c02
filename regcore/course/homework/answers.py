"""The kinds of answer that a question about data can have, and how each is checked."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal
from math import isclose, isfinite
from numbers import Real
from typing import Any

from regcore.course.failures import WrongAnswer

__all__ = ["Number", "OneOf", "SomeOf"]

TOLERANCE = 0.01  # rounding to three significant digits changes a number by at most half of this


@dataclass(frozen=True)
class Form(ABC):
    """`name` is the variable that holds the student's answer."""

    name: str

    @property
    @abstractmethod
    def wanted(self) -> str: ...

    @abstractmethod
    def read(self, given: Any) -> Any:
        """The answer in its standard form, or None if it is not of this kind."""

    def same(self, given: Any, right: Any) -> bool:
        return bool(self.read(given) == self.read(right))

    def shown(self, given: Any) -> str:
        value = self.read(given)
        return f"{value:.6g}" if isinstance(value, float) else repr(value)

    def check_form(self, given: Any) -> None:
        """The cells of a homework that release 3f8e423 made call this, and `mark`."""
        if given is None:
            raise WrongAnswer(f"○ Not attempted yet. Set `{self.name}` to {self.wanted}.")
        if self.read(given) is None:
            raise WrongAnswer(f"✗ `{self.name}` must be {self.wanted}, but it is {given!r}.")
        print(f"`{self.name}` has the right form. Its value is marked after you hand in.")

    def mark(self, given: Any, right: Any, mistakes: Mapping[str, Any]) -> None:
        """`fault` as a test, which a notebook can hold."""
        if fault := self.fault(given, right, mistakes):
            raise WrongAnswer(f"✗ Wrong. {fault}")
        print("✓ Right.")

    def fault(self, given: Any, right: Any, mistakes: Mapping[str, Any]) -> str:
        """What is wrong, if anything. `mistakes` maps a diagnosis to the answer that it gives."""
        if self.same(given, right):
            return ""
        diagnosis = next((why for why, made in mistakes.items() if self.same(given, made)), "")
        values = f"The answer is {self.shown(right)}, and yours is {self.shown(given)}."
        return f"{values} {diagnosis}".strip()


@dataclass(frozen=True)
class Number(Form):
    wanted = "a number, with at least three significant digits"

    def read(self, given: Any) -> float | None:
        return _number(given)

    def same(self, given: Any, right: Any) -> bool:
        number = _number(given)
        return number is not None and bool(abs(number - right) <= TOLERANCE * abs(right))


@dataclass(frozen=True)
class OneOf(Form):
    options: Sequence[float | str]

    @property
    def wanted(self) -> str:
        return f"one of {list(self.options)}"

    def read(self, given: Any) -> float | str | None:
        given = _single(given)
        if isinstance(given, str):
            word = given.strip().lower()
            return word if word in self.options else None
        if (number := _number(given)) is None:
            return None
        numbers = (option for option in self.options if not isinstance(option, str))
        return next((option for option in numbers if isclose(option, number, rel_tol=1e-6)), None)


@dataclass(frozen=True)
class SomeOf(Form):
    """Some of the numbers from 0 to `count` − 1, in any order."""

    count: int

    @property
    def wanted(self) -> str:
        return f"a list of different whole numbers from 0 to {self.count - 1}"

    def read(self, given: Any) -> list[int] | None:
        if isinstance(given, tuple) and len(given) == 1 and hasattr(given[0], "__len__"):
            given = given[0]  # from `np.nonzero`
        entries = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(entries, str | bytes | Mapping) or not isinstance(entries, Collection):
            return None
        numbers = [_number(entry) for entry in entries]
        chosen = [number for number in range(self.count) if number in numbers]
        return chosen if len(chosen) == len(numbers) else None


def form_as_data(form: Form) -> dict[str, Any]:
    return {"kind": type(form).__name__, "fields": asdict(form)}


def form_from(data: Mapping[str, Any]) -> Form:
    form: Form = {"Number": Number, "OneOf": OneOf, "SomeOf": SomeOf}[data["kind"]](
        **data["fields"]
    )
    return form


def _single(given: Any) -> Any:
    """`predict` gives an array even for one row, so one entry of NumPy or pandas is unwrapped."""
    if isinstance(given, list) and len(given) == 1:  # a row of `np.argwhere`
        return given[0]
    if getattr(given, "size", None) == 1 and hasattr(given, "item"):
        return given.item()
    return given


def _number(given: Any) -> float | None:
    given = _single(given)
    if isinstance(given, bool) or not isinstance(given, Real | Decimal):
        return None
    try:
        return float(given) if isfinite(given) else None
    except OverflowError:
        return None
