"""The role that a column has until the user gives it one. In doubt, it is the cautious one."""

import re
from typing import NamedTuple

import numpy as np

from regcore.course.own_data.reading.choices import Ambiguity
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.order import (
    is_in_blocks,
    is_laid_out,
    is_sorted,
    starts_at_one,
)
from regcore.course.own_data.reading.timeline import may_be_time
from regcore.course.own_data.reading.values import MOST_WORDS, Values
from regcore.course.own_data.reading.wording import listed, quoted
from regcore.course.own_data.split import MIN_GROUPS
from regcore.inputs import Array, Rows

# These match `Column.words`. They count only for labels and whole numbers.
_SUBJECT = re.compile(
    "(patient|u?subj(ect)?|participant|person|student|customer|client|user|respondent|animal|mouse"
    "|rat)( ?(id|no|nr|num|number|code|name))?|[psu]?id"
)
_ID = re.compile(r"(.* )?(id|uuid|identifier)( (no|nr|number))?|id .*")
_CODE = re.compile(r"\b(zip|plz|fips|postal)\d?\b|(\b|zip|post|postal|pin)code$")
_LEADING_ZERO = re.compile(r"0\d{3,}")
_MOST_CATEGORIES = 100
_ANSWERS = {
    "number": "Use it as a number",
    "categories": "Use it as categories",
    "subject": "Use it as the subject",
    "ignored": "Ignore it",
}


class Default(NamedTuple):
    role: str
    why: str = ""
    question: Ambiguity | None = None
    # For a column that only looks like a subject: its role if the rows cannot be split by it.
    fallback: "Default | None" = None


def default_role(column: Column, values: Values, target: Values | None, *, alone: bool) -> Default:
    """A column is `alone` if the table has no other besides the target."""
    present = values.present
    counts = np.unique(present, return_counts=True)[1]
    if not len(present):
        return Default("ignored", "it is empty")
    if column.holds in ("dates", "times of day"):
        return Default("number") if alone else Default("ignored", f"it holds {column.holds}")
    if len(counts) == 1:  # such as 1 for yes, and an empty cell for no
        return Default("categories")
    whole = bool((present % 1 == 0).all())
    if (
        whole
        and len(counts) > 2
        and (_SUBJECT.fullmatch(column.words) or _ID.fullmatch(column.words))
    ):
        return _of_an_id(column, len(counts), len(present))
    if values.labels is not None or (whole and _holds_codes(column, present)):
        return _of_labels(present, counts)
    if len(values.words) > MOST_WORDS:
        words = listed(map(quoted, values.words), 2)
        return Default("ignored", f"it mixes numbers with {words}")
    if not whole or alone or may_be_time(column, present):
        return Default("number")
    return _of_whole_numbers(column, present, counts, target)


def _ask(column: Column, doubt: str, *roles: str) -> Default:
    answers = {_ANSWERS[role]: [("roles", column.name, role)] for role in roles}
    return Default("", question=Ambiguity(f"{quoted(column.name)} {doubt}", answers))


def _of_an_id(column: Column, distinct: int, rows: int) -> Default:
    if distinct == rows:
        return Default("ignored", "it is an id")
    if distinct >= MIN_GROUPS or distinct > rows / 2:
        return Default("subject", "it is an id that repeats")
    if not _SUBJECT.fullmatch(column.words):
        return Default("categories")
    doubt = (
        f"has only {distinct} values. If they are subjects, they are too few for a test on new "
        "subjects, and the test error will hold only for more rows of the same ones."
    )
    return _ask(column, doubt, "categories", "ignored")


def _holds_codes(column: Column, values: Array) -> bool:
    """Such as postal codes. A count, such as lines of code, starts lower."""
    is_named = _CODE.search(column.words) and (values.min() >= 1000 or np.ptp(values) < 100)
    has_leading_zeros = any(map(_LEADING_ZERO.fullmatch, column.sample))
    return bool(is_named or has_leading_zeros or _look_like_postal_codes(values))


def _look_like_postal_codes(values: Array) -> bool:
    """Amounts that repeat this often are round, or just under. So few categories lose nothing."""
    levels = np.unique(values)
    are_few = 2 < len(levels) < min(20, len(values) / 5)
    have_five_digits = levels[0] >= 10_000 and levels[-1] < 100_000
    return bool(are_few and have_five_digits and np.isin(levels % 10, (0, 5, 9)).mean() < 0.7)


def _of_labels(values: Array, counts: Rows) -> Default:
    """Labels with a few rows each may be patients or towns. To test on new ones never flatters."""
    distinct = len(counts)
    rows = len(values)
    feature = Default("categories")
    if distinct == rows or distinct > min(max(10, rows / 2), _MOST_CATEGORIES):
        feature = Default("ignored", "it holds names, ids or free text, not categories")
    many = distinct >= 20 and rows <= 15 * distinct
    repeats_evenly = 1 < counts.max() <= max(5, rows / 5)
    if repeats_evenly and (feature.role == "ignored" or many or is_laid_out(values, counts)):
        return probable_subject(distinct, feature)
    return feature


def _of_whole_numbers(
    column: Column, values: Array, counts: Rows, target: Values | None
) -> Default:
    # An index that pandas saved after joining two tables has repeats.
    saved_index = column.words == "unnamed 0" or (column.place == 0 and not column.heading)
    if saved_index or _counts_rows(values, counts):
        return Default("ignored", "it numbers the rows")
    hardly_repeats = len(counts) >= max(10, 0.9 * len(values))
    if hardly_repeats and target and is_sorted(values) and _is_in_order(target):
        doubt = "and the target are both in order. If it is an id, it gives the target away."
        return _ask(column, doubt, "ignored", "number")
    return Default("number")


def _is_in_order(target: Values) -> bool:
    return is_sorted(target.present) if target.labels is None else is_in_blocks(target.present)


def probable_subject(distinct: int, fallback: Default) -> Default:
    why = f"its {distinct:,} values repeat like names or ids"
    return Default("subject", why, fallback=fallback)


def quantity_or_subject(column: Column) -> Default:
    doubt = (
        "counts from 1, and the target follows it. It may be a quantity, such as a dose. "
        "If it numbers subjects, it gives their targets away."
    )
    return _ask(column, doubt, "number", "subject")


def _counts_rows(values: Array, counts: Rows) -> bool:
    """Measurements that lie this close together would repeat."""
    rows = len(values)
    if rows < 30:
        return rows >= 8 and 0 <= values[0] <= 1 and bool((np.diff(values) == 1).all())
    crowded = len(counts) >= 0.98 * rows and np.ptp(values) < 2 * rows
    return bool(crowded and (rows >= 100 or values.min() == 0 or starts_at_one(values)))
