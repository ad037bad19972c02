import statistics

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import entries, spread, strength


@solves("bias_and_variance.split")
def split_by_moments(fits, truth):
    mean = fits.sum(axis=0) / len(fits)
    return np.sum((truth - mean) ** 2) / len(truth), np.mean(fits**2) - np.mean(mean**2)


@solves("bias_and_variance.split")
def split_without_numpy(fits, truth):
    misses = [statistics.fmean(at_x) - f for at_x, f in zip(fits.T, truth, strict=True)]
    return [statistics.fmean(m * m for m in misses), np.mean([*map(statistics.pvariance, fits.T)])]


@solves("bias_and_variance.neighbours")
def neighbours_within_a_radius(x, truth, k, sigma):
    bias2 = 0
    for n in range(len(x)):
        distances = abs(x - x[n])
        bias2 += (truth[distances <= np.sort(distances)[k - 1]].mean() - truth[n]) ** 2
    return bias2 / len(x), sigma * sigma / k


@solves("bias_and_variance.neighbours")
def neighbours_by_scikit_learn(x, truth, k, sigma):
    mean_fit = (
        KNeighborsRegressor(k, algorithm="kd_tree").fit(x[:, None], truth).predict(x[:, None])
    )
    return regcore.mse(truth, mean_fit), k * (sigma / k) ** 2


@solves("bias_and_variance.split")
def by_subtraction(fits, truth):
    variance = np.var(fits, axis=0).mean()
    return np.mean((fits - truth) ** 2) - variance, variance


@solves("bias_and_variance.neighbours")
def by_a_matrix(x, truth, k, sigma, own=0):
    ranks = np.abs(np.subtract.outer(x, x)).argsort().argsort() - own
    H = ((ranks >= 0) & (ranks < k)) / k
    return np.mean((H @ truth - truth) ** 2), sigma**2 * np.mean(np.diag(H @ H.T))


def fits(rng):
    samples = rng.integers(2, 30)
    inputs = rng.integers(1, 30)
    return entries(rng, samples, inputs), entries(rng, inputs)


def neighbours(rng):
    N = rng.integers(1, 30)
    return rng.normal(0, spread(rng), N), entries(rng, N), int(rng.integers(N)) + 1, strength(rng)


RECIPES = {
    "split": fits,
    "neighbours": neighbours,
}
