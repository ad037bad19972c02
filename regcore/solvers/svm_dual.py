"""The SVM's dual problem: minimize ½aᵀQa − Σa, subject to 0 ≤ a ≤ 1 and y·a = 0.

Here a = α/C, and Q has been multiplied by C, so that the margins are Qa + b·y. The optimum is
where every row with a < 1 has a margin of at least 1, and every row with a > 0 at most 1.

An interior-point method comes close in a few dozen steps, whatever C is, but never touches a
bound. So we guess from its last step which rows are heading for one, put them there, solve for the
others, and keep that answer only if it meets the condition above.
"""

from collections.abc import Iterator

import numpy as np

from regcore.inputs import Array

MAX_STEPS = 150
EPSILON = float(np.finfo(float).eps)
# How far a margin may miss its condition: the target, and the worst that rounding may excuse.
TOLERANCE = 1e-9
WORST_TOLERANCE = 1e-3


def solve_dual(Q: Array, y: Array, C: float) -> tuple[Array, float]:
    """The optimal α, with exact values of 0 and C, and the intercept b. `y` holds −1 and +1."""
    if not C * float(Q.max()) < 1e100:
        raise ValueError("C times the kernel overflows: scale X down, or lower C, gamma or degree")
    Q = C * Q
    for guess in _interior_points(Q, y):
        a = _solve_between_bounds(Q, y, guess)
        # Each row bounds b from one side, or from both if it is strictly between 0 and 1.
        on_margin = y * (1 - Q @ a)
        bounds_below = np.where(y > 0, a < 1, a > 0)
        bounds_above = np.where(y > 0, a > 0, a < 1)
        low = on_margin[bounds_below].max(initial=-np.inf)
        high = on_margin[bounds_above].min(initial=np.inf)
        balanced = abs(y @ a) <= 1e-12 * a.sum()
        tolerance = TOLERANCE + _rounding(Q, a)
        if balanced and low - high <= tolerance <= WORST_TOLERANCE:
            return C * a, float(low + high) / 2
    raise RuntimeError(
        "svm did not converge: C times the kernel's values is too large for the margins to survive "
        "rounding. Standardize the features, or lower C, gamma or degree"
    )


def _interior_points(Q: Array, y: Array) -> Iterator[Array]:
    """Once close, yield each step's a, with the entries that are heading for 0 or 1 put there.

    Write each margin as 1 + surplus − slack. The optimum has a·surplus = 0 and (1 − a)·slack = 0.
    Newton's method moves those products towards a barrier parameter μ, which shrinks to 0.
    """
    sizes = np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    a = sizes.min() / sizes / 2
    b = 0.0
    length = 0.5
    excess = Q @ a - 1
    distances = np.array([a, 1 - a])  # to the two bounds, whose multipliers are surplus and slack
    multipliers = np.maximum([excess, -excess], 0) + 1 + np.abs(excess).mean()
    for _ in range(MAX_STEPS):
        a = distances[0]
        products = distances * multipliers
        mu = max((1 - length) ** 2, 0.03) * products.mean()
        barrier = mu / distances
        residual = 1 - Q @ a - b * y + barrier[0] - barrier[1]
        damping = (multipliers / distances).sum(axis=0)
        da, db = _newton_step(Q, damping, y, residual, float(-y @ a))
        # Changes relative to the present values, which must all stay positive.
        primal_change = np.array([da, -da]) / distances
        dual_change = barrier / multipliers - 1 - primal_change
        length = 0.98 / max(0.98, -primal_change.min(), -dual_change.min())
        distances = distances * (1 + length * primal_change)
        multipliers = multipliers * (1 + length * dual_change)
        b = b + length * db
        if products.sum() <= (1e-7 + _rounding(Q, a)) * a.sum():
            at_zero, at_one = primal_change < np.minimum(dual_change, -0.25)
            guess = np.minimum(distances[0], 1.0)
            guess[at_one] = 1.0
            guess[at_zero] = 0.0
            yield guess


def _solve_between_bounds(Q: Array, y: Array, a: Array) -> Array:
    """Move the entries that are not at a bound until their margins are exactly 1."""
    scale = 1 + Q.diagonal().max()
    damping = 1e-11 * scale  # where many a are optimal, stay near this one
    negligible = min(1e-12 * a.max(), TOLERANCE / 10 / scale)  # too little to move a margin
    free = (a > 0) & (a < 1)
    while free.any():
        residual = 1 - Q[free] @ a
        da, _ = _newton_step(Q[np.ix_(free, free)], damping, y[free], residual, float(-y @ a))
        a[free] += da
        under = free & (a <= negligible)
        over = free & (a >= 1 - negligible)
        if not (under | over).any():
            break
        a[under] = 0.0
        a[over] = 1.0
        free = (a > 0) & (a < 1)
    return a


def _newton_step(
    Q: Array, damping: Array | float, y: Array, residual: Array, imbalance: float
) -> tuple[Array, float]:
    """Solve (Q + diag(damping))·da + db·y = residual together with y·da = imbalance."""
    scale = 1 + Q.diagonal().max()  # so that rounding in Q cannot swamp the last equation
    system = np.empty((len(y) + 1, len(y) + 1), order="F")  # the order that LAPACK works in
    system[:-1, :-1] = Q.T
    system[:-1, -1] = y
    system[-1] = np.append(scale * y, 0.0)
    # Q is singular if points repeat or line up. A tiny ridge keeps the step finite.
    system[np.diag_indices(len(y))] += damping + len(y) * EPSILON * (1 + Q.diagonal())
    solution = np.linalg.solve(system, np.append(residual, scale * imbalance))
    return np.asarray(solution[:-1], float), float(solution[-1])


def _rounding(Q: Array, a: Array) -> float:
    """The error to expect in a margin. No |Q[n, m]| exceeds √(Q[n, n]·Q[m, m])."""
    sizes = np.sqrt(Q.diagonal())
    return float(4 * EPSILON * sizes.max() * (sizes @ a))
