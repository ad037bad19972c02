"""One run of `regcore mark`: keep what it is given, and compute everything afresh."""

import json
import time
from pathlib import Path
from typing import Any

from regcore.course.homework import sources
from regcore.course.homework.class_list import (
    IDS,
    MOODLE,
    ClassList,
    enrol,
    read_class_list,
)
from regcore.course.homework.key import Key, read_key
from regcore.course.homework.marking.by_hand import add_rows, read_entries
from regcore.course.homework.marking.feedback import feedback_zip
from regcore.course.homework.marking.marker import Marker
from regcore.course.homework.marking.marks import Mark, mark_all
from regcore.course.homework.marking.outputs import Outputs
from regcore.course.homework.marking.owners import Roster, sort_by_student
from regcore.course.homework.marking.submissions import keep, kept_files
from regcore.course.homework.marking.summary import print_list, print_marks
from regcore.course.homework.marking.to_mark import answers_page, missing_rows
from regcore.course.homework.marking.totals import NOT_APPLICABLE, Gradebook
from regcore.course.homework.paths import Paths
from regcore.course.homework.spreadsheet import as_cell, as_csv
from regcore.course.lessons.notebook_files import read

_FRESH_FOR_SECONDS = 3600


def mark_class(
    paths: Paths, place: Path | None, export: Path | None, column: str | None, overrule: bool
) -> None:
    key = read_key(paths)
    if paths.handout.exists():  # text that the instructor added is no student's answer
        key.given += sources.digests_of(read(paths.handout).cells)
    class_list = _class_list(paths, export)
    entries = read_entries(paths.by_hand, key)
    if place:
        print_list("Files that were refused", keep(place, key, paths))
    files = kept_files(paths)

    filled_in = [entry for entry in entries if entry.points is not None or entry.comment]
    roster = Roster(key, class_list, files, [entry.student for entry in filled_in])
    gradebook = Gradebook(roster.class_list, key, column)
    marker = Marker(key)
    files_of, nobodys = sort_by_student(files, roster, marker.signer)
    marks = mark_all(marker, roster, files_of, _migrated_reports(paths), entries)

    print_marks(marks, roster)
    print_list("Files that are nobody's. Name each by its student's id, and give it again", nobodys)
    team_rows = {entry for mark in marks for entry in mark.team_rows}
    own_rows = [entry for entry in filled_in if entry not in team_rows]
    unknown = [f"row {e.row}: {e.student}" for e in own_rows if not roster.find(e.student)]
    print_list(f"Rows of {paths.by_hand} that name no student, and do not count", unknown)

    outputs = Outputs(paths)
    points = _points_table(key, marks)
    if not _last_sheet_is_right(paths, outputs, points, roster.class_list):
        outputs.remove(paths.totals)
    if class_list and export:
        class_list.write(paths.class_list)
    outputs.write(paths.points, points)
    outputs.write(paths.answers, answers_page(key, marks, paths.by_hand.name))
    outputs.write(paths.feedback, feedback_zip(marks, gradebook))
    add_rows(paths.by_hand, missing_rows(key, marks))
    # The sheet comes last, since a run that fails must not use up the export.
    if gradebook.platform == IDS or _is_fresh(roster.class_list, outputs, given=bool(export)):
        _write_totals(paths, outputs, gradebook, roster, marks, overrule)
    else:
        print(f"There is no new sheet, since marks on {gradebook.platform} may have changed.")
        print("To get one, download a fresh export, and give it with --students within an hour.")
        if paths.totals.exists():
            print(
                f"No total has changed, so {paths.totals} is left as it was. Import it only once."
            )
    print(f"The points for each part are in {paths.points}.")
    print(f"To mark by hand, read {paths.answers}, and fill in {paths.by_hand}.")
    print(f"Return {paths.feedback} only when all have handed in: it shows the answers.")


def _class_list(paths: Paths, export: Path | None) -> ClassList | None:
    """The one that is given, or else the last one."""
    last = read_class_list(paths.class_list) if paths.class_list.exists() else None
    if not export:
        return last
    given = read_class_list(export)
    if last and last.platform == given.platform == MOODLE:
        students = list(last.students.values())
        enrol(students, given)
        renumbered = {student.id for student in students if student.number != student.id}
        if renumbered and any(file.label in renumbered for file in kept_files(paths)):
            raise ValueError(f"{export} is the worksheet of another assignment; check --name")
    return given


def _migrated_reports(paths: Paths) -> dict[str, Any]:
    if not paths.migrated_reports.exists():
        return {}
    return dict(json.loads(paths.migrated_reports.read_bytes()))


def _last_sheet_is_right(paths: Paths, outputs: Outputs, points: bytes, export: ClassList) -> bool:
    """It is recent, no mark of ours has changed, and no newer export could contradict it."""
    if not paths.class_list.exists() or export.downloaded > paths.class_list.stat().st_mtime:
        return False
    return outputs.last_wrote(paths.points, points) and _is_recent(outputs.fresh_from)


def _is_fresh(export: ClassList, outputs: Outputs, *, given: bool) -> bool:
    """The course's copy serves only for the first sheet: copying a course renews its date."""
    if outputs.totals_were_written and not given:
        return False
    return _is_recent(export.downloaded) and export.downloaded >= outputs.fresh_from


def _is_recent(moment: float) -> bool:
    return time.time() - moment < _FRESH_FOR_SECONDS


def _write_totals(
    paths: Paths,
    outputs: Outputs,
    gradebook: Gradebook,
    roster: Roster,
    marks: list[Mark],
    overrule: bool,
) -> None:
    student_in_row = roster.student_in_row
    total_of = {mark.student.id: mark.total for mark in marks}
    totals = {row: (student, total_of[student.id]) for row, student in student_in_row.items()}
    filled = gradebook.fill(totals, overrule=overrule)
    if overrule:
        print_list("Conflicts, in which our mark will replace the platform's", filled.conflicts)
    else:
        heading = "Conflicts, which are left out. With a fresh export and --overrule, ours win"
        print_list(heading, filled.conflicts)
    if any(gradebook.mark_in(row) == NOT_APPLICABLE for row in student_in_row):
        print("Canvas ignores a mark where it shows N/A. Assign or post the homework first.")
    outputs.write(paths.totals, _encoded(filled.text))
    if gradebook.platform != IDS:
        written = paths.totals.stat().st_mtime
        outputs.fresh_from = written if filled.count else roster.class_list.downloaded
        outputs.totals_were_written |= filled.count > 0
        outputs.save_log()
    column = "new column" if gradebook.is_new_column and gradebook.platform != IDS else "column"
    print(
        f"Wrote {paths.totals}. Its {column} {gradebook.title!r} has totals out of "
        f"{as_cell(gradebook.maximum)} for {filled.count} of {len(totals)} students."
    )


def _points_table(key: Key, marks: list[Mark]) -> bytes:
    rows = [["student", "name", *(part.label for part in key.parts), "total", "file"]]
    for mark in marks:
        points = [*map(mark.points, key.parts), mark.total]
        code = mark.attempt.code if mark.attempt else ""
        rows.append([mark.student.id, mark.student.name, *map(as_cell, points), code])
    return _encoded(as_csv(rows))


def _encoded(text: str) -> bytes:
    """Excel needs the byte order mark to read UTF-8."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
