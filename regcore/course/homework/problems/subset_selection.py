"""Best subset and forward selection."""

from itertools import combinations

import regcore
from regcore.course.homework.answers import SomeOf
from regcore.course.homework.drawing import (
    Random,
    clear_minimum,
    table,
)
from regcore.course.homework.problem import Answer, Problem, Variant


def _subsets(rng: Random) -> Variant | None:
    X, y = table(rng, 16, 7, noise=2)

    def best_of(subsets: list[list[int]]) -> list[int] | None:
        designs = (X[:, subset] for subset in subsets)
        errors = [regcore.mse(y, regcore.least_squares(Z, y).predict(Z)) for Z in designs]
        best = clear_minimum(errors)
        return None if best is None else sorted(subsets[best])

    forward: list[int] = []
    for _ in range(3):
        if (larger := best_of([[*forward, j] for j in range(7) if j not in forward])) is None:
            return None
        forward = larger
    if (best := best_of([list(subset) for subset in combinations(range(7), 3)])) is None:
        return None
    return Variant(
        "Choose $M = 3$ of the seven columns of `X` to predict `y`. Fit each model by least "
        "squares, with an intercept, and compare models by their training error.",
        {"X": X, "y": y},
        [
            Answer(
                SomeOf("best_columns", 7),
                "a list of the three columns that best subset selection chooses.",
                best,
                {"Forward selection chooses these, but it does not try every subset.": forward},
            ),
            Answer(
                SomeOf("forward_columns", 7),
                "a list of the three that forward selection chooses. It starts with no column, "
                "and at each step adds the one that lowers the training error most.",
                forward,
                {"This is the best subset, which forward selection does not find here.": best},
            ),
        ],
    )


PROBLEM = Problem("Best subset and forward selection", _subsets)
