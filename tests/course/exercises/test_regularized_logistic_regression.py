import numpy as np
import pytest
from scipy.optimize import brentq

import regcore
from regcore.course.exercises import regularized_logistic_regression as exercises
from regcore.course.explorers import regularized_logistic_regression as explore
from regcore.course.explorers._shared import threshold
from tests.course.exercises.answers.regularized_logistic_regression import (
    by_rows,
    step,
)
from tests.course.exercises.attempts import verify


def penalized_intercept(A, y, theta, lam):
    return by_rows(A, y, theta, 0) + lam * theta


def test_gradient():
    verify(
        exercises.gradient,
        wrong={
            "intercept is penalized": penalized_intercept,
            "sum, not a mean": lambda A, y, theta, lam: by_rows(A, y, theta, lam * len(y)) / len(y),
            "sign flipped": lambda *given: -by_rows(*given),
        },
    )


def test_a_penalized_intercept_is_visibly_wrong():
    right, wrong = (
        explore.valley(gradient).preset("More").readings["distance to the optimum"]
        for gradient in (exercises.gradient.solution, penalized_intercept)
    )
    assert right == "0.01"
    assert float(wrong) > 1


def test_newton_step():

    def loss_alone(A, y, theta, lam):
        return by_rows(A, y, theta, 0)

    verify(
        exercises.newton_step,
        wrong={
            "on the intercept too": step(curved=penalized_intercept),
            "loss alone": step(curved=loss_alone),
            "not in your gradient": step(slope=loss_alone),
        },
    )


def test_newton_takes_eight_steps():
    fit = regcore.logistic(threshold.x[:, None], threshold.y, 0.1)
    points = [np.zeros(2)]
    for _ in range(10):
        points.append(exercises.newton_step.solution(threshold.A, threshold.y, points[-1], 0.1))
    assert np.argmax(np.linalg.norm(points - np.r_[fit.b, fit.w], axis=1) < 0.01) == 8


@pytest.mark.parametrize(("lam", "w"), [(0.01, 3.9), (0.0001, 7.8)])
def test_the_weight_for_two_examples(lam, w):
    root = brentq(lambda w: lam * w - 2 / (1 + np.exp(w)), 0, 50)
    fit = regcore.logistic([[1], [-1]], [1, 0], lam)
    assert (fit.w[0], fit.b) == pytest.approx((root, 0), abs=1e-4)
    assert round(root, 1) == w


def test_with_one_class_a_higher_intercept_is_always_better():
    for theta in np.random.default_rng(0).normal(0, 5, (20, 2)):
        assert by_rows(threshold.A, np.ones(26), theta, 1)[0] < 0


def test_what_scaling_down_an_overconfident_fit_mends():
    data = regcore.datasets.two_classes(seed=0)
    train = regcore.bases.polynomial_2d(data.x, 8)
    test = regcore.bases.polynomial_2d(data.x_test, 8)
    sure = regcore.logistic(train, data.y, 1e-5)
    regularized = regcore.logistic(train, data.y, 0.16)
    margins = [(2 * data.y_test - 1) * fit.decision(test) for fit in (sure, regularized)]
    assert [round(np.mean(margin < 0), 2) for margin in margins] == [0.3, 0.2]
    assert round(np.logaddexp(0, -margins[0]).mean(), 1) == 3.3
    assert np.logaddexp(0, -margins[0] / 10).mean() < 0.68
    assert sure.probability(train).mean() == pytest.approx(data.y.mean())
