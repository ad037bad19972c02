"""The zips, sheets and feedback of Canvas and Moodle."""

import os

import nbformat
import pytest

from tests.course.homework.instructor import (
    files_in,
    mark,
    mark_by_hand,
    pages,
    rows_by_hand,
    rows_of,
    saved,
    text_file,
    totals,
    work,
    zipped,
)
from tests.course.homework.platforms import CANVAS, MOODLE

pytestmark = pytest.mark.slow


def canvas_totals(course):
    return totals(course, "ID", "HW (8)")


def canvas_export(folder, first="", second=""):
    text = CANVAS.replace("4.00,,80", f"4.00,{first},80").replace("EX,,", f"EX,{second},")
    return ["--students", text_file(folder / "export.csv", text)]


@pytest.fixture
def canvas(new, tmp_path):
    """101 has 4 points and 102 has 2, and those totals have been written."""
    course = new("canvas")
    files = {"a_101_1_hw.ipynb": work(course, 0), "b_102_2_hw.ipynb": work(course, 1, wrong=True)}
    mark(course, zipped(tmp_path / "z", files))
    assert canvas_totals(course) == {"101": "4", "102": "2"}
    return course


def test_canvas_gets_its_own_sheet_back_and_feedback_under_its_names(new, tmp_path):
    course = new("canvas")
    files = {
        "ones_101_5001_hw-1.ipynb": work(course, 0),
        "ones_101_5002_notes.pdf": b"%PDF",
        "22_LATE_102_5003_s01_12_34_copy.txt": work(course, 1, wrong=True),
        "threes_103_text.html": "<p>Sorry</p>",
        "other_999_5004_hw.ipynb": work(course, 2),
    }
    export = text_file(tmp_path / "export.csv", CANVAS)
    summary = mark(course, zipped(tmp_path / "s.zip", files), "--students", export)
    assert (course / "marks" / "hw.csv").read_text(encoding="utf-8").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,HW (8)",
        "Points Possible,,,,,6.00",
        '"One, S",101,0071,s01,A,4',
        "'=2+2,102,0072,s02,A,2",
    ]
    assert "103 (Three, S): The file is not a notebook." in summary
    assert "other_999_5004_hw.ipynb: The class list has no such student" in summary
    assert "Student, Test" not in summary
    for name in ("ones_101_5001_hw-feedback.ipynb", "22_LATE_102_5003_hw-feedback.ipynb"):
        nbformat.validate(nbformat.reads(pages(course)[name], 4))


def test_another_mark_on_the_platform_is_a_conflict_that_only_the_flag_overrules(canvas, tmp_path):
    export = canvas_export(tmp_path, "4.00", "0.00")
    assert "102 (=2+2): Canvas has 0.00, we have 2" in mark(canvas, *export)
    assert canvas_totals(canvas) == {"101": "4"}
    mark(canvas, *canvas_export(tmp_path, "4.00", "0.00"), "--overrule")
    assert canvas_totals(canvas) == {"101": "4", "102": "2"}
    mark(canvas, *canvas_export(tmp_path, "EX", "N/A"))
    assert canvas_totals(canvas) == {"102": "2"}


def test_a_later_sheet_needs_a_fresh_export_and_no_stale_one_is_left(canvas, tmp_path):
    export = canvas_export(tmp_path)
    os.utime(export[1], (0, 0))
    mark_by_hand(canvas, "102", "extra", "1")
    for words in ([], [], export):
        assert "download a fresh export" in mark(canvas, *words)
        assert not (canvas / "marks" / "hw.csv").exists()
    mark(canvas, *canvas_export(tmp_path))
    assert canvas_totals(canvas) == {"101": "4", "102": "3"}


def test_a_wrong_column_does_not_stick(canvas, tmp_path):
    assert "Conflicts" in mark(canvas, *canvas_export(tmp_path), "--column", "Quiz")
    mark(canvas, *canvas_export(tmp_path))
    assert canvas_totals(canvas) == {"101": "4", "102": "2"}


def test_a_late_file_is_answered_under_the_name_of_the_upload(canvas, tmp_path):
    mark(canvas, saved(tmp_path / "mail" / "s02.ipynb", work(canvas, 1)))
    assert "Total: 4 of 6" in pages(canvas)["b_102_2_hw-feedback.ipynb"]


