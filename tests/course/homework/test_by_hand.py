"""The sheet of marks by hand, and the page of answers beside it."""

import os
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell

from tests.course.homework.instructor import (
    cell,
    files_in,
    handout,
    mark,
    mark_by_hand,
    pages,
    rows_by_hand,
    text_file,
    totals,
    work,
    zipped,
)

pytestmark = pytest.mark.slow

WRITTEN = "problem 1 written"
HEADER = "student,part,points,comment,file\n"


@pytest.fixture
def course(new, tmp_path):
    """s01 has 4 points and a written answer, and s02 has 4 points and none."""
    course = new("ids")
    files = {"s01.ipynb": work(course, 0, "=1+1;@x, as $x^2$"), "s02.ipynb": work(course, 1)}
    assert "written parts (1):\n  s01" in mark(course, zipped(tmp_path / "a", files))
    return course


def answers_page(course):
    return BeautifulSoup((course / "marks" / "hw-answers.html").read_bytes(), "html.parser")


def test_a_written_part_holds_the_total_until_it_is_marked(course):
    assert totals(course) == {"s01": "", "s02": "4", "s03": ""}
    assert [(row["student"], row["part"], row["answer"]) for row in rows_by_hand(course)] == [
        ("s01", WRITTEN, "'=1+1;'@x, as $x^2$"),
        ("s02", WRITTEN, "[This part was not attempted.]"),
    ]
    mark_by_hand(course, "s01", WRITTEN, "1.5", "Say <why>.")
    mark(course)
    assert totals(course)["s01"] == "5.5"
    page = BeautifulSoup(pages(course)["s01_hw-feedback.html"], "html.parser")
    assert page.select("blockquote math")
    assert "Say <why>." in page.text
    assert "The absolute correlation" in page.text


def test_a_mark_for_an_earlier_answer_is_flagged_until_the_new_row_has_one(course, tmp_path):
    mark_by_hand(course, "s01", WRITTEN, "1")
    same_text = work(course, 0, "=1+1;@x, as $x^2$", wrong=True)
    assert "earlier file" not in mark(course, zipped(tmp_path / "b", {"s01.ipynb": same_text}, 2))
    assert totals(course)["s01"] == "3"
    new_text = zipped(tmp_path / "c", {"s01.ipynb": work(course, 0, "A new answer")}, 3)
    assert "written counts, but it was given for an earlier file" in mark(course, new_text)
    assert "earlier file" in answers_page(course).text
    assert totals(course)["s01"] == "5"
    mark_by_hand(course, "s01", WRITTEN, "2")
    assert "earlier file" not in mark(course)
    assert totals(course)["s01"] == "6"


def test_a_row_overrides_a_part_or_the_total_until_it_is_emptied(course):
    mark_by_hand(course, "s01", "total", "4.5")
    mark_by_hand(course, "s02", "Problem 1 lam_max", "0.5")
    mark_by_hand(course, "S02", "extra", "-1")
    mark_by_hand(course, "s03", "total", "EX")
    mark_by_hand(course, "s99", "total", "1")
    summary = mark(course)
    assert totals(course) == {"s01": "4.5", "s02": "1.5", "s03": "EX"}
    assert "do not count (1):\n  row 8: s99" in summary
    assert "s01: 4.5, where the parts give no total" in summary
    mark_by_hand(course, "s01", "total", "")
    mark(course)
    assert totals(course)["s01"] == ""


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f'{HEADER}s01,{WRITTEN},"1,5",Schön', "utf-8"),
        (
            f"Points;Part;Student;Comment;Notes;File\r\n1,50;{WRITTEN};s01;Schön;a\r\n;;;;\r\n",
            "cp1252",
        ),
        (f"Week 3\n\n{HEADER}s01,{WRITTEN},١٫٥,Schön\n".replace(",", "\t"), "utf-16"),
    ],
)
def test_the_sheet_is_read_as_it_was_saved_and_only_appended_to(course, tmp_path, text, encoding):
    sheet = course / "marks" / "hw-by-hand.csv"
    sheet.write_bytes(text.encode(encoding))
    late = zipped(tmp_path / "b", {"s03.ipynb": work(course, 2, "Late")})
    mark(course, late)
    after = sheet.read_bytes()
    assert after.startswith(text.encode(encoding))
    assert "s03" in after.decode(encoding).splitlines()[-1]
    mark(course, late)
    assert sheet.read_bytes() == after
    assert totals(course) == {"s01": "5.5", "s02": "4", "s03": ""}
    assert "Schön" in pages(course)["s01_hw-feedback.html"]


