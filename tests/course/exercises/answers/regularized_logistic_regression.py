import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import logistic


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


RECIPES = {
    "gradient": logistic,
    "newton_step": logistic,
}
