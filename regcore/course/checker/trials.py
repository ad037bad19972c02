"""Running a function on one of an exercise's inputs, and comparing what comes back."""

import copy
import warnings
from collections.abc import Iterator, Sequence, Set, ValuesView
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regcore.course.checker.cases import Case
from regcore.course.checker.exercise import Exercise, Function
from regcore.course.checker.ready_made import forbidden_calls

Parts = list[NDArray[Any]]

# An argument that was changed and then put back may differ by a rounding error of this share.
_PUT_BACK = 1e-11


@dataclass(frozen=True, eq=False)
class Trial:
    """`values` holds the result as one thing for each name in `returns`, and `parts` holds those
    as arrays. If the result has another form, `parts` is None.
    """

    case: Case
    result: Any
    values: list[Any]
    parts: Parts | None
    error: BaseException | None
    changed: list[str]
    warned: list[str]
    ready_made: list[str]

    @property
    def broke_down(self) -> bool:
        """Whether it raised an error, or gave NaN or infinity."""
        numbers = (part for part in self.parts or () if part.dtype.kind == "f")
        return bool(self.error) or not all(np.isfinite(part).all() for part in numbers)


def run(function: Function, exercise: Exercise, case: Case, *, watched: bool = False) -> Trial:
    copies = copy.deepcopy(case.arguments)
    result = None
    error = None
    with (
        warnings.catch_warnings(record=True) as caught,  # they go into the verdict
        forbidden_calls(function, exercise, watched=watched) as called,
    ):
        warnings.simplefilter("always")
        try:
            result = function(*copies)
        except (Exception, SystemExit) as raised:
            error = raised
    changed = [
        name
        for name, before, after in zip(exercise.parameters, case.arguments, copies, strict=True)
        if not _unchanged(before, after)
    ]
    warned = [f"{warning.category.__name__}: {warning.message}" for warning in caught]
    try:
        values = _values(result, exercise.returns)
        parts = _parts(values, exercise.returns)
    except Exception:  # a generator runs the student's code only now
        values = []
        parts = None
    return Trial(case, result, values, parts, error, changed, warned, called)


def same(given: Parts | None, expected: Parts | None, tolerance: float) -> bool:
    if given is None or expected is None:
        return False
    return all(close(a, b, tolerance) for a, b in zip(given, expected, strict=True))


def close(given: NDArray[Any], expected: NDArray[Any], tolerance: float) -> bool:
    if given.shape != expected.shape:
        return False
    if "U" in (given.dtype.kind, expected.dtype.kind):
        if given.ndim == 0:  # a name that the student types, such as "ridge"
            return str(given).strip().casefold() == str(expected).strip().casefold()
        return bool(given.tolist() == expected.tolist())
    scale = np.abs(expected[np.isfinite(expected)]).max(initial=1e-3)
    return np.allclose(given, expected, rtol=0, atol=tolerance * scale, equal_nan=True)


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if isinstance(before, np.ndarray) and before.dtype.kind == "f":
        return close(after, before, _PUT_BACK)
    if isinstance(before, np.ndarray):
        return np.array_equal(before, after, equal_nan=before.dtype.kind in "cmM")
    return not hasattr(before, "equals") or before.equals(after)  # a DataFrame or a Series


def _values(result: Any, names: Sequence[str]) -> list[Any]:
    if len(names) == 1:
        result = [result]
    elif all(hasattr(result, name) for name in names):  # a `Fit` stands for (w, b)
        result = [getattr(result, name) for name in names]
    return [_listed(value) for value in result]


def _listed(value: Any) -> Any:
    if isinstance(value, Set):
        return sorted(value)
    return list(value) if isinstance(value, Iterator | ValuesView) else value


def _array(value: Any) -> NDArray[Any]:
    """NumPy keeps fractions, decimals and pandas's strings as objects."""
    array = np.asarray(value)
    if array.dtype.kind == "O" and all(isinstance(entry, Number) for entry in array.flat):
        array = array.astype(complex)
    elif array.dtype.kind == "O" and all(isinstance(entry, str) for entry in array.flat):
        array = array.astype(str)
    return np.real_if_close(array)


def _parts(values: list[Any], names: Sequence[str]) -> Parts | None:
    parts = [_array(value) for value in values]
    if len(parts) != len(names) or any(part.dtype.kind not in "biufU" for part in parts):
        return None
    return [part if part.dtype.kind == "U" else part.astype(float) for part in parts]
