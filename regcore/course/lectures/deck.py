"""A plan's sections as one notebook, which is never written over someone's edits."""

from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regcore.course.lectures.plan import Plan
from regcore.course.lectures.sections import set_up_in, slide_type, with_slide_type
from regcore.course.lessons.notebook_files import KERNEL, read, title_of, write
from regcore.course.lessons.revisions import fingerprint

MINUTES = "minutes"  # the tag of the note that says when a section starts
_STAMP = "regcore_deck"
_SET_UP = """\
# A cell that starts with "%%lesson 06" has the variables of lesson 06, and of no other.
%load_ext regcore.course.lectures"""


def assemble(plan: Plan) -> NotebookNode:
    cells = [_title_slide(plan), with_slide_type(new_code_cell(_SET_UP), "skip"), *_cells(plan)]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return stamped(cells)


def stamped(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook from which `save` can tell whether someone has edited it."""
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    notebook.metadata[_STAMP] = fingerprint(notebook)
    return notebook


def save(deck: NotebookNode, path: Path) -> bool:
    """Returns False if the file is an edited deck of other sections, which is left as it is."""
    if not path.exists():
        write(path, deck)
        return True
    earlier = read(path)
    if _STAMP not in earlier.metadata:
        raise ValueError(f"{path} is in use and is not a plan's notebook; rename it, or the plan")
    if earlier.metadata[_STAMP] == deck.metadata[_STAMP]:
        return True
    if untouched := bool(earlier.metadata[_STAMP] == fingerprint(earlier)):
        write(path, deck, replace=True)
    return untouched


def _title_slide(plan: Plan) -> NotebookNode:
    topics = dict.fromkeys(filter(None, (title_of(part.notebook) for part in plan.parts)))
    lines = [f"# {plan.title}", "", *(f"- {topic}" for topic in topics)]
    return with_slide_type(new_markdown_cell("\n".join(lines)), "slide")


def _cells(plan: Plan) -> Iterator[NotebookNode]:
    """Before a cell runs, all the code above it in its lesson has run, on a slide or unseen."""
    minute = 0
    before = None
    has_run = dict[str, int]()
    for part in plan.parts:
        cells = [cell for section in part.sections for cell in section.cells]
        first = next((cell for _, cell in cells if slide_type(cell) != "notes"), None)
        for place, cell in cells:
            kind = slide_type(cell)
            # A heading in the middle of a cell stays on that slide, if the slide is in the plan.
            if cell is first and before != (part.lesson, place):
                kind = "slide"
            if cell.cell_type == "code":
                start = has_run.get(part.lesson, 0)
                for earlier in set_up_in(part.notebook.cells[start:place]):
                    yield _in_lesson(earlier, part.lesson, "skip")
                has_run[part.lesson] = max(start, place + 1)
                yield _in_lesson(cell, part.lesson, kind)
            else:
                yield with_slide_type(cell, kind)
            if cell is first:
                timing = f"Minutes {minute} to {minute + part.minutes} of the lecture."
                note = new_markdown_cell(timing, metadata={"tags": [MINUTES]})
                yield with_slide_type(note, "notes")
            before = (part.lesson, place)
        minute += part.minutes


def _in_lesson(cell: NotebookNode, lesson: str, kind: str | None) -> NotebookNode:
    copy = with_slide_type(cell, kind)
    copy.update(source=f"%%lesson {lesson}\n{cell.source}", outputs=[], execution_count=None)
    return copy
