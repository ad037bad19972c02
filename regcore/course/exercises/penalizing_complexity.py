"""Lesson 05."""

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import THREE_DIGITS, Array, Random

__all__ = ["priced_fit", "smooth_fit"]

_DOUBLED = "Your penalty is twice too strong. It has a ½, which differentiating cancels."
_HALVED = "Your penalty is half as strong as it should be. Differentiating cancels its ½."


def _priced_fit(X: Array, y: Array, lams: Array) -> tuple[Array, float]:
    A = np.column_stack([np.ones(len(y)), X])
    theta = np.linalg.solve(A.T @ A + np.diag([0, *lams]), A.T @ y)
    return theta[1:], theta[0]


def _with_added(X: Array, y: Array, added: Array) -> tuple[Array, float]:
    """Solve the normal equations for (b, w), with something added to their matrix."""
    A = np.column_stack([np.ones(len(y)), X])
    theta = np.linalg.solve(A.T @ A + added, A.T @ y)
    return theta[1:], theta[0]


def _random_strengths(rng: Random, size: int) -> Arguments | None:
    N, D = samples.shape(rng, size, wide=True)
    lams = np.array([samples.positive(rng, 0.1, 50) for _ in range(D)])
    if N > D:
        lams[rng.random(D) < 0.3] = 0
    arguments = *samples.regression(rng, N, D), lams
    return arguments if samples.clear_of_zero(*_priced_fit(*arguments)) else None


priced_fit = Exercise(
    _priced_fit,
    returns=["w", "b"],
    cases={
        "three rows, with one weight unpenalized": (
            np.array([[0.0, 1], [1, 3], [2, 2]]),
            np.array([1.0, 2, 6]),
            np.array([0.0, 3]),
        ),
        "three different strengths": (*samples.table(7, 3, seed=1), np.array([0.5, 4, 20])),
        "more weights than rows": (*samples.table(3, 4, seed=2), np.array([2.0, 0, 1, 5])),
        "small features": (*samples.table(6, 2, seed=5, unit=0.02), np.array([0, 0.001])),
    },
    generator=_random_strengths,
    ready_made={"regcore": ["weighted_ridge"]},
    hints=[
        "Start from lesson 01's normal equations, with a column of ones for the intercept.",
        "Each strength is added to one diagonal entry of AᵀA. `np.diag` turns a list into a "
        "diagonal matrix.",
        "That list needs one entry more than `lams`: a 0, in the place of the column of ones.",
    ],
    mistakes={
        "Each strength is on the wrong weight. The 0 must be in the same position as the column "
        "of ones.": lambda X, y, lams: _with_added(X, y, np.diag([*lams, 0])),
        "The intercept is penalized. Its penalty strength must be 0.": (
            lambda X, y, lams: _with_added(X, y, np.diag([1, *lams]))
        ),
        "The strengths were added to every row of the matrix. Add them only to its diagonal.": (
            lambda X, y, lams: _with_added(X, y, np.r_[0, lams])
        ),
        "There is no intercept in your fit. `b` must be free to move the fit up and down.": (
            lambda X, y, lams: (np.linalg.solve(X.T @ X + np.diag(lams), X.T @ y), 0.0)
        ),
        "Your strengths are squared. Only the weights are squared in the penalty.": (
            lambda X, y, lams: _priced_fit(X, y, lams**2)
        ),
        _DOUBLED: lambda X, y, lams: _priced_fit(X, y, 2 * lams),
        _HALVED: lambda X, y, lams: _priced_fit(X, y, lams / 2),
        "The strengths have no effect on your answer: this is least squares.": (
            lambda X, y, lams: regcore.least_squares(X, y)
        ),
    },
    tolerance=THREE_DIGITS,
)


def _smooth_fit(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    A = np.column_stack([np.ones(len(y)), X])
    G = np.diff(np.eye(A.shape[1])[1:], axis=0)  # G @ theta lists the differences w[j + 1] - w[j]
    theta = np.linalg.solve(A.T @ A + lam * G.T @ G, A.T @ y)
    return theta[1:], theta[0]


def _penalizing(X: Array, y: Array, lam: float, G: Array) -> tuple[Array, float]:
    """The fit under the penalty (λ/2)‖Gθ‖²."""
    return _with_added(X, y, lam * G.T @ G)


def _picks(X: Array) -> Array:
    """Row 0 picks the intercept out of θ, and row j picks weight j."""
    return np.eye(X.shape[1] + 1)


def _random_smoothing(rng: Random, size: int) -> Arguments | None:
    N, D = samples.shape(rng, size, wide=True)
    X, y = samples.regression(rng, N, D)
    if D < 2 or X.sum(axis=1).std() < 0.5:  # only the data can set the weights' common level
        return None
    lam = 0.0 if N > D and rng.random() < 0.15 else samples.positive(rng, 0.1, 100)
    return (X, y, lam) if samples.clear_of_zero(*_smooth_fit(X, y, lam)) else None


smooth_fit = Exercise(
    _smooth_fit,
    returns=["w", "b"],
    cases={
        "three rows with two weights": (
            np.array([[0.0, 1], [1, 3], [2, 2]]),
            np.array([1.0, 2, 6]),
            2.0,
        ),
        "four weights": (*samples.table(7, 4, seed=3), 5.0),
        "more weights than rows": (*samples.table(3, 5, seed=4), 0.5),
        "small features": (*samples.table(6, 3, seed=6, unit=0.02), 0.001),
    },
    generator=_random_smoothing,
    hints=[
        "Find a matrix G for which Gθ lists the D − 1 differences between neighbouring weights. "
        "Each row holds one −1 and one 1, and the intercept's column is all zeros.",
        "The penalty is then (λ/2)‖Gθ‖². That looks like a loss with G for A and targets of 0, "
        "so you know its gradient.",
        "Add λGᵀG to the matrix of the normal equations, in place of the diagonal matrix.",
    ],
    mistakes={
        "The intercept is penalized: one of your differences includes `b`.": (
            lambda X, y, lam: _penalizing(X, y, lam, np.diff(_picks(X), axis=0))
        ),
        "You also penalize the size of the first weight. There are only D − 1 differences.": (
            lambda X, y, lam: _penalizing(X, y, lam, np.diff(_picks(X)[1:], axis=0, prepend=0))
        ),
        "You also penalize the size of the last weight. There are only D − 1 differences.": (
            lambda X, y, lam: _penalizing(X, y, lam, np.diff(_picks(X)[1:], axis=0, append=0))
        ),
        "You penalize the sum of two neighbouring weights, not their difference.": (
            lambda X, y, lam: _penalizing(X, y, lam, _picks(X)[1:-1] + _picks(X)[2:])
        ),
        "You penalize the size of each weight, not the differences between weights.": regcore.ridge,
        "Your λ is squared. If it multiplies G, it enters GᵀG twice.": (
            lambda X, y, lam: _smooth_fit(X, y, lam**2)
        ),
        _DOUBLED: lambda X, y, lam: _smooth_fit(X, y, 2 * lam),
        _HALVED: lambda X, y, lam: _smooth_fit(X, y, lam / 2),
    },
    tolerance=THREE_DIGITS,
)
