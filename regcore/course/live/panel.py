"""One pair of axes, and the marks that an explorer can make on it."""

from dataclasses import replace

import contourpy
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import Colormap, Normalize
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from numpy.typing import ArrayLike

from regcore._inputs import Array
from regcore.course.live.axis import Axis
from regcore.course.live.style import _TEXT_SIZE, Role


class Panel:
    """Made by `Sheet.panel`. Marks take data values, and later marks cover earlier ones.

    Marks made before the `Explorer` exists are drawn once. Marks made in its `draw` last one frame.
    """

    def __init__(self, ax: Axes, x: Axis, y: Axis) -> None:
        self.x, self.y = x, y
        self._ax = ax
        self._marks: list[Artist] = []

    def line(self, x: ArrayLike, y: ArrayLike, role: Role, *, flag: bool = True) -> None:
        """A curve. With `flag`, an arrowhead marks each trip over the top or bottom edge."""
        u, v = self._place(x, y)
        self._add(line_artist(u, v, replace(role, marker="")))
        if flag:
            low, high = sorted(self.y.limits)
            peaks = _peaks(v - high) + _peaks(low - v)
            self._flag_outside(u[peaks], v[peaks], role)

    def lines(self, x: ArrayLike, y: ArrayLike, role: Role) -> None:
        """A crowd of curves, one for each row of `y`. `x` is one shared row, or a row for each."""
        self._add_curves(list(np.stack(self._place(x, y), axis=-1)), role)

    def points(self, x: ArrayLike, y: ArrayLike, role: Role) -> None:
        """Markers. One that is off the scale becomes an arrowhead at the edge."""
        u, v = (np.ravel(positions) for positions in self._place(x, y))
        inside = self._flag_outside(u, v, role)
        self._add(line_artist(u[inside], v[inside], role if role.marker else role.dot()))

    def point(self, position: ArrayLike, role: Role) -> None:
        """One marker at the pair (x, y)."""
        x, y = np.asarray(position, float)
        self.points(x, y, role)

    def walk(self, positions: Array, role: Role) -> None:
        """The steps of an optimizer, one (x, y) in each row, as joined dots."""
        self.line(positions[:, 0], positions[:, 1], replace(role, width=1.2), flag=False)
        self.points(positions[:, 0], positions[:, 1], role.dot(4.5))

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, role: Role
    ) -> None:
        """A straight piece from each (x0, y0) to its (x1, y1)."""
        corners = np.broadcast_arrays(*self._place(x0, y0), *self._place(x1, y1))
        self._add_pieces(np.stack(corners, axis=-1).reshape(-1, 2), role)

    def stems(self, x: ArrayLike, y: ArrayLike, role: Role) -> None:
        """A stalk from 0 to each value, with a dot on its tip. They thin out as they crowd."""
        size = float(np.clip(45 / np.sqrt(np.size(y)), 3.0, 9.0))
        self.segments(x, 0.0, x, y, replace(role, width=size / 3.5))
        self.points(x, y, role.dot(size * 0.85))

    def vline(self, x: float, role: Role) -> None:
        self._add(line_artist(np.repeat(_placed(self.x, x), 2), self.y.limits, role))

    def hline(self, y: float, role: Role) -> None:
        self._add(line_artist(self.x.limits, np.repeat(_placed(self.y, y), 2), role))

    def polygon(self, x: ArrayLike, y: ArrayLike, role: Role, alpha: float = 0.2) -> None:
        """The shaded inside of an outline."""
        self._add_area(Path(np.column_stack(self._place(x, y))), role, alpha)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, role: Role, alpha: float = 0.2
    ) -> None:
        """The shaded area between two curves."""
        x, low, high = np.broadcast_arrays(x, low, high)
        self.polygon(np.r_[x, x[::-1]], np.r_[low, high[::-1]], role, alpha)

    def contours(self, x: Array, y: Array, Z: Array, levels: ArrayLike, role: Role) -> None:
        """Level curves of Z, where Z[i, j] is the value at (x[j], y[i])."""
        tracer = self._tracer(x, y, Z)
        traced = [tracer.lines(level) for level in np.atleast_1d(levels)]
        self._add_curves([np.asarray(curve) for curves in traced for curve in curves], role)

    def region(self, x: Array, y: Array, Z: Array, role: Role, alpha: float = 0.2) -> None:
        """Shade where Z is positive. Z is laid out as for `contours`."""
        filled = self._tracer(x, y, Z).filled(0.0, np.inf)
        for outline, codes in zip(filled[0], filled[1], strict=True):
            self._add_area(Path(np.asarray(outline), codes), role, alpha)

    def image(self, Z: Array, colors: Colormap, scale: Normalize) -> None:
        """Fill the panel with a cell for each entry. Row 0 lies at the y axis's `low` end."""
        extent = (*self.x.limits, *self.y.limits)
        image = AxesImage(self._ax, interpolation="nearest", origin="lower", extent=extent)
        image.set_data(colors(scale(_finite(Z)), bytes=True))
        self._add(image)

    def text(self, x: float, y: float, words: str, role: Role, align: str = "center") -> None:
        """Words, exactly as typed. Slow to draw, so return changing numbers as readings instead."""
        u, v = self._place(x, y)
        label = Text(float(u), float(v), words, color=role.color, size=_TEXT_SIZE, parse_math=False)
        label.set(horizontalalignment=align, verticalalignment="center")
        self._add(label, clip=False)

    def _place(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        u, v = np.broadcast_arrays(_placed(self.x, x), _placed(self.y, y))
        return u, v

    def _tracer(self, x: Array, y: Array, Z: Array) -> contourpy.ContourGenerator:
        u, v = _placed(self.x, x), _placed(self.y, y)
        return contourpy.contour_generator(u, v, _finite(Z), fill_type="OuterCode")

    def _flag_outside(self, u: Array, v: Array, role: Role) -> np.ndarray:
        """Put an arrowhead on the edge for each position outside. Returns which are inside."""
        (left, right), (bottom, top) = self.x.limits, self.y.limits
        across, up = (u - left) / (right - left), (v - bottom) / (top - bottom)
        edge_u = left + (right - left) * np.clip(across, 0, 1)
        edge_v = bottom + (top - bottom) * np.clip(up, 0, 1)
        inside = np.ones(len(u), bool)
        for arrow, excess in (("^", up - 1), ("v", -up), (">", across - 1), ("<", -across)):
            beyond = inside & (excess > 1e-9)
            if beyond.any():
                head = role.dot(min(1.6 * role.size, 10.0), arrow)
                self._add(line_artist(edge_u[beyond], edge_v[beyond], head), clip=False)
                inside &= ~beyond
        return inside

    def _add_curves(self, curves: list[Array], role: Role) -> None:
        crowd = LineCollection(curves, colors=role.color, linewidths=role.width, alpha=role.alpha)
        crowd.set(linestyle=role.dashes)
        self._add(crowd)

    def _add_pieces(self, ends: Array, role: Role) -> None:
        codes = np.tile([Path.MOVETO, Path.LINETO], len(ends) // 2)
        look = {"linewidth": role.width, "linestyle": role.dashes, "alpha": role.alpha}
        self._add(PathPatch(Path(ends, codes), fill=False, edgecolor=role.color, **look))

    def _add_area(self, outline: Path, role: Role, alpha: float) -> None:
        self._add(PathPatch(outline, facecolor=role.color, alpha=alpha, linewidth=0))

    def _add(self, artist: Artist, *, clip: bool = True) -> None:
        artist.set_figure(self._ax.figure)
        artist.set_transform(self._ax.transData)
        artist.set_clip_box(self._ax.bbox if clip else None)
        self._marks.append(artist)


def line_artist(u: ArrayLike, v: ArrayLike, role: Role) -> Line2D:
    """Markers if the role has one, and otherwise a line."""
    return Line2D(
        u,
        v,
        color=role.color,
        alpha=role.alpha,
        linewidth=role.width,
        linestyle="none" if role.marker else role.dashes,
        marker=role.marker,
        markersize=role.size,
        markerfacecolor="none" if role.hollow else role.color,
        markeredgewidth=1.8 if role.hollow else 0.0,
        label=role.label,
    )


def _placed(axis: Axis, values: ArrayLike) -> Array:
    """Positions on the axis, with absurd ones pulled in to where the renderer can cope."""
    low, high = sorted(axis.limits)
    far = 1e4 * (high - low)
    return np.asarray(np.clip(axis.place(_finite(values)), low - far, high + far))


def _finite(values: ArrayLike) -> Array:
    values = np.asarray(values, float)
    if not np.isfinite(values).all():
        raise ValueError("the values to be drawn contain NaN or infinity")
    return values


def _peaks(excess: Array) -> list[int]:
    """The index of the highest entry in each run of positive entries."""
    runs = np.flatnonzero(np.diff(np.r_[False, excess > 0, False])).reshape(-1, 2)
    return [int(start + np.argmax(excess[start:stop])) for start, stop in runs]
