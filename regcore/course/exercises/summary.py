"""Lesson 15."""

from collections.abc import Callable

import numpy as np

from regcore import lasso, ridge
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["identify", "pick"]


def _pick(losses: Array, sizes: Array, allowance: float) -> tuple[int, float]:
    best = losses.mean(axis=0).argmin()
    extra = losses - losses[:, [best]]
    excesses = extra.mean(axis=0) + extra.std(axis=0, ddof=1) / np.sqrt(len(losses))
    allowed = np.flatnonzero(excesses <= allowance)
    model = min(allowed, key=lambda m: (sizes[m], excesses[m]))
    return int(model), excesses[model]


def _picking(
    error: Callable[[Array, Array], Array | float] = lambda losses, extra: _standard_error(extra),
    order: Callable[[float, float], object] = lambda size, excess: (size, excess),
) -> Callable[..., tuple[int, float]]:
    """The rule with another standard error, or another order of preference."""

    def attempt(losses: Array, sizes: Array, allowance: float) -> tuple[int, float]:
        best = losses.mean(axis=0).argmin()
        extra = losses - losses[:, [best]]
        excesses = extra.mean(axis=0) + error(losses, extra)
        ranks = np.array([order(*pair) for pair in zip(sizes, excesses, strict=True)])
        model = min(np.flatnonzero(excesses <= allowance), key=lambda m: ranks[m].tolist())
        return int(model), excesses[model]

    return attempt


def _standard_error(values: Array, ddof: int = 1) -> Array:
    return np.asarray(values.std(axis=0, ddof=ddof) / np.sqrt(len(values)))


_FOUR_MODELS = np.array(
    [[0.40, 0.30, 0.33, 0.60], [0.52, 0.45, 0.50, 0.71], [0.31, 0.20, 0.21, 0.55]]
)


def _random_models(rng: Random, size: int) -> Arguments | None:
    """Sizes often tie. At an allowance of 0, the best model lies exactly on the limit."""
    folds = samples.between(rng, 2, size + 2)
    models = samples.between(rng, 2, size + 3)
    hardness = rng.uniform(0, 3, (folds, 1))
    own = rng.uniform(0, 1, (folds, models))
    losses = np.round(hardness + own * rng.uniform(0.3, 2, models), 2)
    allowance = 0.0 if rng.random() < 0.15 else samples.positive(rng, 0.1, 2)
    extra = losses - losses[:, [losses.mean(axis=0).argmin()]]
    excesses = extra.mean(axis=0) + _standard_error(extra)
    gaps = np.diff(np.sort(np.r_[excesses, allowance or -1]))
    if gaps.min() < 1e-3 or not samples.clear_minimum(losses.mean(axis=0)):
        return None
    return losses, rng.choice([1, 5, 5, 20, 20, 100], models), allowance


pick = Exercise(
    _pick,
    returns=["model", "cost"],
    cases={
        "two folds and two models": (np.array([[1.0, 2], [3, 6]]), np.array([9, 2]), 4.0),
        "a small allowance": (_FOUR_MODELS, np.array([20, 500, 90, 3]), 0.095),
        "two allowed models of the same size": (_FOUR_MODELS, np.array([40, 500, 40, 3]), 0.2),
        "two models of the same size, where the lower mean has the higher excess loss": (
            np.array([[1.0, 1, 2.5], [2, 4, 3.5]]),
            np.array([9, 2, 2]),
            3.0,
        ),
        "no smaller model is good enough": (np.array([[3.0, 1], [2, 2]]), np.array([2, 9]), 1.5),
        "an excess loss just above the allowance": (
            np.array([[1, 1.5, 3, 3.501], [2, 2.5, 4, 4.501]]),
            np.array([9, 3, 2, 1]),
            2.5,
        ),
    },
    generator=_random_models,
    hints=[
        "Find the column with the lowest mean, and subtract it from every column. "
        "`losses[:, [best]]` has the shape for that.",
        "A standard error is `std(axis=0, ddof=1)` divided by the square root of the number of "
        "folds. Compute it for the differences, and add it to their mean.",
        "List the models with `excess <= allowance`, and take their `min` by `(size, excess)`. "
        "Return the model's column in `losses`, not its place in that list.",
    ],
    mistakes={
        "You choose the model with the lowest loss. A smaller one may be good enough.": (
            _picking(order=lambda size, excess: excess)
        ),
        "Your excess loss is only the mean difference. Add its standard error.": (
            _picking(lambda losses, extra: 0.0)
        ),
        "Your standard error is that of a model's own losses. Compute it for the paired "
        "differences, because a difficult fold raises the loss of every model.": (
            _picking(lambda losses, extra: _standard_error(losses))
        ),
        "You add the standard deviation of the differences. To get the standard error, divide it "
        "by the square root of the number of folds.": (
            _picking(lambda losses, extra: extra.std(axis=0, ddof=1))
        ),
        "Your variance divides by the number of folds. Divide by one less, with `ddof=1`.": (
            _picking(lambda losses, extra: _standard_error(extra, ddof=0))
        ),
        "When two allowed models have the same size, you take the first. Take the one with the "
        "lower excess loss.": (_picking(order=lambda size, excess: size)),
    },
)


