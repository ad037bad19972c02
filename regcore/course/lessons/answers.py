"""A reader's answers to a lesson's questions, which extensions/reopening keeps in cell metadata.

A cell maps the words of each question to the words of the choice, or to "" after Skip. A letter
could mean something else in a later revision. Answers are no part of a lesson's fingerprint, so a
lesson that was only answered is still renewed.
"""

from regcore.course.lessons.revisions import Cell, Notebook

ANSWERS = "regcore_answers"


def answers_in(notebook: Notebook) -> dict[str, str]:
    answers = dict[str, str]()
    for cell in notebook["cells"]:
        answers |= cell["metadata"].get(ANSWERS, {})
    return answers


def with_answers(cell: Cell, copy: Notebook) -> Cell:
    """The lesson's cell, with the answers that the copy has to its questions."""
    answers = {
        question: choice
        for question, choice in answers_in(copy).items()
        if _offers(cell, question, choice)
    }
    if not answers:
        return cell
    answered = {**cell, "metadata": {**cell["metadata"], ANSWERS: answers}}
    for theirs in copy["cells"]:
        if theirs["metadata"].get(ANSWERS) == answers and _asks_the_same(theirs, cell):
            answered["outputs"] = theirs["outputs"]  # they show the answers without a kernel
    return answered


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
