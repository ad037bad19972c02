"""Lesson 07."""

from collections.abc import Callable

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random, Rows

__all__ = ["fold_errors", "nested_errors"]

_SEEN = "The validation rows took part in the fit. Fit to the other rows only."


def _fold_errors(X: Array, y: Array, lam: float, folds: list[Rows]) -> Array:
    errors = []
    for held_out in folds:
        kept = np.setdiff1d(np.arange(len(y)), held_out)
        fit = regcore.ridge(X[kept], y[kept], lam)
        errors.append(regcore.mse(y[held_out], fit.predict(X[held_out])))
    return np.array(errors)


def _error(X: Array, y: Array, lam: float, fitted: Rows, scored: Rows) -> float:
    return regcore.mse(y[scored], regcore.ridge(X[fitted], y[fitted], lam).predict(X[scored]))


def _each_fold(score: Callable[..., float]) -> Callable[..., list[float]]:
    """A whole attempt, from what it does with one fold's kept and held-out rows."""
    return lambda X, y, strength, folds: [
        score(X, y, strength, np.delete(np.arange(len(y)), held), held) for held in folds
    ]


def _random_folds(rng: Random, size: int) -> tuple[Array, Array, list[Rows]]:
    """Shuffled folds, often of unequal size. Each leaves at least three rows to fit."""
    N = samples.between(rng, size + 5, 2 * size + 5)
    D = samples.between(rng, 1, size + 1)
    folds = np.array_split(rng.permutation(N), samples.between(rng, 2, size + 1))
    return *samples.regression(rng, N, D), folds


def _random_validation(rng: Random, size: int) -> Arguments:
    X, y, folds = _random_folds(rng, size)
    return X, y, samples.positive(rng, 0.1, 100), folds


fold_errors = Exercise(
    _fold_errors,
    returns=["errors"],
    cases={
        "four rows in two folds": (
            np.array([[0.0], [1], [2], [3]]),
            np.array([1.0, 2, 5, 4]),
            4.0,
            [np.array([0, 2]), np.array([1, 3])],
        ),
        "folds of unequal size": (*samples.table(8, 2, seed=1), 3.0, regcore.folds(8, 3)),
        "more features than rows": (*samples.table(5, 6, seed=2), 0.5, regcore.folds(5, 5)),
    },
    generator=_random_validation,
    also_right={
        "You multiply λ by the fraction of rows in the fit, as `regcore.cross_validate` does. "
        "Most textbooks use the same λ in every fold. Both conventions are fine.": _each_fold(
            lambda X, y, lam, kept, held: _error(X, y, lam * len(kept) / len(y), kept, held)
        )
    },
    ready_made={
        "regcore": ["cross_validate"],
        "sklearn": [
            "cross_validate",
            "cross_val_predict",
            "validation_curve",
            "GridSearchCV",
            "RandomizedSearchCV",
        ],
    },
    hints=[
        "Loop over the folds. Each holds the row numbers of one validation set.",
        "`np.setdiff1d(np.arange(len(y)), fold)` gives the training rows. Fit to those alone.",
        "Predict `X[fold]` with that fit, and compare with `y[fold]` by `regcore.mse`.",
    ],
    mistakes={
        _SEEN: _each_fold(lambda X, y, lam, kept, held: _error(X, y, lam, np.r_[kept, held], held)),
        "You measured the error on the rows that you fitted. That is a training error.": (
            _each_fold(lambda X, y, lam, kept, held: _error(X, y, lam, kept, kept))
        ),
        "You fitted to the fold and validated on the other rows. Swap the two.": _each_fold(
            lambda X, y, lam, kept, held: _error(X, y, lam, held, kept)
        ),
        "λ is scaled by the fraction of validation rows. Use the same λ in every fold.": _each_fold(
            lambda X, y, lam, kept, held: _error(X, y, lam * len(held) / len(y), kept, held)
        ),
        "λ is scaled the wrong way. Use the same λ in every fold.": _each_fold(
            lambda X, y, lam, kept, held: _error(X, y, lam * len(y) / len(kept), kept, held)
        ),
        "You scaled λ by (k − 1)/k, but folds can differ in size. Count the rows, or use λ.": (
            lambda X, y, lam, folds: _each_fold(_error)(X, y, lam * (1 - 1 / len(folds)), folds)
        ),
        "That is the mean over the folds. Return each fold's error: the standard error needs "
        "them all.": lambda X, y, lam, folds: _fold_errors(X, y, lam, folds).mean(),
    },
)


