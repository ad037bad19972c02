import numpy as np
from scipy.optimize import approx_fprime, minimize_scalar

from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, entries


@solves("linear_regression.gradient")
def gradient_by_columns(A, y, theta):
    return [np.sum(A[:, j] * (A @ theta - y)) for j in range(len(theta))]


@solves("linear_regression.gradient")
def gradient_multiplied_out(A, y, theta):
    return A.T @ A @ theta - A.T @ y


@solves("linear_regression.best_step")
def step_from_residuals(A, y, theta):
    r = A @ theta - y
    change = A @ A.T @ r
    return r @ change / (change @ change)


@solves("linear_regression.best_step")
def step_from_three_points(A, y, theta):
    g = A.T @ (A @ theta - y)
    a, b, _ = np.polyfit([-1, 0, 1], [sum((A @ (theta - s * g) - y) ** 2) for s in (-1, 0, 1)], 2)
    return -b / (2 * a)


def loss(A, y, theta):
    return np.sum((A @ theta - y) ** 2) / 2


@solves("linear_regression.gradient")
def row_by_row(A, y, theta):
    return list(sum((row @ theta - target) * row for row, target in zip(A, y, strict=True)))


@solves("linear_regression.best_step")
def by_search(A, y, theta):
    g = (A @ theta - y) @ A
    return minimize_scalar(lambda eta: loss(A, y, theta - eta * g)).x


@solves("linear_regression.gradient")
def gradient_by_differences(A, y, t):
    return approx_fprime(t, lambda t: loss(A, y, t))


def descent(rng):
    A, y = data(rng)
    return A, y, entries(rng, A.shape[1])


RECIPES = {
    "gradient": descent,
    "best_step": descent,
}
