"""Penalties as priors: −log posterior = −log likelihood − log prior + a constant.

The regression model is y = Xw + b + Gaussian noise of standard deviation σ, with X (N, D) and
y (N,). The weights have a Gaussian prior of standard deviation τ or a Laplace prior of scale β.
A free intercept has a flat prior.
"""

from dataclasses import dataclass, field

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike
from regcore.results import Fit
from regcore.solvers.centring import centre
from regcore.solvers.svd import orthogonal_complement, stable_svd

__all__ = ["bernoulli_log_likelihood", "gaussian_log_likelihood"]
__all__ += ["gaussian_log_prior", "lam_from_prior", "laplace_log_prior", "prior_from_lam"]
__all__ += ["Posterior", "log_evidence", "posterior"]


def gaussian_log_likelihood(y: ArrayLike, predicted: ArrayLike, sigma: float) -> float:
    """Σ log p(y_n), where y_n is Gaussian around its prediction."""
    y = inputs.array("y", y, 1)
    predicted = inputs.vector("predicted", predicted, len(y), "targets")
    sigma = inputs.positive("sigma", sigma)
    return gaussian_log_prior(y - predicted, sigma)


def bernoulli_log_likelihood(y: ArrayLike, log_odds: ArrayLike) -> float:
    """Σ log P(y_n), where y_n is 1 with probability 1/(1 + exp(−log_odds_n)), and otherwise 0."""
    y = inputs.array("y", y, 1)
    log_odds = inputs.vector("log_odds", log_odds, len(y), "labels")
    if not np.isin(y, (0, 1)).all():
        raise ValueError("y must hold only 0 and 1")
    return -float(np.logaddexp(0.0, (1 - 2 * y) * log_odds).sum())


def gaussian_log_prior(w: ArrayLike, tau: float) -> float:
    """Σ log p(w_j), for p(w) = exp(−w²/2τ²) / (τ√2π)."""
    w = inputs.array("w", w, 1)
    tau = inputs.positive("tau", tau)
    return -float(np.sum((w / tau) ** 2 / 2 + np.log(tau * np.sqrt(2 * np.pi))))


def laplace_log_prior(w: ArrayLike, beta: float) -> float:
    """Σ log p(w_j), for p(w) = exp(−|w|/β) / 2β."""
    w = inputs.array("w", w, 1)
    beta = inputs.positive("beta", beta)
    return -float(np.sum(np.abs(w) / beta + np.log(2 * beta)))


def lam_from_prior(prior: str, scale: float, *, sigma: float) -> float:
    """The λ whose fit is the MAP estimate: σ²/τ² for "gaussian", and σ²/β for "laplace".

    The logistic loss is a full negative log-likelihood already, so for it use σ = 1.
    """
    sigma = inputs.positive("sigma", sigma)
    scale = inputs.positive("scale", scale)
    return float(sigma**2 / scale ** _power(prior))


def prior_from_lam(prior: str, lam: float, *, sigma: float) -> float:
    """The τ or β that a λ > 0 stands for."""
    sigma = inputs.positive("sigma", sigma)
    lam = inputs.positive("lam", lam)
    return float((sigma**2 / lam) ** (1 / _power(prior)))


@dataclass(frozen=True, eq=False)
class Posterior(Fit):
    """The weights are Gaussian with mean `w`, which is the ridge fit, and covariance `root @ root`.

    So `w + root @ z` is a draw from the posterior, for a standard normal vector z.
    """

    root: Array
    _x_mean: Array = field(repr=False)
    _variance_at_mean: float = field(repr=False)

    @property
    def covariance(self) -> Array:
        return self.root @ self.root

    def predictive_sd(self, X: ArrayLike) -> Array:
        """A new y is Gaussian around `predict(X)`, with this standard deviation, noise included."""
        X = inputs.features(X, len(self.w), self.names)
        along_root = (X - self._x_mean) @ self.root
        variance = self._variance_at_mean + np.sum(along_root**2, axis=1)
        return np.asarray(np.sqrt(variance))


@inputs.refuse_overflow()
def posterior(
    X: ArrayLike, y: ArrayLike, *, sigma: float, tau: float, intercept: bool = True
) -> Posterior:
    """The exact posterior under the Gaussian prior. Its covariance is σ²(XᵀX + λI)⁻¹."""
    data = centre(X, y, intercept)
    tau = inputs.positive("tau", tau)
    lam = lam_from_prior("gaussian", tau, sigma=sigma)
    U, d, Vt = stable_svd(data, lam)
    w = Vt.T @ (d / (d**2 + lam) * (U.T @ data.y))
    mean = data.fit(w)
    # Along the directions that the data do not see, the prior's spread τ remains.
    unseen = orthogonal_complement(Vt.T, np.abs(data.X).max(axis=0))
    root = Vt.T * (sigma / np.sqrt(d**2 + lam)) @ Vt + tau * unseen @ unseen.T
    variance = sigma**2
    if intercept:  # its own uncertainty adds σ²/N
        variance = variance * (1 + 1 / len(data.y))
    return Posterior(mean.w, mean.b, root, data.x_mean, variance, names=data.names)


@inputs.refuse_overflow()
def log_evidence(
    X: ArrayLike, y: ArrayLike, *, sigma: float, taus: ArrayLike, intercept: bool = True
) -> Array:
    """log p(y) at each τ: the likelihood averaged over the Gaussian prior.

    The intercept's flat prior counts as the density 1, so compare only models that all have one.
    """
    data = centre(X, y, intercept)
    sigma = inputs.positive("sigma", sigma)
    taus = inputs.strengths("taus", taus)
    N = len(data.y)
    smallest_lam = (sigma / taus.max()) ** 2 if taus.any() else np.inf
    U, d, _ = stable_svd(data, smallest_lam)
    # Along each column of U, the prior multiplies the variance σ² of y by 1 + (τd/σ)².
    widening = 1 + (taus[:, None] * d / sigma) ** 2
    along = data.y @ U
    residuals = data.y - U @ along
    squares = np.sum(residuals**2) + np.sum(along**2 / widening, axis=1)
    log_noise = np.log(2 * np.pi * sigma**2)
    log_determinant = np.log(widening).sum(axis=1) + N * log_noise
    if intercept:
        log_determinant += np.log(N) - log_noise
    return np.asarray(-(squares / sigma**2 + log_determinant) / 2)


def _power(prior: str) -> int:
    if prior not in ("gaussian", "laplace"):
        raise ValueError(f'prior must be "gaussian" or "laplace", but is {prior!r}')
    return 2 if prior == "gaussian" else 1
