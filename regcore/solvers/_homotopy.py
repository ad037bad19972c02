"""Follow the lasso's weights from λ_max, where all are 0, down to a given λ.

While the same weights are non-zero, the optimality conditions are linear in λ. So as λ falls to 0
the weights head in a straight line for the least-squares fit on those columns. The line ends early,
at a knot, if a weight reaches 0 (its column leaves) or the pull on another column reaches ±λ (it
enters). XᵀX, which squares the condition number, is never formed.
"""

from collections.abc import Iterator

import numpy as np

from regcore._inputs import Array

# Every knot is checked: its optimality conditions hold to this share of λ, or to rounding error.
TOLERANCE = 1e-7
ROUNDING = 1e-14


def violations(pull: Array, w: Array, lam: float) -> Array:
    """How far each pull x_jᵀ(y − Xw) is from λ·sign(w_j), or from [−λ, λ] where w_j is 0."""
    return np.where(w == 0, np.maximum(np.abs(pull) - lam, 0.0), np.abs(pull - lam * np.sign(w)))


def compress(X: Array, y: Array) -> tuple[Array, Array]:
    """At most D rows with the same XᵀX and Xᵀy, so that the work at a knot does not grow with N."""
    if len(X) <= X.shape[1]:
        return X, y
    R = np.linalg.qr(np.column_stack([X, y]), mode="r")
    return R[:-1, :-1], R[:-1, -1]


def knots(X: Array, y: Array, lam_min: float) -> Iterator[tuple[float, Array]]:
    """(λ, w) at each knot. They stop short of `lam_min` if rounding errors take over."""
    w, signs = np.zeros((2, X.shape[1]))  # signs is ±1 on the active columns and 0 elsewhere
    pull, sizes, y_size = y @ X, np.linalg.norm(X, axis=0), np.linalg.norm(y)
    noise = ROUNDING * sizes * y_size
    lam = float(np.abs(pull).max(initial=0.0))
    yield lam, w
    seen = set()  # exact arithmetic never meets the same signs twice
    while lam > lam_min and signs.tobytes() not in seen:
        seen.add(signs.tobytes())
        active = signs != 0
        Q, R = np.linalg.qr(X[:, active])
        goal = np.zeros_like(w)
        goal[active] = np.linalg.solve(R, y @ Q)
        pull_at_goal = (y - Q @ (y @ Q)) @ X

        # Each column has some room before its condition breaks, and may overshoot it at the goal.
        room = np.where(active, signs * w, lam - np.sign(pull_at_goal) * pull)
        room[~active & (room < noise)] = 0.0
        overshoot = np.where(active, -signs * goal, np.abs(pull_at_goal))
        breaks = overshoot > np.where(active, 0.0, noise)
        odds = np.divide(room, overshoot, out=np.full_like(w, np.inf), where=breaks)
        j = odds.argmin()  # in a tie, always the first: that rule does not go round in circles

        if lam / (1 + odds[j]) <= lam_min:
            w, lam = goal + lam_min / lam * (w - goal), lam_min
        else:
            w, lam = w + odds[j] / (1 + odds[j]) * (goal - w), float(lam / (1 + odds[j]))
            w[j], signs[j] = 0.0, 0.0 if active[j] else np.sign(pull_at_goal[j])
        w[(signs * w <= 0) | (np.abs(w) * sizes <= ROUNDING * y_size)] = 0.0
        pull = (y - X @ w) @ X
        if np.any(violations(pull, w, lam) > TOLERANCE * lam + 100 * noise):
            return
        yield lam, w
