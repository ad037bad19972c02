"""CSV files as spreadsheets save and open them, in any locale."""

import csv
import io
import locale
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from bs4 import UnicodeDammit

MOST_BYTES = 20_000_000

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?")
_AS_IN_ENGLISH = str.maketrans(",٫−", "..-")
# A spreadsheet that expects another separator starts a cell at each comma or semicolon.
_START_OF_A_FORMULA = re.compile(r'(^|[,;\t\n]"*)(?=[=+@-].)')


def read_text(path: Path) -> tuple[str, str]:
    """Its text and its encoding."""
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is larger than {MOST_BYTES // 10**6} MB")
    encodings = ["utf-8", locale.getencoding(), "windows-1252", "latin-1"]
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=encodings)
    if "\0" in (decoded.unicode_markup or ""):
        raise ValueError(f"{path} is not text. Save it as CSV in UTF-8")
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"


def split_rows(text: str) -> tuple[list[list[str]], str]:
    """The rows, and the separator that gives them."""
    tables = {separator: _rows(text, separator) for separator in ",;\t"}
    separator = max(tables, key=lambda separator: _evenness(tables[separator]))
    return tables[separator], separator


def as_csv(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    """No cell is a formula for a spreadsheet, whatever a student's name or answer is."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def as_number(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", cell).translate(_AS_IN_ENGLISH)
    return float(text) if _NUMBER.fullmatch(text) else None


def as_cell(points: float | str | None) -> str:
    if isinstance(points, float | int):
        return f"{points:.2f}".rstrip("0").rstrip(".")
    return points or ""


def _rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} is not CSV: {error}") from error


def _evenness(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows have the commonest number of cells above one, and that number."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _as_text(cell: str) -> str:
    return _START_OF_A_FORMULA.sub(r"\1'", cell) if as_number(cell) is None else cell
