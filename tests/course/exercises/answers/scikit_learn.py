import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, spread, strength


@solves("scikit_learn.fold_errors")
def errors_with_a_penalty_for_each_column(X, y, fold, alpha):
    errors = np.zeros(fold.max() + 1)
    for number in range(len(errors)):
        valid = fold == number
        centred = np.nan_to_num(X - np.nanmean(X[~valid], axis=0))
        lams = alpha * centred[~valid].var(axis=0)
        fit = regcore.weighted_ridge(centred[~valid], y[~valid], lams)
        errors[number] = np.mean((y - fit.predict(centred))[valid] ** 2)
    return errors


@solves("scikit_learn.fold_errors")
def errors_of_a_pipeline(X, y, fold, alpha):
    model = make_pipeline(SimpleImputer(), StandardScaler(), Ridge(alpha))
    return -cross_val_score(model, X, y, cv=PredefinedSplit(fold), scoring="neg_mean_squared_error")


@solves("scikit_learn.settings")
def settings_for_a_mean_loss(lam1, lam2, N):
    l1 = lam1 / N
    l2 = lam2 / N
    return l1 + l2, 1 - l2 / (l1 + l2)


@solves("scikit_learn.settings")
def settings_by_solving(lam1, lam2, N):
    alpha, product = np.linalg.solve([[0, N], [N, -N]], [lam1, lam2])
    return alpha, product / alpha


@solves("scikit_learn.settings")
def settings_in_one_line(a, b, N):
    return [a / N + b / N, 1 - b / (a + b)]


def gaps(rng):
    X, y = data(rng, rows=50)
    X[rng.random(X.shape) < rng.uniform(0, 0.4)] = np.nan
    k = int(rng.integers(2, 9))
    fold = rng.integers(k, size=len(y))
    known = [column[np.isfinite(column)] for number in range(k) for column in X[fold != number].T]
    sound = len(set(fold)) == k and all(len(column) and np.ptp(column) > 0.01 for column in known)
    return (X, y, fold, spread(rng, 3)) if sound else None


def two_strengths(rng):
    lam1 = strength(rng)
    lam2 = strength(rng)
    return (lam1, lam2, int(10 ** rng.uniform(0, 6))) if lam1 or lam2 else None


RECIPES = {
    "fold_errors": gaps,
    "settings": two_strengths,
}
