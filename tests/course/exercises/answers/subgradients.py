import numpy as np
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
