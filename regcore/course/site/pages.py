"""From a notebook to the body of its page."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup, Tag
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from regcore.course.site.figure_code import code_for

_RUN_HINT = re.compile(r" Choose Run ▸ Run All Cells[^.]*\.")
_INSTALLED_ONLY = "*The next part needs the installed course, and does not run in the web edition.*"
_FIGURE = "explore."


def run(path: Path, site: Path, *, live: bool) -> NotebookNode:
    """The cells that belong on a page, with each explorer shown as a gallery of its presets."""
    print(f"building {path.stem}.html", flush=True)
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    hidden = {"live-only"} if live else {"live-only", "needs-sliders"}
    cells = [cell for cell in notebook.cells if hidden.isdisjoint(_tags(cell))]
    setup = f"from regcore.course.site import gallery; gallery.install({path.stem!r})"
    notebook.cells = [nbformat.v4.new_code_cell(setup), *cells]
    client = NotebookClient(notebook, coalesce_streams=True, resources={"metadata": {"path": site}})
    try:
        asyncio.run(client.async_execute())  # execute() would leave a loop open in each thread
    except CellExecutionError as error:
        raise ValueError(f"{path.stem} failed with {error.ename}: {error.evalue}") from error
    del notebook.cells[0]
    _name_figures(notebook.cells)
    return notebook


def front_page(first_lesson: NotebookNode) -> NotebookNode:
    front = deepcopy(first_lesson)
    front.cells = [cell for cell in front.cells if "front-page" in _tags(cell)]
    return front


def body(notebook: NotebookNode, *, live: bool) -> BeautifulSoup:
    shown = nbformat.v4.new_notebook(cells=list(_for_reading(notebook, live=live)))
    shown.metadata = notebook.metadata
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    page = BeautifulSoup(exporter.from_notebook_node(shown)[0], "html.parser")
    for heading in page.select("h1, h2, h3"):
        heading["id"] = "-".join(re.findall(r"\w+", heading.text.lower()))
    for table in page.select("table"):
        table.wrap(page.new_tag("div", attrs={"class": "table"}))
    return page


def _for_reading(notebook: NotebookNode, *, live: bool) -> Iterator[NotebookNode]:
    for cell in deepcopy(notebook.cells):
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(\]\(\w+)\.ipynb", r"\1.html", _RUN_HINT.sub("", cell.source))
        elif live and "installed-only" in _tags(cell):
            yield nbformat.v4.new_markdown_cell(_INSTALLED_ONLY)
        elif cell.source.startswith(_FIGURE):
            cell.metadata["transient"] = {"remove_source": True}
        yield cell


def _name_figures(cells: list[NotebookNode]) -> None:
    """Give each gallery its code, and a name for links that outlasts changes to the lesson."""
    code, seen = [cell for cell in cells if cell.cell_type == "code"], Counter[str]()
    for number, cell in enumerate(code):
        if call := re.match(rf"{re.escape(_FIGURE)}(\w+)", cell.source):
            data = cell.outputs[-1].data
            gallery = BeautifulSoup(data.get("text/html", ""), "html.parser").div
            if isinstance(gallery, Tag):
                seen[call[1]] += 1
                gallery["id"] = f"figure-{call[1]}-{seen[call[1]]}".removesuffix("-1")
                gallery["data-code"] = code_for(cell.source, [c.source for c in code[:number]])
                data["text/html"] = str(gallery)


def _tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", ()))
