"""Lesson 12."""

from collections.abc import Callable

import numpy as np

from regcore import l1_subdifferential, soft_threshold
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["proximal_step", "subgradient"]


def _subgradient(A: Array, y: Array, theta: Array, lam: float) -> Array:
    y_hat = 1 / (1 + np.exp(-A @ theta))
    signs = np.sign(theta)  # at 0, anything from -1 to 1 would do
    signs[0] = 0
    g: Array = A.T @ (y_hat - y) + lam * signs
    return g


def _loss_slope(A: Array, y: Array, theta: Array) -> Array:
    return _subgradient(A, y, theta, 0)


def _outside(g: Array, A: Array, y: Array, theta: Array, lam: float) -> str:
    slopes = l1_subdifferential(lambda v: _loss_slope(A, y, v), theta, lam=lam)
    outside = np.flatnonzero((g < slopes.low - 1e-6) | (g > slopes.high + 1e-6))
    return f"Entry {outside[0]} is not a possible slope there." if len(outside) else ""


def _with_penalty_slope(slope: Callable[[Array, float], Array]) -> Callable[..., Array]:
    return lambda A, y, theta, lam: _loss_slope(A, y, theta) + np.r_[0, slope(theta[1:], lam)]


def _case(N: int, theta: list[float], lam: float, seed: int) -> tuple[Array, Array, Array, float]:
    A = np.c_[np.ones(N), samples.numbers(N, len(theta) - 1, seed=seed)]
    return A, np.arange(N, dtype=np.float64) % 2, np.array(theta), lam


def _random_point(rng: Random, size: int) -> Arguments | None:
    N, D = samples.shape(rng, size, wide=True)
    A = np.c_[np.ones(N), samples.features(rng, N, D)]
    theta = np.round(samples.values(rng, D + 1) / 4, 2) * (rng.random(D + 1) < 0.7)
    lam = 0.0 if rng.random() < 0.1 else samples.positive(rng, 0.1, 30)
    return (A, samples.labels(rng, N), theta, lam) if np.abs(A @ theta).max() < 12 else None


subgradient = Exercise(
    _subgradient,
    returns=["g"],
    cases={
        "two rows and one weight": (
            np.array([[1.0, 0], [1, 2]]),
            np.array([0.0, 1]),
            np.array([1.0, -0.5]),
            3.0,
        ),
        "a weight at 0": _case(5, [-0.5, 0.8, 0, -1.2], 2.0, seed=1),
        "every parameter at 0": _case(3, [0.0, 0, 0], 0.5, seed=2),
        "a weight close to 0": _case(4, [0.3, 1e-4, 0.6], 1.5, seed=3),
        "probabilities very close to 0 and 1": (*samples.confident(), 0.5),
    },
    generator=_random_point,
    hints=[
        "Subgradients add. Take the gradient of the loss, and add a subgradient of the penalty.",
        "The loss gives `A.T @ (y_hat - y)`, where `y_hat` is the sigmoid of `A @ theta`.",
        "The penalty gives λ times the sign of each weight, and nothing for `theta[0]`.",
    ],
    mistakes={
        "The intercept is penalized. The slope for `theta[0]` comes from the loss alone.": (
            lambda A, y, theta, lam: _loss_slope(A, y, theta) + lam * np.sign(theta)
        ),
        "This is the loss's gradient alone. Away from 0, the penalty has a slope too.": (
            _with_penalty_slope(lambda w, lam: 0 * w)
        ),
        "That is the slope of the L2 penalty. The slope of |w| does not shrink near 0.": (
            _with_penalty_slope(lambda w, lam: lam * w)
        ),
        "You added the penalty's value, where its slope is wanted.": (
            _with_penalty_slope(lambda w, lam: lam * np.abs(w))
        ),
        "The penalty's slope lacks its strength λ.": _with_penalty_slope(lambda w, lam: np.sign(w)),
        "The penalty's part points downhill. Like a gradient, a subgradient points uphill.": (
            _with_penalty_slope(lambda w, lam: -lam * np.sign(w))
        ),
        "The loss's part has its sign flipped. Check the order of `y_hat` and `y`.": (
            lambda A, y, theta, lam: -_subgradient(A, y, theta, -lam)
        ),
        "The loss's part is too small by a factor of N. The loss is a sum, not a mean.": (
            lambda A, y, theta, lam: _subgradient(A, y, theta, lam * len(y)) / len(y)
        ),
    },
    objection=_outside,
)


