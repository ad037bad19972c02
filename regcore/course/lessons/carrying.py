"""Carrying a student's work into a newer edition. JupyterLite runs this too, with no nbformat."""

import itertools
import json
import re
from collections import defaultdict
from typing import Any, NamedTuple

from regcore.course.lessons.revisions import Cell, Notebook, filled_cells, is_ours
from regcore.course.lessons.stubs import CHECK

_END = "Your cells from the earlier edition"


class Carried(NamedTuple):
    notebook: dict[str, Any]
    report: str


def carry(copy: Notebook, present: Notebook) -> Carried:
    """The present edition, with every cell that the student added or changed.

    An answer takes the place of its stub. Any other cell stays beside the lesson's cell that it was
    beside, and goes to the end if the cells on both sides are gone.
    """
    ours = present["cells"]
    theirs = filled_cells(copy)
    places = [_place(cell, ours) for cell in theirs]
    beside = defaultdict[float, list[Cell]](list)
    unplaced = list[Cell]()
    runs = itertools.groupby(range(len(theirs)), lambda n: is_ours(theirs[n], present))
    for run in (list(numbers) for shipped, numbers in runs if not shipped):
        place = _start_of(run, places)
        for n in run:
            if (own := places[n]) is not None:
                place = own
            (unplaced if place is None else beside[place]).append(theirs[n])

    cells = []
    for n, cell in enumerate(ours):
        cells += beside[n - 0.5] + _merged(cell, beside[n])
    carried = len(unplaced) + sum(map(len, beside.values()))
    report = f"It has the {carried} cell{'' if carried == 1 else 's'} that you added or changed."
    if unplaced:
        cells += [{"cell_type": "markdown", "metadata": {}, "source": f"## {_END}"}, *unplaced]
        starts = ", ".join(repr(cell["source"].strip().splitlines()[0][:40]) for cell in unplaced)
        report += f" These had no place in the new text, and are at its end: {starts}."
    kernel = {name: value for name, value in copy["metadata"].items() if name == "kernelspec"}
    metadata = {**present["metadata"], **kernel}
    return Carried({**present, "cells": _with_own_ids(cells), "metadata": metadata}, report)


def carry_json(copy: str, present: str) -> str:
    """`carry` for extensions/web_work."""
    notebooks = json.loads(copy), json.loads(present)
    for cell in (cell for notebook in notebooks for cell in notebook["cells"]):
        cell["source"] = "".join(cell["source"])
    return json.dumps(carry(*notebooks))


def _place(cell: Cell, ours: list[Cell]) -> int | None:
    """The number of the lesson's cell that this one is, was, or answers."""
    for matches in (_answers, lambda a, b: a.get("id") == b["id"], _same_text):
        for n, our in enumerate(ours):
            if matches(cell, our):
                return n
    return None


def _answers(cell: Cell, our: Cell) -> bool:
    if cell["cell_type"] != "code" or not (check := CHECK.search(our["source"])):
        return False
    return bool(re.search(rf"^def {check[1]}\(|\bexercises\.{check[2]}\b", cell["source"], re.M))


def _same_text(cell: Cell, our: Cell) -> bool:
    return bool(cell["source"] == our["source"])


def _start_of(run: list[int], places: list[int | None]) -> float | None:
    """Where a run of the student's cells starts: with cell n, or at n − ½ to come before it."""
    inside = [place for n in run if (place := places[n]) is not None]
    if inside:
        return inside[0] - 0.5
    if run[0] == 0:
        return -0.5
    if (before := places[run[0] - 1]) is not None:
        return before
    after = places[run[-1] + 1] if run[-1] + 1 < len(places) else None
    return None if after is None else after - 0.5


def _merged(our: Cell, theirs: list[Cell]) -> list[Cell]:
    """Our cell and then theirs, unless one of theirs stands for it."""
    if any(_same_text(cell, our) for cell in theirs):
        return theirs
    check = CHECK.search(our["source"])
    code = "\n".join(cell["source"] for cell in theirs)
    edited = any(cell.get("id") == our["id"] for cell in theirs)
    if not check or not (edited or f"def {check[1]}(" in code):
        return [our, *theirs]
    if f"exercises.{check[2]}" in code:
        return theirs
    return [*theirs, {**our, "source": check[0], "outputs": [], "execution_count": None}]


def _with_own_ids(cells: list[Cell]) -> list[Cell]:
    unique = []
    taken = set[str]()
    for cell in cells:
        spare = (f"yours-{n}" for n in itertools.count(1))
        names = itertools.chain([cell.get("id")], spare)
        taken.add(name := next(name for name in names if name and name not in taken))
        unique.append({**cell, "id": name})
    return unique
