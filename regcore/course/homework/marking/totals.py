"""The class list with the totals filled in, as its platform imports it."""

import re
from dataclasses import dataclass, field

from regcore.course.homework.class_list import CANVAS, IDS, MOODLE, ClassList, Student
from regcore.course.homework.handout import normal_id
from regcore.course.homework.key import Key
from regcore.course.homework.spreadsheet import as_cell, as_csv, as_number

NOT_APPLICABLE = "N/A"
_NO_MARK = ("", "-", NOT_APPLICABLE)
_ABOUT_A_CANVAS_STUDENT = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)


@dataclass
class Filled:
    """`count` is the number of totals in the `text`."""

    text: str = ""
    count: int = 0
    conflicts: list[str] = field(default_factory=list)


class Gradebook:
    """A class list with one column for this homework. `maximum` is what counts as full marks."""

    def __init__(self, class_list: ClassList, key: Key, title: str | None) -> None:
        self.platform = class_list.platform
        self._class_list = class_list
        self._points = key.points
        self._rows = [list(row) for row in class_list.rows]
        self._column = self._find_column(key.name, title)
        self.title = self._rows[0][self._column]
        self.is_new_column = self.title not in class_list.rows[0]
        self._top_rows = self._rows[:1]
        stated = ""
        if self.platform == MOODLE:
            stated = self._rows[1][self._column + 1]
        if self.platform == CANVAS:
            stated = self._points_possible()
        self.maximum = as_number(stated) or key.points
        self._decimal_sign = "," if "," in stated else "."

    def mark_in(self, position: int) -> str:
        return self._rows[position][self._column]

    def scaled(self, total: float | str | None) -> str:
        if isinstance(total, float | int):
            return as_cell(total * self.maximum / self._points)
        return as_cell(total)

    def fill(
        self, totals: dict[int, tuple[Student, float | str | None]], *, overrule: bool
    ) -> Filled:
        """A platform gets only the rows that add a mark, or repeat one that it has."""
        filled = Filled()
        rows = list(self._top_rows)
        for position, (student, total) in totals.items():
            ours = self.scaled(total)
            theirs = self.mark_in(position)
            if self.platform != IDS and not ours:
                continue
            if self.platform != IDS and theirs not in _NO_MARK and not is_same_mark(ours, theirs):
                filled.conflicts.append(f"{student}: {self.platform} has {theirs}, we have {ours}")
                if not overrule:
                    continue
            row = list(self._rows[position])
            row[self._column] = ours.replace(".", self._decimal_sign)
            rows.append(row)
            filled.count += bool(ours)
        separator = ","
        if self.platform == CANVAS:  # the other assignments' columns could undo their marks
            kept = [n for n, title in enumerate(rows[0]) if title in _ABOUT_A_CANVAS_STUDENT]
            rows = [[row[n] for n in [*kept, self._column]] for row in rows]
            separator = self._class_list.separator
        filled.text = as_csv(rows, separator)
        return filled

    def _find_column(self, name: str, title: str | None) -> int:
        header = self._rows[0]
        if self.platform == MOODLE:
            column = moodle_grade_column(self._rows)
            if title and _plain_title(title) != _plain_title(header[column]):
                raise ValueError(f"Moodle reads only {header[column]!r}, so leave --column out")
            return column
        usual = name if self.platform == CANVAS else "total"
        width = len(header)
        columns = [n for n in range(width) if header[n] not in _ABOUT_A_CANVAS_STUDENT]
        wanted = _plain_title(title or usual)
        found = [n for n in columns if header[n] == title]
        found = found or [n for n in columns if _plain_title(header[n]) == wanted]
        if len(found) > 1 or (title and not found):
            titles = ", ".join(repr(header[n]) for n in found or columns)
            raise ValueError(f"choose the column for the marks with --column, from: {titles}")
        if found:
            return found[0]
        for row in self._rows:
            row.insert(width, "")
        header[width] = usual
        return width

    def _points_possible(self) -> str:
        """In any language, that is the row with a title in place of a name, and no ID."""
        header = self._rows[0]
        id_column = header.index("ID")
        name_column = header.index("Student" if "Student" in header else "LastName")
        rows = [row for row in self._rows[1:] if row[name_column] and not row[id_column]]
        if not rows:
            return ""
        self._top_rows.append(rows[0])
        stated = rows[0][self._column] or as_cell(self._points)
        if as_number(stated) is None:
            raise ValueError(f"the column {self.title!r} has {stated!r} for its possible points")
        rows[0][self._column] = stated
        return stated


def is_same_mark(one: str, other: str) -> bool:
    """Platforms and spreadsheets write 7.5 as 7.50 or 7,5."""
    return one == other or (as_number(one) is not None and as_number(one) == as_number(other))


def moodle_grade_column(rows: list[list[str]]) -> int:
    """In any language, the grade stands before the maximum grade, which is the same for all."""
    for column in reversed(range(3, len(rows[0]))):
        values = {row[column] for row in rows[1:]}
        if len(values) == 1 and as_number(values.pop()):
            return column - 1
    raise ValueError(
        "the worksheet has no maximum grade that all rows share; grade with points, not a scale"
    )


def _plain_title(title: str) -> str:
    """Canvas's "HW 2 (1234)" is the homework hw2."""
    return re.sub(r"\(\d+\)$|[\W_]", "", normal_id(title))
