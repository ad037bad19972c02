"""Courses that earlier releases made."""

import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.course.homework.instructor import (
    cell,
    files_in,
    handout,
    mark,
    pages,
    right_values,
    rows_by_hand,
    saved,
    set_homework,
    text_file,
    totals,
)
from tests.course.homework.student import filled

pytestmark = pytest.mark.slow

# Release d82c60b set `06.1=4 09.a` for Canvas, marked submissions.zip and late.zip, and wrote these
# totals out of 100. Marks, comments, extra credit and a late penalty were put into nbgrader's
# gradebook. 105 has a total from the platform, 106 Canvas's 0, and 107 one typed into the sheet.
RELEASED_TOTALS = {"101": "95", "102": "85", "104": "55", "105": "70", "107": "EX"}


def unpacked(name, folder):
    with zipfile.ZipFile(Path(__file__).with_name(name)) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def course(tmp_path):
    return unpacked("course-d82c60b.zip", tmp_path) / "course"


def canvas_totals(course, *words):
    rows = "".join(f"Student,10{n},s0{n},A,\n" for n in range(1, 8))
    text = f"Student,ID,SIS Login ID,Section,hw (8)\nPoints Possible,,,,100.00\n{rows}"
    mark(course, *words, "--students", text_file(course.parent / "export.csv", text))
    return totals(course, "ID", "hw (8)")


def test_a_course_is_migrated_once_with_a_backup_and_its_marks_and_comments(course):
    before = files_in(course)
    summary = mark(course)
    assert "Migrated the marks and comments of hw, hw2" in summary
    assert "102 (Student, 2): Your mark for problem 2 written counts, but it was" in summary
    assert not (course / "marks" / "hw.csv").exists()
    after = files_in(course)
    with zipfile.ZipFile(course / "before-migration.zip") as backup:
        for name in (name for name in before if before[name] != after.get(name)):
            assert backup.read(name) == before[name]
    assert after["nbgrader_config.py"].split() == [
        *b'c = get_config() c.CourseDirectory.course_id = "regcore"'.split(),
        *b"c.Execute.timeout = 60".split(),
    ]
    assert "Migrated" not in mark(course)
    assert files_in(course) == after
    assert canvas_totals(course) == RELEASED_TOTALS
    feedback = str(json.loads(pages(course)["student1_101_5001_hw-feedback.ipynb"]))
    for text in ("Neat code.", "Say why, with λ;", "It is below", "def my_ridge"):
        assert text in feedback
    assert "'Not marked yet." in [row["answer"] for row in rows_by_hand(course)]


def test_its_earlier_zips_change_no_mark_when_they_are_given_again(course):
    assert canvas_totals(course, course.parent / "submissions.zip") == RELEASED_TOTALS
    assert canvas_totals(course, course.parent / "late.zip") == RELEASED_TOTALS


def test_its_handout_still_runs_and_is_marked(course, desk):
    mark(course)
    solved = nbformat.read(course / "source/hw/hw.ipynb", 4)
    answers = {"1-answer": cell(solved, "1-answer").source, "2-answer": right_values(course, 2, 2)}
    late = desk.run_all(filled(handout(course), answers, "s03"))
    assert canvas_totals(course, saved(course.parent / "s03.ipynb", late))["103"] == "80"


def test_what_nbgrader_marked_is_kept_with_a_cell_that_the_instructor_added(course):
    (course / "autograded/s01/hw2/hw2.ipynb").unlink()
    for words in ([], [course / "submitted"]):
        mark(course, *words, "--name", "hw2")
        assert "s01,,6.5" in (course / "marks" / "hw2.csv").read_text(encoding="utf-8")


def test_without_its_gradebook_a_course_is_left_as_it_is(course, capsys):
    (course / "gradebook.db").unlink()
    before = files_in(course)
    with pytest.raises(SystemExit):
        mark(course)
    assert "put its gradebook at" in capsys.readouterr().err
    assert files_in(course) == before


def test_a_homework_of_3f8e423_is_left_to_nbgrader_and_its_tests_still_run(tmp_path, capsys):
    """Made with `regcore homework course 06.1 03.a shrink --name old --seed 7 --from …`."""
    course = unpacked("course-3f8e423.zip", tmp_path)
    before = files_in(course)
    set_homework(course, "07.a")
    with pytest.raises(SystemExit):
        mark(course, "--name", "old")
    assert "install nbgrader and use `nbgrader autograde`" in capsys.readouterr().err
    assert before.items() <= files_in(course).items()
    solved = NotebookClient(nbformat.read(course / "source/old/old.ipynb", 4)).execute()
    outputs = [output for each in solved.cells for output in each.get("outputs", ())]
    assert "error" not in [output.output_type for output in outputs]
    assert sum("✓" in output.get("text", "") for output in outputs) >= 4
