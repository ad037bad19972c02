"""From a role and some positions to a mark of the scene."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regcore.course.live.colors import themed
from regcore.course.live.scene import Area, Lines, Markers, Positions
from regcore.course.live.style import Role

_DASHES = {"-": (), "--": (3.7, 1.6), ":": (1.0, 1.65)}
# For each marker, how far its corners are from the centre, and the angle of the first in degrees.
_SHAPES = {
    "s": ([0.707] * 4, 45),
    "D": ([0.707] * 4, 0),
    "*": ([0.5, 0.21] * 5, 90),
    "X": ([0.56, 0.56, 0.25] * 4, 30),
    ">": ([0.62] * 3, 0),
    "^": ([0.62] * 3, 90),
    "<": ([0.62] * 3, 180),
    "v": ([0.62] * 3, 270),
}


def checked(role: Role) -> Role:
    if not isinstance(role, Role):
        example = role if isinstance(role, str) else "red"
        raise TypeError(
            f'expected a Role, such as style.FIT or Role("my name", "{example}"), not {role!r}'
        )
    return role


def positions(pairs: ArrayLike) -> Positions:
    return np.asarray(pairs, np.float32).reshape(-1, 2)


def lines(
    points: ArrayLike,
    lengths: Sequence[int],
    role: Role,
    reads: str = "xy",
    names: Sequence[str] = (),
) -> Lines:
    if checked(role).dashes not in _DASHES:
        raise ValueError(f'dashes must be "-", "--" or ":", not {role.dashes!r}')
    return Lines(
        points=positions(points),
        lengths=lengths,
        color=themed(role.color),
        alpha=role.alpha,
        width=role.width,
        dashes=_DASHES[role.dashes],
        names=list(names) or [role.label],
        reads=reads,
    )


def markers(points: ArrayLike, role: Role, actual: Positions | None = None) -> Markers:
    return Markers(
        points=positions(points),
        color=themed(role.color),
        alpha=role.alpha,
        size=role.size,
        outline=_outline(role.marker),
        hollow=role.hollow,
        names=[role.label],
        actual=actual,
    )


def area(points: ArrayLike, lengths: Sequence[int], role: Role, alpha: float) -> Area:
    return Area(positions(points), lengths, themed(checked(role).color), alpha)


@lru_cache(32)
def _outline(marker: str) -> list[list[list[float]]]:
    """A marker that the course does not use is looked up by matplotlib."""
    if marker == "o":
        return []
    if marker not in _SHAPES:
        from matplotlib.markers import MarkerStyle

        style: Any = MarkerStyle(marker)
        # Enlarged first, because curves are flattened to the nearest unit.
        enlarged = style.get_path().to_polygons(style.get_transform().scale(100), closed_only=False)
        return [(np.asarray(polygon) / 100).round(3).tolist() for polygon in enlarged]
    radii, first = _SHAPES[marker]
    angles = np.radians(first + 360 * np.arange(len(radii)) / len(radii))
    corners = np.column_stack([np.cos(angles) * radii, np.sin(angles) * radii])
    return [corners.round(3).tolist()]
