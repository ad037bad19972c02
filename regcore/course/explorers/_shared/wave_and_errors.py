"""The wave's fit and weights, beside its two errors against a hyperparameter such as λ."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from regcore import Fit
from regcore.course.explorers._shared import wave
from regcore.course.live import Axis, Readings, Sheet, style
from regcore.inputs import Array

Curves = tuple[ArrayLike, Array, Array]  # hyperparameter values, training errors and test errors

_SCALE = Axis("mean squared error", -0.03, 1.2)
_IRREDUCIBLE = style.NOISE.named("irreducible error")


class WaveAndErrors:
    """`extras` are legend entries for what the caller adds to `curve`."""

    def __init__(
        self,
        title: str,
        across: Axis,
        scale: Axis = _SCALE,
        *,
        extras: Sequence[style.Role] = (),
        height: int = 430,
        width: float = 1.6,
        movable: bool = False,
    ) -> None:
        self._movable = movable
        legend = [
            style.TRAIN,
            style.TRUTH,
            style.FIT,
            *extras,
            style.TRAIN_ERROR,
            style.TEST_ERROR,
            _IRREDUCIBLE,
        ]
        self.sheet = Sheet(
            "AC;BC", legend=legend, height=height, widths=[width, 1], heights=[1.1, 1]
        )
        self.curve = wave.fit_panel(self.sheet, x="")
        self._weights = wave.weights_panel(self.sheet)
        self.errors = self.sheet.panel(title, across, scale)
        self.errors.hline(wave.NOISE_FLOOR, _IRREDUCIBLE)

    def show(self, bumps: wave.Bumps, fit: Fit, setting: float, curves: Curves | None) -> Readings:
        """The fit at `setting`. Its two errors are marked even without the curves."""
        readings = bumps.readings(fit)
        bumps.show(self.curve, fit, movable=self._movable)
        self._weights.stems(bumps.centers, fit.w, wave.WEIGHT)
        self.errors.vline(setting, style.CURSOR)
        for number, role in enumerate((style.TRAIN_ERROR, style.TEST_ERROR), 1):
            if curves:
                self.errors.line(curves[0], curves[number], role, flag=False)
            self.errors.points(setting, readings[role.label], role.dot())
        return readings
