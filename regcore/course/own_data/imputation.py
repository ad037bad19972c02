"""Missing numbers are filled in from the training rows alone, so that nothing leaks into a fit."""

import numpy as np
from numpy.typing import NDArray

from regcore.inputs import Array, Rows

Mask = NDArray[np.bool_]


def medians(X: Array, missing: Mask, train: Rows) -> Array:
    """For each column with gaps, the median of its known values in these rows, or 0 with none."""
    result = np.zeros(X.shape[1])
    known = (~missing[train]).T.copy()
    for j in np.flatnonzero(missing.any(axis=0)):
        if known[j].any():
            result[j] = np.median(X[train[known[j]], j], overwrite_input=True)
    return result


def imputed(X: Array, missing: Mask, train: Rows) -> Array:
    return np.where(missing, medians(X, missing, train), X) if missing.any() else X
