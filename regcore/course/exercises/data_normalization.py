"""Lesson 13."""

from collections.abc import Callable

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["raw_lasso", "scale"]


def _scale(X_train: Array, X: Array) -> Array:
    mean = X_train.mean(axis=0)
    sd = X_train.std(axis=0, ddof=1)
    constant = np.ptp(X_train, axis=0) == 0  # rounding can leave its sd just above 0
    X_scaled: Array = (X - mean) / np.where(constant, 1, sd)
    return X_scaled


def _learned_from(means: str, scales: str, ddof: int = 1) -> Callable[[Array, Array], Array]:
    """A scaler that takes each of its two statistics from the "train", "test" or "all" rows."""

    def scaler(X_train: Array, X: Array) -> Array:
        rows = {"train": X_train, "test": X, "all": np.r_[X_train, X]}
        sd = rows[scales].std(axis=0, ddof=ddof)
        return np.asarray((X - rows[means].mean(axis=0)) / np.where(sd == 0, 1, sd))

    return scaler


_LEAKS = {
    ("test", "test"): "Your scaler is fitted on the test rows: it scales `X` with its own means "
    "and standard deviations. Both must come from the training rows.",
    ("all", "all"): "Your scaler is fitted on the training and test rows together. That is "
    "data leakage: the test rows must not influence the scaler.",
    ("train", "test"): "The means are right, but the standard deviations are fitted on the test "
    "rows.",
    ("test", "train"): "The standard deviations are right, but the means are fitted on the test "
    "rows.",
}
_OVER_N = "Your variance divides by N, as NumPy does by default. We use N − 1: see `ddof`."


def _random_rows(rng: Random, size: int) -> Arguments:
    N, D = samples.shape(rng, size, wide=True)
    X_train = samples.features(rng, N, D)
    X = samples.values(rng, samples.between(rng, 1, size + 2), D)
    units = 10.0 ** rng.integers(-3, 4, D)
    X_train = X_train * units
    X = X * units
    constant = rng.random(D) < 0.2
    # A whole number has an exact mean, so a test for a deviation of exactly 0 passes too.
    X_train[:, constant] = samples.between(rng, -3, 3)
    X[:, constant] = samples.values(rng, len(X), int(constant.sum()))
    return X_train, X


scale = Exercise(
    _scale,
    returns=["X_scaled"],
    cases={
        "one feature": (np.array([[1.0], [3], [5]]), np.array([[3.0], [9]])),
        "features in different units": (
            samples.numbers(5, 2, seed=1) * [1, 100],
            samples.numbers(3, 2, seed=2) * [1, 100],
        ),
        "a column that is constant in training": (
            np.array([[0.0, 2], [2, 2], [4, 2]]),
            np.array([[1.0, 2], [6, 5]]),
        ),
    },
    generator=_random_rows,
    ready_made={"regcore": ["standardizer"], "sklearn": ["StandardScaler", "scale"]},
    hints=[
        "Compute each column's mean and standard deviation from `X_train` alone.",
        "`mean` and `std` take `axis=0` for one value per column, and `std` takes `ddof=1`.",
        "Use `np.where` to set the sd of each constant column to 1. Then subtract and divide.",
    ],
    mistakes={
        **{words: _learned_from(*rows) for rows, words in _LEAKS.items()},
        # NumPy's default is so common a slip that it must not hide a leak.
        **{f"{words} {_OVER_N}": _learned_from(*rows, ddof=0) for rows, words in _LEAKS.items()},
        _OVER_N: _learned_from("train", "train", ddof=0),
        "A column that is constant in training has standard deviation 0. You divide by it.": (
            lambda X_train, X: (X - X_train.mean(axis=0)) / X_train.std(axis=0, ddof=1)
        ),
        "You centre the columns, but you do not divide by their standard deviations.": (
            lambda X_train, X: X - X_train.mean(axis=0)
        ),
        "You use one mean and one standard deviation for all columns. Each needs its own.": (
            lambda X_train, X: (X - X_train.mean()) / X_train.std(ddof=1)
        ),
        "You return the training rows. Use them only to fit the scaler, and return `X` scaled.": (
            lambda X_train, X: _scale(X_train, X_train)
        ),
    },
)


def _raw_lasso(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    mean = X.mean(axis=0)
    sd = X.std(axis=0, ddof=1)
    fit = regcore.lasso((X - mean) / sd, y, lam)
    w = fit.w / sd
    return w, fit.b - mean @ w


def _converted(convert: Callable[..., tuple[Array, float]], ddof: int = 1) -> Callable[..., object]:
    """The standardized lasso, put back into raw units by `convert(w, b, mean, sd)`."""

    def attempt(X: Array, y: Array, lam: float) -> tuple[Array, float]:
        mean = X.mean(axis=0)
        sd = X.std(axis=0, ddof=ddof)
        fit = regcore.lasso((X - mean) / sd, y, lam)
        return convert(fit.w, fit.b, mean, sd)

    return attempt


def _in_units(units: list[float], N: int, seed: int) -> tuple[Array, Array]:
    X, y = samples.table(N, len(units), seed)
    return X * units, y


def _random_units(rng: Random, size: int) -> Arguments | None:
    N, D = samples.shape(rng, size)
    X, y = samples.regression(rng, N, D)
    lam = 0.0 if rng.random() < 0.1 else samples.positive(rng, 0.3, 40)
    arguments = X * 10.0 ** rng.integers(-2, 3, D), y, lam
    return arguments if samples.clear_of_zero(*_raw_lasso(*arguments)) else None


raw_lasso = Exercise(
    _raw_lasso,
    returns=["w", "b"],
    cases={
        "one feature": (np.array([[10.0], [20], [30]]), np.array([1.0, 2, 6]), 1.0),
        "features in different units": (*_in_units([1, 10, 0.1], 8, seed=1), 3.0),
        "no penalty": (*_in_units([10, 1], 5, seed=2), 0.0),
        "large features, which have small weights": (
            *samples.table(6, 2, seed=3, unit=10_000),
            1.0,
        ),
    },
    generator=_random_units,
    ready_made={"regcore": ["Standardizer.original_units"]},
    hints=[
        "Standardize `X`, and fit with `regcore.lasso`. That fit expects standardized rows.",
        "Its prediction is `b + sum(w * (x - mean) / sd)`. Expand this expression.",
        "Whatever multiplies `x` is the new weight. All the rest is the new intercept.",
    ],
    mistakes={
        "This is the lasso on the unscaled columns, so it depends on their units.": regcore.lasso,
        "This fit expects standardized rows. Convert it to the original units.": (
            _converted(lambda w, b, mean, sd: (w, b))
        ),
        "The weights are right, but `b` still expects centred rows. It must absorb the means.": (
            _converted(lambda w, b, mean, sd: (w / sd, b))
        ),
        "The weights are right, but `b` was corrected with the standardized weights.": (
            _converted(lambda w, b, mean, sd: (w / sd, b - mean @ w))
        ),
        "The weights are right, but the correction to `b` has the wrong sign.": (
            _converted(lambda w, b, mean, sd: (w / sd, b + mean @ (w / sd)))
        ),
        "You multiplied the weights by the standard deviations. Divide by them instead.": (
            _converted(lambda w, b, mean, sd: (w * sd, b - mean @ (w * sd)))
        ),
        _OVER_N: _converted(lambda w, b, mean, sd: (w / sd, b - mean @ (w / sd)), ddof=0),
    },
)
