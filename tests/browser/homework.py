"""A homework from the handout to its mark, done in a browser."""

import nbformat

from tests.course.homework.instructor import (
    cell,
    mark,
    own_file,
    right_values,
    set_homework,
    text_file,
    totals,
)
from tests.course.homework.student import shown

MODEL = "() => jupyterapp.shell.currentWidget.model.toJSON()"
EDIT = """([number, source]) =>
    jupyterapp.shell.currentWidget.model.sharedModel.cells[number].setSource(source)"""
COMPUTED = """\
%config InlineBackend.figure_format = "svg"
X, y, lam = homework.data(3)

selected = np.nonzero(regcore.lasso(X, y, lam).w)  
lam_max = np.abs(X.T @ (y - y.mean())).max()

"""  # noqa: W291


def set_for_two(root):
    """Returns the course, and what s02 would type into each cell."""
    course = root / "course"
    students = text_file(root / "ids.txt", "s01\ns02\n")
    words = ["06.1", "08.a", "09.a", "16.a", "shrink", "--no-written", "--from", own_file(root)]
    source = set_homework(course, *words, "--students", students)
    typed = {f"problem-{n}-answer": cell(source, f"{n}-answer").source for n in (1, 5)}
    typed |= {f"problem-{n}-answer": right_values(course, 1, n) for n in (2, 4)}
    typed["student-id"] = 'student_id = "s02"\nhomework.use_id(student_id)'
    return course, typed | {"problem-3-answer": COMPUTED}


def work_through(notebook, typed):
    def run_all():
        cells = nbformat.from_dict(notebook.run_all().page.evaluate(MODEL)).cells
        outputs = [output for cell in cells for output in cell.get("outputs", ())]
        assert [output for output in outputs if output.output_type == "error"] == []
        return cells

    cells = run_all()
    assert shown(cells[-1]).count("○ Missing.") == 8
    for number, each in enumerate(cells):
        if each.id in typed:
            notebook.page.evaluate(EDIT, [number, typed[each.id]])
    cells = run_all()
    assert shown(cells[-1]).count("✓ Answered and saved.") == 8
    assert "<Explorer" in shown(*cells)
    notebook.command("docmanager:save")


def assert_full_marks(course, file):
    mark(course, file)
    assert totals(course) == {"s01": "", "s02": "16"}
