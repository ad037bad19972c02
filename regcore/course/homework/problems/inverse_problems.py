"""Deblurring by the discrepancy principle."""

import numpy as np

import regcore
from regcore.course.homework.answers import Number, OneOf
from regcore.course.homework.drawing import Array, Random, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant

_LAMS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2]
_SIZE = 16


def _discrepancy(rng: Random) -> Variant | None:
    positions = np.arange(_SIZE)
    sigma = two_digits(10 ** rng.uniform(-1.5, -0.3))
    bells = regcore.bases.gaussian(positions, positions, rng.uniform(1.5, 2.5))
    X = (bells / bells.sum(axis=1, keepdims=True)).round(2)
    y = (X @ np.repeat(rng.uniform(0, 6, 4), 4) + rng.normal(0, sigma, _SIZE)).round(2)
    Gamma = np.diff(np.eye(_SIZE), axis=0)

    def solve(penalty: Array) -> Array:
        return np.asarray(np.linalg.solve(X.T @ X + penalty, X.T @ y), float)

    W = np.array([solve(lam * Gamma.T @ Gamma) for lam in _LAMS])
    ratios = np.linalg.norm(y - W @ X.T, axis=1) / (sigma * _SIZE**0.5)
    chosen = int(np.sum(ratios < 1)) - 1
    if not 0 < chosen < len(_LAMS) - 1 or np.abs(ratios - 1).min() < 0.03:
        return None
    jumps = np.diff(W[chosen])
    return Variant(
        "The measurements `y` are a signal of 16 values, blurred by the matrix `X`, plus noise "
        r"with the standard deviation `sigma`. Reconstruct the signal by minimizing $\frac12 "
        r"\lVert y - Xw \rVert^2 + \frac\lambda2 \sum_j (w_{j+1} - w_j)^2$, with no intercept.",
        {"X": X, "y": y, "sigma": sigma, "lams": _LAMS},
        [
            Answer(
                OneOf("chosen_lam", _LAMS),
                r"the $\lambda$ that the discrepancy principle chooses: the largest in `lams` at "
                "which the mean squared residual is below the variance of the noise.",
                _LAMS[chosen],
                {
                    "The residuals are already larger than the noise here.": _LAMS[chosen + 1],
                    "The residuals are smallest here, because the fit follows the noise.": _LAMS[0],
                },
            ),
            Answer(
                Number("variation"),
                r"the total variation of the reconstruction at that $\lambda$.",
                np.abs(jumps).sum(),
                {
                    "Add up the absolute differences, not their squares.": jumps @ jumps,
                    "This is the total variation of y.": np.abs(np.diff(y)).sum(),
                    "This reconstruction penalizes the values, not their differences.": np.abs(
                        np.diff(solve(_LAMS[chosen] * np.eye(_SIZE)))
                    ).sum(),
                },
            ),
        ],
    )


PROBLEM = Problem("Deblurring by the discrepancy principle", _discrepancy)
