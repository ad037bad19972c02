"""Logistic regression: minimize Σ log(1 + exp(−y(w·x + b))) + λ·R(w), with y = ±1.

R(w) is ½‖w‖² for the penalty "l2" and ‖w‖₁ for "l1". Newton's method: replace the loss by its
quadratic approximation, step towards the minimum of that, and repeat until no slope is left.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regcore import _inputs
from regcore._inputs import Array, Rows
from regcore.solvers._active_set import l1_slope, solve, sparse_step
from regcore.solvers._centring import centre

__all__ = ["LogisticFit", "logistic", "logistic_path"]

MAX_STEPS = 500
# A slope is a sum of pulls from the examples, which cancel at the optimum. The share left over is
# its error. We aim for the first of these. Rounding errors may excuse up to the second.
AIM, ACCEPTED = 1e-12, 1e-8


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """P(y = classes[1] | x) = 1 / (1 + exp(−(w·x + b))). The larger label is the positive class."""

    w: Array
    b: float
    classes: NDArray[Any]

    def decision(self, X: ArrayLike) -> Array:
        """The log-odds w·x + b of the positive class."""
        return _inputs.features(X, len(self.w)) @ self.w + self.b

    def probability(self, X: ArrayLike) -> Array:
        return _sigmoid(self.decision(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return np.asarray(self.classes[(self.decision(X) > 0).astype(int)])


def logistic(X: ArrayLike, y: ArrayLike, lam: float, penalty: str = "l2") -> LogisticFit:
    """Fit X (N, D) to any two label values y (N,). At λ = 0 the classes must overlap."""
    return logistic_path(X, y, [_inputs.non_negative("lam", lam)], penalty)[0]


def logistic_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, penalty: str = "l2"
) -> list[LogisticFit]:
    """The fit at each λ, in the order given. Each starts from the fit at the next larger λ."""
    X, signs, classes = _inputs.labelled_table(X, y)
    lams = _inputs.strengths("lams", lams)
    if penalty not in ("l1", "l2"):
        raise ValueError(f'penalty must be "l1" or "l2", but is {penalty!r}')
    data = centre(X, signs)
    basis, columns = None, data.X
    if penalty == "l2" and lams.all() and X.shape[1] > len(X):
        # Under L2, w is a mix of the N rows, so N coordinates are enough.
        basis = np.linalg.qr(data.X.T)[0]
        columns = data.X @ basis
    # With θ = (b, w), the margins y(w·x + b) are A @ θ.
    A = signs[:, None] * np.c_[np.ones(len(X)), columns]
    theta, fits = np.zeros(A.shape[1]), {}
    for lam in np.unique(lams)[::-1]:
        prices = np.r_[0.0, np.full(columns.shape[1], lam)]
        theta = _newton(A, theta, l1=prices * (penalty == "l1"), l2=prices * (penalty == "l2"))
        w = theta[1:] if basis is None else basis @ theta[1:]
        fits[lam] = LogisticFit(w, float(theta[0] - data.x_mean @ w), classes)
    return [fits[lam] for lam in lams]


def _newton(A: Array, theta: Array, l1: Array, l2: Array) -> Array:
    def objective(theta: Array) -> float:
        return float(np.logaddexp(0.0, -(A @ theta)).sum() + l1 @ abs(theta) + l2 @ theta**2 / 2)

    sizes, unpenalized = np.abs(A), not (l1.any() or l2.any())
    largest = sizes.max(axis=0)
    for _ in range(MAX_STEPS):
        margins = A @ theta
        wrong, right = _sigmoid(-margins), _sigmoid(margins)
        slope = l1_slope(l2 * theta - wrong @ A, theta, l1)
        pulls = wrong @ sizes
        errors = np.abs(slope) / np.maximum(pulls, 1e-300)
        rounding = 1e-15 * pulls @ np.abs(theta)  # how far rounded margins can move the loss
        level = errors.max() <= min(AIM + rounding / wrong.sum(), ACCEPTED)
        if level and not unpenalized:
            return theta
        B = np.sqrt(wrong * right)[:, None] * A  # the Hessian of the loss is BᵀB
        if l1.any():
            step = sparse_step(partial(_hessian, B), theta, slope, errors, AIM, intercept=True)
        else:
            step = solve(B.T @ B + np.diag(l2), -slope)
        if unpenalized and (_separates(margins) or _separates(A @ step)):
            raise ValueError(
                "the classes are separable, so at lam = 0 no finite optimum exists: "
                "larger weights always lower the loss. Use lam > 0"
            )
        ceiling = objective(theta) * (1 + 1e-13) + rounding
        if level and -slope @ step <= AIM * ceiling:  # at λ = 0 a faint slope can lead far
            return theta
        # Halve the step until it gains a quarter of what its slope promises.
        while objective(theta + step) > ceiling + slope @ step / 4:
            step /= 2
        theta = theta + step
        theta[(l1 > 0) & (np.abs(theta) * largest < 10 * AIM)] = 0.0  # dust, left by exact ties
    raise RuntimeError(f"logistic did not converge in {MAX_STEPS} steps; try a larger lam")


def _hessian(B: Array, columns: Rows) -> Array:
    B = B[:, columns]
    return B.T @ B


def _separates(margins: Array) -> bool:
    """Whether this direction helps some example and harms none, so that going on always pays."""
    return bool(margins.max() > 1e-3 and margins.min() >= -1e-9 * margins.max())


def _sigmoid(z: Array) -> Array:
    return np.exp(-np.logaddexp(0.0, -z))
