"""Bringing a course of release d82c60b, whose marks were in nbgrader's gradebook, up to date."""

import hashlib
import io
import json
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from regcore.course.files import make_folder, write_whole
from regcore.course.homework import plain
from regcore.course.homework.class_list import (
    CANVAS,
    IDS,
    ClassList,
    Student,
    class_list_from,
    enrol,
    read_class_list,
    students_by_login,
)
from regcore.course.homework.handout import normal_id
from regcore.course.homework.key import WRITTEN, Key, Part, key_from
from regcore.course.homework.marking.by_hand import EXTRA, TOTAL, add_rows, new_row
from regcore.course.homework.marking.marker import Outcome
from regcore.course.homework.marking.outputs import Outputs
from regcore.course.homework.marking.submissions import file_code
from regcore.course.homework.marking.totals import NOT_APPLICABLE, Gradebook, is_same_mark
from regcore.course.homework.paths import Paths
from regcore.course.homework.spreadsheet import as_number

_BACKUP = "before-migration.zip"
_OUR_SETTINGS = (b"regcore.course.homework.nbgrader_hooks", b"# regcore marks the homework that")
_OF_THIS_HOMEWORK = """
    JOIN notebook ON notebook.id = cell.notebook_id
    JOIN assignment ON assignment.id = notebook.assignment_id
    WHERE assignment.name = :name AND notebook.name = :name"""
_POINTS = f"""
    SELECT cell.name, max_score FROM base_cell AS cell
    JOIN (SELECT id, max_score FROM grade_cells UNION SELECT id, max_score FROM task_cells)
        AS graded ON graded.id = cell.id {_OF_THIS_HOMEWORK} ORDER BY cell.name"""
_ROWS = f"""
    SELECT student_id, late_submission_penalty, cell.name AS cell_name, given.* FROM {{}} AS given
    JOIN submitted_notebook AS file ON file.id = given.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = file.assignment_id
    JOIN base_cell AS cell ON cell.id = given.cell_id {_OF_THIS_HOMEWORK}
    ORDER BY student_id, cell.name"""

Row = dict[str, str]


def migrate(course: Path) -> None:
    """It does nothing to a newer course. A key is written last, so a stopped run can go on."""
    keys = sorted(course.glob("keys/*.json"))
    old = [key.stem for key in keys if key.read_bytes().startswith(b'{"version":1,')]
    if not old:
        return
    database = course / "gradebook.db"
    if not database.is_file():
        raise ValueError(f"this course needs its marks migrated; put its gradebook at {database}")
    _back_up(course)
    _remove_our_settings(course / "nbgrader_config.py")
    with closing(sqlite3.connect(database)) as gradebook:
        gradebook.row_factory = sqlite3.Row
        for name in old:
            try:
                _migrate_homework(Paths(course, name), gradebook)
            except (sqlite3.Error, LookupError) as error:
                raise ValueError(f"{name} cannot be read from {database}: {error}") from error
    print(f"Migrated the marks and comments of {', '.join(old)} into {course / 'marks'}.")
    print(f"The files as they were are in {course / _BACKUP}.\n")


def _back_up(course: Path) -> None:
    if (course / _BACKUP).exists():
        return
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for pattern in ("keys/*", "marks/*", "gradebook.db", "nbgrader_config.py"):
            for path in course.glob(pattern):
                archive.write(path, path.relative_to(course))
    write_whole(course / _BACKUP, content.getvalue())


def _remove_our_settings(config: Path) -> None:
    if config.exists():
        lines = config.read_bytes().splitlines(keepends=True)
        theirs = [line for line in lines if not any(ours in line for ours in _OUR_SETTINGS)]
        write_whole(config, b"".join(theirs), replace=True)


def _migrate_homework(paths: Paths, gradebook: sqlite3.Connection) -> None:
    content = plain.loads(paths.key.read_bytes())
    del content["version"]
    list_text = content.pop("class_list")
    class_list = class_list_from(list_text) if list_text else None
    homework = {"name": paths.name}
    key = _with_points(content, dict(gradebook.execute(_POINTS, homework).fetchall()))
    grades = gradebook.execute(_ROWS.format("grade"), homework).fetchall()
    comments = gradebook.execute(_ROWS.format("comment"), homework).fetchall()
    reports = {}
    rows = list[Row]()
    for student_id in dict.fromkeys(grade["student_id"] for grade in grades):
        student = _enrolled(key, student_id)
        own_grades = [grade for grade in grades if grade["student_id"] == student_id]
        own_comments = [comment for comment in comments if comment["student_id"] == student_id]
        reports[student.id] = _report(paths, key, student_id, own_grades)
        rows += _rows_by_hand(key, student, reports[student.id], own_grades, own_comments)

    ledger_path = paths.key.with_suffix(".totals")
    ledger = json.loads(ledger_path.read_bytes()) if ledger_path.exists() else {}
    for student, total in _totals_by_hand(paths, key, class_list, ledger):
        file = reports[student.id]["files"][-1] if student.id in reports else ""
        rows.append(new_row(student, TOTAL, points=total, file=file))

    if class_list:
        class_list.write(paths.class_list)
    make_folder(paths.migrated_reports.parent)
    write_whole(paths.migrated_reports, json.dumps(reports, indent=1).encode(), replace=True)
    if not paths.by_hand.exists():
        add_rows(paths.by_hand, rows)
    outputs = Outputs(paths)
    outputs.totals_were_written = True  # the export in the key is of unknown age
    outputs.save_log()
    key.write(paths, replace=True)
    for path in (ledger_path, paths.totals, paths.feedback):  # they are in the backup
        path.unlink(missing_ok=True)


