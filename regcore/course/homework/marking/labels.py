"""With no class list, a student's id is the name of their file, or that of its folder."""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath


def folders_of_one_student(names: list[PurePosixPath]) -> set[PurePosixPath]:
    """Those with one notebook, if there are several folders and none lies in another."""
    notebooks = Counter(name.parent for name in names if name.suffix == ".ipynb")
    nested = any(above in notebooks for folder in notebooks for above in folder.parents)
    if nested or len(notebooks) == 1:
        return set()
    return {folder for folder, count in notebooks.items() if count == 1}


def label_of(name: PurePosixPath, homework: str, own_folders: set[PurePosixPath]) -> str:
    """A file is named by its folder if it has the handout's name, or if each has its own folder."""
    as_handed_out = re.fullmatch(rf"{homework}[-( \d)]*", name.stem, re.IGNORECASE)
    if as_handed_out or name.parent in own_folders:
        return _folder(name, homework)
    return _as_id(name.stem)


def revised_labels(labelled: set[tuple[str, str]], homework: str) -> dict[str, str]:
    """Alone, s03/homework.ipynb looks like late/s03.ipynb. The other files tell them apart.

    If a name never stands beside another, then its folder is the student: where that folder is a
    student already, or where the same name is in several folders.
    """
    students = set()
    labels_in = defaultdict(set)
    folders_of = defaultdict(set)
    for name, label in labelled:
        folder = _folder(PurePosixPath(name), homework)
        if label == folder:
            students.add(label)
        else:
            labels_in[folder].add(label)
            folders_of[label].add(folder)
    revised = {}
    for name, label in labelled:
        folder = _folder(PurePosixPath(name), homework)
        alone = label not in students and all(len(labels_in[f]) == 1 for f in folders_of[label])
        if alone and (folder in students or len(folders_of[label]) > 1):
            revised[name] = folder
    return revised


def _folder(name: PurePosixPath, homework: str) -> str:
    folders = [folder for folder in name.parent.parts if folder != homework]
    return _as_id(folders[-1] if folders else name.stem)


def _as_id(name: str) -> str:
    return re.sub(r"^\W|[^\w@.+'-]", "_", name)
