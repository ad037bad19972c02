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
