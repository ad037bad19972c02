"""Problems that ask about data drawn from the instructor's seed, as cells."""

from dataclasses import dataclass
from pathlib import Path

from regcore.course.homework.answers import form_as_data
from regcore.course.homework.key import VALUE, WRITTEN, Part
from regcore.course.homework.problem import Answer, Problem, Question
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
        question = self.problem.question(seed=0)
        extras = {"explorer": question.figure, "written": self.with_written and question.written}
        return ", ".join(["seeded", *(name for name, present in extras.items() if present)])

    def draw(self, place: Place) -> Drawn:
        questions = [self.problem.question(seed) for seed in place.seeds]
        first = questions[0]
        parts = [_part(same, place) for same in zip(*(q.answers for q in questions), strict=True)]
        body = [cells.text(place.id("prompt"), _prompt(first))]
        if first.figure or first.listing:
            body.append(cells.given_code(place.id("figure"), f"homework.show({place.number})"))
        body.append(cells.answer(place.id("answer"), *_stub_and_solution(first, place)))
        body += [cells.check(part, place.points) for part in parts]
        inputs = {
            "names": [part.name for part in parts],
            "forms": {answer.form.name: form_as_data(answer.form) for answer in first.answers},
            "figure": first.figure,
            "variants": [{"data": q.data, "listing": q.listing} for q in questions],
        }
        if self.with_written and first.written:
            rubrics = [{"rubric": list(q.written.rubric)} for q in questions if q.written]
            part = Part(place.id("written"), place.number, WRITTEN, "", first.written.asks, rubrics)
            written = cells.written(part, place.points)
            return Drawn([*body, *written], inputs | {"written": True}, [*parts, part])
        return Drawn(body, inputs, parts)


def _prompt(question: Question) -> str:
    asked = "\n".join(f"- `{answer.form.name}`: {answer.asks}" for answer in question.answers)
    variables = "this variable" if len(question.answers) == 1 else "these variables"
    return f"{question.text}\n\nSet {variables} in the answer cell:\n\n{asked}"


def _stub_and_solution(question: Question, place: Place) -> tuple[str, str]:
    stub = [f"{answer.form.name} = None" for answer in question.answers]
    if question.data:  # problems use the same names, so each answer cell gets its own data again
        stub.insert(0, f"{', '.join(question.data)} = homework.data({place.number})\n")
    solution = [f"{a.form.name} = {a.form.shown(a.right)}" for a in question.answers]
    if len(place.seeds) > 1:
        solution.insert(0, "# For the first student in the class list")
    return "\n".join(stub), "\n".join(solution)


def _part(variants: tuple[Answer, ...], place: Place) -> Part:
    form = variants[0].form
    secrets = [{"right": answer.right, "mistakes": answer.mistakes} for answer in variants]
    name = place.id(f"test-{form.name}")
    return Part(name, place.number, VALUE, form.name, variants[0].asks, secrets)
