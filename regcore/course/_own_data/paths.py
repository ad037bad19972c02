"""Each penalty's fits on a grid of λ, for one set of rows, scaled by those rows alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regcore import logistic_path, standardizer
from regcore._inputs import Array, Rows
from regcore.solvers._active_set import l1_slope, sparse_step
from regcore.solvers._centring import centre

# Each penalty's name, and its share of L1.
REGRESSION = {"ridge": 0.0, "lasso": 1.0, "elastic net": 0.5}
LOGISTIC = {"L2": 0.0, "L1": 1.0}

_MAX_STEPS = 500
_TOLERANCE = 1e-7  # the largest slope left at a fit, as a share of λ, beyond rounding error


@dataclass(frozen=True, eq=False)
class Fits:
    """A row for each λ. `standardized` is what was penalized; `W` and `b` suit raw rows."""

    standardized: Array
    W: Array
    b: Array


class Problem:
    """Regression, or with `logistic` a target of zeros and ones."""

    def __init__(self, X: Array, y: Array, *, logistic: bool) -> None:
        self._scaler, self._y, self._logistic = standardizer(X), y, logistic
        self._data = centre(self._scaler.transform(X), y)

    def fits(self, lams: Array, l1_ratio: float) -> Fits:
        data = self._data
        if self._logistic:
            path = logistic_path(data.X, self._y, lams, "l1" if l1_ratio else "l2")
            W, b = np.array([fit.w for fit in path]), np.array([fit.b for fit in path])
        else:
            solver = _sparse_path if l1_ratio else _ridge_path
            W = solver(self._gram, data.y @ data.X, lams * l1_ratio, lams * (1 - l1_ratio))
            b = np.full(len(lams), data.y_mean)
        raw = W / self._scaler.scale
        return Fits(W, raw, b - W @ data.x_mean - raw @ self._scaler.mean)

    @cached_property
    def _gram(self) -> Array:
        """XᵀX, so that no λ goes through all N rows. With scaled columns and λ > 0 that is safe."""
        return self._data.X.T @ self._data.X


def _ridge_path(gram: Array, pull: Array, _l1: Array, l2: Array) -> Array:
    squares, V = np.linalg.eigh(gram)
    W = (pull @ V) / (np.maximum(squares, 0.0) + l2[:, None]) @ V.T
    return np.asarray(np.where(gram.diagonal() > 0, W, 0.0))


def _sparse_path(gram: Array, pull: Array, l1: Array, l2: Array) -> Array:
    """The penalties must increase. Each fit starts from the next, which is a few steps away."""
    W = np.zeros((len(l1) + 1, len(pull)))
    for i in reversed(range(len(l1))):
        W[i] = _minimize(gram + l2[i] * np.eye(len(pull)), pull, l1[i], W[i + 1])
    return W[:-1]


def _minimize(hessian: Array, pull: Array, l1: float, w: Array) -> Array:
    """The minimum of ½wᵀ·hessian·w − pull·w + l1·‖w‖₁."""

    def hessian_of(columns: Rows) -> Array:
        return hessian[columns][:, columns]

    for _ in range(_MAX_STEPS):
        slope = l1_slope(hessian @ w - pull, w, l1)
        rounding = 1e-14 * hessian.diagonal().max() * np.abs(w).sum()
        errors = np.abs(slope) / (l1 + rounding / _TOLERANCE)
        if errors.max() <= _TOLERANCE:
            return w
        w = w + sparse_step(hessian_of, w, slope, errors, _TOLERANCE, intercept=False)
        w[np.abs(w) < 1e-13] = 0.0  # dust, left by exact ties
    raise RuntimeError(f"the fit did not converge in {_MAX_STEPS} steps")
