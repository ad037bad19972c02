"""The baseline for rows that have a time: predict that the target stays as it last was."""

import numpy as np

from regcore.inputs import Array, Rows


def last_value_predictions(
    y: Array, times: Rows, series: Rows, train: Rows, *, logistic: bool
) -> Array:
    """A prediction for every row. For two classes it is a log-odds."""
    last = last_known(y, times, series)
    last[np.isnan(last)] = y[train].mean()
    if not logistic:
        return last
    # To be certain of the last class would give an infinite log loss at every change. So the
    # training rows say how often each class follows it, with one more of each as a prior.
    last_class = (last > 0.5).astype(int)
    ones = np.bincount(last_class[train], y[train], minlength=2) + 1
    zeros = np.bincount(last_class[train], 1 - y[train], minlength=2) + 1
    return np.asarray(np.log(ones / zeros)[last_class])


def last_known(y: Array, times: Rows, series: Rows) -> Array:
    """The mean target at the previous time of each row's series, or NaN at its first."""
    span = int(times.max()) + 1
    moments, moment_of_row = np.unique(series.astype(np.int64) * span + times, return_inverse=True)
    means = np.bincount(moment_of_row, y) / np.bincount(moment_of_row)
    same_series = np.diff(moments // span) == 0
    previous = np.r_[np.nan, np.where(same_series, means[:-1], np.nan)]
    return np.asarray(previous[moment_of_row])
