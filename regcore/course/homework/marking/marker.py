"""Comparing the saved results in one file with the key."""

import reprlib
from dataclasses import dataclass, field
from typing import Any

from regcore.course.checker.exercise import Exercise
from regcore.course.checker.records import fault_in, replay
from regcore.course.homework.answers import form_from
from regcore.course.homework.class_list import Student, students_by_login
from regcore.course.homework.handout import lesson_exercise, tag_of
from regcore.course.homework.key import FUNCTION, VALUE, WRITTEN, Key, Part
from regcore.course.homework.marking.submissions import File
from regcore.course.homework.marking.work import OtherFile, Unmarkable, Work, read_work

_NOT_ATTEMPTED = "This part was not attempted."
_FOR_ANOTHER_ID = "This answer was given with the id of another student."


@dataclass(frozen=True)
class Outcome:
    """`right` is None where a person must decide. `message` is for the student.

    `answer` is the Markdown of a written part.
    """

    right: bool | None
    message: str
    answer: str = ""
    rubric: list[str] = field(default_factory=list)


@dataclass
class Report:
    """`outcomes` are by the id of their part, and `code` by the number of its problem.

    The instructor reads the `remarks`. A notebook that is `unread` may hold answers.
    """

    outcomes: dict[str, Outcome]
    remarks: list[str] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)
    unread: bool = False

    @property
    def has_answers(self) -> bool:
        has_text = any(each.answer for each in self.outcomes.values())
        return self.unread or has_text or any(self.code.values())


def unmarked(key: Key, cause: str, *, unread: bool = True) -> Report:
    return Report({part.id: Outcome(None, cause) for part in key.parts}, unread=unread)


class Marker:
    def __init__(self, key: Key) -> None:
        self.key = key
        logins = students_by_login(key.students) if key.personal else {}
        self._by_tag = {tag_of(login, key.fingerprint): logins[login] for login in logins}
        self._exercises = {part.id: _exercise(part) for part in key.parts if part.kind == FUNCTION}

    def signer(self, file: File) -> Student | None:
        """The student whose id is in the notebook."""
        try:
            return self._signer(read_work(file, self.key))
        except Unmarkable:
            return None

    def mark(self, file: File, team: list[Student], former: list[Student]) -> Report:
        """Most teams are one student. A team may use the data of any member, or a `former` one."""
        try:
            work = read_work(file, self.key)
            signer = self._signer(work)
            student = signer if signer and signer in team + former else team[0]
            report = self._mark(work, student, signer)
        except Unmarkable as cause:
            return unmarked(self.key, f"The file {cause}.", unread=not isinstance(cause, OtherFile))
        except Exception:  # edited results can have any shape, and must not stop the others
            return unmarked(self.key, "The file is damaged: its saved results cannot be read.")
        if student not in team:
            report.remarks.append(f"The file has the id of {student}, who is not in the team.")
        return report

    def _signer(self, work: Work) -> Student | None:
        tags = [tag_of(work.typed_id(), self.key.fingerprint), *(s.student for s in work.saved)]
        return next((self._by_tag[tag] for tag in tags if tag in self._by_tag), None)

    def _mark(self, work: Work, student: Student, signer: Student | None) -> Report:
        position = self.key.students.index(student) if self.key.personal else 0
        report = Report({})
        for part in self.key.parts:
            if part.kind == WRITTEN:
                outcome = self._written(work, part, position)
            elif isinstance(result := self._result(work, part, student, signer), Outcome):
                outcome = result
            elif part.kind == FUNCTION:
                fault = fault_in(result["results"], self._exercises[part.id])
                outcome = Outcome(not fault, fault)
            else:
                outcome = self._value(part, result["value"], position)
            report.outcomes[part.id] = outcome
        if not work.saved:
            _explain_missing_outputs(report, work, self.key)
        users = [signer, *(self._by_tag.get(saved.student) for saved in work.saved)]
        if others := [user for user in users if user and user != student]:
            report.remarks.append(f"The file was worked with the id of {others[0]}.")
        for number in range(1, len(self.key.titles) + 1):
            report.code[str(number)] = "\n\n".join(c.source for c in work.code_of(number)).strip()
        return report

    def _result(
        self, work: Work, part: Part, student: Student, signer: Student | None
    ) -> dict[str, Any] | Outcome:
        """What there is to compare with the key, or else the outcome."""
        saved = work.saved_for(part)
        current = [each for each in saved if work.is_current(each, part)]
        result = current[-1].result if current else None
        if part.kind == VALUE:
            typed = work.typed_answer(part)
            own_data = bool(current) and self._by_tag.get(current[-1].student, student) == student
            if typed is not None and not (result and own_data):
                result = {"value": typed}
                own_data = signer in (None, student)
            if result and not own_data:
                return Outcome(False, _FOR_ANOTHER_ID)
        if result and "fault" in result:
            return Outcome(False, str(result["fault"]).encode(errors="replace").decode())
        if result:
            return result
        if saved and not current:
            return Outcome(None, f"`{part.name}` was changed after its check was last run.")
        if not work.attempts(part):
            return Outcome(False, _NOT_ATTEMPTED)
        if not saved:
            return Outcome(None, f"`{part.name}` is answered, but its check saved no result.")
        return Outcome(False, f"The code gave no answer for `{part.name}` when it was run.")

    def _value(self, part: Part, value: Any, position: int) -> Outcome:
        form = form_from(self.key.inputs[part.problem - 1]["forms"][part.name])
        if form.read(value) is None:
            return Outcome(False, f"It must be {form.wanted}, but it is {reprlib.repr(value)}.")
        fault = form.fault(value, **part.variant(position))
        return Outcome(not fault, fault or f"Your answer is {form.shown(value)}.")

    def _written(self, work: Work, part: Part, position: int) -> Outcome:
        text = work.text_for(part, [other for other in self.key.parts if other.kind == WRITTEN])
        rubric = part.variant(position)["rubric"]
        if text is None:
            return Outcome(None, "The cell for this answer is not in the file.", "", rubric)
        if not text:
            return Outcome(False, _NOT_ATTEMPTED, "", rubric)
        return Outcome(None, "", text, rubric)


def _explain_missing_outputs(report: Report, work: Work, key: Key) -> None:
    """Without a typed value, even an empty part may mean that this is the wrong copy."""
    typed = [work.typed_answer(part) for part in key.parts if part.kind == VALUE]
    has_typed_values = any(value is not None for value in typed)
    cause = "The file was never run, or its outputs were cleared."
    for part_id, outcome in report.outcomes.items():
        decided = outcome.right is not None and has_typed_values
        if not (decided or outcome.answer):
            report.outcomes[part_id] = Outcome(None, cause, "", outcome.rubric)


def _exercise(part: Part) -> Exercise:
    (secret,) = part.variants
    objection = secret["objection_of"] and lesson_exercise(secret["objection_of"]).objection
    # The student's check has watched for ready-made calls, which is slow.
    return replay(**secret["record"] | {"objection": objection, "ready_made": {}})
