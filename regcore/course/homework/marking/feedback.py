"""One student's feedback, as a page that loads nothing else."""

import re
from functools import cache, partial
from pathlib import Path

import jinja2
from markupsafe import Markup, escape
from math_core import LatexToMathML

from regcore.course.homework.key import Key
from regcore.course.homework.marking.gradebook import Marks
from regcore.course.homework.marking.marker import Report


def feedback_page(key: Key, student: str, report: Report, marks: Marks, by_hand: str = "") -> str:
    """`by_hand` is a total that the instructor wrote in the sheet."""
    return _template().render(key=key, student=student, report=report, marks=marks, by_hand=by_hand)


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"words": _words, "question": _question, "number": "{:g}".format}
    return environment.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))


def _words(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _question(text: str) -> Markup:
    """Only our own text is typeset. A browser draws MathML without a script or a font to fetch."""
    pieces = enumerate(text.split("$"))
    convert = partial(LatexToMathML().convert_with_local_state, displaystyle=False)
    return Markup("".join(convert(piece) if n % 2 else _words(piece) for n, piece in pieces))
