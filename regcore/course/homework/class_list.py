"""A class list: Canvas's gradebook export, Moodle's grading worksheet, or a list of ids."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from regcore.course.files import make_folder, write_whole
from regcore.course.homework.handout import normal_id
from regcore.course.homework.spreadsheet import read_text, split_rows

CANVAS = "Canvas"
MOODLE = "Moodle"
IDS = "ids"

_CANVAS_TEST_STUDENT = re.compile(r"Student\W+Test|Test Student")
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
    """`rows[0]` is the header, and `students` maps the position of a row to its student.

    `downloaded` is the date of its file, which the course's copy keeps.
    """

    platform: str
    rows: list[list[str]]
    separator: str
    students: dict[int, Student]
    text: str
    downloaded: float = 0

    def write(self, path: Path) -> None:
        make_folder(path.parent)
        write_whole(path, self.text.encode(), replace=True)
        if self.downloaded:
            os.utime(path, (self.downloaded, self.downloaded))


def read_class_list(path: Path) -> ClassList:
    text, _ = read_text(path)
    try:
        return replace(class_list_from(text), downloaded=path.stat().st_mtime)
    except ValueError as error:
        raise ValueError(f"{path} cannot be read as a class list: {error}") from error


def class_list_from(text: str) -> ClassList:
    rows, separator = split_rows(text)
    rows = [row for row in rows if any(row)]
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


def enrol(students: list[Student], class_list: ClassList) -> dict[int, Student]:
    """Add the list's new students at the end, and return the student of each of its rows."""
    known = list(students)
    enrolled = dict[int, Student]()
    for position, listed in class_list.students.items():
        same = [student for student in known if _is_same(student, listed, class_list.platform)]
        student = same[0] if same else replace(listed)
        namesakes = [other for other in known if other.id == student.id and other is not student]
        if len(same) > 1 or namesakes or any(student is other for other in enrolled.values()):
            raise ValueError(f"{listed} cannot be told from another student of the earlier list")
        if not same:
            students.append(student)
        student.name = listed.name or student.name
        student.number = listed.number or student.number
        student.logins = sorted({*student.logins, *listed.logins})
        enrolled[position] = student
    return enrolled


def students_by_login(students: Sequence[Student]) -> dict[str, Student]:
    """A login that two students share finds neither of them."""
    owners = Counter(login for student in students for login in student.logins)
    logins = {login: each for each in students for login in each.logins if owners[login] == 1}
    return logins | {normal_id(student.id): student for student in students}


def _is_same(known: Student, listed: Student, platform: str) -> bool:
    """Only a whole id or address tells that two lists mean the same person."""
    shared = set(known.logins).intersection(listed.logins)
    same_address = any("@" in login for login in shared)
    if known.number and listed.number:
        # Moodle gives a student another number in each assignment.
        return known.number == listed.number or (platform == MOODLE and same_address)
    if platform == MOODLE:
        return same_address or normal_id(known.id) in shared - {listed.number}
    ids = {normal_id(known.id), normal_id(listed.id)}
    return same_address or len(ids) == 1 or not ids.isdisjoint(shared)


def id_columns(header: list[str]) -> list[int]:
    titled = [n for n, title in enumerate(header) if _ID_TITLE.fullmatch(title)]
    return titled or [n for n, title in enumerate(header) if title.casefold() == "student"]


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
            if not _CANVAS_TEST_STUDENT.fullmatch(name):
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
