"""Lesson 00."""

import numpy as np
import pytest

from regcore import datasets, least_squares, ridge
from regcore.course.explorers import start_here
from tests.claims.reading import across, at


def test_the_table_of_presets():
    explorer = start_here.diabetes()
    scores = [[round(r, 2) for r in at(explorer, name).values()] for name in explorer.presets]
    assert scores == [[0.82, -3.48], [0.52, 0.42], [0.04, 0.03]]


def test_over_200_samples_ridge_repairs_the_model_and_ten_features_do_a_little_better():
    table = datasets.diabetes()
    scores = []
    for seed in range(200):
        Phi, y = start_here._patients(table, seed)
        assert Phi.shape == (442, 64)
        predicted = [
            least_squares(Phi[:100], y[:100]).predict(Phi[100:]),
            ridge(Phi[:100], y[:100], 100).predict(Phi[100:]),
            least_squares(Phi[:100, :10], y[:100]).predict(Phi[100:, :10]),
        ]
        scores.append([1 - np.mean((y[100:] - p) ** 2) / y[100:].var() for p in predicted])
    unpenalized, penalized, plain = np.transpose(scores)
    assert unpenalized.max() < 0 < penalized.min()
    assert np.median([penalized, plain], axis=1) == pytest.approx([0.39, 0.45], abs=0.005)
    assert at(start_here.diabetes().new_sample(), lam=100)["test R²"] == pytest.approx(penalized[1])


def test_the_features_are_scaled_without_the_test_patients():
    Phi, _ = start_here._patients(datasets.diabetes(), 0)
    assert Phi[:100].mean(axis=0) == pytest.approx(0)
    assert Phi[:100].std(axis=0, ddof=1) == pytest.approx(1)


def test_the_penalty_shrinks_the_weights_and_first_lowers_the_test_error():
    explorer = start_here.whole_course()
    assert 1e6 < at(explorer)["largest weight"] < 1e7
    assert 0.3 < at(explorer, lam=2)["largest weight"] < 1
    assert np.all(np.diff(across(explorer, "lam", "training error")) > 0)
    test = across(explorer, "lam", "test error")
    assert test[-1] > test[0] > 1.5 * test.min()
