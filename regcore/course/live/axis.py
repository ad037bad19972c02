"""Axes that stay still. Each maps values to positions on a plain linear matplotlib axis."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from regcore._inputs import Array
from regcore.course.live.numerals import numeral

Ticks = Sequence[float] | Mapping[float, str] | None


class Axis:
    """A linear axis. `ticks` lists values, or maps values to their labels.

    If the axis shows the value of a slider, name it as `control`: dragging in the panel moves it.
    """

    def __init__(
        self, label: str, low: float, high: float, ticks: Ticks = None, *, control: str = ""
    ) -> None:
        self.label, self.low, self.high, self.control = label, low, high, control
        if ticks is None:
            ticks = self._default_ticks()
        self.ticks = dict(ticks) if isinstance(ticks, Mapping) else {t: numeral(t) for t in ticks}

    def place(self, values: ArrayLike) -> Array:
        return np.asarray(values, float)

    @property
    def limits(self) -> tuple[float, float]:
        return float(self.place(self.low)), float(self.place(self.high))

    def _default_ticks(self) -> Sequence[float]:
        low, high = sorted((self.low, self.high))
        ticks = np.round(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high), 12)
        return [float(tick) for tick in ticks if low <= tick <= high]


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
        self._gap = 0.14 * float(np.log10(high / low)) if zero else 0.0
        super().__init__(label, low, high, ticks, control=control)
        if zero:
            self.ticks[0.0] = "0"

    def place(self, values: ArrayLike) -> Array:
        values = np.asarray(values, float)
        logs = np.log10(np.maximum(values, 1e-300))
        at_zero = np.log10(self.low) - self._gap if self._gap else logs
        return np.asarray(np.where(values == 0, at_zero, logs))

    @property
    def limits(self) -> tuple[float, float]:
        low, high = super().limits
        return low - 1.3 * self._gap, high + 0.2 * self._gap

    def _default_ticks(self) -> Sequence[float]:
        powers = range(int(np.ceil(np.log10(self.low))), int(np.floor(np.log10(self.high))) + 1)
        stride = int(np.ceil(len(powers) / 6))
        return [10.0**power for power in powers if power % stride == 0]


class SignedLogAxis(Axis):
    """From −limit to limit: linear within about `linear` of 0, and logarithmic beyond."""

    def __init__(self, label: str, limit: float, ticks: Sequence[float], linear: float) -> None:
        self._linear = linear
        super().__init__(label, -limit, limit, [0, *ticks, *(-tick for tick in ticks)])

    def place(self, values: ArrayLike) -> Array:
        return np.asarray(np.arcsinh(np.asarray(values, float) / self._linear))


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
