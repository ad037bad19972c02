"""Lesson 03."""

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import THREE_DIGITS, Array, Random

__all__ = ["errors", "fragility"]


def _errors(Phi: Array, y: Array, Phi_test: Array, y_test: Array) -> tuple[float, float]:
    fit = regcore.least_squares(Phi, y)
    train = np.mean((fit.predict(Phi) - y) ** 2)
    test = np.mean((fit.predict(Phi_test) - y_test) ** 2)
    return float(train), float(test)


def _split(N: int, N_test: int, D: int, seed: int) -> tuple[Array, Array, Array, Array]:
    Phi, y = samples.table(N + N_test, D, seed)
    return Phi[:N], y[:N], Phi[N:], y[N:]


def _scored(fit: regcore.Fit, Phi: Array, y: Array, Phi_test: Array, y_test: Array) -> list[float]:
    return [regcore.mse(y, fit.predict(Phi)), regcore.mse(y_test, fit.predict(Phi_test))]


def _fitted_twice(Phi: Array, y: Array, Phi_test: Array, y_test: Array) -> list[float]:
    return [_errors(*rows, *rows)[0] for rows in ((Phi, y), (Phi_test, y_test))]


def _fitted_on_both(Phi: Array, y: Array, Phi_test: Array, y_test: Array) -> list[float]:
    fit = regcore.least_squares(np.r_[Phi, Phi_test], np.r_[y, y_test])
    return _scored(fit, Phi, y, Phi_test, y_test)


def _summed(Phi: Array, y: Array, Phi_test: Array, y_test: Array) -> Array:
    return np.multiply(_errors(Phi, y, Phi_test, y_test), [len(y), len(y_test)])


def _random_split(rng: Random, size: int) -> Arguments:
    N, D = samples.shape(rng, size)
    N_test = samples.between(rng, 1, 2 * size + 1)
    Phi, y = samples.regression(rng, N, D)
    Phi_test = samples.values(rng, N_test, D)
    return Phi, y, Phi_test, samples.values(rng, N_test)


errors = Exercise(
    _errors,
    returns=["train", "test"],
    cases={
        "three points to fit and two to test": (
            np.array([[0.0], [1], [2]]),
            np.array([1.0, 5, 3]),
            np.array([[3.0], [4]]),
            np.array([4.0, 9]),
        ),
        "two bases": _split(6, 8, 2, seed=1),
        "a fit that hits every training point": _split(4, 6, 3, seed=2),
    },
    generator=_random_split,
    hints=[
        "There is only one fit, and it sees only `Phi` and `y`.",
        "`regcore.least_squares(Phi, y)` returns a fit whose `predict` takes any matrix with the "
        "same columns.",
        "For each of the two sets: predict, subtract the targets, square, and take the mean.",
    ],
    mistakes={
        "You fitted again on the test rows. That gives a second training error, and says nothing "
        "about data that the model has not seen.": _fitted_twice,
        "The test rows took part in the fit, so they are no longer unseen.": _fitted_on_both,
        "Your predictions leave out the intercept `b`.": (
            lambda *data: _scored(regcore.Fit(regcore.least_squares(*data[:2]).w, 0.0), *data)
        ),
        "Your fit has no intercept. Φ has no column of ones.": (
            lambda *data: _scored(regcore.least_squares(*data[:2], intercept=False), *data)
        ),
        "You took a square root. The error in this course is the mean of the squares itself.": (
            lambda *data: np.sqrt(_errors(*data))
        ),
        "Those are sums. Only means can be compared between sets of different sizes.": _summed,
        "You divided both sums by the number of training rows. The test set has its own size.": (
            lambda *data: _summed(*data) / len(data[1])
        ),
    },
    tolerance=THREE_DIGITS,
)


def _fragility(Phi: Array, y: Array) -> Array:
    w = regcore.least_squares(Phi, y).w
    moved = [regcore.least_squares(Phi, y + change).w for change in np.eye(len(y))]
    largest: Array = np.abs(np.array(moved) - w).max(axis=1)
    return largest


def _shifts(Phi: Array) -> Array:
    """Row n is the change in the weights when target n rises by 1."""
    return np.linalg.pinv(Phi - Phi.mean(axis=0)).T


def _random_bases(rng: Random, size: int) -> Arguments:
    Phi, y = samples.regression(rng, *samples.shape(rng, size))
    return np.round(Phi * rng.choice([0.1, 1, 10]), 2), y


fragility = Exercise(
    _fragility,
    returns=["shifts"],
    cases={
        "three points and one basis": (np.array([[0.0], [1], [5]]), np.array([1.0, 3, 2])),
        "three bases": samples.table(6, 3, seed=3),
        "small bases": samples.table(5, 2, seed=4, unit=0.001),
        "two nearly identical bases": (
            np.array([[1.0, 1.1], [2, 2], [3, 2.9], [4, 4.1], [6, 6]]),
            np.array([2.0, 1, 4, 3, 5]),
        ),
    },
    generator=_random_bases,
    hints=[
        "Fit once on `y` as it is, and keep those weights to compare with.",
        "For each row, copy `y`, add 1 to that one entry, and fit again.",
        "Subtract the first weights from the new ones, and keep the largest absolute value.",
    ],
    mistakes={
        "A weight that falls has moved too. Take absolute values, then the largest.": (
            lambda Phi, y: _shifts(Phi).max(axis=1)
        ),
        "Your changes to `y` accumulate. Each fit must start from the original targets.": (
            lambda Phi, y: np.abs(_shifts(Phi).cumsum(axis=0)).max(axis=1)
        ),
        "That is how large the new weights are, not how far they moved.": (
            lambda Phi, y: np.abs(regcore.least_squares(Phi, y).w + _shifts(Phi)).max(axis=1)
        ),
        "You counted the intercept among the weights.": (
            lambda Phi, y: np.abs(np.linalg.pinv(np.c_[np.ones(len(y)), Phi])).max(axis=0)
        ),
        "That is the length of the whole change. Report only the weight that moves most.": (
            lambda Phi, y: np.linalg.norm(_shifts(Phi), axis=1)
        ),
        "You have a number for each weight. The task asks for one for each target.": (
            lambda Phi, y: np.abs(_shifts(Phi)).max(axis=0)
        ),
    },
)
