"""The mistakes that any exercise invites, told from what an attempt returned."""

import dis
import inspect
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regcore.course.checker.exercise import Exercise, Function
from regcore.course.checker.trials import Parts, Trial, close, same

_SUM_OR_MEAN = "Is it a sum or a mean that is asked for?"
_HALF = "Look for a ½ or a 2 that is missing, or one too many."


def wrong_form(trial: Trial, expected: Parts, exercise: Exercise) -> str:
    """What is wrong with one result apart from its values, or "" if nothing is."""
    names = exercise.returns
    wanted = " and ".join(f"`{name}`" for name in names)
    if trial.result is None:
        return f"Your function returned nothing. Is a `return` missing? It should return {wanted}."
    one_for_many = isinstance(trial.result, np.ndarray) and len(names) > 1
    if trial.parts is None or (one_for_many and any(part.ndim for part in expected)):
        count = f"{len(names)} things" if len(names) > 1 else "only"
        return f"Your function should return {count} {wanted}, but returned {_kind(trial.result)}."
    if len(names) == 2 and same(trial.parts[::-1], expected, exercise.tolerance):
        return f"The values are right, but swapped. Return `{names[0]}` first."
    for name, given, right in zip(names, trial.parts, expected, strict=True):
        if given.shape != right.shape:
            return _wrong_shape(name, given.shape, right.shape)
        if given.dtype.kind == right.dtype.kind == "f" and not np.isfinite(given).all():
            cause = "Look for a division by 0, steps that grow, or the log or root of a negative."
            return f"`{name}` contains NaN or infinity. {cause}"
    return ""


def wrong_factor(trials: Sequence[Trial], right: Sequence[Trial], exercise: Exercise) -> str:
    """Name a factor that turns one of the expected values into the given one in every case."""
    sizes = [_rows(exercise, trial.case.arguments) for trial in trials]
    given = [trial.parts or [] for trial in trials]
    expected = [trial.parts or [] for trial in right]
    for index, name in enumerate(exercise.returns):
        pairs = [(a[index], b[index]) for a, b in zip(given, expected, strict=True)]
        if any("U" in (a.dtype.kind, b.dtype.kind) for a, b in pairs):
            continue
        if _scaled(pairs, np.ones(len(pairs)), exercise.tolerance):
            continue
        for factors, words in _factors(np.array(sizes, float)):
            if _scaled(pairs, factors, exercise.tolerance):
                return f"`{name}` {words}"
    return ""


def near_miss(trials: Sequence[Trial], right: Sequence[Trial], exercise: Exercise) -> str:
    """Where to look if every result is close to the expected one, or "" if one is not."""
    share = max(0.01, 10 * exercise.tolerance)
    if not all(same(a.parts, b.parts, share) for a, b in zip(trials, right, strict=True)):
        return ""
    causes = "rounding, clipping, a small added constant, or a loop that stops too early"
    return f"Your result is close, but not close enough. Look for {causes}."


def borrowed_names(attempt: Function) -> list[str]:
    """The notebook's own numbers and arrays that a function reads in place of its arguments."""
    if not inspect.isfunction(attempt):
        return []
    codes = [attempt.__code__, *filter(inspect.iscode, attempt.__code__.co_consts)]
    steps = (step for code in codes for step in dis.get_instructions(code))
    names = dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    return [n for n in names if isinstance(attempt.__globals__.get(n), np.ndarray | int | float)]


def _factors(N: NDArray[Any]) -> Iterator[tuple[NDArray[Any], str]]:
    one = np.ones_like(N)
    yield -one, "has its sign flipped. Check the order of each subtraction."
    yield 2 * one, f"is too large by a factor of 2. {_HALF}"
    yield one / 2, f"is too small by a factor of 2. {_HALF}"
    if N.all():
        yield N, f"is too large by a factor of N, the number of rows. {_SUM_OR_MEAN}"
        yield 1 / N, f"is too small by a factor of N, the number of rows. {_SUM_OR_MEAN}"
        for factor, words in ((2 / N, "2/N"), (N / 2, "N/2"), (1 / (2 * N), "1/(2N)")):
            yield factor, f"is off by a factor of {words}, for N rows. {_SUM_OR_MEAN} {_HALF}"


def _scaled(
    pairs: Sequence[tuple[NDArray[Any], NDArray[Any]]], factors: NDArray[Any], tolerance: float
) -> bool:
    return all(close(a, f * b, tolerance) for (a, b), f in zip(pairs, factors, strict=True))


def _rows(exercise: Exercise, arguments: tuple[Any, ...]) -> int:
    """N for one case, or 0 if the exercise has no data."""
    named = dict(zip(exercise.parameters, arguments, strict=True))
    data = (named[name] for name in ("y", "X", "x", "y_train", "X_train") if name in named)
    return next((len(values) for values in data if np.ndim(values)), 0)


def _wrong_shape(name: str, given: tuple[int, ...], right: tuple[int, ...]) -> str:
    shapes = f"`{name}` has the wrong shape: {_shape(given)} in place of {_shape(right)}."
    if not right and given != (1,):
        return f"{shapes} Is a sum or a mean missing, or does one have an `axis` too many?"
    if len(right) == 1 and given == (*right, 1):
        return f"{shapes} A column is not a vector: set against one, it broadcasts to a matrix."
    if len(right) == 1 and len(given) == 2:
        return f"{shapes} Did an (N, 1) column broadcast against a vector, or is `*` meant as `@`?"
    if len(right) == 2 and given == right[::-1]:
        return f"{shapes} It is transposed."
    if not given:
        return f"{shapes} Does a sum or a mean lack its `axis`?"
    return shapes


def _shape(shape: tuple[int, ...]) -> str:
    return str(shape) if shape else "a single number"


def _kind(result: Any) -> str:
    if isinstance(result, np.ndarray):
        return f"one array of shape {result.shape} and type {result.dtype}"
    if isinstance(result, tuple | list):
        return f"{len(result)} things: {', '.join(type(part).__name__ for part in result[:5])}"
    return f"one {type(result).__name__}"
