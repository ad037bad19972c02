import numpy as np
import pytest

import regcore
from regcore.course.checker.samples import table
from regcore.course.exercises import ridge_regression as exercises
from regcore.course.explorers import ridge_regression as explore
from tests.course.exercises.answers.ridge_regression import (
    by_trace,
    centred_gram,
    with_ones,
)
from tests.course.exercises.attempts import verify


def penalized_intercept(X, y, lam):
    return with_ones(X, y, lam, on_intercept=lam)


def test_ridge():
    def centring_in_place(X, y, lam):
        fit = regcore.ridge(X, y, lam)
        X -= X.mean(axis=0)
        return fit

    verify(
        exercises.ridge,
        wrong={
            "calls `ridge` from regcore": regcore.ridge,
            "intercept is penalized": penalized_intercept,
            "factor of N": lambda X, y, lam: with_ones(X, y, len(y) * lam),
            "intercept for centred X": lambda X, y, lam: with_ones(X - X.mean(axis=0), y, lam),
            "changed `X` in place": centring_in_place,
        },
    )


def test_a_penalized_intercept_is_visibly_wrong():
    errors = [
        explore.free_intercept(fit).preset("Free, shifted").readings["training error"]
        for fit in (with_ones, penalized_intercept)
    ]
    assert errors[1] > 3 * errors[0]


def test_lam_for_freedom():

    verify(
        exercises.lam_for_freedom,
        wrong={
            "centred matrix": lambda X, freedom: by_trace(X.T @ X, freedom),
            "factor of N": lambda X, freedom: by_trace(centred_gram(X) / len(X), freedom),
        },
    )


def test_the_answers_on_paper():
    X, y = table(8, 3, seed=0)
    longer = regcore.least_squares(np.r_[X, 2 * np.eye(3)], np.r_[y, 0, 0, 0], intercept=False)
    assert longer.w == pytest.approx(regcore.ridge(X, y, 4, intercept=False).w)
    assert regcore.ridge(X, y, 1e12).predict(X) == pytest.approx(y.mean())
    twice = np.c_[X, X[:, 0]]
    half_penalty = regcore.weighted_ridge(X, y, [2, 4, 4])
    assert regcore.ridge(twice, y, 4).predict(twice) == pytest.approx(half_penalty.predict(X))
