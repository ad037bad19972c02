"""Basis functions. Each returns the design matrix Φ: a row for each input, a column for each basis.

None has a constant column, because the solvers fit the intercept themselves.
"""

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike

__all__ = ["gaussian", "polynomial", "polynomial_2d", "sigmoid"]


def polynomial(x: ArrayLike, degree: int) -> Array:
    """x, x², …, x^degree. Map x to [−1, 1] first, or the high powers dwarf the low ones."""
    degree = inputs.count("degree", degree, 0)
    x = inputs.array("x", x, 1)
    powers = np.arange(1, degree + 1)
    return np.power(x[:, None], powers, dtype=float)


def polynomial_2d(X: ArrayLike, degree: int) -> Array:
    """Every product x₁ⁱx₂ʲ with 1 ≤ i + j ≤ degree, lowest degrees first: x₁, x₂, x₁², x₁x₂, …"""
    X = inputs.array("X", X, 2)
    degree = inputs.count("degree", degree, 1)
    if X.shape[1] != 2:
        raise ValueError(f"X must have 2 columns, but has {X.shape[1]}")
    x1_powers = np.vander(X[:, 0], degree + 1, increasing=True)
    x2_powers = np.vander(X[:, 1], degree + 1, increasing=True)
    columns = []
    for total in range(1, degree + 1):
        for j in range(total + 1):
            columns.append(x1_powers[:, total - j] * x2_powers[:, j])
    return np.array(columns).T


def gaussian(x: ArrayLike, centers: ArrayLike, s: float) -> Array:
    """exp(−(x − μ)²/s²): a basis function of height 1 at each centre μ. The exponent has no ½."""
    return np.exp(-(_distances(x, centers, s) ** 2))


def sigmoid(x: ArrayLike, centers: ArrayLike, s: float) -> Array:
    """1 / (1 + exp(−(x − μ)/s)): a smooth step from 0 to 1 at each centre μ."""
    return np.exp(-np.logaddexp(0.0, -_distances(x, centers, s)))  # the same, without overflow


def _distances(x: ArrayLike, centers: ArrayLike, s: float) -> Array:
    """(x − μ)/s for every input and every centre."""
    x = inputs.array("x", x, 1)
    centers = inputs.array("centers", centers, 1)
    s = inputs.positive("s", s)
    return (x[:, None] - centers) / s
