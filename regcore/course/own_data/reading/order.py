"""What the order of a column's values shows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from regcore.course.own_data.split import MIN_GROUPS
from regcore.inputs import Array, Rows

SMOOTH = 0.75  # a roughness well below that of a random order
_FEWEST_CHANGES = 20
_MOST_BLOCKS = 20


class Levels(NamedTuple):
    values: Array  # the different ones, sorted
    of_row: Rows
    counts: Rows
    means: Array  # of the target


def levels_of(values: Array, y: Array) -> Levels:
    levels, of_row, counts = np.unique(values, return_inverse=True, return_counts=True)
    return Levels(levels, of_row, counts, np.bincount(of_row, y) / counts)


def is_sorted(values: Array) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


def is_in_blocks(values: Array) -> bool:
    """Whether equal values are adjacent."""
    return int(np.count_nonzero(np.diff(values))) < len(np.unique(values))


def is_laid_out(values: Array, counts: Rows) -> bool:
    """Whether the rows of each value are adjacent, or equally many, as a study's subjects are."""
    if len(counts) >= 20 and np.ptp(counts) == 0:
        return True
    return len(counts) >= MIN_GROUPS and is_in_blocks(values)


def starts_at_one(values: Array) -> bool:
    """Or at 101, 1001 and so on."""
    return bool(values.min() % 100 == 1)


def is_evenly_spaced(levels: Array) -> bool:
    """Whether most steps are equal. Working days are, and so are months written as 202401."""
    steps = np.diff(levels)
    return bool(np.isclose(steps, np.median(steps), rtol=0.1, atol=0).mean() > 0.7)


def roughness(y: Array) -> float:
    """The mean step, over the mean distance from the mean: about 1.4 in a random order."""
    return float(np.abs(np.diff(y)).mean() / (np.abs(y - y.mean()).mean() or 1))


def is_smooth_along(values: Array, y: Array) -> bool:
    """Whether neighbouring values have similar mean targets."""
    known = ~np.isnan(values)
    means = levels_of(values[known], y[known]).means
    return len(means) > _FEWEST_CHANGES and roughness(means) < SMOOTH


def wanders(values: Array, y: Array, features: Sequence[Array], *, is_likely: bool) -> bool:
    """Whether along the values each mean target starts from the one before, as in a random walk.

    Neighbours are also alike on a smooth curve with noise. But there the third differences are
    only noise at any small lag. In a random walk, they double from lag 1 to lag 4. Most columns
    are no time, so unless this one `is_likely` to be, that must hold along most of its length.
    """
    known = ~np.isnan(values)
    levels = levels_of(values[known], y[known])
    means = levels.means
    one_of_each = np.flatnonzero(known)[np.unique(levels.of_row, return_index=True)[1]]
    for feature in features:
        means = _within_blocks(means, feature[one_of_each])
    steps = np.diff(means)
    changes = np.count_nonzero(steps)
    is_nearly_sorted = not 0.15 * changes < (steps > 0).sum() < 0.85 * changes
    if changes < _FEWEST_CHANGES or is_nearly_sorted or roughness(means) > SMOOTH:
        return False
    near = _third_differences(levels, means, 1)
    far = _third_differences(levels, means, 4)
    chance = 1 / np.sqrt(len(means))
    grows = far.mean() > max(1.35, 1 + 3 * chance) * near.mean()
    grows_throughout = np.median(far) > (1.25 + 4 * chance) * np.median(near)
    turns = (steps[1:] * steps[:-1] < 0).mean()  # half in a random walk, and few on a bare curve
    is_beyond_doubt = len(means) >= 50 and grows_throughout and turns > 0.35
    return bool(grows and (is_likely or is_beyond_doubt))


def _within_blocks(y: Array, feature: Array) -> Array:
    """Take out the jumps between a few long blocks, such as the species of a sorted table."""
    borders = np.flatnonzero(np.diff(feature)) + 1
    if not 0 < len(borders) < _MOST_BLOCKS:
        return y
    blocks = np.split(y, borders)
    if min(map(len, blocks)) < 5:
        return y
    return np.concatenate([block - block.mean() for block in blocks])


def _third_differences(levels: Levels, y: Array, lag: int) -> Array:
    """Their sizes: 0 on a parabola, and the same for noise however the levels are spaced."""
    places = np.arange(len(y) - 3 * lag)[:, None] + lag * np.arange(4)
    x = levels.values[places]
    distances = (x[:, :, None] - x[:, None, :]) / np.ptp(x, axis=1)[:, None, None]
    weights = 1 / (distances + np.eye(4)).prod(axis=2)
    noise = np.sqrt((weights**2 / levels.counts[places]).sum(axis=1))
    return np.asarray(np.abs((weights * y[places]).sum(axis=1)) / noise)
