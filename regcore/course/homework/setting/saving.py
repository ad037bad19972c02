"""Putting a homework into a course, and adding students to it later."""

from nbformat import NotebookNode

from regcore.course.files import make_folder
from regcore.course.homework import sources
from regcore.course.homework.class_list import IDS, ClassList, Student, enrol, read_class_list
from regcore.course.homework.key import Key, read_key
from regcore.course.homework.paths import Paths
from regcore.course.homework.setting.assignment import setup_code
from regcore.course.lessons.notebook_files import read, write


def add_homework(
    paths: Paths,
    handout: NotebookNode,
    solved: NotebookNode,
    key: Key,
    class_list: ClassList | None,
) -> None:
    make_folder(paths.course)
    for path in (paths.solved, paths.handout.parent, paths.key, paths.submissions, paths.by_hand):
        if path.exists():
            raise ValueError(f"{path} exists; choose another --name, or move it away")
    key.write(paths)
    for path, notebook in ((paths.solved, solved), (paths.handout, handout)):
        make_folder(path.parent)
        write(path, notebook)
    if class_list:
        class_list.write(paths.class_list)


def add_students(paths: Paths, class_list: ClassList) -> list[Student]:
    """Renew the handout, and return the new students. Everyone else keeps their data."""
    key = read_key(paths)
    if not key.personal:
        raise ValueError(f"{key.name} gives all students the same data, so it needs no list")
    count_before = len(key.students)
    enrol(key.students, class_list)
    code = setup_code(key)
    notebooks = {path: read(path) for path in (paths.solved, paths.handout)}
    key.given.append(sources.digest(code))
    key.write(paths, replace=True)
    for path, notebook in notebooks.items():  # one cell changes, so an instructor's edits stay
        for cell in notebook.cells:
            if cell.get("id") == "setup":
                cell.source = code
        write(path, notebook, replace=True)
    on_platform = paths.class_list.exists() and read_class_list(paths.class_list).platform != IDS
    if class_list.platform != IDS or not on_platform:  # bare ids do not replace an export
        class_list.write(paths.class_list)
    return key.students[count_before:]
