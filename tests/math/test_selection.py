import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV

import regcore
from tests.math.problems import bumps, lams, regressions


@given(st.integers(2, 12), st.integers(0, 40))
def test_folds_deal_every_row_once_and_evenly(k, extra):
    groups = regcore.folds(k + extra, k)
    assert sorted(np.concatenate(groups)) == list(range(k + extra))
    assert len(groups) == k
    assert np.ptp([len(group) for group in groups]) <= 1


@given(regressions(rows=(6, 30)), lams)
def test_cross_validation_scales_lambda_by_the_share_of_rows_kept(problem, lam):
    X, y = problem
    expected = []
    for held_out in regcore.folds(len(y), 3, seed=4):
        kept = np.setdiff1d(np.arange(len(y)), held_out)
        model = Ridge(alpha=lam * len(kept) / len(y)).fit(X[kept], y[kept])
        expected.append(np.mean((model.predict(X[held_out]) - y[held_out]) ** 2))
    scores = regcore.cross_validate(X, y, [lam], k=3, seed=4)
    assert_allclose(scores.errors[:, 0], expected, rtol=1e-6)


def refit_without_each_row(X, y, lam):
    fits = (regcore.ridge(np.delete(X, n, 0), np.delete(y, n), lam) for n in range(len(y)))
    return [(fit.predict(X)[n] - y[n]) ** 2 for n, fit in enumerate(fits)]


@given(regressions(rows=(2, 14), columns=(1, 18)), lams)
def test_leave_one_out_equals_refitting_even_when_the_fit_interpolates(problem, lam):
    grid = [lam, 0.0, 1e-13]
    expected = np.transpose([refit_without_each_row(*problem, strength) for strength in grid])
    assert_allclose(regcore.leave_one_out(*problem, grid).errors, expected, rtol=1e-5, atol=1e-9)


def test_leave_one_out_handles_a_column_that_only_one_row_uses():
    X = np.c_[np.arange(6.0), np.eye(6)[2]]
    y = np.array([1, 3, 9, 4, 6, 5.0])
    assert_allclose(regcore.leave_one_out(X, y, [0]).errors[:, 0], refit_without_each_row(X, y, 0))


def test_leave_one_out_matches_scikit_learn():
    Phi, y, *_ = bumps(50, 1)
    grid = np.logspace(-3, 2, 12)
    reference = RidgeCV(alphas=grid, store_cv_results=True).fit(Phi, y)
    scores = regcore.leave_one_out(Phi, y, grid)
    assert_allclose(scores.errors, reference.cv_results_, rtol=1e-5)
    assert scores.lam_best == reference.alpha_


def test_the_two_rules_on_an_unsorted_grid():
    # Means 2, 3.1, 2.9 and 5. The standard error is 1 at the minimum and 0 elsewhere.
    errors = np.array([[1, 3.1, 2.9, 5], [3, 3.1, 2.9, 5]])
    scores = regcore.Scores(np.array([1.0, 100, 10, 0.1]), errors)
    assert_allclose(scores.standard_error, [1, 0, 0, 0])
    assert (scores.lam_best, scores.lam_one_se) == (1, 10)
