"""Subset selection: minimize ½‖Xw + b − y‖² with at most m non-zero weights, for m = 0 … D.

X is (N, D) and y is (N,). Entry m of the result is a `Fit` with D weights, and those left out are
exactly 0. Once no further column can lower the loss, the remaining entries repeat the same fit.
"""

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike, Rows
from regcore.results import Fit
from regcore.solvers.centring import Centred, centre
from regcore.solvers.ridge import least_squares
from regcore.solvers.svd import EMPTY

# Time and memory double with each feature.
MAX_FEATURES = 22
# Residual lengths that differ by less than this fraction of y's length are a tie.
TIE = 1e-13
# A column is never added if the chosen ones explain all but this fraction of its length.
EXPLAINED = 1e-10


def best_subset(X: ArrayLike, y: ArrayLike) -> list[Fit]:
    """The best fit of each size, found by scoring all 2^D subsets. D may be at most 22."""
    data = centre(X, y)
    D = data.X.shape[1]
    if D > MAX_FEATURES:
        raise ValueError(
            f"X has {D} columns, which make 2^{D} subsets; best_subset stops at {MAX_FEATURES} "
            "columns. Use forward_selection or lasso_path instead"
        )
    residuals, sizes = _score_subsets(_unit_columns(data))
    fits = []
    for m in range(D + 1):
        winner = _first_lowest(np.where(sizes <= m, residuals, np.inf))
        columns = np.flatnonzero((winner >> np.arange(D)) & 1)  # the bits that are 1
        fits.append(_fit_on(data, columns))
    return fits


def forward_selection(X: ArrayLike, y: ArrayLike, *, max_size: int | None = None) -> list[Fit]:
    """Start with no columns, and keep adding the one that lowers the loss most, up to `max_size`.

    This is greedy: a column is never given back, so it can miss the best subset.
    """
    data = centre(X, y)
    D = data.X.shape[1]
    steps = D if max_size is None else min(D, inputs.count("max_size", max_size, 0))
    rest = _unit_columns(data)  # what the chosen columns leave unexplained, of X and of y
    chosen = np.array([], int)
    for _ in range(steps):
        lengths = np.linalg.norm(rest[:, :D], axis=0)
        target = rest[:, D:]
        directions = rest[:, :D] / np.where(lengths > EXPLAINED, lengths, np.inf)
        residuals = np.linalg.norm(target - directions * (target.T @ directions), axis=0)
        if residuals.min() >= np.linalg.norm(target) - TIE:
            break
        j = _first_lowest(residuals)
        rest -= np.outer(directions[:, j], directions[:, j] @ rest)
        chosen = np.append(chosen, j)
    fits = [_fit_on(data, chosen[:m]) for m in range(len(chosen) + 1)]
    while len(fits) <= steps:
        fits.append(fits[-1])
    return fits


def _score_subsets(table: Array) -> tuple[Array, Rows]:
    """The residual length and the size of each subset. Subset i has column j if bit j of i is 1.

    The triangle R of table = QR has the same least-squares problems as the table. Its first column
    lies along the first axis, so *using* that column just deletes the first row and column.
    *Skipping* it deletes the column alone, and a small QR restores the triangle. Doing both, to
    every triangle so far, doubles their number. After D rounds only y's residual is left in each.
    """
    D = table.shape[1] - 1
    padded = np.vstack([table, np.zeros((D, D + 1))])  # R is then square, however few the rows
    R = np.asarray(np.linalg.qr(padded[None], mode="r"))
    sizes = np.zeros(1, np.intp)
    for _ in range(D):
        # A column that the chosen ones already explain adds nothing: make such subsets too big.
        growth = np.where(np.abs(R[:, 0, 0]) > EXPLAINED, 1, D + 1)
        sizes = np.r_[sizes, sizes + growth]
        skipping = np.linalg.qr(R[:, :, 1:], mode="r")
        using = R[:, 1:, 1:]
        R = np.concatenate([skipping, using])
    return np.abs(R[:, 0, 0]), sizes


def _unit_columns(data: Centred) -> Array:
    """X with y beside it, each column at length 1 or 0, so that the units play no part."""
    table = np.column_stack([data.X, data.y])
    lengths = np.hypot.reduce(table, axis=0)
    return np.asarray(table / np.where(lengths > EMPTY, lengths, np.inf))


def _first_lowest(residuals: Array) -> int:
    """Ties go to the earlier columns, instead of being left to rounding."""
    return int(np.argmax(residuals <= residuals.min() + TIE))


def _fit_on(data: Centred, columns: Rows) -> Fit:
    w = np.zeros(data.X.shape[1])
    sizes = np.abs(data.X[:, columns]).max(axis=0)
    w[columns] = least_squares(data.X[:, columns] / sizes, data.y).w / sizes
    return data.fit(w)
