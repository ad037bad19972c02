"""Problems that ask for a function: the lessons' exercises, and an instructor's own."""

import inspect
import re
import runpy
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from regcore.course.checker.exercise import Exercise
from regcore.course.checker.records import record
from regcore.course.failures import explain
from regcore.course.homework.handout import lesson_exercise
from regcore.course.homework.key import FUNCTION, Part
from regcore.course.homework.setting import cells
from regcore.course.homework.setting.cells import Drawn, Place
from regcore.course.lessons.notebook_files import read
from regcore.course.lessons.stubs import CHECK, IMPORT, STUB, UNANSWERED

_HEADING = re.compile(r"^### (\d+)\. (.+)$", re.MULTILINE)
_LINK_TO_A_LESSON = re.compile(r"\[([^\]]+)\]\(\w+\.ipynb[^)]*\)")


@dataclass(frozen=True)
class LessonExercise:
    """`prompt` holds the lesson's cells from the exercise's heading to its `stub`."""

    id: str
    title: str
    lesson: Path
    prompt: list[NotebookNode]
    stub: str
    kind = "code, with a public solution"

    def draw(self, place: Place) -> Drawn:
        if not UNANSWERED.fullmatch(self.stub):
            raise ValueError(f"it is already filled in, in {self.lesson}; restore that lesson")
        ((function, name),) = CHECK.findall(self.stub)
        module = self.lesson.stem[3:]
        exercise = lesson_exercise(f"{module}.{name}")
        head = IMPORT.sub("", self.stub).partition(f"\n{STUB}")[0]
        prompt = [self._given(cell, place.id(f"prompt-{n}")) for n, cell in enumerate(self.prompt)]
        return _drawn(place, prompt, function, head, exercise, {"exercise": f"{module}.{name}"})

    def _given(self, cell: NotebookNode, name: str) -> NotebookNode:
        if cell.cell_type == "markdown":
            return cells.text(name, _LINK_TO_A_LESSON.sub(r"\1", cell.source))
        if "explore." not in cell.source:
            return cells.given_code(name, cell.source)
        explorers = f"from regcore.course.explorers import {self.lesson.stem[3:]} as explore"
        return cells.given_code(name, f"{explorers}\n\n{cell.source}")


def exercises_in(lesson: Path) -> Iterator[LessonExercise]:
    number = ""
    title = ""
    prompt = list[NotebookNode]()
    for cell in read(lesson).cells:
        if cell.cell_type == "markdown" and _HEADING.search(cell.source):
            *_, number, title, cell.source = map(str.strip, _HEADING.split(cell.source))
            prompt = []
        if cell.cell_type == "code" and CHECK.search(cell.source):
            yield LessonExercise(f"{lesson.name[:2]}.{number}", title, lesson, prompt, cell.source)
            prompt = []
        elif cell.source:
            prompt.append(cell)


@dataclass(frozen=True)
class OwnExercise:
    """The key holds its inputs and results. Its code is only in the solved notebook."""

    id: str
    exercise: Exercise
    lesson = None
    kind = "code, your own"

    @property
    def title(self) -> str:
        return self.id.replace("_", " ").capitalize()

    def draw(self, place: Place) -> Drawn:
        exercise = self.exercise
        function = f"my_{self.id}"
        if not (prompt := inspect.getdoc(exercise.solution)):
            raise ValueError("its solution needs a docstring, which becomes the prompt")
        shown = exercise.cases if exercise.generator else dict([*exercise.cases.items()][:1])
        if not exercise.generator and len(exercise.cases) == 1:
            raise ValueError("it needs a generator or a second case, or no test would be hidden")
        # A list of diagnoses would work as a list of hints, so the handout has none.
        visible = record(replace(exercise, cases=shown, generator=None, mistakes={}))
        head = f"def {function}({', '.join(visible['parameters'])}):"
        head += f"\n    # Return {' and '.join(exercise.returns)}."
        text = [cells.text(place.id("prompt"), prompt)]
        return _drawn(place, text, function, head, exercise, {"examples": visible})


def own_exercises(file: Path) -> list[OwnExercise]:
    if not file.is_file():
        raise ValueError(f"there is no file {file}")
    try:
        names = runpy.run_path(str(file))
    except Exception as error:
        raise ValueError(f"{file} cannot be run. {explain(error)}") from error
    found = [
        OwnExercise(name, value)
        for name, value in names.items()
        if isinstance(value, Exercise) and not name.startswith("_")
    ]
    if not found:
        raise ValueError(f"{file} has no exercise; write one as `name = Exercise(…)`")
    return found


def _drawn(
    place: Place,
    prompt: list[NotebookNode],
    function: str,
    head: str,
    exercise: Exercise,
    visible: dict[str, Any],
) -> Drawn:
    """`visible` is what the check may compare with: a lesson's exercise, or recorded examples."""
    # A lesson's `objection` is code, so marking takes it from the lesson again.
    public = visible.get("exercise")
    recorded = record(replace(exercise, objection=None) if public else exercise, place.seeds[0])
    secret = {"record": recorded, "objection_of": public if exercise.objection else None}
    part = Part(place.id("test"), place.number, FUNCTION, function, "", [secret], place.points)
    stub = f"{head}\n    {cells.YOUR_CODE}\n    raise NotImplementedError()"
    body = [*prompt, cells.answer(place.id("answer"), stub), cells.check(part)]
    inputs = {"names": [function], "cases": recorded["cases"], **visible}
    return Drawn(body, inputs, [part], f"{head}\n{exercise.solution_body}")
