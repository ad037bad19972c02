import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, LinearRegression

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, entries, spread, strength


@solves("data_normalization.scale")
def scale_by_sums(X_train, X):
    mean = X_train.sum(axis=0) / len(X_train)
    sd = np.sqrt(((X_train - mean) ** 2).sum(axis=0) / (len(X_train) - 1))
    sd[sd == 0] = 1
    return (X - mean) / sd


@solves("data_normalization.scale")
def scale_by_pandas(X_train, X):
    train = pd.DataFrame(X_train)
    return (pd.DataFrame(X) - train.mean()) / train.std().where(train.std() > 1e-8, 1)


@solves("data_normalization.raw_lasso")
def raw_with_a_standardizer(X, y, lam):
    scaler = regcore.standardizer(X)
    w = regcore.lasso(scaler.transform(X), y, lam).w / scaler.scale
    return w, np.mean(y - X @ w)


@solves("data_normalization.raw_lasso")
def raw_by_probing(X, y, lam):
    scaler = regcore.standardizer(X)
    fit = regcore.lasso(scaler.transform(X), y, lam)
    b, *at_ones = fit.predict(scaler.transform(np.eye(X.shape[1] + 1)[:, 1:]))
    return np.subtract(at_ones, b), b


@solves("data_normalization.scale")
def by_columns(X_train, X):
    pairs = zip(X_train.T, X.T, strict=True)
    return np.transpose([(new - old.mean()) / (old.std(ddof=1) or 1) for old, new in pairs])


@solves("data_normalization.raw_lasso")
def uncentred(X, y, lam):
    sd = X.std(axis=0, ddof=1)
    model = Lasso(lam / len(y), tol=1e-12) if lam else LinearRegression()
    return model.fit(X / sd, y).coef_ / sd, model.intercept_


def scaling(rng):
    X_train = data(rng)[0]
    units = np.array([spread(rng, 4) for _ in X_train.T])
    X_train = np.where(rng.random(len(units)) < 0.15, rng.integers(-9, 9), X_train * units)
    return X_train, entries(rng, rng.integers(1, 20), len(units)) * units


def raw_units(rng):
    X, y = data(rng, tall=True)
    return X * [spread(rng, 3) for _ in X.T], y, strength(rng)


RECIPES = {
    "scale": scaling,
    "raw_lasso": raw_units,
}
