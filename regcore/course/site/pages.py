"""From a notebook, with its saved outputs, to the body of its page."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from regcore.course.checker.verdict import help_with
from regcore.course.lessons import Lesson
from regcore.course.lessons.notebook_files import read
from regcore.course.lessons.stubs import CHECK
from regcore.course.typesetting import as_html

_RUN_HINT = re.compile(r" Choose Run ▸ Run All Cells[^.]*\.")
_INSTALLED_ONLY = "*The next part needs the installed course, and does not run in the web edition.*"
WORKBENCH = "explore.Workbench()"


def body(
    path: Path, replaced: Mapping[int, str], *, live: bool, only: str | None = None
) -> BeautifulSoup:
    """`replaced` has the HTML for some cells, by number. `only` keeps the cells with that tag."""
    cells = []
    for number, cell in enumerate(read(path).cells):
        tags = cell.metadata.get("tags", ())
        hidden = "live-only" in tags or ("needs-sliders" in tags and not live)
        if hidden or (only and only not in tags):
            continue
        if number in replaced:
            cell.metadata["transient"] = {"remove_source": True}
            cell.outputs = [_shown(replaced[number])]
            cells.append(cell)
        else:
            cells += _for_reading(cell, Lesson(path), live=live)
    page = as_html(cells)
    for heading in page.select("h1, h2, h3"):
        heading["id"] = "-".join(re.findall(r"\w+", heading.text.lower()))
    for table in page.select("table"):
        table.wrap(page.new_tag("div", attrs={"class": "table"}))
    return page


def _for_reading(cell: NotebookNode, lesson: Lesson, *, live: bool) -> Iterator[NotebookNode]:
    if cell.cell_type == "markdown":
        cell.source = re.sub(r"(\]\(\w+)\.ipynb", r"\1.html", _RUN_HINT.sub("", cell.source))
    elif _is_set_up(cell.source):
        return
    elif check := CHECK.search(cell.source):
        cell.source = cell.source[: check.start()].strip()
        cell.outputs = [_shown(help_with(lesson.exercises[check[2]], check[1]))]
    elif live and "installed-only" in cell.metadata.get("tags", ()):
        yield new_markdown_cell(_INSTALLED_ONLY)
    yield cell


def _is_set_up(source: str) -> bool:
    """Whether it is the lesson's first code, which only imports."""
    imports = (isinstance(line, ast.Import | ast.ImportFrom) for line in ast.parse(source).body)
    return " as explore" in source and all(imports)


def _shown(html: str) -> NotebookNode:
    output: NotebookNode = new_output("display_data", {"text/html": html})
    return output
