"""Lesson 17."""

from collections.abc import Callable

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import THREE_DIGITS, Array, Random

__all__ = ["dropout", "early_stop"]

_Stopper = Callable[[Array, Array, Array, Array, float, int], tuple[int, Array]]


def _early_stop(
    X: Array, y: Array, X_val: Array, y_val: Array, eta: float, steps: int
) -> tuple[int, Array]:
    w = np.zeros(X.shape[1])
    lowest = np.inf
    best_t = 0
    best_w = w
    for t in range(steps + 1):
        error = float(np.mean((X_val @ w - y_val) ** 2))
        if error < lowest:
            lowest = error
            best_t = t
            best_w = w
        w = w - eta * X.T @ (X @ w - y)
    return best_t, best_w


def _choosing(choose: Callable[[Array], tuple[int, int]]) -> _Stopper:
    """The right steps. From the validation errors, `choose` picks the reported t and that of w."""

    def stop(
        X: Array, y: Array, X_val: Array, y_val: Array, eta: float, steps: int
    ) -> tuple[int, Array]:
        start = np.zeros(X.shape[1])
        W = regcore.gradient_descent(lambda w: X.T @ (X @ w - y), start, eta, steps).points
        reported, kept = choose(np.mean((W @ X_val.T - y_val) ** 2, axis=1))
        return reported, W[kept]

    return stop


def _at(choose: Callable[[Array], int | np.integer]) -> _Stopper:
    return _choosing(lambda errors: (int(choose(errors)), int(choose(errors))))


def _stepping(factor: Callable[[Array], float]) -> _Stopper:
    """The right rule, with the gradient multiplied by `factor(y)`."""
    return lambda X, y, X_val, y_val, eta, steps: _early_stop(
        X, y, X_val, y_val, factor(y) * eta, steps
    )


def _split(seed: int) -> tuple[Array, Array, Array, Array]:
    X, y = samples.table(7, 5, seed)
    return X[:4], y[:4], X[4:], y[4:]


def _random_descent(rng: Random, size: int) -> Arguments | None:
    """Steps are short, or so long that descent overshoots. The best t can be anywhere."""
    N, D = samples.shape(rng, size, wide=True)
    held = samples.between(rng, 1, size + 1)
    X, y = samples.regression(rng, N + held, D)
    X_val = X[N:]
    y_val = y[N:]
    X = X[:N]
    y = y[:N]
    if not X.any():
        return None
    eta = float(f"{rng.choice([0.2, 0.5, 1, 1.8]) / np.linalg.norm(X, 2) ** 2:.2g}")
    steps = samples.between(rng, 1, 10 * size)
    W = regcore.gradient_descent(lambda w: X.T @ (X @ w - y), np.zeros(D), eta, steps).points
    errors = np.mean((W @ X_val.T - y_val) ** 2, axis=1)
    return (X, y, X_val, y_val, eta, steps) if samples.clear_minimum(errors) else None


early_stop = Exercise(
    _early_stop,
    returns=["t", "w"],
    cases={
        "two training rows and one validation row": (
            *(np.diag([1.0, 2]), np.array([4.0, 2])),
            *(np.array([[1.0, 1]]), np.array([2.5]), 0.125, 6),
        ),
        "more features than rows": (*_split(0), 0.02, 40),
        "an error that is still falling at the last step": (*_split(2), 0.02, 40),
        "an error that is lowest before the first step": (*_split(4), 0.02, 40),
        "an error that dips, rises, and then dips lower": (
            *(np.diag([3.0, 1]), np.array([3.0, 4])),
            *(np.diag([1, 0.2]), np.array([0.5, 0.6]), 0.005, 400),
        ),
        "convergence in one step, so that later steps tie": (
            *(np.array([[2.0], [0]]), np.array([4.0, 1])),
            *(np.array([[1.0]]), np.array([3.0]), 0.25, 3),
        ),
    },
    generator=_random_descent,
    hints=[
        "Compute the gradient from `X` and `y`. Use `X_val` and `y_val` only to compute the "
        "validation error.",
        "Remember three things in the loop: the lowest validation error so far, its step, and its "
        "weights.",
        "For each t from 0 to `steps` inclusive, first evaluate `w`, then take a step. Write "
        "`w = w - …`, which makes a new array and leaves the one that you saved alone.",
    ],
    mistakes={
        "`t` is right, but `w` is from the last step. Return the weights that you saved, "
        "and save a copy: `w -= …` also changes every other name for that array.": _choosing(
            lambda errors: (int(errors.argmin()), -1)
        ),
        "`t` is right, but the `w` that you saved was changed later. `w -= …` changes every name "
        "for that array, so save a copy.": _choosing(
            lambda errors: (int(errors.argmin()), -1 if errors.argmin() else 0)
        ),
        "`w` is right, but your count is one behind. `t` is 1 after the first step.": _choosing(
            lambda errors: (max(int(errors.argmin()) - 1, 0), int(errors.argmin()))
        ),
        "You always return the last step. Choose the step by its validation error.": _at(
            lambda errors: len(errors) - 1
        ),
        "You choose by the training error, which keeps falling. Use the validation "
        "error.": lambda X, y, X_val, y_val, eta, steps: _early_stop(X, y, X, y, eta, steps),
        "You stop early when the validation error rises. It can fall again, so take all steps.": (
            _at(lambda errors: np.argmax(np.r_[np.diff(errors) >= 0, True]))
        ),
        "The start is a candidate too. Evaluate w = 0, as t = 0, before the first step.": _at(
            lambda errors: 1 + errors[1:].argmin()
        ),
        "The weights after the last step are never evaluated: t runs up to `steps` inclusive.": _at(
            lambda errors: errors[:-1].argmin()
        ),
        "Your count is one behind. `t` is the number of steps taken, so it is 1 after the first "
        "step, and the start is a candidate with t = 0.": _choosing(
            lambda errors: (int(errors[1:].argmin()), 1 + int(errors[1:].argmin()))
        ),
        "Of steps that tie, you keep the last. Keep the earliest.": _at(
            lambda errors: len(errors) - 1 - errors[::-1].argmin()
        ),
        "Your steps are too short by a factor of N, as if the loss were a mean. It is a sum.": (
            _stepping(lambda y: 1 / len(y))
        ),
        "Your steps are too long by a factor of 2. The loss has a ½.": _stepping(lambda y: 2),
        "Your steps increase the loss: the gradient has the wrong sign.": _stepping(lambda y: -1),
    },
)


