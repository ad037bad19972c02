import numpy as np
import pytest

import regcore
from regcore.course.exercises import overfitting as exercises
from tests.course.exercises.answers.overfitting import error, shifts
from tests.course.exercises.attempts import verify


def test_errors():
    verify(
        exercises.errors,
        wrong={
            "fitted again": lambda *data: [error(data[:2], data[:2]), error(data[2:], data[2:])],
            "swapped": lambda *data: [error(data[:2], data[2:]), error(data[:2], data[:2])],
            "square root": lambda *data: [
                error(data[:2], rows) ** 0.5 for rows in (data[:2], data[2:])
            ],
        },
    )


def test_fragility():

    def nudging_in_place(Phi, y):
        y[0] += 1
        return abs(shifts(Phi)).max(axis=0)

    verify(
        exercises.fragility,
        wrong={
            "falls has moved too": lambda Phi, y: shifts(Phi).max(axis=0),
            "one for each target": lambda Phi, y: abs(shifts(Phi)).max(axis=1),
            "changed `y` in place": nudging_in_place,
        },
    )


def test_the_blow_up_in_miniature():
    fit = regcore.least_squares([[1, 1], [1, 1 + 1e-6]], [1, 1.1], intercept=False)
    assert fit.w == pytest.approx([1 - 1e5, 1e5])


@pytest.mark.parametrize("seed", range(5))
def test_more_data_close_the_gap_from_both_sides(seed):
    def errors(n):
        data = regcore.datasets.wave(n, seed=seed)
        centers = np.linspace(0, 10, 70)
        Phi = regcore.bases.gaussian(data.x, centers, 0.4)
        Phi_test = regcore.bases.gaussian(data.x_test, centers, 0.4)
        return exercises.errors.solution(Phi, data.y, Phi_test, data.y_test)

    train, test = errors(100)
    more_train, more_test = errors(1000)
    assert train < more_train
    assert more_test < test
    assert [more_train, more_test] == pytest.approx([0.25, 0.25], abs=0.05)
