"""A probability from a penalized classifier."""

import numpy as np

import regcore
from regcore.course.homework.answers import Number
from regcore.course.homework.drawing import MEAN_LOSS, Random, table, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant


def _probability(rng: Random) -> Variant | None:
    X, scores = table(rng, 30, 3)
    y = (scores > np.median(scores)).astype(int)
    x_new = rng.normal(X.mean(axis=0), 1.5).round(1)
    lam = two_digits(rng.uniform(2, 9))
    fit, inverse, mean = (regcore.logistic(X, y, c) for c in (lam, 1 / lam, 30 * lam))
    right, with_inverse, with_mean = (f.probability([x_new])[0] for f in (fit, inverse, mean))
    if not 0.1 < right < 0.9:
        return None
    inverted = "You used 1/λ in place of λ. In scikit-learn, `C` is 1/λ."
    return Variant(
        "Fit logistic regression to `X` and the labels `y`. Minimize the summed log loss plus "
        r"$\frac{\lambda}{2} \lVert w \rVert^2$, where $\lambda$ is `lam`. Do not rescale the "
        "features.",
        {"X": X, "y": y, "lam": lam, "x_new": x_new},
        [
            Answer(
                Number("probability"),
                "the predicted probability of class 1 for the example `x_new`.",
                right,
                {inverted: with_inverse, MEAN_LOSS: with_mean, "This is for class 0.": 1 - right},
            ),
            Answer(
                Number("odds_factor"),
                "the factor by which the predicted odds of class 1 are multiplied when feature 0 "
                "increases by 1. The odds are $\\hat y / (1 - \\hat y)$.",
                np.exp(fit.w[0]),
                {
                    inverted: np.exp(inverse.w[0]),
                    "This weight is added to the logarithm of the odds.": fit.w[0],
                },
            ),
        ],
    )


PROBLEM = Problem("A probability from a penalized classifier", _probability)
