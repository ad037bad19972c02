import numpy as np
from scipy.optimize import minimize

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, strength


@solves("lasso_versus_ridge.lasso")
def lasso_with_a_running_residual(X, y, lam):
    Xc = X - X.mean(axis=0)
    w = np.zeros(X.shape[1])
    residual = y - y.mean()
    for _ in range(100):
        for j in range(len(w)):
            residual += Xc[:, j] * w[j]
            z = Xc[:, j] @ residual
            w[j] = (z - lam if z > lam else z + lam if z < -lam else 0) / (Xc[:, j] @ Xc[:, j])
            residual -= Xc[:, j] * w[j]
    return w, np.mean(y - X @ w)


@solves("lasso_versus_ridge.lasso")
def lasso_in_random_order_until_it_settles(X, y, lam):
    Xc = X - X.mean(axis=0)
    rng = np.random.default_rng(0)
    w = np.linalg.lstsq(Xc, y)[0]
    before = np.inf
    while np.abs(w - before).max() > 1e-6:
        before = w.copy()
        for j in rng.permutation(len(w)):
            w[j] = 0
            w[j] = regcore.soft_threshold(Xc[:, j] @ (y - Xc @ w), lam) / sum(Xc[:, j] ** 2)
    return w, np.mean(y - X @ w)


@solves("lasso_versus_ridge.lasso")
def lasso_by_positive_and_negative_parts(X, y, lam):
    A = np.c_[X, -X] - np.c_[X, -X].mean(axis=0)
    yc = y - y.mean()
    found = minimize(
        lambda v: (np.sum((A @ v - yc) ** 2) / 2 + lam * v.sum(), A.T @ (A @ v - yc) + lam),
        np.zeros(A.shape[1]),
        jac=True,
        bounds=[(0, None)] * A.shape[1],
        tol=1e-12,
    )
    w = np.subtract(*np.split(found.x, 2))
    return w, np.mean(y - X @ w)


@solves("lasso_versus_ridge.adaptive_lasso")
def adaptive_with_signed_weights(X, y, lam):
    z = np.linalg.lstsq(X - X.mean(axis=0), y)[0]
    w = z * regcore.lasso(X @ np.diag(z), y, lam).w
    return w, np.mean(y - X @ w)


@solves("lasso_versus_ridge.adaptive_lasso")
def adaptive_by_coordinate_descent(X, y, lam):
    z = np.abs(regcore.least_squares(X, y).w)
    v, b = lasso_with_a_running_residual(X * z, y, lam)
    return list(v * z), b


def soft(z, t):
    return np.sign(z) * max(abs(z) - t, 0)


@solves("lasso_versus_ridge.lasso")
def descend(X, y, lam, rule=lambda z, size, lam: soft(z, lam / size), sweeps=100, own=1):
    gram = len(y) * np.atleast_2d(np.cov(X.T, ddof=0))
    lams = lam * np.ones(X.shape[1])
    correlations = X.T @ (y - y.mean())
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        for j, row in enumerate(gram):
            w[j] = rule(own * w[j] + (correlations[j] - row @ w) / row[j], row[j], lams[j])
    return w, np.mean(y - X @ w)


def size(X, y):
    return np.abs(regcore.least_squares(X, y).w)


@solves("lasso_versus_ridge.lasso")
def lasso_in_twenty_sweeps(X, y, lam):
    return descend(X, y, lam, sweeps=20)


@solves("lasso_versus_ridge.adaptive_lasso")
def adaptive_by_a_penalty_for_each_column(X, y, lam):
    return descend(X, y, lam / size(X, y))


def lasso(rng):
    """The task promises that 100 sweeps are enough."""
    X, y = data(rng, tall=True, columns=8)
    if np.linalg.cond(np.atleast_2d(np.corrcoef(X.T))) > 25:
        return None
    return X, y, strength(rng)


RECIPES = {
    "lasso": lasso,
    "adaptive_lasso": lasso,
}
