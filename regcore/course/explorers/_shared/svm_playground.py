"""An explorer whose points can be edited, saved and loaded, after LIBSVM's svm-toy."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from regcore.course.explorers._shared.svm_file import Point
from regcore.course.explorers._shared.svm_points import PointBoard
from regcore.course.live import Control, Explorer, Panel, Readings, Sheet
from regcore.course.live.controls import Values
from regcore.course.live.state import Setting


class Playground(Explorer):
    """`draw` gets the points before the controls' values. Presets never touch the points."""

    board: PointBoard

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
        def draw_board(**values: Any) -> Readings:
            return draw(self.board.points, **values)

        self.board = PointBoard(board, points, self.redraw)
        super().__init__(alt, sheet, draw_board, controls, presets)

    def go(self, setting: Setting) -> Self:
        self.setting = setting
        self.still = ""
        self.board.refresh()
        return self

    def reset(self, to: Setting | None = None) -> Self:
        """Also bring back the sample points. Undo restores the student's own."""
        self.setting = to or self._start
        self.board.bring_back_sample()
        return self

    def take_over(self, earlier: Self) -> None:
        self.board.take_over(earlier.board)
