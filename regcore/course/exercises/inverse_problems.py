"""Lesson 19."""

from collections.abc import Callable

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import THREE_DIGITS, Array, Random

__all__ = ["tikhonov", "total_variation"]


def _blur(N: int, D: int) -> Array:
    """Each row averages three neighbours. At the ends one is missing, so those add up to less."""
    return np.asarray(0.6 * np.eye(N, D) + 0.2 * (np.eye(N, D, 1) + np.eye(N, D, -1)))


def _random_measurements(rng: Random, N: int, D: int) -> tuple[Array, Array]:
    """An uneven blur, sometimes with negative entries, of a signal that has flat parts."""
    X = _blur(N, D) * rng.uniform(1, 3, (N, 1)) + rng.normal(0, rng.choice([0.1, 0.6]), (N, D))
    signal = np.cumsum(samples.values(rng, D) * (rng.random(D) < 0.6)) + rng.uniform(-3, 3)
    return X.round(1), (X @ signal + rng.normal(0, 0.5, N)).round(1)


def _tikhonov(X: Array, y: Array, lam: float, order: int) -> Array:
    Gamma = np.diff(np.eye(X.shape[1]), order, axis=0)
    return np.asarray(np.linalg.solve(X.T @ X + lam * Gamma.T @ Gamma, X.T @ y))


def _penalizing(
    matrix: Callable[[Array, int], Array],
) -> Callable[[Array, Array, float, int], Array]:
    """The right equations, with `matrix(identity, order)` in the place of Γ."""

    def solve(X: Array, y: Array, lam: float, order: int) -> Array:
        Gamma = matrix(np.eye(X.shape[1]), order)
        return np.asarray(np.linalg.solve(X.T @ X + lam * Gamma.T @ Gamma, X.T @ y), float)

    return solve


def _random_tikhonov(rng: Random, size: int) -> Arguments | None:
    order = samples.between(rng, 0, 3)
    D = max(order + 1, samples.between(rng, size, size + 2))
    X, y = _random_measurements(rng, samples.between(rng, max(2, D - 2), D + 2), D)
    lam = samples.positive(rng, 0.02, 50) if rng.random() < 0.9 else 0.0
    d = np.linalg.svd(np.r_[X, lam**0.5 * np.diff(np.eye(D), order, axis=0)], compute_uv=False)
    if d[-1] <= d[0] / 100 or len(d) < D:
        return None
    return (X, y, lam, order) if samples.clear_of_zero(_tikhonov(X, y, lam, order)) else None


tikhonov = Exercise(
    _tikhonov,
    returns=["w"],
    cases={
        "two values with no blur, and order 1": (np.eye(2), np.array([1.0, 5]), 0.5, 1),
        "three blurred values, and order 0": (_blur(3, 3), np.array([1.0, 4, 2]), 0.2, 0),
        "five blurred values, and order 2": (_blur(5, 5), samples.numbers(5, seed=1), 3.0, 2),
        "fewer measurements than values": (_blur(3, 5), samples.numbers(3, seed=2), 0.4, 1),
    },
    generator=_random_tikhonov,
    hints=[
        "First build the matrix Γ. It has a column for each value of the signal, and `order` "
        "fewer rows than columns.",
        "Γ is what you get by taking differences between the rows of the identity matrix, `order` "
        "times. See the arguments `n` and `axis` of `np.diff`.",
        "Solve the equations of ridge, with `Gamma.T @ Gamma` in the place of the identity matrix.",
    ],
    mistakes={
        "`order` has no effect on your answer: this is ridge.": _penalizing(lambda eye, _: eye),
        "You always penalize first differences. Take differences `order` times.": _penalizing(
            lambda eye, _: np.diff(eye, axis=0)
        ),
        "You subtract values that are `order` positions apart. For order 2, take the differences "
        "of the differences.": _penalizing(
            lambda eye, order: eye[order:] - eye[:-order] if order else eye
        ),
        "Your Γ is square, so it also compares the first value with 0. Keep only the rows that "
        "compare values of the signal.": _penalizing(
            lambda eye, order: np.linalg.matrix_power(eye - np.eye(len(eye), k=-1), order)
        ),
        "Your Γ is square, so it also compares the last value with 0. Keep only the rows that "
        "compare values of the signal.": _penalizing(
            lambda eye, order: np.linalg.matrix_power(eye - np.eye(len(eye), k=1), order)
        ),
        "Your Γ compares the last value with the first, but they are not neighbours.": _penalizing(
            lambda eye, order: np.linalg.matrix_power(eye - np.roll(eye, 1, axis=0), order)
        ),
        "Your penalty has λ² in the place of λ. If you stack Γ under X, multiply it by √λ.": (
            lambda X, y, lam, order: _tikhonov(X, y, lam**2, order)
        ),
        "Your penalty is twice as strong as it should be. It has a ½, like the loss.": (
            lambda X, y, lam, order: _tikhonov(X, y, 2 * lam, order)
        ),
        "Your penalty is half as strong as it should be. The loss has a ½ too.": (
            lambda X, y, lam, order: _tikhonov(X, y, lam / 2, order)
        ),
    },
    tolerance=THREE_DIGITS,
)


