"""Carrying a student's work into a newer revision. JupyterLite runs this too, with no nbformat."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from regcore.course.lessons.revisions import Cell, Notebook, as_shipped, filled_cells, is_ours
from regcore.course.lessons.stubs import CHECK
from regcore.course.lessons.work import answers_in, with_work

_LAST_HEADING = "## Your cells from the earlier revision"


class Carried(NamedTuple):
    notebook: dict[str, Any]
    report: str


class _Place(NamedTuple):
    """With the lesson's cell of this number, or just before it."""

    number: int
    before: bool = False


def carry(copy: Notebook, present: Notebook) -> Carried:
    """The present revision, with the student's answers and every cell that they added or changed.

    A solution takes the place of its stub. Any other cell stays beside the lesson's cell that it
    was beside, and goes to the end if the cells on both sides are gone.
    """
    placed = _place_their_cells(copy, present)
    cells = []
    for number, cell in enumerate(present["cells"]):
        cells += placed[_Place(number, before=True)]
        cells += _merged(with_work(cell, copy), placed[_Place(number)])

    count = sum(map(len, placed.values()))
    report = f"It has the {_counted(count, 'cell')} that you added or changed."
    if unplaced := placed[None]:
        cells.append({"cell_type": "markdown", "metadata": {}, "source": _LAST_HEADING})
        cells += unplaced
        starts = ", ".join(repr(_first_words(cell)) for cell in unplaced)
        report += f" These had no place in the new text, and are at its end: {starts}."

    metadata = dict(present["metadata"])
    if "kernelspec" in copy["metadata"]:
        metadata["kernelspec"] = copy["metadata"]["kernelspec"]
    notebook = {**present, "cells": _with_own_ids(cells), "metadata": metadata}
    return Carried(notebook, report + _report_on_answers(copy, notebook))


def carry_json(notebooks: str) -> str:
    """`carry` for extensions/web_work, which also needs to know whether the copy was edited."""
    copy, present = json.loads(notebooks)
    for cell in copy["cells"] + present["cells"]:
        cell["source"] = "".join(cell["source"])
    notebook, report = carry(copy, present)
    edited = not as_shipped(copy, present)
    return json.dumps({"notebook": notebook, "report": report, "edited": edited})


def _place_their_cells(copy: Notebook, present: Notebook) -> dict[_Place | None, list[Cell]]:
    """The cells that the student added or changed. Those with no place are under None."""
    theirs = filled_cells(copy)
    counterparts = [_counterpart(cell, present["cells"]) for cell in theirs]
    placed = defaultdict[_Place | None, list[Cell]](list)
    for run in _edited_runs(theirs, present):
        place = _start_of(run, counterparts)
        for n in run:
            counterpart = counterparts[n]
            if counterpart is not None:
                place = _Place(counterpart)
            placed[place].append(theirs[n])
    return placed


def _edited_runs(theirs: list[Cell], present: Notebook) -> Iterator[list[int]]:
    """The numbers of each unbroken row of cells that no revision had."""
    runs = itertools.groupby(range(len(theirs)), lambda n: is_ours(theirs[n], present))
    for shipped, numbers in runs:
        if not shipped:
            yield list(numbers)


def _counterpart(cell: Cell, ours: list[Cell]) -> int | None:
    """The number of the lesson's cell that this one solves, was, or is."""
    for matches in (_solves, _same_id, _same_text):
        for number, our in enumerate(ours):
            if matches(cell, our):
                return number
    return None


def _solves(cell: Cell, our: Cell) -> bool:
    check = CHECK.search(our["source"])
    if cell["cell_type"] != "code" or not check:
        return False
    return bool(re.search(rf"^def {check[1]}\(|\bexercises\.{check[2]}\b", cell["source"], re.M))


def _same_id(cell: Cell, our: Cell) -> bool:
    return bool(cell.get("id") == our["id"])


def _same_text(cell: Cell, our: Cell) -> bool:
    return bool(cell["source"] == our["source"])


def _start_of(run: list[int], counterparts: list[int | None]) -> _Place | None:
    """Where a run of the student's cells starts, judged by its own cells or by its neighbours."""
    for n in run:
        own = counterparts[n]
        if own is not None:
            return _Place(own, before=True)
    if run[0] == 0:
        return _Place(0, before=True)
    above = counterparts[run[0] - 1]
    if above is not None:
        return _Place(above)
    if run[-1] + 1 < len(counterparts):
        below = counterparts[run[-1] + 1]
        if below is not None:
            return _Place(below, before=True)
    return None


def _merged(our: Cell, theirs: list[Cell]) -> list[Cell]:
    """Our cell and then theirs, unless one of theirs stands for it."""
    if any(_same_text(cell, our) for cell in theirs):
        return theirs
    check = CHECK.search(our["source"])
    code = "\n".join(cell["source"] for cell in theirs)
    edited = any(_same_id(cell, our) for cell in theirs)
    if not check or not (edited or f"def {check[1]}(" in code):
        return [our, *theirs]
    if f"exercises.{check[2]}" in code:
        return theirs
    check_alone: Cell = {**our, "source": check[0], "outputs": [], "execution_count": None}
    return [*theirs, check_alone]


def _with_own_ids(cells: list[Cell]) -> list[Cell]:
    spare_ids = (f"yours-{n}" for n in itertools.count(1))
    taken = set[str]()
    unique = []
    for cell in cells:
        name = cell.get("id")
        while not name or name in taken:
            name = next(spare_ids)
        taken.add(name)
        unique.append({**cell, "id": name})
    return unique


def _report_on_answers(copy: Notebook, carried: Notebook) -> str:
    kept = len(answers_in(carried))
    changed = len(answers_in(copy)) - kept
    report = ""
    if kept:
        report += f" It has your {_counted(kept, 'answer')} to its questions."
    if changed:
        report += f" The lesson has changed {_counted(changed, 'question')} that you had answered."
    return report


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _first_words(cell: Cell) -> str:
    first_line: str = cell["source"].strip().splitlines()[0]
    return first_line[:40]
