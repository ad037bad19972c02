"""Lesson 14."""

from collections.abc import Callable

import numpy as np

from regcore import svm
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["line", "objective"]


def _objective(X: Array, y: Array, w: Array, b: float, C: float) -> float:
    margins = y * (X @ w + b)
    return float(w @ w / 2 + C * np.maximum(0, 1 - margins).sum())


def _with_loss(loss: Callable[[Array], Array]) -> Callable[..., float]:
    """The objective with another loss of the margins."""
    return lambda X, y, w, b, C: w @ w / 2 + C * loss(y * (X @ w + b)).sum()


def _clouds(N: int, D: int, seed: int) -> tuple[Array, Array]:
    y = np.resize([-1.0, 1.0], N)
    return samples.numbers(N, D, seed=seed) + y[:, None], y


def _random_classes(rng: Random, size: int) -> tuple[Array, Array]:
    """Two classes of any sizes, in any order, that overlap or lie apart."""
    N = samples.between(rng, size + 2, 2 * size + 3)
    D = samples.between(rng, 1, min(size, 4))
    y = 2 * samples.labels(rng, N) - 1
    return np.round(samples.features(rng, N, D) + np.outer(y, rng.normal(size=D)), 1), y


def _random_line(rng: Random, size: int) -> Arguments:
    X, y = _random_classes(rng, size)
    w = np.round(samples.values(rng, X.shape[1]) / 2, 1)
    b = float(samples.values(rng, 1)[0])
    return X, y, w, b, samples.positive(rng, 0.05, 50)


objective = Exercise(
    _objective,
    returns=["objective"],
    cases={
        "one example outside the margin, one inside it, and one misclassified": (
            np.array([[2.0], [0.25], [1]]),
            np.array([1.0, -1, -1]),
            np.array([2.0]),
            -1.0,
            3.0,
        ),
        "no slack": (np.array([[-2.0, 0], [2, 1]]), np.array([-1.0, 1]), np.array([1.0, 2]), 0, 10),
        "three features": (*_clouds(8, 3, seed=1), np.array([0.5, -0.2, 0.3]), 0.4, 0.5),
        "one margin just below 1, and two far below 0": (
            np.array([[0.9995], [-3], [20], [-2]]),
            np.array([1.0, 1, -1, -1]),
            np.array([1.0]),
            0.0,
            2.0,
        ),
    },
    generator=_random_line,
    hints=[
        "For each example, compute the score, then the margin, and then the hinge loss.",
        "The margin m is the label times the score. The hinge loss is max(0, 1 − m).",
        "`np.maximum(0, ...)` works entry by entry. Sum the hinge losses, multiply by C, and add "
        "half of `w @ w`.",
    ],
    mistakes={
        "Your loss is negative for a margin above 1. The hinge loss is never below 0.": (
            _with_loss(lambda m: 1 - m)
        ),
        "Your loss counts only misclassified examples. It is positive for any margin below 1.": (
            _with_loss(lambda m: np.maximum(0, -m))
        ),
        "You leave out the examples that are classified correctly but lie inside the margin. Their "
        "hinge loss is positive too.": _with_loss(lambda m: (1 - m) * (m < 0)),
        "You use only the largest hinge loss. `np.max` gives one number, and `np.maximum` one "
        "for each entry.": _with_loss(lambda m: np.maximum(0, 1 - m).max()),
        "Your loss is too small by a factor of N. Use the sum, not the mean.": (
            _with_loss(lambda m: np.maximum(0, 1 - m).mean())
        ),
        "Your margins leave out the labels, so they are only scores.": (
            lambda X, y, w, b, C: _objective(X, np.abs(y), w, b, C)
        ),
        "The label must multiply the whole score, `b` included. Check your brackets.": (
            lambda X, y, w, b, C: _objective(y[:, None] * X, np.abs(y), w, b, C)
        ),
        "Your scores leave out `b`.": lambda X, y, w, b, C: _objective(X, y, w, 0, C),
        "You penalize the intercept. The margin width depends only on `w`, so leave `b` out.": (
            lambda X, y, w, b, C: _objective(X, y, w, b, C) + b**2 / 2
        ),
        "`C` is missing. It multiplies the sum of the hinge losses.": (
            lambda X, y, w, b, C: _objective(X, y, w, b, 1)
        ),
        "The penalty needs a factor of ½.": lambda X, y, w, b, C: (
            _objective(X, y, w, b, C) + w @ w / 2
        ),
        "Your penalty uses the norm of `w`. It should use the squared norm.": (
            lambda X, y, w, b, C: _objective(X, y, w, b, C) + (np.linalg.norm(w) - w @ w) / 2
        ),
        "Your C multiplies the penalty, as λ would. It should multiply the loss.": (
            lambda X, y, w, b, C: C * _objective(X, y, w, b, 1 / C)
        ),
        "This is the form with λ = 1/C. It has the same minimizer, but is C times smaller.": (
            lambda X, y, w, b, C: _objective(X, y, w, b, C) / C
        ),
    },
)


