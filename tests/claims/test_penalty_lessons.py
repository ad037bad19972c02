"""Lessons 05 to 07."""

import numpy as np
import pytest

import regcore
from regcore.course.explorers import choosing_lambda, penalizing_complexity, ridge_regression
from regcore.course.live import log_steps
from tests.claims.reading import across, at
from tests.math.problems import bumps


def test_05_only_a_sensible_penalty_helps():
    explorer = penalizing_complexity.penalized_terms()
    test = {name: at(explorer, name)["test error"] for name in explorer.presets}
    assert [round(test[name], 2) for name in ("No penalty", "The right terms")] == [0.45, 0.11]
    assert round(test["The wrong terms"], 2) == 0.33
    assert test["All, gently"] < 1.15 * test["The right terms"]
    assert min(test["The wrong terms"], test["All, harshly"]) > 2.5 * test["The right terms"]
    assert np.var(
        regcore.datasets.parabola(10_000).y - regcore.datasets.parabola(10_000, sigma=0).y
    ) == pytest.approx(0.09, abs=0.005)


def test_05_only_the_two_norm_rewards_sharing():
    explorer = penalizing_complexity.norm_prices()
    assert list(at(explorer, "1-norm").values()) == pytest.approx([4, 4])
    assert list(at(explorer, "2-norm").values()) == pytest.approx([4, 2])


def test_06_the_weights_shrink_before_the_curve_changes():
    explorer = ridge_regression.shrinkage()
    wild, slight, tamed = at(explorer), at(explorer, lam=1e-4), at(explorer, "Tamed")
    assert (round(wild["largest weight"], -6), round(slight["largest weight"])) == (2e6, 13)
    assert slight["test error"] > 1.2 * tamed["test error"]
    assert [round(readings["test error"], 2) for readings in (wild, tamed)] == [0.46, 0.29]
    assert round(at(explorer, lam=0, D=18)["test error"], 2) == 0.29
    thin, thin_tamed = (at(explorer, n)["test error"] for n in ("Memorized", "Memorized, tamed"))
    assert thin > thin_tamed > 1.2 * tamed["test error"]


def test_06_the_norm_shrinks_while_one_weight_grows():
    explorer = ridge_regression.two_bowls()
    assert np.all(np.diff(across(explorer, "lam", "‖w‖")) < 0)
    assert at(explorer, "Some")["w₂"] > 2 * at(explorer, "No penalty")["w₂"]


def test_06_the_penalty_speeds_up_descent():
    explorer, left = ridge_regression.two_bowls(), {}
    for name in ("Near twins", "Near twins, penalized"):
        left[name] = (1 - 1 / at(explorer, name)["steepest ÷ flattest"]) ** 30
    assert left["Near twins"] > 0.85
    assert left["Near twins, penalized"] < 0.2


def test_06_a_tiny_penalty_transforms_the_polynomial():
    explorer = ridge_regression.ten_points()
    exact = at(explorer)
    assert exact["training error"] < 1e-15
    assert 100 < exact["largest weight"] < 1000
    assert round(exact["test error"], 1) == 5.1
    assert round(at(explorer, "A little λ")["test error"], 2) == 0.34


def test_06_only_a_free_intercept_follows_a_shift():
    explorer = ridge_regression.free_intercept()
    free = across(explorer.set(penalized=False), "shift", "training error")
    penalized = across(explorer.set(penalized=True), "shift", "training error")
    assert np.ptp(free) < 1e-12
    assert penalized[0] == pytest.approx(free[0], abs=0.01)
    assert penalized[-1] > 4 * free[-1]


def test_06_strong_patterns_are_smooth_and_faint_ones_alternate():
    Phi, *_ = bumps(70, 0.4)
    patterns = np.linalg.svd(Phi - Phi.mean(axis=0)).Vh
    sign_changes = np.sum(patterns[:, 1:] * patterns[:, :-1] < 0, axis=1)
    assert sign_changes[:5].max() < 10
    assert sign_changes[-5:].min() > 60


def test_07_single_splits_disagree():
    explorer = choosing_lambda.validation_set()
    favourites = across(explorer, "fold", "★ this split prefers λ =").astype(float)
    lowest = [
        at(explorer, fold=n + 1, lam=lam)["held-out error"] for n, lam in enumerate(favourites)
    ]
    assert favourites.max() > 10 * favourites.min()
    assert max(lowest) > 2 * min(lowest)


def test_07_cross_validation_lands_near_the_best_and_one_se_pays_a_little():
    lams, excess = log_steps(1e-4, 100), []
    for seed in range(30):
        Phi, y, Phi_test, y_test = bumps(70, 0.4, seed)
        test = np.mean((regcore.ridge_path(Phi, y, lams).predict(Phi_test) - y_test) ** 2, axis=1)
        scores = regcore.cross_validate(Phi, y, lams)
        excess.append(
            test[[lams.index(scores.lam_best), lams.index(scores.lam_one_se)]] / test.min()
        )
    minimum, one_se = np.median(excess, axis=0)
    assert excess[0][0] < 1.03
    assert minimum < 1.03
    assert minimum < one_se < 1.2


def test_07_five_folds_are_unlucky_on_the_first_sample():
    explorer = choosing_lambda.cross_validation()
    lowest, simplest = at(explorer, "Peek", k="5"), at(explorer, rule="one standard error")
    assert float(lowest["chosen λ"]) < 0.2
    assert simplest["test error"] < lowest["test error"]


def test_07_gaps_make_small_penalties_look_worse_than_they_are():
    Phi, y, Phi_test, y_test = bumps(70, 0.4)
    test = regcore.mse(y_test, regcore.ridge(Phi, y, 1e-3).predict(Phi_test))
    ten, two = (regcore.cross_validate(Phi, y, [1e-3], k=k).mean[0] for k in (10, 2))
    assert test < ten < two
