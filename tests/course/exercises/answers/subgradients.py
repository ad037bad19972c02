import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit

import regcore
from tests.course.exercises.answers.regularized_logistic_regression import gradient_by_tanh
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import entries, logistic, strength


@solves("subgradients.subgradient")
def subgradient_from_the_right(A, y, theta, lam):
    g = A.T @ (expit(A @ theta) - y)
    g[1:] += np.where(theta[1:] >= 0, lam, -lam)
    return g


@solves("subgradients.subgradient")
def subgradient_by_sign_bits(A, y, theta, lam):
    return gradient_by_tanh(A, y, theta, 0) + np.r_[0, np.copysign(lam, theta[1:])]


@solves("subgradients.proximal_step")
def step_by_clipping(z, l1, l2):
    return (z - np.clip(z, -l1, l1)) / (1 + l2)


@solves("subgradients.proximal_step")
def step_shrunk_first(z, l1, l2):
    return regcore.soft_threshold(z / (1 + l2), l1 / (1 + l2))


def choosing(at_zero):
    def subgradient(A, y, theta, lam):
        g = (expit(A @ theta) - y) @ A
        for j in range(1, len(theta)):
            g[j] += lam * (theta[j] / abs(theta[j]) if theta[j] else at_zero)
        return g

    return subgradient


@solves("subgradients.subgradient")
def shortest(A, y, theta, lam):
    g = choosing(0)(A, y, theta, lam)
    corner = np.r_[False, theta[1:] == 0]
    return np.where(corner, g - np.clip(g, -lam, lam), g)


@solves("subgradients.proximal_step")
def by_cases(z, l1, l2):
    return [(v - l1) / (1 + l2) if v > l1 else (v + l1) / (1 + l2) if v < -l1 else 0 for v in z]


@solves("subgradients.proximal_step")
def by_search(z, l1, l2):
    def cost(w, v):
        return (w - v) ** 2 / 2 + l1 * abs(w) + l2 * w**2 / 2

    return [minimize_scalar(cost, args=(v,), tol=1e-12).x for v in z]


solves("subgradients.subgradient")(choosing(-1))

solves("subgradients.subgradient")(choosing(0))

solves("subgradients.subgradient")(choosing(0.3))

solves("subgradients.subgradient")(choosing(1))


def is_a_subgradient(g, A, y, theta, lam):
    rest = g - (np.exp(-np.logaddexp(0, -A @ theta)) - y) @ A
    limit = lam * (np.arange(len(theta)) > 0)
    errors = np.where(theta == 0, np.abs(rest) - limit, np.abs(rest - limit * np.sign(theta)))
    return errors.max() < 1e-6


RECIPES = {
    "subgradient": lambda rng: logistic(rng, zeros=rng.random()),
    "proximal_step": lambda rng: (
        entries(rng, rng.integers(1, 30)),
        rng.choice([strength(rng), 1.0]),
        strength(rng),
    ),
}


RULES = {
    "subgradient": is_a_subgradient,
}
