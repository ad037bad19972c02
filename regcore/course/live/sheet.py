"""The figure behind an explorer: panels, a legend, and a background that is painted only once."""

import io
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib import style as mpl_style
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, Normalize
from matplotlib.figure import Figure
from PIL import Image

from regcore.course.live.axis import Axis
from regcore.course.live.numerals import numeral
from regcore.course.live.panel import Panel, line_artist
from regcore.course.live.style import _INK, _TEXT_SIZE, _TICK_SIZE, _TITLE_SIZE, Role

# In CSS pixels. The width is what a 1366-pixel window leaves beside JupyterLab's file browser.
WIDTH = 900
DENSITY = 2
DPI = 96 * DENSITY
FORMATS = ("png", "svg", "pdf")

_SETTINGS = {
    "font.size": _TEXT_SIZE,
    "text.color": _INK,
    "text.parse_math": False,
    "image.composite_image": False,
    "axes.titlesize": _TITLE_SIZE,
    "axes.titleweight": "bold",
    "axes.titley": 1.0,  # or matplotlib measures every tick label to place a title
    "axes.edgecolor": "#888888",
    "axes.labelcolor": _INK,
    "xtick.labelsize": _TICK_SIZE,
    "ytick.labelsize": _TICK_SIZE,
    "legend.frameon": False,
    "legend.columnspacing": 1.1,
    "legend.handletextpad": 0.5,
    "legend.handlelength": 1.5,
    "legend.borderpad": 0.1,
}


def _house_style() -> Any:
    """Start from matplotlib's defaults, whatever the user has set for their own plots."""
    return mpl_style.context(["default", _SETTINGS])


class Sheet:
    """`layout` is a matplotlib mosaic such as "AB" or "AC;BC". `height` is in CSS pixels."""

    def __init__(
        self,
        layout: str = "A",
        *,
        legend: Sequence[Role] = (),
        height: int = 380,
        widths: Sequence[float] | None = None,
        heights: Sequence[float] | None = None,
    ) -> None:
        self._height = height
        self._panels: list[Panel] = []
        self._fixed_marks: list[Artist] = []
        self._shaded = False
        with _house_style():
            self._figure = Figure((WIDTH / 96, height / 96), DPI, layout="constrained")
            self._canvas = FigureCanvasAgg(self._figure)
            axes = self._figure.subplot_mosaic(layout, width_ratios=widths, height_ratios=heights)
            self._unused = [axes[letter] for letter in sorted(axes)]
            if legend:
                keys = [line_artist([], [], role) for role in legend]
                for key in keys:
                    key.set_markersize(max(key.get_markersize(), 7))
                self._figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))

    def panel(self, title: str, x: Axis, y: Axis, *, equal: bool = False) -> Panel:
        """The next panel, in alphabetical order. `equal` gives both axes the same scale."""
        if not self._unused:
            raise ValueError(f"the layout has no panel left for {title!r}")
        ax = self._unused.pop(0)
        with _house_style():
            ax.set_title(title)
            for drawn, axis in ((ax.xaxis, x), (ax.yaxis, y)):
                drawn.set_label_text(axis.label)
                drawn.set_ticks(axis.place(list(axis.ticks)), list(axis.ticks.values()))
            ax.set(xlim=x.limits, ylim=y.limits, aspect="equal" if equal else "auto")
        self._panels.append(Panel(ax, x, y))
        return self._panels[-1]

    def colorbar(
        self,
        panel: Panel,
        colors: Colormap,
        scale: Normalize,
        ticks: Sequence[float],
        extend: str = "neither",
    ) -> None:
        """A key to a panel's `image`. `extend="max"` shows that values may pass its top."""
        self._shaded = True
        with _house_style():
            bar = self._figure.colorbar(
                ScalarMappable(scale, colors), ax=panel._ax, pad=0.03, extend=extend
            )
            bar.set_ticks(ticks, labels=[numeral(tick) for tick in ticks])
            bar.minorticks_off()

    def _freeze(self) -> None:
        """The marks made so far will never move."""
        self._fixed_marks = self._marks()
        self._erase()

    @cached_property
    def _background(self) -> Any:
        """Laid out and painted on first use: a figure that waits for an exercise never needs it."""
        with _house_style():
            self._canvas.draw()
        self._figure.set_layout_engine("none")
        self._paint_marks(self._fixed_marks)
        return self._canvas.copy_from_bbox(self._figure.bbox)

    def _erase(self) -> None:
        for panel in self._panels:
            panel._marks.clear()

    def _paint(self) -> Image.Image:
        """The background with this frame's marks on top. The next call reuses its pixels."""
        self._canvas.restore_region(self._background)
        self._paint_marks(self._marks())
        pixels = np.asarray(self._canvas.buffer_rgba())
        return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)

    def _paint_marks(self, marks: Sequence[Artist]) -> None:
        renderer = self._canvas.get_renderer()
        for mark in marks:
            mark.draw(renderer)

    def _marks(self) -> list[Artist]:
        return [mark for panel in self._panels for mark in panel._marks]

    def _export(self, kind: str) -> bytes:
        """The present frame as a file: "png", or with lines kept as lines in "svg" or "pdf"."""
        if kind not in FORMATS:
            raise ValueError(f"cannot save as {kind!r}; end the name with .png, .svg or .pdf")
        marks, file = self._fixed_marks + self._marks(), io.BytesIO()
        for mark in marks:
            mark.set_zorder(10)  # above the axes, and among themselves in the order given
            self._figure.add_artist(mark)
        try:
            with _house_style():
                self._figure.savefig(file, format=kind, dpi=DPI)
        finally:
            for mark in marks:
                mark.remove()
        return file.getvalue()