def _with_points(content: dict[str, Any], points: dict[str, float]) -> Key:
    """A graded cell that the instructor added becomes a written part."""
    content["parts"] = [part | {"points": points.pop(part["id"])} for part in content["parts"]]
    key = key_from(content)
    for name, worth in points.items():
        key.titles.append("Added by your instructor")
        key.parts.append(Part(name, len(key.titles), WRITTEN, name, "", [{"rubric": []}], worth))
    return key


def _enrolled(key: Key, student_id: str) -> Student:
    """The key does not list those whom only `nbgrader autograde` has marked."""
    student = students_by_login(key.students).get(normal_id(student_id))
    if student is None:
        student = Student(student_id, "", [normal_id(student_id)])
        key.students.append(student)
    return student


def _report(paths: Paths, key: Key, student_id: str, grades: list[Any]) -> dict[str, Any]:
    """Where the notebook for Formgrader is gone, the gradebook still tells what was right."""
    report: dict[str, Any] = {"outcomes": {}, "remarks": [], "code": {}, "feedback_name": ""}
    path = paths.course / "autograded" / student_id / key.name / f"{key.name}.ipynb"
    if path.exists():
        report |= json.loads(path.read_bytes())["metadata"]["regcore_homework"]["report"]
    scores = {grade["cell_name"]: grade["auto_score"] for grade in grades}
    for part in key.parts:
        right = None if scores.get(part.id) is None else scores[part.id] > 0
        report["outcomes"].setdefault(part.id, asdict(Outcome(right, "")))
    report["files"] = [file_code(digest) for digest in report.get("files") or ["0" * 8]]
    return report


def _rows_by_hand(
    key: Key, student: Student, report: dict[str, Any], grades: list[Any], comments: list[Any]
) -> Iterator[Row]:
    parts = {part.id: part for part in key.parts}
    texts = {row["cell_name"]: row["manual_comment"] for row in comments if row["manual_comment"]}
    for grade in grades:
        part = parts[grade["cell_name"]]
        file = report["files"][-1]
        points = grade["manual_score"]
        extra = grade["extra_credit"] or 0
        if points is not None:
            if report.get("outdated", {}).get(part.id) == points + extra:
                file = report["files"][0]
            allowed = min(max(points, 0), part.points)
            extra += points - allowed
            comment = texts.pop(part.id, "")
            yield new_row(student, part.label, points=f"{allowed:g}", comment=comment, file=file)
        if extra:
            yield new_row(student, EXTRA, points=f"{extra:g}", comment=f"For {part.label}.")
    for name, text in texts.items():  # a comment on a problem's code goes to its first part
        first = [part for part in key.parts if name == f"problem-{part.problem}-answer"]
        owner = parts.get(name) or next(iter(first), None)
        label = owner.label if owner else TOTAL
        yield new_row(student, label, comment=text, file=report["files"][-1])
    if penalty := grades[0]["late_submission_penalty"]:
        yield new_row(student, EXTRA, points=f"{-penalty:g}", comment="For handing in late.")


def _totals_by_hand(
    paths: Paths, key: Key, class_list: ClassList | None, ledger: dict[str, Any]
) -> Iterator[tuple[Student, str]]:
    """Those in the ledger, and those typed into the sheet since, in the homework's points."""
    totals = dict(ledger.get("by_hand", {}))
    scale = 1.0
    if class_list and class_list.platform != IDS:
        title = ledger.get("column") if ledger.get("column") in class_list.rows[0] else None
        export = Gradebook(class_list, key, title)
        scale = key.points / export.maximum
        for row, student in enrol(key.students, class_list).items():
            # Canvas gives this for missing work by itself, and still has it.
            automatic = export.platform == CANVAS and as_number(export.mark_in(row)) == 0
            if automatic and totals.get(student.id) == export.mark_in(row):
                del totals[student.id]
    sheet = paths.totals
    if sheet.exists() and hashlib.sha256(sheet.read_bytes()).hexdigest() != ledger.get("digest"):
        edited_list = read_class_list(sheet)
        edited = Gradebook(edited_list, key, ledger.get("column"))
        for row, listed in edited_list.students.items():
            student_id = _enrolled(key, listed.id).id
            last_written = ledger.get("written", {}).get(student_id, [""])[-1]
            if not is_same_mark(edited.mark_in(row), last_written):
                totals[student_id] = edited.mark_in(row)
    for student_id, total in totals.items():
        number = as_number(total)
        if total not in ("", "-", NOT_APPLICABLE):
            points = f"[{total}]" if number is None else f"{number * scale:.7g}"
            yield _enrolled(key, student_id), points
