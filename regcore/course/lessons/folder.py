"""A student's folder of lessons. A copy that was edited is never changed."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from regcore.course.files import make_folder, write_whole
from regcore.course.lessons import course_notebooks
from regcore.course.lessons.carrying import carry
from regcore.course.lessons.notebook_files import read, write
from regcore.course.lessons.revisions import STAMP, as_shipped, fingerprint

EARLIER = "earlier-editions"  # students' folders have it by this name


@dataclass
class Changes:
    """`outdated` maps each lesson that has a newer revision to the student's latest copy of it."""

    copied: list[Path] = field(default_factory=list)
    renewed: list[Path] = field(default_factory=list)
    unreadable: list[Path] = field(default_factory=list)
    outdated: dict[Path, Path] = field(default_factory=dict)


def renew(folder: Path) -> Changes:
    """Copy the lessons that `folder` lacks, and replace those that are as some release had them."""
    make_folder(folder)
    changes = Changes()
    for lesson in course_notebooks():
        copy = folder / lesson.name
        present = read(lesson)
        with suppress(FileExistsError):
            write_whole(copy, lesson.read_bytes())
            changes.copied.append(copy)
            continue
        latest = _latest_copy(copy)
        try:
            theirs = read(latest)
        except ValueError:
            changes.unreadable.append(latest)
            continue
        if fingerprint(theirs) == fingerprint(present):
            continue
        if as_shipped(theirs, present):
            make_folder(folder / EARLIER)  # its outputs may be all that is left of a result
            write_whole(_free_name(folder / EARLIER / lesson.name), latest.read_bytes())
            renewed = carry(theirs, present).notebook  # with the student's answers and kernel
            write(latest, nbformat.from_dict(renewed), replace=True)
            changes.renewed.append(latest)
        elif theirs.metadata.get(STAMP) != present.metadata.get(STAMP):
            changes.outdated[lesson] = latest
    return changes


def write_beside(lesson: Path, copy: Path) -> tuple[Path, str]:
    """Write the lesson with the copy's work in it. Returns the new file, and what it holds."""
    notebook, report = carry(read(copy), read(lesson))
    target = _free_name(copy.with_name(lesson.name))
    write(target, nbformat.from_dict(notebook))
    return target, report


def _names(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def _latest_copy(path: Path) -> Path:
    copies = list(itertools.takewhile(Path.exists, _names(path)))
    return copies[-1] if copies else path


def _free_name(path: Path) -> Path:
    return next(name for name in _names(path) if not name.exists())
