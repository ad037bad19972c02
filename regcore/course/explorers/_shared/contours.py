"""Exact level curves of quadratics in two variables."""

import numpy as np
from numpy.typing import ArrayLike

from regcore.inputs import Array

_ANGLES = np.linspace(0, 2 * np.pi, 145)


def ellipses(hessian: Array, center: ArrayLike, heights: ArrayLike) -> tuple[Array, Array]:
    """The x and y of the curves where ½(w − center)ᵀH(w − center) has each height, a row each."""
    curvatures, directions = np.linalg.eigh(hessian)
    unit = directions / np.sqrt(curvatures) @ np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
    radii = np.sqrt(2 * np.atleast_1d(heights))[:, None]
    x, y = np.asarray(center, float)
    return x + radii * unit[0], y + radii * unit[1]
