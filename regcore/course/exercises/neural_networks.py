"""Lesson 18."""

from collections.abc import Callable

import numpy as np

from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["adamw_step", "dropout_layer"]

_Layer = Callable[[Array, float, Array, bool], Array]
_State = tuple[Array, Array, Array]


def _dropout_layer(Phi: Array, q: float, draws: Array, training: bool) -> Array:
    if not training:
        return Phi
    return Phi * (draws >= q) / (1 - q)


def _in_training(layer: Callable[[Array, float, Array], Array]) -> _Layer:
    """A layer that is right at test time."""
    return lambda Phi, q, draws, training: layer(Phi, q, draws) if training else Phi


def _at_test_time(factor: Callable[[float], float]) -> _Layer:
    """A layer that is right in training."""
    return lambda Phi, q, draws, training: (
        _dropout_layer(Phi, q, draws, True) if training else factor(q) * Phi
    )


def _random_layer(rng: Random, size: int) -> Arguments | None:
    Phi = samples.values(rng, samples.between(rng, 1, size + 1), samples.between(rng, 2, size + 1))
    draws = rng.integers(0, 100, Phi.shape) / 100
    q = float(rng.choice([samples.between(rng, 1, 19) / 20, rng.choice(draws.ravel())]))
    return (Phi, q, draws, bool(rng.random() < 0.75)) if Phi.any() else None


_ROW = np.array([[0.6, -0.3, 0.9]]), 0.25, np.array([[0.7, 0.4, 0.1]])
_DRAWS = np.array([[0.9, 0.1, 0.5], [0.3, 0.7, 0.8]])

dropout_layer = Exercise(
    _dropout_layer,
    returns=["Phi"],
    cases={
        "one example in training": (*_ROW, True),
        "the same example at test time": (*_ROW, False),
        "two examples that lose different units": (
            samples.numbers(2, 3, seed=1),
            0.6,
            _DRAWS,
            True,
        ),
        "a draw that equals q": (samples.numbers(2, 3, seed=2), 0.5, _DRAWS, True),
        "a dropout rate of 0": (samples.numbers(2, 3, seed=3), 0.0, _DRAWS, True),
        "a dropout rate close to 1": (np.array([[2.0, 3]]), 0.98, np.array([[0.99, 0.95]]), True),
    },
    generator=_random_layer,
    hints=[
        "There are two cases. At test time, the layer changes nothing.",
        "`draws >= q` is an array of True and False, which count as 1 and 0 in a product.",
        "In training, multiply `Phi` by that array, and divide by the probability of being kept.",
    ],
    mistakes={
        "You also drop units at test time. Return `Phi` unchanged if `training` is False.": (
            lambda Phi, q, draws, training: _dropout_layer(Phi, q, draws, True)
        ),
        "The two cases are swapped. Units are dropped when `training` is True.": (
            lambda Phi, q, draws, training: _dropout_layer(Phi, q, draws, not training)
        ),
        "You drop the right entries, but you do not divide the others by 1 − q.": (
            _in_training(lambda Phi, q, draws: Phi * (draws >= q))
        ),
        "You rescale at test time, as the original paper does. This task asks for inverted "
        "dropout, which divides by 1 − q in training.": lambda Phi, q, draws, training: (
            Phi * ((draws >= q) if training else 1 - q)
        ),
        "You rescale twice. After dividing by 1 − q in training, change nothing at test time.": (
            _at_test_time(lambda q: 1 - q)
        ),
        "You also divide by 1 − q at test time, when nothing is dropped.": (
            _at_test_time(lambda q: 1 / (1 - q))
        ),
        "You multiply the kept entries by 1 − q. Divide, so that they make up for the dropped "
        "ones.": _in_training(lambda Phi, q, draws: Phi * (draws >= q) * (1 - q)),
        "You divide the kept entries by q, the probability of being dropped. Divide by that of "
        "being kept.": _in_training(lambda Phi, q, draws: Phi * (draws >= q) / q),
        "You keep the entries that should be dropped. Keep those whose draw is at least q.": (
            _in_training(lambda Phi, q, draws: Phi * (draws < q) / (1 - q))
        ),
        "You drop the right fraction, but other entries. Drop those whose draw is below q.": (
            _in_training(lambda Phi, q, draws: Phi * (draws < 1 - q) / (1 - q))
        ),
        "Almost: an entry whose draw is exactly q is kept. Use `>=`.": (
            _in_training(lambda Phi, q, draws: Phi * (draws > q) / (1 - q))
        ),
    },
)


def _adamw_step(
    w: Array, g: Array, mean: Array, square: Array, t: int, eta: float, decay: float
) -> _State:
    mean = 0.9 * mean + 0.1 * g
    square = 0.999 * square + 0.001 * g**2
    step = mean / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.999**t)) + 1e-8)
    return (1 - eta * decay) * w - eta * step, mean, square


