"""One person's use of the workbench: a file, their choices, and the latest result.

Any front end can drive it. A step that fails leaves the earlier result.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import Any, NamedTuple

from regcore.course.live import Explorer
from regcore.course.own_data import figure, limits, report
from regcore.course.own_data.analysis import Analysis, analyze
from regcore.course.own_data.overview import overview
from regcore.course.own_data.reading.choices import Change, Choices, Unclear
from regcore.course.own_data.reading.reading import Reading
from regcore.course.own_data.reading.sheets import File, naming_the_file
from regcore.course.own_data.reading.table import table_of

_INVITATION = f"Drop a CSV file or a workbook here, of up to {limits.MAX_BYTES // 10**6} MB."
_EARLIER = "The result below is the earlier one."


class Result(NamedTuple):
    analysis: Analysis
    explorer: Explorer
    report: str  # HTML that names the file and the target
    code: str  # HTML


class Session:
    """It opens with the diabetes data. `show` is called whenever there is something new."""

    result: Result

    def __init__(self) -> None:
        self.show: Callable[[], None] = lambda: None
        example = files("regcore.datasets") / "diabetes.csv"
        self._file = File(example.read_bytes(), example.name)
        self._choices = Choices()
        self._setup = ["from importlib.resources import files"]
        self._path = "files('regcore.datasets') / 'diabetes.csv'"
        self._adopt(Choices("progression"))
        self.tell(_INVITATION)

    def tell(self, words: str, state: str = "ready") -> None:
        """The state is "ready", "busy", "waiting" for the user, or "failed"."""
        if state in ("waiting", "failed"):
            words = f"{words}\n{_EARLIER}"
        self.status = {"words": words, "state": state}
        self.show()

    def attempt(self, action: Callable[..., object], *arguments: Any) -> None:
        """Report any failure to the user. From a widget, it would vanish into a log."""
        try:
            action(*arguments)
        except KeyboardInterrupt:
            self.tell("Stopped.", "failed")
        except (ValueError, OSError) as error:
            self.tell(str(error), "failed")
        except Exception as error:
            self.tell(f"{type(error).__name__}: {error}", "failed")

    def receive(self, message: Mapping[str, Any], content: bytes = b"") -> None:
        match message:
            case {"kind": "offer", "name": name, "size": size}:
                with naming_the_file(name):
                    limits.check_file_size(size)
                self.tell(f"Reading {name}", "busy")
            case {"kind": "file", "name": name}:
                self.tell(f"Reading {name}", "busy")
                self._open(File(content, name), name, ["# Put your file beside this code first."])
            case {"kind": "unreadable", "name": name, "reason": reason}:
                raise ValueError(f"The browser could not read {name}: {reason}")
            case {"kind": "path", "path": typed}:
                path = typed.strip().strip('"')  # Windows copies a path with its quotes
                if not path:
                    raise ValueError("Type a file's path first, such as data/houses.csv.")
                self.tell(f"Reading {path}", "busy")
                self._open(File.at(path), path, [])
            case {"kind": "change", "changes": changes}:
                self.tell("Reading the table", "busy")
                self._adopt(self._changed(changes))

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
                    roles = {n: r for n, r in choices.roles.items() if n != name or r == "number"}
                    choices = replace(choices, target=name, positive=None, roles=roles)
                case ["roles", choices.target, "subject" | "ignored"]:
                    choices = replace(choices, target=None, positive=None).changed([change])
                case _:
                    choices = choices.changed([change])
        return choices

    def _adopt(self, choices: Choices) -> None:
        reading = Reading(self._file.sheet(choices), choices)
        self._choices = choices
        if choices.target is None:
            self.overview = overview(self._file, reading, None, [])
            words = f"Read {self._file.name}. Now choose the target: the column to predict."
            return self.tell(words, "waiting")
        try:
            table = table_of(reading)
        except Unclear as unclear:
            self.overview = overview(self._file, reading, None, unclear.questions)
            return self.tell("Before the analysis can run, please answer this.", "waiting")
        except ValueError:
            self.overview = overview(self._file, reading, None, [])
            raise
        self.overview = overview(self._file, reading, table, [])
        analysis = analyze(table, lambda step: self.tell(step, "busy"))
        heading = report.heading(analysis, self._file.name, table.target)
        code = report.code(f"{self._reading_code()}\n\n{analysis.recipe}")
        self.result = Result(
            analysis, figure.explorer(analysis), report.html(analysis, heading), code
        )
        self.tell("Done.")

    def _reading_code(self) -> str:
        arguments = [self._path, *self._choices.as_code()]
        call = f"table = read_table({', '.join(arguments)})"
        if len(call) > 90:
            call = "\n".join(["table = read_table(", *(f"    {a}," for a in arguments), ")"])
        return "\n".join([*self._setup, "from regcore.course import read_table", "", call])


def _first_readable_sheet(file: File) -> Choices:
    if len(file.headers) > 1:
        for name in file.headers:
            with suppress(ValueError):  # it is reported if the user chooses that sheet
                file.sheet(choices := Choices(sheet=name))
                return choices
    file.sheet(Choices())
    return Choices()