def test_anonymous_files_go_by_the_id_in_them_which_only_one_may_claim(new, tmp_path):
    course = new("canvas")
    files = {
        f"anon_aB3d{n}_500{n}_hw.ipynb": work(course, position)
        for n, position in enumerate([0, 1, 1])
    }
    summary = mark(course, zipped(tmp_path / "s.zip", files))
    assert canvas_totals(course) == {"101": "4"}
    assert summary.count("It holds the id of 102") == 2
    assert list(pages(course)) == ["anon_aB3d0_5000_hw-feedback.ipynb"]


def test_moodle_in_another_language_and_zipped_again_on_a_mac(new, tmp_path):
    course = new("moodle")
    first = "学生 一_901_assignsubmission_file/"
    files = {
        f"all/{'#' * 10}_901_assignsubmission_file/hw.ipynb": work(course, 0),
        "all/S Two_902_assignsubmission_file_hw.ipynb": work(course, 1, wrong=True),
        "__MACOSX/all/._S Two_902_assignsubmission_file_hw.ipynb": b"\0",
        "all/.DS_Store": b"\0",
    }
    path = zipped(tmp_path / "s.zip", files)
    path.write_bytes(path.read_bytes().replace(b"#" * 10, "学生 一".encode()))  # UTF-8, unflagged
    assert "totals out of 100 for 2 of 3" in mark(course, path)
    assert [row["Bewertung"] for row in rows_of(course)] == ["66,67", "33,33"]
    assert rows_of(course)[1]["Bewertet"] == "-"
    flat = "S Two_902_assignsubmission_file_"
    assert list(pages(course)) == [f"{first}hw-feedback.html", f"{flat}hw-feedback.html"]
    assert "On Moodle, that is 33.33 of 100." in pages(course)[f"{flat}hw-feedback.html"]


def test_a_late_file_for_moodle_gets_a_name_that_moodle_matches(new, tmp_path):
    course = new("moodle")
    mark(course, saved(tmp_path / "S Two_902_assignsubmission_file" / "hw.ipynb", work(course, 1)))
    mark(course, saved(tmp_path / "mail" / "s03.ipynb", work(course, 2)))
    assert list(pages(course)) == [
        "S Two_902_assignsubmission_file/hw-feedback.html",
        "S Three_903_assignsubmission_file/hw-feedback.html",
    ]


def test_the_worksheet_of_another_assignment_is_refused(new, tmp_path, capsys):
    course = new("moodle")
    mark(course, zipped(tmp_path / "z", {"S Two_902_assignsubmission_file/a": work(course, 1)}))
    before = files_in(course)
    with pytest.raises(SystemExit):
        mark(course, "--students", text_file(tmp_path / "other", MOODLE.replace("in90", "in80")))
    assert "another assignment" in capsys.readouterr().err
    assert files_in(course) == before


def test_canvas_columns_are_found_in_any_order(canvas, tmp_path):
    export = "hw (8),Section,ID,Student\n12.00,,,Points Possible\n,A,101,One\n"
    mark(canvas, "--students", text_file(tmp_path / "export", export))
    assert totals(canvas, "ID", "hw (8)") == {"101": "8"}


def test_a_teams_mark_goes_to_its_members_whichever_of_them_typed_the_id(new, tmp_path):
    course = new("teams")
    files = {
        "Team A_13_assignsubmission_file/hw.ipynb": work(course, 1, "Our answer"),
        "Team C_12_assignsubmission_file/hw.ipynb": work(course, 2),
    }
    assert "Team C_12_assignsubmission_file/hw.ipynb: The" in mark(
        course, zipped(tmp_path / "z", files)
    )
    (row,) = rows_by_hand(course)
    mark_by_hand(course, row["student"], row["part"], "2")
    mark_by_hand(course, "s01", "extra", "-1", "For one member")
    mark(course)
    assert totals(course, "Identifier", "Grade") == {"Participant 11": "5", "Participant 12": "6"}
    assert list(pages(course)) == ["Team A_13_assignsubmission_file/hw-feedback.html"]
    assert "For one member" not in str(pages(course))


def test_a_list_can_be_given_only_when_marking(new, tmp_path):
    course = new("none")
    mark(course, zipped(tmp_path / "s.zip", {"ones_101_1_hw.ipynb": work(course, 0)}))
    export = text_file(tmp_path / "e.csv", CANVAS.replace("HW (8)", "Week 3 (8)"))
    mark(course, "--students", export, "--column", "Week 3")
    assert totals(course, "ID", "Week 3 (8)") == {"101": "4"}
