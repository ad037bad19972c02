"""An input and its results, as text that a student can read and type in again."""

import inspect
from typing import Any

import numpy as np

from regcore.course.checker.cases import Case
from regcore.course.checker.exercise import Exercise
from regcore.course.checker.trials import Trial


def inputs(case: Case, exercise: Exercise) -> str:
    named = zip(exercise.parameters, case.arguments, strict=True)
    return "\n".join(_shown(f"{name} = ", value) for name, value in named)


def comparison(trial: Trial, expected: Trial, exercise: Exercise) -> str:
    """The input, and then each expected value above the attempt's, if it returned them all."""
    lines = [inputs(trial.case, exercise)]
    if trial.parts is None:
        return lines[0]
    for name, ours, right in zip(exercise.returns, trial.values, expected.values, strict=True):
        lines += ["", _shown(f"expected {name} = ", right), _shown(f"    your {name} = ", ours)]
    if exercise.objection:
        lines.append("(other answers can be right too)")
    return "\n".join(lines)


def _shown(start: str, value: Any) -> str:
    if callable(value):
        return start + (inspect.getdoc(value) or "a function").splitlines()[0]
    if hasattr(value, "to_string"):  # a DataFrame or a Series, known without importing pandas
        frame = value.to_frame() if value.ndim == 1 else value
        table = frame.to_string(max_rows=20, max_cols=20, float_format=_digits)
        return start + str(table).replace("\n", "\n" + " " * len(start))
    if isinstance(value, list | tuple):
        return f"{start}[{', '.join(' '.join(_shown('', entry).split()) for entry in value)}]"
    digits: Any = {"float_kind": _digits}
    text = np.array2string(
        np.asarray(value), separator=", ", prefix=start, threshold=120, formatter=digits
    )
    return start + text


def _digits(number: float) -> str:
    return f"{number + 0.0:.7g}"
