"""Least squares and ridge: minimize ½‖Xw + b − y‖² + (λ/2)‖w‖², with X (N, D) and y (N,).

With the SVD X = U·diag(d)·Vᵀ of the centred design, w = V·diag(d/(d² + λ))·Uᵀy. One SVD serves
every λ, and XᵀX, which squares the condition number, is never formed.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regcore import _inputs
from regcore._inputs import Array
from regcore.results import Fit, Path
from regcore.solvers._centring import Centred, centre

# At λ = 0, singular values below this share of the largest count as zero.
RANK_CUTOFF = 1e-10


def least_squares(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Fit:
    """The fit with the least squared error; of several such fits, the one with the smallest ‖w‖."""
    return ridge(X, y, 0.0, intercept=intercept)


def ridge(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True) -> Fit:
    """The ridge fit at one λ ≥ 0."""
    return RidgeProblem(centre(*_inputs.table(X, y), intercept)).fit(lam)


def ridge_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, intercept: bool = True
) -> "RidgePath":
    """The ridge fit at each λ in `lams`, in the order given."""
    lams = _inputs.strengths("lams", lams)
    data = centre(*_inputs.table(X, y), intercept)
    problem = RidgeProblem(data)
    W = np.empty((len(lams), data.X.shape[1]))
    W[lams > 0] = problem.svd.weights(data.y, lams[lams > 0])
    if 0 in lams:
        W[lams == 0] = problem.fit(0.0).w
    return RidgePath(lams, W, data.y_mean - W @ data.x_mean, problem)


def weighted_ridge(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Fit:
    """Minimize ½‖Xw + b − y‖² + ½Σλ_j·w_j², with a strength λ_j ≥ 0 for each column."""
    data, lams = centre(*_inputs.table(X, y)), _inputs.strengths("lams", lams)
    if len(lams) != data.X.shape[1]:
        raise ValueError(f"lams has {len(lams)} values but X has {data.X.shape[1]} columns")
    # Each penalty is the squared error of one made-up example: √λ_j·w_j should be 0.
    rows, targets = np.vstack([data.X, np.diag(np.sqrt(lams))]), np.r_[data.y, np.zeros_like(lams)]
    return data.fit(least_squares(rows, targets, intercept=False).w)


@dataclass(frozen=True, eq=False)
class SVD:
    U: Array
    d: Array
    Vt: Array

    def above(self, share: float) -> "SVD":
        """Only the directions whose singular value exceeds this share of the largest."""
        keep = self.d > share * self.d.max(initial=0.0)
        return SVD(self.U[:, keep], self.d[keep], self.Vt[keep])

    def weights(self, y: Array, lams: Array) -> Array:
        """A row of weights for each λ. The filter d/(d² + λ) is written so as not to square d."""
        return (self.U.T @ y) / (self.d + lams[:, None] / self.d) @ self.Vt

    def shrinkage(self, lam: float | Array) -> Array:
        """d²/(d² + λ): how much of the least-squares fit is kept along each direction."""
        return self.d / (self.d + lam / self.d)


@dataclass(frozen=True, eq=False)
class RidgeProblem:
    """Centred data and their factorizations, each computed when first needed."""

    data: Centred

    @cached_property
    def svd(self) -> SVD:
        return SVD(*np.linalg.svd(self.data.X, full_matrices=False)).above(1e-15)

    @cached_property
    def unpenalized_svd(self) -> SVD:
        """At full rank, least squares ignores the columns' units, so we are free to even them out.

        Below full rank, rescaling would change which of the best fits has the smallest norm.
        """
        X = self.data.X
        sizes = np.abs(X).max(axis=0)
        informative = np.count_nonzero(sizes)
        if informative <= len(X):
            sizes[sizes == 0] = np.inf  # an empty column gets the weight 0
            scaled = SVD(*np.linalg.svd(X / sizes, full_matrices=False)).above(RANK_CUTOFF)
            if len(scaled.d) == informative:
                return SVD(scaled.U, scaled.d, scaled.Vt / sizes)
        return self.svd.above(RANK_CUTOFF)

    def svd_for(self, lam: float) -> SVD:
        return self.svd if _inputs.non_negative("lam", lam) > 0 else self.unpenalized_svd

    def fit(self, lam: float) -> Fit:
        return self.data.fit(self.svd_for(lam).weights(self.data.y, np.array([lam], float))[0])


@dataclass(frozen=True, eq=False)
class RidgePath(Path):
    """Ridge at many λ. `at` is exact for any λ ≥ 0."""

    _problem: RidgeProblem = field(repr=False)

    def at(self, lam: float) -> Fit:
        return self._problem.fit(lam)

    @property
    def rank(self) -> int:
        """The numerical rank of the centred design: how many directions least squares uses."""
        return len(self._problem.unpenalized_svd.d)

    def degrees_of_freedom(self, lam: float) -> float:
        """Σ d²/(d² + λ): the effective number of weights, not counting the intercept."""
        return float(self._problem.svd_for(lam).shrinkage(lam).sum())
