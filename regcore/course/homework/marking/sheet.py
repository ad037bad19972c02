"""A class list with a column for one homework's marks, as its platform imports it."""

import csv
import io
import re

from regcore.course.homework.class_list import (
    CANVAS,
    IDS,
    MOODLE,
    NUMBER,
    ClassList,
    Student,
    find,
    id_columns,
)
from regcore.course.homework.handout import normal_id


class Sheet:
    """Its rows go by the ids that the students have in `known`."""

    def __init__(self, listed: ClassList, known: list[Student], name: str, title: str) -> None:
        self.platform = listed.platform
        self._rows = [list(row) for row in listed.rows]
        self._separator = listed.separator if listed.platform == CANVAS else ","
        self._row_of = {
            (find(known, student) or student).id: self._rows[position]
            for position, student in listed.students.items()
        }
        self._column = self._find_column(name, title)
        self.title = self._rows[0][self._column]

    def __contains__(self, student: str) -> bool:
        return student in self._row_of

    def marks(self) -> dict[str, str]:
        return {student: row[self._column] for student, row in self._row_of.items()}

    def put(self, student: Student, mark: str) -> bool:
        """Whether there is a row for it. A platform would not import one that we made up."""
        if self.platform == IDS and student.id not in self:
            header = self._rows[0]
            row = [student.name if title.casefold() == "name" else "" for title in header]
            row[id_columns(header)[0]] = student.id
            self._rows.append(self._row_of.setdefault(student.id, row))
        if student.id in self:
            self._row_of[student.id][self._column] = mark
        return student.id in self

    def maximum(self, points: float) -> float:
        """What the platform counts as full marks. Where it does not say, that is our `points`."""
        if self.platform == MOODLE:
            return as_number("".join(self._rows[1][self._column + 1 :][:1])) or points
        if self.platform == CANVAS:
            for row in self._rows[1:]:  # "Points Possible" is the row of no student with numbers
                if row not in self._row_of.values() and any(as_number(c) is not None for c in row):
                    row[self._column] = row[self._column] or f"{points:g}"
                    return as_number(row[self._column]) or points
        return points

    def content(self, *, with_other_assignments: bool) -> bytes:
        rows = self._rows
        if self.platform == CANVAS and not with_other_assignments:
            end = rows[0].index("Section") + 1
            rows = [[*row[:end], row[self._column]] for row in rows]
        writer = csv.writer(text := io.StringIO(), delimiter=self._separator)
        writer.writerows([_as_text(cell) for cell in row] for row in rows)
        # Excel needs the byte order mark to read UTF-8.
        return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")

    def _find_column(self, name: str, title: str) -> int:
        header = self._rows[0]
        if self.platform == MOODLE and not title:
            return _moodle_grade(self._rows)
        wanted = _plain_title(title or (name if self.platform == CANVAS else "total"))
        found = [n for n, cell in enumerate(header) if cell == title and title]
        found = found or [n for n, cell in enumerate(header) if _plain_title(cell) == wanted]
        if len(found) > 1 or (title and not found):
            titles = ", ".join(repr(header[n]) for n in found or range(len(header)))
            raise ValueError(f"choose the column for the marks with --column, from: {titles}")
        if found:
            return found[0]
        width = len(header)
        for row in self._rows:
            row.insert(width, "")
        header[width] = name if self.platform == CANVAS else "total"
        return width


def as_number(mark: str) -> float | None:
    return float(mark.replace(",", ".")) if NUMBER.fullmatch(mark) else None


def _plain_title(title: str) -> str:
    """Canvas's "HW 2 (1234)" is the homework hw2."""
    return re.sub(r"\(\d+\)$|[\W_]", "", normal_id(title))


def _moodle_grade(rows: list[list[str]]) -> int:
    """In any language, the grade stands before the maximum grade, which is the same for all."""
    for column in reversed(range(3, len(rows[0]))):
        values = {row[column] for row in rows[1:]}
        if len(values) == 1 and as_number(values.pop()):
            return column - 1
    raise ValueError(
        "the worksheet has no maximum grade that all rows share; grade with points, not a scale"
    )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name such as =A1 as a formula."""
    is_formula = cell.startswith(("=", "+", "-", "@")) and cell != "-" and as_number(cell) is None
    return f"'{cell}" if is_formula else cell
