import numpy as np
import pytest
from scipy.special import expit

import regcore
from regcore.course.exercises import subgradients as exercises
from regcore.course.explorers import subgradients as explore
from regcore.course.explorers._shared.threshold import A, x, y
from tests.claims.reading import at
from tests.course.exercises.answers.subgradients import by_cases, choosing
from tests.course.exercises.attempts import verify


def penalized_intercept(A, y, theta, lam):
    return (expit(A @ theta) - y) @ A + lam * np.sign(theta)


def test_subgradient():
    verify(
        exercises.subgradient,
        wrong={
            "intercept is penalized": penalized_intercept,
            "L2 penalty": lambda A, y, t, lam: (expit(A @ t) - y) @ A + lam * np.r_[0, t[1:]],
            "gradient alone": lambda A, y, t, lam: (expit(A @ t) - y) @ A,
            "is not a possible slope": choosing(1.01),
            "NaN": choosing(np.nan),
        },
    )


def test_a_penalized_intercept_visibly_misses_the_star():
    right, wrong = (
        at(explore.zigzag(attempt), "Optimum away from zero")["optimality gap, subgradient"]
        for attempt in (choosing(1), penalized_intercept)
    )
    assert right < 0.001
    assert wrong > 1


def test_proximal_step():

    verify(
        exercises.proximal_step,
        wrong={
            "shrink first": lambda z, l1, l2: by_cases(z / (1 + l2), l1, 0),
            "stop at 0": lambda z, l1, l2: (z - np.sign(z) * l1) / (1 + l2),
            "lasso's step": lambda z, l1, l2: by_cases(z, l1, 0),
        },
    )


def test_the_step_without_l2_wins_the_race():
    explorer = explore.race(lambda z, l1: by_cases(z, l1, 0))
    assert at(explorer, "Optimum at zero")["optimality gap, proximal"] < 1e-6


def test_the_median_minimizes_the_absolute_errors():
    targets = np.array([1, 2, 9])
    w = np.arange(121) / 10
    loss = np.abs(w[:, None] - targets).sum(axis=1)
    assert w[loss.argmin()] == 2
    assert np.diff(loss)[[19, 20, 39, 40]] * 10 == pytest.approx([-1, 1, 1, 1])


def test_the_answers_to_the_questions():
    fit = regcore.logistic(x[:, None], y, 35, "l1")
    assert choosing(0)(A, y, np.r_[fit.b, fit.w], 35) == pytest.approx([0, 28.8], abs=1e-6)
    z = regcore.soft_threshold([0.3, 2], 0.015 * 35)
    assert z == pytest.approx([0, 1.475])
    w = np.linspace(-1e5, 1e5, 201)
    assert [g for g in (-1, -0.01, 0, 0.01, 1) if np.all(np.abs(w) ** 0.5 >= g * w)] == [0]
