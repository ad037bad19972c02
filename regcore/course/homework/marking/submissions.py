"""The files that students hand in. The course keeps each as LABEL/DATE_CODE/ITS/OWN/PATH."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from regcore.course.files import make_folder, write_whole
from regcore.course.homework.class_list import CANVAS, MOODLE
from regcore.course.homework.key import Key
from regcore.course.homework.marking.labels import (
    folders_of_one_student,
    label_of,
    revised_labels,
)
from regcore.course.homework.paths import Paths

MOST_FILES = 20_000
MOST_BYTES = 2_000_000_000
MOST_BYTES_A_FILE = 50_000_000

_MOODLE = re.compile(
    r"(?:^|/)((?P<name>(?:(?!_\d+_)[^/])*)_(?P<number>\d+)_assignsubmission_[a-z]+(?:_?/|_))"
)
_CANVAS = re.compile(
    r"(?:^|/)((?:(?:LATE_)?(?P<anonymous>anon_[^\W_]{5})|[^/]*?_(?:LATE_)?(?P<number>\d+))"
    r"_(?:(?P<serial>\d+)_|(?=text\.html|link\.html)))[^/]*$"
)
_CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_KEPT = re.compile(r"(?P<label>[^/]+)/(?P<date>[\d-]{10}_[\d.]{8})_\w+/(?P<name>.+)")
_DATE = "{:04}-{:02}-{:02}_{:02}.{:02}.{:02}"
_FINGERPRINT = re.compile(rb'(?:Homework\(\\"|"homework": ?")([0-9a-f]{16})')
_UTF8_NAME = 0x800


@dataclass(frozen=True)
class Upload:
    """What a platform put before a file's name. It matches feedback by the same `prefix`.

    `number` is the student's or the team's. Canvas gives a later upload a higher `serial`.
    """

    platform: str
    prefix: str
    number: str
    name: str = ""
    serial: int = 0


@dataclass(frozen=True)
class File:
    """A file in the course. Its `label` is the student's id, if there is no class list."""

    path: Path
    name: str
    label: str
    date: str
    code: str
    upload: Upload | None

    @property
    def is_notebook(self) -> bool:
        return self.name.lower().endswith(".ipynb")


@dataclass(frozen=True)
class _Given:
    name: PurePosixPath
    size: int
    date: str
    read: Callable[[], bytes]


def upload_named(name: str) -> Upload | None:
    if match := _MOODLE.search(name):
        return Upload(MOODLE, match[1], match["number"], name=match["name"])
    if match := _CANVAS.search(name):
        number = match["number"] or match["anonymous"]
        return Upload(CANVAS, match[1], number, serial=int(match["serial"] or 0))
    return None


def file_code(sha256: str) -> str:
    """A short name for a file's content. No spreadsheet takes it for a number or a date."""
    return sha256[:8].translate(str.maketrans("0123456789", "ghkmnpqrst"))


def kept_files(paths: Paths) -> list[File]:
    files = []
    for path, name in _files_under(paths.submissions):
        kept = _KEPT.fullmatch(name)
        if not kept:
            raise ValueError(
                f"`regcore mark` did not put {path} there; move it out, and mark it from there"
            )
        code = file_code(hashlib.sha256(path.read_bytes()).hexdigest())
        upload = upload_named(kept["name"])
        files.append(File(path, kept["name"], kept["label"], kept["date"], code, upload))
    loose = {(f.name, f.label) for f in files if f.is_notebook and not f.upload}
    revised = revised_labels(loose, paths.name)
    return [replace(file, label=revised.get(file.name, file.label)) for file in files]


