"""Lesson 12."""

import numpy as np
import pytest
from scipy.special import expit

import regcore
from regcore.course.explorers import subgradients as explore
from regcore.course.explorers._shared.threshold import gradient, log_loss, x, y
from tests.claims.reading import across, at

START = [-1, 1.5]
ETA = 0.015
GAP = "optimality gap, subgradient"


def optimality_gaps(points, lam):
    fit = regcore.logistic(x[:, None], y, lam, penalty="l1")
    thetas = np.vstack([points, [fit.b, *fit.w]])
    objective = log_loss(thetas) + lam * np.abs(thetas[:, 1])
    return objective[:-1] - objective[-1]


@pytest.mark.parametrize(
    ("preset", "f", "low", "high", "shown"),
    [
        ("At the corner", abs, -1, 1, "[−1, 1]"),
        ("Off the corner", abs, 1, 1, "{1}"),
        ("Smooth", lambda w: w**2 / 2, 0.8, 0.8, "{0.8}"),
        ("Loss + penalty", lambda w: (w - 0.5) ** 2 / 2 + abs(w), -1.5, 0.5, "[−1.5, 0.5]"),
    ],
)
def test_the_figure_accepts_just_the_slopes_that_the_definition_does(preset, f, low, high, shown):
    explorer = explore.supporting_lines()
    w = np.linspace(-9, 9, 1801)
    readings = at(explorer, preset)
    assert readings["∂J(w₀) ="] == shown
    assert (readings["is w₀ the minimum?"] == "yes") == (low <= 0 <= high)
    v = explorer.values["v"]
    slopes = explorer.controls["g"].options
    by_definition = [np.all(f(w) >= f(v) + g * (w - v) - 1e-9) for g in slopes]
    assert by_definition == [low <= g <= high for g in slopes]
    assert by_definition == list(across(explorer, "g", "is g a subgradient?") == "yes")


def test_the_weight_is_zero_from_the_printed_slope_onwards():
    explorer = explore.zigzag()
    lams = np.array(explorer.controls["lam"].options)
    assert list(across(explorer, "lam", "optimal w") == 0) == list(lams > 28.8)
    below, above = (regcore.logistic(x[:, None], y, lam, penalty="l1") for lam in (28.79, 28.81))
    assert below.w[0] < 0 == above.w[0]


def test_constant_steps_never_settle_at_zero_and_often_climb():
    points = regcore.subgradient_method(
        gradient, START, ETA, 5000, lam=35, diminishing=False
    ).points
    assert np.ptp(points[-10:, 1]) > 0.5
    assert np.sum(np.diff(optimality_gaps(points[:101], 35)) > 0) >= 20


def test_diminishing_steps_calm_the_zigzag_and_converge_slowly():
    explorer = explore.zigzag()
    assert at(explorer, "Optimum away from zero")[GAP] < 0.001
    assert at(explorer, "Optimum at zero")[GAP] > 5 * at(explorer, "Diminishing learning rate")[GAP]
    gaps = optimality_gaps(
        regcore.subgradient_method(gradient, START, ETA, 10_000, lam=35).points, 35
    )
    early, middle, late = (gaps[t - 50 : t].mean() for t in (100, 1000, 10_000))
    assert early > middle > late > 0.01


def test_proximal_gradient_lands_on_the_second_step_and_never_climbs():
    points = regcore.proximal_gradient(gradient, START, ETA, 100, lam=35).points
    assert np.flatnonzero(points[:, 1]).tolist() == [0, 1]
    assert np.all(np.diff(optimality_gaps(points, 35)) < 0)


def test_proximal_gradient_wins_or_ties():
    explorer = explore.race()
    readings = [at(explorer, name) for name in explorer.presets]
    tie, on, off = (each[GAP] / each["optimality gap, proximal"] for each in readings)
    assert on > 1e6
    assert off > 100
    assert tie == pytest.approx(1, abs=0.1)


def test_a_students_subgradient_and_threshold_drive_the_paths():
    def subgradient(A, y, theta, lam):
        return A.T @ (expit(A @ theta) - y) + lam * np.r_[0, np.sign(theta[1:])]

    def without_the_penalty(A, y, theta, lam):
        return subgradient(A, y, theta, 0)

    def without_the_stop(z, threshold):
        return z - threshold * np.sign(z)

    expected = at(explore.zigzag(), "Optimum at zero")
    assert at(explore.zigzag(subgradient), "Optimum at zero") == pytest.approx(expected)
    assert at(explore.zigzag(without_the_penalty), "Optimum at zero")[GAP] > 2 * expected[GAP]
    assert at(explore.race(without_the_stop), "Optimum at zero")["optimality gap, proximal"] > 0.1