def _line(X: Array, y: Array, alpha: Array, C: float) -> tuple[Array, float]:
    w = (alpha * y) @ X
    on_the_edge = (alpha > 0) & (alpha < C)
    return w, float(np.mean((y - X @ w)[on_the_edge]))


def _intercept_by(rule: Callable[..., float]) -> Callable[..., tuple[Array, float]]:
    """The right weights, and b from `rule(y, scores without b, alpha, C)`."""
    return lambda X, y, alpha, C: ((alpha * y) @ X, rule(y, X @ ((alpha * y) @ X), alpha, C))


def _without_labels(X: Array, y: Array, alpha: Array, C: float) -> tuple[Array, float]:
    w = alpha @ X
    return w, float(np.mean((y - X @ w)[(alpha > 0) & (alpha < C)]))


def _solved(
    X: Array, y: Array, C: float, *, slack_first: bool = True
) -> tuple[Array, Array, Array, float]:
    """With `slack_first`, taking the first support vector does not pass."""
    fit = svm(X, y, C, "linear")
    order = np.argsort(-fit.slack if slack_first else fit.slack, kind="stable")
    return X[order], y[order], fit.alpha[order], C


def _random_dual(rng: Random, size: int) -> Arguments | None:
    X, y = _random_classes(rng, size)
    C = samples.positive(rng, 0.05, 20)
    alpha = svm(X, y, C, "linear").alpha
    free = (alpha > 0) & (alpha < C)
    if not free.any() or np.minimum(alpha, C - alpha)[free].min() < 0.002:
        return None
    w, b = _line(X, y, alpha, C)
    agree = np.ptp((y - X @ w)[free]) < 1e-9  # any of these examples must give the same b
    return (X, y, alpha, C) if agree and w.any() and samples.clear_of_zero(w, b) else None


line = Exercise(
    _line,
    returns=["w", "b"],
    cases={
        "one feature, with no slack": (
            np.array([[-1.0], [1], [3]]),
            np.array([-1.0, -1, 1]),
            np.array([0, 0.5, 0.5]),
            10.0,
        ),
        "overlapping classes": _solved(*_clouds(8, 2, seed=3), 1.0),
        "a small C": _solved(*_clouds(10, 2, seed=4), 0.25),
        "three features": _solved(*_clouds(12, 3, seed=5), 0.5, slack_first=False),
    },
    generator=_random_dual,
    ready_made={"regcore": ["svm"], "sklearn": ["SVC", "NuSVC", "LinearSVC"]},
    hints=[
        "The lesson has a formula for `w`. For `b`, find an example whose score you know exactly.",
        "An example with 0 < α < C lies on the edge of the margin, so m is exactly 1.",
        "A margin of 1 means that the score equals the label: `x @ w + b = y` for that example.",
    ],
    mistakes={
        "Your `w` leaves out the labels. Each term of the sum is α times y times x.": (
            _without_labels
        ),
        "`w` is right, but `b` averages over all the support vectors. Those with α = C can "
        "have any margin up to 1, so their scores are not known.": (
            _intercept_by(lambda y, scores, alpha, C: np.mean((y - scores)[alpha > 0]))
        ),
        "`w` is right, but `b` comes from the first support vector. If its α is C, its margin can "
        "be below 1.": _intercept_by(lambda y, scores, alpha, C: (y - scores)[alpha > 0][0]),
        "`w` is right, but `b` comes from the largest α. That is often C, and then the margin "
        "can be below 1.": (
            _intercept_by(lambda y, scores, alpha, C: (y - scores)[alpha.argmax()])
        ),
        "`w` is right, but `b` also uses examples with α = 0. Their margins can be above 1.": (
            _intercept_by(lambda y, scores, alpha, C: np.mean((y - scores)[alpha < C]))
        ),
        "`w` is right, but `b` sets a score to 1. On the edge the margin is 1, so the score equals "
        "the label.": _intercept_by(
            lambda y, scores, alpha, C: (1 - scores)[(alpha > 0) & (alpha < C)][0]
        ),
        "`w` is right, but `b` sets a score to −1. The example can be of either class, and its "
        "score equals its own label.": _intercept_by(
            lambda y, scores, alpha, C: (-1 - scores)[(alpha > 0) & (alpha < C)][0]
        ),
        "`w` is right, but `b` makes the mean residual 0, as in least squares. Only some examples "
        "have a score equal to their label.": (
            _intercept_by(lambda y, scores, alpha, C: np.mean(y - scores))
        ),
    },
)
