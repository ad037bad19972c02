"""Optimizers for teaching: short loops that keep every point they visit.

Most work on J(θ) = L(θ) + λ·R(w), given `gradient(θ)` of the loss L alone. θ = (b, w) has shape
(D + 1,), and the intercept b is not penalized. With `intercept=False`, θ is just w.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike, Mask
from regcore.solvers.centring import centre
from regcore.solvers.lasso import soft_threshold

Gradient = Callable[[Array], ArrayLike]

# Stop a run this far out, while its squares still fit in a float.
ESCAPED = 1e100


@dataclass(frozen=True, eq=False)
class Trace:
    """`points[t]` is the position after t steps. The last one need not be an optimum.

    `escaped` says that the run was cut short because its next point lay beyond 1e100.
    """

    points: Array
    escaped: bool


@dataclass(frozen=True, eq=False)
class Intervals:
    """For each entry of θ, the slopes from `low` (on its left) to `high` (on its right)."""

    low: Array
    high: Array

    def contains(self, slope: float, *, tolerance: float = 0.0) -> Mask:
        """Whether each interval, widened by `tolerance` at both ends, holds this slope."""
        wanted = inputs.array("slope", slope, 0)
        tolerance = inputs.non_negative("tolerance", tolerance)
        return (self.low - tolerance <= wanted) & (wanted <= self.high + tolerance)


def gradient_descent(
    gradient: Gradient,
    start: ArrayLike,
    step_size: float,
    steps: int,
    *,
    lam: float = 0.0,
    intercept: bool = True,
) -> Trace:
    """R = ½‖w‖², as weight decay: θ ← (1 − ηλ)·θ − η·∇L. The learning rate η is `step_size`."""
    eta = inputs.positive("step_size", step_size)
    theta = inputs.array("start", start, 1)
    decay = 1 - eta * _strengths(lam, len(theta), intercept)

    def update(theta: Array, slope: Array, _: int) -> Array:
        return decay * theta - eta * slope

    return _iterate(update, gradient, theta, steps)


def subgradient_method(
    gradient: Gradient,
    start: ArrayLike,
    step_size: float,
    steps: int,
    *,
    lam: float = 0.0,
    intercept: bool = True,
    diminishing: bool = True,
) -> Trace:
    """R = ‖w‖₁: repeat θ ← θ − η·(∇L + λ·sign(w)). If `diminishing`, step t uses η/√t for η.

    If L has corners too, `gradient` may return any subgradient. A step can raise J.
    """
    eta = inputs.positive("step_size", step_size)
    theta = inputs.array("start", start, 1)
    lams = _strengths(lam, len(theta), intercept)

    def update(theta: Array, slope: Array, t: int) -> Array:
        rate = eta / t**0.5 if diminishing else eta
        subgradient = slope + lams * np.sign(theta)
        return theta - rate * subgradient

    return _iterate(update, gradient, theta, steps)


def proximal_gradient(
    gradient: Gradient,
    start: ArrayLike,
    step_size: float,
    steps: int,
    *,
    lam: float = 0.0,
    intercept: bool = True,
    shrink: Callable[[Array, float], ArrayLike] = soft_threshold,
) -> Trace:
    """R = ‖w‖₁: repeat θ ← θ − η·∇L, then w ← shrink(w, ηλ). Its zeros are exact.

    `shrink(z, c)` minimizes ½‖w − z‖² + c·R(w): soft thresholding, unless you pass another R's.
    """
    eta = inputs.positive("step_size", step_size)
    theta = inputs.array("start", start, 1)
    threshold = eta * inputs.non_negative("lam", lam)
    first_weight = 1 if intercept else 0

    def shrunk(w: Array) -> ArrayLike:
        return shrink(w, threshold)

    def update(theta: Array, slope: Array, _: int) -> Array:
        z = theta - eta * slope
        if len(z) > first_weight:
            z[first_weight:] = _evaluate("shrink", shrunk, z[first_weight:])
        return z

    return _iterate(update, gradient, theta, steps)


@inputs.refuse_overflow()
def coordinate_descent(X: ArrayLike, y: ArrayLike, lam: float, sweeps: int) -> Array:
    """The lasso's weights after each sweep from w = 0, a row each. The intercept is free.

    A sweep gives each weight in turn its best value while the others stand still. That is slow on
    strongly correlated columns, so ask `lasso_violation` whether the last row is optimal.
    """
    data = centre(X, y)
    lam = inputs.non_negative("lam", lam)
    sweeps = inputs.count("sweeps", sweeps, 0)
    w = np.zeros(data.X.shape[1])
    residual = data.y
    squares = np.sum(data.X**2, axis=0)
    points = [w.copy()]
    for _ in range(sweeps):
        for j in np.flatnonzero(squares):
            without_j = residual + w[j] * data.X[:, j]
            w[j] = soft_threshold(data.X[:, j] @ without_j, lam) / squares[j]
            residual = without_j - w[j] * data.X[:, j]
        points.append(w.copy())
    return np.array(points)


def l1_subdifferential(
    gradient: Gradient, theta: ArrayLike, *, lam: float, intercept: bool = True
) -> Intervals:
    """∂J for R = ‖w‖₁ and a smooth convex L. θ is optimal exactly when every interval holds 0."""
    theta = inputs.array("theta", theta, 1)
    slope = _evaluate("gradient", gradient, theta)
    lams = _strengths(lam, len(theta), intercept)
    left = np.where(theta > 0, 1, -1)
    right = np.where(theta < 0, -1, 1)
    return Intervals(slope + lams * left, slope + lams * right)


def _strengths(lam: float, size: int, intercept: bool) -> Array:
    """λ for each entry of θ, and 0 for the intercept."""
    lams = np.full(size, inputs.non_negative("lam", lam))
    if intercept:
        lams[0] = 0.0
    return lams


def _iterate(update: Callable[..., Array], gradient: Gradient, start: Array, steps: int) -> Trace:
    """Apply update(θ, ∇L, t) for t = 1, 2, … and record each point."""
    steps = inputs.count("steps", steps, 0)
    theta = start
    points = [start]
    for t in range(1, steps + 1):
        slope = _evaluate("gradient", gradient, theta)
        theta = update(theta, slope, t)
        if np.abs(theta).max() > ESCAPED:
            return Trace(np.array(points), escaped=True)
        points.append(theta)
    return Trace(np.array(points), escaped=False)


def _evaluate(name: str, function: Callable[[Array], ArrayLike], w: Array) -> Array:
    """Call the user's function on a copy of w, and insist on one number for each weight."""
    return inputs.vector(f"the result of {name}", function(w.copy()), len(w), "weights")