def _identify(X: Array, y: Array, w: Array, b: float) -> tuple[str, float]:
    kept = w != 0
    correlations = (X.T @ (y - X @ w - b))[kept]
    if np.allclose(np.abs(correlations), np.abs(correlations[0])):
        return "lasso", np.abs(correlations[0])
    return "ridge", correlations[0] / w[kept][0]


def _by_zeros(X: Array, y: Array, w: Array, b: float) -> tuple[str, float]:
    correlations = X.T @ (y - X @ w - b)
    return ("ridge", correlations[0] / w[0]) if w.all() else ("lasso", np.abs(correlations).max())


def _by_every_correlation(X: Array, y: Array, w: Array, b: float) -> tuple[str, float]:
    name, lam = _identify(X, y, w, b)
    return name, np.abs(X.T @ (y - X @ w - b)).mean() if name == "lasso" else lam


def _by_largest_signed(X: Array, y: Array, w: Array, b: float) -> tuple[str, float]:
    name, lam = _identify(X, y, w, b)
    return name, np.max(X.T @ (y - X @ w - b)) if name == "lasso" else lam


def _fitted(name: str, X: Array, y: Array, lam: float) -> tuple[Array, Array, Array, float]:
    fit = {"ridge": ridge, "lasso": lasso}[name](X, y, lam)
    return X, y, fit.w, fit.b


def _random_fit(rng: Random, size: int) -> Arguments | None:
    """The weights have mixed signs or all the same one, and a lasso's zeros can be anywhere."""
    X, y = samples.regression(rng, *samples.shape(rng, size, wide=True))
    name = str(rng.choice(["ridge", "lasso", "lasso"]))
    X, y, w, b = _fitted(name, X, y, samples.positive(rng, 0.2, 40))
    sizes = np.abs(w[w != 0])
    if len(sizes) < 2 or sizes.min() < 0.02 or np.ptp(sizes) < 0.2 * sizes.max():
        return None
    signs = rng.choice([-1, 1]) * np.sign(w + (w == 0)) if rng.random() < 0.4 else 1
    return X * signs, y, w * signs, b


identify = Exercise(
    _identify,
    returns=["penalty", "lam"],
    cases={
        "four rows with two features": (
            np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]]),
            np.array([5.0, -3, -1, 3]),
            np.array([2.0, -1]),
            1.0,
        ),
        "a fit with a weight at 0": _fitted("lasso", *samples.table(8, 4, seed=2), 9.0),
        "a fit with no weight at 0": _fitted("lasso", *samples.table(7, 3, seed=3), 0.4),
        "more features than rows": _fitted("ridge", *samples.table(3, 5, seed=4), 6.0),
        "two weights with the same absolute value, and a third": (
            np.r_[np.eye(3), -np.eye(3)],
            np.array([5.0, -3, 3, -3, 5, -1]),
            np.array([2.0, -2, 1]),
            1.0,
        ),
        "a very weak penalty": _fitted("ridge", *samples.table(7, 3, seed=3), 0.002),
    },
    generator=_random_fit,
    hints=[
        "Use the optimality conditions. The correlations with the residual are "
        "`X.T @ (y - X @ w - b)`.",
        "For ridge regression, each correlation equals λ times the weight. For the lasso, it "
        "equals λ times the sign of the weight, unless the weight is 0.",
        "Keep the weights that are not 0. If their correlations all have the same absolute value "
        "(use `np.allclose`), it is the lasso. Otherwise, divide a correlation by its weight.",
    ],
    mistakes={
        "You assume that a fit without zeros comes from ridge regression. With a small λ, the "
        "lasso keeps every feature too. Compare the correlations with the residual.": _by_zeros,
        "Your λ for the lasso averages over the zero weights too. Their correlations with the "
        "residual can be anywhere between −λ and λ.": _by_every_correlation,
        "Your λ for the lasso is the largest entry of `X.T @ (y - X @ w - b)`. A negative weight "
        "has −λ there, so take absolute values first.": _by_largest_signed,
    },
    tolerance=1e-4,
)
