"""The lessons. Each is found by its notebook's name, and so is all that belongs to it."""

import importlib
import inspect
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_COURSE = Path(__file__).parents[1]
# A wheel carries the notebooks inside the package; a checkout keeps them at its top.
SOURCE = _COURSE / "notebooks"
if not SOURCE.is_dir():
    SOURCE = _COURSE.parents[1] / "notebooks"
GLOSSARY = SOURCE / "glossary.ipynb"


@dataclass(frozen=True)
class Lesson:
    """`06_ridge_regression.ipynb` has the number "06" and the name "ridge_regression"."""

    path: Path

    @property
    def number(self) -> str:
        return self.path.stem[:2]

    @property
    def name(self) -> str:
        return self.path.stem[3:]

    @property
    def explorers(self) -> dict[str, Any]:
        """The functions that make its figures."""
        home = f"regcore.course.explorers.{self.name}"
        members = self._members("explorers").items()
        return {n: f for n, f in members if inspect.isfunction(f) and f.__module__ == home}

    @property
    def exercises(self) -> dict[str, Any]:
        members = self._members("exercises").items()
        return {name: member for name, member in members if type(member).__name__ == "Exercise"}

    @property
    def problem(self) -> Any:
        """Its homework problem about seeded data, or None."""
        return self._members("homework.problems").get("PROBLEM")

    @property
    def questions(self) -> dict[str, Any]:
        room = importlib.import_module("regcore.course.questions")
        return vars(getattr(room, self.name)) if hasattr(room, self.name) else {}

    def _members(self, room: str) -> dict[str, Any]:
        if not find_spec(module := f"regcore.course.{room}.{self.name}"):
            return {}
        members = vars(importlib.import_module(module))
        return {name: member for name, member in members.items() if not name.startswith("_")}


def all_lessons() -> list[Lesson]:
    return [Lesson(path) for path in sorted(SOURCE.glob("[0-9][0-9]_*.ipynb"))]


def course_notebooks() -> list[Path]:
    return [*(lesson.path for lesson in all_lessons()), GLOSSARY]


def find_lesson(words: str) -> Lesson:
    """By "6", "06", "06_ridge_regression" or "ridge_regression"."""
    lessons = all_lessons()
    for lesson in lessons:
        if words.zfill(2) in (lesson.number, lesson.path.stem, lesson.name):
            return lesson
    first = lessons[0].number
    last = lessons[-1].number
    raise ValueError(f"there is no lesson {words!r}; give a number from {first} to {last}")
