import numpy as np
from sklearn.metrics import hinge_loss

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, entries, spread


@solves("support_vector_machines.objective")
def objective_from_the_violations(X, y, w, b, C):
    margins = (X @ w + b) * y
    return 0.5 * np.linalg.norm(w) ** 2 + C * np.sum(1 - margins[margins < 1])


@solves("support_vector_machines.objective")
def objective_by_scikit_learn(X, y, w, b, C):
    return sum(w**2) / 2 + C * len(y) * hinge_loss(y, X @ w + b)


@solves("support_vector_machines.line")
def line_from_the_first_free_example(X, y, alpha, C):
    w = X.T @ (alpha * y)
    for n in range(len(y)):
        if alpha[n] > 0 and alpha[n] < C:
            return w, y[n] - X[n] @ w


@solves("support_vector_machines.line")
def line_with_a_safety_margin(X, y, alpha, C):
    w = sum(a * label * row for a, label, row in zip(alpha, y, X, strict=True))
    free = (alpha > 1e-5) & (alpha < C - 1e-5)
    return w, np.median(1 / y[free] - X[free] @ w)


@solves("support_vector_machines.objective")
def in_a_loop(X, y, w, b, C, edge=1):
    total = sum(weight**2 for weight in w) / 2
    for row, label in zip(X, y, strict=True):
        total += C * max(0, edge - label * (row @ w + b))
    return total


def from_one(choose):
    def attempt(X, y, alpha, C):
        w = X.T @ (y * alpha)
        n = choose(alpha, C)
        return w, np.mean(y[n] - X[n] @ w)

    return attempt


solves("support_vector_machines.line")(from_one(lambda alpha, C: np.abs(alpha - C / 2).argmin()))

solves("support_vector_machines.line")(from_one(lambda alpha, C: (alpha != 0) & (alpha != C)))


def classes(rng):
    X, score = data(rng)
    return X, np.where(score > rng.choice(np.sort(score)[:-1]), 1.0, -1.0)


def hinge(rng):
    X, y = classes(rng)
    return X, y, entries(rng, X.shape[1]), float(entries(rng, 1)[0]), spread(rng, 3)


def dual(rng):
    X, y = classes(rng)
    C = spread(rng, 2)
    alpha = regcore.svm(X, y, C, "linear").alpha
    intercepts = (y - X @ X.T @ (alpha * y))[(alpha > 0) & (alpha < C)]
    exact = len(intercepts) and np.ptp(intercepts) < 1e-10
    return (X, y, alpha, C) if exact else None


RECIPES = {
    "objective": hinge,
    "line": dual,
}
