"""What the order of a column's values shows."""

from collections.abc import Sequence

import numpy as np

from regcore.inputs import Array

_FEWEST_CHANGES = 20
_MOST_BLOCKS = 20


def is_sorted(values: Array) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


def is_in_blocks(values: Array) -> bool:
    """Whether equal values are adjacent."""
    return int(np.count_nonzero(np.diff(values))) < len(np.unique(values))


def is_evenly_spaced(levels: Array) -> bool:
    """Whether most steps are equal. Working days are, and so are months written as 202401."""
    steps = np.diff(levels)
    return bool(np.isclose(steps, np.median(steps), rtol=0.1, atol=0).mean() > 0.7)


def wanders(y: Array, features: Sequence[Array]) -> bool:
    """Whether each value starts from the one before, as in a random walk.

    Neighbours are also alike on a smooth curve with noise. But there the third differences are
    only noise at any small lag. In a random walk, they double from lag 1 to lag 4.
    """
    for feature in features:
        y = _within_blocks(y, feature)
    steps = np.diff(y)
    changes = np.count_nonzero(steps)
    if changes < _FEWEST_CHANGES:
        return False
    if not 0.15 < (steps > 0).sum() / changes < 0.85:  # sorted, perhaps in pieces
        return False
    neighbours_are_alike = np.abs(steps).mean() < 0.75 * np.abs(y - y.mean()).mean()
    grows = _third_difference(y, 4) > 1.35 * _third_difference(y, 1)
    return bool(neighbours_are_alike and grows)


def _within_blocks(y: Array, feature: Array) -> Array:
    """Take out the jumps between a few long blocks, such as the species of a sorted table."""
    borders = np.flatnonzero(np.diff(feature)) + 1
    if not 0 < len(borders) < _MOST_BLOCKS:
        return y
    blocks = np.split(y, borders)
    if min(map(len, blocks)) < 5:
        return y
    return np.concatenate([block - block.mean() for block in blocks])


def _third_difference(y: Array, lag: int) -> float:
    for _ in range(3):
        y = y[lag:] - y[:-lag]
    return float(np.abs(y).mean())
