"""What the problems share: random data, rounded to keep handouts small, and tests for ties."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import regcore

Array = NDArray[np.float64]
Random = np.random.Generator

NO_INTERCEPT = "Your model has no intercept."
LASSO = r"$\frac12 \lVert Xw + b - y \rVert^2 + \lambda \lVert w \rVert_1$"
MEAN_LOSS = "Your λ acts too strongly by a factor of N, as if the loss were a mean. It is a sum."


def table(rng: Random, N: int, D: int, *, noise: float = 1.0) -> tuple[Array, Array]:
    """Correlated features whose means are not 0, and a target that depends on most of them."""
    X = rng.normal(size=(N, D)) + rng.normal(size=(N, 2)) @ rng.normal(0, 0.6, (2, D))
    X += rng.uniform(-1.5, 1.5, D)
    w = rng.normal(0, 1.5, D) * (rng.random(D) < 0.7)
    return X.round(2), (X @ w + rng.uniform(2, 6) + rng.normal(0, noise, N)).round(2)


def curve(rng: Random, x: Array, degree: int) -> Array:
    """A random polynomial on [−1, 1], in which the highest power matters."""
    weights = np.r_[rng.uniform(1, 4), rng.normal(size=degree - 1), rng.choice([-1, 1])]
    return np.asarray(np.cos(np.outer(np.arccos(x), np.arange(degree + 1))) @ weights)


def two_digits(number: float) -> float:
    return float(f"{number:.2g}")


def clear_minimum(scores: Any, gap: float = 0.02) -> int | None:
    """The position of the lowest positive score, if the next is higher by the fraction `gap`."""
    lowest, second = np.sort(scores)[:2]
    return int(np.argmin(scores)) if second > (1 + gap) * lowest else None


def positions(mask: Any) -> list[int]:
    return [int(position) for position in np.flatnonzero(mask)]


def clearly_selected(X: Array, y: Array, lam: float) -> list[int] | None:
    """The lasso's features, if they are the same at a λ that is 10% smaller or larger."""
    path = regcore.lasso_path(X, y, 0.9 * lam)
    selected = positions(path.at(lam).w)
    near_a_knot = np.any((path.lams > 0.901 * lam) & (path.lams < 1.1 * lam))
    return selected if 2 <= len(selected) <= X.shape[1] - 2 and not near_a_knot else None
