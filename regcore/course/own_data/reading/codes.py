"""Which numbers of a column may be codes for "missing", such as −200 or 999."""

import re
from itertools import product

import numpy as np

from regcore.course.own_data.reading.wording import label
from regcore.inputs import Array, Rows

# These are so often codes that they count even if they occur only once.
_NINES = re.compile(r"-?99+(\.9+)?")
_MOST_AT_ONE_END = 3  # as in 97, 98 and 99 for three kinds of no answer
_MANY_LEVELS = 10


def suspected_codes(values: Array) -> list[float]:
    """The repeated values that lie far outside the rest."""
    levels, counts = np.unique(values, return_counts=True)
    most_below = _repeated_at_the_start(levels, counts)
    most_above = _repeated_at_the_start(levels[::-1], counts[::-1])
    codes: list[float] = []
    # A code at one end would hide one at the other, so both ends are tried together.
    for below, above in product(range(most_below + 1), range(most_above + 1)):
        end = len(levels) - above
        rest = levels[below:end]
        if below + above <= len(codes) or len(rest) < max(2, below + above):
            continue
        if below and not _is_far(levels[below - 1], rest):
            continue
        if above and not _is_far(levels[end], rest):
            continue
        codes = [*levels[:below].tolist(), *levels[end:].tolist()]
    return codes


def is_surely_a_code(code: float) -> bool:
    """Nothing is measured as −999. But 999 may be a price, and −200 a refund."""
    return code < 0 and bool(_NINES.fullmatch(label(code)))


def _repeated_at_the_start(levels: Array, counts: Rows) -> int:
    for place, level in enumerate(levels[:_MOST_AT_ONE_END].tolist()):
        if counts[place] == 1 and not _NINES.fullmatch(label(level)):
            return place
    return min(len(levels), _MOST_AT_ONE_END)


def _is_far(value: float, rest: Array) -> bool:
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
    stands_apart = gap > 12 * np.diff(rest).max()
    return bool(stands_apart and gap > (span / 4 if many else 5 * span))
