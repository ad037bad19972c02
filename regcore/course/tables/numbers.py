"""Numbers as people write them: 1,234.5 and 1.234,5, −3 and (3), $5, 12% and 70 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from regcore._inputs import Array

MISSING = frozenset(
    {"", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NULL", "null"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# Among words these can be honest categories, but not among numbers.
NO_NUMBER = MISSING | {"None", "none", "missing", "-", "--", "–", "—", ".", ".."}

_DIGITS = {
    ".": re.compile(r"(\d+|[1-9]\d{0,2}(([ ',]\d{3})+|(,\d\d)+,\d{3}))(\.\d*)?|\.\d+"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}([ '.]\d{3})+)(,\d+)?|,\d+"),
}
_AMOUNT = re.compile(
    r"(?P<before>[-+(]?) ?(?P<currency>(?:[A-Z]{0,2}[$€£¥₹₩]|(?:USD|EUR|GBP|CHF) )?) ?"
    r"(?P<sign>[-+(]?)(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>(?:[eE][-+]?\d+)?)"
    r" ?(?P<unit>(?:[$€£¥₹₩%‰]|°?[^\W\d_]{1,10}(?:/[^\W\d_]+)?|°|k?m[23]|cm[23])?)(?P<after>[-)]?)"
)
_SIGNS = {"": 1.0, "+": 1.0, "-": -1.0, "()": -1.0}
_PLAIN = str.maketrans("−–’", "--'")


def _amount(cell: str) -> re.Match[str] | None:
    if len(cell) > 60:
        return None
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_PLAIN)
    return _AMOUNT.fullmatch(cell)


def _marks(cell: str) -> list[str]:
    """The decimal marks under which the cell is a number."""
    amount = _amount(cell)
    return [mark for mark in ".," if amount and _DIGITS[mark].fullmatch(amount["digits"])]


def is_number(cell: str) -> bool:
    return cell.removeprefix("-").replace(".", "", 1).isdecimal() or bool(_marks(cell))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most cells prove. 1.5 and 1,234.5 prove the point; 1.234 proves nothing."""
    readings = (_marks(cell) for cell in cells if "." in cell or "," in cell)
    proofs = Counter(islice((marks[0] for marks in readings if len(marks) == 1), 100))
    return max(proofs, key=proofs.__getitem__, default=None)


def parse(cells: list[str], mark: str) -> tuple[Array, str]:
    """The cells' values and their common unit. NaN stands for no number, or another unit."""
    joined = "\0".join(cells)
    if "_" not in joined and ("," if mark == "." else ".") not in joined:
        with suppress(ValueError):  # most columns are plain, and this is ten times as fast
            pointed = joined.replace(",", ".").split("\0") if mark == "," else cells
            plain = np.array([np.nan if c in NO_NUMBER else float(c) for c in pointed])
            return np.where(np.isfinite(plain), plain, np.nan), ""
    read = {cell: _value(cell, mark) for cell in set(cells)}
    units = Counter(read[cell][1] for cell in cells if np.isfinite(read[cell][0]))
    unit = max(units, key=units.__getitem__, default="")
    # A zero needs no unit, and a price often lacks its sign. But 0.5 is not 0.5%.
    money = {"", "$", "€", "£", "¥", "₹", "₩"}
    if len(units) == 2 and "" in units and set(units) <= money:
        unit = max(units)
    same = {unit, ""} if unit in money else {unit}
    values = np.array(
        [v if u in same or (v, u) == (0, "") else np.nan for v, u in map(read.__getitem__, cells)]
    )
    return np.where(np.isfinite(values), values, np.nan), unit


def _value(cell: str, mark: str) -> tuple[float, str]:
    amount = _amount(cell)
    if not amount or not _DIGITS[mark].fullmatch(amount["digits"]):
        return np.nan, ""
    sign = _SIGNS.get(amount["before"] + amount["sign"] + amount["after"], np.nan)
    digits = re.sub(rf"[^\d{mark}]", "", amount["digits"]).replace(",", ".")
    return sign * float(digits + amount["exponent"]), amount["currency"].strip() + amount["unit"]
