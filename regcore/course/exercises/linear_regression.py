"""Lesson 01."""

import numpy as np

from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["best_step", "gradient"]


def _problem(N: int, D: int, seed: int) -> tuple[Array, Array, Array]:
    X, y = samples.table(N, D, seed)
    return np.c_[np.ones(N), X], y, samples.numbers(D + 1, seed=seed + 1)


_CASES = {
    "three points and a line": (
        np.array([[1.0, 0], [1, 1], [1, 2]]),
        np.array([1.0, 2, 4]),
        np.array([0.5, 1]),
    ),
    "six rows with two features": _problem(6, 2, seed=1),
    "a square A": _problem(4, 3, seed=2),
    "more parameters than rows": _problem(2, 3, seed=3),
    "small entries in A": (*samples.table(5, 2, seed=4, unit=0.1), np.array([0.25, -1.5])),
    "large entries in A": (*samples.table(5, 2, seed=5, unit=20), np.array([2.0, -1])),
}


def _gradient(A: Array, y: Array, theta: Array) -> Array:
    residuals = y - A @ theta
    return -A.T @ residuals


def _random_problem(rng: Random, size: int) -> Arguments | None:
    N, D = samples.shape(rng, size, wide=True)
    A, y = samples.regression(rng, N, D)
    if rng.random() < 0.5:  # the task is for any A, with or without a column of ones
        A[:, 0] = 1
    theta = samples.values(rng, D)
    return (A, y, theta) if np.abs(_gradient(A, y, theta)).max() > 1 else None


gradient = Exercise(
    _gradient,
    returns=["gradient"],
    cases=_CASES,
    generator=_random_problem,
    hints=[
        "Start with the N residuals: the targets minus the predictions `A @ theta`.",
        "For entry j of the gradient, multiply column j of `A` by the residuals, sum over the "
        "rows, and change the sign.",
        "One matrix product does that for every column. Do the shapes fit with `A`, or with its "
        "transpose `A.T`?",
    ],
    mistakes={
        "That is the loss, one number. The gradient has one entry for each parameter.": (
            lambda A, y, theta: np.sum((A @ theta - y) ** 2) / 2
        ),
        "Those are the residuals, y − ŷ. You still need to multiply them by −Aᵀ.": (
            lambda A, y, theta: y - A @ theta
        ),
        "That is ŷ − y, with one entry for each example. You still need to multiply it by Aᵀ.": (
            lambda A, y, theta: A @ theta - y
        ),
        "Your answer does not use the targets. The gradient depends on the residuals, y − ŷ.": (
            lambda A, y, theta: A.T @ A @ theta
        ),
        "You squared the residuals. Differentiating the loss has already removed the square.": (
            lambda A, y, theta: A.T @ (A @ theta - y) ** 2
        ),
    },
    tolerance=2e-5,  # enough for a numerical derivative
)


def _best_step(A: Array, y: Array, theta: Array) -> float:
    v = A.T @ (A @ theta - y)  # the gradient
    return float(v @ v / np.sum((A @ v) ** 2))


def _largest_curvature(A: Array) -> float:
    return float(np.linalg.eigvalsh(A.T @ A)[-1])


best_step = Exercise(
    _best_step,
    returns=["eta"],
    cases=_CASES,
    generator=_random_problem,
    hints=[
        "Call the gradient v, and the residuals r = y − Aθ. After the step, they are r + ηAv.",
        "So the loss is ½‖r + ηAv‖², a parabola in η. Set its derivative to 0.",
        "The derivative contains rᵀAv. Since Aᵀr = −v, this term equals −‖v‖².",
    ],
    mistakes={
        "That is 1 over the largest eigenvalue of the Hessian. The best learning rate depends on "
        "the curvature in the direction of the present gradient.": lambda A, y, theta: (
            1 / _largest_curvature(A)
        ),
        "That is the limit above which gradient descent diverges, not the best learning rate.": (
            lambda A, y, theta: 2 / _largest_curvature(A)
        ),
        "Your fraction is upside down: you returned the curvature. A larger curvature needs a "
        "smaller learning rate.": lambda A, y, theta: 1 / _best_step(A, y, theta),
        "You divided the lengths of two vectors. Both lengths must be squared.": (
            lambda A, y, theta: np.sqrt(_best_step(A, y, theta))
        ),
    },
    tolerance=1e-4,
)
