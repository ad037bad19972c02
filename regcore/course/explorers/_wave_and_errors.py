"""The wave's fit and weights, beside its two errors against a dial such as λ."""

from numpy.typing import ArrayLike

from regcore import Fit
from regcore._inputs import Array
from regcore.course.explorers import _wave
from regcore.course.live import Axis, Readings, Sheet
from regcore.course.live.style import CURSOR, FIT, NOISE, TEST_ERROR, TRAIN, TRAIN_ERROR, TRUTH


class WaveAndErrors:
    """`settings` are the values of the dial at which the errors are known."""

    def __init__(self, title: str, dial: Axis, settings: ArrayLike) -> None:
        legend = [TRAIN, TRUTH, FIT, TRAIN_ERROR, TEST_ERROR, NOISE]
        self.sheet = Sheet("AC;BC", legend=legend, height=430, widths=[1.6, 1], heights=[1.1, 1])
        self._curve = _wave.fit_panel(self.sheet, x="")
        self._weights = _wave.weights_panel(self.sheet)
        self._errors = self.sheet.panel(title, dial, Axis("mean squared error", -0.03, 1.2))
        self._errors.hline(_wave.NOISE_FLOOR, NOISE)
        self._settings = settings

    def show(
        self, bumps: _wave.Bumps, fit: Fit, setting: float, train: Array, test: Array
    ) -> Readings:
        readings = bumps.readings(fit)
        bumps.show(self._curve, fit)
        self._weights.stems(bumps.centers, fit.w, FIT)
        self._errors.vline(setting, CURSOR)
        for role, values in ((TRAIN_ERROR, train), (TEST_ERROR, test)):
            self._errors.line(self._settings, values, role, flag=False)
            self._errors.points(setting, readings[role.label], role.dot())
        return readings
