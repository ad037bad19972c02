"""How nbgrader's own commands treat a homework that has a key. A course's settings name these."""

import re
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import HTMLExporter, NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import CsvExportPlugin
from nbgrader.preprocessors import AssignLatePenalties, NbGraderPreprocessor
from nbgrader.utils import compute_checksum

from regcore.course.homework import sources
from regcore.course.homework.class_list import Student
from regcore.course.homework.course import notebook_path, open_gradebook
from regcore.course.homework.key import STAMP, Key, key_path, read_key
from regcore.course.homework.marking.feedback import feedback_page
from regcore.course.homework.marking.gradebook import enter, marks_of, stored_report
from regcore.course.homework.marking.marker import Marker, Report
from regcore.course.homework.marking.owners import Submission, named_in, report_on
from regcore.course.homework.marking.submissions import File

__all__ = ["ExportMarks", "FinishHandout", "MarkSavedResults", "WriteFeedback"]

# If these hooks are ever taken out of the settings, autograde stops at this and runs nothing.
_NO_KERNEL = '{"name": "regcore-marks-this-homework-without-running-it", "display_name": "None"}'
_RAISES_AT_THE_TOP = re.compile(r"\nraise NotImplementedError\(\)")


class FinishHandout(NbGraderPreprocessor):  # type: ignore[misc]
    """The last step of `generate_assignment`."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if STAMP not in nb.metadata:
            return nb, resources
        for cell in nb.cells:
            if cell.metadata.get("nbgrader", {}).get("grade_id", "").startswith("problem-"):
                cell.source = _RAISES_AT_THE_TOP.sub("", cell.source)  # it would stop Run All
                cell.metadata.nbgrader.checksum = compute_checksum(cell)
        course: CourseDirectory = self.parent.parent.coursedir
        key = read_key(root := Path(course.root), resources["nbgrader"]["assignment"])
        given = (sources.digest(cell.source, code=cell.cell_type == "code") for cell in nb.cells)
        key.given = sorted({*key.given, *given})
        key.write(root, replace=True)
        if not self.parent.parent.no_database:
            with open_gradebook(course) as gradebook:
                gradebook.find_notebook(key.name, key.name).kernelspec = _NO_KERNEL
                gradebook.db.commit()
        return nb, resources


class MarkSavedResults(NotebookExporter):
    """`autograde` calls this for the submitted file, and then for the file that this returned."""

    parent: Any

    def from_filename(self, filename: str, resources: Any = None, **kw: Any) -> tuple[Any, Any]:
        course: CourseDirectory = self.parent.coursedir
        if not (key := _key_for(course, resources)):
            return super().from_filename(filename, resources, **kw)
        path = Path(filename)
        folder_name = resources["nbgrader"]["student"]
        resources["output_extension"] = ".ipynb"
        if path == notebook_path(course, "autograded", key.name, folder_name):
            notebook = nbformat.read(path, 4)
            AssignLatePenalties(parent=self).preprocess(notebook, resources)
            return nbformat.writes(notebook), resources
        file = File(f"{folder_name}/{path.name}", path.stat().st_size, path.read_bytes)
        marker = Marker(key)
        student = named_in(file, key.students)
        if student or not key.personal:
            report = report_on(Submission(student or Student(folder_name, "", []), [file]), marker)
        else:
            report = marker.unmarked("is in a folder whose name is no id in the class list")
        for line in [*report.causes, *report.remarks]:
            self.log.warning("%s: %s", folder_name, line)
        with open_gradebook(course) as gradebook:
            return nbformat.writes(
                enter(gradebook, key, folder_name, report, Report({}))
            ), resources


class WriteFeedback(HTMLExporter):
    parent: Any

    def from_filename(self, filename: str, resources: Any = None, **kw: Any) -> tuple[Any, Any]:
        course: CourseDirectory = self.parent.coursedir
        key = _key_for(course, resources)
        report = stored_report(Path(filename))
        if not (key and report):
            return super().from_filename(filename, resources, **kw)
        student = resources["nbgrader"]["student"]
        resources["output_extension"] = ".html"
        with open_gradebook(course) as gradebook:
            marks = marks_of(gradebook.find_submission_notebook(key.name, key.name, student))
        return feedback_page(key, student, report, marks), resources


class ExportMarks(CsvExportPlugin):  # type: ignore[misc]
    """nbgrader counts a part that has no mark as 0. This leaves such a total empty."""

    def export(self, gradebook: Gradebook) -> None:
        super().export(gradebook)
        root = Path(self.parent.coursedir.root)
        path = Path(self.to or "grades.csv")
        unfinished = {
            (homework.name.encode(), entry.student.id.encode())
            for homework in gradebook.assignments
            if key_path(root, homework.name).exists()
            for entry in gradebook.find_notebook(homework.name, homework.name).submissions
            if marks_of(entry).total is None
        }
        rows = [line.split(b",") for line in path.read_bytes().splitlines(keepends=True)]
        for row in rows:
            if len(row) > 3 and (row[0], row[3]) in unfinished:
                row[-4] = row[-2] = b""  # raw_score and score
        path.write_bytes(b"".join(b",".join(row) for row in rows))


def _key_for(course: CourseDirectory, resources: Any) -> Key | None:
    """Only the instructor's files decide, so nothing in a submission can get it run."""
    name = resources["nbgrader"]["assignment"]
    root = Path(course.root)
    if resources["nbgrader"]["notebook"] != name:
        return None
    source = notebook_path(course, "source", name)
    stamped = source.is_file() and f'"{STAMP}"'.encode() in source.read_bytes()
    return read_key(root, name) if stamped or key_path(root, name).exists() else None
