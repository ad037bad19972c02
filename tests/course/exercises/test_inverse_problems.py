import numpy as np
import pytest

import regcore
from regcore.course.exercises import inverse_problems as exercises
from regcore.course.explorers import inverse_problems as explore
from tests.claims.reading import at
from tests.course.exercises.answers.inverse_problems import (
    differing,
    projected,
    stacked,
)
from tests.course.exercises.attempts import verify


def test_tikhonov():

    verify(
        exercises.tikhonov,
        wrong={
            "this is ridge": lambda X, y, lam, order: regcore.ridge(X, y, lam, intercept=False).w,
            "always penalize first": lambda X, y, lam, order: stacked(X, y, lam, 1),
            "first value with 0": differing(lambda rows: np.diff(rows, axis=0, prepend=0)),
            "last value with 0": differing(lambda rows: np.diff(rows, axis=0, append=0)),
            "not neighbours": differing(lambda rows: np.roll(rows, -1, axis=0) - rows),
            "by √λ": lambda X, y, lam, order: stacked(X, y, lam**2, order),
        },
    )


def as_in_the_lesson(X, y, lam):
    fit = regcore.lasso(X @ np.tri(X.shape[1])[:, 1:], y, lam)
    return np.cumsum(np.r_[fit.b, fit.w])


def test_total_variation():

    def all_steps(X, y, lam):
        S = np.tri(X.shape[1])
        return S @ regcore.lasso(X @ S, y, lam, intercept=False).w

    def with_the_lassos_intercept(X, y, lam):
        steps = X @ np.tri(X.shape[1])
        P = np.eye(len(y)) - steps[:, :1] @ np.linalg.pinv(steps[:, :1])
        fit = regcore.lasso(P @ steps[:, 1:], P @ y, lam)
        return np.cumsum(np.r_[fit.b, fit.w])

    def with_the_mean_residual(X, y, lam):
        w = np.cumsum(np.r_[0, np.diff(projected(X, y, lam))])
        return w + np.mean(y - X @ w)

    verify(
        exercises.total_variation,
        wrong={
            "adds up to 1": as_in_the_lesson,
            "as a jump from 0": all_steps,
            "has removed `b`": with_the_lassos_intercept,
            "not the mean residual": with_the_mean_residual,
            "the squares": lambda X, y, lam: projected(X, y, lam, regcore.ridge),
            "Add them up": lambda X, y, lam: np.diff(np.r_[0, projected(X, y, lam)]),
        },
    )


@pytest.mark.parametrize(
    ("hook", "function", "presets"),
    [
        ("tikhonov", stacked, ["Best ridge", "Smooth curve"]),
        ("total_variation", projected, ["Sharp edges", "Staircase"]),
    ],
)
def test_a_students_function_drives_the_figure_and_cannot_spoil_its_data(hook, function, presets):
    def careless(X, y, *settings):
        w = function(X, y, *settings)
        X[:] = 0
        y[:] = 0
        return w

    ours = explore.deblurring()
    right = explore.deblurring(**{hook: careless})
    wrong = explore.deblurring(**{hook: lambda *arguments: function(*arguments) + 1})
    short = explore.deblurring(**{hook: lambda *arguments: function(*arguments)[1:]})
    for preset in presets:
        assert at(right, preset) == pytest.approx(at(ours, preset), rel=1e-5)
        assert at(wrong, preset)["reconstruction error"] > 0.9
        assert "must have shape (64,)" in str(short.preset(preset).error)
