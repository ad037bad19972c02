"""Made-up data, for which we know the truth."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regcore import inputs
from regcore.inputs import Array

TEST_POINTS = 1000
# Chosen so that seed 0, which every lesson opens with, is a typical sample and not a freak.
STREAM = 265


@dataclass(frozen=True, eq=False)
class Sample:
    """Training data, 1,000 test points at uniform inputs, and `truth(x)`, the mean of y at x."""

    x: Array
    y: Array
    x_test: Array
    y_test: Array
    truth: Callable[[Array], Array]


def wave(n: int = 100, *, sigma: float = 0.5, seed: int = 0, uniform: bool = False) -> Sample:
    """The running example: y = sin x + cos √x + noise, for x in [0, 10]."""
    return _noisy_curve(lambda x: np.sin(x) + np.cos(np.sqrt(x)), (0, 10), n, sigma, seed, uniform)


def line(n: int = 20, *, sigma: float = 0.5, seed: int = 0) -> Sample:
    """y = 1 + 2x + noise, for x in [0, 2]."""
    return _noisy_curve(lambda x: 1 + 2 * x, (0, 2), n, sigma, seed)


def parabola(n: int = 13, *, sigma: float = 0.3, seed: int = 0) -> Sample:
    """y = 1 + x − 2x² + noise, for x in [−1, 1]."""
    return _noisy_curve(lambda x: 1 + x - 2 * x**2, (-1, 1), n, sigma, seed)


def two_classes(n: int = 100, *, seed: int = 0) -> Sample:
    """Points in the square [−1, 1]², mostly of class 1 inside a tilted ellipse and 0 outside.

    `x` has shape (n, 2), and `truth` gives the probability of class 1.
    """

    def probability(X: Array) -> Array:
        x1, x2 = X.T
        return np.asarray(1 / (1 + np.exp(7 * (x1**2 - 0.8 * x1 * x2 + x2**2 - 0.5))))

    def draw(size: int) -> tuple[Array, Array]:
        X = rng.uniform(-1, 1, (size, 2))
        y = (rng.random(size) < probability(X)).astype(float)
        return X, y

    rng = np.random.default_rng(seed)
    X, y = draw(inputs.count("n", n, 2))
    X_test, y_test = draw(TEST_POINTS)
    return Sample(X, y, X_test, y_test, probability)


def _noisy_curve(
    truth: Callable[[Array], Array],
    domain: tuple[float, float],
    n: int,
    sigma: float,
    seed: int,
    uniform: bool = False,
) -> Sample:
    """Training inputs lie on a jittered grid, which leaves no large gap, unless `uniform`."""
    n = inputs.count("n", n, 2)
    sigma = inputs.non_negative("sigma", sigma)
    rng = np.random.default_rng([seed, STREAM])
    x = np.linspace(*domain, n)
    x[1:-1] += rng.uniform(-0.45, 0.45, n - 2) * (x[1] - x[0])
    if uniform:
        x = np.sort(rng.uniform(*domain, n))
    y = truth(x) + rng.normal(0, sigma, n)
    x_test = rng.uniform(*domain, TEST_POINTS)
    y_test = truth(x_test) + rng.normal(0, sigma, TEST_POINTS)
    return Sample(x, y, x_test, y_test, truth)