def _dropout(X: Array, y: Array, q: float) -> Array:
    lams = q / (1 - q) * np.sum(X**2, axis=0)
    return np.linalg.solve(X.T @ X + np.diag(lams), X.T @ y)


def _penalizing(lams: Callable[[Array, float], Array]) -> Callable[[Array, Array, float], Array]:
    """Ridge with the strength `lams(X, q)` on each column."""
    return lambda X, y, q: np.asarray(
        np.linalg.solve(X.T @ X + np.diag(lams(X, q)), X.T @ y), float
    )


def _squares(X: Array) -> Array:
    return np.asarray(np.sum(X**2, axis=0))


def _random_dropout(rng: Random, size: int) -> Arguments | None:
    X, y = samples.regression(rng, *samples.shape(rng, size, wide=True))
    arguments = X, y, samples.between(rng, 1, 19) / 20
    return arguments if samples.clear_of_zero(_dropout(*arguments)) else None


dropout = Exercise(
    _dropout,
    returns=["w"],
    cases={
        "two rows with one feature": (np.array([[1.0], [2]]), np.array([4.0, 3]), 0.5),
        "three features": (*samples.table(6, 3, seed=1), 0.2),
        "features in very different units": (
            samples.table(5, 2, seed=2)[0] * [1, 50],
            samples.table(5, 2, seed=2)[1],
            0.4,
        ),
        "more features than rows": (*samples.table(3, 4, seed=3), 0.75),
        "small features and a large q": (*samples.table(5, 2, seed=4, unit=0.02), 0.95),
    },
    generator=_random_dropout,
    hints=[
        "Dropout is noise on the features. Take one entry x, which becomes 0 or x/(1 − q). What "
        "are its mean and its variance?",
        "The mean is still x, and the variance is x²·q/(1 − q). So an entry of column j adds "
        "½·x²·q/(1 − q)·wⱼ² to the expected loss.",
        "Add up the variances down column j to get that column's own λⱼ. Put these on the "
        "diagonal of the ridge equations, in place of λI.",
    ],
    mistakes={
        "You penalize all weights equally. But a large entry has a larger variance than a "
        "small one, so each column has its own λ.": _penalizing(
            lambda X, q: np.full(X.shape[1], len(X) * q / (1 - q))
        ),
        "Your penalty does not depend on X. The variance of an entry grows with its square.": (
            _penalizing(lambda X, q: np.full(X.shape[1], q / (1 - q)))
        ),
        "Your penalty is too weak by a factor of N. Sum the variances over the rows.": (
            _penalizing(lambda X, q: q / (1 - q) * _squares(X) / len(X))
        ),
        "Your penalty is too strong by a factor of N. The sum over rows already counts them.": (
            _penalizing(lambda X, q: q / (1 - q) * _squares(X) * len(X))
        ),
        "That is the variance of keeping or dropping alone. Kept entries are also divided by "
        "1 − q, which divides the variance by (1 − q)².": _penalizing(
            lambda X, q: q * (1 - q) * _squares(X)
        ),
        "You counted the change in a dropped entry, but a kept entry changes too.": _penalizing(
            lambda X, q: q * _squares(X)
        ),
        "`q` is the probability of being dropped, not of being kept.": (
            lambda X, y, q: _dropout(X, y, 1 - q)
        ),
        "You penalize products of different columns. Entries are dropped independently, so "
        "only the diagonal of XᵀX grows.": lambda X, y, q: np.linalg.lstsq(X, y)[0] * (1 - q),
        "`q` has no effect on your answer: this is least squares.": (
            lambda X, y, q: np.linalg.lstsq(X, y)[0]
        ),
    },
    tolerance=THREE_DIGITS,
)
