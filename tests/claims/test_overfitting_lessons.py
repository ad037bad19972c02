"""Lessons 00 to 04."""

import numpy as np
import pytest

import regcore
from regcore.course.explorers import (
    bias_and_variance,
    linear_regression,
    nonlinear_bases,
    overfitting,
    start_here,
)
from tests.claims.reading import across, at
from tests.math.problems import bumps


def outcome(D, s, seed=0):
    """Training error, test error and largest weight of least squares."""
    Phi, y, Phi_test, y_test = bumps(D, s, seed)
    fit = regcore.least_squares(Phi, y)
    errors = regcore.mse(y, fit.predict(Phi)), regcore.mse(y_test, fit.predict(Phi_test))
    return *errors, np.abs(fit.w).max()


def test_00_the_penalty_shrinks_the_weights_and_first_lowers_the_test_error():
    explorer = start_here.whole_course()
    assert 1e6 < at(explorer)["largest weight"] < 1e7
    assert at(explorer, lam=2)["largest weight"] < 1
    assert np.all(np.diff(across(explorer, "lam", "training error")) > 0)
    test = across(explorer, "lam", "test error")
    assert test[-1] > test[0] > 1.5 * test.min()


def test_01_the_valley_is_cheaper_than_the_wall():
    explorer = linear_regression.by_hand()
    assert round(at(explorer, "Along the valley")["your loss"]) == 6
    assert round(at(explorer, "Up the wall")["your loss"]) == 46


def test_01_descent_diverges_just_past_the_printed_limit():
    explorer = linear_regression.descent()
    assert at(explorer, "Timid")["loss"] > 5 * at(explorer, "Brisk")["loss"]
    assert at(explorer, "Zigzag")["loss"] < 2.3
    assert at(explorer, "Diverging")["loss"] > 1e4
    for step_size, falls in ((0.045, True), (0.046, False)):
        early, late = (at(explorer, step_size=step_size, count=n)["loss"] for n in (50, 100))
        assert (late < early) == falls


def test_02_thin_or_few_bases_fail_and_every_family_can_succeed():
    explorer = nonlinear_bases.basis_families()
    errors = {name: at(explorer, name)["training error"] for name in explorer.presets}
    assert min(errors["Too thin"], errors["Too few"]) > 0.6
    assert max(errors["Ten bumps"], errors["Steps"], errors["Powers"]) < 0.25
    assert at(explorer, "Too few", s=3)["training error"] < 0.26


def test_03_the_ranking_reverses_on_nearly_every_sample():
    contest = [(10, 1), (50, 1), (200, 0.1)]
    results = np.array([[outcome(*model, seed) for model in contest] for seed in range(50)])
    train, test, weights = results.transpose(2, 0, 1)
    assert np.all(np.diff(train) < 0)
    assert np.all(np.diff(test) > 0, axis=1).mean() >= 0.95
    assert np.median(test, axis=0) == pytest.approx([0.275, 0.34, 0.66], rel=0.08)
    assert np.all(weights[:, 1] > 1e6)
    assert np.median(weights[:, 2]) < 4


def test_03_the_test_error_spikes_just_below_as_many_bases_as_points():
    test = {D: np.median([outcome(D, 0.1, seed)[1] for seed in range(20)]) for D in (70, 95, 200)}
    assert test[95] > 5 * max(test[70], test[200])
    explorer = overfitting.blow_up().set(s=0.1)
    assert explorer.controls["D"].options[across(explorer, "D", "test error").argmax()] == 95


def test_03_the_spike_cancels_against_the_intercept_and_the_blow_up_is_fragile():
    spike = regcore.least_squares(*bumps(95, 0.1)[:2])
    assert spike.w.min() > 100 > -100 > spike.b
    Phi, y, *_ = bumps(70, 0.4)
    shifts = [np.abs(regcore.least_squares(Phi, 0.1 * nudge).w).max() for nudge in np.eye(len(y))]
    assert np.median(shifts) > 2000


def test_03_about_right_is_the_best_count_and_blow_up_passes_a_million():
    explorer = overfitting.blow_up()
    assert explorer.controls["D"].options[across(explorer, "D", "test error").argmin()] == 18
    assert at(explorer, "About right")["largest weight"] < 3
    assert at(explorer, "Blow-up")["largest weight"] > 1e6
    assert np.abs(regcore.datasets.wave().y).max() < 3


@pytest.mark.parametrize("D", [50, 100, 200])
def test_03_wide_bases_stall_at_a_rank_in_the_thirties(D):
    readings = at(overfitting.blow_up(), D=D, s=1)
    assert 30 <= readings["rank"] < 40
    assert readings["test error"] == pytest.approx(0.34, abs=0.02)


def test_03_the_map_has_every_pairing_of_error_and_weights():
    explorer = overfitting.error_map()
    cells = [at(explorer, name) for name in explorer.presets] + [at(explorer, D=3, s=0.1)]
    assert [cell["test error"] > 0.6 for cell in cells] == [False, False, True, True, True]
    assert [cell["largest weight"] > 1e6 for cell in cells] == [False, True, False, True, False]


def test_03_exact_fits_differ_only_in_test_error():
    explorer = overfitting.many_exact_fits()
    assert across(explorer, "amount", "training error").max() < 1e-20
    assert np.ptp(across(explorer, "amount", "test error")) > 1


def test_04_the_middle_degree_wins():
    simple, right, complex_ = at(bias_and_variance.three_degrees()).values()
    assert 2 * right < min(simple, complex_)


def test_04_bias_falls_and_variance_rises():
    explorer = bias_and_variance.many_fits()
    stiff, wild = at(explorer, "High bias"), at(explorer, "High variance")
    assert stiff["bias²"] > 10 * stiff["variance"]
    assert wild["variance"] > 10 * wild["bias²"]
    assert np.all(np.diff(across(explorer, "degree", "variance")) > 0)
    assert 1 + across(explorer, "degree", "their sum").argmin() == 6


def test_04_degree_two_draws_the_best_boundary():
    explorer = bias_and_variance.decision_boundary()
    assert at(explorer, "Too complex")["training error"] == "0%"
    rates = [int(rate.rstrip("%")) for rate in across(explorer, "degree", "test error")]
    assert rates[1] < min(rates[0], *rates[2:])
