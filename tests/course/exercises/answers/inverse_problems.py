import math

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import lsq_linear

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import entries, spread, strength


@solves("inverse_problems.tikhonov")
def tikhonov_as_extra_rows(X, y, lam, order):
    Gamma = np.eye(X.shape[1])
    for _ in range(order):
        Gamma = Gamma[1:] - Gamma[:-1]
    Q, R = np.linalg.qr(np.r_[X, np.sqrt(lam) * Gamma])
    return np.linalg.solve(R, y @ Q[: len(y)])


@solves("inverse_problems.tikhonov")
def tikhonov_by_binomial_coefficients(X, y, lam, order):
    D = X.shape[1]
    Gamma = sum((-1) ** i * math.comb(order, i) * np.eye(D - order, D, i) for i in range(order + 1))
    return cho_solve(cho_factor(X.T @ X + lam * Gamma.T @ Gamma), y @ X)


@solves("inverse_problems.total_variation")
def variation_after_a_rotation(X, y, lam):
    Q, R = np.linalg.qr(np.cumsum(X[:, ::-1], axis=1)[:, ::-1])
    targets = y @ Q
    jumps = regcore.lasso(R[1:, 1:], targets[1:], lam, intercept=False).w
    return np.cumsum(np.r_[(targets[0] - R[0, 1:] @ jumps) / R[0, 0], jumps])


@solves("inverse_problems.total_variation")
def variation_by_its_dual(X, y, lam):
    inverse = np.linalg.pinv(X)
    Gamma = np.diff(np.eye(X.shape[1]), axis=0)
    forces = lam * (Gamma @ inverse).T
    return inverse @ (y - forces @ lsq_linear(forces, y, (-1, 1), method="bvls", tol=1e-14).x)


@solves("inverse_problems.tikhonov")
def stacked(X, y, lam, order, difference=lambda rows: rows[1:] - rows[:-1]):
    Gamma = np.eye(X.shape[1])
    for _ in range(order):
        Gamma = difference(Gamma)
    return np.linalg.lstsq(np.r_[X, lam**0.5 * Gamma], np.r_[y, np.zeros(len(Gamma))])[0]


def differing(difference):
    return lambda X, y, lam, order: stacked(X, y, lam, order, difference)


@solves("inverse_problems.total_variation")
def projected(X, y, lam, solver=regcore.lasso, intercept=False):
    steps = X @ np.tri(X.shape[1])
    first = steps[:, :1]
    rest = steps[:, 1:]
    P = np.eye(len(y)) - first @ np.linalg.pinv(first)
    jumps = solver(P @ rest, y, lam, intercept=intercept).w
    return np.cumsum(np.r_[np.linalg.lstsq(first, y - rest @ jumps)[0], jumps])


@solves("inverse_problems.total_variation")
def from_the_other_end(X, y, lam):
    return projected(X[:, ::-1], y, lam)[::-1]


solves("inverse_problems.tikhonov")(differing(lambda rows: rows[:-1] - rows[1:]))


def blurred(rng, *, tall):
    D = int(rng.integers(2, 15))
    N = int(rng.integers(D if tall else 2, 22))
    distances = np.subtract.outer(np.linspace(0, D - 1, N), range(D))
    X = np.exp(-np.abs(distances) * spread(rng, 0.5)) * spread(rng, 0.7)
    X = X if rng.random() < 0.6 else entries(rng, N, D)
    return X, X @ entries(rng, D) + entries(rng, N)


def smoothing(rng):
    X, y = blurred(rng, tall=False)
    lam = strength(rng)
    order = int(rng.integers(5))
    stacked = np.r_[X, lam**0.5 * np.diff(np.eye(X.shape[1]), order, axis=0)]
    solvable = order < X.shape[1] <= len(stacked) and np.linalg.cond(stacked) < 1000
    return (X, y, lam, order) if solvable else None


def jumps(rng):
    X, y = blurred(rng, tall=True)
    return (X, y, strength(rng)) if np.linalg.cond(X) < 300 else None


RECIPES = {
    "tikhonov": smoothing,
    "total_variation": jumps,
}
