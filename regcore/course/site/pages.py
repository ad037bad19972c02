"""From a notebook, with its saved outputs, to the body of its page."""

import ast
import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from regcore.course.checker.verdict import help_with
from regcore.course.lectures.edition import LEFT_OUT
from regcore.course.lectures.sections import set_up_in
from regcore.course.lessons import find_lesson
from regcore.course.lessons.notebook_files import read
from regcore.course.lessons.stubs import CHECK, IMPORT
from regcore.course.live import Question
from regcore.course.live.web.markup import custom_element
from regcore.course.typesetting import as_html

ASKED = re.compile(r"\bquestions\.(\w+)\)?$")
WORKBENCH = "explore.Workbench()"
_RUN_HINT = re.compile(r" Choose Run ▸ Run All Cells[^.]*\.")
_ROUTE = re.compile(r"To get it, run `regcore lab --plan ([\w-]+)`\.")
_INSTALLED_ONLY = "*The next part needs the installed course, and does not run in the web edition.*"


@dataclass
class Page:
    """`replaced` has the HTML for some cells, by number. `live` has the addresses of Python and of
    the editor, as attributes, or is empty. `routes` are the plans that have pages on this site."""

    path: Path
    replaced: Mapping[int, str]
    live: Mapping[str, str]
    routes: tuple[str, ...] = ()

    def body(self) -> BeautifulSoup:
        self._cells = read(self.path).cells
        page = as_html([c for n in range(len(self._cells)) for c in self._for_reading(n)])
        for heading in page.select("h1, h2, h3"):
            heading["id"] = _slug(heading.text)
        for link in page.select("a[href^='#'], a[href*='.ipynb']:not([href*='://'])"):
            file, _, anchor = str(link["href"]).replace(".ipynb", ".html").partition("#")
            link["href"] = f"{file}#{_slug(unquote(anchor))}".removesuffix("#")
        for table in page.select("table"):
            table.wrap(page.new_tag("div", attrs={"class": "table"}))
        return page

    def _for_reading(self, number: int) -> Iterator[NotebookNode]:
        cell = self._cells[number]
        tags = cell.metadata.get("tags", ())
        if "live-only" in tags or ("needs-sliders" in tags and not self.live):
            return
        if cell.cell_type != "code":
            cell.source = _ROUTE.sub(self._link_to_route, _RUN_HINT.sub("", cell.source))
            yield cell
        elif number in self.replaced:
            yield _in_place_of(cell, self.replaced[number])
        elif _is_set_up(cell.source):
            return
        elif LEFT_OUT in tags:
            folded = "<summary>Code from the parts that are left out</summary>"
            yield _in_place_of(cell, f"<details>{folded}<pre>{escape(cell.source)}</pre></details>")
        elif (asked := ASKED.match(cell.source)) and (lesson := self._imported("questions")):
            question = find_lesson(lesson).questions[asked[1]]
            yield _in_place_of(cell, question_element(question, self.path, asked[1]))
        elif (check := CHECK.search(cell.source)) and (lesson := self._imported("exercises")):
            yield self._exercise(number, check, lesson)
        else:
            if self.live and "installed-only" in tags:
                yield new_markdown_cell(_INSTALLED_ONLY)
            yield cell

    def _link_to_route(self, match: re.Match[str]) -> str:
        return (
            f"[Start this route]({match[1]}/index.html)." if match[1] in self.routes else match[0]
        )

    def _imported(self, room: str) -> str:
        """The lesson whose questions or exercises the notebook uses."""
        code = "\n".join(cell.source for cell in self._cells)
        found = re.search(rf"regcore\.course\.{room} import (?:check, )?(\w+) as {room}", code)
        return found[1] if found else ""

    def _exercise(self, number: int, check: re.Match[str], lesson: str) -> NotebookNode:
        cell: NotebookNode = deepcopy(self._cells[number])
        function, name = check.groups()
        exercise = find_lesson(lesson).exercises[name]
        stub = IMPORT.sub("", cell.source[: check.start()]).strip()
        if not self.live:
            cell.update(source=stub, outputs=[_shown(help_with(exercise, function))])
            return cell
        earlier = [
            c.source
            for c in set_up_in(self._cells[:number])
            if "installed-only" not in c.metadata.get("tags", ()) and not CHECK.search(c.source)
        ]
        code = f"""from regcore.course.checker.remote import RemoteExercise
from regcore.course.exercises.{lesson} import {name}
RemoteExercise({name}, {function!r}, {earlier!r})"""
        attributes = {"id": f"exercise-{name}", "data-key": f"{lesson}.code.{name}"}
        about = {"stub": stub, "hints": help_with(exercise, function, solution=False)}
        attributes |= {"data-code": code, **self.live}
        html = custom_element("regcore-exercise", about, attributes, f"<pre>{escape(stub)}</pre>")
        return _in_place_of(cell, html)


def question_element(
    question: Question, lesson: Path, name: str, figure: Mapping[str, str] = {}
) -> str:
    """page_question.js lists the attributes."""
    attributes = {"id": f"question-{name}", "data-key": f"{lesson.stem}.{name}", **figure}
    return custom_element("regcore-question", question.about(), attributes, question.saved_html())


def question_keys(lesson: Path) -> list[str]:
    code = (cell.source for cell in read(lesson).cells if cell.cell_type == "code")
    return [f"{lesson.stem}.{asked[1]}" for asked in map(ASKED.search, code) if asked]


def _slug(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower()))


def _is_set_up(source: str) -> bool:
    """Whether it is the lesson's first code, which only imports."""
    if " as explore" not in source:
        return False
    return all(isinstance(line, ast.Import | ast.ImportFrom) for line in ast.parse(source).body)


def _in_place_of(cell: NotebookNode, html: str) -> NotebookNode:
    copy = deepcopy(cell)
    copy.update(metadata={"transient": {"remove_source": True}}, outputs=[_shown(html)])
    return copy


def _shown(html: str) -> NotebookNode:
    output: NotebookNode = new_output("display_data", {"text/html": html})
    return output
