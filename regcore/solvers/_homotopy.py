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
TOLERANCE = 5e-7
# A pull below this share of ‖x_j‖·‖y‖ is rounding error. That keeps dependent columns out.
ROUNDING = 1e-14


def violations(pull: Array, w: Array, lam: float) -> Array:
    """How far each pull x_jᵀ(y − Xw) is from λ·sign(w_j), or from [−λ, λ] where w_j is 0."""
    return np.asarray(np.maximum(np.abs(pull - lam * np.sign(w)) - lam * (w == 0), 0.0))


def compress(X: Array, y: Array) -> tuple[Array, Array]:
    """At most D rows with the same XᵀX and Xᵀy, so that the work at a knot does not grow with N."""
    if len(X) <= X.shape[1]:
        return X, y
    R = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
    return R[:-1, :-1], R[:-1, -1]


class ActiveColumns:
    """Least squares on a changing set of columns, by Gram–Schmidt.

    The rows of Q are an orthonormal basis of those columns, and weights T[i] predict Q[i]. The two
    lie side by side in `rows`, so that each step on Q is also taken on T.
    """

    def __init__(self, X: Array) -> None:
        self.X, self.rows = X, np.zeros((len(X), sum(X.shape)))
        self.Q, self.T = np.hsplit(self.rows, [len(X)])
        self.order: list[int] = []

    def add(self, j: int) -> None:
        i = len(self.order)
        row, q, t = self.rows[i], self.Q[i], self.T[i]
        q[:], t[:], t[j] = self.X[:, j], 0.0, 1.0
        for _ in range(2):  # the second pass removes the rounding errors of the first
            row -= (self.Q[:i] @ q) @ self.rows[:i]
        row /= (q @ q) ** 0.5
        self.order.append(j)

    def remove(self, j: int) -> None:
        i = self.order.index(j)
        self.order, later = self.order[:i], self.order[i + 1 :]
        for column in later:
            self.add(column)

    def fit(self, target: Array) -> tuple[Array, Array]:
        """The D weights that come closest to `target`, and their residual."""
        Q, T = self.Q[: len(self.order)], self.T[: len(self.order)]
        overlap = Q @ target
        return overlap @ T, target - overlap @ Q


def knots(X: Array, y: Array, lam_min: float) -> Iterator[tuple[float, Array]]:
    """(λ, w) at each knot, for X with no more rows than columns. Rounding may end them early."""
    w, signs = np.zeros((2, X.shape[1]))  # signs is ±1 on the active columns and 0 elsewhere
    columns, residual, pull = ActiveColumns(X), y, y @ X
    sizes, dust = np.linalg.norm(X, axis=0), ROUNDING * np.linalg.norm(y)
    noise, lam = dust * sizes, float(np.abs(pull).max(initial=0.0))
    yield lam, w
    seen = set()  # exact arithmetic never meets the same signs twice
    while lam > lam_min and signs.tobytes() not in seen:
        seen.add(signs.tobytes())
        move, last_residual = columns.fit(residual)
        last_pull = last_residual @ X

        # Each column has some room before its condition breaks, and the whole move may overshoot.
        active, slack = signs != 0, lam - np.sign(last_pull) * pull
        room = np.where(active, signs * w, slack * (slack > noise))
        overshoot = np.where(active, -signs * (w + move), np.abs(last_pull))
        breaks = overshoot > np.where(active, 0.0, noise)
        ratios = np.divide(room, overshoot, out=np.full(len(w), np.inf), where=breaks)
        j = int(ratios.argmin())  # in a tie always the first, a rule that cannot go in circles

        if (next_lam := lam / (1 + float(ratios[j]))) <= lam_min:
            w, lam = w + (1 - lam_min / lam) * move, lam_min
        else:
            w, lam = w + ratios[j] / (1 + ratios[j]) * move, next_lam
            (columns.remove if active[j] else columns.add)(j)
            signs[j] = 0.0 if active[j] else np.sign(last_pull[j])
        w[signs * w * sizes <= dust] = 0.0
        residual = y - X @ w
        pull = residual @ X
        if (violations(pull, w, lam) > TOLERANCE * lam + 100 * noise).any():
            return
        yield lam, w
