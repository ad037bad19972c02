"""Which prior gives this fit?"""

import numpy as np

import regcore
from regcore.course.homework.answers import Number, OneOf
from regcore.course.homework.drawing import Random, table
from regcore.course.homework.problem import Answer, Problem, Variant

_SCALES = [0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1]


def _prior(rng: Random) -> Variant | None:
    sigma = round(rng.uniform(1.2, 2.5), 1)
    X, y = table(rng, 15, 6, noise=sigma)
    lams = {("gaussian", scale): sigma**2 / scale**2 for scale in _SCALES}
    lams |= {("laplace", scale): sigma**2 / scale for scale in _SCALES}
    chosen = rng.integers(len(lams))
    prior, scale = list(lams)[chosen]
    paths = {"gaussian": regcore.ridge_path(X, y, [0]), "laplace": regcore.lasso_path(X, y)}
    W = np.array([paths[kind].at(lam).w for (kind, _), lam in lams.items()])
    if np.sort(np.abs(W - W[chosen]).max(axis=1))[1] < 0.05:
        return None
    other = "laplace" if prior == "gaussian" else "gaussian"
    return Variant(
        "The weights `w_map` are the MAP estimate of a linear model for `X` and `y`, rounded to "
        "three decimals. The noise is Gaussian with standard deviation `sigma`. All weights had "
        r"the same prior: a Gaussian with scale $\tau$, or a Laplace prior with scale $\beta$. Use "
        "the figure below to find that prior.",
        {"X": X, "y": y, "sigma": sigma, "w_map": W[chosen].round(3), "scales": _SCALES},
        [
            Answer(OneOf("prior", list(paths)), '`"gaussian"` or `"laplace"`.', prior),
            Answer(OneOf("prior_scale", _SCALES), "its scale, which is one of `scales`.", scale),
            Answer(
                Number("lam_of_prior"),
                r"the $\lambda$ at which ridge regression or the lasso gives the same weights.",
                lams[prior, scale],
                {
                    "This is the formula for the other prior.": lams[other, scale],
                    "λ is proportional to σ², not to σ.": lams[prior, scale] / sigma,
                },
            ),
        ],
        figure="prior_and_weights",
    )


PROBLEM = Problem("Which prior gives this fit?", _prior)
