"""A student's notebook, read as data: its cells, and the results that its checks saved."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from regcore.course.homework import handout, plain, sources
from regcore.course.homework.key import ORIGIN, UNWRITTEN, Key, Part
from regcore.course.homework.marking.submissions import File

_OUR_ID = re.compile(r"problem-(\d+)-")
_HEADING = re.compile(r"## Problem (\d+): ")
_IMAGE_TAG = re.compile(r"""<img\b[^<>]*\bsrc=["']([^"'<>]+)["'][^<>]*>""")
_ATTACHMENT = re.compile(r"!\[(?P<alt>[^][]*)\]\(<?attachment:(?P<name>(?:[^()<>]|\(\w*\))+)>?\)")


class Unmarkable(Exception):
    """Its message completes "The file …"."""


class OtherFile(Unmarkable):
    """Not the homework, but something that came with it."""


@dataclass(frozen=True, eq=False)
class Cell:
    """`problem` is the one that it stands in or came from. A `given` cell is as handed out.

    The `source` of a text cell holds its pasted pictures too.
    """

    id: str
    code: bool
    source: str
    digest: str
    problem: int
    given: bool


@dataclass(frozen=True)
class Saved:
    """One check's output, in the cell at `position`. With no answer, the `result` is None."""

    part: str
    position: int
    student: str
    code: list[str]
    result: dict[str, Any] | None


@dataclass(frozen=True)
class Work:
    cells: list[Cell]
    saved: list[Saved]

    def typed_id(self) -> Any:
        return _typed_value(
            "student_id", [cell for cell in self.cells if cell.code and not cell.given]
        )

    def typed_answer(self, part: Part) -> Any:
        """Cells below its check, such as a copy of an earlier try, count only if none is above."""
        checks = [n for n, c in enumerate(self.cells) if c.given and f'"{part.name}")' in c.source]
        end = max((n for n in checks if self.cells[n].problem == part.problem), default=None)
        code = self.code_of(part.problem)
        above = [cell for cell in code if cell in self.cells[:end]]
        answered_above = any(_sets(cell.source, part.name) for cell in above)
        return _typed_value(part.name, above if answered_above else code)

    def saved_for(self, part: Part) -> list[Saved]:
        return [saved for saved in self.saved if saved.part == f"{part.problem} {part.name}"]

    def code_of(self, problem: int) -> list[Cell]:
        return [c for c in self.cells if c.code and c.problem == problem and not c.given]

    def attempts(self, part: Part, above: int | None = None) -> list[Cell]:
        """The student's cells that set the part's variable, those above a position if any are."""
        found = [cell for cell in self.code_of(part.problem) if _sets(cell.source, part.name)]
        return [cell for cell in found if cell in self.cells[:above]] or found

    def is_current(self, saved: Saved, part: Part) -> bool:
        """Whether the code that gave this result is still there, and no other took its place."""
        last = {cell.digest for cell in self.attempts(part, above=saved.position)[-1:]}
        if not last and saved.result is None:
            return True
        return last <= set(saved.code) <= {cell.digest for cell in self.cells if cell.code}

    def text_for(self, part: Part, written: list[Part]) -> str | None:
        """A written answer. It is None if there is none, and its empty cell is gone too."""
        own = [cell for cell in self.cells if not cell.given and cell.source.strip()]
        section = [cell for cell in self.cells if cell.problem == part.problem]
        asked = next((n for n, c in enumerate(section) if part.asks in c.source), len(section))
        found = [
            cell
            for cell in section
            if cell in own and (not cell.code or cell in section[asked:] or part.id in cell.id)
        ]
        if not found:  # it may have been written anywhere else
            taken = {other.problem for other in written}
            found = [cell for cell in own if not cell.code and cell.problem not in taken]
        if not found and not any(UNWRITTEN in cell.source for cell in section):
            return None
        texts = (f"````\n{cell.source}\n````" if cell.code else cell.source for cell in found)
        return "\n\n".join(text.replace(UNWRITTEN, "").strip() for text in texts).strip()


