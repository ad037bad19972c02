"""Comparing a student's saved results with the key."""

import reprlib
from dataclasses import dataclass, field
from typing import Any

from regcore.course.checker.exercise import Exercise
from regcore.course.checker.records import fault_in, replay
from regcore.course.homework.answers import Form, Number, form_from
from regcore.course.homework.class_list import Student
from regcore.course.homework.handout import lesson_exercise, tag_of
from regcore.course.homework.key import FUNCTION, VALUE, WRITTEN, Key, Part
from regcore.course.homework.marking.work import Work

_NOT_ATTEMPTED = "This part was not attempted."
_FOR_ANOTHER_ID = "This answer was given with the id of another student."


@dataclass(frozen=True)
class Outcome:
    """`right` is None where a person must decide. `message` is for the student."""

    right: bool | None
    message: str
    answer: str = ""
    rubric: list[str] = field(default_factory=list)


@dataclass
class Report:
    """`outcomes` are by the id of their part, and `code` by the number of its problem.

    The instructor reads the `causes` of missing marks, and the `remarks`. `files` has the digests
    of the student's notebooks so far, the marked one last. `outdated` has the marks by hand that
    were given for an earlier answer.
    """

    outcomes: dict[str, Outcome]
    causes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    outdated: dict[str, float | None] = field(default_factory=dict)
    feedback_name: str = ""


class Marker:
    def __init__(self, key: Key) -> None:
        self.key = key
        self._by_tag = {tag_of(i, key.fingerprint): s for s in key.students for i in s.logins}
        self._exercises = {part.id: _exercise(part) for part in key.parts if part.kind == FUNCTION}

    def signer(self, work: Work) -> Student | None:
        """The student whose id is in the notebook."""
        tags = [tag_of(work.typed_id(), self.key.fingerprint), *(s.student for s in work.saved)]
        return next((self._by_tag[tag] for tag in tags if tag in self._by_tag), None)

    def unmarked(self, cause: str) -> Report:
        outcome = Outcome(None, f"The file {cause}.")
        return Report({part.id: outcome for part in self.key.parts}, [outcome.message])

    def mark(self, work: Work, student: Student) -> Report:
        try:
            return self._mark(work, student)
        except Exception:  # edited results can have any shape, and must not stop the others
            return self.unmarked("is damaged: its saved results cannot be read")

    def _mark(self, work: Work, student: Student) -> Report:
        seat = self.key.students.index(student) if self.key.personal else 0
        signer = self.signer(work) or student
        report = Report({})
        values = dict[str, Any]()
        for part in self.key.parts:
            if part.kind == WRITTEN:
                outcome = self._written(work, part, seat)
            elif signer != student:
                outcome = Outcome(False, _FOR_ANOTHER_ID)
            elif isinstance(result := self._result(work, part, student), Outcome):
                outcome = result
            elif part.kind == FUNCTION:
                fault = fault_in(result["results"], self._exercises[part.id])
                outcome = Outcome(not fault, fault)
            else:
                values[part.id] = result["value"]
                outcome = self._value(part, result["value"], seat)
            report.outcomes[part.id] = outcome
            if outcome.right is None and not outcome.answer:
                report.causes.append(f"Problem {part.problem}: {outcome.message}")
        if not work.saved and signer == student:
            never_run = self.unmarked("was never run, or its outputs were cleared")
            if report.causes or not values:
                report.causes = never_run.causes
            if not values:  # without a typed value, even an empty part may be the wrong copy
                written = {name: each for name, each in report.outcomes.items() if each.answer}
                report.outcomes = never_run.outcomes | written
        if any(outcome.message == _FOR_ANOTHER_ID for outcome in report.outcomes.values()):
            used = [signer, *(self._by_tag.get(saved.student, student) for saved in work.saved)]
            other = next(each for each in used if each != student)
            report.remarks.append(f"Answers to the data of another student, {other}, earn nothing.")
        elif match := self._right_for_another(values, report):
            report.remarks.append(
                f"The answers are right for the data of another student, {match}."
            )
        for number in range(1, len(self.key.titles) + 1):
            report.code[str(number)] = "\n\n".join(c.source for c in work.code_of(number)).strip()
        return report

    def _result(self, work: Work, part: Part, student: Student) -> dict[str, Any] | Outcome:
        """What there is to compare with the key, or else the outcome."""
        saved = work.saved_for(part)
        if part.kind == VALUE and (typed := work.typed_answer(part)) is not None:
            return {"value": typed}
        if not saved:
            if work.attempts(part):
                return Outcome(None, f"`{part.name}` is answered, but its check saved no result.")
            return Outcome(False, _NOT_ATTEMPTED)
        if not (current := [each for each in saved if work.is_current(each, part)]):
            return Outcome(None, f"`{part.name}` was changed after its check was last run.")
        if (result := current[-1].result) is None:
            if work.attempts(part):
                return Outcome(False, f"The code gave no answer for `{part.name}` when it was run.")
            return Outcome(False, _NOT_ATTEMPTED)
        if self._by_tag.get(current[-1].student, student) != student:
            if part.kind == VALUE:
                return Outcome(False, _FOR_ANOTHER_ID)
            return Outcome(None, f"`{part.name}` was last checked with another student's id.")
        if "fault" in result:
            return Outcome(False, str(result["fault"]).encode(errors="replace").decode())
        return result

    def _form(self, part: Part) -> Form:
        return form_from(self.key.inputs[part.problem - 1]["forms"][part.name])

    def _value(self, part: Part, value: Any, seat: int) -> Outcome:
        form = self._form(part)
        if form.read(value) is None:
            return Outcome(False, f"It must be {form.wanted}, but it is {reprlib.repr(value)}.")
        fault = form.fault(value, **part.variant(seat))
        return Outcome(not fault, fault or f"Your answer is {form.shown(value)}.")

    def _written(self, work: Work, part: Part, seat: int) -> Outcome:
        text = work.text_for(part, [other for other in self.key.parts if other.kind == WRITTEN])
        rubric = part.variant(seat)["rubric"]
        if text is None:
            return Outcome(None, "The cell for this answer is not in the file.", "", rubric)
        if not text:
            return Outcome(False, _NOT_ATTEMPTED, "", rubric)
        return Outcome(None, "", text, rubric)

    def _right_for_another(self, values: dict[str, Any], report: Report) -> Student | None:
        """A classmate for whom every answer is right. One wrong answer could be so by chance."""
        forms = [(part, self._form(part)) for part in self.key.parts if part.id in values]
        wrong = [form for part, form in forms if not report.outcomes[part.id].right]
        if not self.key.personal or len(wrong) < 2 or Number not in map(type, wrong):
            return None
        for seat, student in enumerate(self.key.students):
            if all(form.same(values[p.id], p.variant(seat)["right"]) for p, form in forms):
                return student
        return None


def _exercise(part: Part) -> Exercise:
    (secret,) = part.variants
    objection = secret["objection_of"] and lesson_exercise(secret["objection_of"]).objection
    # The student's check has watched for ready-made calls, which is slow.
    return replay(**secret["record"] | {"objection": objection, "ready_made": {}})
