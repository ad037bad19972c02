"""A lesson's slides, divided at its headings."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from regcore.course.outline.blocks import Block, Prose

NEXT_LINK = "next-link"  # the tag of a link to the next lesson, which is wrong outside the course
_FENCE_OR_HEADING = re.compile(r"^```(?s:.*?)^```|^#{1,6} +(.+)", re.MULTILINE)


@dataclass
class Section:
    """From one heading to the next, of any level."""

    heading: str
    blocks: list[Block] = field(default_factory=list)


def headings_in(text: str) -> list[re.Match[str]]:
    """The first group of each has its words."""
    return [match for match in _FENCE_OR_HEADING.finditer(text) if match[1]]


def sections_of(blocks: Iterable[Block]) -> list[Section]:
    sections = [Section("")]
    for block in blocks:
        if block.slide_type == "skip" or NEXT_LINK in block.tags:
            continue
        for heading, piece in _pieces(block):
            if heading:
                sections.append(Section(heading))
            sections[-1].blocks.append(piece)
    return [section for section in sections if section.blocks]


def _pieces(block: Block) -> Iterator[tuple[str, Block]]:
    """The block, cut before each heading. A heading with no text of its own joins the next."""
    if not isinstance(block, Prose) or block.cell.cell_type == "raw" or block.slide_type == "notes":
        yield "", block
        return
    text = block.cell.source
    headings = {0: ""}
    start = 0
    end_of_heading = 0
    for match in headings_in(text):
        if text[end_of_heading : match.start()].strip():
            start = match.start()
        headings[start] = match[1].strip()
        end_of_heading = match.end()
    for start, end in itertools.pairwise([*headings, len(text)]):
        piece = block.with_text(text[start:end].strip("\n"))
        if start:
            piece.cell.metadata.pop("slideshow", None)
        yield headings[start], piece
