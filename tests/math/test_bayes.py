import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from scipy.integrate import quad
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct

import regcore
from regcore import bayes
from tests.math.problems import regressions

scales = st.floats(0.2, 5)
LOG_PRIORS = {"gaussian": bayes.gaussian_log_prior, "laplace": bayes.laplace_log_prior}


@given(regressions(), scales)
def test_the_densities_match_scipy(problem, scale):
    z = problem[0][:, 0]
    y = problem[1]
    assert_allclose(bayes.gaussian_log_prior(y, scale), stats.norm(0, scale).logpdf(y).sum())
    assert_allclose(bayes.laplace_log_prior(y, scale), stats.laplace(0, scale).logpdf(y).sum())
    expected = stats.norm(z, scale).logpdf(y).sum()
    assert_allclose(bayes.gaussian_log_likelihood(y, z, scale), expected)
    expected = stats.bernoulli(expit(z)).logpmf(y > 3).sum()
    assert_allclose(bayes.bernoulli_log_likelihood(y > 3, z), expected)


def test_huge_log_odds_do_not_overflow():
    assert bayes.bernoulli_log_likelihood([1, 0, 0], [1e6, -1e6, 1e6]) == -1e6


def climb(log_posterior, size):
    """The mode, by a search that uses nothing but values. Restarts free it from corners."""
    theta = np.zeros(size)
    for _ in range(3):
        simplex = theta + np.vstack([np.zeros(size), 0.3 * np.eye(size)])
        options = {"initial_simplex": simplex, "xatol": 1e-8, "fatol": 1e-12, "maxiter": 5000}
        theta = minimize(
            lambda t: -log_posterior(t), theta, method="Nelder-Mead", options=options
        ).x
    return theta


def three_features():
    rng = np.random.default_rng(0)
    X = rng.normal(1, 1, (40, 3))
    return X, X @ [2, -1, 0] + rng.normal(0, 1.5, 40) - 1


@pytest.mark.parametrize(("sigma", "scale"), [(0.5, 0.02), (3, 0.7)])
@pytest.mark.parametrize(("prior", "solver"), [("gaussian", "ridge"), ("laplace", "lasso")])
def test_the_mode_of_the_posterior_is_the_penalized_fit(prior, solver, sigma, scale):
    X, y = three_features()

    def log_posterior(theta):
        likelihood = bayes.gaussian_log_likelihood(y, X @ theta[1:] + theta[0], sigma)
        return likelihood + LOG_PRIORS[prior](theta[1:], scale)

    fit = getattr(regcore, solver)(X, y, bayes.lam_from_prior(prior, scale, sigma=sigma))
    assert_allclose(climb(log_posterior, 4), np.r_[fit.b, fit.w], atol=1e-5)
    assert np.count_nonzero(fit.w) == (3 if prior == "gaussian" else 2)


@pytest.mark.parametrize(("prior", "penalty"), [("gaussian", "l2"), ("laplace", "l1")])
def test_the_same_holds_for_classes_with_no_sigma(prior, penalty):
    X, y = three_features()

    def log_posterior(theta):
        likelihood = bayes.bernoulli_log_likelihood(y > 0, X @ theta[1:] + theta[0])
        return likelihood + LOG_PRIORS[prior](theta[1:], 0.4)

    fit = regcore.logistic(X, y > 0, bayes.lam_from_prior(prior, 0.4, sigma=1), penalty)
    assert_allclose(climb(log_posterior, 4), np.r_[fit.b, fit.w], atol=1e-5)


@given(st.sampled_from(sorted(LOG_PRIORS)), scales, scales)
def test_prior_and_lambda_convert_both_ways(prior, scale, sigma):
    lam = bayes.lam_from_prior(prior, scale, sigma=sigma)
    assert_allclose(bayes.prior_from_lam(prior, lam, sigma=sigma), scale)


@given(regressions(), scales, scales)
def test_predictions_and_evidence_match_a_gaussian_process(problem, sigma, tau):
    X, y = problem
    new = problem[0][:3] ** 2
    process = GaussianProcessRegressor(
        tau**2 * DotProduct(0, "fixed"), alpha=sigma**2, optimizer=None
    )
    mean, spread = process.fit(X, y).predict(new, return_std=True)
    belief = bayes.posterior(X, y, sigma=sigma, tau=tau, intercept=False)
    assert_allclose(belief.predict(new), mean, atol=1e-7)
    assert_allclose(belief.predictive_sd(new), np.hypot(spread, sigma), rtol=1e-6)
    evidence = bayes.log_evidence(X, y, sigma=sigma, taus=[tau], intercept=False)
    assert_allclose(evidence, process.log_marginal_likelihood_value_)


@given(regressions(), scales, scales)
def test_a_free_intercept_is_a_weight_with_a_flat_prior(problem, sigma, tau):
    X, y = problem
    A = np.c_[np.ones(len(X)), X]
    new = np.c_[np.ones(3), X[:3] ** 2]
    joint = np.linalg.inv(A.T @ A / sigma**2 + np.diag([0] + [tau**-2] * X.shape[1]))
    belief = bayes.posterior(X, y, sigma=sigma, tau=tau)
    assert_allclose(np.r_[belief.b, belief.w], joint @ A.T @ y / sigma**2, atol=1e-6)
    assert_allclose(belief.w, regcore.ridge(X, y, sigma**2 / tau**2).w, atol=1e-9)
    assert_allclose(belief.covariance, joint[1:, 1:], atol=1e-6)
    expected = np.sqrt(sigma**2 + np.diag(new @ joint @ new.T))
    assert_allclose(belief.predictive_sd(new[:, 1:]), expected, rtol=1e-6)


def test_the_evidence_integrates_over_the_intercept():
    X, y = (part[:6] for part in three_features())
    for tau in (0, 0.3, 2):
        density = stats.multivariate_normal(cov=1.5**2 * np.eye(6) + tau**2 * X @ X.T).pdf
        expected = quad(lambda b, pdf: pdf(y - b), -40, 40, (density,), epsabs=0)[0]
        assert_allclose(bayes.log_evidence(X, y, sigma=1.5, taus=[tau]), np.log(expected))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bayes.gaussian_log_likelihood([1], [1, 2], 1), "predicted has 2"),
        (lambda: bayes.gaussian_log_likelihood([1], [1], 0), "sigma must be positive"),
        (lambda: bayes.bernoulli_log_likelihood([-1, 1], [0, 0]), "only 0 and 1"),
        (lambda: bayes.gaussian_log_prior([np.nan], 1), "w contains NaN"),
        (lambda: bayes.laplace_log_prior([1], -1), "beta must be positive"),
        (lambda: bayes.lam_from_prior("cauchy", 1, sigma=1), "prior must be"),
        (lambda: bayes.prior_from_lam("laplace", 0, sigma=1), "lam must be positive"),
        (lambda: bayes.posterior([[1]], [1], sigma=1, tau=0), "tau must be positive"),
        (lambda: bayes.posterior([[1]], [1, 2], sigma=1, tau=1), "values for 1 rows of X"),
        (lambda: bayes.posterior([[1]], [1], sigma=1, tau=1).predictive_sd([[1, 2]]), "2 columns"),
        (lambda: bayes.log_evidence([[1]], [1], sigma=1, taus=[-1]), "taus must not be negative"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
