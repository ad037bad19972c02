"""A reader's work that changes no cell's text. extensions/reopening keeps it in cell metadata.

`ANSWERS` maps the words of each question to the words of the choice, or to "" after Skip. A letter
could mean something else in a later revision. `BOARD` has the playground's "points", written as in
a link. Neither is part of a lesson's fingerprint, so neither stops it from being renewed.
"""

from typing import Any

from regcore.course.lessons.revisions import Cell, Notebook

ANSWERS = "regcore_answers"
BOARD = "regcore_board"


def answers_in(notebook: Notebook) -> dict[str, str]:
    answers = dict[str, str]()
    for cell in notebook["cells"]:
        answers |= cell["metadata"].get(ANSWERS, {})
    return answers


def with_work(cell: Cell, copy: Notebook) -> Cell:
    """The lesson's cell, with the copy's answers to its questions and points on its board."""
    work: dict[str, Any] = {}
    answers = {
        question: choice
        for question, choice in answers_in(copy).items()
        if _offers(cell, question, choice)
    }
    if answers:
        work[ANSWERS] = answers
    for theirs in copy["cells"]:
        if BOARD in theirs["metadata"] and _has_the_same_board(theirs, cell):
            work[BOARD] = theirs["metadata"][BOARD]
    if not work:
        return cell

    merged = {**cell, "metadata": cell["metadata"] | work}
    for theirs in copy["cells"]:
        if _work_in(theirs) == work and _asks_the_same(theirs, cell):
            merged["outputs"] = theirs["outputs"]  # they show the work without a kernel
    return merged


def _work_in(cell: Cell) -> dict[str, Any]:
    return {key: value for key, value in cell["metadata"].items() if key in (ANSWERS, BOARD)}


def _has_the_same_board(theirs: Cell, ours: Cell) -> bool:
    """A revision may change the cell's id or its code, so either will do."""
    return bool(theirs.get("id") == ours["id"] or theirs["source"] == ours["source"])


def _shown(cell: Cell, mime_type: str) -> list[str]:
    outputs = cell.get("outputs", [])
    return ["".join(output.get("data", {}).get(mime_type, "")) for output in outputs]


def _offers(cell: Cell, question: str, choice: str) -> bool:
    """As plain text, a question is followed by a line for each choice, such as "A. It rises"."""
    for text in _shown(cell, "text/plain"):
        if text.startswith(f"{question}\nA. "):
            choices = [line[3:] for line in text.removeprefix(question).splitlines()]
            return choice in ["", *choices]
    return False


def _asks_the_same(theirs: Cell, ours: Cell) -> bool:
    same_code = theirs["source"] == ours["source"]
    same_words = _shown(theirs, "text/plain") == _shown(ours, "text/plain")
    return same_code and same_words and _reasons(theirs) == _reasons(ours)


def _reasons(cell: Cell) -> list[str]:
    return [html.partition("</summary>")[2] for html in _shown(cell, "text/html")]
