"""One person's use of the workbench: a file, their choices, and the latest result.

It answers the messages of browser/panel.js, in Jupyter and on a page alike. A step that fails
leaves the earlier result.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.resources import files
from typing import Any, NamedTuple, Protocol

from regcore.course.live import Explorer
from regcore.course.own_data import figure, limits, report
from regcore.course.own_data.analysis import Analysis, analyze
from regcore.course.own_data.overview import overview
from regcore.course.own_data.reading.choices import Ambiguity, Change, Choices, Unclear
from regcore.course.own_data.reading.reading import Reading
from regcore.course.own_data.reading.sheets import File, naming_the_file
from regcore.course.own_data.reading.table import Table, table_of

# The Jupyter server drops the connection at a message of 10 MiB, so a file comes in pieces.
PIECE = 2_000_000
_INVITATION = f"Drop a CSV file or a workbook here, of up to {limits.MAX_BYTES // 10**6} MB."
_EARLIER = "The result below is the earlier one."

News = Mapping[str, Any]  # a "status", an "overview", or the piece of a file that is "wanted"


class Result(NamedTuple):
    analysis: Analysis
    explorer: Explorer
    report: str  # HTML that names the file and the target
    code: str  # HTML


class FrontEnd(Protocol):
    def tell_panel(self, news: News) -> None: ...

    def show_result(self, result: Result) -> None: ...


@dataclass
class Upload:
    name: str
    size: int
    ticket: float  # tells its pieces from those of an abandoned upload
    content: bytearray = field(default_factory=bytearray)


class Session:
    """It opens with the diabetes data."""

    result: Result

    def __init__(self) -> None:
        self._front_end: FrontEnd | None = None
        self._upload: Upload | None = None
        self._panel_state: dict[str, Any] = {}
        example = files("regcore.datasets") / "diabetes.csv"
        self._file = File(example.read_bytes(), example.name)
        self._choices = Choices()
        self._setup = ["from importlib.resources import files"]
        self._path = "files('regcore.datasets') / 'diabetes.csv'"
        self._adopt(Choices("progression"))
        self._tell(_INVITATION)

    def connect(self, front_end: FrontEnd) -> None:
        """Show it everything, and from now on all that is new."""
        self._front_end = front_end
        front_end.tell_panel(self._panel_state)
        front_end.show_result(self.result)

    def receive(self, message: Mapping[str, Any], piece: bytes = b"") -> None:
        """Any failure is reported to the user. From a widget, it would vanish into a log."""
        try:
            self._answer(message, piece)
        except KeyboardInterrupt:
            self._tell("Stopped.", "failed")
        except (ValueError, OSError) as error:
            self._tell(str(error), "failed")
        except Exception as error:
            self._tell(f"{type(error).__name__}: {error}", "failed")

    def _tell(self, words: str, state: str = "ready") -> None:
        """The state is "ready", "busy", "waiting" for the user, or "failed"."""
        if state in ("waiting", "failed"):
            words = f"{words}\n{_EARLIER}"
        self._show(status={"words": words, "state": state})

    def _show(self, **news: Any) -> None:
        self._panel_state |= news
        if self._front_end:
            self._front_end.tell_panel(news)

    def _answer(self, message: Mapping[str, Any], piece: bytes) -> None:
        if message["kind"] != "piece":
            self._upload = None
        match message:
            case {"kind": "offer", "name": name, "size": size, "ticket": ticket}:
                with naming_the_file(name):
                    limits.check_file_size(size)
                self._upload = Upload(name, size, ticket)
                self._continue(self._upload)
            case {"kind": "piece", "ticket": ticket}:
                if self._upload and self._upload.ticket == ticket:
                    self._upload.content += piece
                    self._continue(self._upload)
            case {"kind": "unreadable", "name": name, "reason": reason}:
                raise ValueError(f"The browser could not read {name}: {reason}")
            case {"kind": "path", "path": typed}:
                path = typed.strip().strip('"')  # Windows copies a path with its quotes
                if not path:
                    raise ValueError("Type a file's path first, such as data/houses.csv.")
                self._tell(f"Reading {path}", "busy")
                self._open(File.at(path), path, [])
            case {"kind": "change", "changes": changes}:
                self._tell("Reading the table", "busy")
                self._adopt(self._changed(changes))

    def _continue(self, upload: Upload) -> None:
        start = len(upload.content)
        if start < upload.size and self._front_end:
            self._tell(f"Opening {upload.name}: {start / upload.size:.0%}", "busy")
            wanted = {"ticket": upload.ticket, "start": start, "end": start + PIECE}
            self._front_end.tell_panel({"wanted": wanted})
            return
        self._upload = None
        self._tell(f"Reading {upload.name}", "busy")
        file = File(bytes(upload.content), upload.name)
        self._open(file, upload.name, ["# Put your file beside this code first."])

    def _open(self, file: File, path: str, setup: list[str]) -> None:
        choices = _first_readable_sheet(file)
        self._file = file
        self._path = repr(path)
        self._setup = setup
        self._adopt(choices)

    def _changed(self, changes: Sequence[Change]) -> Choices:
        choices = self._choices
        for change in changes:
            match change:
                case ["sheet", name] if name != choices.sheet:
                    target = choices.target if choices.target in self._file.headers[name] else None
                    choices = Choices(target, sheet=name)
                case ["target", name]:
                    choices = replace(choices, target=name, positive=None)
                case _:
                    choices = choices.changed([change])
        return choices

    def _adopt(self, remembered: Choices) -> None:
        choices = _in_force(remembered)
        reading = Reading(self._file.sheet(choices), choices)
        self._choices = remembered
        table = self._table(reading)
        if not table:
            return
        analysis = analyze(table, lambda step: self._tell(step, "busy"))
        heading = report.heading(analysis, self._file.name, table.target)
        code = report.code(f"{self._reading_code(choices)}\n\n{analysis.recipe}")
        self.result = Result(
            analysis, figure.explorer(analysis), report.html(analysis, heading), code
        )
        if self._front_end:
            self._front_end.show_result(self.result)
        self._tell("Done.")

    def _table(self, reading: Reading) -> Table | None:
        """Show how the file was read. None if the user must first choose or answer something."""
        table = None
        questions: Sequence[Ambiguity] = []
        request = f"Read {self._file.name}. Now choose the target: the column to predict."
        try:
            if reading.target:
                table = table_of(reading)
        except Unclear as unclear:
            questions = unclear.questions
            request = "Before the analysis can run, please answer this."
        finally:
            self._show(overview=overview(self._file, reading, table, questions))
        if not table:
            self._tell(request, "waiting")
        return table

    def _reading_code(self, choices: Choices) -> str:
        arguments = [self._path, *choices.as_code()]
        call = f"table = read_table({', '.join(arguments)})"
        if len(call) > 90:
            call = "\n".join(["table = read_table(", *(f"    {a}," for a in arguments), ")"])
        return "\n".join([*self._setup, "from regcore.course import read_table", "", call])


def _in_force(choices: Choices) -> Choices:
    """What was chosen for a column as a feature waits while that column is the target."""
    target = choices.target
    roles = {n: role for n, role in choices.roles.items() if n != target or role == "number"}
    time = None if target in choices.time_columns else choices.time
    return replace(choices, roles=roles, time=time)


def _first_readable_sheet(file: File) -> Choices:
    if len(file.headers) > 1:
        for name in file.headers:
            choices = Choices(sheet=name)
            with suppress(ValueError):  # it is reported if the user chooses that sheet
                file.sheet(choices)
                return choices
    file.sheet(Choices())
    return Choices()
