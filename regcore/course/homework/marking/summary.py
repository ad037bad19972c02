"""What the instructor reads after a run."""

from regcore.course.homework.class_list import CANVAS
from regcore.course.homework.marking.by_hand import TOTAL
from regcore.course.homework.marking.marks import Mark
from regcore.course.homework.marking.owners import Roster
from regcore.course.homework.spreadsheet import as_cell


def print_list(heading: str, lines: list[str], *, separator: str = "\n  ") -> None:
    """A file's name could hold a terminal's control codes."""
    if lines:
        safe = ["".join(c if c.isprintable() else "?" for c in line) for line in lines]
        print(f"{heading} ({len(lines)}):\n  {separator.join(safe)}\n")


def print_marks(marks: list[Mark], roster: Roster) -> None:
    listed_ids = {student.id for student in roster.student_in_row.values()}
    waiting = []
    absent = []
    undecided = []
    set_by_hand = []
    remarks = []
    for mark in marks:
        student = mark.student
        remarks += [f"{student}: {remark}" for remark in mark.remarks]
        if roster.class_list.platform == CANVAS and mark.attempt and not mark.upload:
            remarks.append(f"{student}: Send the feedback yourself, since Canvas has no file.")
        open_parts = [part for part in mark.key.parts if mark.points(part) is None]
        causes = [mark.outcome(part).message for part in open_parts]
        if mark.by_hand[TOTAL].points is not None:
            computed = as_cell(mark.sum_of_parts) or "no total"
            set_by_hand.append(f"{student}: {as_cell(mark.total)}, where the parts give {computed}")
        if mark.total is not None:
            if student.id not in listed_ids:
                remarks.append(f"{student}: Has {as_cell(mark.total)}, but is not in the list.")
            if not isinstance(mark.total, str) and mark.total > mark.key.points:
                remarks.append(f"{student}: The total {as_cell(mark.total)} is above full marks.")
        elif not mark.attempt:
            if student.id in listed_ids:
                absent.append(str(student))
        elif any(causes):
            undecided.append(f"{student}: {' '.join(dict.fromkeys(filter(None, causes)))}")
        else:
            waiting.append(str(student))
    print_list("No total, until you mark the written parts", waiting, separator="; ")
    print_list("No total, because no file was found", absent, separator="; ")
    print_list("No total, until you give one by hand or the student hands in again", undecided)
    print_list("Totals that you gave by hand", set_by_hand)
    print_list("Please look at these", remarks)
