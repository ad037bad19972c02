"""The whole workflow on a file of the student's own. A step that fails leaves the last result."""

from collections.abc import Callable
from functools import cached_property
from html import escape
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import ipywidgets

from regcore import datasets
from regcore.course._own_data import figure, report
from regcore.course._own_data.analysis import Analysis, analyze
from regcore.course._own_data.picker import Picker, Upload
from regcore.course.live.jupyter import lifetime, output
from regcore.course.live.jupyter.dashboard import Dashboard

if TYPE_CHECKING:
    from regcore.course import tables

_EXAMPLE, _EXAMPLE_TARGET = str(files("regcore.datasets") / "diabetes.csv"), "progression"
_EXAMPLE_SOURCE = "from regcore.datasets import diabetes\n\ntable = diabetes()"
_INVITATION = "Upload a CSV or Excel file, or open one by its path."


class Workbench:
    """Show it as the last line of a cell. `analysis` is the result on show."""

    analysis: Analysis

    def __init__(self) -> None:
        if not find_spec("pandas"):  # say so now, and not after a file has been chosen
            raise ModuleNotFoundError("No module named 'pandas'", name="pandas")
        example = datasets.diabetes()
        self._upload: Upload | None = None
        # The open file, which is ahead of the result until a target has been chosen in it.
        # The example is only read as a file if another target is chosen in it.
        self._loaded: tables.Loaded | None = None
        self._path, self._uploaded = _EXAMPLE, False
        self._columns, self._target = [*example.names, _EXAMPLE_TARGET], len(example.names)
        self._task = -1
        self._classes: tuple[str | None, ...] = ()  # to set against the rest; None is regression
        self._adopt(analyze(example), _EXAMPLE_TARGET, (), _EXAMPLE_SOURCE)

    @cached_property
    def _picker(self) -> Picker:
        picker = Picker(status=_INVITATION, **self._menus())
        picker.on_msg(self._received)
        return picker

    @cached_property
    def _box(self) -> Any:
        return ipywidgets.VBox(self._parts()).add_class("regcore-workbench")

    def _parts(self) -> list[Any]:
        read, result = ipywidgets.HTML(self._read), ipywidgets.HTML(self._result)
        self._dashboard = Dashboard(self._explorer)
        return [self._picker, read, self._dashboard.box, result]

    def _received(self, _widget: Any, message: Any, buffers: Any) -> None:
        try:
            self._answer(message, buffers)
        except (Exception, KeyboardInterrupt) as error:  # from here it would vanish into a log
            self._picker.tell(f"{_reason(error)}\nThe result below is the earlier one.", "failed")

    def _answer(self, message: Any, buffers: Any) -> None:
        from regcore.course import tables  # only now, because pandas is slow to import

        match message["kind"]:
            case "offer":
                self._upload = None
                if message["size"] > tables.MAX_BYTES:
                    limit = tables.MAX_BYTES // 10**6
                    raise ValueError(f"{message['name']} is over the limit of {limit} MB.")
                self._upload = Upload(self._picker, message, self._open_upload)
                self._upload.receive(b"")
            case "piece" if self._upload and self._upload.ticket == message["ticket"]:
                self._upload.receive(buffers[0])
            case "unreadable":
                raise ValueError(
                    f"The browser could not read {message['name']}: {message['reason']}"
                )
            case "path":
                path = message["path"].strip().strip('"')  # Windows copies a path with its quotes
                if not path:
                    raise ValueError("Type a file's path first, such as data/houses.csv.")
                self._open(lambda: tables.load_path(path), path, uploaded=False)
            case "target":
                self._loaded = self._loaded or tables.load_path(self._path)
                self._choose_target(self._loaded, message["column"])
            case "task" if self._loaded:
                self._analyze(self._loaded, self._target, self._classes, message["number"])

    def _open_upload(self, content: bytes, name: str) -> None:
        from regcore.course import tables

        self._open(lambda: tables.load(content, name), name, uploaded=True)

    def _open(self, load: Callable[[], "tables.Loaded"], path: str, *, uploaded: bool) -> None:
        name, self._upload = Path(path).name, None
        self._picker.tell(f"Reading {name}", "busy")
        self._loaded, self._path, self._uploaded = load(), path, uploaded
        self._columns = list(self._loaded.columns)
        self._settle(f"Read {name}. Now choose the target: the column to predict.")

    def _choose_target(self, loaded: "tables.Loaded", column: int) -> None:
        target = loaded.columns[column]
        classes = loaded.classes(target)
        if classes and not loaded.is_numeric(target):
            status = f"“{target}” has {len(classes)} classes. Now choose the one to predict."
            self._settle(status, column, classes)
        else:
            self._analyze(loaded, column, (None, *classes), 0)

    def _analyze(
        self, loaded: "tables.Loaded", column: int, classes: tuple[str | None, ...], task: int
    ) -> None:
        target, positive, earlier = loaded.columns[column], classes[task], self._box.children[1:]
        self._picker.tell("Preparing the table", "busy")
        table = loaded.table(target, positive)
        analysis = analyze(table, lambda step: self._picker.tell(step, "busy"))
        source = "from regcore.course import read_table\n\n"
        source += "# Put a copy of your file in the notebook's folder first.\n" * self._uploaded
        choice = "" if positive is None else f", positive={positive!r}"
        source += f"table = read_table({self._path!r}, {target!r}{choice})"
        self._adopt(analysis, target, table.notes, source)
        self._box.children = self._parts()
        lifetime.close(earlier)
        self._settle("Done.", column, classes, task)

    def _settle(
        self, status: str, target: int = -1, classes: tuple[str | None, ...] = (), task: int = -1
    ) -> None:
        self._target, self._classes, self._task = target, classes, task
        with self._picker.hold_sync():
            for name, value in self._menus().items():
                setattr(self._picker, name, value)
            self._picker.tell(status)

    def _menus(self) -> dict[str, Any]:
        tasks = ["its value" if c is None else f"{c} against the rest" for c in self._classes]
        shown = {"tasks": tasks if len(tasks) > 1 else [], "task": self._task}
        return {"columns": self._columns, "target": self._target, **shown}

    def _adopt(self, analysis: Analysis, target: str, notes: tuple[str, ...], source: str) -> None:
        self._explorer, self.analysis = figure.explorer(analysis), analysis
        self._read = report.what_was_read(analysis, Path(self._path).name, target, notes)
        self._result = (
            f"<h4>The result</h4>{report.html(analysis)}<h4>The same model in scikit-learn</h4>"
            f"<pre>{escape(source)}\n\n{escape(analysis.recipe)}</pre>"
        )

    def release(self) -> None:
        if dashboard := vars(self).pop("_dashboard", None):
            dashboard.close()
        lifetime.close([vars(self).pop(name, None) for name in ("_box", "_picker")])

    def take_over(self, earlier: Self) -> None:
        """Keep the student's file and its result."""
        if earlier._loaded and not self._loaded:
            self.release()
            vars(self).update({name: vars(earlier)[name] for name in vars(self)}, _upload=None)

    def __repr__(self) -> str:
        return "<Explorer: A file of your own: what was read, its paths, and the tested model.>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """As for an explorer: a saved notebook keeps the picture, and drops the widgets."""
        lifetime.show(self)
        return output.bundle(repr(self), self._explorer, self._box)


def _reason(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Stopped."
    if isinstance(error, ValueError | OSError):
        return str(error)
    return f"{type(error).__name__}: {error}"
