"""The signals and the picture of lesson 19, and their blurred, noisy measurements."""

import numpy as np

from regcore.bases import gaussian
from regcore.inputs import Array

SIZE = 64
POSITIONS = np.arange(SIZE, dtype=float)
SIGNALS = {
    "Steps": np.repeat([0, 1, 0.3, 1, 0, 0.6, 0], [8, 12, 8, 4, 10, 14, 8]),
    "Smooth": np.exp(-(((POSITIONS - 20) / 9) ** 2)) + 0.6 * np.exp(-(((POSITIONS - 45) / 7) ** 2)),
}

_WORD = [
    "### ### ### # # ###",
    "#   # # #   # # #  ",
    "##  # # #   # # ###",
    "#   # # #   # #   #",
    "#   ### ### ### ###",
]


def blur_matrix(s: float) -> Array:
    """Each row is a Gaussian of width s, scaled to add up to 1."""
    bells = gaussian(POSITIONS, POSITIONS, s)
    return np.asarray(bells / bells.sum(axis=1, keepdims=True))


def with_noise(blurred: Array, sigma: float, seed: int) -> Array:
    return blurred + np.random.default_rng(seed).normal(0, sigma, blurred.shape)


def drawing() -> Array:
    """A house, a fence and the sun above a word, from 0 for paper to 1 for ink. Row 0 is on top."""
    row, column = np.indices((SIZE, SIZE))
    ink = np.zeros((SIZE, SIZE))
    ink[(row < 18) & (np.abs(column - 17.5) < row - 2)] = 1  # roof
    ink[18:38, 6:30] = 0.55  # wall
    ink[22:28, 9:15] = 0  # window
    ink[26:38, 19:26] = 0  # door
    ink[28:38, 34:61] = np.arange(27) % 6 < 3  # fence
    ink[np.hypot(row - 12, column - 49) < 6.5] = 0.4  # sun
    letters = np.array([[mark == "#" for mark in line] for line in _WORD])
    ink[44:59, 4:61] = np.kron(letters, np.ones((3, 3)))
    return ink
