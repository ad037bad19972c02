"""The p-values of least squares, and what selecting the features first does to them."""

from math import exp, lgamma, pi, sqrt

import numpy as np

from regcore import lasso_path
from regcore.inputs import Array, Rows

ROWS = 60
FEATURES = 50
MOST_KEPT = 10


def p_values(X: Array, y: Array) -> Array:
    """For each weight, the two-sided t-test of "its true value is 0", as statistics programs do."""
    A = np.column_stack([np.ones(len(y)), X])
    inverse = np.linalg.inv(A.T @ A)
    freedom = len(y) - A.shape[1]
    theta = inverse @ A.T @ y
    variance = np.sum((y - A @ theta) ** 2) / freedom
    standard_errors = np.sqrt(variance * np.diag(inverse))
    t = np.abs(theta / standard_errors)[1:]
    # The area under Student's density between −t and t.
    grid = np.linspace(0, t, 200)
    height = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi)
    density = height * (1 + grid**2 / freedom) ** (-(freedom + 1) / 2)
    return np.asarray(1 - 2 * np.trapezoid(density, grid, axis=0))


def selections(X: Array, y: Array) -> list[Rows]:
    """The lasso's features when it first has 1, 2, … MOST_KEPT of them."""
    lam_max = np.abs(X.T @ (y - y.mean())).max()
    W = lasso_path(X, y, 0.05 * lam_max).W
    kept = np.count_nonzero(W, axis=1)
    return [np.flatnonzero(W[np.argmax(kept >= M)]) for M in range(1, MOST_KEPT + 1)]


def of_any_features(rng: np.random.Generator) -> list[Array]:
    """As `on_noise`, for features that were chosen without looking at the target."""
    X = rng.normal(size=(ROWS, MOST_KEPT))
    y = rng.normal(size=ROWS)
    return [p_values(X[:, :M], y) for M in range(1, MOST_KEPT + 1)]


def on_noise(rng: np.random.Generator, *, split: bool) -> list[Array]:
    """One table of pure noise: the p-values for each number of features that the lasso keeps."""
    X = rng.normal(size=(ROWS, FEATURES))
    y = rng.normal(size=ROWS)
    select = slice(ROWS // 2) if split else slice(None)
    test = slice(ROWS // 2, None) if split else slice(None)
    return [p_values(X[test][:, kept], y[test]) for kept in selections(X[select], y[select])]
