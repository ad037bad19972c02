"""Put the features on one scale, so that a penalty treats them alike."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike
from regcore.results import Fit, Named
from regcore.solvers.logistic import LogisticFit

Linear = TypeVar("Linear", Fit, LogisticFit)


@dataclass(frozen=True, eq=False)
class Standardizer(Named):
    """z = (x − mean)/scale, with one mean and one scale for each column."""

    mean: Array
    scale: Array

    def transform(self, X: ArrayLike) -> Array:
        """Any rows, measured with the means and scales of the training rows."""
        X = inputs.features(X, len(self.mean), self.names)
        return (X - self.mean) / self.scale

    def original_units(self, fit: Linear) -> Linear:
        """Rewrite a fit on transformed rows so that it makes the same predictions from raw rows."""
        if not isinstance(fit, Fit | LogisticFit):
            raise ValueError(f"fit must be a Fit or a LogisticFit, but is a {type(fit).__name__}")
        w = inputs.vector("fit.w", fit.w, len(self.scale), "columns") / self.scale
        b = float(fit.b - self.mean @ w)
        names = self.names or fit.names
        if isinstance(fit, LogisticFit):
            return replace(fit, w=w, b=b, names=names)
        return Fit(w, b, names=names)


def standardizer(X: ArrayLike) -> Standardizer:
    """Learn each column's mean and N − 1 standard deviation from the training rows X (N, D).

    A constant column gets the scale 1, so it becomes zeros.
    """
    names = inputs.column_names(X)
    X = inputs.array("X", X, 2)
    spread = np.ptp(X, axis=0)
    # A column that varies only by rounding is constant too: scaling it up would invent a feature.
    constant = spread <= 4 * np.spacing(np.abs(X[0]))
    mean = np.where(constant, X[0], X.mean(axis=0))
    unit = np.where(constant, 1.0, spread)
    X -= mean
    X /= unit  # so that no square can overflow
    squares = np.einsum("nj,nj->j", X, X)
    deviation = unit * np.sqrt(squares / max(len(X) - 1, 1))
    scale = np.where(constant, 1.0, deviation)
    return Standardizer(mean, scale, names=names)
