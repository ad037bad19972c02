"""The example of lessons 11 and 12: 26 points on [−5, 5], of class 1 where x < 2."""

import numpy as np
from numpy.typing import ArrayLike

from regcore.inputs import Array

x = np.linspace(-5, 5, 26)
y = (x < 2).astype(float)
A = np.column_stack([np.ones_like(x), x])

# The largest curvature of the squared loss. The log loss never curves more than a quarter as much.
STEEPEST = float(np.linalg.eigvalsh(A.T @ A).max())


def sigmoid(z: ArrayLike) -> Array:
    return np.asarray((1 + np.tanh(np.asarray(z) / 2)) / 2)  # the same, without overflow


def log_loss(thetas: Array) -> Array:
    """The summed loss of each θ = (b, w) along the last axis."""
    return np.asarray(np.logaddexp(0, (1 - 2 * y) * (thetas @ A.T)).sum(axis=-1))


def gradient(theta: Array) -> Array:
    return np.asarray(A.T @ (sigmoid(A @ theta) - y))


def plane(b: Array, w: Array) -> Array:
    """Every θ = (b, w), laid out for `Panel.contours`."""
    return np.stack(np.meshgrid(b, w), axis=-1)
