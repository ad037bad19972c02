import numpy as np
from scipy.optimize import brentq
from sklearn.linear_model import LinearRegression

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, penalized, spread


@solves("ridge_regression.ridge")
def ridge_by_the_svd(X, y, lam):
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    w = Vt.T @ (d / (d**2 + lam) * (U.T @ (y - y.mean())))
    return w, np.mean(y - X @ w)


@solves("ridge_regression.ridge")
def ridge_as_least_squares_on_more_rows(X, y, lam):
    rows = np.r_[X - X.mean(axis=0), np.sqrt(lam) * np.eye(X.shape[1])]
    w = regcore.least_squares(rows, np.r_[y, np.zeros(X.shape[1])], intercept=False).w
    return w, np.mean(y - X @ w)


@solves("ridge_regression.ridge")
def ridge_through_linear_regression(X, y, lam):
    rows = np.r_[X - X.mean(axis=0), np.sqrt(lam) * np.eye(X.shape[1])]
    w = LinearRegression(fit_intercept=False).fit(rows, np.r_[y, np.zeros(X.shape[1])]).coef_
    return w, np.mean(y - X @ w)


@solves("ridge_regression.lam_for_freedom")
def freedom_by_interpolation(X, freedom):
    squares = np.linalg.svd(X - X.mean(axis=0))[1] ** 2
    logs = np.linspace(6.1, -6.1, 300)
    kept = (squares / (squares + 10 ** logs[:, None])).sum(axis=1)
    return 10 ** np.interp(freedom, kept, logs)


@solves("ridge_regression.lam_for_freedom")
def freedom_to_three_digits(X, freedom):
    squares = np.linalg.eigvalsh(np.atleast_2d(np.cov(X.T))) * (len(X) - 1)
    low = 1e-6
    high = 1e6
    while high > 1.001 * low:
        lam = (low + high) / 2
        low, high = (lam, high) if sum(squares / (squares + lam)) > freedom else (low, lam)
    return float(f"{low:.3g}")


@solves("ridge_regression.ridge")
def with_ones(X, y, lam, on_intercept=0):
    A = np.c_[X, np.ones(len(X))]
    theta = np.linalg.inv(A.T @ A + np.diag([lam] * X.shape[1] + [on_intercept])) @ A.T @ y
    return theta[:-1], theta[-1]


def by_trace(gram, freedom):
    def excess(lam):
        return np.trace(np.linalg.solve(gram + lam * np.eye(len(gram)), gram)) - freedom

    return brentq(excess, 1e-6, 1e9)


def centred_gram(X):
    return (X - X.mean(axis=0)).T @ (X - X.mean(axis=0))


@solves("ridge_regression.lam_for_freedom")
def on_a_grid(X, freedom):
    lams = np.geomspace(1e-6, 1e6, 20_000)
    squares = np.linalg.eigvalsh(centred_gram(X))
    return lams[np.abs(sum(e / (e + lams) for e in squares) - freedom).argmin()]


@solves("ridge_regression.lam_for_freedom")
def freedom_by_the_trace(X, freedom):
    return by_trace(centred_gram(X), freedom)


def freedom(rng):
    X = data(rng)[0]
    lam = 10 ** rng.uniform(-6, 6)
    X = X * np.sqrt(lam) * spread(rng, 1) / np.linalg.norm(X - X.mean(axis=0), 2) * 3
    centred = X - X.mean(axis=0)
    gram = centred.T @ centred
    return X, float(np.trace(np.linalg.solve(gram + lam * np.eye(len(gram)), gram)))


RECIPES = {
    "ridge": penalized,
    "lam_for_freedom": freedom,
}
