"""Speaker notes. notes/NN.toml has a table for each figure of lesson NN."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from IPython.display import JSON

from regcore.course.lessons import all_lessons

Note = dict[str, str]

BOLD = re.compile(r"\*\*(.+?)\*\*")
_LABELS = {"ask": "Ask", "press": "Press", "see": "See"}


def notes_for(code_cells: Sequence[str]) -> Iterator[Note]:
    """The note on each cell's figure, if any, in a lesson, a deck or a teacher's notebook."""
    imported: dict[str, dict[str, Note]] = {}
    for code in code_cells:
        lesson = code.partition("\n")[0] if code.startswith("%%lesson ") else ""
        if module := re.search(r"explorers import (\w+) as explore\b", code):
            imported[lesson] = next((x.notes for x in all_lessons() if x.name == module[1]), {})
        figure = re.search(r"\bexplore\.(\w+)\(", code)
        yield imported.get(lesson, {}).get(figure[1], {}) if figure else {}


def note_html(note: Note) -> str:
    rows = (f"<dt>{label}</dt><dd>{escape(note[key])}</dd>" for key, label in _LABELS.items())
    return BOLD.sub(r"<b>\1</b>", f"<dl>{''.join(rows)}</dl>") if note else ""


def for_the_show(code_cells: Sequence[str]) -> JSON:
    """slides/static/notes.js asks the kernel for this."""
    return JSON([note_html(note) for note in notes_for(code_cells)])
