"""A class list: Canvas's gradebook export, Moodle's grading worksheet, or a list of ids."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from regcore.course.homework.handout import normal_id

CANVAS = "Canvas"
MOODLE = "Moodle"
IDS = "ids"
MOST_BYTES = 20_000_000
NUMBER = re.compile(r"-?\d+([.,]\d+)?")

_CANVAS_IDS = ("ID", "SIS User ID", "SIS Login ID")
_ID_TITLE = re.compile(
    r"((student|user|sis)[ _-]?)*(id|login|number|username|e-?mail)([ _-]?(id|number|address))?s?",
    re.IGNORECASE,
)
_ID = re.compile(r"\w[\w@.+'-]*")
_PARTICIPANT = re.compile(r"\D+(\d+)")


@dataclass
class Student:
    """`logins` are what the student may type. `number` is in the names of the platform's files."""

    id: str
    name: str
    logins: list[str]
    number: str = ""

    def __str__(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id


@dataclass
class ClassList:
    """`rows[0]` is the header, and `students` maps the position of a row to its student."""

    platform: str
    rows: list[list[str]]
    separator: str
    students: dict[int, Student]
    text: str


def read_class_list(path: Path) -> ClassList:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is larger than {MOST_BYTES // 10**6} MB; it is no class list")
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252", "latin-1"])
    try:
        return class_list_from(decoded.unicode_markup or "")
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path} cannot be read as a class list: {error}") from error


def class_list_from(text: str) -> ClassList:
    if "\0" in text:
        raise ValueError("it is not text. Save it as CSV in UTF-8")
    separator = max(",;\t", key=lambda separator: _evenness(_rows(text, separator)))
    rows = _rows(text, separator)
    for start, header in enumerate(rows[:10]):  # a title may stand above the header
        table = [row + [""] * (len(header) - len(row)) for row in rows[start:]]
        for platform, read in ((CANVAS, _canvas), (MOODLE, _moodle), (IDS, _ids)):
            if students := read(table):
                return ClassList(platform, table, separator, _distinct(students, table), text)
    if not rows or _ID_TITLE.fullmatch(rows[0][0]) or "Section" in rows[0]:
        raise ValueError("it lists no student")
    if any(cell for row in rows for cell in row[1:]):
        raise ValueError("it has several columns, and none with the title `id`. Add that title")
    table = [["id"], *(row[:1] for row in rows)]
    return ClassList(IDS, table, separator, _distinct(_ids(table), table), text)


def find(students: Sequence[Student], wanted: Student) -> Student | None:
    """The same person in another list."""
    for student in students:
        if student.id == wanted.id or (wanted.number and student.number == wanted.number):
            return student
    return next((s for s in students if not set(s.logins).isdisjoint(wanted.logins)), None)


def enrol(students: list[Student], class_list: ClassList) -> list[Student]:
    """Add the list's new students at the end, and return them. The others keep their place."""
    known = list(students)
    for listed in class_list.students.values():
        if student := find(known, listed):
            student.name = listed.name or student.name
            student.number = listed.number or student.number
            student.logins = sorted({*student.logins, *listed.logins})
        else:
            students.append(listed)
    return students[len(known) :]


def id_columns(header: list[str]) -> list[int]:
    titled = [n for n, title in enumerate(header) if _ID_TITLE.fullmatch(title)]
    return titled or [n for n, title in enumerate(header) if title.casefold() == "student"]


def _rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = ([cell.strip() for cell in row] for row in reader)
    return [row for row in rows if any(row)]


def _evenness(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows have the commonest number of cells above one, and that number."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _canvas(table: list[list[str]]) -> dict[int, Student]:
    header = table[0]
    students = {}
    if not {"ID", "Section"} <= set(header) or not {"Student", "LastName"} & set(header):
        return {}
    for position, row in enumerate(table[1:], start=1):
        cells = dict(zip(header, row, strict=False))
        if number := normal_id(cells["ID"]):  # the row of possible points has none
            name = cells.get("Student") or f"{cells.get('FirstName')} {cells.get('LastName')}"
            logins = [cells.get(title, "") for title in _CANVAS_IDS]
            students[position] = Student(number, name, logins, number)
    return students


def _moodle(table: list[list[str]]) -> dict[int, Student]:
    """Its titles are in the site's language, so it is known by its rows: "Participant 12"."""
    header, *rows = table
    numbers = [match[1] for row in rows if (match := _PARTICIPANT.fullmatch(row[0]))]
    if len(header) < 6 or not rows or len(numbers) < len(rows):
        return {}
    if _ID_TITLE.fullmatch(header[0]) and re.fullmatch(r"[\w.-]+", rows[0][0], re.ASCII):
        return {}  # a wide list of ids such as s01
    # Email address, username and id number follow the name, if the site shows them.
    columns = [[row[column] for row in rows] for column in range(2, min(6, len(header) - 5))]
    ids = [c for c in columns if len({*c} - {""}) > len(c) / 2 and not re.search(r"\s", "".join(c))]
    return {
        n + 1: Student(number, rows[n][1], [number, *(column[n] for column in ids)], number)
        for n, number in enumerate(numbers)
    }


def _ids(table: list[list[str]]) -> dict[int, Student]:
    header = [title.casefold() for title in table[0]]
    students = {}
    columns = id_columns(header)
    if "maximum grade" in header:
        raise ValueError("Moodle's rows or columns were changed. Download the worksheet again")
    for position, row in enumerate(table[1:] if columns else [], start=1):
        name = row[header.index("name")] if "name" in header else ""
        students[position] = Student(row[columns[0]], name, [row[n] for n in columns])
    return students


def _distinct(students: dict[int, Student], table: list[list[str]]) -> dict[int, Student]:
    """Refuse bad ids, and keep the logins that belong to one student alone."""
    times = Counter(normal_id(student.id) for student in students.values())
    for position, student in students.items():
        for login in student.logins:
            if re.fullmatch(r"\d[.,]\d+E\+\d+", login):
                raise ValueError(f"a spreadsheet has rounded an id to {login}. Download it again")
        if not _ID.fullmatch(student.id):
            row = ",".join(table[position])[:80]
            raise ValueError(f"{student.id!r} in the row {row!r} is not an id, such as s01")
        if times[normal_id(student.id)] > 1:
            raise ValueError(f"the id {student.id} is in it twice")
        student.logins = sorted({normal_id(login) for login in student.logins} - {""})
    listed = Counter(login for student in students.values() for login in student.logins)
    for student in students.values():  # the start of an email address is often the login
        student.logins += sorted({login.partition("@")[0] for login in student.logins} - {*listed})
    owners = Counter(login for student in students.values() for login in student.logins)
    for student in students.values():
        student.logins = [login for login in student.logins if owners[login] == 1]
    return students
