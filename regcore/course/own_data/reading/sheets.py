"""A file as one or more sheets, each with a table. A text file has one sheet, with no name."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from regcore.course.own_data.limits import MAX_BYTES, check_file_size
from regcore.course.own_data.reading import text
from regcore.course.own_data.reading.choices import Ambiguity, Choices, Unclear
from regcore.course.own_data.reading.columns import columns_of, names_of
from regcore.course.own_data.reading.layout import SAMPLE_ROWS, Row, find_table
from regcore.course.own_data.reading.rows import Summaries
from regcore.course.own_data.reading.wording import find, listed, matching, quoted, tidy

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TABLES = {
    rb"\Z": "empty",
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
    rb"\x1f\x8b": "a compressed archive",
    rb'\{\s*["}]|\[\s*[\[{]': "JSON",
    rb"<(\?xml|!doctype|html|table)": "HTML or XML",
    rb"\S+( \d+:[-+.\de]+)+ *[\r\n]": "in LIBSVM's index:value format",
    rb"(%.*\s++)*@relation": "in the ARFF format",
}
_NOT_UTF8 = "The file is not in UTF-8. If letters look wrong, save it as CSV in UTF-8."


class Worksheet:
    def __init__(
        self,
        name: str,
        rows: Iterator[Row],
        separator: str | None,
        decimal: str | None,
        notes: list[str],
    ) -> None:
        self.name = name
        self.decimal = decimal
        self.notes = notes
        self.grid = find_table(rows, separator, notes)
        columns = columns_of(self.grid, separator, decimal, is_unicode=_NOT_UTF8 not in notes)
        self.columns = {column.name: column for column in columns}
        self.summaries = Summaries(self.grid, columns)
        for column in columns:
            if column.name != column.heading:
                why = (
                    f"repeats the name {quoted(column.heading)}"
                    if column.heading
                    else "has no name"
                )
                notes.append(f"A column {why}, so it is called {quoted(column.name)}.")

    def find(self, name: str) -> str:
        advice = "If these are not your columns' names, delete all rows above the header."
        if _NOT_UTF8 in self.notes:
            advice = _NOT_UTF8
        return find(name, list(self.columns), "column", advice)


class File:
    """The content decides the format. `name` is for messages."""

    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self._is_unicode = True
        self._separator: str | None = None
        self._last: Worksheet | None = None
        with naming_the_file(name):
            check_file_size(len(content))
            for start, kind in _NOT_TABLES.items():
                if re.match(rb"(?i)(\xef\xbb\xbf)?\s*+(%b)" % start, content[:10_000]):
                    raise ValueError(f"it is {kind}. Save the table as CSV or as a plain .xlsx.")
            if content.startswith(_WORKBOOKS):
                # A web page fetches python-calamine only for a workbook.
                from regcore.course.own_data.reading import workbook

                self._rows = {tidy(name): rows for name, rows in workbook.read(content).items()}
            else:
                self._separator, rows, self._is_unicode = text.read(content)
                self._rows = {"": rows}
            if not self._rows:
                raise ValueError("it is empty. Save the table again.")

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> "File":
        file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on "~$book.xlsx")
        try:
            with file.open("rb") as stream:
                return cls(stream.read(MAX_BYTES + 1), file.name)
        except FileNotFoundError:
            advice = "Check the folder and the spelling."
            raise FileNotFoundError(f"There is no file at '{file.absolute()}'. {advice}") from None
        except OSError as error:
            cause = "it is a folder" if os.path.isdir(file) else error.strerror  # noqa: PTH112
            raise ValueError(f"Cannot open '{file}': {cause}.") from None

    @cached_property
    def headers(self) -> dict[str, list[str]]:
        """The names of each sheet's columns. A sheet that holds no table has none."""
        headers: dict[str, list[str]] = {name: [] for name in self._rows}
        for name, rows in self._rows.items():
            with suppress(ValueError):  # it is reported if that sheet is chosen
                start = islice((row for row in rows() if any(row[1])), SAMPLE_ROWS)
                headers[name] = names_of(find_table(start, self._separator, []).header)
        return headers

    def sheet(self, choices: Choices) -> Worksheet:
        """The chosen sheet, or else the one that has the target, or else the first with a table."""
        name = self._sheet_name(choices)
        if not (self._last and (self._last.name, self._last.decimal) == (name, choices.decimal)):
            notes = [] if self._is_unicode else [_NOT_UTF8]
            others = [quoted(other) for other in self._rows if other != name]
            if others:
                notes.append(f"Read the sheet {quoted(name)}, and not {listed(others)}.")
            with naming_the_file(self.name, name):
                self._last = Worksheet(
                    name, self._rows[name](), self._separator, choices.decimal, notes
                )
        return self._last

    def _sheet_name(self, choices: Choices) -> str:
        if choices.sheet is not None and self._separator:
            raise ValueError(f"{self.name!r} is a text file, so it has no sheets.")
        if choices.sheet is not None:
            return find(choices.sheet, list(self._rows), "visible sheet")
        tables = [name for name, header in self.headers.items() if header]
        if choices.target is None or len(self._rows) == 1 or not tables:
            return (tables or list(self._rows))[0]
        found = [name for name in tables if matching(choices.target, self.headers[name])]
        if len(found) > 1:
            words = f"More than one sheet has {quoted(str(choices.target))}. Which is your table?"
            raise Unclear([Ambiguity(words, {name: [("sheet", name)] for name in found})])
        if not found:
            names = dict.fromkeys(column for header in self.headers.values() for column in header)
            advice = "If it is on a sheet that could not be read, name that sheet to see why."
            find(choices.target, list(names), "column", advice)
        return found[0]


@contextmanager
def naming_the_file(name: str, sheet: str = "") -> Iterator[None]:
    place = f"the sheet {quoted(sheet)} of {name!r}" if sheet else repr(name)
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Cannot read {place}: {error}") from None
