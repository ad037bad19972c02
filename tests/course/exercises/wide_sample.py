"""Inputs that decide whether a mutant differs from the solution.

They follow the wording of each task, and share no code or seed with the exercises' generators. They
are larger and have heavier tails, other correlations, and a wider range of every parameter.
"""

import numpy as np


def spread(rng, decades=2):
    return float(10 ** rng.uniform(-decades, decades))


def strength(rng):
    return spread(rng, 3) if rng.random() < 0.85 else 0.0


def entries(rng, *shape):
    drawn = rng.standard_t(4, shape) * spread(rng, 0.7) + rng.normal(0, 2)
    return np.rint(drawn) if rng.random() < 0.25 else drawn


def data(rng, *, tall=False, rows=30, columns=9):
    while True:
        D = int(rng.integers(1, columns + 1))
        N = int(rng.integers(D + 3 if tall else 2, rows + 1))
        mixing = rng.uniform(-0.8, 0.8) ** np.abs(np.subtract.outer(range(D), range(D)))
        X = entries(rng, N, D) @ mixing if rng.random() < 0.7 else entries(rng, N, D)
        X = X * 10 ** rng.uniform(-0.5, 0.5, D)
        if np.linalg.cond(np.c_[np.ones(N), X]) < 300 and X.std(axis=0).min() > 0.01:
            return X, X @ entries(rng, D) * rng.integers(2) + entries(rng, N) + rng.normal(size=N)


def penalized(rng):
    X, y = data(rng)
    return X, y, strength(rng) if len(y) > X.shape[1] + 1 else spread(rng)


def logistic(rng, zeros=0.0):
    X, _, lam = penalized(rng)
    A = np.c_[np.ones(len(X)), X]
    theta = rng.normal(size=A.shape[1])
    theta *= rng.uniform(0, 8) / np.abs(A @ theta).max() * (rng.random(len(theta)) >= zeros)
    return A, (rng.random(len(X)) < rng.random()).astype(float), theta, lam
