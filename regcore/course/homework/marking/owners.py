"""Whose each file is. It takes an exact match, and any other file is nobody's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath

from regcore.course.homework.class_list import (
    IDS,
    MOODLE,
    ClassList,
    Student,
    enrol,
    id_columns,
    students_by_login,
)
from regcore.course.homework.handout import normal_id
from regcore.course.homework.key import Key
from regcore.course.homework.marking.submissions import File, Upload
from regcore.course.homework.marking.totals import moodle_grade_column


class Roster:
    """The students of the key, then those of the class list. With no list, the labels of the
    `files` and the ids in the sheet `by_hand` name them.

    `student_in_row` has the student of each row of `class_list`.
    """

    def __init__(
        self, key: Key, class_list: ClassList | None, files: list[File], by_hand: list[str]
    ) -> None:
        self.students = key.students
        self.student_in_row = enrol(self.students, class_list) if class_list else {}
        self.class_list = class_list or ClassList(IDS, [["id", "name"]], ",", {}, "")
        self._by_login = students_by_login(self.students)
        self._from_file_names = not class_list and not key.personal
        if self._from_file_names:
            labels = [file.label for file in files if file.is_notebook or file.upload]
            self._add_students(labels + by_hand)
        if self.class_list.platform == IDS:
            self._add_rows()
        self._teams = self._moodle_teams()
        self._works_in_teams = any(map(self.is_a_teams, files))

    def is_a_teams(self, file: File) -> bool:
        if not file.upload or self._has_a_participants_name(file.upload):
            return False
        return _words(file.upload.name) in self._teams

    def find(self, login: str) -> Student | None:
        return self._by_login.get(normal_id(login))

    def named_by(self, file: File) -> list[Student]:
        """The student, or the members of the team, whom a file's name stands for."""
        if self._from_file_names:
            student = self.find(file.label)
            return [student] if student else []
        if file.upload and file.upload.platform == MOODLE:
            return self._on_moodle(file.upload)
        if file.upload:  # the student chose the rest of the name
            student = self.find(file.upload.number)
            return [student] if student and student.number in ("", file.upload.number) else []
        path = PurePosixPath(file.name)
        found = {each.id: each for each in map(self.find, [*path.parent.parts, path.stem]) if each}
        return list(found.values()) if len(found) == 1 else []

    def _add_students(self, labels: list[str]) -> None:
        for label in sorted(labels):
            if not self.find(label):
                self.students.append(Student(label, "", [normal_id(label)]))
                self._by_login[normal_id(label)] = self.students[-1]

    def _add_rows(self) -> None:
        """A plain list gets a row for everyone. A platform would not import one that we made up."""
        rows = self.class_list.rows
        listed = {student.id for student in self.student_in_row.values()}
        for student in self.students:
            if student.id not in listed:
                row = [student.name if title.casefold() == "name" else "" for title in rows[0]]
                row[id_columns(rows[0])[0]] = student.id
                self.student_in_row[len(rows)] = student
                rows.append(row)

    def _on_moodle(self, upload: Upload) -> list[Student]:
        """A team's number may be a participant's too, so a team goes by its name."""
        if self._works_in_teams and not self._has_a_participants_name(upload):
            return self._teams.get(_words(upload.name), [])
        return self._participants(upload)

    def _participants(self, upload: Upload) -> list[Student]:
        if self.class_list.platform != MOODLE:
            return []
        return [student for student in self.students if student.number == upload.number]

    def _has_a_participants_name(self, upload: Upload) -> bool:
        name = sorted(_words(upload.name))
        return any(name == sorted(_words(each.name)) for each in self._participants(upload))

    def _moodle_teams(self) -> dict[tuple[str, ...], list[Student]]:
        """In any language, the group stands before the grade, or before the marker."""
        teams = defaultdict(list)
        if self.class_list.platform == MOODLE:
            grade = moodle_grade_column(self.class_list.rows)
            for position, student in self.student_in_row.items():
                cells = self.class_list.rows[position][max(grade - 2, 2) : grade]
                for name in set(map(_words, cells)) - {()}:
                    teams[name].append(student)
        return teams


def sort_by_student(
    files: list[File], roster: Roster, signer: Callable[[File], Student | None]
) -> tuple[dict[str, list[File]], list[str]]:
    """The files of each student's id, and a remark on each file that is nobody's.

    A file's name decides. Anyone can type any id, so that counts only where the name does not
    tell, and only for its first sender: a later file then takes no mark from a classmate.
    """
    owned = defaultdict(list)
    unnamed = []
    for file in files:
        students = roster.named_by(file)
        for student in students:
            owned[student.id].append(file)
        if not students:
            unnamed.append(file)
    named_codes = {file.code for file in files if file not in unnamed}
    has_numbers = any(student.number for student in roster.students)
    claims = defaultdict(list)
    nobodys = []
    for file in unnamed:
        if file.upload and file.upload.number.isdigit() and has_numbers:
            nobodys.append(f"{file.name}: The class list has no such student or team.")
        elif file.code in named_codes:
            continue  # it was given again under a student's id
        elif claimed := signer(file):
            claims[claimed.id].append(file)
        else:
            nobodys.append(f"{file.name}: Neither its name nor an id in it tells one student.")
    for student_id, claiming in claims.items():
        first_date = min(file.date for file in claiming)
        first_senders = {_sender(file) for file in claiming if file.date == first_date}
        if student_id not in owned and len(first_senders) == 1:
            owned[student_id] = [file for file in claiming if _sender(file) in first_senders]
        cause = f"It holds the id of {student_id}, and so does another file."
        nobodys += [f"{f.name}: {cause}" for f in claiming if f not in owned.get(student_id, [])]
    return dict(owned), sorted(set(nobodys))


def _sender(file: File) -> str:
    return file.upload.number if file.upload else file.code


def _words(name: str) -> tuple[str, ...]:
    """Moodle leaves underscores and some punctuation out of a folder's name."""
    text = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
    return tuple(re.sub(r"[^\w\s]", "", text).split())
