import numpy as np
from scipy.optimize import minimize

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, penalized, spread, strength


@solves("penalizing_complexity.priced_fit")
def prices_by_centring(X, y, prices):
    Xc = X - X.mean(axis=0)
    w = np.linalg.inv(Xc.T @ Xc + np.diag(prices)) @ Xc.T @ y
    return w, np.mean(y - X @ w)


@solves("penalizing_complexity.priced_fit")
def prices_by_search(X, y, prices):
    def objective(w):
        r = X @ w - y
        return (r - r.mean()) @ r / 2 + prices @ w**2 / 2, X.T @ (r - r.mean()) + prices * w

    w = minimize(objective, np.zeros(len(prices)), jac=True, tol=1e-8).x
    return w, np.mean(y - X @ w)


@solves("penalizing_complexity.smooth_fit")
def smooth_entry_by_entry(X, y, lam):
    Xc = X - X.mean(axis=0)
    H = Xc.T @ Xc
    for j in range(1, len(H)):
        H[j - 1 : j + 1, j - 1 : j + 1] += lam * (2 * np.eye(2) - 1)
    w = np.linalg.solve(H, Xc.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


@solves("penalizing_complexity.smooth_fit")
def smooth_with_the_steps_as_weights(X, y, lam):
    sums = np.tri(X.shape[1])
    fit = regcore.weighted_ridge(X @ sums, y, [0] + [lam] * (len(sums) - 1))
    return regcore.Fit(sums @ fit.w, fit.b)


def stacked(X, y, G):
    """Least squares, with the penalty ½‖Gw‖² as extra rows."""
    rows = np.block([[X, np.ones((len(X), 1))], [G, np.zeros((len(G), 1))]])
    theta = np.linalg.lstsq(rows, np.r_[y, np.zeros(len(G))])[0]
    return theta[:-1], theta[-1]


def steps(X):
    return np.eye(X.shape[1], k=1) - np.eye(X.shape[1])


@solves("penalizing_complexity.priced_fit")
def prices_as_stacked_rows(X, y, lams):
    return stacked(X, y, np.diag(lams**0.5))


@solves("penalizing_complexity.smooth_fit")
def steps_as_stacked_rows(X, y, lam):
    return stacked(X, y, lam**0.5 * steps(X)[:-1])


def prices(rng):
    X, y = data(rng)
    tall = len(y) > X.shape[1] + 1
    return X, y, np.array([strength(rng) if tall else spread(rng) for _ in X.T])


RECIPES = {
    "priced_fit": prices,
    "smooth_fit": penalized,
}
