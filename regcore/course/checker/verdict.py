"""What a check shows. Each hint is folded inside the one before, and the solution in the last."""

import re
from dataclasses import dataclass
from html import escape

from regcore.course.checker.exercise import Exercise

RIGHT = "✓ Right."
WRONG = "✗ Not yet."
NOT_ATTEMPTED = "○ Not attempted yet."
_COLORS = {RIGHT: "#009E73", WRONG: "#D55E00", NOT_ATTEMPTED: "#999999"}
_LATER = "<p>The solution appears here after your first attempt, even a wrong one.</p>"


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    outcome: str
    message: str
    evidence: str
    exercise: Exercise
    name: str

    def __repr__(self) -> str:
        return f"{self.outcome} {self.message}\n{self.evidence}".strip()

    def html(self) -> str:
        if self.outcome == RIGHT:
            folds = _fold("Compare with our solution", _solution(self.exercise, self.name))
        else:  # the lessons are saved unattempted, and some viewers show every fold open
            folds = help_with(self.exercise, self.name, solution=self.outcome == WRONG)
        verdict = _paragraph(f"<b>{self.outcome}</b> {_words(self.message)}")
        look = f"border-left: 4px solid {_COLORS[self.outcome]}; padding: 2px 12px"
        evidence = _block(self.evidence) if self.evidence else ""
        return f'<div style="{look}">{verdict}{evidence}{folds}</div>'

    _repr_html_ = html


def help_with(exercise: Exercise, name: str, *, solution: bool = True) -> str:
    """The hints as HTML, for a function of this name."""
    folds = _fold("Solution", _solution(exercise, name) if solution else _LATER)
    for number, hint in reversed(list(enumerate(exercise.hints, start=1))):
        folds = _fold(f"Hint {number}", _paragraph(_words(hint)) + folds)
    return folds


def _solution(exercise: Exercise, name: str) -> str:
    return _block(f"def {name}({', '.join(exercise.parameters)}):\n{exercise.solution_body}")


def _words(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def _paragraph(html: str) -> str:
    return f'<p style="margin: 6px 0">{html}</p>'


def _block(text: str) -> str:
    return f'<pre style="margin: 8px 0; white-space: pre-wrap">{escape(text)}</pre>'


def _fold(summary: str, html: str) -> str:
    return f'<details><summary style="cursor: pointer">{summary}</summary>{html}</details>'
