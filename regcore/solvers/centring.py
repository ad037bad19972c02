"""A free intercept: fit w on centred data, then b = ȳ − x̄·w."""

from dataclasses import dataclass, replace

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike, Names
from regcore.results import Fit


@dataclass(frozen=True, eq=False)
class Centred:
    """`max_rank` is the rank that X has if its varying columns are as independent as can be."""

    X: Array
    y: Array
    x_mean: Array
    y_mean: float
    names: Names
    max_rank: int

    def fit(self, w: Array) -> Fit:
        b = float(self.y_mean - self.x_mean @ w)
        return Fit(w, b, names=self.names)

    def intercepts(self, W: Array) -> Array:
        return self.y_mean - W @ self.x_mean

    def compressed(self) -> "Centred":
        """At most D rows with the same XᵀX and Xᵀy, so that later work does not grow with N."""
        N, D = self.X.shape
        if N <= D:
            return self
        R = np.column_stack([self.X, self.y])
        blocks = N // (20 * D + 1000)  # small blocks stay in the processor's cache
        if blocks > 1:
            R = np.vstack([np.linalg.qr(block, mode="r") for block in np.array_split(R, blocks)])
        R = np.asarray(np.linalg.qr(R, mode="r"))
        return replace(self, X=R[:-1, :-1], y=R[:-1, -1])


def centre(X: ArrayLike, y: ArrayLike, intercept: bool = True) -> Centred:
    """Check the table and subtract its means. With no intercept there is nothing to subtract."""
    names = inputs.column_names(X)
    X, y = inputs.table(X, y)
    if not intercept:
        return Centred(X, y, np.zeros(X.shape[1]), 0.0, names, _max_rank(X, len(X)))
    # A mean can be off by a rounding error. Two subtractions make a constant column exactly 0.
    first_row = X[0].copy()
    y_mean = float(y.sum() / len(y))
    X -= first_row
    shift = X.sum(axis=0) / len(X)
    X -= shift
    x_mean = first_row + shift
    return Centred(X, y - y_mean, x_mean, y_mean, names, _max_rank(X, len(X) - 1))


def _max_rank(X: Array, free_rows: int) -> int:
    return min(free_rows, int(X.any(axis=0).sum()))
