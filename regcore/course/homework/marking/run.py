"""One run of `regcore mark`: mark what is new, and write the sheet, the feedback and a summary."""

import io
import stat
import sys
import zipfile
from collections import defaultdict
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry, Notebook
from nbgrader.coursedir import CourseDirectory

from regcore.course.files import make_folder, write_whole
from regcore.course.homework.class_list import IDS, ClassList, Student, class_list_from
from regcore.course.homework.course import notebook_path, open_course, open_gradebook
from regcore.course.homework.key import WRITTEN, Key, read_key
from regcore.course.homework.marking.by_hand import Ledger, ledger_of
from regcore.course.homework.marking.feedback import feedback_page
from regcore.course.homework.marking.gradebook import Marks, enter, marks_of, stored_report
from regcore.course.homework.marking.marker import Marker, Report
from regcore.course.homework.marking.owners import report_on, sort_by_student
from regcore.course.homework.marking.sheet import Sheet
from regcore.course.homework.marking.submissions import File, files_in
from regcore.course.lessons.notebook_files import write

_NO_MARK = "No mark, until you give one by hand or the student hands in again"
_WRITTEN = "No total, until you mark the written parts in Formgrader and run this again"
_LOOK = "Please look at these"
_KEPT = "Totals given by hand, which are kept"
_NOBODYS = "Files that were not marked"
_ABSENT = "No mark, because no file was found"

Summary = defaultdict[str, list[str]]


def mark_class(
    folder: Path, name: str, place: Path | None, class_list: ClassList | None, column: str | None
) -> None:
    key = read_key(folder, name)
    course = open_course(folder)
    summary = Summary(list)
    path = folder / "marks" / f"{name}.csv"
    ledger = ledger_of(path)
    if class_list:
        key.take(class_list)
    sheet = _blank_sheet(key, class_list, column, ledger)
    ledger.read_export(sheet)
    ledger.read_edits(path, key)
    with open_gradebook(course) as gradebook:
        homework = _homework_in(gradebook, name)
        if place:
            with files_in(place) as files:
                _mark_files(files, key, course, gradebook, summary)
        key.write(folder, replace=True)
        marks = {entry.student.id: marks_of(entry) for entry in homework.submissions}
        out_of = homework.max_score
        maximum = sheet.maximum(homework.max_score)
    # Those whom `nbgrader autograde` has marked, or who were added to the sheet by hand
    unlisted = {*marks, *ledger.by_hand} - {student.id for student in key.students}
    pages = {}
    for student in [*key.students, *(Student(each, "", []) for each in sorted(unlisted))]:
        own = marks.get(student.id)
        kept = ledger.by_hand.get(student.id, "")
        report = stored_report(notebook_path(course, "autograded", name, student.id))
        total = (
            f"{round(own.total * maximum / out_of, 2):g}" if own and own.total is not None else ""
        )
        ledger.note(student.id, kept or total)
        if not sheet.put(student, kept or total) and (kept or total):
            summary[_LOOK].append(f"{student}: Has {kept or total}, but no row in the sheet.")
        if own and report:
            pages[report.feedback_name] = feedback_page(key, student.id, report, own, kept)
        if kept:
            summary[_KEPT].append(f"{student}: {kept}, where marking gives {total or 'none'}")
        elif own and report:
            _explain(student, key, report, own, summary)
        elif student.id in sheet and not total:
            summary[_ABSENT].append(str(student))
    _print(summary)
    if maximum != out_of:
        print(f"Totals are scaled from {out_of:g} points to {sheet.platform}'s {maximum:g}.")
    # An export from an earlier day would bring back old marks of the other assignments.
    _write(path, sheet, ledger, pages, with_other_assignments=class_list is not None)


def _blank_sheet(key: Key, given: ClassList | None, column: str | None, ledger: Ledger) -> Sheet:
    listed = given or ClassList(IDS, [["id", "name"]], ",", {}, "")
    if key.class_list and not given:
        listed = class_list_from(key.class_list)
    earlier_column = ledger.column if ledger.column in listed.rows[0] else ""
    return Sheet(listed, key.students, key.name, column or earlier_column)


