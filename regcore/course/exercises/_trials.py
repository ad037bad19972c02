"""Running a function on one of an exercise's inputs, and comparing what comes back."""

import copy
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regcore.course.exercises._exercise import Exercise, Function

Parts = list[NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Trial:
    """`parts` holds the result as one array for each name in `returns`, if it has that form."""

    result: Any
    parts: Parts | None
    error: BaseException | None
    changed: list[str]
    warned: list[str]


def run(function: Function, exercise: Exercise, arguments: tuple[Any, ...]) -> Trial:
    copies, result, error = copy.deepcopy(arguments), None, None
    with warnings.catch_warnings(record=True) as caught:  # they go into the verdict
        warnings.simplefilter("always")
        try:
            result = function(*copies)
        except (Exception, SystemExit) as raised:
            error = raised
    changed = [
        name
        for name, before, after in zip(exercise._parameters, arguments, copies, strict=True)
        if not _unchanged(before, after)
    ]
    warned = [f"{warning.category.__name__}: {warning.message}" for warning in caught]
    return Trial(result, _parts(result, exercise), error, changed, warned)


def same(given: Parts | None, expected: Parts | None, tolerance: float) -> bool:
    if given is None or expected is None:
        return False
    return all(close(a, b, tolerance) for a, b in zip(given, expected, strict=True))


def close(given: NDArray[Any], expected: NDArray[Any], tolerance: float) -> bool:
    if given.shape != expected.shape:
        return False
    if "U" in (given.dtype.kind, expected.dtype.kind):
        return bool(given.tolist() == expected.tolist())
    scale = np.abs(expected[np.isfinite(expected)]).max(initial=1e-3)
    return np.allclose(given, expected, rtol=0, atol=tolerance * scale, equal_nan=True)


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    return not isinstance(before, np.ndarray) or np.array_equal(before, after)


def _parts(result: Any, exercise: Exercise) -> Parts | None:
    names = exercise.returns
    if len(names) == 1:
        result = [result]
    elif all(hasattr(result, name) for name in names):  # a `Fit` stands for (w, b)
        result = [getattr(result, name) for name in names]
    try:
        parts = [np.asarray(part) for part in result]
    except (TypeError, ValueError):
        return None
    if len(parts) != len(names) or any(part.dtype.kind not in "biufU" for part in parts):
        return None
    return [part if part.dtype.kind == "U" else part.astype(float) for part in parts]
