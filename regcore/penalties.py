"""Penalties R(w): measures of the size of a vector of weights."""

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike

__all__ = ["l1", "l2", "norm", "power_sum", "threshold"]


def l1(w: ArrayLike) -> float:
    """‖w‖₁ = Σ|w_j|, the lasso's penalty."""
    w = inputs.array("w", w, 1)
    return float(np.abs(w).sum())


def l2(w: ArrayLike) -> float:
    """½‖w‖² = ½Σw_j², ridge's penalty. The ½ makes its gradient w itself."""
    w = inputs.array("w", w, 1)
    return float(np.square(w).sum() / 2)


def norm(w: ArrayLike, p: float) -> float:
    """‖w‖_p = (Σ|w_j|^p)^(1/p), for a finite p ≥ 1."""
    sizes = np.abs(inputs.array("w", w, 1))
    if inputs.positive("p", p) < 1:
        raise ValueError(f"p must be at least 1 to give a norm, but is {p:g}")
    unit = sizes.max() or 1.0  # measured in its largest entry, no power overflows
    return float(unit * np.sum((sizes / unit) ** p) ** (1 / p))


def power_sum(w: ArrayLike, p: float) -> float:
    """Σ|w_j|^p over the non-zero weights, for p ≥ 0. At p = 0 it counts them: the L0 penalty."""
    w = inputs.array("w", w, 1)
    p = inputs.non_negative("p", p)
    return float(np.sum(np.abs(w[w != 0]) ** p))


def threshold(z: ArrayLike, lam: float, p: float) -> Array:
    """The w that minimizes ½‖w − z‖² + λ·power_sum(w, p), for a vector z. A tie goes to 0.

    p = 0 is hard thresholding, p = 1 is soft thresholding, and p = 2 gives z/(1 + 2λ).
    """
    z = inputs.array("z", z, 1)
    lam = inputs.non_negative("lam", lam)
    p = inputs.non_negative("p", p)
    if p < 1:  # at |z| = cutoff a second minimum, at |w| = jump, draws level with the one at 0
        jump = (2 * lam * (1 - p)) ** (1 / (2 - p))
        cutoff = jump * (2 - p) / (2 - 2 * p)
    else:
        jump = 0.0
        cutoff = lam if p == 1 else 0.0
    size = np.abs(z)
    low = np.full_like(size, jump)
    high = size
    with np.errstate(all="ignore"):  # an infinite slope still has the right sign
        for _ in range(100):  # bisect for the zero of the slope, which rises from `jump` onwards
            middle = (low + high) / 2
            slope = middle - size + lam * p * middle ** (p - 1)
            rising = slope >= 0
            low = np.where(rising, low, middle)
            high = np.where(rising, middle, high)
    return np.where(size > cutoff, np.sign(z) * high, 0.0)
