"""Lesson 10."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["best_columns", "held_out_error"]


def _best_columns(X: Array, y: Array, M: int) -> list[int]:
    from itertools import combinations

    errors = {}
    for columns in combinations(range(X.shape[1]), M):
        kept = X[:, list(columns)]
        errors[columns] = regcore.mse(y, regcore.least_squares(kept, y).predict(kept))
    return list(min(errors, key=lambda columns: errors[columns]))


def _error(X: Array, y: Array, columns: Sequence[int], intercept: bool = True) -> float:
    kept = X[:, list(columns)]
    return regcore.mse(y, regcore.least_squares(kept, y, intercept=intercept).predict(kept))


def _lowest(X: Array, M: int, score: Callable[[Sequence[int]], float]) -> Sequence[int]:
    return min(combinations(range(X.shape[1]), M), key=score)


def _in_order_of_entry(X: Array, y: Array, M: int) -> Sequence[int]:
    kept: list[int] = []
    for _ in range(M):
        others = [j for j in range(X.shape[1]) if j not in kept]
        kept.append(min(others, key=lambda j: _error(X, y, [*kept, j])))
    return kept


def _random_table(rng: Random, size: int) -> tuple[Array, Array, int]:
    """X, y and M, with enough rows that no subset fits exactly, even with one row left out."""
    D = samples.between(rng, 2, min(size + 2, 6))
    M = samples.between(rng, 1, D)
    X, y = samples.regression(rng, D + samples.between(rng, 3, size + 3), D)
    return X, y if rng.random() < 0.5 else samples.values(rng, len(y)), M


def _random_search(rng: Random, size: int) -> Arguments:
    X, y, M = _random_table(rng, size)
    if M == 1 and rng.random() < 0.5:  # two columns tie, and either is right
        X = np.c_[X, -X[:, _best_columns(X, y, 1)]]
    return X, y, M


def _not_the_best(columns: Array, X: Array, y: Array, M: int) -> str:
    if len(np.intersect1d(columns, np.arange(X.shape[1]))) < M:
        return f"Return {M} different column numbers from 0 to {X.shape[1] - 1}."
    excess = _error(X, y, [int(j) for j in columns]) - _error(X, y, _best_columns(X, y, M))
    return "These are not the best `M` columns." if excess > 1e-9 * y.var() else ""


best_columns = Exercise(
    _best_columns,
    returns=["columns"],
    cases={
        "four rows, keeping one of three columns": (
            np.array([[1.0, 0, 5], [0, 1, 4], [0, 3, 7], [1, 2, 6]]),
            np.array([5.0, 6, 8, 7]),
            1,
        ),
        "two of five columns": (samples.numbers(8, 5, seed=1), samples.numbers(8, seed=11) + 5, 2),
        "three of six columns": (samples.numbers(9, 6, seed=2), samples.numbers(9, seed=12) + 5, 3),
        "four of seven columns": (
            samples.numbers(9, 7, seed=3),
            samples.numbers(9, seed=15) + 5,
            4,
        ),
        "all the columns": (*samples.table(5, 2, seed=4), 2),
        "large targets": (samples.numbers(7, 5, seed=2), 10_000 * samples.numbers(7, seed=16), 2),
    },
    generator=_random_search,
    ready_made={"regcore": ["best_subset"]},
    hints=[
        "`combinations(range(D), M)` gives every subset of M out of D columns, as a tuple.",
        "Fit each subset afresh: `regcore.least_squares` on `X[:, list(columns)]` includes the "
        "intercept. Keep the subset whose `regcore.mse` is lowest.",
    ],
    mistakes={
        "Your fits have no intercept, so a column can be selected only because it acts as one.": (
            lambda X, y, M: _lowest(X, M, lambda columns: _error(X, y, columns, intercept=False))
        ),
        "This is forward stepwise selection, which is greedy and can miss the best subset.": (
            lambda X, y, M: np.flatnonzero(regcore.forward_selection(X, y)[M].w)
        ),
        "You add the best column one at a time. That is forward stepwise selection, which can "
        "miss the best subset.": _in_order_of_entry,
        "You ranked the columns one at a time. The best single columns need not form the best "
        "subset.": (
            lambda X, y, M: _lowest(X, M, lambda columns: sum(_error(X, y, [j]) for j in columns))
        ),
        "You kept the largest weights of one fit to all the columns. Weights change when a "
        "column is removed, so each subset needs its own fit.": lambda X, y, M: np.sort(
            np.argsort(-np.abs(regcore.least_squares(X, y).w))[:M]
        ),
        "That is the worst subset. Keep the lowest error.": (
            lambda X, y, M: _lowest(X, M, lambda columns: -_error(X, y, columns))
        ),
        "The subset is right, but count the columns from 0.": (
            lambda X, y, M: np.add(_best_columns(X, y, M), 1)
        ),
    },
    objection=_not_the_best,
)


def _held_out_error(X: Array, y: Array, M: int) -> float:
    residuals = []
    for n in range(len(y)):
        fit = regcore.best_subset(np.delete(X, n, axis=0), np.delete(y, n))[M]
        residuals.append(y[n] - (X[n] @ fit.w + fit.b))
    return float(np.mean(np.square(residuals)))


def _random_held_out(rng: Random, size: int) -> Arguments | None:
    X, y, M = _random_table(rng, min(size, 2))  # every row costs a search of all subsets
    for n in range(len(y)):
        A = np.delete(np.c_[X, np.ones(len(y))], n, axis=0)
        rest = np.delete(y, n)
        if np.linalg.cond(A) > 200:
            return None
        subsets = combinations(range(X.shape[1]), M)
        if not samples.clear_minimum(
            [np.linalg.lstsq(A[:, [*kept, -1]], rest)[1][0] for kept in subsets]
        ):
            return None
    return X, y, M


held_out_error = Exercise(
    _held_out_error,
    returns=["error"],
    cases={
        "four rows, keeping one of two columns": (
            np.array([[0.0, 1], [1, 0], [2, 4], [4, 3]]),
            np.array([1.0, 2, 6, 7]),
            1,
        ),
        "a target that depends on the columns": (*samples.table(9, 4, seed=5), 2),
        "a target of pure noise": (samples.numbers(10, 6, seed=6), samples.numbers(10, seed=7), 3),
    },
    generator=_random_held_out,
    hints=[
        "Loop over the rows. `np.delete(X, n, axis=0)` is `X` without row n.",
        "The row that is left out must not help to choose the columns, so the search goes "
        "inside the loop.",
        "`regcore.best_subset(X, y)[M]` is the best fit with M features. Its `w` has a 0 for each "
        "column that it does not use, so it can predict from a whole row.",
    ],
    mistakes={
        "You chose the columns once, on all the rows. Each validation row has then helped to "
        "choose the model, so the error is usually too optimistic.": (
            lambda X, y, M: _held_out_error(X[:, _best_columns(X, y, M)], y, M)
        ),
        "This is the training error: no row was left out of the fit.": (
            lambda X, y, M: _error(X, y, _best_columns(X, y, M))
        ),
        "Your fits keep one feature too few. The list of best fits starts with the empty model.": (
            lambda X, y, M: _held_out_error(X, y, M - 1)
        ),
        "`M` has no effect on your answer: your fits use every column.": (
            lambda X, y, M: _held_out_error(X, y, X.shape[1])
        ),
    },
)
