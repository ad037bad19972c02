"""A text file as numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import mode

from charset_normalizer import from_bytes

from regcore.course.tables.layout import SAMPLE_ROWS, Row
from regcore.course.tables.numbers import is_number

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t;|, "  # the first wins a tie
_SEPARATOR_INSIDE = re.compile(r"[\t;|]|,(?! )")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_NOT_TABLES = {
    r'\{\s*["}]|\[\s*[\[{]': "JSON",
    r"<(\?xml|!doctype|html|table)": "HTML or XML",
    r"\S+( \d+:[-+.\de]+)+ *[\r\n]": "in LIBSVM's index:value format",
    r"(%.*\s+)*@relation": "in the ARFF format",
}


def read(content: bytes) -> tuple[str, Iterator[Row]]:
    """The separator, and the rows that it gives."""
    # A table is not prose, so no amount of digits and punctuation should rule an encoding out.
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = match.best()
    start = str(best)[:10_000].lstrip()
    if best is None or len(_CONTROL.findall(start)) > max(1, len(start) / 20):
        raise ValueError(
            "it is not text in UTF-8, UTF-16 or Windows-1252. Save the table as CSV in UTF-8."
        )
    for pattern, kind in _NOT_TABLES.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise ValueError(f"it is {kind}. Save the table as CSV or .xlsx.")
    utf8 = str(best).replace("\0", "").encode()  # a StringIO would take four times the memory
    separator = max(_SEPARATORS, key=lambda separator: _evenness(utf8, separator))
    return separator, _rows(utf8, separator)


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

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(utf8), encoding="utf-8"):
            record.append(line.replace("\t", " ").strip() if separator == " " else line)
            yield record[-1]

    number = 1
    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                # Padding after a quote is harmless, but a quote left open swallows whole rows.
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            yield number, [cell.strip() for cell in row]
            number += len(record)
            record.clear()
    except csv.Error:
        raise ValueError(
            f'row {number} has a quote (") that is never closed, or a cell of enormous length. '
            "Correct that row."
        ) from None
