"""An explorer at one moment, as plain data: its scene, and the words that go with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regcore.course.live.numerals import numeral
from regcore.course.live.scene import Backdrop, Layer
from regcore.course.live.state import State

# A reading this small is the rounding error of an exact zero, and differs between machines.
_ROUNDING_ERROR = 1e-13
_SMALL_WORDS = re.findall(r"\w+", "a an the and of to in on at with its their that s beside above")


@dataclass(frozen=True, eq=False)
class View:
    backdrop: Backdrop
    layers: Sequence[Layer]
    alt: str
    readings: Sequence[tuple[str, str]]
    message: str  # why it could not be drawn
    settings: str
    preset: str  # the one that it is at, if any

    @property
    def outcome(self) -> str:
        return self.message or "  ·  ".join(map(" ".join, self.readings))

    @property
    def file_name(self) -> str:
        """The first main words of the description, and then the preset."""
        title = [word for word in re.findall(r"\w+", self.alt.lower()) if word not in _SMALL_WORDS]
        parts = title[:5], re.findall(r"\w+", self.preset.lower())
        return "_".join("-".join(words)[:80] for words in parts if words) or "figure"


def view_of(state: State) -> View:
    values = state.values
    setting = state.setting
    settings = [c.describe(c.shown(name, values)) for name, c in state.controls.items()]
    if setting.seed:
        settings.append(f"seed {setting.seed}")
    settings += [f"point {n} moved to y = {numeral(y)}" for n, y in setting.moved]
    return View(
        state.backdrop,
        state.layers,
        state.alt,
        [(str(name), _worded(value)) for name, value in state.readings.items()],
        state.message(),
        ", ".join(settings),
        next((name for name, preset in state.presets.items() if preset == values), ""),
    )


def _worded(value: float | str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer):
        return f"{value:,}".replace("-", "−")
    return numeral(value if abs(value) > _ROUNDING_ERROR else 0, trim=False)
