"""An explorer whose points can be edited, saved and loaded, after LIBSVM's svm-toy."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from regcore.course.explorers._shared import svm_file
from regcore.course.explorers._shared.svm_file import LABELS, MAX_POINTS, Point
from regcore.course.files import write_whole
from regcore.course.live import Control, Explorer, Panel, Readings, Sheet
from regcore.course.live.controls import Button, TextBox, Values
from regcore.course.live.state import Setting

_PENS = {f"Class {label}": label for label in LABELS}
_REMOVE = "Remove"
_REACH = 0.05  # how far from a point a click can remove it
_UNDO = "Undo brings back the points that were here."
_KEPT = "These are your points from before. Reset brings back the sample."


class Playground(Explorer):
    """`draw` gets the points before the controls' values. Presets never touch the points.

    The class is chosen with buttons, not with a control: a press reaches the kernel in its turn
    among the clicks, whereas a control's changes wait while the kernel is busy.
    """

    def __init__(
        self,
        alt: str,
        sheet: Sheet,
        draw: Callable[..., Readings],
        controls: Mapping[str, Control],
        presets: Mapping[str, Values],
        *,
        board: Panel,
        points: tuple[Point, ...],
    ) -> None:
        self.board = board
        self._sample = points
        self._points = points
        self._history: deque[tuple[Point, ...]] = deque(maxlen=1000)
        self._tool = "Class 1"
        self._file = "my_points.txt"
        self._to_replace: Path | None = None
        super().__init__(alt, sheet, lambda **now: draw(self._points, **now), controls, presets)

    def go(self, setting: Setting) -> Self:
        self.setting = setting
        self.still = ""
        self._tell("")
        return self

    def restore(self, setting: Setting) -> Self:
        """Also bring back the sample points. Undo restores the student's own."""
        self.setting = setting
        self._edit(self._sample, "" if self._points in (self._sample, ()) else _UNDO)
        return self

    def take_over(self, earlier: Self) -> None:
        if earlier._history and not self._history:
            self._points = earlier._points
            self._history = earlier._history.copy()
            self._tool = earlier._tool
            self._file = earlier._file
            self._tell("" if self._points == self._sample else _KEPT)

    def tools(self) -> list[Button]:
        clear = partial(self._edit, (), f"Click on the board to add a point. {_UNDO}")
        return [
            *(Button(t, partial(self._choose, t), t == self._tool) for t in (*_PENS, _REMOVE)),
            Button("Clear", clear, enabled=bool(self._points)),
            Button("Undo", self._undo, enabled=bool(self._history)),
        ]

    def file_tools(self) -> list[Button | TextBox]:
        return [
            TextBox("file", self._name_file, self._file),
            Button("Load", partial(self._with_file, "load", self._load)),
            Button("Save", partial(self._with_file, "save", self._save)),
            Button("Replace", self._replace, enabled=self._to_replace is not None),
        ]

    def _tell(self, note: str, *, to_replace: Path | None = None) -> None:
        """Redraw with this note. An offer to replace a file lasts until the next action."""
        self.note = note or self._hint()
        self._to_replace = to_replace
        if not self._points and self._tool == _REMOVE:
            self._tool = "Class 1"
        self.redraw()

    def _name_file(self, name: str) -> None:
        self._file = name
        self._tell("")

    def _hint(self) -> str:
        if not self._points:
            return "Click on the board to add a point."
        if len({point.label for point in self._points}) == 1:
            return "A boundary needs two classes. Choose another class, and click on the board."
        return ""

    def _choose(self, tool: str) -> None:
        self._tool = tool
        self._tell("Click on a point to remove it." if tool == _REMOVE and self._points else "")

    def clicked(self, across: float, up: float) -> None:
        x, y = (round(float(np.clip(share, 0, 1)), 6) for share in (across, 1 - up))
        if self._tool == _REMOVE:
            self._remove(x, y)
        elif len(self._points) == MAX_POINTS:
            self._tell(f"The board is full: it holds at most {MAX_POINTS} points.")
        else:
            self._edit((*self._points, Point(_PENS[self._tool], x, y)))

    def _remove(self, x: float, y: float) -> None:
        distances = [np.hypot(point.x - x, point.y - y) for point in self._points]
        if min(distances, default=np.inf) > _REACH:
            self._tell("There is no point there to remove. To add one, choose a class first.")
        else:
            nearest = int(np.argmin(distances))
            self._edit(self._points[:nearest] + self._points[nearest + 1 :])

    def _edit(self, points: tuple[Point, ...], note: str = "") -> None:
        if points != self._points:
            self._history.append(self._points)
            self._points = points
        self._tell(note)

    def _undo(self) -> None:
        if self._history:
            self._points = self._history.pop()
        self._tell("")

    def _with_file(self, verb: str, action: Callable[[Path], None]) -> None:
        """Run the action on the named file, and turn a failure into a note."""
        name = self._file.strip()
        if not name:
            self._tell(f"Type the name of the file to {verb}.")
            return
        try:
            action(Path(name).expanduser().absolute())
        except (OSError, ValueError, RuntimeError) as error:  # the last is for an unknown ~user
            reason = getattr(error, "strerror", None) or error
            self._tell(f"Could not {verb} {name}: {reason}")

    def _load(self, path: Path) -> None:
        points = svm_file.read(path)
        undo = "" if self._points in (points, ()) else f" {_UNDO}"
        self._edit(points, f"Loaded {_counted(points)} from {path.name}.{undo}")

    def _save(self, path: Path, *, replace: bool = False) -> None:
        if not self._points:
            raise ValueError("the board is empty")
        if path.is_file() and not replace:
            question = f"{path.name} exists. Press Replace to overwrite it, or type another name."
            self._tell(question, to_replace=path)
        else:
            write_whole(path, svm_file.encoded(self._points), replace=replace)
            self._tell(f"Saved {_counted(self._points)} to {path}")

    def points_for_link(self) -> str:
        return "" if self._points == self._sample else svm_file.for_link(self._points)

    def take_points(self, text: str) -> None:
        self._edit(svm_file.from_link(text))

    def download(self) -> tuple[str, bytes]:
        if not self._points:
            self._tell("The board is empty, so there is nothing to save.")
            return "", b""
        self._tell("")
        return self._file, svm_file.encoded(self._points)

    def upload(self, path: Path) -> None:
        try:
            self._load(path)
        except ValueError as error:
            self._tell(f"Could not load {path.name}: {error}")

    def _replace(self) -> None:
        if asked := self._to_replace:
            self._with_file("save", lambda path: self._save(path, replace=path == asked))


def _counted(points: tuple[Point, ...]) -> str:
    return "1 point" if len(points) == 1 else f"{len(points)} points"
