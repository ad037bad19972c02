"""Telling the totals that a person wrote in a sheet from those that we wrote."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from regcore.course.files import write_whole
from regcore.course.homework.class_list import read_class_list
from regcore.course.homework.key import VERSION, Key
from regcore.course.homework.marking.sheet import Sheet, as_number


@dataclass
class Ledger:
    """`written` has all the totals that each student has had in our sheet, the latest last, and
    `by_hand` those that a person gave. `digest` and `column` are of the sheet as we left it."""

    written: dict[str, list[str]] = field(default_factory=dict)
    by_hand: dict[str, str] = field(default_factory=dict)
    digest: str = ""
    column: str = ""
    version: int = VERSION

    def read_export(self, export: Sheet) -> None:
        """A platform may hold any total of ours that was imported once."""
        for student, mark in export.marks().items():
            if mark and not any(_same(mark, ours) for ours in self.written.get(student, [])):
                self.by_hand[student] = mark

    def read_edits(self, path: Path, key: Key) -> None:
        """Emptying a cell of our own sheet takes back a total given by hand."""
        if path.exists() and self._edited(path):
            edited = Sheet(read_class_list(path), key.students, key.name, self.column)
            for student, mark in edited.marks().items():
                if not _same(mark, self.written.get(student, [""])[-1]):
                    self.by_hand[student] = mark
            self.by_hand = {student: mark for student, mark in self.by_hand.items() if mark}

    def note(self, student: str, total: str) -> None:
        earlier = self.written.get(student, [])
        self.written[student] = [*(mark for mark in earlier if mark != total), total]

    def write(self, path: Path, content: bytes) -> Path | None:
        """Write the sheet. If the earlier one was edited, it is kept, and its new name returned."""
        copy = None
        if path.exists() and self._edited(path):
            copies = (path.with_stem(f"{path.stem}-edited-{n}") for n in count(1))
            write_whole(copy := next(c for c in copies if not c.exists()), path.read_bytes())
        write_whole(path, content, replace=True)
        self.digest = hashlib.sha256(content).hexdigest()
        write_whole(_ledger_path(path), json.dumps(asdict(self)).encode(), replace=True)
        return copy

    def _edited(self, path: Path) -> bool:
        return hashlib.sha256(path.read_bytes()).hexdigest() != self.digest


def ledger_of(sheet: Path) -> Ledger:
    path = _ledger_path(sheet)
    return Ledger(**json.loads(path.read_bytes())) if path.exists() else Ledger()


def _ledger_path(sheet: Path) -> Path:
    return sheet.parent.parent / "keys" / f"{sheet.stem}.totals"


def _same(mark: str, ours: str) -> bool:
    """Platforms and spreadsheets write 7.5 as 7.50 or 7,5."""
    return mark == ours or (as_number(mark) is not None and as_number(mark) == as_number(ours))
