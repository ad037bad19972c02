import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import sem

import regcore
from regcore.course.checker.samples import table
from regcore.course.exercises import summary as exercises
from tests.course.exercises.answers.summary import by_refitting, picking
from tests.course.exercises.attempts import verify


def test_pick():
    verify(
        exercises.pick,
        wrong={
            "own losses": picking(lambda own, best: sem(own)),
            "only the mean difference": picking(lambda own, best: 0),
            "ddof": picking(lambda own, best: sem(own - best, ddof=0)),
            "lowest loss": lambda losses, sizes, allowance: (losses.sum(axis=0).argmin(), 0),
        },
    )


def test_identify():

    def by_zeros(X, y, w, b):
        correlations = (y - b - X @ w) @ X
        return ("lasso", abs(correlations).max()) if 0 in w else ("ridge", correlations[0] / w[0])

    def by_the_largest_signed(X, y, w, b):
        penalty, lam = by_refitting(X, y, w, b)
        return penalty, max((y - b - X @ w) @ X) if penalty == "lasso" else lam

    def for_a_mean_loss(X, y, w, b):
        penalty, lam = by_refitting(X, y, w, b)
        return penalty, lam / len(y)

    verify(
        exercises.identify,
        wrong={
            "absolute values": by_the_largest_signed,
            "without zeros": by_zeros,
            "factor of N": for_a_mean_loss,
        },
    )


def test_the_fits_to_identify_are_as_the_task_promises():
    cases = list(exercises.identify.cases.values())
    X, y, w, b = cases[0]
    fit = regcore.ridge(X, y, 2)
    assert [*fit.w, fit.b] == pytest.approx([*w, b])
    assert [bool(w.all()) for _, _, w, _ in cases] == [True, False, True, True, True, True]
    assert all(len(set(np.abs(w[w != 0]).round(3))) >= 2 for _, _, w, _ in cases)


@pytest.mark.parametrize(("solver", "power", "lam"), [(regcore.ridge, 2, 2), (regcore.lasso, 1, 1)])
def test_the_translation_on_paper(solver, power, lam):
    X, y = table(200, 2, seed=0)

    def theirs(theta):
        return np.mean((X @ theta[1:] + theta[0] - y) ** 2) + 0.01 * np.sum(abs(theta[1:]) ** power)

    assert minimize(theirs, np.ones(3)).x[1:] == pytest.approx(solver(X, y, lam).w, abs=1e-4)


def test_the_answers_to_the_questions():
    wave = regcore.datasets.wave(seed=0)
    centers = np.linspace(0, 10, 70)
    Phi = regcore.bases.gaussian(wave.x, centers, s=0.4)
    lams = [2, 1e3, 1e4]
    validation = regcore.cross_validate(Phi, wave.y, lams).mean
    train = [regcore.mse(wave.y, regcore.ridge(Phi, wave.y, lam).predict(Phi)) for lam in lams]
    assert validation[1] == pytest.approx(train[1], rel=0.1)
    assert 2 * validation[0] < validation[1] < validation[2]

    X, y = table(20, 3, seed=0)
    longer = regcore.ridge(np.tile(X, (10, 1)), np.tile(y, 10), 5)
    assert longer.w == pytest.approx(regcore.ridge(X, y, 0.5).w)
