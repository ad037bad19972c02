"""The files in Canvas's or Moodle's zip, or in a folder, and whose name each one carries."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

MOST_FILES = 20_000
MOST_BYTES = 2_000_000_000
MOST_BYTES_A_FILE = 50_000_000

# Each finds the start of a name, by which the platform also matches the feedback.
_MOODLE = re.compile(r"(?:^|/)((?P<name>[^/]*)_(?P<number>\d+)_assignsubmission_[a-z]+(?:_?/|_))")
_CANVAS = re.compile(
    r"(?:^|/)((?:(?:LATE_)?(?P<anonymous>anon_[^\W_]{5})|(?P<name>[^/]*?)_(?:LATE_)?(?P<number>\d+))"
    r"_(?:\d+_|(?=text\.html|link\.html)))[^/]*$"
)
_UTF8_NAME = 0x800


@dataclass(frozen=True)
class File:
    """`number` is the student's on the platform, and `prefix` starts the name of their feedback."""

    path: str
    size: int
    read: Callable[[], bytes]
    name: str = ""
    number: str = ""
    prefix: str = ""


@contextmanager
def files_in(place: Path) -> Iterator[list[File]]:
    """Nothing is unpacked to the disk, and a file is read only when it is marked."""
    if place.is_dir():
        paths = (path for path in sorted(place.rglob("*")) if path.is_file())
        paths = (path for path in paths if not path.is_symlink())  # a link could lead to the key
        found = [
            File(p.relative_to(place).as_posix(), p.stat().st_size, p.read_bytes) for p in paths
        ]
        yield _submitted(found, place)
    elif not place.is_file():
        raise ValueError(f"there is no zip or folder {place}")
    elif place.suffix == ".ipynb":
        yield _submitted([File(place.name, place.stat().st_size, place.read_bytes)], place)
    else:
        try:
            archive = zipfile.ZipFile(place)
        except zipfile.BadZipFile:
            raise ValueError(f"{place} is not a whole zip file; download it again") from None
        with archive:
            yield _submitted(_zipped(archive, place), place)


def _zipped(archive: zipfile.ZipFile, place: Path) -> list[File]:
    found = []
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        if not entry.flag_bits & _UTF8_NAME:  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437", "replace").decode(errors="replace")
        if PureWindowsPath(name).anchor or ".." in name.split("/"):
            raise ValueError(f"{place} has a path that leaves its folder: {name!r}")
        if not name.endswith("/"):
            found.append(
                File(name.removeprefix("./"), entry.file_size, partial(archive.read, entry))
            )
    return found


def _submitted(found: list[File], place: Path) -> list[File]:
    if len(found) > MOST_FILES or sum(file.size for file in found) > MOST_BYTES:
        limits = f"{MOST_FILES:,} files or {MOST_BYTES // 10**9} GB"
        raise ValueError(f"{place} holds more than {limits}; mark it in several parts")
    clutter = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
    if not (files := [_named(file) for file in found if not clutter.search(file.path)]):
        raise ValueError(f"{place} holds no submission")
    return files


def _named(file: File) -> File:
    if not (match := _MOODLE.search(file.path) or _CANVAS.search(file.path)):
        return file
    number = match["number"] or match["anonymous"]
    return File(file.path, file.size, file.read, match["name"] or "", number, match[1])
