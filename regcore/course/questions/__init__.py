"""The lessons' questions: a TOML file for each lesson, imported by the lesson's name.

`from regcore.course.questions import overfitting as questions` gives `questions.blow_up` and so on.
"""

import tomllib
from pathlib import Path
from types import SimpleNamespace

from regcore.course.live.question import Question


def __getattr__(lesson: str) -> SimpleNamespace:
    path = Path(__file__).with_name(f"{lesson}.toml")
    if not path.is_file():
        raise AttributeError(f"there are no questions for a lesson named {lesson!r}")
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return SimpleNamespace(**{name: Question(**table) for name, table in tables.items()})