def keep(place: Path, key: Key, paths: Paths) -> list[str]:
    """Copy a zip's or a folder's files into the course, and say which of them are refused."""
    with ExitStack() as open_files:
        given = _files_in(place, paths, open_files)
        if len(given) > MOST_FILES or sum(file.size for file in given) > MOST_BYTES:
            limits = f"{MOST_FILES:,} files or {MOST_BYTES // 10**9} GB"
            raise ValueError(f"{place} holds more than {limits}; give it in several parts")
        accepted = []
        refused = []
        ours = 0
        others = 0
        for file in given:
            try:
                homeworks = _homeworks_in(file)
            except ValueError as cause:
                refused.append(f"{file.name}: {cause}")
                continue
            if homeworks and key.fingerprint.encode() not in homeworks:
                others += 1
                refused.append(f"{file.name}: It belongs to another homework.")
            else:  # a PDF or a damaged notebook is kept too, to explain a missing mark
                ours += bool(homeworks)
                accepted.append(file)
        if others and others >= ours:
            why = "half or more of its notebooks belong to another homework"
            raise ValueError(f"{place} is refused: {why}. Check --name")
        if not ours:
            first_cause = f" {refused[0]!r}" if refused else ""
            raise ValueError(f"{place} holds no submission of {key.name}.{first_cause}")
        own_folders = folders_of_one_student([file.name for file in accepted])
        for file in accepted:
            upload = upload_named(str(file.name))
            label = upload.number if upload else label_of(file.name, key.name, own_folders)
            _copy(file, paths.submissions / _portable(label))
    return refused


def _homeworks_in(file: _Given) -> set[bytes]:
    """Their fingerprints."""
    if file.size > MOST_BYTES_A_FILE:
        raise ValueError(f"It is larger than {MOST_BYTES_A_FILE // 10**6} MB.")
    try:
        return set(_FINGERPRINT.findall(file.read()))
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError("It cannot be unpacked. Download the zip again.") from error


def _copy(file: _Given, folder: Path) -> None:
    content = file.read()
    code = file_code(hashlib.sha256(content).hexdigest())
    target = Path(folder, f"{file.date}_{code}", *map(_portable, file.name.parts))
    if not target.exists():
        make_folder(target.parent)
        write_whole(target, content)


def _portable(name: str) -> str:
    """A name that every file system allows."""
    allowed = re.sub(r'^\.|[\x00-\x1f<>:"|?*\\]|[. ]$', "_", name)
    return allowed.encode(errors="replace")[:200].decode(errors="ignore")


def _files_in(place: Path, paths: Paths, open_files: ExitStack) -> list[_Given]:
    """Each name starts with the folder that the file was given in, which may be a student's id."""
    if not place.exists():
        raise ValueError(f"there is no zip or folder {place}")
    full = place.resolve()
    if paths.submissions.resolve().is_relative_to(full):
        raise ValueError(f"{place} holds the course's own files; give only the submissions")
    if place.is_dir():
        start = _last_folder(full, paths.name)
        return [_on_disk(path, start / name) for path, name in _files_under(place)]
    if place.suffix.lower() == ".ipynb":
        return [_on_disk(place, _last_folder(full.parent, paths.name) / place.name)]
    try:
        archive = open_files.enter_context(zipfile.ZipFile(place))
    except zipfile.BadZipFile:
        raise ValueError(f"{place} is not a whole zip file; download it again") from None
    return list(_zipped(archive, place))


def _last_folder(folder: Path, homework: str) -> PurePosixPath:
    return PurePosixPath(folder.parent.name if folder.name == homework else folder.name)


def _files_under(folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        # A link could lead to the key.
        if path.is_file() and not path.is_symlink() and not _CLUTTER.search(name):
            yield path, name


def _on_disk(path: Path, name: PurePosixPath) -> _Given:
    status = path.stat()
    date = _DATE.format(*datetime.fromtimestamp(status.st_mtime).timetuple())
    return _Given(name, status.st_size, date, path.read_bytes)


def _zipped(archive: zipfile.ZipFile, place: Path) -> Iterator[_Given]:
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/").removeprefix("./")
        if not entry.flag_bits & _UTF8_NAME:  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437", "replace").decode(errors="replace")
        if PureWindowsPath(name).anchor or ".." in name.split("/"):
            raise ValueError(f"{place} has a path that leaves its folder: {name!r}")
        if not name.endswith("/") and not _CLUTTER.search(name):
            start = "" if upload_named(name) else place.stem
            date = _DATE.format(*entry.date_time)
            read = partial(archive.read, entry)
            yield _Given(PurePosixPath(start, name), entry.file_size, date, read)
