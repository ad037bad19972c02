"""Gradient descent on squared error from w = 0. One SVD gives every step, with no loop."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regcore import Fit
from regcore.course.explorers._shared.models import BASES_CUTOFF
from regcore.inputs import Array
from regcore.solvers.centring import Centred, centre
from regcore.solvers.svd import SVD, stable_svd

ETA = 0.005


def shrinkage(d: Array, t: ArrayLike) -> Array:
    """1 − (1 − ηd²)ᵗ, a row for each t, written so that a tiny d is not rounded away."""
    return np.asarray(-np.expm1(np.multiply.outer(t, np.log1p(-ETA * d**2))))


def half_learned(t: int) -> float:
    """The singular value whose shrinkage factor is ½ after t steps."""
    return float(np.sqrt(-np.expm1(np.log(0.5) / t) / ETA))


class RidgeProblem(NamedTuple):
    """Centred data and their SVD, for both gradient descent and ridge."""

    data: Centred
    svd: SVD

    def fit(self, lam: float) -> Fit:
        W = self.svd.weights(self.data.y, np.array([lam]))
        return self.data.fit(W[0])


class DescentPath:
    """Gradient descent on centred data, so the intercept is not shrunk."""

    def __init__(self, X: Array, y: Array) -> None:
        data = centre(X, y)
        self.problem = RidgeProblem(data, stable_svd(data, cutoff=BASES_CUTOFF))

    def weights(self, t: ArrayLike) -> Array:
        svd = self.problem.svd
        y = self.problem.data.y
        return np.asarray(shrinkage(svd.d, t) * (y @ svd.U / svd.d) @ svd.Vt)

    def fit(self, t: int) -> Fit:
        return self.problem.data.fit(self.weights(t))

    def errors(self, counts: ArrayLike, X: Array, y: Array) -> Array:
        """The mean squared error on these rows after each number of steps."""
        W = self.weights(counts)
        data = self.problem.data
        residuals = y[:, None] - X @ W.T - data.intercepts(W)
        return np.asarray(np.mean(residuals**2, axis=0))
