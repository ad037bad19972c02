"""A panel of weights, with a named row for each feature."""

from collections.abc import Sequence

import numpy as np

from regcore.course.live.axis import Axis
from regcore.course.live.panel import Panel
from regcore.course.live.sheet import Sheet
from regcore.course.live.style import FAINT, Role
from regcore.inputs import Array


def named_rows(sheet: Sheet, title: str, weight: Axis, names: Sequence[str]) -> Panel:
    rows = Axis("", len(names) - 0.4, -0.6, dict(enumerate(names)))
    panel = sheet.panel(title, weight, rows)
    panel.vline(0, FAINT)
    return panel


def show_kept(panel: Panel, w: Array, role: Role, shift: float = 0.0) -> None:
    """A stalk for each non-zero weight, so that a dropped feature's row is empty."""
    kept = np.flatnonzero(w)
    if kept.size:
        panel.segments(0.0, kept + shift, w[kept], kept + shift, role)
        panel.points(w[kept], kept + shift, role)