def read_work(file: File, key: Key) -> Work:
    try:
        listed = json.loads(file.path.read_bytes())["cells"]
        cells = list(_cells(listed, key))
        saved = list(_saved(listed, key))
    except Unmarkable:
        raise
    except Exception as error:  # whatever is wrong with one file must not stop the others
        if file.is_notebook:
            raise Unmarkable("is damaged") from error
        raise OtherFile("is not a notebook") from error
    if not saved and not any(key.fingerprint in cell.source for cell in cells):
        raise OtherFile("is not the handout of this homework")
    return Work(cells, saved)


def _typed_value(name: str, cells: list[Cell]) -> Any:
    """The plain literal that these cells leave in a variable, or None if they compute it."""
    changed_elsewhere = re.compile(rf"\b{name}\s*(\[|\.\w+\()|\bglobal\b.*\b{name}\b")
    if any(changed_elsewhere.search(cell.source) for cell in cells):
        return None  # as by `selected.append(3)`, or by a function
    stores = [store for cell in cells for store in _stores(cell.source, name)]
    match stores[-1:]:
        case [ast.Assign(targets, value)]:
            try:
                return _assigned(name, targets, ast.literal_eval(value))
            except (ValueError, TypeError, RecursionError, MemoryError):
                return None
    return None


def _assigned(name: str, targets: list[ast.expr], value: Any) -> Any:
    for target in targets:
        if isinstance(target, ast.Name) and target.id == name:
            return value
        if isinstance(target, ast.Tuple):
            return dict(zip(map(ast.unparse, target.elts), value, strict=True)).get(name)
    return None


def _stores(source: str, name: str) -> Iterator[ast.stmt]:
    """The statements that give a variable a value. The handout's `name = None` gives none."""
    if name in (code := sources.parsed(source)).sets:
        for statement in code.statements:
            text = ast.unparse(statement)
            if text != f"{name} = None" and name in sources.parsed(text).sets:
                yield statement


def _sets(source: str, name: str) -> bool:
    code = sources.parsed(source)
    return name in code.sets and (not code.statements or any(_stores(source, name)))


def _cells(listed: list[Any], key: Key) -> Iterator[Cell]:
    """Editors may drop ids and metadata, so headings and checks also tell where a problem is."""
    section = 0
    given = set(key.given)
    for cell in listed:
        code = cell["cell_type"] == "code"
        source = "".join(cell["source"]).encode(errors="replace").decode()
        name = _original_id(cell)
        if start := (handout.CALL.search(source) if code else _HEADING.match(source)):
            section = int(start[1])
        tagged = _OUR_ID.match(name)
        problem = int(tagged[1]) if tagged else section
        digest = sources.digest(source, code=code)
        if not code:
            source = _with_pictures(source, cell.get("attachments") or {})
        yield Cell(name, code, source, digest, problem, digest in given)


def _original_id(cell: dict[str, Any]) -> str:
    """The handouts of release d82c60b have it in nbgrader's metadata."""
    metadata = cell.get("metadata", {})
    stored = metadata.get(ORIGIN) or metadata.get("nbgrader", {}).get("grade_id")
    return str(stored or cell.get("id"))


def _with_pictures(text: str, attachments: dict[str, Any]) -> str:
    """Put each attached picture into the Markdown that shows it."""

    def embedded(link: re.Match[str]) -> str:
        for media_type, data in attachments.get(unquote(link["name"]), {}).items():
            return f"![{link['alt']}](data:{media_type};base64,{''.join(''.join(data).split())})"
        return link[0]

    return _ATTACHMENT.sub(embedded, _IMAGE_TAG.sub(r"![picture](\1)", text))


def _saved(listed: list[Any], key: Key) -> Iterator[Saved]:
    for position, cell in enumerate(listed):
        for output in cell.get("outputs") or ():
            saved = output.get("data", {}).get(handout.SAVED)
            if saved and saved["version"] > handout.VERSION:
                raise Unmarkable("was run with a newer regcore than the one that marks it")
            if saved and saved["homework"] == key.fingerprint:
                result = plain.loads(saved["result"])
                code = list(map(str, saved["code"]))
                yield Saved(saved["part"], position, str(saved["student"]), code, result)
