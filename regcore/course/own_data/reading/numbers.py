"""Numbers as people write them: 1,234.5 and 1.234,5, −3 and (3), $5, 12% and 70 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from regcore.inputs import Array

MISSING = frozenset(
    {"", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NULL", "null"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
_DASHES = frozenset("-–—")
# Among words these can be honest categories, but not among numbers.
NO_NUMBER = MISSING | _DASHES | {"missing", "--", ".", ".."}
_GAPS = dict.fromkeys(NO_NUMBER, "nan")

_DIGITS = {
    ".": re.compile(r"(\d+|[1-9]\d{0,2}(([ ',]\d{3})+|(,\d\d)+,\d{3}))(\.\d*)?|\.\d+"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}([ '.]\d{3})+)(,\d+)?|,\d+"),
}
_CURRENCY = r"[A-Z]{0,2}[$¢-¥₠-₿]|(?:USD|EUR|GBP|CHF|kr\.?|zł|Kč|Rs\.?|Rp)(?!\w)"
_AMOUNT = re.compile(
    rf"(?P<before>[-+(]?) *+(?P<currency>(?:{_CURRENCY})?) *+(?P<sign>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>(?:[eE][-+]?\d+)?)(?P<close>\)?) *+"
    rf"(?P<unit>(?:{_CURRENCY}|[%‰°]|°?[^\W\d_]{{1,10}}(?:/[^\W\d_]+)?|[kc]?m[23])?)(?P<after>[-)]?)"
)
_ACCOUNTING_ZERO = re.compile(rf" ?- +|({_CURRENCY}) *-|- *({_CURRENCY})")
_ZERO = (0.0, "")  # a value and its unit
_SIGNS = {"": 1.0, "+": 1.0, "-": -1.0, "()": -1.0}
_PLAIN = str.maketrans("−–—’", "---'")


def _amount(cell: str) -> re.Match[str] | None:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_PLAIN)
    if "-" in cell and _ACCOUNTING_ZERO.fullmatch(cell):
        cell = cell.replace("-", "0")
    return _AMOUNT.fullmatch(cell) if len(cell) <= 60 else None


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
            plain = np.fromiter(map(float, map(_GAPS.get, pointed, pointed)), float, len(cells))
            return np.where(np.isfinite(plain), plain, np.nan), ""
    parsed = {cell: _value(cell, mark) for cell in set(cells)}
    numbers = {cell: pair for cell, pair in parsed.items() if np.isfinite(pair[0])}
    units = Counter(numbers[cell][1] for cell in cells if numbers.get(cell, _ZERO) != _ZERO)
    unit = max(units, key=units.__getitem__, default="")
    # A zero needs no unit, and a price often lacks its sign. But 0.5 is not 0.5%.
    if not unit and len(units) == 2 and re.fullmatch(_CURRENCY, max(units)):
        unit = max(units)
    money = re.fullmatch(_CURRENCY, unit)
    # Accounts write zero as a dash. Where zero is written in another way, a dash means missing.
    if (money or any(")" in cell for cell in numbers)) and all(v for v, _ in numbers.values()):
        numbers |= dict.fromkeys(_DASHES, _ZERO)
    same = {c: v for c, (v, u) in numbers.items() if u == unit or (not u and (money or v == 0))}
    return np.array([same.get(cell, np.nan) for cell in cells]), unit


def _value(cell: str, mark: str) -> tuple[float, str]:
    amount = _amount(cell)
    if not amount or not _DIGITS[mark].fullmatch(amount["digits"]):
        return np.nan, ""
    sign = _SIGNS.get("".join(amount.group("before", "sign", "close", "after")), np.nan)
    digits = re.sub(rf"[^\d{mark}]", "", amount["digits"]).replace(",", ".")
    return sign * float(digits + amount["exponent"]), amount["currency"] + amount["unit"]
