"""The sheets of an .xlsx, .xls or .ods workbook as numbered rows of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from xml.etree import ElementTree

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from regcore.course.own_data import limits
from regcore.course.own_data.reading.layout import SAMPLE_ROWS, Row

_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*>(?!</)')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_PASSWORD = "the workbook seems to have a password. Save a copy without one."
_DAMAGED = "the workbook is damaged. Save it again, as .xlsx or CSV."


def read(content: bytes) -> dict[str, Callable[[], Iterator[Row]]]:
    """The rows of each visible sheet that has any, by the sheet's name."""
    is_zip = content.startswith(b"PK")
    if not is_zip:
        _check_container(content)
    # In an .xls file, calamine cannot always tell a password from damage.
    with _refusing(_DAMAGED if is_zip else f"{_PASSWORD} If it has none, {_DAMAGED}"):
        if is_zip:
            _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            book.get_sheet_by_name(about.name, load_merged_cells=False)
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        ]
    return {sheet.name: partial(_rows, sheet, sheet.end[0] + 1) for sheet in sheets if sheet.end}


def _rows(sheet: CalamineSheet, count: int) -> Iterator[Row]:
    rows = sheet.iter_rows()
    for number in range(1, count + 1):
        problem = f"row {number} has a date or time out of range. Format that cell as a number."
        with _refusing(problem, OverflowError):
            cells = next(rows)
        yield number, [_text(cell) for cell in cells]


@contextmanager
def _refusing(problem: str, *others: type[Exception]) -> Iterator[None]:
    """Name the problem for errors that the file causes. Any other error is not the file's fault."""
    broken = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, ElementTree.ParseError)
    try:
        yield
    except PasswordError:
        raise ValueError(_PASSWORD) from None
    except BaseException as error:
        # A panic in calamine is no Exception, and its class cannot be imported.
        if isinstance(error, broken + others) or type(error).__name__ == "PanicException":
            raise ValueError(problem) from None
        raise


def _check_container(content: bytes) -> None:
    """The container of .xls also holds Word files, and any .xlsx file that has a password."""
    if "EncryptedPackage".encode("utf-16-le") in content:
        raise ValueError(_PASSWORD)
    if not any(part.encode("utf-16-le") in content for part in ("Workbook", "Book")):
        raise ValueError("it is a document, not a workbook. Save the table as CSV or .xlsx.")


def _check_size(archive: zipfile.ZipFile) -> None:
    """Calamine allocates a sheet's whole rectangle, so one far-off cell could kill the kernel.

    A sheet's declared size is no help: it may be absent, or count cells that are only styled.
    """
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise limits.too_large(f"{limits.MAX_UNPACKED_BYTES // 10**6} MB for an unpacked workbook")
    names = archive.namelist()
    manifest = "META-INF/manifest.xml"
    if manifest in names and b"encryption-data" in archive.read(manifest):
        raise ValueError(_PASSWORD)
    if "xl/workbook.xml" in names:
        for name in (name for name in names if "worksheets/" in name):
            with archive.open(name) as sheet:
                _check_xlsx(sheet)
    elif {"mimetype", "content.xml"} <= set(names) and b"spreadsheet" in archive.read("mimetype"):
        with archive.open("content.xml") as sheets:
            _check_ods(sheets)
    else:
        raise ValueError("it is an archive or a document. Save the table as CSV or .xlsx.")


def _check_xlsx(sheet: IO[bytes]) -> None:
    rows: set[bytes] = set()
    right = 1
    bottom = 0
    chunk = b""
    for more in iter(lambda: sheet.read(1_000_000), b""):
        chunk = chunk[-200:] + more  # a tag may straddle two reads
        found = _FILLED_CELL.findall(chunk)
        if found:
            rows.update(row for _, row in found)
            right = max(right, *map(_column, {column for column, _ in found}))
            bottom = max(bottom, int(found[-1][1]))
        if len(rows) > limits.MAX_ROWS + SAMPLE_ROWS:  # with room for titles
            raise limits.too_large(f"{limits.MAX_ROWS:,} rows")
        _check_extent(right, bottom)


def _check_ods(sheets: IO[bytes]) -> None:
    right = bottom = 0
    for _, node in ElementTree.iterparse(sheets):
        if node.tag == f"{_ODS}table":
            right = bottom = 0
        elif node.tag == f"{_ODS}table-row":
            bottom += int(node.get(f"{_ODS}number-rows-repeated", 1))
            column = 0
            for cell in node:
                column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
                if any(name.endswith("value-type") for name in cell.attrib):
                    right = max(right, column)
                    _check_extent(right, bottom)
            node.clear()


def _check_extent(right: int, bottom: int) -> None:
    if right * bottom > limits.MAX_SHEET_CELLS:
        raise ValueError(
            f"a sheet has {right:,} columns and reaches row {bottom:,}, over the limit of "
            f"{limits.MAX_SHEET_CELLS:,} cells. Copy the table, or part of it, into a new workbook."
            + limits.ELSEWHERE
        )


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps a true 1.234 from being taken for one thousand and more.
        return text + "0" if text[-4:-3] == "." else text
    return str(cell).replace("\0", "").strip()
