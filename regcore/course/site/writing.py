"""The site's own files: a page for each lesson and each figure, and what they all load."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import jinja2
from bs4 import BeautifulSoup

from regcore.course.lessons.notebook_files import read
from regcore.course.live.scripts import joined
from regcore.course.live.web import markup
from regcore.course.site import pages
from regcore.course.site.figures import PageFigure
from regcore.course.typesetting import math_font

STYLESHEET = "regcore-site.css"
_HERE = Path(__file__).parent
_PANEL = _HERE.parent / "own_data" / "browser"
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"), autoescape=True
)
_COURSE = "An interactive course on regularization in machine learning."


@dataclass
class Site:
    """`worker` is the address of Python, and `url` that of the site. Each may be empty."""

    root: Path
    figures: Mapping[Path, list[PageFigure]]
    worker: str
    url: str
    repository: str

    def write(self) -> None:
        first = next(iter(self.figures))
        for lesson, figures in self.figures.items():
            self._lesson(lesson.stem, lesson, figures)
            for figure in figures:
                self._figure(lesson, figure)
        front = [figure for figure in self.figures[first] if figure.cell.on_front_page]
        self._lesson("index", first, front, only="front-page")
        lessons = {path.stem: figures for path, figures in self.figures.items() if figures}
        self._page("figures", "figures.html", title="All figures", lessons=lessons)
        self._page("install", "install.html", title="Install the course")
        credits = sorted((_HERE.parents[1] / "datasets").glob("CREDITS*.md"), reverse=True)
        self._write("credits.txt", "\ufeff" + "\n".join(c.read_text("utf-8") for c in credits))

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {p.stem: read(p).cells[0].source.splitlines()[0].lstrip("# ") for p in self.figures}

    @cached_property
    def _assets(self) -> dict[str, str]:
        """Each address changes with its file, so that a browser never mixes two deployments."""
        workbench = joined([_PANEL / "panel.js", _HERE / "workbench.js"]).replace("\nexport ", "\n")
        texts = {
            STYLESHEET: markup.style() + joined([_HERE / "site.css", _PANEL / "panel.css"]),
            "regcore-site.js": markup.script() + joined([_HERE / "site.js"]),
            "regcore-workbench.js": f'"use strict";\n{{\n{workbench}}}\n',
        }
        for name, text in texts.items():
            self._write(name, text)
        return {n: f"{n}?{hashlib.sha256(t.encode()).hexdigest()[:8]}" for n, t in texts.items()}

    def _lesson(self, name: str, path: Path, figures: list[PageFigure], only: str = "") -> None:
        replaced = {
            figure.cell.number: markup.element(
                figure.recording, self._attributes(figure, "") | {"data-frames": "figures/"}
            )
            for figure in figures
        }
        for number, cell in enumerate(read(path).cells):
            if cell.cell_type == "code" and pages.WORKBENCH in cell.source:
                replaced[number] = _TEMPLATES.get_template("workbench.html").render(
                    worker=self.worker, assets=self._assets
                )
        body = pages.body(path, replaced, live=bool(self.worker), only=only)
        self._page(
            name,
            "front.html" if only else "page.html",
            title=self._titles.get(name, "Regularization in machine learning"),
            description=_COURSE if only else _first_paragraph(body),
            body=body,
            math_font=math_font(body),
            figure=figures[0] if figures else None,
        )

    def _figure(self, lesson: Path, figure: PageFigure) -> None:
        name, about = figure.cell.name, figure.recording.about["alt"]
        for file, script in figure.recording.scripts.items():
            self._write(f"figures/{file}.js", script)
        (self.root / "figures" / f"{name}.png").write_bytes(figure.preview)
        head = _TEMPLATES.get_template("preview.html").render(
            title=figure.cell.title, description=about, figure=figure, url=self.url or "../"
        )
        link = f"{self.url or '../'}{lesson.stem}.html#{figure.cell.id}"
        title = escape(self._titles[lesson.stem])
        foot = f'<p>From regcore, lesson <a href="{escape(link)}" target="_blank">{title}</a>.</p>'
        attributes = self._attributes(figure, "../")
        page = markup.bare_page(figure.recording, figure.cell.title, attributes, head, foot)
        self._write(f"figures/{name}.html", page)

    def _attributes(self, figure: PageFigure, root: str) -> dict[str, str]:
        attributes = {"id": figure.cell.id, "data-page": f"{root}figures/{figure.cell.name}.html"}
        if self.worker:
            attributes |= {"data-worker": root + self.worker, "data-code": figure.cell.code}
        return attributes

    def _page(self, name: str, template: str, **values: Any) -> None:
        shared = {"page": name, "titles": self._titles, "assets": self._assets, "url": self.url}
        shared |= {"live": self.worker, "repository": self.repository, "description": _COURSE}
        self._write(f"{name}.html", _TEMPLATES.get_template(template).render(shared | values))

    def _write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")


def _first_paragraph(body: BeautifulSoup) -> str:
    return " ".join(body.p.text.split()) if body.p else _COURSE
