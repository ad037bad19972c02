"""A column's values in the rows that are used, as numbers or categories, and which are missing."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from regcore.course.own_data.reading.choices import Choices, Question
from regcore.course.own_data.reading.columns import Column
from regcore.course.own_data.reading.numbers import MISSING, NO_NUMBER
from regcore.course.own_data.reading.wording import label, listed, quoted
from regcore.inputs import Array, Rows

_NINES = [99, 999, 9999, 99999, 999999, 9999999, 99.9, 99.99, 999.9, 999.99, 9999.9]
_CODES = [-1, -9, *_NINES, *(-code for code in _NINES)]
_FEW_LABELS = 12  # as in 0, 1, 2 and "3+"
_PLAIN = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?")
_GENOTYPE = re.compile(r"((.)\2)+")


@dataclass
class Values:
    numbers: Array  # NaN where missing; for categories, places among the labels
    labels: list[str] | None  # None for a quantity
    # The values that might mean "missing", and whether each does.
    missing: dict[str, bool] = field(default_factory=dict)
    spellings: list[str] = field(default_factory=list)  # such as Male and male, if there are any
    merged: bool = False
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def present(self) -> Array:
        return self.numbers[~np.isnan(self.numbers)]

    def label(self, number: float) -> str:
        return label(number) if self.labels is None else self.labels[int(number)]


def values_of(column: Column, rows: Rows, choices: Choices) -> Values:
    role = choices.roles.get(column.name)
    told = {label(value): gone for value, gone in choices.missing.get(column.name, {}).items()}
    values = None
    if role == "number" or (column.holds == "numbers" and role not in ("categories", "subject")):
        values = _numbers(column, rows, told, insist=role == "number")
    values = values or _categories(column, rows, told, choices.merge_spellings.get(column.name))
    if gone := [quoted(value) for value, missing in values.missing.items() if missing]:
        values.notes.append(f"In {quoted(column.name)}, {listed(gone)} counted as missing.")
    return values


def _numbers(column: Column, rows: Rows, told: Mapping[str, bool], insist: bool) -> Values | None:
    """None if words among the numbers make them categories."""
    parsed = column.numbers
    name = column.name
    values = Values(parsed.values[rows], None, notes=[*parsed.notes], questions=[*parsed.questions])
    used = np.zeros(len(parsed.values), dtype=bool)
    used[rows] = True
    words = {word: n for word, places in parsed.words.items() if (n := used[places].sum())}
    others = [word for word in words if not told.get(word, word in NO_NUMBER)]
    # A rare "unknown" is a missing value, but "3+" or "<5" says something.
    rare = sum(words[word] for word in others) <= max(2, len(rows) / 20)
    if (
        others
        and not insist
        and (not rare or any(w in told or re.search(r"\d", w) for w in others))
    ):
        if len(np.unique(values.present)) + len(others) <= min(_FEW_LABELS, len(rows) / 2):
            return None
        values.questions.append(
            Question(
                f"{quoted(name)} mixes numbers with {listed(map(quoted, others), 3)}. Correct "
                "those cells in the file, or say what to do with them.",
                {
                    "Count them as missing": [("roles", name, "number")],
                    "Ignore the column": [("roles", name, "ignored")],
                },
            )
        )
    values.missing = dict.fromkeys(words, True)
    _remove_codes(values, name, told)
    return values


def _remove_codes(values: Values, name: str, told: Mapping[str, bool]) -> None:
    """−999 is a code if it lies far outside the other values. A lone 999 or −1 may be real."""
    present = values.present
    suspect = np.isin(present, _CODES)
    ordinary = present[~suspect]
    for code in np.unique(present[suspect]).tolist() if len(ordinary) else []:
        low = ordinary.min()
        high = ordinary.max()
        distance = max(low - code, code - high)
        only_negative = code < 0 <= low
        if code < -9 and (only_negative or distance > high - low):
            values.missing[label(code)] = True
        elif code in (-1, -9):
            if only_negative and (present == code).sum() > 1 and len(np.unique(ordinary)) > 5:
                _ask_about(code, values, name, told)
        elif distance > (high - low) / (1 if abs(code) < 100 else 4):
            _ask_about(code, values, name, told)
    values.missing |= {text: gone for text, gone in told.items() if _PLAIN.fullmatch(text)}
    for text, gone in values.missing.items():
        if gone and _PLAIN.fullmatch(text):  # a label has 15 digits
            values.numbers[np.isclose(values.numbers, float(text), rtol=1e-14, atol=0)] = np.nan


def _ask_about(code: float, values: Values, name: str, told: Mapping[str, bool]) -> None:
    text = label(code)
    if text not in told:
        values.missing[text] = False
        words = f"{text} lies outside the other values of {quoted(name)}. What does it mean?"
        answers = {"The value is missing": True, "It is a real value": False}
        changes = {answer: [("missing", name, text, gone)] for answer, gone in answers.items()}
        values.questions.append(Question(words, changes))


def _categories(column: Column, rows: Rows, told: Mapping[str, bool], merge: bool | None) -> Values:
    labels, places = column.labels
    counts = Counter({labels[n]: count for n, count in Counter(places[rows].tolist()).items()})
    markers = NO_NUMBER if column.holds == "numbers" else MISSING
    missing = {text: True for text in counts if text and text in markers}
    if "NA" in missing and all(re.fullmatch("[A-Z]{2}", text) for text in counts.keys() - markers):
        missing["NA"] = False  # North America, or Namibia
    missing |= {text: gone for text, gone in told.items() if text in counts}
    kept = {text: text for text, _ in counts.most_common() if text and not missing.get(text)}
    values = Values(np.empty(0), labels, missing, merged=bool(merge))

    alike = defaultdict(list)
    for text in kept:
        # In a file of unknown encoding, other letters than A to Z may not be what they seem.
        if column.is_unicode or text.isascii():
            alike[unicodedata.normalize("NFKC", text).removesuffix(".").casefold()].append(text)
    for usual, *others in (texts for texts in alike.values() if len(texts) > 1):
        if merge is not None or not _GENOTYPE.fullmatch(usual.lower()):
            values.spellings = values.spellings or [usual, *others]
        if merge:
            kept |= dict.fromkeys(others, usual)
            merged = listed(map(quoted, others))
            values.notes.append(f"In {quoted(column.name)}, read {merged} as {quoted(usual)}.")
    if values.spellings and merge is None:
        words = f"{quoted(column.name)} has {listed(map(quoted, values.spellings))}."
        answers = {"They are the same": True, "They are different": False}
        changes = {a: [("merge_spellings", column.name, same)] for a, same in answers.items()}
        values.questions.append(Question(f"{words} Are they the same category?", changes))

    place = {text: float(n) for n, text in enumerate(labels)}
    recoded = np.array([place[kept[text]] if text in kept else np.nan for text in labels])
    values.numbers = recoded[places[rows]]
    return values
