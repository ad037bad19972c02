"""Axes that stay still. Each maps values to places on a plain linear scale."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regcore import inputs
from regcore.course.live.numerals import numeral
from regcore.course.live.scene import Ruler
from regcore.inputs import Array

Ticks = Sequence[float] | Mapping[float, str] | None


def round_ticks(low: float, high: float, gaps: int = 6) -> list[float]:
    """The multiples of 1, 2 or 5 times a power of ten that cut the range into `gaps` or fewer."""
    if low == high:
        return [low]
    least_step = (high - low) / gaps
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= least_step)
    counts = range(math.floor(low / step), math.ceil(high / step) + 1)
    ticks = [float(f"{n * step:.12g}") for n in counts]  # without the product's rounding error
    return [tick for tick in ticks if low <= tick <= high]


def _labelled_ticks(label: str, ticks: Sequence[float] | Mapping[float, str]) -> dict[float, str]:
    values = list(ticks)
    if any(isinstance(value, str) for value in values):
        raise TypeError(
            f"the ticks of {label!r} must be numbers. To show names, say where each one "
            'stands, as in {0: "first", 1: "second"} or dict(enumerate(names))'
        )
    if isinstance(ticks, Mapping):
        return dict(ticks)
    return {value: numeral(value) for value in values}


class Axis:
    """A linear axis. `ticks` lists values, or maps values to their labels.

    If the axis shows the value of a slider, name it as `control`: dragging in the panel moves it.
    """

    def __init__(
        self, label: str, low: float, high: float, ticks: Ticks = None, *, control: str = ""
    ) -> None:
        inputs.array(f"the range of the axis {label!r}", [low, high], 1)
        self.label = label
        self.low = low
        self.high = high
        self.control = control
        if ticks is None:
            ticks = self._default_ticks()
        self.ticks = _labelled_ticks(label, ticks)

    def place(self, values: ArrayLike) -> Array:
        return np.asarray(values, float)

    @property
    def limits(self) -> tuple[float, float]:
        return float(self.place(self.low)), float(self.place(self.high))

    def _default_ticks(self) -> Sequence[float]:
        return round_ticks(min(self.low, self.high), max(self.low, self.high))

    def fractions(self, values: ArrayLike) -> Array:
        """How far along the axis each value is, from 0 to 1."""
        start, end = self.limits
        if start == end:  # as the ends of constant data are
            start = start - 0.5
            end = end + 0.5
        return (self.place(values) - start) / (end - start)

    def scale(self) -> dict[str, Any]:
        """What the browser needs to undo `place`."""
        return {"type": "linear"}

    def ruler(self) -> Ruler:
        places = self.fractions(list(self.ticks)).tolist()
        ticks = zip(places, map(str, self.ticks.values()), strict=True)
        inside = sorted((place, words) for place, words in ticks if -1e-9 <= place <= 1 + 1e-9)
        return Ruler(self.label, inside, self.scale() | {"limits": self.limits}, self.control)


class LogAxis(Axis):
    """A logarithmic axis. With `zero`, a true 0 has its own place, set apart below `low`."""

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        ticks: Ticks = None,
        *,
        control: str = "",
        zero: bool = False,
    ) -> None:
        if not (low > 0 and high > 0):
            raise ValueError(f"the ends of {label!r} must be above 0; zero=True adds a place for 0")
        self._gap = 0.14 * float(np.log10(high / low)) if zero else 0.0
        super().__init__(label, low, high, ticks, control=control)
        if zero:
            self.ticks[0.0] = "0"

    def place(self, values: ArrayLike) -> Array:
        values = np.asarray(values, float)
        logs = np.log10(np.maximum(values, 1e-300))
        if not self._gap:
            return np.asarray(logs)
        at_zero = np.log10(self.low) - self._gap
        return np.asarray(np.where(values == 0, at_zero, logs))

    @property
    def limits(self) -> tuple[float, float]:
        low, high = super().limits
        return low - 1.3 * self._gap, high + 0.2 * self._gap

    def _default_ticks(self) -> Sequence[float]:
        first = int(np.ceil(np.log10(self.low)))
        last = int(np.floor(np.log10(self.high)))
        powers = range(first, last + 1)
        stride = int(np.ceil(len(powers) / 6))
        return [10.0**power for power in powers if power % stride == 0]

    def scale(self) -> dict[str, Any]:
        return {"type": "log", "zero": float(self.place(0)) if self._gap else None}


class SignedLogAxis(Axis):
    """From −limit to limit: linear within about `linear` of 0, and logarithmic beyond."""

    def __init__(self, label: str, limit: float, ticks: Sequence[float], linear: float) -> None:
        self._linear = linear
        negative_ticks = [-tick for tick in ticks]
        super().__init__(label, -limit, limit, [0, *ticks, *negative_ticks])

    def place(self, values: ArrayLike) -> Array:
        return np.asarray(np.arcsinh(np.asarray(values, float) / self._linear))

    def scale(self) -> dict[str, Any]:
        return {"type": "signed log", "linear": self._linear}


class StepAxis(Axis):
    """One equal cell for each of the increasing `values`."""

    def __init__(
        self, label: str, values: Sequence[float], ticks: Ticks = None, *, control: str = ""
    ) -> None:
        self._values = values
        shown = values if ticks is None else ticks
        super().__init__(label, values[0], values[-1], shown, control=control)

    def place(self, values: ArrayLike) -> Array:
        cells = np.arange(len(self._values))
        return np.asarray(np.interp(np.asarray(values, float), self._values, cells))

    @property
    def limits(self) -> tuple[float, float]:
        return -0.5, len(self._values) - 0.5

    def scale(self) -> dict[str, Any]:
        return {"type": "steps", "values": list(self._values)}
