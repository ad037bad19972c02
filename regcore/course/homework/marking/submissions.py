"""The files that students hand in. The course keeps each as LABEL/DATE_CODE/ITS/OWN/PATH."""

import hashlib
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from regcore.course.files import make_folder, write_whole
from regcore.course.homework.class_list import CANVAS, MOODLE
from regcore.course.homework.key import Key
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
    return files


def keep(place: Path, key: Key, paths: Paths) -> list[str]:
    """Copy a zip's or a folder's files into the course, and say which of them are refused."""
    with ExitStack() as open_files:
        given = _files_in(place, paths, open_files)
        if len(given) > MOST_FILES or sum(file.size for file in given) > MOST_BYTES:
            limits = f"{MOST_FILES:,} files or {MOST_BYTES // 10**9} GB"
            raise ValueError(f"{place} holds more than {limits}; give it in several parts")
        accepted = []
        refused = []
        found_homework = False
        for file in given:
            try:
                found_homework |= _is_this_homework(file, key)
                accepted.append(file)
            except ValueError as cause:
                refused.append(f"{file.name}: {cause}")
        if not found_homework:
            first_cause = f" {refused[0]!r}" if refused else ""
            raise ValueError(f"{place} holds no submission of {key.name}.{first_cause}")
        own_folders = _folders_of_one_student([file.name for file in accepted])
        for file in accepted:
            label = _label(file.name, key.name, file.name.parent in own_folders)
            _copy(file, paths.submissions / label)
    return refused


def _is_this_homework(file: _Given, key: Key) -> bool:
    """Other files, such as a PDF or a damaged notebook, are kept to explain a missing mark."""
    if file.size > MOST_BYTES_A_FILE:
        raise ValueError(f"It is larger than {MOST_BYTES_A_FILE // 10**6} MB.")
    try:
        fingerprints = set(_FINGERPRINT.findall(file.read()))
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError("It cannot be unpacked. Download the zip again.") from error
    if fingerprints and key.fingerprint.encode() not in fingerprints:
        raise ValueError("It belongs to another homework. Check --name.")
    return bool(fingerprints)


def _folders_of_one_student(names: list[PurePosixPath]) -> set[PurePosixPath]:
    """Those with one notebook, if there are several folders and none lies in another."""
    notebooks = Counter(name.parent for name in names if name.suffix == ".ipynb")
    nested = any(above in notebooks for folder in notebooks for above in folder.parents)
    if nested or len(notebooks) == 1:
        return set()
    return {folder for folder, count in notebooks.items() if count == 1}


def _label(name: PurePosixPath, homework: str, own_folder: bool) -> str:
    """A file is named by its folder if it has the handout's name, or if each has its own folder."""
    if upload := upload_named(str(name)):
        return upload.number
    as_handed_out = re.fullmatch(rf"{homework}[-( \d)]*", name.stem, re.IGNORECASE)
    folders = [folder for folder in name.parent.parts if folder != homework]
    label = folders[-1] if folders and (as_handed_out or own_folder) else name.stem
    return _portable(re.sub(r"^\W|[^\w@.+'-]", "_", label))


def _copy(file: _Given, folder: Path) -> None:
    content = file.read()
    code = file_code(hashlib.sha256(content).hexdigest())
    name = Path(*map(_portable, file.name.parts))
    copies = [copy for copy in folder.glob(f"*_{code}") if (copy / name).exists()]
    target = folder / f"{file.date}_{code}"
    if not copies or target < min(copies):  # a later download does not make a file newer
        make_folder((target / name).parent)
        write_whole(target / name, content)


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
