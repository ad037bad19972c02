"""Whose each file is, and which of a student's files is the homework."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from regcore.course.homework.class_list import Student
from regcore.course.homework.handout import normal_id
from regcore.course.homework.key import Key
from regcore.course.homework.marking.marker import Marker, Report
from regcore.course.homework.marking.submissions import File
from regcore.course.homework.marking.work import Unmarkable, read_work


@dataclass
class Submission:
    student: Student
    files: list[File] = field(default_factory=list)


def sort_by_student(files: list[File], marker: Marker) -> tuple[list[Submission], list[str]]:
    """The submissions, and a remark on each file that is nobody's.

    A file's name decides. Anyone can type any id, so that counts only where the name cannot tell,
    and never against a student who has a file in their own name.
    """
    key = marker.key
    found = dict[str, Submission]()
    signed = defaultdict(list)
    folders = {_folders(file, key.name) for file in files}
    strays = []
    for file in files:
        if student := named_in(file, key.students) or _unlisted(file, folders, key):
            found.setdefault(normal_id(student.id), Submission(student)).files.append(file)
            continue
        try:
            student = marker.signer(read_work(file, key))
        except Unmarkable as cause:
            strays.append(f"{file.path}: Its name is of no student, and it {cause}.")
            continue
        # A number of the list's own platform would have been found, if it were in the class.
        foreign = file.number.isdigit() and any(listed.number for listed in key.students)
        if student and not foreign:
            signed[student.id].append((student, file))
        else:
            strays.append(f"{file.path}: This student is not in the class list.")
    for claims in signed.values():
        student = claims[0][0]
        if normal_id(student.id) in found or len({f.number for _, f in claims}) > 1:
            both = f"Another file belongs to {student} too. Name each file by its student's id."
            strays += [f"{file.path}: {both}" for _, file in claims]
        else:
            found[normal_id(student.id)] = Submission(student, [file for _, file in claims])
    return list(found.values()), strays


def named_in(file: File, students: list[Student]) -> Student | None:
    if file.number and (numbered := [s for s in students if s.number == file.number]):
        return numbered[0]
    path = PurePosixPath(file.path)
    names = [*path.parent.parts, path.stem, *re.findall(r"[^_ -]{3,}", path.stem)]
    if file.number:  # the student chose the rest of this name
        names = [file.number, file.name]
        students = [s for s in students if not s.number]
    for name in map(normal_id, names):
        for student in students:
            if name in student.logins or name == normal_id(student.id):
                return student
    return None


def report_on(submission: Submission, marker: Marker) -> Report:
    """Other files do no harm, unless two of them are this homework with different answers."""
    works = []
    causes = []
    files = sorted(submission.files, key=lambda file: not file.path.endswith(".ipynb"))
    for file in files:
        try:
            works.append(read_work(file, marker.key))
        except Unmarkable as cause:
            causes.append(str(cause))
    reports = [marker.mark(work, submission.student) for work in works]
    worked_on = [report for report in reports if any(report.code.values())] or reports
    if not reports:
        report = marker.unmarked(causes[0])
    elif any(other.outcomes != worked_on[0].outcomes for other in worked_on):
        report = marker.unmarked("was handed in several times, with different answers")
    else:
        report = worked_on[0]
        report.files = [works[reports.index(report)].digest]
    start = files[0].prefix or f"{submission.student.id}_"
    report.feedback_name = f"{start}{marker.key.name}-feedback.html"
    return report


def _folders(file: File, homework: str) -> tuple[str, ...]:
    return tuple(folder for folder in file.path.split("/")[:-1] if folder != homework)


def _unlisted(file: File, all_folders: set[tuple[str, ...]], key: Key) -> Student | None:
    """Where all have the same data, the name of a file or of its folder is enough for an id."""
    folders = _folders(file, key.name)
    path = PurePosixPath(file.path)
    own = folders
    while own and len({other[: len(folders) - len(own) + 1] for other in all_folders}) == 1:
        own = own[1:]  # a folder that holds all the files
    if not own and re.fullmatch(rf"{key.name}[-( \d)]*", path.stem):  # as in s01/hw-1.ipynb
        own = folders[-1:]
    if key.personal or not (file.number or own or path.suffix == ".ipynb"):
        return None
    name = file.number or re.sub(r"^\W|[^\w@.+-]", "_", own[0] if own else path.stem)
    return Student(name, file.name, [normal_id(name)], file.number)
