"""The singular value decomposition X = U·diag(d)·Vᵀ, for columns of any size.

A *direction* is a combination Xv of the columns, and its singular value d is its length. What
rounding does to a direction depends on the size of the columns that it combines.
"""

from typing import NamedTuple

import numpy as np

from regcore import inputs
from regcore.inputs import Array
from regcore.solvers.centring import Centred

# Floats have 16 digits. A direction this much shorter than its columns has only 4 left.
ROUNDING = 1e-12
# Dependent columns give a sharp drop from directions longer than this to rounding errors.
# Without such a drop, the directions that rounding hides may be real.
CLEAR = 1e-7
# Ridge keeps a millionth of a direction whose length is this times √λ, so it may be lost.
SHRUNK_AWAY = 1e-3
# Sizes within this factor can share an ordinary SVD, whose errors follow the largest.
ONE_LEVEL = 1e-2
# A column below this size counts as zero, because dividing by it may overflow.
EMPTY = 1e-250

_HIDDEN_FIT = (
    "X is numerically singular: its columns are so alike that rounding errors hide the best fit. "
    "To ignore their smallest differences, pass cutoff=1e-10 to least_squares or ridge_path. "
    "Or use fewer columns or a larger lam. If they are powers of x, first move x into [−1, 1]"
)


class SVD(NamedTuple):
    U: Array
    d: Array
    Vt: Array

    def above(self, least: float) -> "SVD":
        kept = np.count_nonzero(self.d > least)
        return SVD(self.U[:, :kept], self.d[:kept], self.Vt[:kept])

    def shrinkage(self, lam: float | Array) -> Array:
        """The shrinkage factors d²/(d² + λ) by which ridge multiplies the least-squares fit."""
        return self.d / (self.d + lam / self.d)

    def weights(self, y: Array, lams: Array) -> Array:
        """A row of ridge weights for each λ."""
        return self.shrinkage(lams[:, None]) * (y @ self.U / self.d) @ self.Vt


def stable_svd(data: Centred, lam: float = 0.0, cutoff: float | None = None) -> SVD:
    """The SVD without its zero singular values, accurate enough for ridge at `lam` and above.

    A `cutoff` gives the truncated SVD: it also drops those below `cutoff` times the largest.
    """
    if cutoff is not None:
        return _ordinary_svd(data.X, inputs.positive("cutoff", cutoff))
    svd = svd_above_rounding(data, lam)
    sizes = _column_sizes(data)
    combined = np.abs(svd.Vt) @ (sizes + np.sqrt(len(data.X)) * np.abs(data.x_mean))
    lost = len(svd.d) < data.max_rank and (svd.d < CLEAR * combined).any()
    shrunk_away = ROUNDING * sizes.max(initial=0.0) < SHRUNK_AWAY * np.sqrt(lam)
    if lost and not shrunk_away:
        raise RuntimeError(_HIDDEN_FIT)
    return svd


def svd_above_rounding(data: Centred, lam: float = 0.0) -> SVD:
    """All directions that are longer than their rounding errors."""
    svd = _ordinary_svd(data.X, ROUNDING)
    sizes = _column_sizes(data)
    weakest = svd.d.min(initial=np.inf) if len(svd.d) >= data.max_rank else 0.0
    all_clear = np.hypot(weakest, np.sqrt(lam)) > CLEAR * sizes.max(initial=0.0)
    if all_clear or sizes[sizes > 0].min() > ONE_LEVEL * sizes.max():
        return svd.above(ROUNDING * sizes.max(initial=0.0) + EMPTY)
    return _svd_by_levels(data.X, sizes)


def _column_sizes(data: Centred) -> Array:
    """Bounds on their lengths. The mean counts a little, since x was rounded before centring."""
    spreads = np.abs(data.X).max(axis=0)
    sizes = np.sqrt(len(data.X)) * (spreads + np.abs(data.x_mean) / 1000)
    return np.where(spreads > 0, sizes, 0.0)


def _ordinary_svd(X: Array, cutoff: float) -> SVD:
    U, d, Vt = np.linalg.svd(X, full_matrices=False)
    Vt = Vt * X.any(axis=0)  # a column of zeros gets a weight of exactly 0
    return SVD(U, d, Vt).above(cutoff * d.max(initial=0.0))


def _svd_by_levels(X: Array, sizes: Array) -> SVD:
    """Keep the strongest directions of an ordinary SVD, then repeat on the remaining directions.

    Beside a date in nanoseconds, the errors of one SVD are larger than a whole column of ages.
    """
    levels = []
    V = np.eye(X.shape[1])  # from here on, X holds the directions V
    while True:
        lengths = np.hypot.reduce(X, axis=0)
        real = lengths > ROUNDING * sizes @ np.abs(V) + EMPTY
        X = X[:, real]
        V = V[:, real]
        U, d, _ = np.linalg.svd(X, full_matrices=False)
        in_level = d > ONE_LEVEL * d.max(initial=0.0)
        U = U[:, in_level]
        d = d[in_level]
        strongest = X.T @ U / d  # unlike the SVD's own V, this is accurate in its small entries
        levels.append((U.T, d, (V @ strongest).T))
        if len(d) == X.shape[1]:
            Ut, d, Vt = map(np.concatenate, zip(*levels, strict=True))
            return SVD(Ut.T, d, Vt)
        rest = orthogonal_complement(strongest, lengths[real])
        X = X @ rest
        V = V @ rest
        X -= U @ (U.T @ X)  # 0 but for rounding, which would spoil the later levels


def singular(effect: str) -> RuntimeError:
    return RuntimeError(
        f"X is numerically singular and {effect}. Use fewer columns or a larger lam, or "
        "standardize the columns. Before you take powers of x, move x into [−1, 1]"
    )


def orthogonal_complement(V: Array, sizes: Array) -> Array:
    """Columns that complete those of V to an orthonormal basis, given the size of each feature."""
    order = np.argsort(-sizes)  # then QR does not mix large features into small ones
    Q = np.linalg.qr(V[order], mode="complete").Q
    return np.asarray(Q[order.argsort(), V.shape[1] :])