def _proximal_step(w_tilde: Array, l1: float, l2: float) -> Array:
    thresholded: Array = np.sign(w_tilde) * np.maximum(np.abs(w_tilde) - l1, 0)
    return thresholded / (1 + l2)


def _random_step(rng: Random, size: int) -> Arguments | None:
    w_tilde = samples.values(rng, samples.between(rng, size + 1, 2 * size + 1))
    l1 = float(
        rng.choice(
            [0, abs(w_tilde[-1]), samples.positive(rng, 0.05, 1), samples.positive(rng, 1, 5)]
        )
    )
    l2 = 0.0 if rng.random() < 0.2 else samples.positive(rng, 0.05, 10)
    return (
        (w_tilde, l1, l2)
        if _proximal_step(w_tilde, l1, l2).any() or l1 > np.abs(w_tilde).max()
        else None
    )


proximal_step = Exercise(
    _proximal_step,
    returns=["w"],
    cases={
        "the L1 penalty alone": (np.array([3.0, 0.5, -2]), 1.0, 0.0),
        "the L2 penalty alone": (np.array([3.0, -1.5]), 0.0, 0.5),
        "both penalties": (np.array([4.0, 1.5, -0.5, -3]), 1.0, 1.0),
        "entries at 0 and on the threshold": (np.array([0.0, 0.4, -0.4, 0.5, -2]), 0.4, 0.25),
        "entries just beyond the threshold": (np.array([1.0001, -1.0005, 0.9999, 3]), 1.0, 0.5),
    },
    generator=_random_step,
    hints=[
        "Solve for each weight separately. The optimality condition is that 0 lies in "
        "`w - w_tilde + l2 * w + l1 * ∂|w|`.",
        "Try w = 0 first. For which `w_tilde` does the interval contain 0? Does `l2` matter?",
        "Otherwise w has the sign of `w_tilde`, so `(1 + l2) * w = w_tilde - l1 * sign(w_tilde)`.",
    ],
    mistakes={
        "`l2` has no effect on your answer: this is the lasso's step.": (
            lambda w_tilde, l1, l2: soft_threshold(w_tilde, l1)
        ),
        "You shrink first and threshold second, so `l2` changes which weights become 0. It "
        "should not, because the L2 penalty has slope 0 there.": (
            lambda w_tilde, l1, l2: soft_threshold(w_tilde / (1 + l2), l1)
        ),
        "Multiplying by `1 - l2` is weight decay, a gradient step on the L2 penalty. The proximal "
        "step finds the exact minimum.": lambda w_tilde, l1, l2: (
            soft_threshold(w_tilde, l1) * (1 - l2)
        ),
        "`l2` acts too strongly by a factor of 2. Differentiating cancels its ½.": (
            lambda w_tilde, l1, l2: _proximal_step(w_tilde, l1, 2 * l2)
        ),
        "Small entries move past 0 and change sign. They must stop at 0.": (
            lambda w_tilde, l1, l2: (w_tilde - l1 * np.sign(w_tilde)) / (1 + l2)
        ),
        "The zeros are right, but the other entries must also move towards 0 by `l1`.": (
            lambda w_tilde, l1, l2: w_tilde * (np.abs(w_tilde) > l1) / (1 + l2)
        ),
        "The absolute values are right, but negative entries have lost their sign.": (
            lambda w_tilde, l1, l2: np.abs(_proximal_step(w_tilde, l1, l2))
        ),
        "Every negative entry becomes 0. The threshold applies to the absolute value.": (
            lambda w_tilde, l1, l2: np.maximum(w_tilde - l1, 0) / (1 + l2)
        ),
    },
)
