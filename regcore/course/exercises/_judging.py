"""From an attempt to a verdict: the most specific thing that can be said about it."""

import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from regcore.course._failures import explain
from regcore.course.exercises import _slips
from regcore.course.exercises._exercise import Exercise, Function
from regcore.course.exercises._trials import Parts, Trial, run, same
from regcore.course.exercises._verdict import NOT_ATTEMPTED, RIGHT, WRONG, Verdict


def judge(attempt: Function, exercise: Exercise) -> Verdict:
    name = getattr(attempt, "__name__", "your_function")
    if problem := _cannot_be_called(attempt, exercise):
        return Verdict(WRONG, problem, "", exercise, name)
    trials = _run_all(attempt, exercise)
    if all(isinstance(trial.error, NotImplementedError) for trial in trials):
        advice = "Put your code in place of `raise NotImplementedError`, and run the cell again."
        return Verdict(NOT_ATTEMPTED, advice, "", exercise, name)
    message, evidence = _diagnose(trials, exercise)
    if message and (borrowed := _slips.borrowed_names(attempt)):
        message += f" It also reads `{'`, `'.join(borrowed)}` from the notebook, not its arguments."
    warned = dict.fromkeys(warning for trial in trials for warning in trial.warned)
    evidence = "\n".join([evidence, *warned]).strip()
    if message:
        return Verdict(WRONG, message, evidence, exercise, name)
    return Verdict(RIGHT, f"It passed on all {len(trials)} inputs.", evidence, exercise, name)


def _run_all(function: Function, exercise: Exercise) -> list[Trial]:
    return [run(function, exercise, arguments) for arguments in exercise.cases.values()]


def _cannot_be_called(attempt: Function, exercise: Exercise) -> str:
    if not callable(attempt):
        return "Give `check` the function itself: its name, with no brackets after it."
    try:
        inspect.signature(attempt).bind(*exercise._parameters)
    except TypeError:
        return f"Your function must take the arguments `({', '.join(exercise._parameters)})`."
    except ValueError:  # a built-in with no signature; calling it will tell
        pass
    return ""


def _diagnose(trials: Sequence[Trial], exercise: Exercise) -> tuple[str, str]:
    """What is wrong, and the evidence for it. Both are empty if nothing is."""
    labels, expected = list(exercise.cases), _expected(exercise)
    for label, trial in zip(labels, trials, strict=True):
        if trial.error:
            evidence = f"{explain(trial.error)}\n\n{_inputs(exercise, label)}"
            return f"Your code raised an error on {label}.", evidence
    for trial in trials:
        if trial.changed:
            cause = "Operators such as `-=`, and assigning to an entry, alter the caller's array."
            return f"Your function changed `{trial.changed[0]}` in place. {cause} Use a copy.", ""
    failed = [
        (label, trial, right)
        for label, trial, right in zip(labels, trials, expected, strict=True)
        if not _accepted(trial, right, exercise, label)
    ]
    if not failed:
        return "", ""
    for diagnosis, mistake in exercise.mistakes.items():
        made = zip(trials, _run_all(mistake, exercise), strict=True)
        if all(same(ours.parts, theirs.parts, exercise.tolerance) for ours, theirs in made):
            return diagnosis, ""
    for label, trial, right in failed:
        if problem := _slips.wrong_form(trial, right, exercise):
            return problem, "" if trial.parts is None else _inputs(exercise, label)
    if problem := _slips.wrong_factor([t.parts or [] for t in trials], expected, exercise):
        return problem, ""
    label, trial, right = failed[0]
    passed = len(trials) - len(failed)
    score = f"It passes on {passed} of {len(trials)} inputs, but not" if passed else "It is wrong"
    message = f"{score} on {label}. {_objection(trial, right, exercise, label) or ''}".strip()
    return message, _comparison(exercise, label, trial.parts or [], right)


def _expected(exercise: Exercise) -> list[Parts]:
    expected = []
    for trial in _run_all(exercise.solution, exercise):
        if trial.parts is None:
            problem = f"the exercise's own solution does not return {list(exercise.returns)}"
            raise ValueError(problem) from trial.error
        expected.append(trial.parts)
    return expected


def _accepted(trial: Trial, expected: Parts, exercise: Exercise, label: str) -> bool:
    return (
        same(trial.parts, expected, exercise.tolerance)
        or _objection(trial, expected, exercise, label) == ""
    )


def _objection(trial: Trial, expected: Parts, exercise: Exercise, label: str) -> str | None:
    """What the exercise's own rule says, or None if there is no rule or it cannot be asked."""
    if not exercise.objection or not trial.parts or _slips.wrong_form(trial, expected, exercise):
        return None
    if [part.dtype.kind for part in trial.parts] != [part.dtype.kind for part in expected]:
        return None
    answer = [part[()] for part in trial.parts]
    return exercise.objection(answer if len(answer) > 1 else answer[0], *exercise.cases[label])


def _inputs(exercise: Exercise, label: str) -> str:
    named = zip(exercise._parameters, exercise.cases[label], strict=True)
    return "\n".join(_shown(f"{name} = ", value) for name, value in named)


def _comparison(exercise: Exercise, label: str, given: Parts, expected: Parts) -> str:
    lines = [_inputs(exercise, label)]
    for name, ours, right in zip(exercise.returns, given, expected, strict=True):
        lines += ["", _shown(f"expected {name} = ", right), _shown(f"    your {name} = ", ours)]
    return "\n".join(lines + ["(other answers can be right too)"] * bool(exercise.objection))


def _shown(start: str, value: Any) -> str:
    if callable(value):
        return start + (inspect.getdoc(value) or "a function").splitlines()[0]
    if isinstance(value, list | tuple):
        return f"{start}[{', '.join(' '.join(_shown('', entry).split()) for entry in value)}]"
    digits: Any = {"float_kind": lambda number: f"{number + 0.0:.7g}"}
    text = np.array2string(
        np.asarray(value), separator=", ", prefix=start, threshold=60, formatter=digits
    )
    return start + text
