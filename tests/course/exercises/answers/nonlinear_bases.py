import math

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import entries, spread


@solves("nonlinear_bases.gaussian")
def bumps_entry_by_entry(x, centers, s):
    Phi = np.zeros((len(x), len(centers)))
    for n in range(len(x)):
        for j in range(len(centers)):
            Phi[n, j] = math.exp(-(((x[n] - centers[j]) / s) ** 2))
    return Phi


@solves("nonlinear_bases.gaussian")
def bumps_as_a_frame(x, centers, s):
    return pd.DataFrame({j: np.exp(-np.square((x - mu) / s)) for j, mu in enumerate(centers)})


@solves("nonlinear_bases.seasons")
def seasons_by_normal_equations(x, y, x_new, period, K):
    angle = 2 * np.pi * np.r_[x, x_new] / period
    waves = [f(k * angle) for k in range(1, K + 1) for f in (np.sin, np.cos)]
    A, A_new = np.split(np.column_stack([np.ones(len(angle)), *waves]), [len(x)])
    return A_new @ np.linalg.solve(A.T @ A, A.T @ y)


@solves("nonlinear_bases.seasons")
def seasons_by_scikit_learn(x, y, x_new, period, K):
    def design(x):
        angles = np.outer(x % period, range(1, K + 1)) * math.tau / period
        return np.c_[np.cos(angles), np.sin(angles)]

    return LinearRegression().fit(design(x), y).predict(design(x_new))


@solves("nonlinear_bases.gaussian")
def by_loops(x, centers, s):
    return np.array([[np.e ** -(((point - mu) / s) ** 2) for mu in centers] for point in x])


def forecast(turn=2 * np.pi, ones=1, short=0):
    def attempt(x, y, x_new, period, K):
        def design(x):
            waves = [np.exp(1j * turn * k * x / period) for k in range(1, K + 1 - short)]
            return np.c_[np.full(len(x), ones), *np.real(waves), *np.imag(waves)]

        return design(x_new) @ np.linalg.lstsq(design(x), y)[0]

    return attempt


solves("nonlinear_bases.seasons")(forecast())


def seasons(rng):
    K = int(rng.integers(1, 8))
    period = spread(rng)
    x = rng.uniform(-5, 5, 5 * K + rng.integers(3, 20)) * period
    return x, entries(rng, len(x)), entries(rng, rng.integers(1, 20)) * period, period, K


RECIPES = {
    "gaussian": lambda rng: (
        *(entries(rng, count) for count in rng.integers(1, 25, 2)),
        spread(rng, 1.5),
    ),
    "seasons": seasons,
}
