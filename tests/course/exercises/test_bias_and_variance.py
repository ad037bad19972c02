import numpy as np
import pytest
from scipy.optimize import minimize_scalar

import regcore
from regcore.course.exercises import bias_and_variance as exercises
from regcore.course.explorers import bias_and_variance as explore
from tests.course.exercises.answers.bias_and_variance import by_a_matrix, by_subtraction
from tests.course.exercises.attempts import verify


def wrong_axis(fits, truth):
    return by_subtraction(fits, truth)[0], np.var(fits, axis=1).mean()


def test_split():
    verify(
        exercises.split,
        wrong={
            "check the `axis`": wrong_axis,
            "includes the variance": lambda fits, truth: (
                np.mean((fits - truth) ** 2),
                np.var(fits, axis=0).mean(),
            ),
            "swapped": lambda fits, truth: by_subtraction(fits, truth)[::-1],
        },
    )


def test_the_wrong_axis_is_visibly_wrong():
    right = explore.many_fits(by_subtraction).preset("Balanced").readings["variance"]
    wrong = explore.many_fits(wrong_axis).preset("Balanced").readings["variance"]
    assert wrong > 5 * right


@pytest.mark.parametrize("degree", [1, 6, 16])
def test_the_figures_shortcut_is_least_squares(degree):
    data = regcore.datasets.wave(25, seed=37)
    Phi = regcore.bases.polynomial(data.x / 5 - 1, degree)
    on_grid = regcore.bases.polynomial(explore._GRID / 5 - 1, degree)
    expected = regcore.least_squares(Phi, data.y).predict(on_grid)
    assert explore._nested_fits(1, 16)[degree - 1, 7] == pytest.approx(expected, abs=1e-6)


def test_neighbours():

    verify(
        exercises.neighbours,
        wrong={
            "out of its own neighbours": lambda *given: by_a_matrix(*given, own=1),
            "not its variance": lambda x, f, k, sigma: (by_a_matrix(x, f, k, 1)[0], sigma / k),
            "one target": lambda x, f, k, sigma: (by_a_matrix(x, f, k, 1)[0], sigma**2),
        },
    )


def test_the_best_factor_is_below_one():
    y = 2 + np.random.default_rng(0).normal(0, 1.5, 100_000)
    best = minimize_scalar(lambda a: np.mean((a * y - 2) ** 2)).x
    assert best == pytest.approx(4 / (4 + 1.5**2), abs=0.005)


def test_more_data_do_not_cure_a_line():
    data = regcore.datasets.wave(2500)
    fit = regcore.least_squares(data.x[:, None], data.y)
    assert regcore.mse(data.y_test, fit.predict(data.x_test[:, None])) > 0.7
