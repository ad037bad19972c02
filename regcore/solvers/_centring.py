"""A free intercept: fit w on centred data, then b = ȳ − x̄·w."""

from dataclasses import dataclass

import numpy as np

from regcore._inputs import Array
from regcore.results import Fit


@dataclass(frozen=True, eq=False)
class Centred:
    X: Array
    y: Array
    x_mean: Array
    y_mean: float

    def fit(self, w: Array) -> Fit:
        return Fit(w, float(self.y_mean - self.x_mean @ w))


def centre(X: Array, y: Array, intercept: bool = True) -> Centred:
    """Subtract the means; with no intercept there is nothing to subtract."""
    if not intercept:
        return Centred(X, y, np.zeros(X.shape[1]), 0.0)
    # The mean of a constant column can be off by a rounding error, which would pass for a feature.
    x_mean = np.where(np.ptp(X, axis=0) == 0, X[0], X.mean(axis=0))
    return Centred(X - x_mean, y - y.mean(), x_mean, float(y.mean()))
