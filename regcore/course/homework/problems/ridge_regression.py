"""How much does ridge regression shrink?"""

import numpy as np

import regcore
from regcore.course.homework.answers import Number
from regcore.course.homework.drawing import Random, table, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant


def _shrinkage(rng: Random) -> Variant:
    X, y = table(rng, 20, 5)
    lam = two_digits(rng.uniform(5, 80))
    path = regcore.ridge_path(X, y, [0])
    d, uncentred = (np.linalg.svd(Z, compute_uv=False) for Z in (X - X.mean(axis=0), X))

    def lam_that_leaves(fraction: float) -> float:
        low = 1e-4
        high = 1e6
        goal = fraction * np.linalg.norm(path.at(0).w)
        while high > 1.000001 * low:
            middle = (low * high) ** 0.5
            low, high = (
                (middle, high) if np.linalg.norm(path.at(middle).w) > goal else (low, middle)
            )
        return low

    freedom = np.sum(d**2 / (d**2 + lam))
    return Variant(
        "Fit ridge regression, with an intercept, to `X` and `y`. Do not rescale the features.",
        {"X": X, "y": y, "lam": lam},
        [
            Answer(
                Number("degrees_of_freedom"),
                r"the effective degrees of freedom when $\lambda$ is `lam`. Do not count the "
                "intercept.",
                freedom,
                {
                    "You counted the intercept.": freedom + 1,
                    "Centre the features first.": np.sum(uncentred**2 / (uncentred**2 + lam)),
                    "A shrinkage factor uses the squared singular value.": np.sum(d / (d + lam)),
                },
            ),
            Answer(
                Number("lam_half"),
                r"the $\lambda$ at which $\lVert w \rVert$ is half of its least-squares value.",
                lam_that_leaves(0.5),
                {"You halved the squared norm, not the norm.": lam_that_leaves(0.5**0.5)},
            ),
        ],
    )


PROBLEM = Problem("How much does ridge regression shrink?", _shrinkage)
