"""An exercise as inputs and results alone, so that it can be checked without its code."""

import inspect
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from regcore.course.checker.cases import Case, cases_of
from regcore.course.checker.exercise import Arguments, Exercise, Function
from regcore.course.checker.judging import judge
from regcore.course.checker.slips import wrong_form
from regcore.course.checker.trials import Parts, run
from regcore.course.checker.verdict import RIGHT
from regcore.course.failures import explain

Results = Sequence[Parts | None]
_GENERATED = "generated input"


def record(exercise: Exercise, seed: int | None = None) -> dict[str, Any]:
    """The arguments of `replay`. Generated inputs come from `seed`."""
    if exercise.objection:
        raise ValueError("it has an `objection`, which cannot be applied without its code")
    cases = cases_of(exercise, seed)

    def results(function: Function) -> Results:
        return [run(function, exercise, case).parts for case in cases]

    for case in cases:
        trial = run(exercise.solution, exercise, case)
        if trial.parts is None:
            problem = f"raises {trial.error!r}" if trial.error else "returns something else"
            wanted = list(exercise.returns)
            raise ValueError(f"its solution should return {wanted}, but {problem} on {case.label}")
    return {
        "parameters": exercise.parameters,
        "returns": list(exercise.returns),
        "cases": {
            case.label if case.written else f"{_GENERATED} {number}": case.arguments
            for number, case in enumerate(cases, start=1)
        },
        "results": results(exercise.solution),
        "mistakes": {words: results(f) for words, f in exercise.mistakes.items()},
        "also_right": {words: results(f) for words, f in exercise.also_right.items()},
        "tolerance": exercise.tolerance,
        "ready_made": {package: list(names) for package, names in exercise.ready_made.items()},
    }


def replay(
    *,
    parameters: Sequence[str],
    cases: Mapping[str, Arguments],
    results: Results,
    mistakes: Mapping[str, Results],
    also_right: Mapping[str, Results],
    **settings: Any,
) -> Exercise:
    """An exercise whose functions look their results up."""
    keys = [_key(arguments) for arguments in cases.values()]

    def lookup(results: Results) -> Function:
        function = _lookup(keys, results)
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        signature = inspect.Signature([inspect.Parameter(name, kind) for name in parameters])
        vars(function)["__signature__"] = signature
        return function

    return Exercise(
        lookup(results),
        cases=cases,
        hints=[],
        mistakes={words: lookup(theirs) for words, theirs in mistakes.items()},
        also_right={words: lookup(theirs) for words, theirs in also_right.items()},
        **settings,
    )


def results_of(
    attempt: Function, exercise: Exercise, cases: Mapping[str, Arguments]
) -> list[Parts] | str:
    """What an attempt returns for each input, or else a fault that shows without the answers."""
    results = []
    for label, arguments in cases.items():
        case = Case(label, arguments, written=not label.startswith(_GENERATED))
        trial = run(attempt, exercise, case, watched=case.written)
        if trial.error:
            return f"Your code raised an error on {label}.\n{explain(trial.error)}"
        if trial.changed:
            return f"Your function changed `{trial.changed[0]}` in place. Use a copy."
        if trial.ready_made:
            return f"Your function calls {trial.ready_made[0]}, which does the task for you."
        if trial.parts is None:
            return wrong_form(trial, [], exercise)
        results.append(trial.parts)
    return results


def fault_in(results: Results, replayed: Exercise) -> str:
    """The diagnosis of what `results_of` gave for a replay's cases, or "" if it is right."""
    attempt = _lookup([_key(arguments) for arguments in replayed.cases.values()], results)
    verdict = judge(attempt, replayed)
    if verdict.outcome == RIGHT:
        return ""
    # One way of making a mistake may differ from another on an unusual generated input.
    written = {name: case for name, case in replayed.cases.items() if _GENERATED not in name}
    if verdict.message not in replayed.mistakes:
        on_written = judge(attempt, replace(replayed, cases=written))
        if on_written.message in replayed.mistakes:
            verdict = on_written
    return f"{verdict.message}\n{verdict.evidence}".strip()


def _lookup(keys: Sequence[str], results: Results) -> Function:
    table = dict(zip(keys, results, strict=True))

    def function(*arguments: Any) -> Any:
        parts = table[_key(arguments)]
        return parts[0] if parts and len(parts) == 1 else parts

    return function


def _key(arguments: Arguments) -> str:
    return json.dumps(arguments, default=lambda array: array.tolist())
