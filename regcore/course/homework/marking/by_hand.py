"""The sheet of marks given by hand. It is the instructor's file, so rows are only ever added."""

import re
from dataclasses import dataclass
from pathlib import Path

from regcore.course.files import make_folder, write_whole
from regcore.course.homework.class_list import Student
from regcore.course.homework.key import Key
from regcore.course.homework.spreadsheet import as_csv, as_number, read_text, split_rows

TOTAL = "total"
EXTRA = "extra"

_TITLES = ["student", "name", "part", "answer", "out of", "points", "comment", "file"]
_NEEDED = {"student", "part", "points", "comment", "file"}
_EXCUSED = "EX"
_GRADE_IN_WORDS = re.compile(r"\[(.+)\]")  # without brackets, a slip such as l would be a grade
# Spreadsheets turn 1.5, 1e5, may12 and long numbers into other numbers, or into dates.
_CONVERTED = re.compile(r"(?!0$|-?[1-9]\d{0,9}$)[+-]?\d.*|[^\W\d]{3,9}[.-]?\d+|true|false", re.I)


@dataclass(frozen=True)
class Entry:
    """A row. `points` may be a word such as EX for a total. `file` is what they were given for."""

    row: int
    student: str
    part: str
    points: float | str | None
    comment: str
    file: str


def read_entries(path: Path, key: Key) -> list[Entry]:
    if not path.exists():
        return []
    for other in (path.with_suffix(".xlsx"), path.with_suffix(".ods")):
        if other.exists() and other.stat().st_mtime > path.stat().st_mtime:
            raise ValueError(f"{other} is newer than {path}. Save it as CSV there, or move it away")
    rows, _ = split_rows(read_text(path)[0])
    start, header = _header(rows, path)
    most_points = {part.label: part.points for part in key.parts}
    entries = []
    for number, row in enumerate(rows[start + 1 :], start=start + 2):
        cells = dict.fromkeys(_TITLES, "") | dict(zip(header, row, strict=False))
        try:
            if _is_shifted(row, header, cells):
                raise ValueError("its cells are out of place. Put quotes around one with a comma")
            if not re.fullmatch(r"([A-Za-z]{8})?", cells["file"]):
                raise ValueError(f"its file {cells['file']!r} is not a code of eight letters")
            entries.append(_entry(number, cells, most_points))
        except ValueError as cause:
            raise ValueError(f"row {number} of {path} cannot be used: {cause}") from None
    return entries


def new_row(student: Student, part: str, **cells: str) -> dict[str, str]:
    return {"student": student.id, "name": student.name, "part": part, **cells}


def add_rows(path: Path, new_rows: list[dict[str, str]]) -> None:
    """Append them in the file's own columns, separator and encoding."""
    if not path.exists():
        make_folder(path.parent)
        write_whole(path, as_csv([_TITLES]).encode("utf-8-sig"))  # Excel needs the byte order mark
    if not new_rows:
        return
    text, encoding = read_text(path)
    rows, separator = split_rows(text)
    _, header = _header(rows, path)
    added = as_csv(([_protected(row, title) for title in header] for row in new_rows), separator)
    if not text.endswith(("\n", "\r")):
        added = f"\r\n{added}"
    write_whole(path, path.read_bytes() + added.encode(encoding, "replace"), replace=True)


def _header(rows: list[list[str]], path: Path) -> tuple[int, list[str]]:
    for position, row in enumerate(rows):
        titles = [cell.casefold() for cell in row]
        if all(titles.count(title) == 1 for title in _NEEDED):
            return position, titles
    raise ValueError(f"{path} needs one column each with the titles {', '.join(sorted(_NEEDED))}")


def _is_shifted(row: list[str], header: list[str], cells: dict[str, str]) -> bool:
    """In a text editor, the comma of 1,5 or of a comment starts a new cell."""
    split_number = len(row) != len(header) and cells["comment"].isdigit()
    return split_number or any(row[len(header) :])


def _protected(row: dict[str, str], title: str) -> str:
    """After an apostrophe, a cell stays text."""
    cell = row.get(title, "")
    return f"'{cell}" if title in ("student", "points") and _CONVERTED.fullmatch(cell) else cell


def _entry(number: int, cells: dict[str, str], most_points: dict[str, float]) -> Entry:
    student = cells["student"].removeprefix("'")
    typed = cells["points"].removeprefix("'")
    comment = re.sub(r"(^|[,;\n])'(?=[=+@-])", r"\1", cells["comment"].replace("\r\n", "\n"))
    parts = {label.casefold(): label for label in [*most_points, EXTRA, TOTAL]}
    part = parts.get(" ".join(cells["part"].casefold().split()), "")
    if (typed or comment) and not student:
        raise ValueError("it names no student")
    if (typed or comment) and not part:
        raise ValueError(f"its part {cells['part']!r} is none of: {', '.join(parts.values())}")
    points = _points(typed, part, most_points) if typed else None
    return Entry(number, student, part, points, comment, cells["file"].lower())


def _points(typed: str, part: str, most_points: dict[str, float]) -> float | str:
    if part == TOTAL and typed.upper() == _EXCUSED:
        return _EXCUSED
    if part == TOTAL and (grade := _GRADE_IN_WORDS.fullmatch(typed)):
        return grade[1]
    points = as_number(typed)
    if points is None:
        advice = "If a spreadsheet made a date of it, type it with your locale's decimal sign"
        if part == TOTAL:
            advice += ". Put a grade in words in brackets, as in [B+]"
        raise ValueError(f"its points {typed!r} are not a number. {advice}")
    if part == TOTAL and points < 0:
        raise ValueError(f"its total {typed} is negative")
    if part in most_points and not 0 <= points <= most_points[part]:
        limits = f"from 0 to {most_points[part]:g}"
        raise ValueError(f"its points {typed} are not {limits}. For a bonus, use the part {EXTRA}")
    return points
