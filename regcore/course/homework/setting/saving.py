"""Putting a homework into a course, and adding students to it later."""

from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from regcore.course.files import make_folder
from regcore.course.homework import sources
from regcore.course.homework.class_list import ClassList, Student
from regcore.course.homework.course import add_settings, notebook_path, open_course, write_handout
from regcore.course.homework.key import Key, key_path, read_key
from regcore.course.homework.setting.assignment import setup_code
from regcore.course.lessons.notebook_files import read, write


def add_homework(folder: Path, notebook: NotebookNode, key: Key) -> Path:
    """Returns the handout."""
    make_folder(folder)
    course = open_course(folder)
    source, release = (notebook_path(course, step, key.name) for step in ("source", "release"))
    for path in (source, release.parent, key_path(folder, key.name)):
        if path.exists():
            raise ValueError(f"{path} exists; choose another --name, or move it away")
    add_settings(folder)
    key.write(folder)
    make_folder(source.parent)
    write(source, notebook)
    write_handout(open_course(folder), key.name)
    return release


def add_students(folder: Path, name: str, class_list: ClassList) -> tuple[list[Student], Path]:
    """The new students, and the handout that knows them. Everyone else keeps their data."""
    key = read_key(folder, name)
    course = open_course(folder)
    if not key.personal:
        raise ValueError(f"{name} gives all students the same data, so its handout needs no list")
    added = key.take(class_list)
    code = setup_code(key)
    source, release = (notebook_path(course, step, name) for step in ("source", "release"))
    notebooks = {path: read(path) for path in (source, release)}
    key.given.append(sources.digest(code))
    key.write(folder, replace=True)
    for path, notebook in notebooks.items():  # one cell changes, so an instructor's edits stay
        for cell in notebook.cells:
            if cell.metadata.get("nbgrader", {}).get("grade_id") == "setup":
                cell.source = code
                cell.metadata.nbgrader.checksum = compute_checksum(cell)
        write(path, notebook, replace=True)
    return added, release
