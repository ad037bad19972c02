"""Lesson 16."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random, Rows

__all__ = ["folds_by_patient", "mended_pipeline"]

Mask = NDArray[np.bool_]


def _mended_pipeline(area: Array, town: Rows, rent: Array, test: Mask) -> float:
    fold = np.arange(len(town)) % 5
    encoded = np.zeros(len(town))
    for n in range(len(town)):
        allowed = ~test if test[n] else ~test & (fold != fold[n])
        same_town = allowed & (town == town[n])
        encoded[n] = rent[same_town if same_town.any() else allowed].mean()
    X = np.column_stack([np.log(area), encoded])
    X_scaled = regcore.standardizer(X[~test]).transform(X)
    fit = regcore.ridge(X_scaled[~test], rent[~test], lam=1)
    return regcore.mse(rent[test], fit.predict(X_scaled[test]))


def _out_of_fold(test: Mask, fold: Rows | None = None) -> Mask:
    """Row n marks the rows whose targets may be used to encode row n."""
    fold = np.arange(len(test)) % 5 if fold is None else fold
    return np.asarray(~test & (test[:, None] | (fold[:, None] != fold)))


def _encode(town: Rows, rent: Array, allowed: Mask, fallback: Mask | None = None) -> Array:
    same_town = allowed & (town[:, None] == town)
    others = allowed if fallback is None else fallback
    rows = np.where(same_town.any(axis=1, keepdims=True), same_town, others)
    return np.asarray(rows @ rent / rows.sum(axis=1))


def _error(size: Array, encoded: Array, rent: Array, test: Mask, scale_all: bool = False) -> float:
    X = np.column_stack([size, encoded])
    scaled = regcore.standardizer(X if scale_all else X[~test]).transform(X)
    fit = regcore.ridge(scaled[~test], rent[~test], 1)
    return regcore.mse(rent[test], fit.predict(scaled[test]))


def _allowing(allowed: Callable[[Mask], Mask]) -> Callable[[Array, Rows, Array, Mask], float]:
    """The pipeline, with the town encoded from the rows `allowed(test)`."""
    return lambda area, town, rent, test: _error(
        np.log(area), _encode(town, rent, allowed(test)), rent, test
    )


def _houses(towns: int, each: int, seed: int) -> tuple[Array, Rows, Array, Mask]:
    """Every town has a training row, as the task promises."""
    town = np.tile(np.arange(towns), each)
    N = towns * each
    area = np.round(80 + 10 * samples.numbers(N, seed=seed))
    rent = np.round(2 * area + 30 * samples.numbers(towns, seed=seed + 1)[town])
    return area, town, rent + 10 * samples.numbers(N, seed=seed + 2), np.arange(N) >= N - towns - 1


def _random_houses(rng: Random, size: int) -> Arguments | None:
    """Rows come in any order. Town numbers have gaps, and a town may have no test row."""
    N = samples.between(rng, size + 5, 3 * size + 5)
    towns = samples.between(rng, 2, size + 1)
    place = rng.integers(0, towns, N)
    test = rng.random(N) < 0.3
    folds = set(np.flatnonzero(~test) % 5)
    if not test.any() or len(folds) < 3 or len(set(place[~test])) < towns:
        return None
    area = np.round(rng.uniform(30, 200, N))
    town = rng.permutation(100)[place]
    rent = np.round(2 * area + rng.uniform(0, 200, towns)[place] + rng.uniform(0, 60, N))
    encoded = _encode(town, rent, _out_of_fold(test))
    varies = np.ptp(area[~test]) > 1 and np.ptp(encoded[~test]) > 1
    return (area, town, rent, test) if varies else None


mended_pipeline = Exercise(
    _mended_pipeline,
    returns=["error"],
    cases={
        "six houses in two towns": (
            np.array([50.0, 80, 60, 100, 70, 90]),
            np.array([0, 0, 1, 1, 0, 1]),
            np.array([100.0, 150, 200, 310, 170, 220]),
            np.array([False, False, False, False, True, True]),
        ),
        "a house so small that its predicted rent is negative": (
            np.array([50.0, 80, 60, 100, 10, 90]),
            np.array([0, 0, 1, 1, 0, 1]),
            np.array([100.0, 250, 150, 340, 20, 280]),
            np.array([False, False, False, False, True, True]),
        ),
        "three towns": _houses(3, 5, seed=1),
        "two houses of one town in the same fold": _houses(2, 7, seed=7),
        "many small towns": _houses(12, 3, seed=4),
    },
    generator=_random_houses,
    hints=[
        "Only the line that computes `encoded` must change. For each row, ask which rows' rents "
        "it may use.",
        "A test row may use all training rows. A training row n may use only the training rows "
        "with `fold != fold[n]`, where `fold = np.arange(len(town)) % 5`.",
        "Loop over the rows. Make a mask `allowed`, and then `allowed & (town == town[n])`. If "
        "that mask has no true entry, take the mean over `allowed`.",
    ],
    mistakes={
        "The leakage is still there: the rents of the test rows are used in the features.": (
            _allowing(np.ones_like)
        ),
        "The test rents are no longer used, which fixes the first leak. But each training row's "
        "own rent is still part of its feature. Encode it from the other folds only.": (
            _allowing(lambda test: ~test)
        ),
        "The features of a test row still use test rents. For a new house, you would not know "
        "them.": _allowing(lambda test: test[:, None] == test),
        "You leave out the row's own fold, but the other folds still contain test rows. Use "
        "training rows only.": _allowing(lambda test: _out_of_fold(np.zeros_like(test))),
        "A test row should use all training rows. Only a training row leaves out its fold.": (
            _allowing(lambda test: ~test & _out_of_fold(np.zeros_like(test)))
        ),
        "You leave out only the row itself. Leave out its whole fold. Otherwise, within a town, "
        "a higher rent always gives a lower feature, which reveals the target.": _allowing(
            lambda test: _out_of_fold(test, np.arange(len(test)))
        ),
        "When the other folds have no house in the town, you use the mean of all training rows. "
        "That includes the row's own rent. Use the mean of the other folds.": (
            lambda area, town, rent, test: _error(
                np.log(area), _encode(town, rent, _out_of_fold(test), ~test), rent, test
            )
        ),
        "The encoding is right, but the scaler is now fitted on the test rows too.": (
            lambda area, town, rent, test: _error(
                np.log(area), _encode(town, rent, _out_of_fold(test)), rent, test, scale_all=True
            )
        ),
        "The encoding is right, but you removed the logarithm. It uses one row at a time, so it "
        "cannot cause leakage.": lambda area, town, rent, test: _error(
            area, _encode(town, rent, _out_of_fold(test)), rent, test
        ),
        "Dropping the town removes the leakage, but loses a useful feature. Keep it, and encode "
        "it out of fold.": lambda area, town, rent, test: _error(
            np.log(area), 0 * area, rent, test
        ),
    },
    also_right={
        "You counted only the training rows when you made the folds, which is just as good.": (
            _allowing(lambda test: _out_of_fold(test, np.cumsum(~test) % 5))
        )
    },
)


def _folds_by_patient(patient: Rows, k: int) -> Rows:
    place = np.unique(patient, return_inverse=True)[1]
    return place % k


def _broken_rule(fold: Array, patient: Rows, k: int) -> str:
    if not np.isin(fold, range(k)).all():
        return f"Folds are whole numbers from 0 to {k - 1}."
    for number in np.unique(patient):
        if np.ptp(fold[patient == number]):
            return f"Patient {number} is in more than one fold."
    counts = [len(np.unique(patient[fold == number])) for number in range(k)]
    return f"The folds' counts of patients, {counts}, are uneven." if np.ptp(counts) > 1 else ""


def _random_visits(rng: Random, size: int) -> Arguments:
    k = samples.between(rng, 2, size + 1)
    patients = rng.choice(10 * size, samples.between(rng, k, k + size + 1), replace=False)
    return rng.permutation(np.repeat(patients, rng.choice([1, 1, 2, 3, 6], len(patients)))), k


folds_by_patient = Exercise(
    _folds_by_patient,
    returns=["fold"],
    cases={
        "two patients with two visits each": (np.array([0, 0, 1, 1]), 2),
        "visits in the order of their dates": (np.array([3, 1, 3, 2, 0, 1, 4, 3, 5, 0, 2]), 3),
        "seven patients in five folds": (np.array([10, 40, 10, 25, 70, 40, 85, 100, 25, 130]), 5),
        "one frequent visitor": (np.array([7, 7, 7, 2, 7, 7, 9, 7, 4, 7, 6]), 2),
    },
    generator=_random_visits,
    hints=[
        "Assign patients to folds first. Then give each row the fold of its patient.",
        "`np.unique(patient)` lists each patient once. Their numbers may have gaps, but their "
        "positions in that list do not.",
        "With `return_inverse=True`, `np.unique` also gives each row its patient's position. "
        "The remainder after division by k turns a position into a fold.",
    ],
    mistakes={
        "You assigned rows, not patients, so one patient's visits are in several folds.": (
            lambda patient, k: np.arange(len(patient)) % k
        ),
        "You cut the rows into blocks, but a patient's visits need not be next to each other.": (
            lambda patient, k: np.arange(len(patient)) * k // len(patient)
        ),
        "Each patient is in one fold, but the folds are uneven: patient numbers can have gaps.": (
            lambda patient, k: patient % k
        ),
        "The folds are numbered from 0 to k − 1, and yours start at 1.": (
            lambda patient, k: _folds_by_patient(patient, k) + 1
        ),
    },
    objection=_broken_rule,
)
