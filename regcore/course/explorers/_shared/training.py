"""Lesson 18's network: its training runs, and the three panels that show one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from regcore import datasets, mse, network
from regcore.course.explorers._shared import wave
from regcore.course.live import Axis, LogAxis, Readings, Sheet, Slider, log_steps, style
from regcore.inputs import Array
from regcore.network import Network

POINTS = 30
UNITS = 24
ETA = 0.03
STEPS = 2000
# These two standardize x.
CENTRE = 5
SCALE = 3
TIMES = sorted({0, *(round(t) for t in log_steps(1, STEPS, 20))})
_VALIDATION_POINTS = 200
_PIECE = 100  # steps between two frames
_INVISIBLE = 0.01  # a unit this faint is left out
_GRID = np.linspace(0, 10, 301)
_UNIT = replace(style.SECOND, label="hidden unit", width=1.4)


@dataclass(frozen=True)
class Moment:
    """The networks after t steps, and their errors. Each has an entry for every strength."""

    t: int
    networks: Network
    train: Array
    validation: Array


def standardized(x: Array) -> Array:
    return (x - CENTRE) / SCALE


def _validation_set(seed: int) -> datasets.Sample:
    return datasets.wave(_VALIDATION_POINTS, seed=seed + 10_000)


def run(
    regularizer: str, strengths: Sequence[float], seed: int
) -> Iterator[tuple[float, list[Moment]]]:
    """Train a network for each strength. Yields the fraction done, and the moments so far."""
    data = datasets.wave(POINTS, seed=seed)
    held = _validation_set(seed)
    moments = []
    x = standardized(data.x)
    x_val = standardized(held.x)
    start = Network(np.tile(network.initial(UNITS, seed=seed).theta, (len(strengths), 1)))
    later = network.train(start, x, data.y, ETA, seed=seed, **{regularizer: strengths})
    for t, now in enumerate(chain([start], islice(later, STEPS))):
        if t in TIMES:
            misses = now.predict(x) - data.y, now.predict(x_val) - held.y
            moments.append(Moment(t, now, *(np.mean(miss**2, axis=1) for miss in misses)))
        if t % _PIECE == 0:
            yield t / STEPS, moments


def steps_slider() -> Slider:
    return Slider("steps t", TIMES, STEPS)


class TrainingView:
    """A network's fit and its hidden units, beside its errors against the number of steps.

    `regularizer` names the argument of `network.train` that gets the `strengths`.
    """

    def __init__(self, regularizer: str, strengths: Sequence[float]) -> None:
        floor = style.NOISE.named("irreducible error")
        legend = [
            style.TRAIN,
            style.TRUTH,
            style.FIT,
            _UNIT,
            style.TRAIN_ERROR,
            style.VALIDATION_ERROR,
            floor,
        ]
        self.sheet = Sheet("AC;BC", legend=legend, height=440, widths=[1.5, 1], heights=[1.3, 1])
        self._curve = self.sheet.panel("The fit", Axis("", -0.2, 10.2, []), Axis("y", -3, 3))
        self._curve.line(_GRID, datasets.wave().truth(_GRID), style.TRUTH)
        size = Axis("output", -1.15, 1.15, [-1, 0, 1])
        self._units = self.sheet.panel("Its hidden units", Axis("x", -0.2, 10.2), size)
        time = LogAxis("steps t (log scale)", 1, STEPS, [1, 10, 100, 1000], control="t", zero=True)
        self._errors = self.sheet.panel("Error against t", time, Axis("mean squared error", 0, 1.5))
        self._errors.hline(wave.NOISE_FLOOR, floor)
        self._run = self._errors.gradual(lambda seed: run(regularizer, strengths, seed))

    def show(
        self, row: int, t: int, seed: int, layer: Callable[[Array], Array] = np.asarray
    ) -> Readings:
        """Draw the network of strength number `row`. `layer` acts on its hidden units' outputs."""
        data = datasets.wave(POINTS, seed=seed)
        held = _validation_set(seed)
        moments = self._run(seed)
        moment = moments[min(TIMES.index(t), len(moments) - 1)]
        model = Network(moment.networks.theta[row])
        w1, w2, _, b2 = model.parts()

        def predict(x: Array) -> Array:
            return np.asarray(layer(model.hidden(standardized(x))) @ w2 + b2)

        self._curve.line(_GRID, predict(_GRID), style.FIT)
        self._curve.points(data.x, data.y, style.TRAIN)
        importance = np.abs(w2) / np.abs(w2).max()
        for output, alpha in zip(model.hidden(standardized(_GRID)).T, importance, strict=True):
            if alpha > _INVISIBLE:
                self._units.line(_GRID, output, replace(_UNIT, alpha=float(alpha)))
        times = TIMES[: len(moments)]
        self._errors.line(times, [m.train[row] for m in moments], style.TRAIN_ERROR)
        self._errors.line(times, [m.validation[row] for m in moments], style.VALIDATION_ERROR)
        self._errors.vline(moment.t, style.CURSOR)
        return {
            "training error": mse(data.y, predict(data.x)),
            "validation error": mse(held.y, predict(held.x)),
            "test error": mse(data.y_test, predict(data.x_test)),
            "largest input weight": float(np.abs(w1).max()),
            "largest output weight": float(np.abs(w2).max()),
        }