def test_an_id_that_a_spreadsheet_would_change_is_written_as_text(new, tmp_path):
    course = new("none")
    ids = ["007", "123456789012345678", "1e5", "42", "may12", "s01"]
    mark(course, zipped(tmp_path / "z", {f"{i}.ipynb": work(course, 0, "Text") for i in ids}))
    written = [row["student"] for row in rows_by_hand(course)]
    assert written == ["'007", "'123456789012345678", "'1e5", "42", "'may12", "s01"]
    for student in written:
        mark_by_hand(course, student, WRITTEN, "1")
    mark(course)
    assert totals(course) == dict.fromkeys(ids, "5")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (f"s01,{WRITTEN},01.05.27,", "row 2 of .* not a number"),
        (f"s01,{WRITTEN},15,", "not from 0 to 2"),
        (f"s01,{WRITTEN},1,5", "Put quotes around"),
        (f"s01,{WRITTEN},1,Good, but short,", "file .but short. is not a code"),
        ("s01,problem 9 written,1,", "is none of: problem 1 selected"),
        (f",{WRITTEN},1,", "names no student"),
        ("s01,total,-1,", "negative"),
        (f"s01,{WRITTEN},1,\ns01,{WRITTEN},2,", "rows 2 and 3"),
    ],
)
def test_an_unclear_row_is_refused_with_its_number(course, rows, message, capsys):
    text_file(course / "marks" / "hw-by-hand.csv", HEADER + rows)
    before = files_in(course)
    with pytest.raises(SystemExit):
        mark(course)
    assert re.search(message, capsys.readouterr().err)
    assert files_in(course) == before


def test_marks_that_were_saved_in_a_workbook_are_not_overlooked(course, capsys):
    text_file(course / "marks" / "hw-by-hand.xlsx", "")
    os.utime(course / "marks" / "hw-by-hand.csv", (0, 0))
    with pytest.raises(SystemExit):
        mark(course)
    assert "Save it as CSV" in capsys.readouterr().err


def test_an_output_that_was_edited_is_set_aside_and_gives_no_mark(course):
    edited = "id,total\ns02,6\n"
    text_file(course / "marks" / "hw.csv", edited)
    assert "hw-edited-1.csv, and no mark is read from it" in mark(course)
    assert (course / "marks" / "hw-edited-1.csv").read_text(encoding="utf-8") == edited
    assert totals(course)["s02"] == "4"
    assert "You had edited" not in mark(course)


def test_the_page_has_each_answer_with_its_pictures_and_nothing_that_runs(course, tmp_path):
    text = (
        '![a](attachment:my%20plot.png) <img src="attachment:b.png" onerror="x()"> '
        "![c](attachment:gone.png) ![d](https://example.org/d.png) [e](javascript:x) <script>x"
    )
    notebook = work(course, 2, text)
    pictures = {"my plot.png": {"image/png": ["AA\n", "AA"]}, "b.png": {"image/jpeg": "BBBB"}}
    cell(notebook, "1-written-answer").attachments = pictures
    mark(course, zipped(tmp_path / "b", {"s03.ipynb": notebook}))
    page = answers_page(course).main
    sources = [picture["src"] for picture in page.select("img")]
    assert sources == ["data:image/png;base64,AAAA", "data:image/jpeg;base64,BBBB"]
    assert not page.select("script, a, [onerror]")
    assert page.text.count("is not in the file") == 2
    assert page.text.count("The absolute correlation is right") == 2


def test_an_answer_in_another_place_is_found_and_a_lost_cell_is_no_zero(new, tmp_path):
    course = new("ids")
    blank = handout(course)
    blank.cells.insert(0, new_markdown_cell("Hand this in by Friday."))
    nbformat.write(blank, course / "release" / "hw" / "hw.ipynb")
    elsewhere = work(course, 0)
    elsewhere.cells.insert(0, new_markdown_cell("My answer is up here."))
    lost = work(course, 1)
    lost.cells.remove(cell(lost, "1-written-answer"))
    files = {"s01.ipynb": elsewhere, "s02.ipynb": lost, "s03.ipynb": work(course, 2)}
    mark(course, zipped(tmp_path / "z", files))
    assert totals(course) == {"s01": "", "s02": "", "s03": "4"}
    assert rows_by_hand(course)[0]["answer"] == "'My answer is up here."
