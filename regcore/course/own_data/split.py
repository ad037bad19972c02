"""The test set and the folds: the latest rows if rows have a time, and otherwise random ones.

No group has rows on both sides of a split. Most often, each row is a group. The recipe repeats
the choice of the test set.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from regcore import folds
from regcore.inputs import Array, Rows

FOLDS = 5
MIN_GROUPS = 10
MIN_PER_CLASS = 5


class Split(NamedTuple):
    train: Rows
    held_out: Rows


@dataclass(frozen=True)
class Splitter:
    y: Array
    groups: Rows  # numbered from 0
    times: Rows | None
    has_classes: bool

    def test(self) -> Split:
        if self.times is None:
            is_test = self._random_places()[self.groups] % 5 == 0
            return Split(np.flatnonzero(~is_test), np.flatnonzero(is_test))
        is_late = self.times >= first_test_time(self.times)
        return self._apart(np.flatnonzero(~is_late), np.flatnonzero(is_late))

    def folds(self, train: Rows) -> list[Split]:
        """They are random if the training rows have too few different times for two folds."""
        in_time = [] if self.times is None else self._folds_in_time(train, self.times[train])
        return in_time if len(in_time) >= 2 else self._random_folds(train)

    def _folds_in_time(self, train: Rows, times: Rows) -> list[Split]:
        """Blocks of the later half, each predicted from the rows before it."""
        places = len(train) * np.arange(FOLDS, 2 * FOLDS) // (2 * FOLDS)
        starts = np.unique(np.sort(times)[places])
        splits = []
        for turn, (start, end) in enumerate(pairwise([*starts, np.inf])):
            block = train[(times >= start) & (times < end)]
            split = self._apart(train[times < start], block, turn)
            can_be_fitted = len(np.unique(self.y[split.train])) > 1
            if can_be_fitted and len(split.held_out):
                splits.append(split)
        return splits

    def _apart(self, early: Rows, late: Rows, turn: int = 0) -> Split:
        """A third of the groups that span both sides keep their late rows, the rest their early."""
        spanning = np.intersect1d(self.groups[early], self.groups[late])
        spanning = np.random.default_rng(0).permutation(spanning)
        held_out = spanning[turn % 3 :: 3]
        trained = np.setdiff1d(spanning, held_out)
        return Split(
            early[~np.isin(self.groups[early], held_out)],
            late[~np.isin(self.groups[late], trained)],
        )

    def _random_folds(self, train: Rows) -> list[Split]:
        groups = np.unique(self.groups[train])
        if self.has_classes:
            in_turn = groups[self._random_places()[groups].argsort()]
            parts = [in_turn[i::FOLDS] for i in range(FOLDS)]
        else:
            parts = [groups[fold] for fold in folds(len(groups), FOLDS)]
        masks = (np.isin(self.groups[train], part) for part in parts)
        return [Split(train[~in_fold], train[in_fold]) for in_fold in masks]

    def _random_places(self) -> Rows:
        rng = np.random.default_rng(0)
        sizes = np.bincount(self.groups)
        if not self.has_classes:
            return rng.permutation(len(sizes))
        # Assigned class by class, so that all parts have the same class proportions.
        shares = np.bincount(self.groups, self.y) / sizes
        return np.lexsort((rng.random(len(sizes)), shares)).argsort()


def first_test_time(times: Rows) -> int:
    """Where the latest fifth of the rows begins. Rows of one time stay together."""
    return int(np.sort(times)[len(times) * 4 // 5])
