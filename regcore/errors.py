"""How wrong a model is, and why."""

from dataclasses import dataclass

import numpy as np

from regcore import inputs
from regcore.inputs import ArrayLike


def mse(y: ArrayLike, predicted: ArrayLike) -> float:
    """The mean squared error of N predictions."""
    y = inputs.array("y", y, 1)
    predicted = inputs.vector("predicted", predicted, len(y), "targets")
    return float(np.mean((y - predicted) ** 2))


@dataclass(frozen=True)
class BiasVariance:
    """The expected squared error on new data, in three parts. `noise` is the irreducible error."""

    bias2: float
    variance: float
    noise: float

    @property
    def total(self) -> float:
        return self.bias2 + self.variance + self.noise


def bias_variance(predictions: ArrayLike, truth: ArrayLike, sigma: float) -> BiasVariance:
    """Split the error of many fits, each trained on a sample of its own.

    `predictions` has a row for each fit and a column for each input, `truth` holds the noise-free
    targets at those inputs, and `sigma` is the standard deviation of the noise.
    """
    fits = inputs.array("predictions", predictions, 2)
    if len(fits) < 2:
        raise ValueError("predictions needs at least two rows: one fit shows no variance")
    truth = inputs.vector("truth", truth, fits.shape[1], "columns of predictions")
    return BiasVariance(
        bias2=mse(truth, fits.mean(axis=0)),
        variance=float(fits.var(axis=0).mean()),
        noise=inputs.non_negative("sigma", sigma) ** 2,
    )
