"""The marks: a function of the key, the files handed in, and the marks given by hand."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from regcore.course.homework.class_list import Student
from regcore.course.homework.key import Key, Part
from regcore.course.homework.marking.by_hand import EXTRA, TOTAL, Entry
from regcore.course.homework.marking.marker import Marker, Outcome, Report, unmarked
from regcore.course.homework.marking.owners import Roster
from regcore.course.homework.marking.submissions import File, Upload, upload_named


@dataclass(frozen=True)
class Attempt:
    """A marked file, and the `team` that handed it in, which is mostly one student.

    One that a migration brought has no `path`, and `replaces` the files before it.
    """

    code: str
    report: Report
    team: list[Student]
    upload: Upload | None = None
    date: str = ""
    path: Path | None = None
    replaces: list[str] = field(default_factory=list)

    @property
    def serial(self) -> int:
        return self.upload.serial if self.upload else 0

    @property
    def is_notebook(self) -> bool:
        return self.path is None or self.path.suffix.lower() == ".ipynb"


@dataclass(frozen=True)
class ByHand:
    """What the sheet says about one part. `current` tells if it has a row for this answer."""

    points: float | str | None
    comments: list[str]
    current: bool


class Mark:
    """One student's. `attempt` is the file that counts, and `remarks` are for the instructor."""

    def __init__(
        self, key: Key, student: Student, attempts: list[Attempt], rows: dict[str, list[Entry]]
    ) -> None:
        """`rows` has the sheet's entries for each id. Those for a part count for a whole team."""
        self.key = key
        self.student = student
        self.attempts = attempts
        self.remarks = list[str]()
        self.attempt = self._choose() if attempts else None
        self.team = self.attempt.team if self.attempt else [student]
        shared = [entry for member in self.team for entry in rows.get(member.id, [])]
        own = rows.get(student.id, [])
        self.by_hand = {part.label: self._by_hand(part.label, part, shared) for part in key.parts}
        self.by_hand[TOTAL] = self._by_hand(TOTAL, None, own)
        self.extras = [e for e in own if e.part == EXTRA and (e.points or e.comment)]

    def outcome(self, part: Part) -> Outcome:
        if not self.attempt:
            return Outcome(None, "No file was handed in.")
        return self.attempt.report.outcomes[part.id]

    def points(self, part: Part) -> float | None:
        given = self.by_hand[part.label].points
        if given is not None:
            return float(given)
        right = self.outcome(part).right
        if right is None:
            return None
        return part.points if right else 0

    @property
    def upload(self) -> Upload | None:
        """A file that came another way is answered under the name of the student's last upload."""
        newest_first = sorted(self.attempts, key=lambda a: (a.serial, a.date), reverse=True)
        notebooks = [each for each in newest_first if each.is_notebook and each.team == self.team]
        uploads = [each.upload for each in [self.attempt, *notebooks] if each and each.upload]
        return uploads[0] if uploads else None

    @property
    def sum_of_parts(self) -> float | None:
        points = [self.points(part) for part in self.key.parts]
        return None if None in points else sum(filter(None, points))

    @property
    def total(self) -> float | str | None:
        if self.by_hand[TOTAL].points is not None:
            return self.by_hand[TOTAL].points
        if self.sum_of_parts is None:
            return None
        return max(self.sum_of_parts + sum(float(extra.points or 0) for extra in self.extras), 0)

    def _choose(self) -> Attempt:
        """The newest file with answers in it. Two that are equally new must agree."""
        answered = [attempt for attempt in self.attempts if attempt.report.has_answers]
        chosen, *equally_new = _newest(answered or self.attempts)
        others = [attempt for attempt in equally_new if attempt.code != chosen.code]
        if answered and any(other.report.outcomes != chosen.report.outcomes for other in others):
            cause = "Several files of the same date have different answers."
            return replace(chosen, report=unmarked(self.key, cause))
        notebooks = {a.code for a in self.attempts if a.is_notebook}
        if len(notebooks) > 1:
            name = chosen.path or "the one that was marked before the migration"
            self.remarks.append(f"Of {len(notebooks)} notebooks, this counts: {name}")
        self.remarks += chosen.report.remarks
        return chosen

    def _by_hand(self, label: str, part: Part | None, entries: list[Entry]) -> ByHand:
        rows = [entry for entry in entries if entry.part == label]
        files = self._files_with_this_answer(part)
        current = [row for row in rows if row.file in files]
        marked = [row for row in rows if row.points is not None]
        counted = [row for row in marked if row in current] or marked[-1:]
        values = {row.points for row in counted}
        if len(values) > 1:
            numbers = " and ".join(str(row.row) for row in counted)
            raise ValueError(f"rows {numbers} of the sheet by hand give one part different points")
        if counted and counted[0] not in current and self.attempt:
            given_for = "was" if counted[0].file else "may have been"
            self.remarks.append(
                f"Your mark for {label} counts, but it {given_for} given for an earlier file. "
                f"Mark it in a row whose file is {self.attempt.code}."
            )
        comments = [row.comment for row in rows if row.comment and row in current + counted]
        return ByHand(values.pop() if values else None, comments, bool(current))

    def _files_with_this_answer(self, part: Part | None) -> set[str]:
        """The code of each. A row with no code fits only if the student gave just one answer."""

        def answer(attempt: Attempt) -> object:
            return attempt.report.outcomes[part.id] if part else attempt.report.outcomes

        if not self.attempt:
            return {""}
        same = {each.code for each in self.attempts if answer(each) == answer(self.attempt)}
        if all(each.code in same for each in self.attempts if each.report.has_answers):
            same.add("")
        return same | {self.attempt.code}


def _newest(attempts: list[Attempt]) -> list[Attempt]:
    """Canvas's numbers and a migration's order are surer than dates. A copy is no newer."""
    replaced = {code for attempt in attempts for code in attempt.replaces}
    attempts = [attempt for attempt in attempts if attempt.code not in replaced]
    last_serial = max(attempt.serial for attempt in attempts)
    attempts = [attempt for attempt in attempts if attempt.serial in (0, last_serial)]
    first_seen = dict[str, str]()
    for attempt in sorted(attempts, key=lambda attempt: attempt.date):
        first_seen.setdefault(attempt.code, attempt.date)
    last_date = max(first_seen.values())
    newest = [attempt for attempt in attempts if first_seen[attempt.code] == last_date]
    return sorted(newest, key=lambda attempt: not attempt.is_notebook)


def mark_all(
    marker: Marker,
    roster: Roster,
    files: dict[str, list[File]],
    migrated: dict[str, Any],
    entries: list[Entry],
) -> list[Mark]:
    rows = defaultdict(list)
    for entry in entries:
        if student := roster.find(entry.student):
            rows[student.id].append(entry)
    marks = []
    for student in roster.students:
        attempts = []
        for file in files.get(student.id, []):
            team = roster.named_by(file) or [student]
            report = marker.mark(file, team)
            attempts.append(Attempt(file.code, report, team, file.upload, file.date, file.path))
        if student.id in migrated:
            attempts.append(_migrated_attempt(migrated[student.id], student))
        marks.append(Mark(marker.key, student, attempts, rows))
    return marks


def _migrated_attempt(stored: dict[str, Any], student: Student) -> Attempt:
    """Release d82c60b kept no submissions, but only its report on each student's last one."""
    outcomes = {name: Outcome(**outcome) for name, outcome in stored["outcomes"].items()}
    report = Report(outcomes, stored["remarks"], stored["code"])
    *earlier, last = stored["files"]
    return Attempt(last, report, [student], upload_named(stored["feedback_name"]), replaces=earlier)