def _total_variation(X: Array, y: Array, lam: float) -> Array:
    S: Array = np.tri(X.shape[1], X.shape[1] - 1, -1)
    sums = X.sum(axis=1)
    P = np.eye(len(y)) - np.outer(sums, sums) / (sums @ sums)
    delta = regcore.lasso(P @ X @ S, P @ y, lam, intercept=False).w
    b: float = sums @ (y - X @ S @ delta) / (sums @ sums)
    return b + S @ delta


def _steps(X: Array) -> Array:
    return np.tri(X.shape[1], X.shape[1] - 1, -1)


def _with_an_intercept(X: Array, y: Array, lam: float) -> Array:
    fit = regcore.lasso(X @ _steps(X), y, lam)
    return fit.b + _steps(X) @ fit.w


def _projected_lasso(X: Array, y: Array, lam: float) -> regcore.Fit:
    sums = X.sum(axis=1)
    P = np.eye(len(y)) - np.outer(sums, sums) / (sums @ sums)
    return regcore.lasso(P @ X @ _steps(X), P @ y, lam)


def _centred_again(X: Array, y: Array, lam: float) -> Array:
    sums = X.sum(axis=1)
    w = _steps(X) @ _projected_lasso(X, y, lam).w
    return np.asarray(w + sums @ (y - X @ w) / (sums @ sums))


def _from_zero(X: Array, y: Array, lam: float) -> Array:
    w = _total_variation(X, y, lam)
    return np.asarray(w - w[0])


def _with_the_mean_residual(X: Array, y: Array, lam: float) -> Array:
    w = _from_zero(X, y, lam)
    return np.asarray(w + np.mean(y - X @ w))


def _projected_intercept(X: Array, y: Array, lam: float) -> Array:
    fit = _projected_lasso(X, y, lam)
    return fit.b + _steps(X) @ fit.w


def _random_variation(rng: Random, size: int) -> Arguments | None:
    D = samples.between(rng, max(2, size), size + 2)
    X, y = _random_measurements(rng, samples.between(rng, D, D + 2), D)
    if np.linalg.cond(X) > 30:
        return None
    arguments = X, y, samples.positive(rng, 0.02, 20) if rng.random() < 0.9 else 0.0
    return arguments if samples.clear_of_zero(_total_variation(*arguments)) else None


total_variation = Exercise(
    _total_variation,
    returns=["w"],
    cases={
        "two values with no blur": (np.eye(2), np.array([1.0, 5]), 0.5),
        "rows that do not add up to 1": (np.diag([1.0, 2, 1]), np.array([1.0, 2, 6]), 1.5),
        "a blurred step": (_blur(6, 6), np.array([0.9, 1, 1.6, 3.3, 4.1, 3.2]), 0.2),
        "more measurements than values": (_blur(5, 4), samples.numbers(5, seed=3), 0.1),
        "a penalty so strong that the signal is flat": (_blur(3, 3), np.array([1.0, 4, 2]), 9.0),
    },
    generator=_random_variation,
    hints=[
        "Write `w = b + S @ delta`, as in the lesson. Then `X @ w` is "
        "`b * sums + X @ S @ delta`, where `sums = X.sum(axis=1)`.",
        "For any `delta`, the best `b` is least squares with one feature: "
        "`sums @ (y - X @ S @ delta) / (sums @ sums)`.",
        "Call the projection `P`. With that `b`, the residuals are `P @ (y - X @ S @ delta)`. So "
        "fit the lasso to `P @ X @ S` and `P @ y` with `intercept=False`, and then compute `b`.",
    ],
    mistakes={
        "You use the lasso's intercept as the first value. That is right only if every row of X "
        "adds up to 1.": _with_an_intercept,
        "You penalize the first value too, as a jump from 0. Only the differences between "
        "neighbours are penalized.": lambda X, y, lam: np.cumsum(
            regcore.lasso(X @ np.tri(X.shape[1]), y, lam, intercept=False).w
        ),
        "You penalize the values of the signal. Penalize their differences.": (
            lambda X, y, lam: regcore.lasso(X, y, lam, intercept=False).w
        ),
        "The lasso fits an intercept of its own. Give it `intercept=False`.": _centred_again,
        "The projection has removed `b`, so the lasso's intercept is not the first value. Give it "
        "`intercept=False`, and fit `b` afterwards.": _projected_intercept,
        "The jumps are right, but `b` is not the mean residual, because it multiplies the row "
        "sums.": _with_the_mean_residual,
        "The jumps are right, but your signal starts at 0. Add the first value `b`.": _from_zero,
        "These are the first value and the jumps. Add them up to get the signal.": (
            lambda X, y, lam: np.diff(_total_variation(X, y, lam), prepend=0)
        ),
        "You penalize the squares of the differences. Total variation uses their absolute "
        "values.": lambda X, y, lam: _tikhonov(X, y, lam, 1),
    },
    tolerance=THREE_DIGITS,
)
