"""The problems that can be set, and an instructor's choice of them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from regcore.course.homework.setting.data_problems import DataProblem
from regcore.course.homework.setting.functions import (
    LessonExercise,
    OwnExercise,
    exercises_in,
    own_exercises,
)
from regcore.course.lessons import all_lessons

Item = LessonExercise | DataProblem | OwnExercise

_POINTS = 2.0


def catalogue(own: Path | None, *, with_written: bool) -> dict[str, Item]:
    items: list[Item] = []
    for lesson in all_lessons():
        items += exercises_in(lesson.path)
        if lesson.problem:
            items.append(DataProblem(lesson.problem, lesson.path, with_written))
    return {item.id: item for item in [*items, *(own_exercises(own) if own else [])]}


def choose(words: Sequence[str], items: Mapping[str, Item]) -> dict[str, float]:
    """Each chosen problem, with the points for each of its parts."""
    chosen: dict[str, float] = {}
    for word in words:
        name, equals, points = word.partition("=")
        name = name.zfill(4) if name[:1].isdigit() else name
        if name not in items:
            raise ValueError(f"there is no problem {name!r}; `regcore homework --list` shows them")
        if name in chosen:
            raise ValueError(f"problem {name} is named twice")
        if equals and not (re.fullmatch(r"\d{1,4}(\.\d+)?", points) and float(points)):
            raise ValueError(f"the points in {word!r} must be a positive number, as in {name}=3")
        chosen[name] = float(points or _POINTS)
    own = [name for name, item in items.items() if isinstance(item, OwnExercise)]
    if chosen.keys().isdisjoint(own):
        chosen |= dict.fromkeys(own, _POINTS)
    if not chosen:
        raise ValueError("name at least one problem; `regcore homework --list` shows them")
    return chosen
