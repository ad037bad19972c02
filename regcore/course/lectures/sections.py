"""A notebook's slides, divided at its headings."""

import itertools
import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from nbformat import NotebookNode

_FENCE_OR_HEADING = re.compile(r"^```(?s:.*?)^```|^(#{1,6}) +(.+)", re.MULTILINE)
# These speak to a reader of the whole lesson, and would be wrong in a lecture.
_FOR_READERS = re.compile(r"\n\n(\*\*Next:\*\* |\*The core takes ).*")
_SHOWS_ONLY = re.compile(r"\s*(explore|questions)\.")


@dataclass
class Section:
    """From one heading to the next, of any level. Each cell has its place in the notebook."""

    heading: str
    cells: list[tuple[int, NotebookNode]] = field(default_factory=list)


def slide_type(cell: NotebookNode) -> str | None:
    kind: str | None = cell.metadata.get("slideshow", {}).get("slide_type")
    return kind


def with_slide_type(cell: NotebookNode, kind: str | None) -> NotebookNode:
    copy = deepcopy(cell)
    copy.metadata.pop("slideshow", None)
    copy.metadata.update({"slideshow": {"slide_type": kind}} if kind else {})
    return copy


def without_directions(text: str) -> str:
    return _FOR_READERS.sub("", text)


def set_up_in(cells: Iterable[NotebookNode]) -> list[NotebookNode]:
    """The code that later cells may need. Figures and questions define nothing."""
    code = (cell for cell in cells if cell.cell_type == "code" and cell.source.strip())
    return [cell for cell in code if not _SHOWS_ONLY.match(cell.source)]


def sections_of(notebook: NotebookNode) -> list[Section]:
    sections = [Section("")]
    for place, cell in enumerate(notebook.cells):
        if slide_type(cell) == "skip" or not cell.source.strip():
            continue
        for heading, piece in _pieces(cell):
            if heading:
                sections.append(Section(heading))
            sections[-1].cells.append((place, piece))
    return [section for section in sections if section.cells]


def _pieces(cell: NotebookNode) -> Iterator[tuple[str, NotebookNode]]:
    """The cell, cut before each heading. A heading with no text of its own joins the next."""
    if cell.cell_type != "markdown" or slide_type(cell) == "notes":
        yield "", cell
        return
    text = without_directions(cell.source)
    headings = {0: ""}
    start = 0
    end_of_heading = 0
    for match in (match for match in _FENCE_OR_HEADING.finditer(text) if match[1]):
        if text[end_of_heading : match.start()].strip():
            start = match.start()
        headings[start] = match[2].strip()
        end_of_heading = match.end()
    for start, end in itertools.pairwise([*headings, len(text)]):
        piece = with_slide_type(cell, None if start else slide_type(cell))
        piece.source = text[start:end].strip("\n")
        yield headings[start], piece
