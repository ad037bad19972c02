"""Reports in nbgrader's gradebook, where Formgrader shows them and adds marks by hand."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.api import Gradebook, MissingEntry, SubmittedNotebook

from regcore.course.homework.key import STAMP, VERSION, WRITTEN, Key, Part
from regcore.course.homework.marking.marker import Outcome, Report


@dataclass(frozen=True)
class Grade:
    """`points` is None until the part has a mark."""

    points: float | None
    out_of: float
    by_hand: bool


@dataclass(frozen=True)
class Marks:
    """`grades` and `comments` are by the id of their cell."""

    grades: dict[str, Grade]
    comments: dict[str, str]
    late_penalty: float

    @property
    def total(self) -> float | None:
        points = [grade.points for grade in self.grades.values() if grade.points is not None]
        return max(sum(points) - self.late_penalty, 0) if len(points) == len(self.grades) else None

    @property
    def out_of(self) -> float:
        return sum(grade.out_of for grade in self.grades.values())


def enter(
    gradebook: Gradebook, key: Key, student: str, report: Report, earlier: Report
) -> NotebookNode:
    """Save the automatic marks alone, and return the notebook for Formgrader."""
    try:
        entry = gradebook.find_submission_notebook(key.name, key.name, student)
    except MissingEntry:
        gradebook.update_or_create_student(student)
        with gradebook.db.no_autoflush:  # or SQLAlchemy warns of the half-built entry
            gradebook.add_submission(key.name, student)
        entry = gradebook.find_submission_notebook(key.name, key.name, student)
    for grade in entry.grades:
        right = report.outcomes[grade.name].right if grade.name in report.outcomes else None
        grade.auto_score = {True: grade.max_score, False: 0, None: None}[right]
        grade.needs_manual_grade = right is None and grade.manual_score is None
        if earlier.outcomes.get(grade.name) == report.outcomes.get(grade.name):
            if grade.name in earlier.outdated:
                report.outdated[grade.name] = earlier.outdated[grade.name]
        elif earlier.outcomes and grade.manual_score is not None:
            report.outdated[grade.name] = grade.score
    notebook = _for_formgrader(key, report, marks_of(entry))
    gradebook.db.commit()
    return notebook


def marks_of(entry: SubmittedNotebook) -> Marks:
    grades = {}
    for grade in entry.grades:
        by_hand = grade.manual_score is not None
        points = grade.score if by_hand or grade.auto_score is not None else None
        grades[grade.name] = Grade(points, grade.max_score, by_hand)
    comments = {c.name: c.manual_comment for c in entry.comments if c.manual_comment}
    return Marks(grades, comments, entry.late_submission_penalty or 0)


def stored_report(path: Path) -> Report | None:
    """The report that `enter` put in a notebook."""
    try:
        stored = json.loads(path.read_bytes())["metadata"][STAMP]["report"]
    except (FileNotFoundError, ValueError, KeyError):
        return None
    outcomes = {name: Outcome(**outcome) for name, outcome in stored["outcomes"].items()}
    return Report(**stored | {"outcomes": outcomes})


def _for_formgrader(key: Key, report: Report, marks: Marks) -> NotebookNode:
    """It is built anew, so the marker's browser gets nothing of the student's but plain text."""
    cells = []
    for number, title in enumerate(key.titles, start=1):
        cells.append(new_markdown_cell(f"## Problem {number}: {title}"))
        code = new_code_cell(report.code.get(str(number), ""))
        cells.append(_graded(code, f"problem-{number}-answer", solution=True))
        for part in key.parts:
            if part.problem == number and part.id in marks.grades:
                cells += _part_cells(part, report.outcomes[part.id], marks.grades[part.id].out_of)
    for name in sorted(marks.grades.keys() - report.outcomes.keys()):
        added = _printed(f"# {name}", "You added this part. Mark it from the student's own file.")
        cells.append(_graded(added, name, grade=True, points=marks.grades[name].out_of))
    metadata = {STAMP: {"version": VERSION, "report": asdict(report)}}
    notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
    return notebook


def _part_cells(part: Part, outcome: Outcome, points: float) -> list[NotebookNode]:
    if part.kind != WRITTEN:
        verdict = {True: "✓ Right.", False: "✗ No points.", None: "○ Not marked."}[outcome.right]
        cell = _printed(f"# {part.name}", f"{verdict} {outcome.message}")
        return [_graded(cell, part.id, grade=True, points=points)]
    rubric = "\n".join(f"- {item}" for item in outcome.rubric)
    task = new_markdown_cell(f"{part.asks}\n\n**Each item earns an equal share:**\n\n{rubric}")
    answer = _printed("# The student's answer", outcome.answer or outcome.message)
    return [_graded(task, part.id, task=True, points=points), answer]


def _printed(source: str, text: str) -> NotebookNode:
    cell: NotebookNode = new_code_cell(source, outputs=[new_output("stream", text=text)])
    return cell


def _graded(cell: NotebookNode, name: str, **settings: Any) -> NotebookNode:
    usual = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": name, **usual, **settings}
    return cell
