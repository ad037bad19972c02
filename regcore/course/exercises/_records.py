"""An exercise as inputs and results alone, so that it can be checked without its code."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from regcore.course.exercises._cases import cases_of
from regcore.course.exercises._exercise import Arguments, Exercise, Function
from regcore.course.exercises._trials import Parts, run

Results = Sequence[Parts | None]


def record(exercise: Exercise, seed: int | None = None) -> dict[str, Any]:
    """The arguments of `replay`. Generated inputs come from `seed`."""
    if exercise.objection:
        raise ValueError("it has an `objection`, which cannot be applied without its code")
    cases = cases_of(exercise, seed)

    def results(function: Function) -> Results:
        return [run(function, exercise, case).parts for case in cases]

    for case in cases:
        if (trial := run(exercise.solution, exercise, case)).parts is None:
            problem = f"raises {trial.error!r}" if trial.error else "returns something else"
            wanted = list(exercise.returns)
            raise ValueError(f"its solution should return {wanted}, but {problem} on {case.label}")
    return {
        "parameters": exercise.parameters,
        "returns": list(exercise.returns),
        "cases": {
            case.label if case.written else f"generated input {number}": case.arguments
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

    def lookup(results: Results) -> Function:
        table = dict(zip(map(_key, cases.values()), results, strict=True))

        def function(*arguments: Any) -> Any:
            parts = table[_key(arguments)]
            return parts[0] if parts and len(parts) == 1 else parts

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


def _key(arguments: Arguments) -> str:
    with np.printoptions(threshold=2**62, floatmode="unique"):
        return repr(arguments)
