"""`regcore solutions`: the lessons with each stub filled in from its exercise."""

import hashlib
import json
from pathlib import Path

import nbformat

from regcore.course.files import make_folder
from regcore.course.lessons import course_notebooks
from regcore.course.lessons.needed_code import value_of
from regcore.course.lessons.notebook_files import write
from regcore.course.lessons.stubs import STUB, UNANSWERED
from regcore.course.outline import read_outline
from regcore.course.outline.blocks import ExerciseBlock, WaitingFigure

_FINGERPRINT = "regcore_solved"


def solved(lesson: Path) -> nbformat.NotebookNode:
    """Cells that hold or use a solved function lose their outputs; the others keep theirs."""
    outline = read_outline(lesson)
    for block in outline.code:
        cell = block.cell
        if isinstance(block, ExerciseBlock):
            if not UNANSWERED.fullmatch(cell.source):
                raise ValueError(
                    f"{block.function} is already filled in, in {lesson}. Copy that work to "
                    "another folder, and restore the lesson."
                )
            exercise = value_of(outline.code_for(block))
            cell.source = cell.source.replace(STUB, exercise.solution_body)
        if isinstance(block, ExerciseBlock | WaitingFigure):
            cell.outputs = []
            cell.execution_count = None
    notebook = outline.notebook
    notebook.metadata[_FINGERPRINT] = _fingerprint(notebook)
    return notebook


def write_solved(folder: Path) -> list[Path]:
    """Write every lesson, except over a file that is not exactly as we left it. Returns those."""
    notebooks = {folder / lesson.name: solved(lesson) for lesson in course_notebooks()}
    kept = []
    make_folder(folder)
    for target, notebook in notebooks.items():
        try:
            write(target, notebook, replace=target.is_file() and _untouched(target))
        except FileExistsError:
            kept.append(target)
    return kept


def _untouched(path: Path) -> bool:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8"), nbformat.NO_CONVERT)
        return bool(notebook.metadata.pop(_FINGERPRINT, None) == _fingerprint(notebook))
    except (ValueError, AttributeError, nbformat.ValidationError):
        return False


def _fingerprint(notebook: nbformat.NotebookNode) -> str:
    return hashlib.sha256(json.dumps(notebook, sort_keys=True).encode()).hexdigest()
