"""Optimizers for teaching: short loops that keep every point they visit."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore import _inputs
from regcore._inputs import Array

__all__ = ["Trace", "gradient_descent"]

# Stop a run this far out, while its squares still fit in a float.
ESCAPED = 1e100


@dataclass(frozen=True, eq=False)
class Trace:
    """`points[t]` is the position after t steps. The last one need not be an optimum.

    `escaped` says that the run was cut short because its next point lay beyond 1e100.
    """

    points: Array
    escaped: bool


def gradient_descent(
    gradient: Callable[[Array], ArrayLike], start: ArrayLike, step_size: float, steps: int
) -> Trace:
    """Repeat w ← w − step_size·gradient(w), `steps` times."""
    step_size = _inputs.positive("step_size", step_size)
    return _iterate(lambda w, _: w - step_size * _evaluate("gradient", gradient, w), start, steps)


def _iterate(update: Callable[[Array, int], Array], start: ArrayLike, steps: int) -> Trace:
    """Apply update(w, t) for t = 0, 1, … and record each point."""
    points = [_inputs.array("start", start, 1)]
    for t in range(_inputs.count("steps", steps, 0)):
        w = update(points[-1], t)
        if np.abs(w).max() > ESCAPED:
            return Trace(np.array(points), escaped=True)
        points.append(w)
    return Trace(np.array(points), escaped=False)


def _evaluate(name: str, function: Callable[[Array], ArrayLike], w: Array) -> Array:
    """Call the user's function on a copy of w, and insist on one number for each weight."""
    value = _inputs.array(f"the result of {name}", function(w.copy()), 1)
    if value.shape != w.shape:
        raise ValueError(f"{name} returned {len(value)} values for {len(w)} weights")
    return value
