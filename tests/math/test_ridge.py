import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

import regcore
from tests.math.problems import bumps, lams, numerical_gradient, regressions


@given(regressions(), lams)
@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_matches_scikit_learn(intercept, problem, lam):
    fit = regcore.ridge(*problem, lam, intercept=intercept)
    reference = Ridge(alpha=lam, fit_intercept=intercept).fit(*problem)
    assert_allclose(fit.w, reference.coef_, atol=1e-7)
    assert_allclose(fit.predict(problem[0]), reference.predict(problem[0]), atol=1e-7)


@given(regressions())
def test_least_squares_matches_scikit_learn_on_tall_and_wide_tables(problem):
    fit = regcore.least_squares(*problem)
    reference = LinearRegression().fit(*problem)
    assert_allclose(np.r_[fit.b, fit.w], np.r_[reference.intercept_, reference.coef_], atol=1e-6)


@given(regressions(columns=(1, 8)), lams)
def test_weighted_ridge_is_a_stationary_point_of_its_objective(problem, lam):
    X, y = problem
    strengths = lam * (np.arange(X.shape[1]) % 3)
    fit = regcore.weighted_ridge(X, y, strengths)

    def objective(theta):
        return (np.sum((X @ theta[1:] + theta[0] - y) ** 2) + strengths @ theta[1:] ** 2) / 2

    assert_allclose(numerical_gradient(objective, np.r_[fit.b, fit.w]), 0, atol=1e-5)


@given(regressions(), lams)
def test_the_path_equals_single_fits_on_and_off_its_grid(problem, lam):
    grid = [5.0, 0.0, 0.1]
    path = regcore.ridge_path(*problem, grid)
    fits = [regcore.ridge(*problem, strength) for strength in grid]
    assert_allclose(path.W, [fit.w for fit in fits], atol=1e-9)
    assert_allclose(path.predict(problem[0]), [fit.predict(problem[0]) for fit in fits], atol=1e-9)
    assert_allclose(path.at(lam).w, regcore.ridge(*problem, lam).w)


@given(regressions())
def test_more_penalty_means_smaller_weights_and_more_training_error(problem):
    X, y = problem
    path = regcore.ridge_path(X, y, [0, 0.01, 1, 100])
    assert np.all(np.diff(np.linalg.norm(path.W, axis=1)) < 0)
    assert np.all(np.diff(np.sum((path.predict(X) - y) ** 2, axis=1)) > 0)


@given(regressions(), lams)
def test_shifting_the_data_moves_only_the_intercept(problem, lam):
    X, y = problem
    fit = regcore.ridge(X, y, lam)
    shifted = regcore.ridge(X + 7, y + 100, lam)
    assert_allclose(shifted.predict(X + 7), fit.predict(X) + 100)


@given(regressions(rows=(12, 30), columns=(4, 4)))
def test_least_squares_ignores_units_even_beside_a_constant_column(problem):
    X, y = problem
    units = np.array([1e-150, 1e-9, 1, 1e12])
    fit = regcore.least_squares(np.c_[X * units, np.full(len(y), 0.1)], y)
    assert_allclose(fit.w[:4] * units, regcore.least_squares(X, y).w, atol=1e-9)
    assert fit.w[4] == 0


def test_repeated_columns_share_their_weight_by_the_smallest_norm():
    x = np.arange(6.0)
    assert_allclose(regcore.least_squares(np.c_[x, 2 * x], 5 * x).w, [1, 2])


@pytest.mark.parametrize("X", [np.zeros((3, 0)), np.zeros((3, 2)), np.full((3, 2), 0.1)])
@pytest.mark.parametrize("lam", [0, 1])
def test_without_informative_columns_the_fit_is_the_mean(X, lam):
    fit = regcore.ridge(X, [1, 2, 6], lam)
    assert (fit.b, np.count_nonzero(fit.w)) == (3, 0)


def test_the_cutoff_is_numpys_rcond():
    Phi, y, *_ = bumps(70, 1)
    w, _, rank, _ = np.linalg.lstsq(Phi - Phi.mean(axis=0), y - y.mean(), rcond=1e-10)
    assert regcore.ridge_path(Phi, y, [0], cutoff=1e-10).rank == rank < 40
    assert_allclose(regcore.least_squares(Phi, y, cutoff=1e-10).w, w, atol=1e-4 * np.abs(w).max())


def test_many_thin_bases_are_not_rescaled_into_a_false_blow_up():
    Phi, y, Phi_test, y_test = bumps(200, 0.03)
    assert regcore.mse(y_test, regcore.least_squares(Phi, y).predict(Phi_test)) < 1


@given(regressions(), lams)
def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix(problem, lam):
    Xc = problem[0] - problem[0].mean(axis=0)
    hat = Xc @ np.linalg.solve(Xc.T @ Xc + lam * np.eye(Xc.shape[1]), Xc.T)
    path = regcore.ridge_path(*problem, [lam])
    assert_allclose(path.degrees_of_freedom(lam), np.trace(hat), rtol=1e-7)
    assert path.degrees_of_freedom(0) == path.rank == min(len(Xc) - 1, Xc.shape[1])
