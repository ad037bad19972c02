"""`make notebooks`: run the lessons, store their outputs reproducibly, and record the revision."""

import sys
from collections.abc import Sequence
from pathlib import Path

from regcore.course.lectures.plan import Part, read_plan
from regcore.course.lessons import course_notebooks
from regcore.course.lessons.notebook_files import PYTHON_METADATA, read, write
from regcore.course.lessons.revisions import STAMP, fingerprint, record
from regcore.course.lessons.work import ANSWERS, BOARD
from regcore.course.outline import run_outline
from tools.navigation import README, with_lesson_table, write_navigation


def refresh(path: Path, course: Sequence[Part] = ()) -> None:
    """A notebook that fails is left as it was."""
    notebook = read(path)
    write_navigation(notebook, path.name, list(course))
    outline = run_outline(notebook, path)
    outline.require_success(outline.blocks)
    for cell in notebook.cells:
        for key in (ANSWERS, BOARD):  # the author's own, from `make edit`
            cell.metadata.pop(key, None)
    notebook.metadata.update(PYTHON_METADATA)
    notebook.metadata[STAMP] = fingerprint(notebook)
    record(notebook, notebook)
    write(path, notebook, replace=True)


def main(numbers: Sequence[str]) -> None:
    course = read_plan("everything").parts
    for path in course_notebooks():
        if not numbers or path.name.startswith(tuple(numbers)):
            refresh(path, course)
            print(f"refreshed {path.name}")
    README.write_text(with_lesson_table(README.read_text("utf-8"), course), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
