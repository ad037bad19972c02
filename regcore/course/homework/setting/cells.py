"""The kinds of cell in a handout."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from regcore.course.homework.key import ORIGIN, UNWRITTEN, Part

YOUR_CODE = "# YOUR CODE HERE"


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
    """A problem as it is set: its cells, the `inputs` that they read, and its parts of the key.

    `solution` is the text of its answer cell, solved.
    """

    cells: list[NotebookNode]
    inputs: dict[str, Any]
    parts: list[Part]
    solution: str


def points_in_words(parts: Sequence[Part]) -> str:
    points = sum(part.points for part in parts)
    return "1 point" if points == 1 else f"{points:g} points"


def text(name: str, source: str) -> NotebookNode:
    return _named(new_markdown_cell(source), name, editable=False)


def given_code(name: str, source: str, *, folded: bool = False) -> NotebookNode:
    metadata = {"jupyter": {"source_hidden": True}} if folded else {}
    return _named(new_code_cell(source, metadata=metadata), name, editable=False)


def answer(name: str, stub: str) -> NotebookNode:
    """With its tag, an error in it does not stop Run All."""
    return _named(new_code_cell(stub), name, tags=["raises-exception"])


def check(part: Part) -> NotebookNode:
    return given_code(part.id, f'homework.check({part.problem}, "{part.name}")')


def written(part: Part) -> list[NotebookNode]:
    worth = points_in_words([part])
    task = f"**In your own words ({worth}).** {part.asks} Write two to four sentences."
    return [text(part.id, task), new_markdown_cell(UNWRITTEN, id=f"{part.id}-answer")]


def _named(cell: NotebookNode, name: str, **settings: Any) -> NotebookNode:
    cell.id = name
    cell.metadata.update({ORIGIN: name, "deletable": False, **settings})
    return cell
