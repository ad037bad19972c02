"""A prediction from basis functions."""

import numpy as np

import regcore
from regcore.bases import gaussian
from regcore.course.homework.answers import Number
from regcore.course.homework.drawing import NO_INTERCEPT, Random, curve
from regcore.course.homework.problem import Answer, Problem, Variant


def _gaussian_bases(rng: Random) -> Variant:
    x = np.sort(rng.uniform(-1, 1, 25)).round(2)
    centers = np.array([-0.8, -0.4, 0, 0.4, 0.8])
    y = (curve(rng, x, 4) + rng.normal(0, 0.3, 25)).round(2)
    s = round(rng.uniform(0.2, 0.35), 2)
    x_new = round(rng.uniform(-0.9, 0.9), 2)

    def predict(s: float, intercept: bool = True) -> float:
        fit = regcore.least_squares(gaussian(x, centers, s), y, intercept=intercept)
        return float(fit.predict(gaussian([x_new], centers, s))[0])

    mistakes = {
        "Our basis functions have no ½ in the exponent.": predict(s * 2**0.5),
        NO_INTERCEPT: predict(s, intercept=False),
    }
    return Variant(
        r"Use the Gaussian basis functions $\phi_j(x) = \exp(-(x - \mu_j)^2 / s^2)$, with the "
        r"centres $\mu_j$ in `centers` and the width `s`. Fit them and an intercept to the inputs "
        "`x` and the targets `y` by least squares.",
        {"x": x, "y": y, "centers": centers, "s": s, "x_new": x_new},
        [Answer(Number("prediction"), "the model's prediction at `x_new`.", predict(s), mistakes)],
    )


PROBLEM = Problem("A prediction from basis functions", _gaussian_bases)
