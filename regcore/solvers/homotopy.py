"""The steps of the lasso's homotopy method: find the next knot, and move to it."""

from collections.abc import Iterable

import numpy as np

from regcore.inputs import Array
from regcore.solvers.centring import Centred
from regcore.solvers.newton import l1_slope
from regcore.solvers.svd import EMPTY, singular

# Every knot is checked: its optimality conditions hold to this times λ, or to rounding error.
TOLERANCE = 5e-7
# A correlation below this times ‖x_j‖·‖y‖ is rounding error. That keeps dependent columns out.
ROUNDING = 1e-14
# If a knot fails that check, the path still tries to reach this share of λ_max.
FALLBACK = 1e-4


class Homotopy:
    """The optimal weights `w` at a falling `lam`. It starts at λ_max, with no active column."""

    def __init__(self, data: Centred) -> None:
        self.X = data.X
        self.y = data.y
        self.active = _ActiveColumns(data.X)
        self.w = np.zeros(self.X.shape[1])
        self.signs = np.zeros(self.X.shape[1])  # the sign of an inactive column is 0
        self.residual = self.y
        self.correlations = self.y @ self.X
        self.lam_max = float(np.abs(self.correlations).max(initial=0.0))
        self.lam = self.lam_max
        self.lengths = np.linalg.norm(self.X, axis=0)
        self.y_length = np.linalg.norm(self.y)
        self.noise = ROUNDING * self.y_length * self.lengths + EMPTY * self.lam_max
        self.seen_signs: set[bytes] = set()

    def next_knot(self, direction: Array, final_residual: Array) -> tuple[int, float, float]:
        """The first column to enter or leave, its new sign, and the ratio that locates its knot."""
        final = final_residual @ self.X
        active = self.signs != 0
        slack = self.lam - np.sign(final) * self.correlations
        slack[slack <= self.noise] = 0.0
        # The ratio: a column's distance from breaking its condition ÷ its overshoot at λ = 0.
        distance = np.where(active, self.signs * self.w, slack)
        overshoot = np.where(active, -self.signs * (self.w + direction), np.abs(final))
        breaks = overshoot > np.where(active, 0.0, self.noise)
        ratios = np.divide(distance, overshoot, out=np.full(len(final), np.inf), where=breaks)
        j = int(ratios.argmin())  # in a tie always the first, a rule that cannot cycle
        sign = 0.0 if active[j] else np.sign(final[j])
        return j, sign, float(ratios[j])

    def advance(self, direction: Array, j: int, sign: float, ratio: float, lam_min: float) -> None:
        """Move to the knot and give column j its new sign, unless `lam_min` comes first."""
        knot = self.lam / (1 + ratio)
        signs = self.signs.copy()
        signs[j] = sign
        repeated = signs.tobytes() in self.seen_signs  # only rounding repeats signs
        if knot > lam_min and not repeated:
            step = ratio / (1 + ratio) * direction
            if self._try_move(step, knot, signs):
                self.seen_signs.add(signs.tobytes())
                if sign:
                    self.active.add(j)
                else:
                    self.active.remove(j)
                return
        if knot <= lam_min and self._stop_at(lam_min, direction):
            return
        if self.active.reflected:  # that is quick but gathers rounding errors, so try a fresh basis
            self.active = _ActiveColumns(self.X, np.flatnonzero(self.signs))
            return
        stop = FALLBACK * self.lam_max  # a knot that failed may lie far below
        if max(knot, lam_min) <= stop < self.lam and self._stop_at(stop, direction):
            return
        raise singular(f"rounding errors end the lasso's path at {self.lam:g}")

    def _stop_at(self, lam: float, direction: Array) -> bool:
        return self._try_move((1 - lam / self.lam) * direction, lam, self.signs)

    def _try_move(self, step: Array, lam: float, signs: Array) -> bool:
        """Take the step only if it ends at the optimum for this λ."""
        w = self.w + step
        w[signs * w * self.lengths <= ROUNDING * self.y_length] = 0.0
        residual = self.y - self.X @ w
        correlations = residual @ self.X
        violations = abs(l1_slope(-correlations, w, lam)) - 100 * self.noise
        optimal = violations.max() <= TOLERANCE * lam
        if not optimal:
            return False
        self.w = w
        self.lam = lam
        self.signs = signs
        self.residual = residual
        self.correlations = correlations
        return True


class _ActiveColumns:
    """Least squares on a changing set of columns, by Gram–Schmidt.

    The rows of Q are an orthonormal basis of those columns, and weights T[i] predict Q[i]. The two
    lie side by side in `rows`, so that each step on Q is also taken on T.
    """

    def __init__(self, X: Array, columns: Iterable[int] = ()) -> None:
        self.X = X
        self.rows = np.zeros((len(X), sum(X.shape)))
        self.Q, self.T = np.hsplit(self.rows, [len(X)])
        self.count = 0
        self.reflected = False
        for j in columns:
            self.add(j)

    def add(self, j: int) -> None:
        i = self.count
        row = self.rows[i]
        q = self.Q[i]
        t = self.T[i]
        q[:] = self.X[:, j]
        t[:] = 0.0
        t[j] = 1.0
        for _ in range(2):  # the second pass removes the rounding errors of the first
            row -= (self.Q[:i] @ q) @ self.rows[:i]
        row /= (q @ q) ** 0.5
        self.count += 1

    def remove(self, j: int) -> None:
        """A reflection of the rows leaves only the last with a weight on column j, so it can go."""
        rows = self.rows[: self.count]
        mirror = self.T[: self.count, j].copy()
        mirror /= np.abs(mirror).max()  # so that its square cannot overflow
        mirror[-1] += np.copysign((mirror @ mirror) ** 0.5, mirror[-1])
        rows -= np.outer(mirror, 2 / (mirror @ mirror) * mirror @ rows)
        self.T[:, j] = 0.0
        self.count -= 1
        self.reflected = True

    def least_squares(self, target: Array) -> tuple[Array, Array]:
        """The D weights that come closest to `target`, and their residual."""
        Q = self.Q[: self.count]
        T = self.T[: self.count]
        overlap = Q @ target
        return overlap @ T, target - overlap @ Q
