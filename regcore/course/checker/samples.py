"""Small inputs for checks, in round numbers that a student can follow by hand.

`numbers` and `table` are for written cases. The functions that take `rng` are for generators.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
Random = np.random.Generator

# The tolerance for a task that says "minimize". A general optimizer with its default settings, such
# as `scipy.optimize.minimize`, is off by up to a few parts in 10,000 on these inputs.
THREE_DIGITS = 1e-3


def numbers(*shape: int, seed: int) -> Array:
    """Seeded draws with one decimal. Their mean is not 0, so that a lack of centring shows."""
    return np.round(np.random.default_rng(seed).normal(0.5, 1.5, shape), 1)


def table(N: int, D: int, seed: int, unit: float = 1) -> tuple[Array, Array]:
    """X, and a y that depends on it, with noise and an intercept. X is multiplied by `unit`.

    Rounding, clipping and added constants do little harm near 1, but show in other units.
    """
    X = numbers(N, D, seed=seed)
    y = np.round(X @ numbers(D, seed=seed + 100) + 3 + numbers(N, seed=seed + 200), 1)
    return X * unit, y


def confident() -> tuple[Array, Array, Array]:
    """A, y and theta for logistic regression. Clipping the scores or probabilities shows here."""
    A = np.c_[np.ones(6), [-28, -1, 0, 1, 2, 24]]
    return A, np.array([0.0, 1, 0, 0, 1, 1]), np.array([0.25, 0.5])


def between(rng: Random, low: int, high: int) -> int:
    """A whole number. Both ends are possible."""
    return int(rng.integers(low, high, endpoint=True))


def positive(rng: Random, low: float, high: float) -> float:
    """A number with two significant digits, spread evenly on a logarithmic scale."""
    return float(f"{low * (high / low) ** rng.random():.2g}")


def values(rng: Random, *shape: int) -> Array:
    """Draws around a centre of either sign. Sometimes they are whole, so ties and zeros occur."""
    return np.round(rng.normal(rng.uniform(-2, 2), 2, shape), rng.choice([0, 1, 1]))


def shape(rng: Random, size: int, *, wide: bool = False) -> tuple[int, int]:
    """N and D. Least squares has one solution, unless `wide` also allows too few rows for that."""
    D = between(rng, max(1, size - 2), size + 1)
    if wide and D > 1 and rng.random() < 0.35:
        return between(rng, 2, D), D
    return D + between(rng, 2, 2 * size + 1), D


def features(rng: Random, N: int, D: int) -> Array:
    """N ≥ 2 rows of columns that differ in mean and spread, and are often strongly correlated.

    None is constant or nearly a combination of others, so sound methods agree to many digits.
    """
    while True:
        correlation = rng.choice([0, 0.6, 0.8])
        shared = rng.normal(size=(N, 1))
        own = rng.normal(size=(N, D))
        X = np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own
        X = X * rng.choice([-3, -2, -1, 1, 2, 3], D) + rng.uniform(-2, 2, D)
        X = np.round(X, rng.choice([0, 1, 1]))
        d = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[: N - 1]
        if np.ptp(X, axis=0).all() and d[-1] > max(d[0] / 20, 0.3):
            return np.asarray(X)


def regression(rng: Random, N: int, D: int) -> tuple[Array, Array]:
    """X and y. The true weights and the intercept have either sign, and some weights are 0."""
    X = features(rng, N, D)
    w = values(rng, D) * (rng.random(D) < 0.8)
    return X, np.round(X @ w + rng.uniform(-8, 8) + rng.normal(0, rng.choice([0.5, 3]), N), 1)


def labels(rng: Random, N: int) -> Array:
    """Zeros and ones in any order and proportion, with at least one of each."""
    return rng.permutation(np.arange(N) < between(rng, 1, N - 1)).astype(float)


def clear_of_zero(*parts: Any) -> bool:
    """Whether no result is small by chance, which would make a relative tolerance too strict."""
    return not any(0 < np.abs(part).max() < 0.2 for part in parts)


def clear_minimum(scores: Any) -> bool:
    """Whether the lowest score is so far below the next that rounding cannot swap them."""
    lowest, second = np.sort(np.r_[scores, np.inf])[:2]
    return bool(second - lowest > 1e-4 * (abs(lowest) + 1e-3))
