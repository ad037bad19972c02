"""The SVM's dual problem: minimize ½aᵀQa − Σa, subject to 0 ≤ a ≤ 1 and y·a = 0.

Here a = α/C and Q[n, m] = C·y_n·y_m·K(x_n, x_m), so that the margins are Qa + b·y. The optimum is
where every row with a < 1 has a margin of at least 1, and every row with a > 0 at most 1.

An interior-point method comes close in a few dozen steps, whatever C is, but never touches a
bound. So we guess from its last step which rows are heading for one, put them there, solve for the
others, and keep that answer only if it meets the condition above.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from regcore._inputs import Array

MAX_STEPS = 150
EPSILON = float(np.finfo(float).eps)
# How far a margin may miss its condition: the aim, and the worst that rounding may excuse.
TOLERANCE, WORST_TOLERANCE = 1e-9, 1e-3


def solve_dual(Q: Array, y: Array) -> tuple[Array, float]:
    """The optimal a, with exact zeros and ones, and the intercept b. `y` holds −1 and +1."""
    for near, at_zero, at_one in _interior_points(Q, y):
        a = _settle(Q, y, near, at_zero, at_one)
        # Each row bounds b from one side, or from both if it is strictly between 0 and 1.
        on_margin = y * (1 - Q @ a)
        low = on_margin[np.where(y > 0, a < 1, a > 0)].max(initial=-np.inf)
        high = on_margin[np.where(y > 0, a > 0, a < 1)].min(initial=np.inf)
        balanced = abs(y @ a) <= 1e-12 * a.sum()
        if balanced and low - high <= TOLERANCE + _rounding(Q, a) <= WORST_TOLERANCE:
            return a, float(low + high) / 2
    raise RuntimeError(
        "svm did not converge: C times the kernel's values is too large for the margins to survive "
        "rounding. Standardize the features, or lower C, gamma or degree"
    )


def _interior_points(
    Q: Array, y: Array
) -> Iterator[tuple[Array, NDArray[np.bool_], NDArray[np.bool_]]]:
    """Once close, yield each step's a, and which of its entries are heading for 0 and for 1.

    Write each margin as 1 + surplus − slack. The optimum has a·surplus = 0 and (1 − a)·slack = 0.
    Newton's method aims those products at a small target, and the target shrinks.
    """
    sizes = np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    a, b, length = sizes.min() / sizes / 2, 0.0, 0.5
    excess = Q @ a - 1
    rooms = np.array([a, 1 - a])
    prices = np.maximum([excess, -excess], 0) + 1 + np.abs(excess).mean()  # surplus and slack
    for _ in range(MAX_STEPS):
        a, products = rooms[0], rooms * prices
        aims = max((1 - length) ** 2, 0.03) * products.mean() / rooms
        pull = 1 - Q @ a - b * y + aims[0] - aims[1]
        da, db = _newton_step(Q, (prices / rooms).sum(axis=0), y, pull, float(-y @ a))
        # Changes as shares of the present values, which must all stay positive.
        room_change = np.array([da, -da]) / rooms
        price_change = aims / prices - 1 - room_change
        length = 0.98 / max(0.98, -room_change.min(), -price_change.min())
        rooms, prices = rooms * (1 + length * room_change), prices * (1 + length * price_change)
        b += length * db
        if products.sum() <= (1e-7 + _rounding(Q, a)) * a.sum():
            at_zero, at_one = room_change < np.minimum(price_change, -0.25)
            yield rooms[0], at_zero, at_one


def _settle(
    Q: Array, y: Array, a: Array, at_zero: NDArray[np.bool_], at_one: NDArray[np.bool_]
) -> Array:
    """Fix some entries at their bounds, and move the rest until their margins are exactly 1."""
    scale = 1 + Q.diagonal().max()
    damping = 1e-11 * scale  # where many a are optimal, stay near this one
    dust = min(1e-12 * a.max(), TOLERANCE / 10 / scale)  # too little to move a margin
    while True:
        a = np.where(at_zero, 0.0, np.where(at_one, 1.0, a))
        free = ~(at_zero | at_one)
        if not free.any():
            return a
        pull = 1 - Q[free] @ a
        a[free] += _newton_step(Q[np.ix_(free, free)], damping, y[free], pull, float(-y @ a))[0]
        under, over = free & (a <= dust), free & (a >= 1 - dust)
        if not (under | over).any():
            return a
        at_zero, at_one = at_zero | under, at_one | over


def _newton_step(
    Q: Array, stiffness: Array | float, y: Array, pull: Array, imbalance: float
) -> tuple[Array, float]:
    """Solve (Q + diag(stiffness))·da + db·y = pull together with y·da = imbalance."""
    scale = 1 + Q.diagonal().max()  # so that rounding in Q cannot swamp the last equation
    system = np.empty((len(y) + 1, len(y) + 1), order="F")  # the order that LAPACK works in
    system[:-1, :-1], system[:-1, -1], system[-1] = Q.T, y, np.append(scale * y, 0.0)
    # Q is singular if points repeat or line up. A trace of ridge keeps the step finite.
    system[np.diag_indices(len(y))] += stiffness + len(y) * EPSILON * (1 + Q.diagonal())
    solution = np.linalg.solve(system, np.append(pull, scale * imbalance))
    return np.asarray(solution[:-1], float), float(solution[-1])


def _rounding(Q: Array, a: Array) -> float:
    """The error to expect in a margin. No |Q[n, m]| exceeds √(Q[n, n]·Q[m, m])."""
    sizes = np.sqrt(Q.diagonal())
    return float(4 * EPSILON * sizes.max() * (sizes @ a))
