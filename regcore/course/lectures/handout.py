"""`regcore handout`: the slides of a notebook as one page to print, which loads nothing else."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import jinja2
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from regcore.course.files import write_whole
from regcore.course.lectures.sections import slide_type, without_directions
from regcore.course.lectures.speaker_notes import BOLD, Note, note_html, notes_for
from regcore.course.typesetting import as_html, math_font

_MARK = b'<meta name="generator" content="regcore handout">'
_NOT_ON_PAPER = {"live-only", "needs-sliders"}


def write_handout(notebook: NotebookNode, source: Path, file: Path, *, with_notes: bool) -> None:
    """The notebook runs in the folder of `source`, the file that it came from."""
    _require_free(file)
    cells = [c for c in notebook.cells if _NOT_ON_PAPER.isdisjoint(c.metadata.get("tags", ()))]
    code = (cell.source if cell.cell_type == "code" else "" for cell in cells)
    noted = list(zip(cells, notes_for(list(code)), strict=True))
    _run(noted, source)
    body = _body(list(_printed(noted, with_notes=with_notes)), source.parent)
    layout = Path(__file__).with_name("handout.html").read_text(encoding="utf-8")
    page = jinja2.Template(layout, autoescape=True).render(
        title=body.h1.text if body.h1 else source.stem,
        with_notes=with_notes,
        body=body,
        math_font=math_font(body),
    )
    _require_free(file)
    write_whole(file, page.encode(), replace=file.exists())


def _require_free(file: Path) -> None:
    if file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"end the name {file} with .html; a browser can then print it to PDF")
    if not file.parent.is_dir():
        raise ValueError(f"there is no folder {file.parent}")
    if file.exists() and not (file.is_file() and _MARK in file.read_bytes()[:200]):
        raise ValueError(f"{file} is in use and is not an earlier handout; name a new file")


def _run(noted: list[tuple[NotebookNode, Note]], source: Path) -> None:
    """Paper has no buttons, so a figure is also pictured at the presets that its note presses."""
    cells, pictured = [], set()
    for cell, note in noted:
        press = note.get("press", "")
        names = [] if press in pictured else BOLD.findall(press)
        pictured.add(press)
        if cell.cell_type == "code":
            choose = f"import regcore.course.lectures.pictures as _; _.show_with({names!r})"
            cells += [new_code_cell(choose), cell]
    notebook, where = new_notebook(), {"metadata": {"path": source.parent}}
    notebook.cells = cells
    try:
        NotebookClient(notebook, coalesce_streams=True, resources=where).execute()
    except CellExecutionError as error:
        raise ValueError(f"{source} failed with {error.ename}: {error.evalue}") from error


def _printed(noted: list[tuple[NotebookNode, Note]], *, with_notes: bool) -> Iterator[NotebookNode]:
    for cell, note in noted:
        kind = slide_type(cell)
        if kind == "skip" or (kind == "notes" and not with_notes):
            continue
        if cell.cell_type == "raw":
            cell.update(cell_type="markdown", source=textwrap.indent(cell.source, "    "))
        elif cell.cell_type == "markdown":
            cell.source = without_directions(cell.source)
        elif any(_is_picture(output) for output in cell.get("outputs", ())):
            cell.metadata["transient"] = {"remove_source": True}
            if with_notes and note:
                html = f'<div class="note">{note_html(note)}</div>'
                cell.outputs.insert(0, new_output("display_data", {"text/html": html}))
        cell.source = re.sub(r"\A%%lesson .*\n", "", cell.source)
        yield cell


def _is_picture(output: NotebookNode) -> bool:
    data = output.get("data", {})
    return "image/png" in data or data.get("text/html", "").startswith("<figure>")


def _body(cells: list[NotebookNode], folder: Path) -> BeautifulSoup:
    page = as_html(cells, folder)
    for cell, block in zip(cells, page.select(".cell.border-box-sizing"), strict=True):
        block["class"] = "note" if slide_type(cell) == "notes" else "cell"
    for link in page.select("a:not([href^='http'])"):
        link.unwrap()
    for answer in page.select("details"):
        answer["open"] = ""
    return page
