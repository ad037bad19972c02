"""The lasso: minimize ½‖Xw + b − y‖² + λ‖w‖₁, with X (N, D) and y (N,).

Call x_jᵀ(y − Xw − b) the pull on weight j. The weights are optimal exactly when the pull is
λ·sign(w_j) on every non-zero weight, and lies in [−λ, λ] on every zero.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore import _inputs
from regcore._inputs import Array
from regcore.results import Fit, Path
from regcore.solvers._centring import centre
from regcore.solvers._homotopy import compress, knots, violations
from regcore.solvers.ridge import least_squares, ridge

__all__ = [
    "LassoPath",
    "coordinate_descent",
    "elastic_net",
    "lasso",
    "lasso_path",
    "lasso_violation",
    "soft_threshold",
]


def soft_threshold(z: ArrayLike, t: float) -> Array:
    """Minimize ½(w − z)² + t|w| in each coordinate: move z towards 0 by t, and stop there."""
    z, t = _inputs.array("z", z, min(np.ndim(z), 2)), _inputs.non_negative("t", t)
    return z - np.clip(z, -t, t)


def lasso(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True) -> Fit:
    """The lasso fit at one λ ≥ 0, with zeros that are exactly 0. At λ = 0 it is `least_squares`."""
    if _inputs.non_negative("lam", lam) == 0:
        return least_squares(X, y, intercept=intercept)
    return lasso_path(X, y, lam, intercept=intercept).at(lam)


def lasso_path(
    X: ArrayLike, y: ArrayLike, lam_min: float = 0.0, *, intercept: bool = True
) -> "LassoPath":
    """The lasso at every knot, from λ_max, where all weights are 0, down to `lam_min`.

    On a numerically singular design rounding errors may end the path sooner. Then `.complete` is
    false and `.lams[-1]` says where.
    """
    data = centre(*_inputs.table(X, y), intercept)
    few_rows, lam_min = compress(data.X, data.y), _inputs.non_negative("lam_min", lam_min)
    found = dict(knots(*few_rows, lam_min))  # tied knots share one entry
    if min(found) > 1e-4 * max(found) > lam_min:  # the knot that failed may lie far below
        found |= knots(*few_rows, 1e-4 * max(found))
    lams, W = np.array(list(found)), np.array(list(found.values()))
    return LassoPath(lams, W, data.y_mean - W @ data.x_mean, complete=min(found) <= lam_min)


def lasso_violation(
    X: ArrayLike, y: ArrayLike, lam: float, w: ArrayLike, *, intercept: bool = True
) -> float:
    """The most by which any pull misses its optimality condition: 0 only if `w` is optimal."""
    data, w = centre(*_inputs.table(X, y), intercept), _inputs.array("w", w, 1)
    if len(w) != data.X.shape[1]:
        raise ValueError(f"w has {len(w)} values but X has {data.X.shape[1]} columns")
    pull = (data.y - data.X @ w) @ data.X
    return float(violations(pull, w, _inputs.non_negative("lam", lam)).max(initial=0.0))


def elastic_net(
    X: ArrayLike, y: ArrayLike, lam: float, *, l1_ratio: float = 0.5, intercept: bool = True
) -> Fit:
    """The fit with the penalty λ·(α‖w‖₁ + (1 − α)·½‖w‖²), where α is `l1_ratio`."""
    lam, l1_ratio = _inputs.non_negative("lam", lam), check_ratio(l1_ratio)
    if lam * l1_ratio == 0:
        return ridge(X, y, lam, intercept=intercept)
    data = centre(*_inputs.table(X, y), intercept)
    # The ridge part is the squared error of D made-up examples, which leaves a lasso.
    made_up = np.sqrt(lam * (1 - l1_ratio)) * np.eye(data.X.shape[1])
    rows, targets = np.vstack([data.X, made_up]), np.r_[data.y, np.zeros(len(made_up))]
    return data.fit(lasso(rows, targets, lam * l1_ratio, intercept=False).w)


def check_ratio(l1_ratio: float) -> float:
    if _inputs.non_negative("l1_ratio", l1_ratio) > 1:
        raise ValueError(f"l1_ratio must be at most 1, but is {l1_ratio:g}")
    return float(l1_ratio)


def coordinate_descent(X: ArrayLike, y: ArrayLike, lam: float, sweeps: int) -> Array:
    """For teaching: row t holds the weights after t sweeps from w = 0. The intercept is free.

    A sweep gives each weight in turn its best value while the others stand still. That is slow on
    strongly correlated columns, so ask `lasso_violation` whether the last sweep has arrived.
    """
    data, lam = centre(*_inputs.table(X, y)), _inputs.non_negative("lam", lam)
    w, residual, squares = np.zeros(data.X.shape[1]), data.y, np.sum(data.X**2, axis=0)
    points = [w.copy()]
    for _ in range(_inputs.count("sweeps", sweeps, 0)):
        for j in np.flatnonzero(squares):
            without_j = residual + w[j] * data.X[:, j]
            w[j] = soft_threshold(data.X[:, j] @ without_j, lam) / squares[j]
            residual = without_j - w[j] * data.X[:, j]
        points.append(w.copy())
    return np.array(points)


@dataclass(frozen=True, eq=False)
class LassoPath(Path):
    """The lasso at its knots, the largest λ first. Between knots the weights are linear in λ."""

    complete: bool

    def at(self, lam: float) -> Fit:
        lam = _inputs.non_negative("lam", lam)
        if lam < self.lams[-1]:
            if self.complete:
                raise ValueError(f"lam is {lam:g}, but the path ends at {self.lams[-1]:g}")
            raise RuntimeError(
                f"lam is {lam:g}, but X is numerically singular and rounding errors "
                f"end the lasso's path at {self.lams[-1]:g}: use a larger lam"
            )
        i = int(np.argmax(self.lams <= lam))
        if i == 0:
            return Fit(self.W[0].copy(), float(self.b[0]))
        share = (lam - self.lams[i]) / (self.lams[i - 1] - self.lams[i])
        w, b = ((1 - share) * values[i] + share * values[i - 1] for values in (self.W, self.b))
        return Fit(w, float(b))

    def lam_for(self, budget: float) -> float:
        """The λ whose fit has the least squared error under the constraint ‖w‖₁ ≤ budget."""
        spent = np.abs(self.W).sum(axis=1)
        if _inputs.non_negative("budget", budget) > spent[-1] and self.lams[-1] > 0:
            raise ValueError(f"budget is {budget:g}, but the path ends at ‖w‖₁ = {spent[-1]:g}")
        return float(np.interp(budget, spent, self.lams))
