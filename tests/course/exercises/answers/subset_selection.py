from itertools import combinations

import numpy as np

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data


@solves("subset_selection.best_columns")
def columns_by_explained_variance(X, y, m):
    Xc = X - X.mean(axis=0)
    most = -1
    best = None
    for kept in combinations(range(X.shape[1]), m):
        explained = np.sum((np.linalg.qr(Xc[:, kept])[0].T @ y) ** 2)
        if explained >= most:
            most = explained
            best = kept
    return best


@solves("subset_selection.best_columns")
def columns_as_a_set(X, y, m):
    return set(columns_by_explained_variance(X, y, m))


@solves("subset_selection.best_columns")
def columns_in_reverse(X, y, m):
    return np.array(columns_by_explained_variance(X, y, m))[::-1]


@solves("subset_selection.held_out_error")
def held_out_by_a_search_of_its_own(X, y, m):
    total = 0
    for n in range(len(y)):
        rest = np.arange(len(y)) != n
        kept = columns_by_explained_variance(X[rest], y[rest], m)
        A = np.c_[np.ones(len(y)), X[:, kept]]
        total += (A[n] @ np.linalg.lstsq(A[rest], y[rest])[0] - y[n]) ** 2
    return total / len(y)


@solves("subset_selection.held_out_error")
def held_out_by_predictions(X, y, m):
    fits = [regcore.best_subset(X[rest], y[rest])[m] for rest in ~np.eye(len(y), dtype=bool)]
    return regcore.mse(y, [fit.predict(X)[n] for n, fit in enumerate(fits)])


def squares(X, y, columns, ones=1):
    A = np.c_[np.full(len(y), ones), X[:, list(columns)]]
    return np.sum((y - A @ np.linalg.pinv(A) @ y) ** 2)


@solves("subset_selection.best_columns")
def search(X, y, m, ones=1):
    return min(combinations(range(X.shape[1]), m), key=lambda kept: squares(X, y, kept, ones))


def misses(X, y, columns_for):
    for n in range(len(y)):
        rest = np.arange(len(y)) != n
        A = np.c_[np.ones(len(y)), X[:, list(columns_for(rest))]]
        yield (A[n] @ np.linalg.lstsq(A[rest], y[rest])[0] - y[n]) ** 2


def total(X, y, m):
    return sum(misses(X, y, lambda rest: search(X[rest], y[rest], m)))


@solves("subset_selection.held_out_error")
def held_out_from_the_total(X, y, m):
    return total(X, y, m) / len(y)


def subsets(rng, **limits):
    X, y = data(rng, tall=True, **limits)
    return X, y, int(rng.integers(X.shape[1])) + 1


def held_out(rng):
    X, y, m = subsets(rng, rows=12, columns=6)
    A = np.c_[np.ones(len(y)), X]
    return (X, y, m) if np.diag(A @ np.linalg.pinv(A)).max() < 0.999 else None


def is_a_best_subset(columns, X, y, m):
    def error(kept):
        A = np.c_[np.ones(len(y)), X[:, list(kept)]]
        return np.linalg.norm(A @ np.linalg.lstsq(A, y)[0] - y)

    errors = {kept: error(kept) for kept in combinations(range(X.shape[1]), m)}
    return errors.get(tuple(sorted(columns)), np.inf) < min(errors.values()) + 1e-9


RECIPES = {
    "best_columns": lambda rng: subsets(rng, columns=7),
    "held_out_error": held_out,
}


RULES = {
    "best_columns": is_a_best_subset,
}
