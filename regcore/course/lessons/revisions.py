"""Telling a lesson as it was shipped from one that holds someone's work.

A lesson's metadata has a stamp, so an edited copy still says which edition it began as. It also has
a history: the fingerprints of all its editions, and of all the cells that they had.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

Cell = dict[str, Any]
Notebook = Mapping[str, Any]

STAMP = "regcore_edition"
HISTORY = "regcore_history"
WEB_NOTICE = "where-work-lives"  # the id of the cell that the web edition adds


def filled_cells(notebook: Notebook) -> list[Cell]:
    """Running the last cell adds an empty one."""
    return [c for c in notebook["cells"] if c["source"].strip() and c.get("id") != WEB_NOTICE]


def fingerprint(notebook: Notebook) -> str:
    """Running and saving do not change it. extensions/web_work computes it in the same way."""
    cells = [
        (c["cell_type"], c["source"], c["metadata"].get("slideshow"), c["metadata"].get("tags", []))
        for c in filled_cells(notebook)
    ]
    return hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]


def history(lesson: Notebook, kind: str) -> list[str]:
    """The fingerprints of its "editions" or of their "cells"."""
    return list(lesson["metadata"].get(HISTORY, {}).get(kind, "").split())


def as_shipped(copy: Notebook, present: Notebook) -> bool:
    return fingerprint(copy) in history(present, "editions")


def is_ours(cell: Cell, present: Notebook) -> bool:
    return _cell_print(cell) in history(present, "cells")


def record(edition: Notebook, present: Notebook) -> None:
    """Add an edition to the lesson's history."""
    new = {"editions": [fingerprint(edition)], "cells": map(_cell_print, filled_cells(edition))}
    for kind, prints in new.items():
        known = sorted({*history(present, kind), *prints})
        present["metadata"].setdefault(HISTORY, {})[kind] = " ".join(known)


def _cell_print(cell: Cell) -> str:
    return fingerprint({"cells": [cell]})[:8]
