"""Which numbers of a column may be codes for "missing", such as −200 or 999."""

import re
from itertools import product

import numpy as np

from regcore.course.own_data.reading.wording import label
from regcore.inputs import Array, Rows

# These are so often codes that they count even if they occur only once.
_NINES = re.compile(r"-?99+(\.9+)?")
_MOST_AT_ONE_END = 3  # as in 97, 98 and 99 for three kinds of no answer
_MOST_STRAYS = 2  # single values at one end, such as typing errors
_OFTEN = 5
_MANY_LEVELS = 10


def suspected_codes(values: Array) -> list[float]:
    """The repeated values that lie far outside the rest."""
    levels, counts = np.unique(values, return_counts=True)
    ends = range(_MOST_AT_ONE_END + _MOST_STRAYS + 1)
    belows = [n for n in ends if _may_be_cut_off(levels[:n], counts[:n])]
    aboves = [n for n in ends if _may_be_cut_off(levels[::-1][:n], counts[::-1][:n])]
    codes: list[float] = []
    # A value at one end would hide a code at the other, so both ends are tried together.
    for below, above in product(belows, aboves):
        end = len(levels) - above
        if end - below < max(2, below + above):
            continue
        outside = [*range(below), *range(end, len(levels))]
        found = [n for n in outside if _may_be_a_code(levels[n], counts[n])]
        most = counts[found].max(initial=0)
        # The tail of a skewed column has single values too, and some that repeat by chance.
        if len(found) <= len(codes) or (len(found) < len(outside) and most < _OFTEN):
            continue
        is_spike = counts[found].min() >= max(_OFTEN, 3 * counts[below:end].max())
        if all(_is_far(levels[n], levels[below:end], is_spike=is_spike) for n in outside):
            codes = levels[found].tolist()
    return codes


def is_surely_a_code(code: float) -> bool:
    """Nothing is measured as −999. But 999 may be a price, and −200 a refund."""
    return code < 0 and bool(_NINES.fullmatch(label(code)))


def _may_be_a_code(level: float, count: int) -> bool:
    return count > 1 or bool(_NINES.fullmatch(label(level)))


def _may_be_cut_off(levels: Array, counts: Rows) -> bool:
    codes = sum(map(_may_be_a_code, levels, counts))
    return codes <= _MOST_AT_ONE_END and len(levels) - codes <= _MOST_STRAYS


def _is_far(value: float, rest: Array, *, is_spike: bool) -> bool:
    """`rest` is sorted. Doses of 1, 10 and 100 and the tail of a skewed column are not far."""
    gap = max(rest[0] - value, value - rest[-1])
    span = rest[-1] - rest[0]
    many = len(rest) > _MANY_LEVELS
    if gap > (span if many else 12 * span):
        return True
    if value == 0:  # no garage, no fee
        return False
    if value <= -1 and value % 1 == 0 and rest[0] >= 0:  # the only negative value
        return bool(many or gap > rest[1] - rest[0])
    if is_spike and many:  # it occurs far more often than the other values do
        return bool(gap > span / 5)
    stands_apart = gap > 12 * np.diff(rest).max()
    return bool(stands_apart and gap > (span / 4 if many else 5 * span))
