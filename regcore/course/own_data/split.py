"""The test set and the folds. Whole groups are assigned. Most often, each row is a group."""

import numpy as np
from numpy.typing import NDArray

from regcore import folds
from regcore.inputs import Array, Rows

FOLDS = 5
MIN_GROUPS = 10
MIN_PER_CLASS = 5


def is_test_row(y: Array, groups: Rows, *, stratified: bool) -> NDArray[np.bool_]:
    """True for every fifth group, in a fixed random order. The recipe repeats this."""
    return np.asarray(_places(y, groups, stratified)[groups] % 5 == 0)


def validation_folds(y: Array, groups: Rows, *, stratified: bool) -> list[Rows]:
    """The rows that are not test rows, in five folds."""
    place = _places(y, groups, stratified)
    train = np.flatnonzero(place % 5)
    if stratified:
        in_turn = train[place[train].argsort()]
        parts = [in_turn[i::FOLDS] for i in range(FOLDS)]
    else:
        parts = [train[fold] for fold in folds(len(train), FOLDS)]
    return [np.flatnonzero(np.isin(groups, part)) for part in parts]


def _places(y: Array, groups: Rows, stratified: bool) -> Rows:
    rng = np.random.default_rng(0)
    sizes = np.bincount(groups)
    if not stratified:
        return rng.permutation(len(sizes))
    # Assigned class by class, so that all parts have the same class proportions.
    return np.lexsort((rng.random(len(sizes)), np.bincount(groups, y) / sizes)).argsort()
