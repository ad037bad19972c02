"""Small inputs for checks, in round numbers that a student can follow by hand."""

import numpy as np

from regcore._inputs import Array


def numbers(*shape: int, seed: int) -> Array:
    """Seeded draws with one decimal. Their mean is not 0, so that a lack of centring shows."""
    return np.round(np.random.default_rng(seed).normal(0.5, 1.5, shape), 1)


def table(N: int, D: int, seed: int) -> tuple[Array, Array]:
    """X, and a y that depends on it, with noise and an intercept."""
    X = numbers(N, D, seed=seed)
    return X, np.round(X @ numbers(D, seed=seed + 100) + 3 + numbers(N, seed=seed + 200), 1)
