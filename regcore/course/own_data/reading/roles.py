"""The role that a column has until the user gives it one. In doubt, they are asked."""

import re
from typing import NamedTuple

import numpy as np

from regcore.course.own_data.limits import MAX_FEATURES
from regcore.course.own_data.reading.choices import Question
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.values import Values
from regcore.course.own_data.reading.wording import quoted
from regcore.course.own_data.split import MIN_GROUPS
from regcore.inputs import Array, Rows

# These match a heading as lower-case words: "PassengerId" is "passenger id".
_NUMBER = "( ?(id|no|nr|num|number|code|name))?"
_SUBJECT = re.compile(
    "(patient|u?subj(ect)?|participant|person|student|customer|client|user|respondent|animal|mouse"
    f"|rat){_NUMBER}|[psu]id"
)
_ID = re.compile(r"(.* )?(id|uuid|identifier)( (no|nr|number))?|id .*")
_ROW_NUMBER = re.compile(
    r"|unnamed \d+|index|idx|level 0|(s|sl|sr)? ?no|nr|num|number|row ?names?"
    f"|(row|obs|observation|case|record|sample|serial){_NUMBER}"
)
_DATE = re.compile(r"(.* )?(date|datum|fecha|dob|day|datetime|timestamp)( .*)?")
_QUANTITY = re.compile(r"(.* )?(age|year|month|week|day|hour|time|t|score|rank|dose)s?( .*)?")
# A spreadsheet counts days from 1900, and Unix counts seconds or milliseconds from 1970.
_RECENT_DAYS = (32_874, 49_310)
_DATE_RANGES = [(7_000, 55_000), (3e8, 3e9), (3e11, 3e12)]
COUNTER = "it counts the rows"
_SUBJECT_OR_NOT = (
    "has {} values with several rows each. If you will predict for new ones, such as new patients, "
    "it names the subject. If the same ones will return, it is a feature."
)
_ANSWERS = {
    "number": "Use it as a number",
    "categories": "Use it as categories",
    "subject": "It names the subject",
    "ignored": "Ignore it",
}


class Default(NamedTuple):
    role: str
    why: str = ""
    question: Question | None = None


def default_role(column: Column, values: Values, target: Values | None) -> Default:
    present = values.present
    counts = np.unique(present, return_counts=True)[1]
    if not len(present):
        return Default("ignored", "it is empty")
    if column.holds == "dates":
        return Default("ignored", "it holds dates or times")
    if len(counts) == 1:  # such as 1 for yes, and an empty cell for no
        return Default("categories")
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", column.heading)
    words = " ".join(re.findall(r"[^\W_]+", spaced)).lower()
    whole = bool((present % 1 == 0).all())
    if whole and len(counts) > 2 and (_SUBJECT.fullmatch(words) or _ID.fullmatch(words)):
        return _of_an_id(column, words, len(counts), len(present))
    if values.labels is not None:
        return _of_labels(column, present, counts)
    # An index that pandas saved after joining two tables has repeats.
    saved_index = words == "unnamed 0" or (column.name == "column 1" and not column.heading)
    if whole and (saved_index or (counts.max() == 1 and _ROW_NUMBER.fullmatch(words))):
        return Default("ignored", "it numbers the rows")
    if dates := _as_dates(column, words, present):
        return dates
    hardly_repeats = len(counts) >= max(10, 0.9 * len(values.numbers))
    if whole and hardly_repeats and (counter := _as_counter(column, words, present, target)):
        return counter
    if whole and _may_number_subjects(present, counts):
        return _ask(column, _SUBJECT_OR_NOT.format(len(counts)), "subject", "categories", "number")
    if code := next(filter(re.compile(r"0\d{3,}").fullmatch, column.sample), None):
        doubt = f"has values such as {quoted(code)}, which look like codes and not like amounts."
        return _ask(column, doubt, "ignored", "categories", "subject", "number")
    return Default("number")


def which_role(column: Column, doubt: str, *roles: str) -> Question:
    answers = {_ANSWERS[role]: [("roles", column.name, role)] for role in roles}
    return Question(f"{quoted(column.name)} {doubt}", answers)


