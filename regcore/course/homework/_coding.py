"""Problems that ask for a function: the lessons' exercises, and an instructor's own."""

import importlib
import inspect
import re
import runpy
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from regcore.course._failures import explain
from regcore.course.exercises import Exercise, record
from regcore.course.homework import _cells
from regcore.course.homework._cells import Place
from regcore.course.homework._literals import literal
from regcore.course.lessons.notebook_files import read
from regcore.course.lessons.stubs import CHECK, STUB, UNANSWERED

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

    def cells(self, place: Place) -> list[NotebookNode]:
        if not UNANSWERED.fullmatch(self.stub):
            raise ValueError(f"it is already filled in, in {self.lesson}; restore that lesson")
        ((function, name),), module = CHECK.findall(self.stub), self.lesson.stem[3:]
        exercise = getattr(importlib.import_module(f"regcore.course.exercises.{module}"), name)
        head, call = (
            self.stub.partition(f"\n{STUB}")[0],
            f"assert_right({function}, {module}.{name}",
        )
        lines = [
            f"from regcore.course.exercises import assert_right, {module}\n",
            f"{call})",
            _cells.hidden(f"{call}, seed={place.seed})"),
        ]
        return [
            *(self._given(cell, place.id(f"prompt-{n}")) for n, cell in enumerate(self.prompt)),
            _cells.answer(place.id("answer"), head, exercise.solution_body, indented=True),
            _cells.test(place.id("test"), lines, place.points),
        ]

    def _given(self, cell: NotebookNode, name: str) -> NotebookNode:
        if cell.cell_type == "markdown":
            return _cells.text(name, _LINK_TO_A_LESSON.sub(r"\1", cell.source))
        explorers = f"from regcore.course.explorers import {self.lesson.stem[3:]} as explore\n\n"
        return _cells.given_code(name, explorers * ("explore." in cell.source) + cell.source)


def exercises_in(lesson: Path) -> Iterator[LessonExercise]:
    number, title, prompt = "", "", list[NotebookNode]()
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
    """Its tests hold inputs and results. Its code is only in the answer cell of the source."""

    id: str
    exercise: Exercise
    lesson = None
    kind = "code, your own"

    @property
    def title(self) -> str:
        return self.id.replace("_", " ").capitalize()

    def cells(self, place: Place) -> list[NotebookNode]:
        exercise, function, examples = self.exercise, f"my_{self.id}", f"examples_{place.number}"
        if not (prompt := inspect.getdoc(exercise.solution)):
            raise ValueError("its solution needs a docstring, which becomes the prompt")
        shown = exercise.cases if exercise.generator else dict([*exercise.cases.items()][:1])
        if not exercise.generator and len(exercise.cases) == 1:
            raise ValueError("it needs a generator or a second case, or no test would be hidden")
        # A list of diagnoses would work as a list of hints, so the handout has none.
        visible = record(replace(exercise, cases=shown, generator=None, mistakes={}))
        lines = [
            "from regcore.course.exercises import assert_right, replay\n",
            # The hidden test is first, so that the feedback has its diagnosis.
            _cells.hidden(f"assert_right({function}, {_replay(record(exercise, place.seed))})"),
            f"assert_right({function}, {examples})",
        ]
        imports = f"# The inputs and results of the visible check\n{lines[0]}"
        head = f"def {function}({', '.join(visible['parameters'])}):"
        head += f"\n    # Return {' and '.join(exercise.returns)}."
        return [
            _cells.text(place.id("prompt"), prompt),
            _cells.given_code(
                place.id("data"), f"{imports}\n{examples} = {_replay(visible)}", folded=True
            ),
            _cells.answer(place.id("answer"), head, exercise.solution_body, indented=True),
            _cells.test(place.id("test"), lines, place.points),
        ]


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


def _replay(recorded: dict[str, Any]) -> str:
    arguments = "".join(f"    {name}={literal(value)},\n" for name, value in recorded.items())
    return f"replay(\n{arguments})"
