"""Reading and writing notebooks."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from regcore.course.files import write_whole
from regcore.course.lessons.revisions import fingerprint

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# Without the language, JupyterLite does not find its own kernel, and asks for one.
PYTHON_METADATA = {
    "kernelspec": KERNEL,
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
        fingerprint(notebook)
    except (
        OSError,
        ValueError,
        AttributeError,
        KeyError,
        TypeError,
        nbformat.ValidationError,
    ) as error:
        raise ValueError(f"{path} cannot be read as a notebook") from error
    return notebook


def title_of(notebook: NotebookNode) -> str:
    """Its first line, if that is a heading of the top level."""
    first_line: str = notebook.cells[0].source.partition("\n")[0] if notebook.cells else ""
    return first_line.removeprefix("# ").strip() if first_line.startswith("# ") else ""


def write(path: Path, notebook: NotebookNode, *, replace: bool = False) -> None:
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode(), replace=replace)
