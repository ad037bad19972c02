import numpy as np
import pytest
from scipy.stats import norm

import regcore
from regcore.course.exercises import nonlinear_bases as exercises
from regcore.course.explorers import nonlinear_bases as explore
from tests.course.exercises.answers.nonlinear_bases import by_loops, forecast
from tests.course.exercises.attempts import verify


def test_gaussian():
    verify(
        exercises.gaussian,
        wrong={
            "calls `gaussian`": regcore.bases.gaussian,
            "½ in your exponent": lambda x, mu, s: np.exp(-0.5 * ((x[:, None] - mu) / s) ** 2),
            "normal density": lambda x, mu, s: norm.pdf(x[:, None], mu, s),
            "transposed": lambda x, mu, s: by_loops(mu, x, s),
            "raised an error": lambda x, mu, s: np.exp(-(((x - mu) / s) ** 2)),
        },
    )


def test_a_misplaced_width_is_visibly_wrong():
    right, wrong = (
        explore.basis_families(gaussian).preset("Too thin").readings["training error"]
        for gaussian in (by_loops, lambda x, mu, s: by_loops(x, mu, 1 / s))
    )
    assert right > 2 * wrong
    assert round(explore.basis_families(by_loops).readings["training error"], 2) == 0.2


def test_seasons():

    verify(
        exercises.seasons,
        wrong={"too slowly": forecast(turn=1), "no intercept": forecast(ones=0)},
    )


def test_the_sum_halfway_between_two_bases():
    heights = [regcore.bases.gaussian([0.5], [0, 1], s).sum() for s in (0.5, 0.6)]
    assert heights == pytest.approx([0.74, 1], abs=0.005)


def test_the_answers_to_the_questions():
    data = regcore.datasets.wave(seed=0)
    centers = np.linspace(0, 10, 10)
    Phi = regcore.bases.gaussian(data.x, centers, 1)
    fit = regcore.least_squares(Phi, data.y)
    assert fit.predict(regcore.bases.gaussian([100], centers, 1)) == pytest.approx(fit.b)
    assert regcore.least_squares(2 * Phi, data.y).w == pytest.approx(fit.w / 2)
