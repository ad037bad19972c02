"""A text file as numbered rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from statistics import mode

from bs4 import UnicodeDammit

from regcore.course.own_data.reading.layout import SAMPLE_ROWS, Row
from regcore.course.own_data.reading.numbers import is_number

_SEPARATORS = "\t;|, "  # the first wins a tie
_SEPARATOR_INSIDE = re.compile(r"[\t;|]|,(?! )")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_PADDED_DASHES = frozenset({" - ", " -   ", "- ", "-   "})  # zero in an accounting format


def read(content: bytes) -> tuple[str, Callable[[], Iterator[Row]], bool]:
    """The separator, the rows that it gives, and whether the file is in UTF-8 or UTF-16."""
    # Latin-1 accepts any bytes, so the library never replaces one or asks an installed detector.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = decoded.unicode_markup or ""
    start = text[:10_000]
    if len(_CONTROL.findall(start)) > max(1, len(start) / 20):
        raise ValueError("it is not text that can be read. Save the table as CSV in UTF-8.")
    utf8 = text.replace("\0", "").encode()  # a StringIO would take four times the memory
    separator = max(_SEPARATORS, key=lambda separator: _evenness(utf8, separator))
    is_unicode = str(decoded.original_encoding).startswith("utf")
    return separator, partial(_rows, utf8, separator), is_unicode


def _evenness(utf8: bytes, separator: str) -> float:
    """How many of the first rows split into equally many cells, with no other separator inside."""
    rows: list[list[str]] = []
    with suppress(ValueError):  # an open quote is reported when the rows are read for good
        rows.extend(islice((row for _, row in _rows(utf8, separator) if row), SAMPLE_ROWS))
    width = mode([len(row) for row in rows if len(row) > 1] or [1])
    cells = (cell for row in rows if len(row) == width > 1 for cell in row)
    strays = ((cell, set(_SEPARATOR_INSIDE.findall(cell)) - {separator}) for cell in cells)
    return sum(not found or is_number(cell) for cell, found in strays) / width


def _rows(utf8: bytes, separator: str) -> Iterator[Row]:
    record: list[str] = []
    number = 1

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(utf8), encoding="utf-8"):
            if number == 1 and separator == " " and line.startswith("# "):  # numpy.savetxt's header
                line = line[2:]
            record.append(line.replace("\t", " ").strip() if separator == " " else line)
            yield record[-1]

    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                # Padding after a quote is harmless, but a quote left open swallows whole rows.
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            cells = list(map(str.strip, row))
            # Padding shows that a dash is a zero, but not if it surrounds every separator.
            if "- " in "".join(record) and not _is_spaced(row, record[0]):
                cells = [cell if cell in _PADDED_DASHES else cell.strip() for cell in row]
            yield number, cells
            number += len(record)
            record.clear()
    except csv.Error:
        raise ValueError(
            f'row {number} has a quote (") that is never closed, or a cell of enormous length. '
            "Correct that row."
        ) from None


def _is_spaced(row: list[str], line: str) -> bool:
    return all(cell[-1:] in " " for cell in row[:-1]) and not re.match('[,;\t"]* ', line)
