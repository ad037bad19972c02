import numpy as np
import pytest

import regcore
from regcore.course.exercises import linear_regression as exercises
from tests.course.exercises.answers.linear_regression import by_search, loss
from tests.course.exercises.attempts import verify


def test_gradient():

    verify(
        exercises.gradient,
        wrong={
            "sign flipped": lambda A, y, theta: (y - A @ theta) @ A,
            "too small by a factor of N": lambda A, y, theta: (A @ theta - y) @ A / len(y),
            "too large by a factor of 2": lambda A, y, theta: 2 * (A @ theta - y) @ A,
            "broadcast": lambda A, y, theta: A.T @ (A @ theta[:, None] - y),
            "That is the loss": loss,
            "Those are the residuals": lambda A, y, theta: y - A @ theta,
            "That is ŷ − y": lambda A, y, theta: A @ theta - y,
        },
    )


def test_best_step():

    verify(
        exercises.best_step,
        wrong={
            "largest eigenvalue": lambda A, y, theta: np.linalg.norm(A, 2) ** -2,
            "upside down": lambda A, y, theta: 1 / by_search(A, y, theta),
            "sign flipped": lambda A, y, theta: -by_search(A, y, theta),
        },
    )


def test_the_slope_derived_on_paper():
    data = regcore.datasets.line()
    x = data.x - data.x.mean()
    y = data.y - data.y.mean()
    fit = regcore.least_squares(data.x[:, None], data.y)
    assert fit.w[0] == pytest.approx(x @ y / (x @ x))
    assert fit.predict([[data.x.mean()]]) == pytest.approx(data.y.mean())
