"""Lesson 04."""

import numpy as np

from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random

__all__ = ["neighbours", "split"]

_CANCELLED = (
    "You averaged the differences over the inputs before squaring, so positive and negative "
    "differences cancel."
)


def _split(fits: Array, truth: Array) -> tuple[float, float]:
    mean_fit = fits.mean(axis=0)
    return np.mean((mean_fit - truth) ** 2), np.mean((fits - mean_fit) ** 2)


def _random_fits(rng: Random, size: int) -> Arguments:
    drawn = samples.between(rng, 2, size + 2)
    inputs = samples.between(rng, 1, size + 2)
    return samples.values(rng, drawn, inputs), samples.values(rng, inputs)


split = Exercise(
    _split,
    returns=["bias2", "variance"],
    cases={
        "two fits at three inputs": (np.array([[1.0, 2, 6], [3, 6, 6]]), np.array([1.0, 4, 9])),
        "as many fits as inputs": (samples.numbers(4, 4, seed=1), samples.numbers(4, seed=2)),
        "six fits at two inputs": (samples.numbers(6, 2, seed=3), samples.numbers(2, seed=4)),
        "one fit far from the others": (np.array([[1.0, 2], [3, 0], [2, -4000]]), np.ones(2)),
    },
    generator=_random_fits,
    ready_made={"regcore": ["bias_variance"]},
    hints=[
        "Both parts need the mean fit: one number for each input. Which axis do you average over?",
        "Bias² compares the mean fit with the true function. Variance compares each fit with the "
        "mean fit, and does not use the true function.",
        "In both, square the differences first, and take the mean of all of them last.",
    ],
    mistakes={
        _CANCELLED: lambda fits, truth: (np.mean(fits - truth) ** 2, _split(fits, truth)[1]),
        "Your bias² compares every single fit with the true function, so it includes the variance. "
        "Bias compares only the mean fit with it.": (
            lambda fits, truth: (np.mean((fits - truth) ** 2), _split(fits, truth)[1])
        ),
        "Your variance is measured from the true function, so it includes the bias². Measure it "
        "from the mean fit.": (
            lambda fits, truth: (_split(fits, truth)[0], np.mean((fits - truth) ** 2))
        ),
        "Your variance says how much each curve varies along x. It should compare different fits "
        "at the same input: check the `axis`.": (
            lambda fits, truth: (_split(fits, truth)[0], fits.var(axis=1).mean())
        ),
        "Your variance pools all the inputs, so it includes the change of the curve along x. "
        "Take it at each input separately.": (
            lambda fits, truth: (_split(fits, truth)[0], fits.var())
        ),
        "Your variance divides by one less than the number of fits. Use a plain mean here, so "
        "that the two parts add up exactly.": (
            lambda fits, truth: (_split(fits, truth)[0], fits.var(axis=0, ddof=1).mean())
        ),
        "That is a standard deviation. The decomposition needs its square, the variance.": (
            lambda fits, truth: (_split(fits, truth)[0], fits.std(axis=0).mean())
        ),
    },
)


def _neighbours(x: Array, truth: Array, k: int, sigma: float) -> tuple[float, float]:
    nearest = np.argsort(np.abs(x[:, None] - x), axis=1)[:, :k]
    mean_fit = truth[nearest].mean(axis=1)
    return np.mean((mean_fit - truth) ** 2), sigma**2 / k


def _biases(distances: Array, truth: Array, k: int, skipped: int = 0) -> Array:
    nearest = np.argsort(distances, axis=1)[:, skipped : skipped + k]
    return np.asarray(truth[nearest].mean(axis=1) - truth)


_UNEVEN = np.array([3.1, 0, 7.6, 1, 12.4, 0.3, 5.9])


def _random_neighbours(rng: Random, size: int) -> Arguments | None:
    N = samples.between(rng, size + 2, 2 * size + 2)
    x = np.round(rng.uniform(-9, 9, N), 1)
    k = samples.between(rng, 1, N)
    distances = np.sort(np.abs(x[:, None] - x), axis=1)
    if k < N and np.min(distances[:, k] - distances[:, k - 1]) < 0.01:
        return None  # the task does not say which of two equally near inputs to take
    return x, samples.values(rng, N), k, samples.positive(rng, 0.2, 5)


neighbours = Exercise(
    _neighbours,
    returns=["bias2", "variance"],
    cases={
        "three points, averaged in twos": (np.array([0.0, 1, 3]), np.array([0.0, 2, 8]), 2, 3.0),
        "a single neighbour": (_UNEVEN, samples.numbers(7, seed=5), 1, 0.5),
        "unsorted inputs": (_UNEVEN, samples.numbers(7, seed=6), 4, 0.5),
    },
    generator=_random_neighbours,
    hints=[
        "The noise averages to 0. So the mean fit is what the method would predict from `truth` "
        "itself.",
        "`np.argsort` of the distances from one input lists its neighbours, nearest first.",
        "Each prediction contains the mean of k independent noise terms. Their variances add, and "
        "dividing a random quantity by k divides its variance by k².",
    ],
    mistakes={
        "You left each point out of its own neighbours. It is the nearest of them.": (
            lambda x, truth, k, sigma: (
                np.mean(_biases(np.abs(x[:, None] - x), truth, k, skipped=1) ** 2),
                sigma**2 / k,
            )
        ),
        "Your distances can be negative, so all inputs get the same neighbours. Use `np.abs`.": (
            lambda x, truth, k, sigma: (
                np.mean(_biases(x - x[:, None], truth, k) ** 2),
                sigma**2 / k,
            )
        ),
        _CANCELLED: lambda x, truth, k, sigma: (
            np.mean(_biases(np.abs(x[:, None] - x), truth, k)) ** 2,
            sigma**2 / k,
        ),
        "`sigma` is the standard deviation of the noise, not its variance.": (
            lambda x, truth, k, sigma: _neighbours(x, truth, k, sigma**0.5)
        ),
        "That is the variance of one target. The mean of k targets has a smaller variance.": (
            lambda x, truth, k, sigma: _neighbours(x, truth, k, sigma * k**0.5)
        ),
        "Your variance falls too fast with k. Each of the k noise terms is divided by k.": (
            lambda x, truth, k, sigma: _neighbours(x, truth, k, sigma / k**0.5)
        ),
        "Your variance includes the noise of a test target. That is the irreducible error.": (
            lambda x, truth, k, sigma: _neighbours(x, truth, k, sigma * (k + 1) ** 0.5)
        ),
    },
)
