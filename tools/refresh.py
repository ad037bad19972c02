"""`make notebooks`: run the lessons, store their outputs reproducibly, and record the revision."""

import sys
from pathlib import Path

from nbclient import NotebookClient

from regcore.course.extensions.saving import drop_explorer_widgets
from regcore.course.lessons import course_notebooks
from regcore.course.lessons.answers import ANSWERS
from regcore.course.lessons.notebook_files import KERNEL, read, write
from regcore.course.lessons.revisions import STAMP, fingerprint, record

METADATA = {
    "kernelspec": KERNEL,
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    """A notebook that fails is left as it was."""
    notebook = read(path)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    drop_explorer_widgets(notebook)
    for cell in notebook.cells:
        cell.metadata.pop(ANSWERS, None)  # the author's own, from `make edit`
    notebook.metadata.update(METADATA)
    notebook.metadata[STAMP] = fingerprint(notebook)
    record(notebook, notebook)
    write(path, notebook, replace=True)


if __name__ == "__main__":
    for path in course_notebooks():
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            refresh(path)
            print(f"refreshed {path.name}")