def _homework_in(gradebook: Gradebook, name: str) -> Notebook:
    try:
        return gradebook.find_notebook(name, name)
    except MissingEntry:
        remedy = f"run `nbgrader generate_assignment {name} --force` in the course"
        raise ValueError(f"{name} is not in the gradebook; restore that, or {remedy}") from None


def _write(
    path: Path, sheet: Sheet, ledger: Ledger, pages: dict[str, str], *, with_other_assignments: bool
) -> None:
    make_folder(path.parent)
    ledger.column = sheet.title
    marks = sheet.marks().values()
    if copy := ledger.write(path, sheet.content(with_other_assignments=with_other_assignments)):
        print(f"The sheet as you edited it is now {copy}.")
    totals = f"totals for {sum(map(bool, marks))} of {len(marks)} students"
    print(f"Wrote {path}. Its column {sheet.title!r} has {totals}.")
    write_whole(feedback := path.with_name(f"{path.stem}-feedback.zip"), _zip(pages), replace=True)
    print(f"Wrote {feedback}. It shows the answers, so return it when all have handed in.")


def _mark_files(
    files: list[File], key: Key, course: CourseDirectory, gradebook: Gradebook, summary: Summary
) -> None:
    marker = Marker(key)
    submissions, summary[_NOBODYS] = sort_by_student(files, marker)
    for done, submission in enumerate(submissions, start=1):
        student = submission.student
        report = report_on(submission, marker)
        if student not in key.students:
            key.students.append(student)
        path = notebook_path(course, "autograded", key.name, student.id)
        earlier = stored_report(path) or Report({})
        latest = report.files
        if len(files) > 1 and latest and latest[0] in earlier.files[:-1]:
            advice = "To go back to this one, give it alone in place of the zip."
            summary[_LOOK].append(f"{student}: A later file was marked, and still counts. {advice}")
        else:
            report.files = [*(file for file in earlier.files if file not in latest), *latest]
            notebook = enter(gradebook, key, student.id, report, earlier)
            make_folder(path.parent)
            if path.exists():
                path.chmod(path.stat().st_mode | stat.S_IWUSR)  # nbgrader makes its own read-only
            write(path, notebook, replace=True)
        _show_progress(done, len(submissions))


def _explain(student: Student, key: Key, report: Report, marks: Marks, summary: Summary) -> None:
    open_parts = {name for name, grade in marks.grades.items() if grade.points is None}
    automatic = {part.id for part in key.parts if part.kind != WRITTEN}
    if open_parts & automatic:
        summary[_NO_MARK].append(f"{student}: {' '.join(report.causes)}")
    elif open_parts:
        summary[_WRITTEN].append(str(student))
    summary[_LOOK] += [f"{student}: {remark}" for remark in report.remarks]
    summary[_LOOK] += [
        f"{student}: Your mark for {name} is kept, but it was given for an earlier file."
        for name, points in report.outdated.items()
        if marks.grades[name].by_hand and marks.grades[name].points == points
    ]


def _show_progress(done: int, count: int) -> None:
    line = f"Marked {done} of {count}."
    if sys.stderr.isatty():
        print(f"\r{line}", end="\n" if done == count else "", file=sys.stderr, flush=True)
    elif done % 50 == 0 or done == count:
        print(line, file=sys.stderr, flush=True)


def _zip(pages: dict[str, str]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in pages.items():
            archive.writestr(name, page)
    return content.getvalue()


def _print(summary: Summary) -> None:
    """A file's name could hold a terminal's control codes."""
    for heading in (_WRITTEN, _ABSENT, _KEPT, _LOOK, _NOBODYS, _NO_MARK):
        if lines := summary[heading]:
            if heading in (_WRITTEN, _ABSENT):
                lines = [", ".join(lines)]
            print(f"{heading} ({len(summary[heading])}):")
            for line in lines:
                print("  " + "".join(c if c.isprintable() else "?" for c in line))
            print()
