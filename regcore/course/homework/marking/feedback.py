"""Each student's feedback, written once as Markdown: a notebook for Canvas, or else a page."""

import io
import json
import re
import zipfile
from dataclasses import dataclass

from regcore.course.homework.class_list import CANVAS, MOODLE
from regcore.course.homework.key import NOTEBOOK_METADATA, Part
from regcore.course.homework.marking.by_hand import TOTAL
from regcore.course.homework.marking.marks import Mark
from regcore.course.homework.marking.pages import as_markdown, render, whole_pages
from regcore.course.homework.marking.totals import Gradebook
from regcore.course.homework.spreadsheet import as_cell


@dataclass(frozen=True)
class Block:
    """The student's `answer` stands apart, so that nothing in it can break our text `after` it."""

    text: str
    answer: str = ""
    after: str = ""
    style: str = ""


def feedback_zip(marks: list[Mark], gradebook: Gradebook) -> bytes:
    files = {}
    bodies = {}
    # With teams, Moodle would take a participant's number for a team's.
    by_participant = gradebook.platform == MOODLE and not any(map(_is_in_a_team, marks))
    for mark in marks:
        if not mark.attempt:
            continue
        upload = mark.upload
        prefix = f"{mark.student.id}_"
        if upload:
            prefix = upload.prefix
        elif by_participant and mark.student.number:
            name = re.sub(r"[\W_]+", " ", mark.student.name)
            prefix = f"{name}_{mark.student.number}_assignsubmission_file/"
        blocks = _blocks(mark.shared, gradebook)
        if upload and upload.platform == CANVAS:  # it gets the name of the student's own file
            files[f"{prefix}{mark.key.name}-feedback.ipynb"] = _notebook(blocks)
        else:
            page = (f"Feedback on {mark.key.name}", render("feedback.html", blocks=blocks))
            bodies[f"{prefix}{mark.key.name}-feedback.html"] = page
    files.update(zip(bodies, whole_pages(bodies.values()), strict=True))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _is_in_a_team(mark: Mark) -> bool:
    uploads = [attempt.upload for attempt in mark.attempts if attempt.upload]
    return any(upload.number != mark.student.number for upload in uploads)


def _notebook(blocks: list[Block]) -> bytes:
    texts = [text for block in blocks for text in (block.text, block.answer, block.after) if text]
    cells = [{"cell_type": "markdown", "metadata": {}, "source": text} for text in texts]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": NOTEBOOK_METADATA, "cells": cells}
    return json.dumps(notebook, indent=1).encode()


def _blocks(mark: Mark, gradebook: Gradebook) -> list[Block]:
    names = as_markdown(", ".join(map(str, mark.team)))
    top = [f"# Feedback on {as_markdown(mark.key.name)}", f"For {names}", *_total(mark, gradebook)]
    blocks = [Block(_paragraphs(top))]
    for number, title in enumerate(mark.key.titles, start=1):
        blocks.append(Block(f"## Problem {number}: {title}"))
        blocks += [_part(mark, part) for part in mark.key.parts if part.problem == number]
        if code := mark.attempt and mark.attempt.report.code.get(str(number)):
            blocks.append(Block(f"Your code:\n\n{_fenced(code, 'python')}"))
    return blocks


def _total(mark: Mark, gradebook: Gradebook) -> list[str]:
    total = mark.total
    heading = "Total" if len(mark.team) == 1 else "The team's total"
    if total is None:
        lines = ["**There is no total yet, because some parts are not marked.**"]
    elif isinstance(total, str):
        lines = [f"**{heading}: {total}**"]
    else:
        lines = [f"**{heading}: {as_cell(total)} of {as_cell(mark.key.points)} points**"]
        if gradebook.maximum != mark.key.points:
            scaled = f"{gradebook.scaled(total)} of {as_cell(gradebook.maximum)}"
            lines.append(f"On {gradebook.platform}, that is {scaled}.")
    if mark.by_hand[TOTAL].points is not None:
        lines.append("Your instructor has set this total.")
    lines += _comments(mark.by_hand[TOTAL].comments)
    for extra in mark.extras:
        lines.append(f"Extra points: {float(extra.points or 0):+g}. {as_markdown(extra.comment)}")
    return lines


def _part(mark: Mark, part: Part) -> Block:
    outcome = mark.outcome(part)
    points = mark.points(part)
    by_hand = mark.by_hand[part.label]
    score = "not marked yet" if points is None else f"{as_cell(points)} of {as_cell(part.points)}"
    title = f"`{part.name}`" if part.name else "In your own words"
    lines = [f"### {title}: {score}"]
    if part.asks:
        lines.append(f"Wanted: {part.asks}" if part.name else part.asks)
    message, _, evidence = outcome.message.partition("\n")
    sign = ""
    if outcome.right:
        sign = "**✓ Right.** "
    elif outcome.right is False and by_hand.points is None:
        sign = "**✗** "
    lines.append(sign + as_markdown(message))
    if evidence:
        lines.append(_fenced(evidence))
    if outcome.answer:
        lines.append("You wrote:")
    after = []
    if outcome.rubric and points is not None:
        after.append("Each of these earns an equal share of the points:")
        after.append("\n".join(f"- {as_markdown(item)}" for item in outcome.rubric))
    if part.name and by_hand.points is not None:
        after.append("Your instructor marked this part by hand.")
    after += _comments(by_hand.comments)
    style = "part"
    if points in (0, part.points):
        style = "part full" if points else "part none"
    return Block(_paragraphs(lines), outcome.answer, _paragraphs(after), style)


def _comments(comments: list[str]) -> list[str]:
    return [f"**Your instructor wrote:** {as_markdown(comment)}" for comment in comments]


def _fenced(text: str, language: str = "") -> str:
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    return f"{fence}{language}\n{text}\n{fence}"


def _paragraphs(lines: list[str]) -> str:
    return "\n\n".join(filter(None, lines))
