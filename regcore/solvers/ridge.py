"""Least squares and ridge, for X (N, D) and y (N,). One SVD serves every λ."""

from dataclasses import dataclass, field, replace

import numpy as np

from regcore import inputs
from regcore.inputs import ArrayLike
from regcore.results import Fit, Path
from regcore.solvers.centring import Centred, centre
from regcore.solvers.svd import SVD, stable_svd, svd_above_rounding


@inputs.refuse_overflow()
def least_squares(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, cutoff: float | None = None
) -> Fit:
    """Minimize ½‖Xw + b − y‖². Of several best fits, this is the one with the smallest ‖w‖.

    With a `cutoff`, singular values below that share of the largest count as zero. The fit is then
    no longer the best one, but it exists for columns that are too alike for the best to be found.
    """
    data = centre(X, y, intercept)
    U, d, Vt = stable_svd(data, cutoff=cutoff)
    w = Vt.T @ (U.T @ data.y / d)
    return data.fit(w)


@inputs.refuse_overflow()
def ridge(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True) -> Fit:
    """Minimize ½‖Xw + b − y‖² + (λ/2)‖w‖², for X (N, D), y (N,) and λ ≥ 0.

    On centred data, w = (XᵀX + λI)⁻¹Xᵀy. The SVD X = U·diag(d)·Vᵀ gives the same w without
    forming XᵀX, which would square the condition number.
    """
    lam = inputs.non_negative("lam", lam)
    if lam == 0:
        return least_squares(X, y, intercept=intercept)
    data = centre(X, y, intercept)
    U, d, Vt = stable_svd(data, lam)
    w = Vt.T @ (d / (d**2 + lam) * (U.T @ data.y))
    return data.fit(w)


@dataclass(frozen=True, eq=False)
class RidgePath(Path):
    """Ridge at many λ. `at` is exact for any λ ≥ 0."""

    _data: Centred = field(repr=False)
    _svd: SVD = field(repr=False)
    _cutoff: float | None = field(repr=False)

    def at(self, lam: float) -> Fit:
        svd = self._svd_for(lam)
        W = svd.weights(self._data.y, np.array([lam], float))
        return self._data.fit(W[0])

    @property
    def rank(self) -> int:
        """The numerical rank of the centred design: how many directions the fits use."""
        return len(self._svd.d)

    def degrees_of_freedom(self, lam: float) -> float:
        """Σ d²/(d² + λ): the effective number of weights, not counting the intercept."""
        return float(self._svd_for(lam).shrinkage(lam).sum())

    def _svd_for(self, lam: float) -> SVD:
        if inputs.non_negative("lam", lam) >= self.lams.min() or self._cutoff:
            return self._svd
        return stable_svd(self._data, lam)


@inputs.refuse_overflow()
def ridge_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    intercept: bool = True,
    cutoff: float | None = None,
) -> RidgePath:
    """The ridge fit at each λ in `lams`, in the order given. `cutoff` is as in `least_squares`."""
    data = centre(X, y, intercept)
    lams = inputs.strengths("lams", lams)
    svd = stable_svd(data, lams.min(), cutoff)
    W = svd.weights(data.y, lams)
    return RidgePath(lams, W, data.intercepts(W), data, svd, cutoff, names=data.names)


@inputs.refuse_overflow()
def weighted_ridge(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Fit:
    """Minimize ½‖Xw + b − y‖² + ½Σλ_j·w_j², with a strength λ_j ≥ 0 for each column."""
    data = centre(X, y)
    lams = inputs.strengths("lams", lams)
    lams = inputs.vector("lams", lams, data.X.shape[1], "columns of X")
    # Each penalty is the squared error of one made-up example: √λ_j·w_j should be 0.
    rows = np.vstack([data.X, np.diag(np.sqrt(lams))])
    targets = np.r_[data.y, np.zeros_like(lams)]
    U, d, Vt = svd_above_rounding(replace(data, X=rows, max_rank=len(lams)))
    if len(d) < len(lams):
        stable_svd(data, lams.min())  # raises if a lost direction matters for the real examples
    w = Vt.T @ (U.T @ targets / d)
    return data.fit(w)
