"""The lasso: minimize ½‖Xw + b − y‖² + λ‖w‖₁, with X (N, D) and y (N,).

The correlation of column j with the residual is x_jᵀ(y − Xw − b). The weights are optimal exactly
when it is λ·sign(w_j) for every non-zero weight, and lies in [−λ, λ] for every zero.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike
from regcore.results import Fit, Path
from regcore.solvers.centring import centre
from regcore.solvers.homotopy import Homotopy
from regcore.solvers.newton import l1_slope
from regcore.solvers.ridge import least_squares
from regcore.solvers.svd import singular


def soft_threshold(z: ArrayLike, t: float) -> Array:
    """Minimize ½(w − z)² + t|w| in each coordinate: move z towards 0 by t, and stop there."""
    z = inputs.array("z", z, min(np.ndim(z), 2))
    t = inputs.non_negative("t", t)
    return z - np.clip(z, -t, t)


@inputs.refuse_overflow()
def lasso(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True) -> Fit:
    """Minimize ½‖Xw + b − y‖² + λ‖w‖₁, for X (N, D), y (N,) and λ ≥ 0. Its zeros are exact.

    The homotopy method (LARS) starts at λ_max, where w = 0, and lowers λ. The weights then move in
    a straight line towards the least-squares fit on the active columns. The line ends at a knot:
    a weight reaches 0 and its column leaves, or a correlation reaches ±λ and its column enters.
    """
    lam = inputs.non_negative("lam", lam)
    if lam == 0:
        return least_squares(X, y, intercept=intercept)
    data = centre(X, y, intercept).compressed()
    path = Homotopy(data)
    while path.lam > lam:
        direction, final_residual = path.active.least_squares(path.residual)
        column, sign, ratio = path.next_knot(direction, final_residual)
        path.advance(direction, column, sign, ratio, lam)
    return data.fit(path.w)


@inputs.refuse_overflow()
def lasso_path(
    X: ArrayLike, y: ArrayLike, lam_min: float = 0.0, *, intercept: bool = True
) -> "LassoPath":
    """The knots that `lasso` passes, from λ_max, where all weights are 0, down to `lam_min`.

    On a numerically singular design rounding errors may end the path sooner. Then `.complete` is
    false and `.lams[-1]` says where.
    """
    data = centre(X, y, intercept).compressed()
    lam_min = inputs.non_negative("lam_min", lam_min)
    path = Homotopy(data)
    knots = {}
    with suppress(RuntimeError, FloatingPointError):
        while path.lam > lam_min:
            knots[path.lam] = path.w  # tied knots share one entry
            direction, final_residual = path.active.least_squares(path.residual)
            column, sign, ratio = path.next_knot(direction, final_residual)
            path.advance(direction, column, sign, ratio, lam_min)
    knots[path.lam] = path.w
    lams = np.array(list(knots))
    W = np.array(list(knots.values()))
    complete = path.lam <= lam_min
    return LassoPath(lams, W, data.intercepts(W), complete, names=data.names)


def lasso_violation(
    X: ArrayLike, y: ArrayLike, lam: float, w: ArrayLike, *, intercept: bool = True
) -> float:
    """The most by which any correlation misses its condition: 0 only if `w` is optimal."""
    data = centre(X, y, intercept)
    w = inputs.vector("w", w, data.X.shape[1], "columns of X")
    lam = inputs.non_negative("lam", lam)
    gradient = (data.X @ w - data.y) @ data.X
    slope = l1_slope(gradient, w, lam)
    return float(np.abs(slope).max(initial=0.0))


@dataclass(frozen=True, eq=False)
class LassoPath(Path):
    """The lasso at its knots, the largest λ first. Between knots the weights are linear in λ."""

    complete: bool

    def at(self, lam: float) -> Fit:
        lam = inputs.non_negative("lam", lam)
        if lam < self.lams[-1]:
            if self.complete:
                raise ValueError(f"lam is {lam:g}, but the path ends at {self.lams[-1]:g}")
            raise singular(f"rounding errors end the lasso's path at {self.lams[-1]:g}")
        below = int(np.argmax(self.lams <= lam))
        above = below - 1
        t = 0.0  # how far λ is on the way from the knot below it to the one above
        if below > 0:
            t = (lam - self.lams[below]) / (self.lams[above] - self.lams[below])
        w = (1 - t) * self.W[below] + t * self.W[above]
        b = (1 - t) * self.b[below] + t * self.b[above]
        return Fit(w, float(b), names=self.names)

    def lam_for(self, budget: float) -> float:
        """The λ whose fit has the least squared error while ‖w‖₁ is within the bound `budget`."""
        norms = np.abs(self.W).sum(axis=1)
        budget = inputs.non_negative("budget", budget)
        if budget > norms[-1] and self.lams[-1] > 0:
            raise ValueError(f"budget is {budget:g}, but the path ends at ‖w‖₁ = {norms[-1]:g}")
        return float(np.interp(budget, norms, self.lams))