def _nested_errors(X: Array, y: Array, lams: Array, folds: list[Rows]) -> Array:
    errors = []
    for held_out in folds:
        kept = np.setdiff1d(np.arange(len(y)), held_out)
        lam = regcore.leave_one_out(X[kept], y[kept], lams).lam_best
        fit = regcore.ridge(X[kept], y[kept], lam)
        errors.append(regcore.mse(y[held_out], fit.predict(X[held_out])))
    return np.array(errors)


def _chosen(X: Array, y: Array, lams: Array, rows: Rows) -> float:
    return regcore.leave_one_out(X[rows], y[rows], lams).lam_best


_LAMS = np.array([0.1, 1, 3, 10, 30])


def _random_nesting(rng: Random, size: int) -> Arguments | None:
    X, y, folds = _random_folds(rng, size)
    lams = rng.permutation([0.1, 0.5, 2, 10, 50])[: samples.between(rng, 2, 5)]
    for held_out in folds:
        kept = np.delete(np.arange(len(y)), held_out)
        # Exercise 1 allows λ to be scaled by the fraction of rows, so that must choose the same.
        plain = regcore.leave_one_out(X[kept], y[kept], lams).mean
        scaled = regcore.leave_one_out(X[kept], y[kept], lams * (1 - 1 / len(kept))).mean
        if not (samples.clear_minimum(plain) and samples.clear_minimum(scaled)):
            return None
        if plain.argmin() != scaled.argmin():
            return None
    return X, y, lams, folds


nested_errors = Exercise(
    _nested_errors,
    returns=["errors"],
    cases={
        "six rows in two folds": (
            np.arange(6.0)[:, None],
            np.array([1.0, 4, 2, 1, 5, 6]),
            np.array([1.0, 20]),
            [np.array([0, 2, 4]), np.array([1, 3, 5])],
        ),
        "three folds": (*samples.table(11, 4, seed=3), _LAMS, regcore.folds(11, 3)),
        "more features than rows": (*samples.table(8, 9, seed=12), _LAMS, regcore.folds(8, 4)),
    },
    generator=_random_nesting,
    hints=[
        "Start from your answer to exercise 1. What changes is where λ comes from.",
        "Inside the loop, pretend that the training rows are all the data there is. Each fold may "
        "end up with a different λ.",
        "`regcore.leave_one_out(X[kept], y[kept], lams).lam_best` is that fold's λ.",
    ],
    mistakes={
        "You chose λ once, on all the rows. Choose it again for each fold, without that fold.": (
            _each_fold(
                lambda X, y, lams, kept, held: _error(
                    X, y, _chosen(X, y, lams, np.r_[kept, held]), kept, held
                )
            )
        ),
        "For each fold, you took the λ with the lowest error on that fold. The fold must not "
        "be used to choose λ.": _each_fold(
            lambda X, y, lams, kept, held: min(_error(X, y, lam, kept, held) for lam in lams)
        ),
        "You always take the smallest λ, as the training error would.": _each_fold(
            lambda X, y, lams, kept, held: _error(X, y, lams.min(), kept, held)
        ),
        "You scaled λ. It was chosen on the same rows that you fit, so use it unchanged.": (
            _each_fold(
                lambda X, y, lams, kept, held: _error(
                    X, y, _chosen(X, y, lams, kept) * len(kept) / len(y), kept, held
                )
            )
        ),
        _SEEN: _each_fold(
            lambda X, y, lams, kept, held: _error(
                X, y, _chosen(X, y, lams, kept), np.r_[kept, held], held
            )
        ),
        "That is the mean over the folds. Return each fold's error.": (
            lambda *arguments: _nested_errors(*arguments).mean()
        ),
    },
)
