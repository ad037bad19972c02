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
                rows.append(_row(mark, part.label, _answer(mark, part), part.points))
    for mark in marks:
        total = mark.by_hand[TOTAL]
        if not mark.attempt or total.current:
            continue
        if not _was_read(mark):
            rows.append(_row(mark, TOTAL, _answer(mark, key.parts[0]), key.points))
        elif total.points is not None:
            computed = as_cell(mark.sum_of_parts) or "no total"
            rows.append(_row(mark, TOTAL, f"[The parts give {computed}.]", key.points))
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
    """Each answer that needs a mark by hand, or has one. A team has one answer."""
    of_team = dict[str, Mark]()
    for mark in marks:
        of_team.setdefault(" ".join(member.id for member in mark.team), mark.shared)
    return [mark for mark in of_team.values() if _is_marked_by_hand(mark, part)]


def _is_marked_by_hand(mark: Mark, part: Part) -> bool:
    if mark.attempt and mark.by_hand[part.label].points is not None:
        return True
    return _was_read(mark) and (part.kind == WRITTEN or mark.outcome(part).right is None)


def _was_read(mark: Mark) -> bool:
    return bool(mark.attempt and mark.attempt.report.code)


def _answer(mark: Mark, part: Part) -> str:
    """After an apostrophe, a spreadsheet makes no date of a student's 1/2."""
    outcome = mark.outcome(part)
    text = "[Right.]" if outcome.right else f"[{outcome.message}]"
    if outcome.answer:
        text = "'" + _PICTURE.sub("[picture]", outcome.answer)
    text = " ".join("".join(filter(str.isprintable, word)) for word in text.split())
    return f"{text[:_MOST_LETTERS]}..." if len(text) > _MOST_LETTERS else text


def _row(mark: Mark, label: str, answer: str, out_of: float) -> dict[str, str]:
    code = mark.attempt.code if mark.attempt else ""
    return new_row(mark.student, label, answer=answer, file=code) | {"out of": as_cell(out_of)}
