"""Which rows of a table are no examples: totals, other summaries, and rows that are cut short."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from regcore.course.own_data.reading.choices import Ambiguity
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.layout import Grid
from regcore.course.own_data.reading.wording import quoted, rows_named
from regcore.inputs import Array, Rows

_TOTALS = r"(grand |sub-? ?)?total[es]?|sum|summe|gesamt|totaal|итого|合计|合計"
_MEANS = "mean|average|avg|mittelwert|moyenne|promedio"
_OTHERS = (
    r"median|min(imum)?|max(imum)?|s\.?d|std|st(d|andard)?\.? ?(dev(iation)?|err(or)?)|sem?"
    r"|var(iance)?|range|count|n|[257][05]%|q[13]"
)
_TOTAL = re.compile(rf"\b({_TOTALS})\b", re.IGNORECASE)
_SUMMARY = re.compile(rf"(.* )?({_TOTALS}|{_MEANS})\b.*|({_OTHERS})[:.]?", re.IGNORECASE)
_STATISTIC = re.compile(f"{_MEANS}|{_OTHERS}", re.IGNORECASE)
_LONGEST_LABEL = 60


class Summaries:
    """`reasons` says why a row is left out by default, and `short` rows need the user's word.

    Rows are given by their places in the grid. A label alone proves little, since "Max" may be a
    name and "Average" a rating, so the row's numbers and its position count too.
    """

    def __init__(self, grid: Grid, columns: Sequence[Column]) -> None:
        self.numbers = np.array(grid.numbers)
        self.labels: dict[int, str] = {}
        self.reasons: dict[int, str] = {}
        for column in reversed(columns):
            for text, places in _summary_labels(column):
                self.labels |= dict.fromkeys(places, text)
        numeric = [column.numbers.values for column in columns if column.holds == "numbers"]
        rows = np.array(sorted(self.labels), dtype=np.intp)
        uses = Counter(self.labels.values())
        proofs = Counter(self.labels[row] for row in _that_add_up(rows, numeric).tolist())
        closing = self._closing_rows(grid, uses)
        for row, text in sorted(self.labels.items()):
            # "Total knee replacement" in many rows is a category, but "Total" alone never is.
            is_total = _TOTAL.fullmatch(text.rstrip(":.")) or (
                uses[text] == 1 and _TOTAL.search(text)
            )
            if is_total or row in closing or proofs[text] > uses[text] / 2:
                self.reasons[row] = f"a summary, labelled {quoted(text)}"
        others = np.setdiff1d(np.arange(len(grid.numbers)), list(self.reasons))
        for row in _unlabelled_totals(others, numeric).tolist():
            self.reasons[row] = "the sum of the other rows"
        last_whole = max(set(others.tolist()) - grid.short, default=-1)
        self.short = sorted(row for row in grid.short - self.reasons.keys() if row < last_whole)
        self.reasons |= {row: "too few cells" for row in grid.short if row > last_whole}

    def _closing_rows(self, grid: Grid, uses: Counter[str]) -> set[int]:
        """The labelled rows at the end. Others between two of them, such as "Skewness", go too."""
        closing: set[int] = set()
        for row in reversed(range(len(grid.numbers))):
            above = self.labels.get(row - 1, "")
            if row in self.labels and uses[self.labels[row]] == 1:
                closing.add(row)
            elif closing and uses[above] == 1 and _STATISTIC.fullmatch(above):
                self.reasons[row] = "a row among summaries"
            elif row not in grid.short:
                break
        return closing

    def decide(self, keep: Mapping[Any, bool]) -> tuple[dict[int, str], set[int]]:
        """Why each row is left out, and the rows that the user named by number or by label."""
        reasons = dict(self.reasons)
        named = set()
        for key, wanted in sorted(keep.items(), key=lambda item: not isinstance(item[0], str)):
            if isinstance(key, str):
                places = [row for row, text in self.labels.items() if text == key]
            else:
                places = np.flatnonzero(self.numbers == key).tolist()
            if not places:
                raise ValueError(f"keep_rows names {key!r}, which is no row of the table.")
            named.update(places)
            for row in places:
                if wanted:
                    reasons.pop(row, None)
                else:
                    reasons.setdefault(row, "your choice")
        return reasons, named

    def questions(self, open_rows: set[int]) -> list[Ambiguity]:
        """If a cell is lacking in the middle of a row, the values after it are in wrong columns."""
        numbers = [int(self.numbers[row]) for row in self.short if row in open_rows]
        if not numbers:
            return []
        words = (
            f"Cells are lacking in {rows_named(numbers)}. Keep such a row only if they are its "
            "last cells."
        )
        answers = {
            "Leave out": [("keep_rows", number, False) for number in numbers],
            "Keep": [("keep_rows", number, True) for number in numbers],
        }
        return [Ambiguity(words, answers)]


def _summary_labels(column: Column) -> Iterator[tuple[str, list[int]]]:
    def fits(text: str) -> bool:
        return len(text) <= _LONGEST_LABEL and bool(_SUMMARY.fullmatch(text))

    if column.holds == "numbers":
        yield from (item for item in column.numbers.words.items() if fits(item[0]))
        return
    labels, places = column.labels
    for place, text in enumerate(labels):
        if fits(text):
            rows = np.flatnonzero(places == place).tolist()
            if len(rows) == 1 or len(rows) < len(places) / 4 or _TOTAL.search(text):
                yield text, rows


def _that_add_up(rows: Rows, numeric: Sequence[Array]) -> Rows:
    """Those that hold the sums or the means of all other rows, or of the block above or below."""
    if not (numeric and len(rows)):
        return rows[:0]
    is_example = np.ones(len(numeric[0]), dtype=bool)
    is_example[rows] = False
    examples_above = np.cumsum(is_example)[rows]
    edges = np.unique(np.r_[0, examples_above, is_example.sum()])
    at = np.searchsorted(edges, examples_above)
    starts = np.array([0 * at, np.maximum(at - 1, 0), at])
    ends = np.array([0 * at + len(edges) - 1, at, np.minimum(at + 1, len(edges) - 1)])
    votes = np.zeros((2, 3, len(rows)))
    voters = np.zeros(len(rows))
    for values in numeric:
        examples = values[is_example]
        sums = np.r_[0, np.nancumsum(examples)][edges]
        counts = np.r_[0, np.cumsum(~np.isnan(examples))][edges]
        total = sums[ends] - sums[starts]
        count = counts[ends] - counts[starts]
        statistics = np.array([total, total / np.maximum(count, 1)])
        votes += np.isclose(values[rows], statistics, rtol=2e-3, atol=0) & (count > 0)
        voters += ~np.isnan(values[rows])
    return np.asarray(rows[votes.max(axis=(0, 1)) > voters / 2])


def _unlabelled_totals(rows: Rows, numeric: Sequence[Array]) -> Rows:
    votes = np.zeros(len(rows))
    voters = np.zeros(len(rows))
    for values in (column[rows] for column in numeric):
        # A few values, or values of both signs, can add up by chance.
        if not (values < 0).any() and (values > 0).sum() > 5:
            votes += np.isclose(values, np.nansum(values) / 2, rtol=1e-4, atol=0)
            voters += ~np.isnan(values)
    return np.asarray(rows[votes > voters / 2])
