"""Read a user's file as features and a target.

`text` and `workbook` give rows of cells, `layout` finds the table among them, `columns` says what
each column holds, and `features` builds X and y. docs/tables.md states the rules.
"""

import os
from dataclasses import dataclass, field
from pathlib import Path

from regcore.course.tables import text, workbook
from regcore.course.tables.columns import Column, interpret
from regcore.course.tables.features import Table, build
from regcore.course.tables.layout import find_table
from regcore.course.tables.limits import MAX_BYTES as MAX_BYTES
from regcore.course.tables.limits import too_large

__all__ = ["read_table"]

_NOT_TABLES = {
    (b"\xd0\xcf\x11\xe0",): "an old .xls workbook, or one with a password",
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "an image",
    (b"\x1f\x8b",): "a compressed archive",
}


@dataclass(frozen=True, eq=False)
class Loaded:
    """A file that has been read, ready to give a table for any choice of target."""

    _columns: tuple[Column, ...] = field(repr=False)
    _notes: tuple[str, ...]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self._columns)

    def table(self, target: str) -> Table:
        return build(self._columns, target, list(self._notes))


def load(content: bytes, name: str) -> Loaded:
    """Read a file's bytes. They decide the format; `name` is for messages."""
    notes: list[str] = []
    try:
        if len(content) > MAX_BYTES:
            raise too_large(f"{MAX_BYTES // 10**6} MB")
        content = bytes(content)  # an upload arrives as a memoryview
        for signatures, kind in _NOT_TABLES.items():
            if content.startswith(signatures):
                raise ValueError(f"it is {kind}. Save the table as CSV or as a plain .xlsx.")
        if content.startswith(b"PK\x03\x04"):
            separator, rows = None, workbook.read(content, notes)
        else:
            separator, rows = text.read(content, notes)
        columns = interpret(find_table(rows, separator, notes), separator)
    except ValueError as error:
        raise ValueError(f"Cannot read {name!r}: {error}") from None
    return Loaded(columns, tuple(notes))


def load_path(path: str | os.PathLike[str]) -> Loaded:
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on "~$book.xlsx")
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileNotFoundError(
            f"There is no file at '{file.absolute()}'. Check the folder and the spelling."
        ) from None
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(file) else error.strerror  # noqa: PTH112
        raise ValueError(f"Cannot open '{file}': {cause}. Give a file that you can open.") from None
    return load(content, file.name)


def read_table(path: str | os.PathLike[str], target: str) -> Table:
    """Read a CSV, text or .xlsx table, to predict the column `target` from the others.

    Read the result's `.notes`: they list all that was left out or encoded. A file that is ambiguous
    or unusable raises ValueError, which names the cause.
    """
    return load_path(path).table(target)
