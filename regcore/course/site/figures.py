"""A lesson's figures, recorded from the same code that Python runs for them on the page."""

import ast
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from threadpoolctl import threadpool_limits

from regcore.course.lessons.needed_code import needed_by
from regcore.course.lessons.notebook_files import read
from regcore.course.live import Explorer, Question
from regcore.course.live.export import still
from regcore.course.live.view import view_of
from regcore.course.live.web.recording import Recording, record


@dataclass(frozen=True)
class FigureCell:
    """`id` names it in links, and outlasts changes to the lesson. `name` is that of its files."""

    source: str
    id: str
    name: str
    title: str
    code: str
    on_front_page: bool

    def explorer(self) -> Explorer:
        *statements, last = ast.parse(self.code).body
        names: dict[str, Any] = {}
        exec(compile(ast.Module(statements, []), self.name, "exec"), names)
        made: Explorer = eval(ast.unparse(last), names)
        return made


@dataclass(frozen=True)
class PageFigure:
    cell: FigureCell
    recording: Recording
    preview: bytes  # a PNG
    question: Question | None
    deciding: str  # the settings that answer the question, as in an address


def figure_cells(lesson: Path) -> list[FigureCell]:
    found = []
    earlier = list[str]()
    seen = Counter[str]()
    heading = ""
    for cell in read(lesson).cells:
        tags = cell.metadata.get("tags", ())
        if "live-only" in tags:
            continue
        if cell.cell_type == "markdown":
            heading = [heading, *re.findall(r"(?m)^#+ (.+)", cell.source)][-1]
        elif call := re.match(r"explore\.(\w+)\(", cell.source):
            seen[call[1]] += 1
            short = f"{call[1]}-{seen[call[1]]}".removesuffix("-1")
            names = f"figure-{short}", f"{lesson.name[:2]}-{short}", re.sub("[$*`]", "", heading)
            code = f"{needed_by(cell.source, earlier)}\n{cell.source}"
            found.append(FigureCell(cell.source, *names, code, "front-page" in tags))
        elif cell.cell_type == "code":
            earlier.append(cell.source)
    return found


def recorded(lesson: Path) -> list[PageFigure]:
    print(f"recording the figures of {lesson.stem}", flush=True)
    figures = []
    with threadpool_limits(1):  # each core has a lesson of its own
        for cell in figure_cells(lesson):
            try:
                explorer = cell.explorer()
                also = [explorer.deciding.values] if explorer.question else []
                recording = record(explorer, cell.name, also, every_slider=cell.on_front_page)
            except Exception as error:
                raise ValueError(f"{cell.name} of {lesson.stem} failed with {error!r}") from error
            preview = still(view_of(explorer))
            deciding = urlencode(also[0]) if also else ""
            figures.append(PageFigure(cell, recording, preview, explorer.question, deciding))
    return figures
