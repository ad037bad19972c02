"""Problems that ask about data drawn from the instructor's seed, as cells."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from regcore.course.homework.answers import form_as_data
from regcore.course.homework.key import VALUE, WRITTEN, Part
from regcore.course.homework.problem import Answer, Problem, Variant, Written
from regcore.course.homework.setting import cells
from regcore.course.homework.setting.cells import Drawn, Place


@dataclass(frozen=True)
class DataProblem:
    problem: Problem
    lesson: Path
    with_written: bool

    @property
    def id(self) -> str:
        return f"{self.lesson.name[:2]}.a"

    @property
    def title(self) -> str:
        return self.problem.title

    @property
    def kind(self) -> str:
        variant = self.problem.variant(seed=0)
        extras = {"explorer": variant.figure, "written": self.with_written and variant.written}
        return ", ".join(["seeded", *(name for name, present in extras.items() if present)])

    def draw(self, place: Place) -> Drawn:
        variants = [self.problem.variant(seed) for seed in place.seeds]
        first = variants[0]
        answers_by_part = zip(*(variant.answers for variant in variants), strict=True)
        parts = [_value_part(answers, place) for answers in answers_by_part]
        body = [cells.text(place.id("prompt"), _prompt(first))]
        if first.figure or first.listing:
            body.append(cells.given_code(place.id("figure"), f"homework.show({place.number})"))
        start = _start_of_answer(first, place)
        body.append(cells.answer(place.id("answer"), f"{start}\n{cells.YOUR_CODE}"))
        body += [cells.check(part) for part in parts]
        inputs: dict[str, Any] = {
            "names": [part.name for part in parts],
            "forms": {answer.form.name: form_as_data(answer.form) for answer in first.answers},
            "figure": first.figure,
            "variants": [{"data": each.data, "listing": each.listing} for each in variants],
        }
        if self.with_written and first.written:
            parts.append(_written_part([each.written for each in variants if each.written], place))
            body += cells.written(parts[-1])
            inputs["written"] = True
        return Drawn(body, inputs, parts, f"{start}\n{_solution(first, place)}")


def _prompt(variant: Variant) -> str:
    asked = "\n".join(f"- `{answer.form.name}`: {answer.asks}" for answer in variant.answers)
    variables = "this variable" if len(variant.answers) == 1 else "these variables"
    return f"{variant.text}\n\nSet {variables} in the answer cell:\n\n{asked}"


def _start_of_answer(variant: Variant, place: Place) -> str:
    lines = [f"{answer.form.name} = None" for answer in variant.answers]
    if variant.data:  # problems use the same names, so each answer cell gets its own data again
        lines.insert(0, f"{', '.join(variant.data)} = homework.data({place.number})\n")
    return "\n".join(lines)


def _solution(variant: Variant, place: Place) -> str:
    lines = [
        f"{answer.form.name} = {answer.form.shown(answer.right)}" for answer in variant.answers
    ]
    if len(place.seeds) > 1:
        lines.insert(0, "# For the first student in the class list")
    return "\n".join(lines)


def _value_part(answers: tuple[Answer, ...], place: Place) -> Part:
    name = answers[0].form.name
    secrets = [{"right": answer.right, "mistakes": answer.mistakes} for answer in answers]
    part_id = place.id(f"test-{name}")
    return Part(part_id, place.number, VALUE, name, answers[0].asks, secrets, place.points)


def _written_part(tasks: list[Written], place: Place) -> Part:
    rubrics = [{"rubric": list(task.rubric)} for task in tasks]
    part_id = place.id("written")
    return Part(part_id, place.number, WRITTEN, "", tasks[0].asks, rubrics, place.points)