def _ask(column: Column, doubt: str, *roles: str) -> Default:
    return Default("", question=which_role(column, doubt, *roles))


def _of_an_id(column: Column, words: str, distinct: int, rows: int) -> Default:
    if distinct == rows:
        return Default("ignored", "it is an id")
    if distinct >= MIN_GROUPS or distinct > rows / 2:
        return Default("subject", "it is an id that repeats")
    if not _SUBJECT.fullmatch(words) and words != "id":
        return Default("categories")
    doubt = (
        f"has only {distinct} values. If they are subjects, they are too few for a test on new "
        "subjects, and the test error will hold only for more rows of the same ones."
    )
    return _ask(column, doubt, "categories", "ignored")


def _of_labels(column: Column, values: Array, counts: Rows) -> Default:
    distinct = len(counts)
    rows = len(values)
    if distinct == rows or distinct > min(max(10, rows / 2), MAX_FEATURES):
        if 1 < counts.max() <= max(5, rows / 20):
            return Default("subject", "it holds names or ids, and some repeat")
        return Default("ignored", "it holds names, ids or free text, not categories")
    few_rows_each = rows <= 30 * distinct and (distinct >= 20 or _in_blocks(values, counts))
    if few_rows_each or distinct >= 50:
        return _ask(column, _SUBJECT_OR_NOT.format(distinct), "subject", "categories", "ignored")
    return Default("categories")


def _may_number_subjects(values: Array, counts: Rows) -> bool:
    """Subjects are numbered from 1, 101 or 1001, and their rows are adjacent or equally many."""
    from_one = values.min() % 100 == 1 and np.ptp(values) < 2 * len(counts)
    balanced = len(counts) >= 20 and np.ptp(counts) == 0
    return bool(from_one and counts.mean() >= 2 and (balanced or _in_blocks(values, counts)))


def _in_blocks(values: Array, counts: Rows) -> bool:
    return len(counts) >= MIN_GROUPS and int(np.count_nonzero(np.diff(values))) < len(counts)


def _as_dates(column: Column, words: str, values: Array) -> Default | None:
    low = values.min()
    high = values.max()
    month = values // 100 % 100
    day = values % 100
    calendar = (1900e4 < low < high < 2100e4) and ((month <= 12) & (day >= 1) & (day <= 31)).all()
    recent = _RECENT_DAYS[0] <= low < high <= _RECENT_DAYS[1]
    possible = any(first <= low < high <= last for first, last in _DATE_RANGES)
    named = _DATE.fullmatch(words) and not re.search("(to|per) da", words)
    if calendar or (named and possible):
        return Default("ignored", "it holds dates that were saved as numbers")
    if recent:
        doubt = f"has values such as {low:.15g}, which may be dates that were saved as day numbers."
        return _ask(column, doubt, "ignored", "number")
    return None


def _as_counter(column: Column, words: str, values: Array, target: Values | None) -> Default | None:
    """For whole numbers that hardly repeat. In a sorted table, a counter reveals the target."""
    rows = len(values)
    low = values.min()
    consecutive = abs(np.median(np.diff(values))) == 1 and _is_sorted(values)
    # Measurements that lie this close together would repeat.
    crowded = rows >= 30 and np.ptp(values) < 2 * rows and len(np.unique(values)) == rows
    if consecutive or crowded:
        may_measure = _QUANTITY.fullmatch(words) or 1500 <= low <= 2100
        if not may_measure and (rows >= 100 or low % 100 <= 1):
            return Default("ignored", COUNTER)
        return _ask(
            column, "counts up or down like a row number. Is it only that?", "ignored", "number"
        )
    if target and _is_sorted(values) and _is_in_order(target):
        doubt = "and the target are both in order. If it is an id, it gives the target away."
        return _ask(column, doubt, "ignored", "number")
    return None


def _is_in_order(target: Values) -> bool:
    y = target.present
    if target.labels is None:
        return _is_sorted(y)
    return int(np.count_nonzero(np.diff(y))) < len(np.unique(y))  # class by class


def _is_sorted(values: Array) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())
