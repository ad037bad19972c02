"""Running a notebook in a kernel, to learn what its cells give."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from regcore.course.extensions.saving import drop_explorer_widgets
from regcore.course.lessons.notebook_files import KERNEL

REPORT = "application/vnd.regcore.report+json"
Report = dict[str, Any]  # observer.py describes it


def run(notebook: NotebookNode, folder: Path, extensions: Sequence[str] = ()) -> list[Report]:
    """Give the notebook new outputs, and return a report on each cell. No error stops it."""
    if any(cell.cell_type == "code" for cell in notebook.cells):
        modules = ["regcore.course.outline.observer", *extensions]
        NotebookClient(
            notebook,
            kernel_name=KERNEL["name"],
            extra_arguments=[f"--ext={module}" for module in modules],
            config=Config({"KernelManager": {"transport_encryption": "auto"}}),
            allow_errors=True,
            coalesce_streams=True,
            record_timing=False,
            store_widget_state=False,
            resources={"metadata": {"path": folder}},
        ).execute()
        drop_explorer_widgets(notebook)
    return [_take_report(cell) for cell in notebook.cells]


def _take_report(cell: NotebookNode) -> Report:
    for output in cell.get("outputs", ()):
        if REPORT in output.get("data", {}):
            cell.outputs.remove(output)
            return dict(output.data[REPORT])
    return {}