def _moving(move: Callable[[Array, Array, float, float], Array]) -> Callable[..., _State]:
    """The right running means. `move(w, step, eta, decay)` gets Adam's step before η."""

    def attempt(
        w: Array, g: Array, mean: Array, square: Array, t: int, eta: float, decay: float
    ) -> _State:
        downhill, mean, square = _adamw_step(0 * w, g, mean, square, t, 1, 0)
        return move(w, -downhill, eta, decay), mean, square

    return attempt


def _returning_corrected_means(
    w: Array, g: Array, mean: Array, square: Array, t: int, eta: float, decay: float
) -> _State:
    w, mean, square = _adamw_step(w, g, mean, square, t, eta, decay)
    return w, mean / (1 - 0.9**t), square / (1 - 0.999**t)


def _random_step(rng: Random, size: int) -> Arguments | None:
    w, g, mean = samples.values(rng, 3, samples.between(rng, 1, size + 1))
    square = (rng.uniform(0.2, 2, len(w)) ** 2).round(2)
    t = round(samples.positive(rng, 1, 2000))
    if t == 1:
        mean, square = np.zeros((2, len(w)))
    arguments = (
        w,
        g,
        mean,
        square,
        t,
        samples.positive(rng, 0.02, 0.5),
        samples.positive(rng, 0.05, 1.5),
    )
    return arguments if samples.clear_of_zero(*_adamw_step(*arguments)[:2]) else None


_W = np.array([1.0, -2])
_G = np.array([4.0, 0.5])

adamw_step = Exercise(
    _adamw_step,
    returns=["w", "mean", "square"],
    cases={
        "the first step": (_W, _G, np.zeros(2), np.zeros(2), 1, 0.1, 0.5),
        "a later step": (_W, _G, np.array([-1.0, 2]), np.array([0.5, 2]), 10, 0.1, 0.5),
        "no weight decay": (_W, -_G, np.array([1.0, 2]), np.array([0.1, 0.3]), 3, 0.2, 0.0),
        "a gradient of 0": (_W, np.array([0.0, 3]), np.zeros(2), np.zeros(2), 1, 0.1, 2.0),
        "a decay so strong that 1 − ηλ is negative": (_W, _G, np.ones(2), np.ones(2), 5, 0.5, 3.0),
        "a large gradient": (_W, 500 * _G, np.ones(2), np.ones(2), 4, 0.1, 0.5),
        "a tiny gradient, for which the 10⁻⁸ matters": (
            *(_W, np.array([3e-8, 2]), np.zeros(2), np.zeros(2)),
            *(1, 0.5, 0.1),
        ),
    },
    generator=_random_step,
    ready_made={"regcore": ["adam_step"]},
    hints=[
        "Start from the loop for Adam in the lesson. Only the last line changes.",
        "`decay` must not enter `g`, `mean` or `square`. That is what decoupled means.",
        "Multiply the old `w` by `1 - eta * decay`, and then subtract Adam's step. Return the "
        "running means without their correction.",
    ],
    mistakes={
        "You add `decay * w` to the gradient. That is Adam with an L2 penalty. In AdamW, the "
        "decay stays out of the running means.": lambda w, g, mean, square, t, eta, decay: (
            _adamw_step(w, g + decay * w, mean, square, t, eta, 0)
        ),
        "`decay` has no effect on your answer: this is plain Adam.": (
            _moving(lambda w, step, eta, decay: w - eta * step)
        ),
        "The decay lacks the learning rate. The factor is `1 - eta * decay`.": (
            _moving(lambda w, step, eta, decay: (1 - decay) * w - eta * step)
        ),
        "You decay the weights after Adam's step. Decay the old weights, then subtract the step.": (
            _moving(lambda w, step, eta, decay: (1 - eta * decay) * (w - eta * step))
        ),
        "Your decay makes the weights grow: it has the wrong sign.": (
            _moving(lambda w, step, eta, decay: (1 + eta * decay) * w - eta * step)
        ),
        "You return the corrected means. Use the correction only for the step, or the next step "
        "will correct them again.": _returning_corrected_means,
        "The running means start at 0, so they need a correction. Divide them by 1 − 0.9ᵗ and "
        "1 − 0.999ᵗ.": lambda w, g, mean, square, t, eta, decay: _adamw_step(
            w, g, mean, square, 10**9, eta, decay
        ),
        "`t` already counts from 1, so do not add 1 to it.": (
            lambda w, g, mean, square, t, eta, decay: _adamw_step(
                w, g, mean, square, t + 1, eta, decay
            )
        ),
    },
)
