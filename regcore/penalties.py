"""Penalties R(w): what a vector of weights costs."""

import numpy as np
from numpy.typing import ArrayLike

from regcore import _inputs

__all__ = ["l1", "l2", "norm"]


def l1(w: ArrayLike) -> float:
    """‖w‖₁ = Σ|w_j|, the lasso's penalty."""
    return float(np.abs(_inputs.array("w", w, 1)).sum())


def l2(w: ArrayLike) -> float:
    """½‖w‖² = ½Σw_j², ridge's penalty. The ½ makes its gradient w itself."""
    return float(np.square(_inputs.array("w", w, 1)).sum() / 2)


def norm(w: ArrayLike, p: float) -> float:
    """‖w‖_p = (Σ|w_j|^p)^(1/p), for a finite p ≥ 1."""
    sizes = np.abs(_inputs.array("w", w, 1))
    if _inputs.positive("p", p) < 1:
        raise ValueError(f"p must be at least 1 to give a norm, but is {p:g}")
    unit = sizes.max() or 1.0  # measured in its largest entry, no power overflows
    return float(unit * np.sum((sizes / unit) ** p) ** (1 / p))
