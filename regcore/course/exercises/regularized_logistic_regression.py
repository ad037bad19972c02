"""Lesson 11."""

from collections.abc import Callable

import numpy as np

from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["gradient", "newton_step"]


def _case(N: int, D: int, lam: float, seed: int) -> tuple[Array, Array, Array, float]:
    A = np.c_[np.ones(N), samples.numbers(N, D, seed=seed)]
    y = np.arange(N, dtype=np.float64) % 2
    return A, y, samples.numbers(D + 1, seed=seed + 100) / 4, lam


_CASES = {
    "three rows with one feature": (
        np.array([[1.0, -1], [1, 1], [1, 2]]),
        np.array([0.0, 1, 0]),
        np.array([1.0, -1]),
        2.0,
    ),
    "three features": _case(6, 3, 0.5, seed=1),
    "no penalty": _case(7, 2, 0.0, seed=2),
    "probabilities very close to 0 and 1": (*samples.confident(), 0.5),
    "a start far from the optimum": (*_case(5, 1, 0, seed=3)[:2], np.array([5.0, 0]), 1.0),
}


def _gradient(A: Array, y: Array, theta: Array, lam: float) -> Array:
    y_hat = 1 / (1 + np.exp(-A @ theta))
    gradient: Array = A.T @ (y_hat - y)
    gradient[1:] += lam * theta[1:]
    return gradient


def _of_loss(A: Array, y: Array, theta: Array) -> Array:
    return _gradient(A, y, theta, 0)


def _of_penalty(theta: Array, lam: float) -> Array:
    return np.asarray(lam * np.r_[0, theta[1:]])


def _random_problem(rng: Random, size: int) -> Arguments | None:
    N, D = samples.shape(rng, size, wide=True)
    A = np.c_[np.ones(N), samples.features(rng, N, D)]
    theta = np.round(samples.values(rng, D + 1) / 4, 2)
    if np.abs(A @ theta).max() > 5:  # probabilities near 0 or 1 make the curvature singular
        return None
    lam = 0.0 if N > D and rng.random() < 0.15 else samples.positive(rng, 0.1, 30)
    arguments = A, samples.labels(rng, N), theta, lam
    return arguments if samples.clear_of_zero(_gradient(*arguments)) else None


gradient = Exercise(
    _gradient,
    returns=["gradient"],
    cases=_CASES,
    generator=_random_problem,
    hints=[
        "Go from `theta` to the scores, and from the scores to the probabilities.",
        "The loss's part is `A.T @ (y_hat - y)`, as in least squares, but `y_hat` holds the "
        "probabilities.",
        "The penalty adds λ times each weight to that weight's entry. Entry 0 is not a weight.",
    ],
    mistakes={
        "The intercept is penalized: λ reaches `theta[0]`. It must have no penalty.": (
            lambda A, y, theta, lam: _of_loss(A, y, theta) + lam * theta
        ),
        "λ has no effect on your answer: this is the gradient of the loss alone.": (
            lambda A, y, theta, _: _of_loss(A, y, theta)
        ),
        "You left the last entry unpenalized. The intercept is the first.": (
            lambda A, y, theta, lam: _of_loss(A, y, theta) + lam * np.r_[theta[:-1], 0]
        ),
        "The loss's part is too small by a factor of N. Our loss is a sum, not a mean.": (
            lambda A, y, theta, lam: _of_loss(A, y, theta) / len(y) + _of_penalty(theta, lam)
        ),
        "The loss's part has its sign flipped. A gradient points uphill.": (
            lambda A, y, theta, lam: _of_penalty(theta, lam) - _of_loss(A, y, theta)
        ),
        "The penalty's part has its sign flipped, so descent would make the weights grow.": (
            lambda A, y, theta, lam: _gradient(A, y, theta, -lam)
        ),
        "The penalty's part is too large by a factor of 2. Differentiating cancels its ½.": (
            lambda A, y, theta, lam: _gradient(A, y, theta, 2 * lam)
        ),
        "You compare the labels with the scores. The sigmoid is missing.": (
            lambda A, y, theta, lam: A.T @ (A @ theta - y) + _of_penalty(theta, lam)
        ),
        "Your sigmoid has the wrong sign: a high score should give a probability near 1.": (
            lambda A, y, theta, lam: _of_loss(A, y, -theta) + _of_penalty(theta, lam)
        ),
    },
    tolerance=1e-5,  # enough for a numerical derivative
)


def _newton_step(A: Array, y: Array, theta: Array, lam: float) -> Array:
    y_hat = 1 / (1 + np.exp(-A @ theta))
    lams = np.r_[0, np.full(len(theta) - 1, lam)]
    gradient = A.T @ (y_hat - y) + lams * theta
    hessian = A.T @ np.diag(y_hat * (1 - y_hat)) @ A + np.diag(lams)
    return theta - np.linalg.solve(hessian, gradient)


def _with_curvature(
    of_row: Callable[[Array], Array] = lambda y_hat: y_hat * (1 - y_hat),
    on_b: int = 0,
    on_w: int = 1,
) -> Callable[[Array, Array, Array, float], Array]:
    """Newton's step with the right gradient, and a Hessian built from these parts."""

    def step(A: Array, y: Array, theta: Array, lam: float) -> Array:
        hessian = A.T * of_row(1 / (1 + np.exp(-A @ theta))) @ A
        hessian += lam * np.diag([on_b] + [on_w] * (len(theta) - 1))
        return theta - np.linalg.solve(hessian, _gradient(A, y, theta, lam))

    return step


newton_step = Exercise(
    _newton_step,
    returns=["theta"],
    cases=_CASES,
    generator=_random_problem,
    hints=[
        "You need the gradient of exercise 1, and the Hessian: a square matrix with a row for "
        "each entry of `theta`.",
        "`np.diag` turns a vector into a diagonal matrix. The penalty adds λ to the diagonal "
        "entry of each weight, and nothing to that of the intercept.",
        "`np.linalg.solve(hessian, gradient)` is the step. Subtract it from `theta`.",
    ],
    mistakes={
        "Your Hessian has λ on the intercept too. The intercept has no penalty.": (
            _with_curvature(on_b=1)
        ),
        "Your Hessian is that of the loss alone. Add the Hessian of the penalty.": (
            _with_curvature(on_w=0)
        ),
        "Your Hessian is that of least squares. Here each row of `A` is weighted by "
        "`y_hat * (1 - y_hat)`.": _with_curvature(np.ones_like),
        "The penalty is in your Hessian, but not in your gradient.": (
            lambda A, y, theta, lam: _newton_step(
                A, y + np.linalg.pinv(A.T) @ _of_penalty(theta, lam), theta, lam
            )
        ),
        "Your step goes uphill. Subtract it from `theta`.": (
            lambda A, y, theta, lam: 2 * theta - _newton_step(A, y, theta, lam)
        ),
        "That is the amount to subtract. Return the new `theta`.": (
            lambda A, y, theta, lam: theta - _newton_step(A, y, theta, lam)
        ),
    },
)
