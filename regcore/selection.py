"""Choosing λ from the training data alone."""

from dataclasses import dataclass

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike, Rows
from regcore.scaling import standardizer
from regcore.solvers.centring import centre
from regcore.solvers.elastic_net import elastic_net_path
from regcore.solvers.ridge import ridge_path
from regcore.solvers.svd import stable_svd


@dataclass(frozen=True, eq=False)
class Scores:
    """Validation errors (MSE): `errors` has a row for each fold and a column for each λ."""

    lams: Array
    errors: Array

    @property
    def mean(self) -> Array:
        return np.asarray(self.errors.mean(axis=0))

    @property
    def standard_error(self) -> Array:
        return np.asarray(self.errors.std(axis=0, ddof=1) / np.sqrt(len(self.errors)))

    @property
    def lam_best(self) -> float:
        """The minimum rule: the λ with the lowest mean error, and the largest such λ in a tie."""
        return float(self.lams[self.mean == self.mean.min()].max())

    @property
    def lam_one_se(self) -> float:
        """The one-standard-error rule: the largest λ within one standard error of the minimum."""
        best = np.argmax(self.lams == self.lam_best)
        limit = self.mean[best] + self.standard_error[best]
        return float(self.lams[self.mean <= limit].max())


def folds(n: int, k: int, seed: int = 0) -> list[Rows]:
    """Shuffle the row numbers 0 … n − 1 and deal them into k groups of nearly equal size."""
    k = inputs.count("k", k, 2)
    n = inputs.count("n", n, 1)
    if k > n:
        raise ValueError(f"k is {k}, but there are only {n} rows to divide into folds")
    shuffled = np.random.default_rng(seed).permutation(n)
    return np.array_split(shuffled, k)


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    k: int = 10,
    seed: int = 0,
    l1_ratio: float = 0.0,
    standardize: bool = False,
) -> Scores:
    """k-fold cross-validation, on `folds(N, k, seed)`.

    `l1_ratio` is 0 for ridge, 1 for the lasso, and in between for the elastic net. With
    `standardize`, each fit scales the columns by its own rows alone.
    """
    X, y = inputs.table(X, y)
    lams = inputs.strengths("lams", lams)
    N = len(y)
    errors = []
    for valid in folds(N, k, seed):
        train = np.delete(np.arange(N), valid)
        Z = standardizer(X[train]).transform(X) if standardize else X
        # The loss is a sum, so a fit on n of the N rows uses λ·n/N to stand for a fit on all.
        W, b = elastic_net_path(Z[train], y[train], lams * len(train) / N, l1_ratio)
        predicted = W @ Z[valid].T + b[:, None]  # a row for each λ
        errors.append(np.mean((predicted - y[valid]) ** 2, axis=1))
    return Scores(lams, np.array(errors))


@inputs.refuse_overflow()
def leave_one_out(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Scores:
    """Exact leave-one-out errors of ridge from one fit on all rows. λ is not rescaled here.

    Leaving out row n divides its residual by 1 − h_n, where the leverage h_n is the weight of
    y_n in its own prediction.
    """
    X, y = inputs.table(X, y)
    lams = inputs.strengths("lams", lams)
    if len(y) < 2:
        raise ValueError("X needs at least two rows to leave one out")
    data = centre(X, y)
    svd = stable_svd(data, lams.min())
    shrinkage = svd.shrinkage(lams[:, None]).T
    fitted = (svd.U * (data.y @ svd.U)) @ shrinkage
    residuals = data.y[:, None] - fitted
    one_minus_h = 1 - 1 / len(y) - svd.U**2 @ shrinkage
    # Where the fit passes through a point whatever its value, the shortcut is 0/0: refit instead.
    unsafe = one_minus_h < 1e-8
    residuals[~unsafe] /= one_minus_h[~unsafe]
    for n in np.flatnonzero(unsafe.any(axis=1)):
        path = ridge_path(np.delete(X, n, axis=0), np.delete(y, n), lams[unsafe[n]])
        residuals[n, unsafe[n]] = y[n] - path.predict(X[[n]])[:, 0]
    return Scores(lams, residuals**2)
