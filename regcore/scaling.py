"""Put the features on one scale, so that a penalty charges them alike."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore import _inputs
from regcore._inputs import Array
from regcore.results import Fit

__all__ = ["Standardizer", "standardizer"]


@dataclass(frozen=True, eq=False)
class Standardizer:
    """z = (x − mean)/scale, with one mean and one scale for each column."""

    mean: Array
    scale: Array

    def transform(self, X: ArrayLike) -> Array:
        """Any rows, measured with the means and scales of the training rows."""
        return (_inputs.features(X, len(self.mean)) - self.mean) / self.scale

    def original_units(self, fit: Fit) -> Fit:
        """Rewrite a fit on transformed rows so that it makes the same predictions from raw rows."""
        if not isinstance(fit, Fit):
            raise ValueError(f"fit must be a regression Fit, but is a {type(fit).__name__}")
        if len(fit.w) != len(self.scale):
            raise ValueError(f"fit has {len(fit.w)} weights for {len(self.scale)} columns")
        w = fit.w / self.scale
        return Fit(w, float(fit.b - self.mean @ w))


def standardizer(X: ArrayLike) -> Standardizer:
    """Learn each column's mean and N − 1 standard deviation from the training rows X (N, D).

    A constant column gets the scale 1, so it becomes zeros.
    """
    X = _inputs.array("X", X, 2)
    # A column that varies only by rounding is constant too: scaling it up would invent a feature.
    constant = np.ptp(X, axis=0) <= 4 * np.spacing(np.abs(X[0]))
    mean = np.where(constant, X[0], X.mean(axis=0))
    lengths = np.hypot.reduce(X - mean, axis=0)  # √Σ(x − mean)², and no square can overflow
    return Standardizer(mean, np.where(constant, 1.0, lengths / np.sqrt(max(len(X) - 1, 1))))
