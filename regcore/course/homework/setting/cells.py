"""Notebook cells with nbgrader's metadata and markers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from regcore.course.homework.key import UNWRITTEN, Part

_RUN_ALL_GOES_ON = ["raises-exception"]


@dataclass(frozen=True)
class Place:
    """A problem's place in one homework. `points` are for each of its parts.

    Each of the `seeds` gives one variant of its data.
    """

    number: int
    points: float
    seeds: Sequence[int]

    def id(self, part: str) -> str:
        return f"problem-{self.number}-{part}"


@dataclass(frozen=True)
class Drawn:
    """A problem as it is set: its cells, the `inputs` that they read, and its parts of the key."""

    cells: list[NotebookNode]
    inputs: dict[str, Any]
    parts: list[Part]


def points_in_words(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def points_of(cells: list[NotebookNode]) -> float:
    return float(sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells))


def text(name: str, source: str) -> NotebookNode:
    return _marked(new_markdown_cell(source), name, locked=True)


def given_code(name: str, source: str, *, folded: bool = False) -> NotebookNode:
    metadata = {"jupyter": {"source_hidden": True}} if folded else {}
    return _marked(new_code_cell(source, metadata=metadata), name, locked=True)


def answer(name: str, stub: str, solution: str, *, margin: str = "") -> NotebookNode:
    begin, end = (f"{margin}### {word} SOLUTION" for word in ("BEGIN", "END"))
    cell = new_code_cell(f"{stub}\n{begin}\n{solution}\n{end}", metadata={"tags": _RUN_ALL_GOES_ON})
    return _marked(cell, name, solution=True)


def check(part: Part, points: float) -> NotebookNode:
    cell = new_code_cell(f'homework.check({part.problem}, "{part.name}")')
    return _marked(cell, part.id, grade=True, locked=True, points=points)


def written(part: Part, points: float) -> list[NotebookNode]:
    worth = points_in_words(points)
    task = f"**In your own words ({worth}).** {part.asks} Write two to four sentences."
    return [
        _marked(new_markdown_cell(task), part.id, task=True, locked=True, points=points),
        new_markdown_cell(UNWRITTEN, id=f"{part.id}-answer"),
    ]


def _marked(cell: NotebookNode, name: str, **settings: Any) -> NotebookNode:
    usual = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.id = name
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": name, **usual, **settings}
    return cell
