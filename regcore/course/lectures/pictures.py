"""Running a notebook for paper or a quiz. Its figures and questions come out as plain data."""

import base64
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from regcore.course.live import Explorer, Question
from regcore.course.live.export import still
from regcore.course.live.view import view_of

# The value has "question" if there is one. A figure adds "opening", and with a question "deciding".
PICTURED = "application/vnd.regcore.pictured+json"
_NOT_ON_PAPER = {"live-only", "needs-sliders"}


def run(notebook: NotebookNode, source: Path) -> list[NotebookNode]:
    """The cells with their outputs. They run in the folder of `source`, where they came from."""
    cells = [c for c in notebook.cells if _NOT_ON_PAPER.isdisjoint(c.metadata.get("tags", ()))]
    running = new_notebook()
    where = {"metadata": {"path": source.parent}}
    running.cells = [new_code_cell(f"import {__name__} as _; _.take_over_display()"), *cells]
    try:
        NotebookClient(running, coalesce_streams=True, resources=where).execute()
    except CellExecutionError as error:
        raise ValueError(f"{source} failed with {error.ename}: {error.evalue}") from error
    return cells


def take_over_display() -> None:
    shell: Any = get_ipython()
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(Explorer, _show)
    formatter.for_type(Question, lambda q: publish_display_data({PICTURED: {"question": vars(q)}}))


def _show(explorer: Explorer) -> None:
    if isinstance(explorer.error, NotImplementedError):  # it waits for an exercise
        return
    opening = explorer.setting
    shown = {"opening": _picture(explorer)}
    if explorer.question:
        shown["question"] = vars(explorer.question)
        shown["deciding"] = _picture(explorer.go(explorer.deciding))
        explorer.go(opening)
    publish_display_data({PICTURED: shown})


def _picture(explorer: Explorer) -> dict[str, str]:
    if explorer.error:
        raise explorer.error
    view = view_of(explorer)
    png = base64.b64encode(still(view)).decode()
    return {"png": png, "alt": view.alt, "settings": view.settings, "outcome": view.outcome}
