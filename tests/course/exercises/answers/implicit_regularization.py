import itertools

import numpy as np

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, entries


@solves("implicit_regularization.early_stop")
def stop_after_keeping_every_step(X, y, X_held, y_held, eta, steps):
    W = [np.zeros(X.shape[1])]
    for _ in range(steps):
        W.append(W[-1] + eta * (y - X @ W[-1]) @ X)
    t = np.argmin([np.sum((y_held - X_held @ w) ** 2) for w in W])
    return t, W[t]


@solves("implicit_regularization.early_stop")
def stop_with_our_descent(X, y, X_held, y_held, eta, steps):
    W = regcore.gradient_descent(lambda w: X.T @ X @ w - y @ X, 0 * X[0], eta, steps).points
    return min(enumerate(W), key=lambda step: regcore.mse(y_held, X_held @ step[1]))


@solves("implicit_regularization.dropout")
def dropout_by_second_moments(X, y, q):
    gram = X.T @ X
    np.fill_diagonal(gram, np.diag(gram) / (1 - q))
    return np.linalg.inv(gram) @ X.T @ y


@solves("implicit_regularization.dropout")
def dropout_as_ridge_on_unit_columns(X, y, q):
    lengths = np.linalg.norm(X, axis=0)
    return regcore.ridge(X / lengths, y, q / (1 - q), intercept=False).w / lengths


@solves("implicit_regularization.early_stop")
def by_formula(X, y, X_val, y_val, eta, steps):
    U, d, Vt = np.linalg.svd(X, full_matrices=False)
    W = (1 - (1 - eta * d**2) ** np.arange(steps + 1)[:, None]) * (U.T @ y / d) @ Vt
    t = np.linalg.norm(W @ X_val.T - y_val, axis=1).argmin()
    return t, W[t]


@solves("implicit_regularization.early_stop")
def in_place(X, y, X_val, y_val, eta, steps, save=np.copy, impatient=False):
    w = np.zeros(X.shape[1])
    best = (np.sum(y_val**2), 0, save(w))
    for t in range(1, steps + 1):
        w -= eta * X.T @ (X @ w - y)
        error = np.sum((X_val @ w - y_val) ** 2)
        if error < best[0]:
            best = (error, t, save(w))
        elif impatient:
            break
    return best[1:]


@solves("implicit_regularization.dropout")
def over_every_mask(X, y, q):
    """Weighted least squares on every way to drop entries from each row."""
    masks = np.array(list(itertools.product([0, 1], repeat=X.shape[1])))
    root = np.sqrt(np.prod(np.where(masks, 1 - q, q), axis=1))
    rows = (root[:, None] * masks / (1 - q))[:, None] * X
    return np.linalg.lstsq(rows.reshape(-1, X.shape[1]), np.outer(root, y).ravel())[0]


def diagonal_times(factor):
    return lambda X, y, q: np.linalg.solve(
        X.T @ X * (1 + factor(q, len(y)) * np.eye(X.shape[1])), X.T @ y
    )


solves("implicit_regularization.dropout")(diagonal_times(lambda q, N: q / (1 - q)))


def stopping(rng):
    X, y = data(rng)
    eta = rng.uniform(0.01, 2.05) / np.linalg.norm(X, 2) ** 2
    steps = int(rng.integers(0, 120))
    X_held = entries(rng, rng.integers(1, 20), X.shape[1])
    y_held = X_held @ np.linalg.pinv(X) @ y * rng.uniform(-0.2, 1.2) + rng.normal(size=len(X_held))
    W = regcore.gradient_descent(lambda w: X.T @ (X @ w - y), 0 * X[0], eta, steps + 1).points
    errors = np.sort(np.sum((W @ X_held.T - y_held) ** 2, axis=1))
    if rng.random() < 0.05:
        return X, y, 0 * X_held, y_held, eta, steps  # every step ties
    return (X, y, X_held, y_held, eta, steps) if errors[1] > errors[0] * (1 + 1e-9) else None


RECIPES = {
    "early_stop": stopping,
    "dropout": lambda rng: (*data(rng), rng.uniform(0.001, 0.999)),
}
