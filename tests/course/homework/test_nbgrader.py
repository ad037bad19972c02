"""nbgrader's own commands, in a course that release 3f8e423 made."""

import csv
import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from tests.course.homework.instructor import (
    cell,
    handout,
    mark,
    mark_by_hand,
    nbgrader,
    set_homework,
    totals,
)
from tests.course.homework.student import filled

pytestmark = pytest.mark.slow

# Made by that release with `regcore homework course 06.1 03.a shrink --name old --seed 7 --from`
# the manual's file, and then `nbgrader generate_assignment old`.
OLD_COURSE = Path(__file__).with_name("course-3f8e423.zip")


def hand_in(course, student, name, content):
    (folder := course / "submitted" / student / name).mkdir(parents=True)
    text = content if isinstance(content, str) else json.dumps(content)
    (folder / f"{name}.ipynb").write_text(text, encoding="utf-8")


def exported(course, name):
    nbgrader(course, "export")
    rows = csv.DictReader((course / "grades.csv").read_text(encoding="utf-8").splitlines())
    return {row["student_id"]: row["score"] for row in rows if row["assignment"] == name}


def answers(source):
    return {f"{n}-answer": cell(source, f"{n}-answer").source for n in (1, 2)}


@pytest.fixture
def course(tmp_path):
    with zipfile.ZipFile(OLD_COURSE) as archive:
        archive.extractall(tmp_path / "course")
    return tmp_path / "course"


def test_an_old_homework_is_marked_as_before_beside_a_new_one(course, capsys):
    set_homework(course, "07.a")
    source, blank = (nbformat.read(course / s / "old/old.ipynb", 4) for s in ("source", "release"))
    right = answers(source) | {"3-answer": cell(source, "3-answer").source}
    hand_in(course, "s01", "old", filled(blank, right))
    hand_in(
        course, "s02", "old", filled(blank, right | {"3-answer": "my_shrink = lambda w, lam: w"})
    )
    nbgrader(course, "autograde", "old")
    nbgrader(course, "generate_feedback", "old")
    assert exported(course, "old") == {"s01": "8.0", "s02": "6.0"}
    marked = nbformat.read(course / "autograded/s01/old/old.ipynb", 4)
    assert "image/png" in cell(marked, "2-figure").outputs[0].data
    assert "Test cell" in (course / "feedback/s02/old/old.html").read_text(encoding="utf-8")
    with pytest.raises(SystemExit):
        mark(course, "--name", "old")
    assert "mark it with `nbgrader autograde`" in capsys.readouterr().err


def test_autograde_runs_nothing_of_a_new_homework(course, tmp_path, desk):
    source = set_homework(course, "06.1", "07.a")
    trace = tmp_path / "it ran"
    right = desk.run_all(
        filled(handout(course), answers(source) | {"2-written-answer": "Why not?"})
    )
    right.cells += [cell(right, "1-answer"), new_code_cell(f"open({str(trace)!r}, 'w').close()")]
    right.metadata = {}
    hand_in(course, "s01", "hw", "{")
    hand_in(course, "s02", "hw", right)
    hand_in(course, "s03", "hw", desk.run_all(handout(course)))
    assert "s01: The file is damaged." in nbgrader(course, "autograde", "hw")
    assert exported(course, "hw") == {"s01": "", "s02": "", "s03": "0.0"}
    mark_by_hand(course, "s02", "problem-2-written", 1)
    nbgrader(course, "generate_feedback", "hw")
    assert "Total: 7 of 8" in (course / "feedback/s02/hw/hw.html").read_text(encoding="utf-8")
    mark(course, course / "submitted")
    assert totals(course) == {"s01": "", "s02": "7", "s03": "0"}

    (course / "keys" / "hw.json").unlink()
    assert "hw.json is missing" in nbgrader(course, "autograde", "hw", "--force", fails=True)
    (course / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'regcore'", "utf-8")
    right.cells = right.cells[:-2] + right.cells[-1:]
    hand_in(course, "s04", "hw", right)
    assert "No such kernel" in nbgrader(course, "autograde", "hw", "--student", "s04", fails=True)
    assert not trace.exists()
