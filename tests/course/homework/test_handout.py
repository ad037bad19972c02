"""One handout with every problem in it, and one for a large class."""

import json

import pytest

from regcore.course.homework import plain
from regcore.course.homework.setting.catalogue import catalogue
from tests.course.catalogue import EXERCISES, NOTEBOOKS
from tests.course.homework.instructor import (
    SEED,
    handout,
    key_of,
    mark,
    own_file,
    packed_in,
    set_homework,
    text_file,
    totals,
    zipped,
)
from tests.course.homework.student import filled, open_desk, shown

pytestmark = pytest.mark.slow

# matplotlib stays, for the still pictures that only an installed course draws.
AS_IN_THE_BROWSER = """
import sys
for name in "nbformat nbconvert bs4 pandas sklearn scipy".split():
    sys.modules[name] = None
for name in "command key setting marking problems".split():
    sys.modules[f"regcore.course.homework.{name}"] = None
"""


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    root = tmp_path_factory.mktemp("handout")
    course = root / "course"
    everything = catalogue(None, with_written=True)
    students = ["--students", text_file(root / "ids", "student-01\nstudent-02")]
    source = set_homework(course, *everything, "--from", own_file(root), *students)
    return source, handout(course), course


@pytest.fixture(scope="module")
def browser():
    with open_desk() as desk:
        assert desk.execute(AS_IN_THE_BROWSER) == []
        yield desk


def errors(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [output.evalue for output in outputs if output.output_type == "error"]


def test_the_handout_holds_no_solution_result_id_or_seed(homework):
    source, blank, course = homework
    (file,) = (course / "release" / "hw").iterdir()
    packed = packed_in(blank)
    text = json.dumps([file.read_text(encoding="utf-8"), plain.dumps(packed)])
    pairs = zip(source.cells, blank.cells, strict=True)
    solutions = [
        solved.source.removeprefix(stub.source.partition("# YOUR CODE HERE")[0])
        for solved, stub in pairs
        if solved.source != stub.source
    ]
    assert len(solutions) == len(packed["problems"])
    visible = "\n".join(cell.source for cell in blank.cells)
    assert [solution for solution in solutions if solution.strip() in visible] == []
    words = [SEED, "student-0", "(1 + lam)", "The penalty has a factor", "lower variance"]
    assert [word for word in words if word in text] == []
    fields = {name for problem in packed["problems"] for name in problem}
    assert fields == {
        *["names", "cases", "exercise", "examples", "forms", "figure", "variants", "written"]
    }
    variants = [variant for p in packed["problems"] for variant in p.get("variants", ())]
    assert {name for variant in variants for name in variant} == {"data", "listing"}
    assert [e for e in EXERCISES.values() if any(hint in visible for hint in e.hints)] == []


@pytest.mark.parametrize("student", ["", "student-02"])
def test_unanswered_it_runs_with_few_libraries_and_raises_no_error(homework, browser, student):
    notebook = browser.run_all(filled(homework[1], {}, student))
    assert errors(notebook) == []
    parts = [part for part in key_of(homework[2]).parts if part.name]
    assert shown(notebook.cells[-1]).count("○ Missing.") == len(parts)


def test_answered_with_few_libraries_it_earns_every_automatic_point(homework, browser, tmp_path):
    source, _, course = homework
    notebook = browser.run_all(filled(source, {}, "student-01"))
    assert errors(notebook) == []
    assert "✗" not in shown(notebook.cells[-1])
    mark(course, zipped(tmp_path / "z", {"student-01.ipynb": notebook}))
    parts = [part for part in key_of(course).parts if part.name]
    assert totals(course)["student-01"] == str(2 * len(parts))


def test_each_problem_has_a_prompt_that_needs_no_other_file(homework):
    cells = [cell for cell in homework[1].cells if cell.id.startswith("problem-")]
    assert sum(c.id.endswith("-heading") for c in cells) == len(EXERCISES) + len(NOTEBOOKS[1:]) + 1
    for heading, following in zip(cells, cells[1:], strict=False):  # noqa: RUF007
        assert not heading.id.endswith("-heading") or "-prompt" in following.id
    assert not any(".ipynb" in cell.source or "<details>" in cell.source for cell in cells)


def test_for_300_students_it_is_small_and_no_two_have_the_same_data(tmp_path):
    ids = text_file(tmp_path / "ids", "\n".join(f"s{n}" for n in range(300)))
    set_homework(tmp_path, "17.a", "07.a", "19.a", "09.a", "13.a", "--students", ids)  # the largest
    assert (tmp_path / "release" / "hw" / "hw.ipynb").stat().st_size < 2_000_000
    parts = key_of(tmp_path).parts
    assert len({str([part.variant(position) for part in parts]) for position in range(300)}) == 300
