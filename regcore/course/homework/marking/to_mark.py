"""What the instructor marks by hand: its rows in the sheet, and the page of those answers."""

import re

from regcore.course.homework.key import WRITTEN, Key, Part
from regcore.course.homework.marking.by_hand import TOTAL, new_row
from regcore.course.homework.marking.marks import Mark
from regcore.course.homework.marking.pages import render, whole_pages
from regcore.course.homework.spreadsheet import as_cell

_MOST_LETTERS = 80  # the sheet only helps to find an answer on the page
_PICTURE = re.compile(r"!\[[^][]*\]\(data:[^)]*\)")


def missing_rows(key: Key, marks: list[Mark]) -> list[dict[str, str]]:
    """They are in the order of the page. A file that cannot be read gets one, for its total."""
    rows = []
    for part in key.parts:
        for mark in _answers_to(part, marks):
            if not mark.by_hand[part.label].current:
                rows.append(_row(mark, part.label, part, part.points))
    for mark in marks:
        if mark.attempt and not _was_read(mark) and not mark.by_hand[TOTAL].current:
            rows.append(_row(mark, TOTAL, key.parts[0], key.points))
    return rows


def answers_page(key: Key, marks: list[Mark], sheet_name: str) -> bytes:
    sections = []
    for part in key.parts:
        if answered := _answers_to(part, marks):
            first, *others = (variant.get("rubric", []) for variant in part.variants)
            shared_rubric = [item for item in first if all(item in other for other in others)]
            sections.append((part, answered, shared_rubric))
    body = render("answers.html", key=key, sections=sections, sheet=sheet_name)
    return whole_pages([(f"Answers to {key.name}", body)])[0]


def _answers_to(part: Part, marks: list[Mark]) -> list[Mark]:
    """Each written answer, and any other that could not be marked. A team has one."""
    read = [mark for mark in marks if _was_read(mark) and mark.student == mark.team[0]]
    return [mark for mark in read if part.kind == WRITTEN or mark.outcome(part).right is None]


def _was_read(mark: Mark) -> bool:
    return bool(mark.attempt and mark.attempt.report.code)


def _row(mark: Mark, label: str, part: Part, out_of: float) -> dict[str, str]:
    outcome = mark.outcome(part)
    text = _PICTURE.sub("[picture]", outcome.answer) or f"[{outcome.message}]"
    text = " ".join("".join(filter(str.isprintable, word)) for word in text.split())
    if len(text) > _MOST_LETTERS:
        text = f"{text[:_MOST_LETTERS]}..."
    code = mark.attempt.code if mark.attempt else ""
    return new_row(mark.student, label, answer=text, file=code) | {"out of": as_cell(out_of)}
