"""Lesson 08."""

from functools import partial

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import THREE_DIGITS, Array, Random

__all__ = ["lam_from_prior", "map_near"]


def _lam_from_prior(prior: str, scale: float, sigma: float) -> float:
    if prior == "gaussian":
        return sigma**2 / scale**2
    return sigma**2 / scale


def _gaussian_times(factor: float, prior: str, scale: float, sigma: float) -> float:
    return _lam_from_prior(prior, scale, sigma) * (factor if prior == "gaussian" else 1)


def _random_prior(rng: Random, size: int) -> Arguments:
    prior = str(rng.choice(["gaussian", "laplace"]))
    return (
        prior,
        samples.positive(rng, 0.2 / size, 3 * size),
        samples.positive(rng, 0.2 / size, 3 * size),
    )


lam_from_prior = Exercise(
    _lam_from_prior,
    returns=["lam"],
    cases={
        "a wide Gaussian prior": ("gaussian", 3.0, 6.0),
        "a wide Laplace prior": ("laplace", 4.0, 6.0),
        "a narrow Gaussian prior": ("gaussian", 0.1, 0.5),
        "a narrow Laplace prior": ("laplace", 0.2, 1.5),
        "a very narrow Gaussian prior": ("gaussian", 0.001, 2.0),
        "a very wide Laplace prior": ("laplace", 2000.0, 0.1),
    },
    generator=_random_prior,
    ready_made={"regcore": ["lam_from_prior"]},
    hints=[
        "Minus the log of the posterior is a sum of two terms: one from the noise, and one from "
        "the prior. Write both down.",
        "The noise's term is the squared error over 2σ². Multiply the whole sum by whatever turns "
        "that into half the squared error.",
        "Now match the prior's term: to λ/2 times the sum of squares for ridge, and to λ times "
        "the sum of absolute values for the lasso.",
    ],
    mistakes={
        "The noise plays no part in your λ. That suits the full negative log-likelihood, but our "
        "loss is half the squared error.": lambda prior, scale, _: _lam_from_prior(prior, scale, 1),
        "`sigma` is a standard deviation, and the Gaussian has the variance in its exponent.": (
            lambda prior, scale, sigma: _lam_from_prior(prior, scale, sigma**0.5)
        ),
        "You treat both priors as Gaussian. Look again at the Laplace prior's exponent, and "
        'check the spelling of `"laplace"`.': (
            lambda _, scale, sigma: _lam_from_prior("gaussian", scale, sigma)
        ),
        "You treat both priors as Laplace. Look again at the Gaussian's exponent, and check the "
        'spelling of `"gaussian"`.': (
            lambda _, scale, sigma: _lam_from_prior("laplace", scale, sigma)
        ),
        "The Gaussian's λ is half what it should be. Ridge's penalty has a ½ of its own, so the "
        "½ in the Gaussian is not part of λ.": partial(_gaussian_times, 0.5),
        "The Gaussian's λ is twice what it should be. Did you drop the ½ in its exponent?": (
            partial(_gaussian_times, 2)
        ),
        "The Laplace prior's λ is twice what it should be. The ½ stays with the squared error, "
        "and the lasso's penalty has none.": lambda *given: 2 * _gaussian_times(0.5, *given),
        "Your ratio is upside down. A narrower prior should mean a stronger penalty.": (
            lambda *given: 1 / _lam_from_prior(*given)
        ),
    },
)


def _map_near(X: Array, y: Array, w_old: Array, sigma: float, tau: float) -> Array:
    residuals = y - X @ w_old
    change = regcore.ridge(X, residuals, sigma**2 / tau**2, intercept=False).w
    return w_old + change


def _around_zero(X: Array, y: Array, w_old: Array, sigma: float, tau: float) -> Array:
    return _map_near(X, y, 0 * w_old, sigma, tau)


def _random_update(rng: Random, size: int) -> Arguments | None:
    X, y = samples.regression(rng, *samples.shape(rng, size, wide=True))
    arguments = (
        X,
        y,
        samples.values(rng, X.shape[1]),
        samples.positive(rng, 0.3, 4),
        samples.positive(rng, 0.2, 3),
    )
    return arguments if samples.clear_of_zero(_map_near(*arguments)) else None


map_near = Exercise(
    _map_near,
    returns=["w"],
    cases={
        "two rows with one feature": (
            np.array([[1.0], [2]]),
            np.array([4.0, 7]),
            np.array([2.0]),
            2.0,
            0.5,
        ),
        "three features": (*samples.table(6, 3, seed=1), samples.numbers(3, seed=2), 1.5, 0.5),
        "more features than rows": (
            *samples.table(2, 4, seed=3),
            samples.numbers(4, seed=4),
            0.5,
            2.0,
        ),
        "a very wide prior": (
            *samples.table(5, 2, seed=5, unit=0.02),
            samples.numbers(2, seed=6),
            1.0,
            50.0,
        ),
    },
    generator=_random_update,
    hints=[
        "Take minus the log of this prior. The penalty is now the squared distance from `w_old`.",
        "Write the weights as `w_old` plus a change. In terms of the change, the objective is "
        "plain ridge. What are its targets?",
        "Fit ridge with no intercept to the residuals of `w_old`, and add `w_old` back.",
    ],
    mistakes={
        "`w_old` has no effect on your answer: your prior is still centred on 0.": _around_zero,
        "You added `w_old` to a fit of all of `y`, so what the old weights explain is counted "
        "twice.": (lambda X, y, w_old, sigma, tau: w_old + _around_zero(X, y, w_old, sigma, tau)),
        "That is the change in the weights. Return the weights themselves.": (
            lambda X, y, w_old, sigma, tau: _map_near(X, y, w_old, sigma, tau) - w_old
        ),
        "The noise plays no part in your λ. With the squared error, λ is σ²/τ² and not 1/τ².": (
            lambda X, y, w_old, _, tau: _map_near(X, y, w_old, 1, tau)
        ),
        "`sigma` and `tau` are standard deviations, and λ compares variances.": (
            lambda X, y, w_old, sigma, tau: _map_near(X, y, w_old, sigma**0.5, tau**0.5)
        ),
        "You shrink the weights towards minus `w_old`. Check the sign of its term.": (
            lambda X, y, w_old, sigma, tau: _map_near(X, y, -w_old, sigma, tau)
        ),
        "In your equations `w_old` lacks a factor. It must be multiplied by λ.": (
            lambda X, y, w_old, sigma, tau: _map_near(X, y, w_old * tau**2 / sigma**2, sigma, tau)
        ),
        "You fitted an intercept, and this model has none.": (
            lambda X, y, w_old, sigma, tau: _map_near(X - X.mean(axis=0), y, w_old, sigma, tau)
        ),
    },
    tolerance=THREE_DIGITS,
)
