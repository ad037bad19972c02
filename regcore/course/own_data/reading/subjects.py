"""What shows that a column names subjects: their rows are alike, and their ids have no order."""

import numpy as np

from regcore.course.own_data.reading.order import (
    SMOOTH,
    is_laid_out,
    levels_of,
    roughness,
    starts_at_one,
)
from regcore.course.own_data.split import MIN_GROUPS
from regcore.inputs import Array

_MOST_PAIRS = 100  # of rows that are compared in every column
_MOST_FITTED = 50  # columns, whose effects could hide that of another


def is_numbered(values: Array) -> bool:
    """Whether a column counts from 1, with a regular set of rows for each number, as in a study."""
    ids = values[~np.isnan(values)]
    counts = np.unique(ids, return_counts=True)[1]
    counts_from_one = _repeats(ids) and starts_at_one(ids) and np.ptp(ids) < 2 * len(counts)
    return bool(counts_from_one and is_laid_out(ids, counts))


def numbers_subjects(X: Array, place: int, y: Array) -> bool:
    """Whether that column is numbered, and is no age or dose."""
    if not is_numbered(X[:, place]):
        return False
    known = ~np.isnan(X[:, place])
    ids = X[known, place]
    others = np.delete(X[known, :_MOST_FITTED], np.s_[place : place + 1], axis=1)
    return not _is_a_quantity(ids, [y[known], _unexplained(y[known], others)])


def names_subjects(X: Array, place: int, y: Array) -> bool:
    """Whether the rows of each value are alike, in the target or in other columns."""
    known = ~np.isnan(X[:, place])
    ids = X[known, place]
    if not _repeats(ids):
        return False
    y = y[known]
    is_label = len(np.unique(ids)) >= 20 and _jumps(ids, y, margin=5) and not _follows(ids, y)
    return is_label or (_has_attributes(X, place) and not _is_a_quantity(ids, [y]))


def _has_attributes(X: Array, place: int) -> bool:
    """Whether two other columns hardly change within an id, but jump from one id to the next."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(X[:, place])))
    rows = rows[np.argsort(X[rows, place], kind="stable")]
    ids = X[rows, place]
    pairs = np.flatnonzero(np.diff(ids) == 0)
    pairs = pairs[:: 1 + len(pairs) // _MOST_PAIRS]
    within = np.abs(np.nan_to_num(X[rows[pairs]] - X[rows[pairs + 1]])).mean(axis=0)
    one_of_each = np.nan_to_num(X[rows[np.flatnonzero(np.diff(ids))[:_MOST_PAIRS]]])
    is_steady = (np.abs(np.diff(one_of_each, axis=0)) > 10 * within).mean(axis=0) > 0.4
    attributes = sum(roughness(values) > SMOOTH for values in one_of_each.T[is_steady])
    return attributes >= 2


def _repeats(ids: Array) -> bool:
    counts = np.unique(ids, return_counts=True)[1]
    return bool(MIN_GROUPS <= len(counts) <= len(ids) / 2 and counts.max() <= len(ids) / 4)


def _unexplained(y: Array, X: Array) -> Array:
    design = np.c_[np.ones(len(y)), np.nan_to_num(X)]
    return np.asarray(y - design @ np.linalg.lstsq(design, y)[0])


def _is_a_quantity(values: Array, targets: list[Array]) -> bool:
    """The target follows a quantity. Ids may be given out by class, but then it jumps as well."""
    follows = any(_follows(values, y) for y in targets)
    return follows and not any(_jumps(values, y, margin=4) for y in targets)


def _follows(values: Array, y: Array) -> bool:
    """Whether the mean target has a trend of three standard errors, or lies on a curve."""
    means = levels_of(values, y).means
    if np.ptp(means) == 0:
        return False
    explained = np.corrcoef(means, np.arange(len(means)))[0, 1] ** 2
    return bool(explained * (len(means) - 2) > 9 * (1 - explained) or roughness(means) < SMOOTH)


def _jumps(values: Array, y: Array, *, margin: float) -> bool:
    """Whether the mean target goes up and down by more than the noise in its rows explains."""
    levels = levels_of(values, y)
    noise = (y - levels.means[levels.of_row]).var() * len(y) / (len(y) - len(levels.means))
    bends = np.abs(np.diff(levels.means, 2))
    standard_errors = np.sqrt(noise * np.convolve(1 / levels.counts, [1, 4, 1], "valid"))
    # By chance, half of the bends are over 0.67 standard errors. Few bends need a wider margin.
    limit = 0.67 * (1 + margin / np.sqrt(len(bends))) * standard_errors
    steps = np.diff(levels.means)
    turns = steps[1:] * steps[:-1] <= 0
    return bool((bends >= limit).mean() > 0.5 and turns.mean() > 0.3)
