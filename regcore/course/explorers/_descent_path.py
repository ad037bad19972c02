"""Gradient descent on squared error from w = 0. One SVD gives every step, with no loop."""

import numpy as np
from numpy.typing import ArrayLike

from regcore import Fit
from regcore._inputs import Array
from regcore.solvers._centring import centre
from regcore.solvers.ridge import RidgeProblem

ETA = 0.005


def share_kept(d: Array, t: ArrayLike) -> Array:
    """1 − (1 − ηd²)ᵗ, a row for each t, written so that a tiny d is not rounded away."""
    return np.asarray(-np.expm1(np.multiply.outer(t, np.log1p(-ETA * d**2))))


def half_kept(t: int) -> float:
    """The singular value of a pattern that is half learned after t steps."""
    return float(np.sqrt(-np.expm1(np.log(0.5) / t) / ETA))


class DescentPath:
    """The walk on centred data, so the intercept is free."""

    def __init__(self, X: Array, y: Array) -> None:
        self.problem = RidgeProblem(centre(X, y))

    def weights(self, t: ArrayLike) -> Array:
        svd, y = self.problem.svd, self.problem.data.y
        return np.asarray(share_kept(svd.d, t) * (y @ svd.U / svd.d) @ svd.Vt)

    def fit(self, t: int) -> Fit:
        return self.problem.data.fit(self.weights(t))

    def errors(self, counts: ArrayLike, X: Array, y: Array) -> Array:
        """The mean squared error on these rows after each number of steps."""
        W, data = self.weights(counts), self.problem.data
        misses = X @ W.T + (data.y_mean - W @ data.x_mean) - y[:, None]
        return np.asarray(np.mean(misses**2, axis=0))
