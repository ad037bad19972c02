import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import TargetEncoder

import regcore
from tests.course.exercises.attempts import solves


@solves("your_own_data.mended_pipeline")
def pipeline_with_a_dictionary(area, town, rent, test):
    train = ~test
    fold = np.where(test, 5, np.arange(len(town)) % 5)
    X = np.c_[np.log(area), np.zeros(len(town))]
    for number in range(6):
        rest = train & (fold != number)
        means = {t: rent[rest & (town == t)].mean() for t in set(town[rest])}
        X[fold == number, 1] = [means.get(t, rent[rest].mean()) for t in town[fold == number]]
    Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0, ddof=1)
    fit = regcore.ridge(Z[train], rent[train], 1)
    return np.mean((fit.predict(Z[test]) - rent[test]) ** 2)


@solves("your_own_data.mended_pipeline")
def pipeline_by_counting(area, town, rent, test):
    encoded = []
    for n, t in enumerate(town):
        used = ~test & (test[n] | ((np.arange(len(town)) - n) % 5 > 0))
        total = np.bincount(town, rent * used)[t]
        count = np.bincount(town, used)[t]
        encoded.append(total / count if count else np.average(rent, weights=used))
    X = np.c_[encoded, np.log(area)]
    Z = regcore.standardizer(X[~test]).transform(X)
    return regcore.mse(rent[test], Ridge(1).fit(Z[~test], rent[~test]).predict(Z[test]))


@solves("your_own_data.folds_by_patient")
def patients_in_blocks(patient, k):
    fold = np.zeros(len(patient), int)
    for number, group in enumerate(np.array_split(np.unique(patient), k)):
        fold[np.isin(patient, group)] = number
    return fold


@solves("your_own_data.folds_by_patient")
def patients_by_our_folds(patient, k):
    known = np.unique(patient)
    fold_of = {known[n]: f for f, rows in enumerate(regcore.folds(len(known), k)) for n in rows}
    return pd.Series(patient).map(fold_of)


def error_of(columns, rent, test):
    X = np.c_[tuple(columns)]
    Z = (X - X[~test].mean(axis=0)) / X[~test].std(axis=0, ddof=1)
    w = np.linalg.solve(Z[~test].T @ Z[~test] + np.eye(X.shape[1]), Z[~test].T @ rent[~test])
    return np.mean((rent[~test].mean() + Z[test] @ w - rent[test]) ** 2)


@solves("your_own_data.mended_pipeline")
def mended(area, town, rent, test, fold=None):
    """scikit-learn's cross-fitting, on the task's folds."""
    fold = np.arange(len(town)) % 5 if fold is None else fold
    part = np.where(test, -1, fold)
    encoded = np.empty(len(town))
    for number in set(part):
        rest = ~test & (part != number)
        encoder = TargetEncoder(smooth=0, target_type="continuous")
        encoder.fit(town[rest, None], rent[rest])
        encoded[part == number] = encoder.transform(town[part == number, None])[:, 0]
    return error_of([np.log10(area), encoded], rent, test)


@solves("your_own_data.mended_pipeline")
def counting_training_rows(area, town, rent, test):
    return mended(area, town, rent, test, (np.cumsum(~test) - 1) % 5)


@solves("your_own_data.folds_by_patient")
def by_scikit_learn(patient, k):
    fold = np.empty(len(patient))
    splitter = GroupKFold(k, shuffle=True, random_state=1)
    for number, (_, rows) in enumerate(splitter.split(patient, groups=patient)):
        fold[rows] = number
    return fold


@solves("your_own_data.folds_by_patient")
def by_arrival(patient, k):
    seen = {}
    return [seen.setdefault(p, len(seen) % k) for p in patient]


def houses(rng):
    N = rng.integers(8, 60)
    town = rng.integers(0, rng.integers(2, 12), N) * 7
    test = rng.random(N) < rng.random()
    if not test.any() or set(town) != set(town[~test]) or len(set(town)) < 2:
        return None
    if len(set(np.flatnonzero(~test) % 5)) < 2:
        return None
    return rng.lognormal(4, 1, N), town, rng.lognormal(5, 1, N), test


def visits(rng):
    patient = rng.geometric(rng.uniform(0.01, 0.5), rng.integers(2, 80))
    count = len(set(patient))
    return (patient, int(rng.integers(2, count + 1))) if count > 1 else None


def keeps_patients_whole(fold, patient, k):
    pairs = set(zip(patient, fold, strict=True))
    counts = [sum(f == number for _, f in pairs) for number in range(k)]
    return len(pairs) == len(set(patient)) == sum(counts) and max(counts) - min(counts) < 2


RECIPES = {
    "mended_pipeline": houses,
    "folds_by_patient": visits,
}


RULES = {
    "folds_by_patient": keeps_patients_whole,
}
