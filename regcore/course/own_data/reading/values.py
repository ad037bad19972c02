"""A column's values in the rows that are used, as numbers or categories, and which are missing."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from regcore.course.own_data.imputation import Mask
from regcore.course.own_data.reading.choices import Ambiguity, Choices
from regcore.course.own_data.reading.codes import is_surely_a_code, suspected_codes
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.numbers import MISSING, NO_NUMBER
from regcore.course.own_data.reading.wording import label, listed, quoted
from regcore.inputs import Array, Rows

MOST_WORDS = 10  # among numbers. With more, the column is in several units, or holds labels.
_FEW_LABELS = 12  # as in 0, 1, 2 and "3+"
_PLAIN = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?")
_GENOTYPE = re.compile(r"((.)\2)+")


@dataclass
class Values:
    numbers: Array  # NaN where missing or a word; for categories, places among the labels
    labels: list[str] | None  # None for a quantity
    words: dict[str, Rows] = field(default_factory=dict)  # among numbers, and where each is
    # The values that might mean "missing", and whether each does.
    missing: dict[str, bool] = field(default_factory=dict)
    doubted: list[str] = field(default_factory=list)  # those of them that the user must decide
    spellings: list[str] = field(default_factory=list)  # such as Male and male, if there are any
    merged: bool = False
    notes: list[str] = field(default_factory=list)
    questions: list[Ambiguity] = field(default_factory=list)

    @property
    def present(self) -> Array:
        return self.numbers[~np.isnan(self.numbers)]

    def label(self, number: float) -> str:
        return label(number) if self.labels is None else self.labels[int(number)]

    def is_word(self, word: str) -> Mask:
        mask = np.zeros(len(self.numbers), dtype=bool)
        mask[self.words[word]] = True
        return mask


def values_of(column: Column, rows: Rows, choices: Choices, role: str | None) -> Values:
    """With no role, the cells decide between numbers and categories."""
    told = {label(value): gone for value, gone in choices.missing.get(column.name, {}).items()}
    merge = choices.merge_spellings.get(column.name)
    if role in ("categories", "subject") or (column.holds == "words" and role != "number"):
        values = _categories(column, rows, told, merge)
    elif column.holds in ("dates", "times of day"):
        values = dates_of(column, rows, choices)
    else:
        values = _numbers(column, rows, told)
        if role != "number" and _are_labels(values):
            values = _categories(column, rows, told, merge)
        elif role == "number" and (len(values.words) > MOST_WORDS or column.name == choices.target):
            values.missing |= dict.fromkeys(values.words, True)
            values.words = {}
    gone = [quoted(value) for value, is_missing in values.missing.items() if is_missing]
    if gone:
        values.notes.append(f"In {quoted(column.name)}, {listed(gone)} counted as missing.")
    return values


def dates_of(column: Column, rows: Rows, choices: Choices) -> Values:
    name = quoted(column.name)
    if column.holds == "times of day":
        return Values(column.hours[rows], None, notes=[f"Read {name} as hours."])
    readings = column.days
    day_first = choices.day_first if choices.day_first in readings else next(iter(readings))
    values = Values(readings[bool(day_first)][rows], None)
    values.notes.append(f"Read {name} as days since 1970.")
    if len(readings) > 1 and choices.day_first is None:
        words = f"Does the day or the month come first in {name}, as in {quoted(column.sample[0])}?"
        answers = {"The day": [("day_first", True)], "The month": [("day_first", False)]}
        values.questions.append(Ambiguity(words, answers))
    return values


def _numbers(column: Column, rows: Rows, told: Mapping[str, bool]) -> Values:
    parsed = column.numbers
    values = Values(parsed.values[rows], None, notes=[*parsed.notes], questions=[*parsed.questions])
    place_of_row = np.full(len(parsed.values), -1)
    place_of_row[rows] = np.arange(len(rows))
    words = {}
    for word, cells in parsed.words.items():
        places = place_of_row[cells]
        if places.max() >= 0:
            values.missing[word] = told.get(word, word in NO_NUMBER)
            if not values.missing[word]:
                words[word] = places[places >= 0]
    for spellings in _alike(words, column):
        values.words[spellings[0]] = np.concatenate([words[word] for word in spellings])
    _remove_codes(values, told)
    return values


def _are_labels(values: Values) -> bool:
    """Such as 1st, 2nd and 3rd, or 0, 1 and 2+."""
    if not any(re.search(r"\d", word) for word in values.words):
        return False
    count = len(np.unique(values.present)) + len(values.words)
    return count <= min(_FEW_LABELS, len(values.numbers) / 2)


def _remove_codes(values: Values, told: Mapping[str, bool]) -> None:
    for code in suspected_codes(values.present):
        text = label(code)
        values.missing[text] = is_surely_a_code(code)
        if not values.missing[text] and text not in told:
            values.doubted.append(text)
    values.missing |= {text: gone for text, gone in told.items() if _PLAIN.fullmatch(text)}
    for text, gone in values.missing.items():
        if gone and _PLAIN.fullmatch(text):  # a label has 15 digits
            values.numbers[np.isclose(values.numbers, float(text), rtol=1e-14, atol=0)] = np.nan


def _categories(column: Column, rows: Rows, told: Mapping[str, bool], merge: bool | None) -> Values:
    labels, places = column.labels
    counts = Counter({labels[n]: count for n, count in Counter(places[rows].tolist()).items()})
    missing = dict.fromkeys(_markers_of_missing(column, counts), True)
    others = counts.keys() - MISSING
    if "NA" in missing and all(re.fullmatch("[A-Z]{2}", text) for text in others):
        missing["NA"] = False  # North America, or Namibia
    missing |= {text: gone for text, gone in told.items() if text in counts}
    read_as = {text: text for text, _ in counts.most_common() if text and not missing.get(text)}
    values = Values(np.empty(0), labels, missing=missing)

    for usual, *unusual in _alike(read_as, column):
        if not unusual:
            continue
        is_same = not _GENOTYPE.fullmatch(usual.lower()) if merge is None else merge
        if not values.spellings:
            values.spellings = [usual, *unusual]
            values.merged = is_same
        if is_same:
            read_as |= dict.fromkeys(unusual, usual)
            merged = listed(map(quoted, unusual))
            values.notes.append(f"In {quoted(column.name)}, read {merged} as {quoted(usual)}.")

    place = {text: float(n) for n, text in enumerate(labels)}
    recoded = np.array([place[read_as[text]] if text in read_as else np.nan for text in labels])
    values.numbers = recoded[places[rows]]
    return values


def _markers_of_missing(column: Column, texts: Iterable[str]) -> list[str]:
    markers = set(MISSING)
    if column.holds == "numbers":  # such as ids or postal codes, of which none is negative
        numbers = column.numbers.values
        codes = suspected_codes(numbers[~np.isnan(numbers)])
        markers = {*NO_NUMBER, *(label(code) for code in codes if code < 0)}
    return [text for text in texts if text and text in markers]


def _alike(texts: Iterable[str], column: Column) -> list[list[str]]:
    """The texts, grouped where they differ only in letter case, width or a final point."""
    alike = defaultdict(list)
    for text in texts:
        key = text
        # In a file of unknown encoding, other letters than A to Z may not be what they seem.
        if column.is_unicode or text.isascii():
            key = unicodedata.normalize("NFKC", text).removesuffix(".").casefold()
        alike[key].append(text)
    return list(alike.values())
