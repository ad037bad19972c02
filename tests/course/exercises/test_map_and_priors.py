import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import minimize, minimize_scalar

import regcore
from regcore import bayes
from regcore.course.checker.samples import table
from regcore.course.exercises import map_and_priors as exercises
from regcore.course.explorers import map_and_priors as explore
from tests.course.exercises.answers.map_and_priors import from_the_densities
from tests.course.exercises.attempts import verify


def as_in_many_books(prior, scale, sigma):
    return scale ** (-2 if prior == "gaussian" else -1)


def test_lam_from_prior():
    verify(
        exercises.lam_from_prior,
        wrong={
            "noise plays no part": as_in_many_books,
            "both priors as Gaussian": lambda prior, scale, sigma: (sigma / scale) ** 2,
            "½ in the Gaussian": lambda prior, scale, sigma: (
                sigma**2 / (2 * scale**2 if prior == "gaussian" else scale)
            ),
        },
    )


def test_only_the_right_lambda_keeps_the_dot_in_the_ring():
    def gap(explorer, **values):
        readings = explorer.preset("Both doubled").set(**values).readings
        return abs(readings["mode w₂"] - readings["mean w₂"])

    right = explore.prior_times_likelihood(from_the_densities)
    for name in ("scale", "sigma", "N"):
        for end in (0, -1):
            assert gap(right, **{name: right.controls[name].options[end]}) < 0.01
    assert gap(explore.prior_times_likelihood(as_in_many_books)) > 0.15


def test_map_near():
    def equations(X, y, lam, shift):
        return np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) @ (X.T @ y + shift)

    verify(
        exercises.map_near,
        wrong={
            "counted twice": lambda X, y, w, s, t: w + equations(X, y, (s / t) ** 2, 0),
            "lacks a factor": lambda X, y, w, s, t: equations(X, y, (s / t) ** 2, w),
            "noise plays no part": lambda X, y, w, s, t: equations(X, y, t**-2, w / t**2),
            "fitted an intercept": lambda X, y, w, s, t: (
                w + regcore.ridge(X, y - X @ w, (s / t) ** 2).w
            ),
        },
    )


def test_laplace_noise_zeroes_residuals_and_not_weights():
    X, y = table(9, 2, seed=0)
    beta = 0.5
    tau = 2.0

    def lowest(objective):
        w = [1, 1]
        for _ in range(10):  # the simplex collapses at a corner, and needs a fresh start
            w = minimize(objective, w, method="Nelder-Mead", tol=1e-10).x
        return w

    w = lowest(lambda w: np.abs(y - X @ w).sum() + beta / tau**2 * w @ w / 2)
    peak = lowest(
        lambda w: -bayes.laplace_log_prior(y - X @ w, beta) - bayes.gaussian_log_prior(w, tau)
    )
    assert w == pytest.approx(peak, abs=1e-5)
    assert np.abs(y - X @ w).min() < 1e-6
    assert np.abs(w).min() > 0.01


def test_a_new_unit_for_y_changes_only_the_lassos_lambda():
    X, y = table(9, 3, seed=0)
    assert regcore.ridge(X, 100 * y, 4).w == pytest.approx(100 * regcore.ridge(X, y, 4).w)
    assert regcore.lasso(X, 100 * y, 400).w == pytest.approx(100 * regcore.lasso(X, y, 4).w)


def test_the_peak_at_zero_holds_no_probability():
    def density(w):
        return np.exp(-((w - 0.5) ** 2) / 2 - abs(w))

    assert minimize_scalar(lambda w: -density(w)).x == pytest.approx(0, abs=1e-6)
    near, total = (quad(density, -reach, reach, points=[0])[0] for reach in (1e-6, 20))
    assert near / total < 1e-5
