import numpy as np
from sklearn.linear_model import Ridge, RidgeCV

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, spread


@solves("choosing_lambda.fold_errors")
def folds_by_a_mask(X, y, lam, folds):
    errors = np.zeros(len(folds))
    for k, fold in enumerate(folds):
        kept = np.ones(len(y), bool)
        kept[fold] = False
        fit = regcore.ridge(X[kept], y[kept], lam * kept.mean())
        errors[k] = np.mean((X[~kept] @ fit.w + fit.b - y[~kept]) ** 2)
    return errors


@solves("choosing_lambda.fold_errors")
def folds_joined(X, y, lam, folds):
    def error(k):
        kept = np.concatenate(folds[:k] + folds[k + 1 :])
        fit = regcore.ridge(X[kept], y[kept], lam * (1 - len(folds[k]) / len(y)))
        return regcore.mse(y[folds[k]], fit.predict(X[folds[k]]))

    return tuple(map(error, range(len(folds))))


@solves("choosing_lambda.nested_errors")
def nested_by_the_lowest_mean(X, y, lams, folds):
    errors = []
    for fold in folds:
        rest = np.delete(X, fold, axis=0), np.delete(y, fold)
        fit = regcore.ridge(*rest, lams[regcore.leave_one_out(*rest, lams).mean.argmin()])
        errors.append(np.mean((fit.predict(X[fold]) - y[fold]) ** 2))
    return errors


@solves("choosing_lambda.nested_errors")
def nested_by_refitting(X, y, lams, folds):
    def error(fitted, judged, lam):
        Xc = X - X[fitted].mean(axis=0)
        w = np.linalg.solve(
            Xc[fitted].T @ Xc[fitted] + lam * np.eye(len(X.T)), y[fitted] @ Xc[fitted]
        )
        return np.mean((Xc[judged] @ w + y[fitted].mean() - y[judged]) ** 2)

    def chosen(kept):
        return min(lams, key=lambda lam: sum(error(kept[kept != n], n, lam) for n in kept))

    rests = [np.delete(np.arange(len(y)), fold) for fold in folds]
    return [error(kept, fold, chosen(kept)) for kept, fold in zip(rests, folds, strict=True)]


def judged(X, y, folds, model_for, leak=False):
    """`model_for` is given the fraction of rows that a fold keeps."""
    errors = []
    for fold in folds:
        kept = ~np.isin(range(len(y)), fold) | leak
        model = model_for(kept.mean()).fit(X[kept], y[kept])
        errors.append(np.mean((model.predict(X[fold]) - y[fold]) ** 2))
    return errors


@solves("choosing_lambda.fold_errors")
def k_fold(X, y, lam, folds, leak=False):
    return judged(X, y, folds, lambda _: Ridge(lam), leak)


@solves("choosing_lambda.nested_errors")
def nested_by_ridge_cv(X, y, lams, folds):
    return judged(X, y, folds, lambda _: RidgeCV(lams))


def validation(rng, strengths):
    X, y = data(rng, rows=24)
    if len(y) < 8:
        return None
    fold = rng.permutation(len(y)) % rng.integers(2, 9)
    return X, y, strengths, [np.flatnonzero(fold == k) for k in np.unique(fold)]


RECIPES = {
    "fold_errors": lambda rng: validation(rng, spread(rng, 3)),
    "nested_errors": lambda rng: validation(rng, 10 ** rng.uniform(-2, 3, rng.integers(1, 9))),
}
