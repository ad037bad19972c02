import datetime
import io
import re
import zipfile
from unittest.mock import Mock

import openpyxl
import pandas as pd
import pytest
import xlwt
from openpyxl.styles import Font

from regcore.course.own_data.reading import workbook
from tests.course.own_data.files import answers, read

HEADER = ["sold", "area", "garden", "price"]
ROWS = [
    [datetime.date(2024, 1, 5), 1.234, True, 1250],
    [datetime.datetime(2024, 2, 1, 9, 30), 2.125, False, 830],
    [datetime.date(2024, 3, 9), 7.375, True, 2400],
    [datetime.date(2024, 4, 2), 4, False, 1100],
]


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    return book


def saved(book, edit=lambda sheet: sheet):
    book.save(original := io.BytesIO())
    return edited(original, "sheet1.xml", edit)


def edited(original, part_name, edit):
    edited = io.BytesIO()
    with zipfile.ZipFile(original) as source, zipfile.ZipFile(edited, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, edit(part) if name.endswith(part_name) else part)
    return edited.getvalue()


def notes_if_clean(book):
    table = read(book if isinstance(book, bytes) else saved(book))
    assert table.names == ("area", "garden")
    assert table.X.tolist() == [row[1:3] for row in ROWS]
    assert table.y.tolist() == [row[3] for row in ROWS]
    return " ".join(table.notes)


def test_cells_keep_their_values(book):
    assert "Left out 'sold': it holds dates" in notes_if_clean(book)


def test_a_table_away_from_the_corner_keeps_its_row_numbers(book):
    book.active.move_range("A1:D5", rows=4, cols=2)
    book.active["C3"] = "Flats"
    book.active["C10"] = "Total"
    book.active["F10"] = 5580
    notes = notes_if_clean(book)
    assert "row 3 above" in notes
    assert "row 10: a summary" in notes


def test_the_visible_sheet_with_the_target_is_read_and_the_others_are_named(book):
    book.create_sheet("About", 0).append(["Author", "Ann"])
    book.create_sheet("Blank")
    book.copy_worksheet(book["Sheet"]).sheet_state = "hidden"
    log = book.create_sheet("Log", 0)
    for row in [["a", "b"], *([n, n % 7] for n in range(300))]:
        log.append(row)
    assert "'Sheet', and not 'Log' and 'About'" in notes_if_clean(book)
    with pytest.raises(ValueError, match=r"No column is called 'rent'.*'b', 'sold'"):
        read(saved(book), "rent")


def test_two_sheets_with_the_target_are_a_question(book):
    book.copy_worksheet(book.active)["D2"] = 7
    tables = answers(saved(book), "price", "More than one sheet")
    assert {name: table.y[0] for name, table in tables.items()} == {"Sheet": 1250, "Sheet Copy": 7}


def test_an_xls_workbook():
    file = xlwt.Workbook()
    sheet = file.add_sheet("Flats")
    date = xlwt.easyxf(num_format_str="D-MMM-YY")
    for n, row in enumerate([HEADER, *ROWS]):
        for j, cell in enumerate(row):
            sheet.write(n + 1, j + 1, cell, date if j == 0 else xlwt.Style.default_style)
    file.save(content := io.BytesIO())
    assert "'sold': it holds dates" in notes_if_clean(content.getvalue())
    with pytest.raises(ValueError, match="damaged"):
        read(content.getvalue()[:1500] + b"W\0o\0r\0k\0b\0o\0o\0k\0")


def ods(edit=lambda sheet: sheet):
    pd.DataFrame(ROWS, columns=HEADER).to_excel(file := io.BytesIO(), engine="odf", index=False)
    return edited(file, "content.xml", edit)


def test_an_ods_workbook_with_empty_rows_to_the_end_of_the_sheet_or_a_far_value():
    def ending(cell):
        rows = b'<table:table-row table:number-rows-repeated="1000000">%b</table:table-row>' % cell
        return lambda sheet: sheet.replace(b"</table:table>", rows + b"</table:table>")

    empty = b'<table:table-cell table:number-columns-repeated="1000"/>'
    assert "'sold': it holds dates" in notes_if_clean(ods(ending(empty)))
    with pytest.raises(ValueError, match="1,001 columns and reaches row 1,000,005"):
        read(ods(ending(empty + b'<table:table-cell office:value-type="float" office:value="1"/>')))


def test_numbers_stored_as_text(book):
    book.active["D2"] = " 1250 "
    notes_if_clean(book)


def test_a_far_cell_with_only_a_style_is_harmless(book):
    book.active["XFD1048576"].font = Font(bold=True)
    notes_if_clean(book)


def test_formulas_without_results_are_explained(book):
    for row in range(2, 6):
        book.active[f"D{row}"] = f"=B{row}*2"
    with pytest.raises(ValueError, match="formulas"):
        read(saved(book))


def test_an_empty_workbook():
    with pytest.raises(ValueError, match="it is empty"):
        read(saved(openpyxl.Workbook()))


def test_a_far_value_is_refused_though_the_sheet_declares_no_size(book):
    book.active["Z1000000"] = "x"
    with pytest.raises(ValueError, match="26 columns and reaches row 1,000,000"):
        read(saved(book, lambda sheet: re.sub(rb"<dimension[^>]*>", b"", sheet)))


def test_a_small_file_that_unpacks_huge_is_refused(book):
    file = io.BytesIO(saved(book))
    with (
        zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet2.xml", "w") as sheet,
    ):
        for _ in range(301):
            sheet.write(b" " * 10**6)
    with pytest.raises(ValueError, match="300 MB for an unpacked workbook"):
        read(file.getvalue())


@pytest.mark.parametrize(("value", "form"), [(2e9, "[h]:mm"), (-1e12, "h:mm"), (-1e20, "d.m.yy")])
def test_a_number_that_is_no_date_or_time_is_refused_by_its_row(book, value, form):
    book.active.move_range("A1:D5", rows=2, cols=1)
    book.active["B5"] = value
    book.active["B5"].number_format = form
    with pytest.raises(ValueError, match="row 5 has a date or time out of range"):
        read(saved(book))


@pytest.mark.parametrize("kind", [KeyboardInterrupt, MemoryError, DeprecationWarning, TypeError])
def test_a_failure_that_the_file_did_not_cause_is_not_taken_for_damage(book, monkeypatch, kind):
    monkeypatch.setattr(workbook, "CalamineWorkbook", Mock(**{"from_filelike.side_effect": kind}))
    with pytest.raises(kind):
        read(saved(book))


def test_a_password_is_not_taken_for_damage():
    xlsx = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    mark = b"<manifest:encryption-data/>"
    for content in (xlsx, edited(io.BytesIO(ods()), "manifest.xml", lambda part: part + mark)):
        with pytest.raises(ValueError, match=r"password\. Save a copy without one\.$"):
            read(content)


def test_a_damaged_sheet(book):
    with pytest.raises(ValueError, match="damaged"):
        read(saved(book, lambda sheet: sheet[: sheet.index(b'<row r="4"') + 20]))
