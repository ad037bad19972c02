"""An instructor's lesson: the cells of the authoring guide, saved without having been run."""

import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.course.catalogue import ROOT

GUIDE = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")


def write_notebook(path, *sources):
    """A source that starts with "# " or "## " and has one line is a heading."""
    cells = []
    for source in sources:
        is_heading = re.fullmatch(r"##? .*", source)
        cells.append(new_markdown_cell(source) if is_heading else new_code_cell(source))
    nbformat.write(new_notebook(cells=cells), path)
    return path


def write_own_lesson(folder):
    """Returns the path of a plan that has all of it."""
    code = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    write_notebook(folder / "steps.ipynb", "# Ridge on steps", *code)
    (folder / "week.txt").write_text("# Week 1\nsteps.ipynb 20", encoding="utf-8")
    return folder / "week.txt"
