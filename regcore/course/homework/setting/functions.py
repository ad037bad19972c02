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
from regcore.course.lessons.stubs import STUB, UNANSWERED
from regcore.course.outline import Outline, read_outline
from regcore.course.outline.blocks import Block, ExerciseBlock, FigureBlock, Prose

_HEADING = re.compile(r"^### (\d+)\. (.+)$", re.MULTILINE)
_LINK_TO_A_LESSON = re.compile(r"\[([^\]]+)\]\(\w+\.ipynb[^)]*\)")


@dataclass(frozen=True)
class LessonExercise:
    """`prompt` holds the lesson's blocks from the exercise's heading to its `task`."""

    id: str
    title: str
    outline: Outline
    prompt: list[Block]
    task: ExerciseBlock
    kind = "code, with a public solution"

    @property
    def lesson(self) -> Path:
        return self.outline.path

    def draw(self, place: Place) -> Drawn:
        task = self.task
        if not UNANSWERED.fullmatch(task.cell.source):
            raise ValueError(f"it is already filled in, in {self.lesson}; restore that lesson")
        name = f"{self.lesson.stem[3:]}.{task.name}"
        head = task.stub.partition(f"\n{STUB}")[0]
        prompt = [self._given(part, place.id(f"prompt-{n}")) for n, part in enumerate(self.prompt)]
        return _drawn(place, prompt, task.function, head, lesson_exercise(name), {"exercise": name})

    def _given(self, block: Block, name: str) -> NotebookNode:
        source = block.cell.source
        if isinstance(block, Prose):
            return cells.text(name, _LINK_TO_A_LESSON.sub(r"\1", source))
        if isinstance(block, FigureBlock):
            source = self.outline.code_for(block)
        return cells.given_code(name, source)


def exercises_in(lesson: Path) -> Iterator[LessonExercise]:
    number = ""
    title = ""
    prompt = list[Block]()
    outline = read_outline(lesson)
    for block in outline.blocks:
        if isinstance(block, ExerciseBlock):
            yield LessonExercise(f"{lesson.name[:2]}.{number}", title, outline, prompt, block)
            prompt = []
        elif isinstance(block, Prose) and _HEADING.search(block.cell.source):
            *_, number, title, text = map(str.strip, _HEADING.split(block.cell.source))
            prompt = [block.with_text(text)] if text else []
        else:
            prompt.append(block)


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
