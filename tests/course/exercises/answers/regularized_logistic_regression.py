import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import logistic
from tests.math.problems import numerical_gradient


@solves("regularized_logistic_regression.gradient")
def gradient_with_signed_labels(A, y, theta, lam):
    signs = 2 * y - 1
    return lam * np.r_[0, theta[1:]] - A.T @ (signs / (1 + np.exp(signs * (A @ theta))))


@solves("regularized_logistic_regression.gradient")
def gradient_by_tanh(A, y, theta, lam):
    g = (np.tanh(A @ theta / 2) / 2 + 0.5 - y) @ A + lam * theta
    g[0] -= lam * theta[0]
    return g


@solves("regularized_logistic_regression.newton_step")
def newton_as_weighted_least_squares(A, y, theta, lam):
    p = expit(A @ theta)
    penalty = lam * np.eye(len(theta))
    penalty[0, 0] = 0
    weights = p - p**2
    return np.linalg.solve(A.T * weights @ A + penalty, A.T @ (weights * (A @ theta) + y - p))


@solves("regularized_logistic_regression.newton_step")
def newton_by_cholesky(A, y, theta, lam):
    H = sum(np.outer(row, row) / (2 + 2 * np.cosh(row @ theta)) for row in A)
    H[1:, 1:] += lam * np.eye(len(theta) - 1)
    return theta - cho_solve(cho_factor(H), gradient_by_tanh(A, y, theta, lam))


@solves("regularized_logistic_regression.gradient")
def by_differences(A, y, theta, lam):
    def objective(theta):
        return np.logaddexp(0, (1 - 2 * y) * (A @ theta)).sum() + lam * theta[1:] @ theta[1:] / 2

    return numerical_gradient(objective, theta)


@solves("regularized_logistic_regression.gradient")
def by_rows(A, y, theta, lam):
    of_loss = sum((expit(row @ theta) - label) * row for row, label in zip(A, y, strict=True))
    return of_loss + lam * theta * (np.arange(len(theta)) > 0)


def step(slope=by_rows, curved=by_rows):
    def attempt(A, y, theta, lam):
        H = numerical_gradient(lambda theta: curved(A, y, theta, lam), theta)
        return theta - np.linalg.inv(H) @ slope(A, y, theta, lam)

    return attempt


solves("regularized_logistic_regression.newton_step")(step())


RECIPES = {
    "gradient": logistic,
    "newton_step": logistic,
}
