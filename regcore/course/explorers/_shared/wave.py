"""The running example, and the panels and sliders that many lessons show it with."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from regcore import Fit, bases, datasets, mse
from regcore.course.live import Axis, Panel, Sheet, SignedLogAxis, Slider, log_steps
from regcore.course.live.state import Moved
from regcore.course.live.style import FAINT, FIT, TRAIN, TRUTH
from regcore.inputs import Array

GRID = np.linspace(0, 10, 601)
NOISE_FLOOR = 0.25
COUNTS = [*range(2, 13), 14, 16, 18, 20, 23, 26, *range(30, 101, 5), 110, 120, 135, 150, 175, 200]
LAMS = log_steps(1e-10, 1e3)
WEIGHT = FIT.named("weight")
_WAS_HERE = TRAIN.named("where this point was").dot(7, hollow=True)


@dataclass(frozen=True, eq=False)
class GaussianBases:
    """One sample, seen through D Gaussian bases of width s. `moved` changes some targets."""

    data: datasets.Sample
    D: int
    s: float
    moved: Moved = ()

    @cached_property
    def y(self) -> Array:
        y = self.data.y.copy()
        for n, target in self.moved:
            y[n] = target
        return y

    @cached_property
    def centers(self) -> Array:
        return np.linspace(0, 10, self.D)

    @cached_property
    def train(self) -> Array:
        return bases.gaussian(self.data.x, self.centers, self.s)

    @cached_property
    def test(self) -> Array:
        return bases.gaussian(self.data.x_test, self.centers, self.s)

    @cached_property
    def grid(self) -> Array:
        return bases.gaussian(GRID, self.centers, self.s)

    def readings(self, fit: Fit) -> dict[str, float]:
        return {
            "training error": mse(self.y, self.train @ fit.w + fit.b),
            "test error": mse(self.data.y_test, self.test @ fit.w + fit.b),
            "largest weight": float(np.abs(fit.w).max()),
        }

    def show(self, panel: Panel, fit: Fit, *, movable: bool = False) -> None:
        panel.line(GRID, self.grid @ fit.w + fit.b, FIT)
        if movable:
            panel.handles(self.data.x, self.y, TRAIN)
        else:
            panel.points(self.data.x, self.y, TRAIN)
        if self.moved:
            rows = [n for n, _ in self.moved]
            x = self.data.x[rows]
            before = self.data.y[rows]
            now = self.y[rows]
            panel.segments(x, before, x, now, replace(TRAIN, label="", dashes=":", width=1.2))
            panel.points(x, before, _WAS_HERE)
            panel.points(x, now, TRAIN.dot(8))


def cached_bases() -> Callable[..., GaussianBases]:
    """A function of D, s, the seed and any moved points that remembers its last few answers."""

    @lru_cache(4)
    def model_for(D: int, s: float, seed: int, moved: Moved = ()) -> GaussianBases:
        return GaussianBases(datasets.wave(seed=seed), D, s, moved)

    return model_for


def count_slider(start: int) -> Slider:
    return Slider("bases D", COUNTS, start)


def width_slider(start: float) -> Slider:
    return Slider("width s", log_steps(0.1, 2, 20), start)


def lam_slider(start: float) -> Slider:
    return Slider("penalty λ", [0.0, *LAMS], start)


def fit_panel(
    sheet: Sheet, title: str = "The fit", *, x: str = "x", y: str = "y", truth: bool = True
) -> Panel:
    """Axes for the wave, with its true function. A blank label uses a neighbour's axis."""
    across = Axis(x, -0.2, 10.2, None if x else [])
    up = Axis(y, -3.6, 3.6, [-2, 0, 2] if y else [])
    panel = sheet.panel(title, across, up)
    if truth:
        panel.line(GRID, datasets.wave().truth(GRID), TRUTH)
    return panel


def weights_panel(sheet: Sheet) -> Panel:
    """Each weight stands under the centre of its basis."""
    scale = SignedLogAxis("weight (log scale)", 3e9, [1, 1e4, 1e8], linear=0.005)
    panel = sheet.panel("Its weights", Axis("x (the centre of each basis)", -0.2, 10.2), scale)
    panel.hline(0, FAINT)
    return panel
