"""Newton's step under an L1 penalty, which is smooth while no weight changes its sign."""

from collections.abc import Callable

import numpy as np

from regcore.inputs import Array, Mask, Rows


def l1_slope(gradient: Array, theta: Array, l1: Array | float) -> Array:
    """The slope once the penalty is added. At the corner of |θ| it cancels any gradient up to λ."""
    at_corner = np.minimum(np.maximum(-gradient, -l1), l1)
    return gradient + np.where(theta, np.copysign(l1, theta), at_corner)


def sparse_step(
    hessian: Callable[[Rows], Array], theta: Array, slope: Array, errors: Array, *, intercept: bool
) -> Array:
    """The zero weights with the steepest slopes become active. One that reaches 0 stops there.

    `hessian` takes the numbers of some weights. `errors` is each slope ÷ its tolerance.
    """
    moving = theta != 0
    if intercept:
        moving[0] = True
    moving[_entering(moving, slope, errors)] = True
    start = theta[moving]
    slope = slope[moving]
    signs = np.sign(np.where(start == 0, -slope, start))
    if intercept:
        signs[0] = 0.0  # it has no penalty, and so may pass through 0
    H = hessian(np.flatnonzero(moving))
    step = np.zeros(len(theta))
    step[moving] = _minimum_with_signs(H, start, slope, signs) - start
    return step


def _entering(moving: Mask, slope: Array, errors: Array) -> Rows:
    """The zero weights that start to move: those with the steepest slopes."""
    # A copy of a moving column has that column's error, and of several copies only one joins.
    least_error = max(2 * errors[moving].max(initial=0.0), 1)
    waiting = np.flatnonzero(errors > least_error)
    steepness = np.log(np.abs(slope[waiting])).round(9)
    _, weakest_first = np.unique(steepness, return_index=True)
    most = max(10, moving.sum() // 2)
    return waiting[weakest_first[-most:]]


def _minimum_with_signs(H: Array, start: Array, slope: Array, signs: Array) -> Array:
    """Head for the quadratic's minimum. A weight that would lose its sign is fixed at 0."""
    end = start.copy()
    free = np.ones(len(start), bool)
    while True:
        downhill = H @ (start - end) - slope
        move = np.zeros(len(start))
        move[free] = solve(H[free][:, free], downhill[free])
        crossing = np.flatnonzero(signs * (end + move) < 0)
        if len(crossing) == 0:
            return end + move
        reach = -end[crossing] / move[crossing]
        end += reach.min() * move
        stopped = crossing[reach == reach.min()]
        end[stopped] = 0.0
        free[stopped] = False


def solve(H: Array, target: Array) -> Array:
    """Solve in units that give H a diagonal of ones, raised slightly in case columns repeat."""
    units = np.sqrt(H.diagonal())
    units[units == 0] = 1.0
    scaled = H / units / units[:, None]
    np.fill_diagonal(scaled, 1 + 1e-14)
    return np.asarray(np.linalg.solve(scaled, target / units) / units, float)
