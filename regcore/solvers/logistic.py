"""Logistic regression with an L2 or an L1 penalty, by Newton's method."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike, Labels, Rows
from regcore.results import Named
from regcore.solvers.centring import centre
from regcore.solvers.newton import l1_slope, solve, sparse_step

MAX_STEPS = 500
# A slope is a sum over the examples, whose terms cancel at the optimum. Relative to those
# terms it must fall below the first tolerance, or the second where rounding errors prevent that.
TOLERANCE = 1e-12
WORST_TOLERANCE = 1e-8


@dataclass(frozen=True, eq=False)
class LogisticFit(Named):
    """P(y = classes[1] | x) = 1 / (1 + exp(−(w·x + b))). The larger label is the positive class."""

    w: Array
    b: float
    classes: Labels

    def decision(self, X: ArrayLike) -> Array:
        """The log-odds w·x + b of the positive class."""
        X = inputs.features(X, len(self.w), self.names)
        return X @ self.w + self.b

    def probability(self, X: ArrayLike) -> Array:
        return _sigmoid(self.decision(X))

    def predict(self, X: ArrayLike) -> Labels:
        positive = self.decision(X) > 0
        return np.asarray(self.classes[positive.astype(int)])


@inputs.refuse_overflow()
def logistic(
    X: ArrayLike, y: ArrayLike, lam: float, penalty: str = "l2", *, start: LogisticFit | None = None
) -> LogisticFit:
    """Minimize Σ log(1 + exp(−y(w·x + b))) + λ·R(w), for X (N, D) and two labels y (N,), as ±1.

    R(w) is ½‖w‖² for "l2" and ‖w‖₁ for "l1". At λ = 0 the classes must overlap.

    With θ = (b, w) and a row y·(1, x) in A for each example, the margins are Aθ. Newton's method
    repeats θ ← θ − Hessian⁻¹·gradient, from θ = 0 or from the fit `start`.
    """
    problem = _Problem(X, y, lam, penalty)
    A = problem.A
    lams = problem.lams
    theta = problem.parameters(start)
    for _ in range(MAX_STEPS):
        p = _sigmoid(-(A @ theta))  # the probability of the wrong class, for each example
        gradient = -A.T @ p
        B = A.T * np.sqrt(p * (1 - p))  # the Hessian of the loss is B·Bᵀ
        if problem.sparse:
            slope = l1_slope(gradient, theta, lams)
            errors = problem.relative(slope, p) / TOLERANCE
            step = sparse_step(partial(_hessian, B), theta, slope, errors, intercept=True)
        else:
            slope = gradient + lams * theta
            step = solve(B @ B.T + np.diag(lams), -slope)
        if problem.is_optimal(theta, step, slope, p):
            return problem.fit(theta)
        theta = problem.line_search(theta, step, slope, p)
    raise RuntimeError(
        f"logistic did not converge in {MAX_STEPS} steps. The usual cause is nearly "
        "collinear columns, such as one quantity in two units: drop one, or raise lam"
    )


@inputs.refuse_overflow()
def logistic_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, penalty: str = "l2"
) -> list[LogisticFit]:
    """`logistic` at each λ, in the order given. Each starts from the fit at the next larger λ."""
    lams = inputs.strengths("lams", lams)
    problem = _Problem(X, y, lams.min(), penalty)
    fit = None
    fits = {}
    for lam in np.unique(lams)[::-1]:
        fit = logistic(problem.columns, y, lam, penalty, start=fit)
        fits[lam] = problem.fit(np.r_[fit.b, fit.w])
    return [fits[lam] for lam in lams]


class _Problem:
    """The checked and centred data, and the safeguards of Newton's method."""

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float, penalty: str) -> None:
        signs, self.classes = inputs.labels(y)
        self.lam = inputs.non_negative("lam", lam)
        if penalty not in ("l1", "l2"):
            raise ValueError(f'penalty must be "l1" or "l2", but is {penalty!r}')
        self.data = centre(X, signs)
        self.sparse = penalty == "l1" and self.lam > 0
        X = self.data.X
        self.basis = None
        # Under L2, w is a mix of the N rows, so N coordinates suffice. Huge columns forbid that.
        wide = X.shape[1] > len(X)
        if penalty == "l2" and wide and np.abs(X).max() < 1e6 * self.lam**0.5:
            self.basis = np.linalg.qr(X.T).Q
            X = X @ self.basis
        self.columns = X
        self.A = signs[:, None] * np.column_stack([np.ones(len(X)), X])
        self.sizes = np.abs(self.A)
        self.lams = np.r_[0.0, np.full(X.shape[1], self.lam)]

    def parameters(self, fit: LogisticFit | None) -> Array:
        if fit is None:
            return np.zeros(len(self.lams))
        w = inputs.vector("start.w", fit.w, len(self.data.x_mean), "columns of X")
        b = fit.b + self.data.x_mean @ w
        if self.basis is not None:
            w = w @ self.basis
        return np.append(b, w)

    def fit(self, theta: Array) -> LogisticFit:
        w = theta[1:] if self.basis is None else self.basis @ theta[1:]
        b = float(theta[0] - self.data.x_mean @ w)
        return LogisticFit(w, b, self.classes, names=self.data.names)

    def objective(self, theta: Array) -> float:
        margins = self.A @ theta
        loss = np.logaddexp(0.0, -margins).sum()
        penalties = np.abs(theta) if self.sparse else theta**2 / 2
        return float(loss + self.lams @ penalties)

    def relative(self, slope: Array, p: Array) -> Array:
        """Each slope as a share of the summed sizes of its terms."""
        return np.abs(slope) / np.maximum(p @ self.sizes, 1e-300)

    def is_optimal(self, theta: Array, step: Array, slope: Array, p: Array) -> bool:
        if self.lam == 0 and (_separates(self.A @ theta) or _separates(self.A @ step)):
            raise ValueError(
                "the classes are separable, so at lam = 0 no finite optimum exists: "
                "larger weights always lower the loss. Use lam > 0"
            )
        tolerance = min(TOLERANCE + self._rounding(theta, p) / p.sum(), WORST_TOLERANCE)
        if self.relative(slope, p).max() > tolerance:
            return False
        # Without a penalty, a small slope can still lead far.
        return self.lam > 0 or bool(-slope @ step <= TOLERANCE * self.objective(theta))

    def line_search(self, theta: Array, step: Array, slope: Array, p: Array) -> Array:
        """The next θ. The step is halved until it gains a quarter of what its slope promises."""
        ceiling = self.objective(theta) * (1 + 1e-13) + self._rounding(theta, p)
        while self.objective(theta + step) > ceiling + slope @ step / 4:
            step = step / 2
        theta = theta + step
        if self.sparse:  # exact ties leave rounding errors in place of zeros
            penalized = self.lams > 0
            negligible = np.abs(theta) * self.sizes.max(axis=0) < 10 * TOLERANCE
            theta[penalized & negligible] = 0.0
        return theta

    def _rounding(self, theta: Array, p: Array) -> float:
        """How far rounded margins can move the loss."""
        return float(1e-15 * p @ self.sizes @ np.abs(theta))


def _hessian(B: Array, weights: Rows) -> Array:
    """The part of B·Bᵀ for these weights. Under L1 few weights move, so it is small."""
    part = B[weights]
    return np.asarray(part @ part.T)


def _separates(margins: Array) -> bool:
    """Whether this direction helps some example and harms none, so that the loss falls forever."""
    return bool(margins.max() > 1e-3 and margins.min() >= -1e-9 * margins.max())


def _sigmoid(z: Array) -> Array:
    return np.exp(-np.logaddexp(0.0, -z))
