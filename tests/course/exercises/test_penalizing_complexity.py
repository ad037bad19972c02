import numpy as np
import pytest

import regcore
from regcore.course.checker.samples import table
from regcore.course.exercises import penalizing_complexity as exercises
from regcore.course.explorers import penalizing_complexity as explore
from tests.course.exercises.answers.penalizing_complexity import stacked, steps
from tests.course.exercises.attempts import verify


def out_of_step(X, y, lams):
    A = np.c_[np.ones(len(y)), X]
    theta = np.linalg.inv(A.T @ A + np.diag(np.append(lams, 0))) @ A.T @ y
    return theta[1:], theta[0]


def test_priced_fit():
    verify(
        exercises.priced_fit,
        wrong={
            "calls `weighted_ridge`": regcore.weighted_ridge,
            "on the wrong weight": out_of_step,
            "strengths are squared": lambda X, y, lams: stacked(X, y, np.diag(lams)),
            "twice too strong": lambda X, y, lams: regcore.weighted_ridge(X, y, 2 * lams),
        },
    )


def test_strengths_out_of_step_are_visibly_wrong():
    right, wrong = (
        explore.penalized_terms(fit).preset("The right terms").readings["test error"]
        for fit in (exercises.priced_fit.solution, out_of_step)
    )
    assert round(right, 2) == 0.11
    assert wrong > 1.5 * right


def test_smooth_fit():

    verify(
        exercises.smooth_fit,
        wrong={
            "size of the last weight": lambda X, y, lam: stacked(X, y, lam**0.5 * steps(X)),
            "λ is squared": lambda X, y, lam: stacked(X, y, lam * steps(X)[:-1]),
        },
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_stronger_penalty_raises_both_the_loss_and_the_objective(seed):
    X, y = table(9, 4, seed)
    lams = np.geomspace(0.01, 100, 20)
    path = regcore.ridge_path(X, y, lams)
    losses = np.sum((path.predict(X) - y) ** 2, axis=1) / 2
    assert (np.diff(losses) > 0).all()
    assert (np.diff(losses + lams * np.sum(path.W**2, axis=1) / 2) > 0).all()
