"""The marks: a function of the key, the files handed in, and the marks given by hand."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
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

    A new upload to the same `place` replaces the last. One that a migration brought has no
    `path`, and `replaces` the files before it.
    """

    code: str
    report: Report
    team: list[Student]
    upload: Upload | None = None
    date: str = ""
    path: Path | None = None
    place: str = ""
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
        self,
        key: Key,
        student: Student,
        attempts: list[Attempt],
        own_rows: list[Entry],
        team_rows: list[Entry],
    ) -> None:
        self.key = key
        self.student = student
        self.attempts = attempts
        self.team_rows = team_rows
        self._own_rows = own_rows
        self.remarks = list[str]()
        self.attempt = self._choose() if attempts else None
        self.team = self.attempt.team if self.attempt else [student]
        self.by_hand = {part.label: self._by_hand(part.label, part) for part in key.parts}
        self.by_hand[TOTAL] = self._by_hand(TOTAL, None)
        self.extras = [e for e in own_rows if e.part == EXTRA and (e.points or e.comment)]

    @cached_property
    def shared(self) -> "Mark":
        """The mark of the whole team, without what was given to this member alone."""
        if len(self.team) == 1:
            return self
        return Mark(self.key, self.student, self.attempts, [], self.team_rows)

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
        """The newest file that may have answers in it. Two that are equally new must agree."""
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

    def _by_hand(self, label: str, part: Part | None) -> ByHand:
        rows = [entry for entry in self.team_rows + self._own_rows if entry.part == label]
        files = self._files_with_this_answer(part)
        current = [row for row in rows if row.file in files]
        marked = sorted((row for row in rows if row.points is not None), key=lambda row: row.row)
        fitting = [row for row in marked if row in current]
        counted = [row for row in fitting if row in self._own_rows] or fitting or marked[-1:]
        values = {row.points for row in counted}
        if len(values) > 1:
            numbers = " and ".join(str(row.row) for row in counted)
            raise ValueError(f"rows {numbers} of the sheet by hand give one part different points")
        if counted and counted[0] not in current and self.attempt:
            given_for = "was" if counted[0].file else "may have been"
            self.remarks.append(
                f"Your mark for {label} counts, but it {given_for} given for an earlier file. "
                f"Fill in the row whose file is {self.attempt.code}, or empty the earlier one."
            )
        comments = [row.comment for row in rows if row.comment and row in current + counted]
        return ByHand(values.pop() if values else None, comments, bool(current))

    def _files_with_this_answer(self, part: Part | None) -> set[str]:
        """The code of each. A row with no code fits if the student gave just one answer.

        For a part of a team's work it always fits, since a row with a code is the whole team's.
        """

        def answer(attempt: Attempt) -> object:
            return attempt.report.outcomes[part.id] if part else attempt.report.outcomes

        if not self.attempt:
            return {""}
        same = {each.code for each in self.attempts if answer(each) == answer(self.attempt)}
        one_answer = all(each.code in same for each in self.attempts if each.report.has_answers)
        if one_answer or (part and len(self.team) > 1):
            same.add("")
        return same | {self.attempt.code}


def _newest(attempts: list[Attempt]) -> list[Attempt]:
    """Canvas's numbers and a migration's order are surer than dates."""
    replaced = {code for attempt in attempts for code in attempt.replaces}
    attempts = [attempt for attempt in attempts if attempt.code not in replaced]
    last_serial = max(attempt.serial for attempt in attempts)
    attempts = [attempt for attempt in attempts if attempt.serial in (0, last_serial)]
    handed_in = dict[str, str]()
    for attempt in sorted(attempts, key=lambda attempt: attempt.date):
        # A later download makes a file no newer, but going back to it does.
        if attempt.code not in handed_in or _took_the_place_of_another(attempt, attempts):
            handed_in[attempt.code] = attempt.date
    last_date = max(handed_in.values())
    newest = [attempt for attempt in attempts if handed_in[attempt.code] == last_date]
    return sorted(newest, key=lambda attempt: not attempt.is_notebook)


def _took_the_place_of_another(attempt: Attempt, attempts: list[Attempt]) -> bool:
    in_this_place = [each for each in attempts if each.place == attempt.place and each.is_notebook]
    earlier = [each for each in in_this_place if each.date < attempt.date]
    last_date = max((each.date for each in earlier), default="")
    codes_before = {each.code for each in earlier if each.date == last_date}
    return bool(earlier) and attempt.code not in codes_before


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
        own_files = files.get(student.id, [])
        attempts = []
        reports = dict[tuple[str, str], Report]()  # each download brings the same files again
        for file in sorted(own_files, key=lambda file: file.date):
            team = roster.named_by(file) or [student]
            place = file.upload.prefix if file.upload else file.name
            if (file.code, place) not in reports:
                former = _former_members(file, marker, files) if roster.is_a_teams(file) else []
                reports[file.code, place] = marker.mark(file, team, former)
            report = reports[file.code, place]
            attempt = Attempt(file.code, report, team, file.upload, file.date, file.path, place)
            attempts.append(attempt)
        if student.id in migrated:
            attempts.append(_migrated_attempt(migrated[student.id], student))
        team_rows = _team_rows(entries, {f.code for f in own_files if roster.is_a_teams(f)})
        own_rows = [row for row in rows[student.id] if row not in team_rows]
        marks.append(Mark(marker.key, student, attempts, own_rows, team_rows))
    return marks


def _former_members(file: File, marker: Marker, files: dict[str, list[File]]) -> list[Student]:
    """Teams change, so a team may use any id with which its owner had not yet handed in."""
    signer = marker.signer(file)
    if not signer:
        return []
    earlier = [other for other in files.get(signer.id, []) if other.date <= file.date]
    return [] if signer in map(marker.signer, earlier) else [signer]


def _team_rows(entries: list[Entry], codes: set[str]) -> list[Entry]:
    """For each part of a team's file, its first row, even if that names a member who has left."""
    first = dict[tuple[str, str], Entry]()
    for entry in entries:
        if entry.file in codes and entry.part not in (TOTAL, EXTRA):
            first.setdefault((entry.part, entry.file), entry)
    return list(first.values())


def _migrated_attempt(stored: dict[str, Any], student: Student) -> Attempt:
    """Release d82c60b kept no submissions, but only its report on each student's last one."""
    outcomes = {name: Outcome(**outcome) for name, outcome in stored["outcomes"].items()}
    report = Report(outcomes, stored["remarks"], stored["code"])
    *earlier, last = stored["files"]
    return Attempt(last, report, [student], upload_named(stored["feedback_name"]), replaces=earlier)
