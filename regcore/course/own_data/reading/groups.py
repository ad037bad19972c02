"""Which rows must stay on one side of a split: those of one subject, and copies of one row."""

from collections.abc import Iterable, Sequence

import numpy as np

from regcore.course.own_data.split import MIN_GROUPS
from regcore.inputs import Array, Rows


def of_subjects(subjects: Sequence[Array], N: int) -> Rows:
    """A row whose subject is missing is a group of its own."""
    return joined((np.unique(s, return_inverse=True, equal_nan=False)[1] for s in subjects), N)


def can_be_split(groups: Rows) -> bool:
    sizes = np.bincount(groups)
    return bool(len(sizes) >= MIN_GROUPS and sizes.max() <= len(groups) / 2)


def of_copies(
    features: Sequence[Array], y: Array, are_copies: bool | None, *, has_subject: bool
) -> tuple[Rows, bool]:
    """A number for each set of equal rows, and whether those count as copies.

    With a few coarse columns, such as sex and class, separate examples are equal by chance. To
    keep those together would put every woman of the first class on one side.
    """
    N = len(y)
    same_features = equal_in(features)
    same_rows = equal_in([same_features, y])
    equal = same_rows
    if not has_subject and _beyond_chance(same_features, features):
        equal = same_features  # such as one subject with no id, whose target was measured again
    distinct = int(equal.max()) + 1
    if are_copies is not None:
        return equal, are_copies
    if distinct >= 0.9 * N and not has_subject:  # so few that to keep them together does no harm
        return equal, True
    if not _beyond_chance(same_rows, [*features, y]) and equal is same_rows:
        return equal, False
    # A few settings that were each measured many times are an experiment, and not copies.
    targets_differ = same_rows.max() > equal.max()
    return equal, bool(distinct >= MIN_GROUPS or not targets_differ)


def joined(groupings: Iterable[Rows], N: int) -> Rows:
    """The smallest groups that split none of the given ones, numbered by their first rows."""
    leader = list(range(N))

    def find(row: int) -> int:
        while leader[row] != row:
            leader[row] = leader[leader[row]]
            row = leader[row]
        return row

    for groups in groupings:
        first = np.unique(groups, return_index=True)[1][groups]
        for row in np.flatnonzero(first != np.arange(N)).tolist():
            earlier, later = sorted((find(row), find(int(first[row]))))
            leader[later] = earlier
    return np.unique([find(row) for row in range(N)], return_inverse=True)[1]


def equal_in(columns: Sequence[Array | Rows]) -> Rows:
    """A number for each set of equal rows, in the order that sorting by the columns gives."""
    N = len(columns[0])
    groups = np.zeros(N, dtype=np.intp)
    for column in columns:
        if groups.max() < N - 1:
            places = np.unique(column, return_inverse=True)[1]
            groups = np.unique(groups.astype(np.int64) * N + places, return_inverse=True)[1]
    return groups


def _beyond_chance(groups: Rows, columns: Sequence[Array | Rows]) -> bool:
    """Whether rows are equal ten times as often as they would be with independent columns."""
    observed = _chance_of_a_match(groups)
    return bool(observed and observed > 10 * np.prod([_chance_of_a_match(c) for c in columns]))


def _chance_of_a_match(column: Array | Rows) -> float:
    counts = np.unique(column, return_counts=True)[1].astype(float)
    N = len(column)
    return float(counts @ (counts - 1) / (N * (N - 1)))
