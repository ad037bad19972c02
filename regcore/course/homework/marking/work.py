"""A student's notebook, read as data: its cells, and the results that its checks saved."""

import ast
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from regcore.course.homework import handout, plain, sources
from regcore.course.homework.key import UNWRITTEN, Key, Part
from regcore.course.homework.marking.submissions import MOST_BYTES_A_FILE, File

_OUR_ID = re.compile(r"problem-(\d+)-")
_HEADING = re.compile(r"## Problem (\d+): ")


class Unmarkable(Exception):
    """Its message completes "The file …"."""


@dataclass(frozen=True, eq=False)
class Cell:
    """`problem` is the one that it stands in or came from. A `given` cell is as handed out."""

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
    digest: str
    cells: list[Cell]
    saved: list[Saved]

    def typed_id(self) -> Any:
        return _typed_value("student_id", [cell for cell in self.cells if cell.code])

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
        return "\n\n".join(cell.source.replace(UNWRITTEN, "").strip() for cell in found)


def read_work(file: File, key: Key) -> Work:
    if file.size > MOST_BYTES_A_FILE:
        raise Unmarkable(f"is larger than {MOST_BYTES_A_FILE // 10**6} MB")
    try:
        content = file.read()
        listed = json.loads(content)["cells"]
        cells = list(_cells(listed, key))
        saved = list(_saved(listed, key))
    except Unmarkable:
        raise
    except Exception as error:  # whatever is wrong with one file must not stop the others
        named_so = file.path.lower().endswith(".ipynb")
        raise Unmarkable("is damaged" if named_so else "is not a notebook") from error
    if not saved and not any(key.fingerprint in cell.source for cell in cells):
        raise Unmarkable("is not the handout of this homework")
    return Work(hashlib.sha256(content).hexdigest()[:16], cells, saved)


def _typed_value(name: str, cells: list[Cell]) -> Any:
    """The plain literal that these cells leave in a variable, or None if they compute it."""
    if any(re.search(rf"\b{name}\s*(\[|\.\w+\()", cell.source) for cell in cells):
        return None  # such as `selected.append(3)`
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
        name = str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id") or cell.get("id"))
        if start := (handout.CALL.search(source) if code else _HEADING.match(source)):
            section = int(start[1])
        problem = int(tagged[1]) if (tagged := _OUR_ID.match(name)) else section
        digest = sources.digest(source, code=code)
        yield Cell(name, code, source, digest, problem, digest in given)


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
