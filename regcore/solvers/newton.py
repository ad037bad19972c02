"""Newton's step under an L1 penalty, which is smooth while no weight changes its sign."""

from collections.abc import Callable

import numpy as np

from regcore.inputs import Array, Rows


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
    unpenalized = np.arange(len(theta)) < intercept
    moving = unpenalized | (theta != 0)
    # A copy of a moving column has that column's error, and of several copies only one joins.
    waiting = np.flatnonzero(errors > max(2 * errors[moving].max(initial=0.0), 1))
    weakest_first = np.unique(np.log(np.abs(slope[waiting])).round(9), return_index=True)[1]
    moving[waiting[weakest_first[-max(10, moving.sum() // 2) :]]] = True
    start = theta[moving]
    slope = slope[moving]
    signs = np.sign(np.where(start == 0, -slope, start)) * ~unpenalized[moving]
    H = hessian(np.flatnonzero(moving))
    end = start.copy()
    free = np.ones(len(start), bool)
    while True:
        move = np.zeros(len(start))
        move[free] = solve(H[free][:, free], (H @ (start - end) - slope)[free])
        if not len(crossing := np.flatnonzero(signs * (end + move) < 0)):
            break
        reach = -end[crossing] / move[crossing]
        end += reach.min() * move
        stopped = crossing[reach == reach.min()]
        end[stopped] = 0.0
        free[stopped] = False
    step = np.zeros(len(theta))
    step[moving] = end + move - start
    return step


def solve(H: Array, target: Array) -> Array:
    """Solve in units that give H a diagonal of ones, raised slightly in case columns repeat."""
    units = np.sqrt(H.diagonal())
    units[units == 0] = 1.0
    scaled = H / units / units[:, None]
    np.fill_diagonal(scaled, 1 + 1e-14)
    return np.asarray(np.linalg.solve(scaled, target / units) / units, float)
