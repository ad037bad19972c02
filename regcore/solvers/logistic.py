"""Logistic regression: minimize Σ log(1 + exp(−y(w·x + b))) + (λ/2)‖w‖², with y = ±1.

Newton's method: replace the objective by its quadratic approximation, and step towards the
minimum of that.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regcore import _inputs
from regcore._inputs import Array
from regcore.solvers._centring import centre

__all__ = ["LogisticFit", "logistic"]

MAX_STEPS = 200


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


def logistic(X: ArrayLike, y: ArrayLike, lam: float) -> LogisticFit:
    """Fit X (N, D) to any two label values y (N,). At λ = 0 the classes must overlap."""
    X, signs, classes = _inputs.labelled_table(X, y)
    lam = _inputs.non_negative("lam", lam)
    data = centre(X, signs)
    # With θ = (b, w), the margins y(w·x + b) are A @ θ.
    A = signs[:, None] * np.c_[np.ones(len(X)), data.X]
    theta = _newton(A, np.r_[0.0, np.full(X.shape[1], lam)])
    return LogisticFit(theta[1:], float(theta[0] - data.x_mean @ theta[1:]), classes)


def _newton(A: Array, lams: Array) -> Array:
    def objective(theta: Array) -> float:
        return float(np.logaddexp(0.0, -A @ theta).sum() + lams @ theta**2 / 2)

    theta = np.zeros(A.shape[1])
    for _ in range(MAX_STEPS):
        margins = A @ theta
        wrong, right = _sigmoid(-margins), _sigmoid(margins)
        gradient = lams * theta - A.T @ wrong
        step = _solve((A.T * (wrong * right)) @ A + np.diag(lams), -gradient)
        if not lams.any() and (_separates(margins) or _separates(A @ step)):
            raise ValueError(
                "the classes are separable, so at lam = 0 no finite optimum exists: "
                "larger weights always lower the loss. Use lam > 0"
            )
        promised, before = -gradient @ step, objective(theta)
        if promised <= 1e-14 * before:
            return theta + step
        length = 1.0
        while objective(theta + length * step) > before * (1 + 1e-13) - length * promised / 4:
            length /= 2
        theta = theta + length * step
    raise RuntimeError(f"logistic did not converge in {MAX_STEPS} steps; try a larger lam")


def _solve(hessian: Array, target: Array) -> Array:
    """Solve in units that give the Hessian a unit diagonal; it is singular if columns repeat."""
    units = np.sqrt(np.diag(hessian))
    units[units == 0] = 1.0
    solution = np.linalg.lstsq(hessian / units / units[:, None], target / units, rcond=1e-15)[0]
    return np.asarray(solution / units, float)


def _separates(margins: Array) -> bool:
    """Whether this direction helps some example and harms none, so that going on always pays."""
    return bool(margins.max() > 1e-3 and margins.min() >= -1e-9 * margins.max())


def _sigmoid(z: Array) -> Array:
    return np.exp(-np.logaddexp(0.0, -z))
