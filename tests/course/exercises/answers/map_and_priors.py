import numpy as np

from regcore import bayes
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, entries, spread


@solves("map_and_priors.lam_from_prior")
def lam_by_a_power(prior, scale, sigma):
    return sigma * sigma * scale ** (-1 if prior == "laplace" else -2)


@solves("map_and_priors.lam_from_prior")
def lam_from_a_table(prior, scale, sigma):
    return {"gaussian": (sigma / scale) ** 2, "laplace": sigma**2 / scale}[prior]


@solves("map_and_priors.map_near")
def near_by_precisions(X, y, w_old, sigma, tau):
    precision = X.T @ X / sigma**2 + np.eye(len(w_old)) / tau**2
    return np.linalg.solve(precision, X.T @ y / sigma**2 + w_old / tau**2)


@solves("map_and_priors.map_near")
def near_by_conditioning(X, y, w_old, sigma, tau):
    covariance = tau**2 * X @ X.T + sigma**2 * np.eye(len(y))
    return w_old + tau**2 * X.T @ np.linalg.solve(covariance, y - X @ w_old)


@solves("map_and_priors.lam_from_prior")
def from_the_densities(prior, scale, sigma):
    """At w = 1, ridge's penalty is λ/2 and the lasso's is λ."""
    log_prior = getattr(bayes, f"{prior}_log_prior")
    penalty = sigma**2 * (log_prior([0], scale) - log_prior([1], scale))
    return 2 * penalty if prior == "gaussian" else penalty


@solves("map_and_priors.map_near")
def stacked(X, y, w_old, sigma, tau):
    rows = np.r_[X / sigma, np.eye(len(w_old)) / tau]
    return np.linalg.lstsq(rows, np.r_[y / sigma, w_old / tau])[0]


def near(rng):
    X, y = data(rng)
    return X, y, entries(rng, X.shape[1]), spread(rng, 1), spread(rng, 1)


RECIPES = {
    "lam_from_prior": lambda rng: (
        ["gaussian", "laplace"][rng.integers(2)],
        spread(rng, 3),
        spread(rng, 3),
    ),
    "map_near": near,
}
