"""Which fits come from the lasso?"""

import numpy as np

import regcore
from regcore.course.homework.answers import Number, SomeOf
from regcore.course.homework.drawing import Random, positions, table
from regcore.course.homework.problem import Answer, Problem, Variant


def _which_penalty(rng: Random) -> Variant | None:
    X, y = table(rng, 20, 6)
    ratios = rng.permutation([0, 0.5, 1, *rng.choice([0, 0.5, 1], 4, p=[0.2, 0.4, 0.4])])
    lams = np.abs(X.T @ (y - y.mean())).max() * rng.uniform(0.05, 0.4, 7)
    fits = [regcore.elastic_net(X, y, c, l1_ratio=r) for c, r in zip(lams, ratios, strict=True)]
    W = np.array([fit.w for fit in fits]).round(5)
    b = np.array([fit.b for fit in fits]).round(5)
    for w, intercept, ratio in zip(W, b, ratios, strict=True):
        sizes = np.abs(X.T @ (y - X @ w - intercept))[w != 0]
        spread = np.ptp(sizes) / sizes.max()
        if len(sizes) < 2 or (spread > 0.001 if ratio == 1 else spread < 0.1):
            return None
    rows = positions(ratios == 1)
    return Variant(
        "Seven models were fitted to `X` and `y`, each by ridge regression, the lasso or the "
        r"elastic net, and each with its own unknown $\lambda$. Each model has a row of weights in "
        "`W` and an intercept in `b`, rounded to five decimals. Find the lasso fits. Think of the "
        "condition that each feature's correlation with the residual meets at the optimum.",
        {"X": X, "y": y, "W": W, "b": b},
        [
            Answer(
                SomeOf("lasso_rows", 7),
                "a list of the rows of `W` that come from the lasso.",
                rows,
                {"The elastic net also sets weights to 0.": positions((W == 0).any(axis=1))},
            ),
            Answer(
                Number("largest_lam"),
                r"the largest $\lambda$ among those lasso fits.",
                lams[rows].max(),
                {"This is scikit-learn's `alpha`, which is λ/N.": lams[rows].max() / 20},
            ),
        ],
    )


PROBLEM = Problem("Which fits come from the lasso?", _which_penalty)
