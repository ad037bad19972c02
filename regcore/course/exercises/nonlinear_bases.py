"""Lesson 02."""

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import THREE_DIGITS, Array, Random

__all__ = ["gaussian", "seasons"]


def _gaussian(x: Array, centers: Array, s: float) -> Array:
    distances = x[:, None] - centers
    return np.exp(-(distances**2) / s**2)


def _random_bases(rng: Random, size: int) -> Arguments | None:
    x = samples.values(rng, samples.between(rng, 1, size + 2))
    centers = samples.values(rng, samples.between(rng, 1, size + 2))
    arguments = x, centers, samples.positive(rng, 0.3, 6)
    return arguments if samples.clear_of_zero(_gaussian(*arguments)) else None


gaussian = Exercise(
    _gaussian,
    returns=["Phi"],
    cases={
        "three inputs and two centres": (np.array([0.0, 1, 3]), np.array([0.0, 2]), 2.0),
        "as many centres as inputs": (samples.numbers(3, seed=1), np.array([-1.0, 0, 2]), 1.5),
        "a single thin basis function": (samples.numbers(4, seed=2), np.array([0.5]), 0.7),
    },
    generator=_random_bases,
    ready_made={"regcore": ["gaussian"]},
    lesson_solvers={"gaussian": ["x", "centers", "s"]},
    hints=[
        "Start with the table of differences: a row for each input, a column for each centre.",
        "`x[:, None]` is a column. Subtract the row of centres from it, and NumPy forms every "
        "pair. Two loops also work.",
        "Divide the differences by the width, square them, change the sign, and apply `np.exp`.",
    ],
    mistakes={
        "There is a ½ in your exponent, as in the normal density. Our Gaussian basis has none, "
        "so yours is √2 times as wide.": lambda x, centers, s: _gaussian(x, centers, 2**0.5 * s),
        "That is the normal density, with a ½ in its exponent and an area of 1. Our Gaussian "
        "basis has no ½, and its height is 1.": lambda x, centers, s: (
            _gaussian(x, centers, 2**0.5 * s) / (s * np.sqrt(2 * np.pi))
        ),
        "The distance is squared, but the width is not.": (
            lambda x, centers, s: _gaussian(x, centers, s**0.5)
        ),
        "Your bases get thinner as `s` grows. Divide by the width instead of multiplying.": (
            lambda x, centers, s: _gaussian(x, centers, 1 / s)
        ),
        "The width has no effect on your bases.": lambda x, centers, s: _gaussian(x, centers, 1),
        "Your values grow away from the centre. Is the minus sign missing, or inside the square?": (
            lambda x, centers, s: 1 / _gaussian(x, centers, s)
        ),
        "You divided the whole basis function by s², which changes its height. The width belongs "
        "inside the exponent.": lambda x, centers, s: _gaussian(x, centers, 1) / s**2,
        "You added a column of ones. Φ holds only the bases: the solver fits the intercept.": (
            lambda x, centers, s: np.c_[np.ones(len(x)), _gaussian(x, centers, s)]
        ),
    },
)


def _seasons(x: Array, y: Array, x_new: Array, period: float, K: int) -> Array:
    angles = 2 * np.pi * np.outer(np.r_[x, x_new], np.arange(1, K + 1)) / period
    Phi = np.hstack([np.sin(angles), np.cos(angles)])
    return regcore.least_squares(Phi[: len(x)], y).predict(Phi[len(x) :])


def _waves(x: Array, period: float, K: int) -> Array:
    """K columns of sines, then K of cosines."""
    angles = 2 * np.pi * np.outer(x, np.arange(1, K + 1)) / period
    return np.hstack([np.sin(angles), np.cos(angles)])


def _with_columns(x: Array, y: Array, x_new: Array, period: float, K: int, kept: slice) -> Array:
    Phi = _waves(x, period, K)[:, kept]
    Phi_new = _waves(x_new, period, K)[:, kept]
    return regcore.least_squares(Phi, y).predict(Phi_new)


def _no_intercept(x: Array, y: Array, x_new: Array, period: float, K: int) -> Array:
    fit = regcore.least_squares(_waves(x, period, K), y, intercept=False)
    return fit.predict(_waves(x_new, period, K))


def _random_seasons(rng: Random, size: int) -> Arguments | None:
    K = samples.between(rng, 1, min(size, 4))
    period = samples.positive(rng, 0.8, 30)
    x = np.round(period * rng.uniform(-1, 2, 2 * K + samples.between(rng, 2, 2 * size + 1)), 1)
    if np.linalg.cond(np.c_[np.ones(len(x)), _waves(x, period, K)]) > 20:
        return None
    x_new = np.round(period * rng.uniform(-2, 4, samples.between(rng, 1, size + 1)), 1)
    arguments = x, samples.values(rng, len(x)), x_new, period, K
    return arguments if samples.clear_of_zero(_seasons(*arguments)) else None


seasons = Exercise(
    _seasons,
    returns=["predictions"],
    cases={
        "four seasons and one pair of bases": (
            np.array([0.0, 1, 2, 3]),
            np.array([1.0, 6, 9, 4]),
            np.array([4.0, 5, 6]),
            4.0,
            1,
        ),
        "ten months and two pairs": (
            np.arange(10.0),
            samples.numbers(10, seed=3),
            np.r_[11.0, 30],
            12,
            2,
        ),
        "uneven inputs": (
            samples.numbers(14, seed=4),
            samples.numbers(14, seed=5),
            samples.numbers(3, seed=6),
            2.5,
            3,
        ),
    },
    generator=_random_seasons,
    hints=[
        "Write a helper that turns any inputs into a matrix with 2K columns. You need it twice.",
        "`np.outer(x, np.arange(1, K + 1))` holds every product of an input and a j. Turn those "
        "into angles, and put their sines and cosines side by side with `np.hstack`.",
        "Fit `regcore.least_squares` on the matrix for `x`. Then call the fit's `predict` on the "
        "matrix for `x_new`.",
    ],
    mistakes={
        "Your bases repeat too slowly. In one period the angle must grow by 2π.": (
            lambda x, y, x_new, period, K: _seasons(x, y, x_new, 2 * np.pi * period, K)
        ),
        "The last pair of bases is missing. j runs from 1 to K, but `range(1, K)` ends at K − 1.": (
            lambda x, y, x_new, period, K: _seasons(x, y, x_new, period, K - 1)
        ),
        "You used only sines. Without the cosines, the fit cannot shift left or right.": (
            lambda x, y, x_new, period, K: _with_columns(x, y, x_new, period, K, slice(K))
        ),
        "Your fit has no intercept, so its mean over one period is always 0.": _no_intercept,
        "Those are the predictions at the training inputs. `x_new` needs a matrix of its own.": (
            lambda x, y, x_new, period, K: _seasons(x, y, x, period, K)
        ),
    },
    tolerance=THREE_DIGITS,
)
