import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import regcore
from tests.math.problems import lams, numerical_gradient, regressions


@given(regressions(rows=(4, 40), columns=(1, 10)), lams)
def test_logistic_matches_scikit_learn(problem, lam):
    X, y = problem[0], problem[1] > np.median(problem[1])
    reference = LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-10).fit(X, y)
    fit = regcore.logistic(X, y, lam)
    assert_allclose(fit.w, reference.coef_[0], atol=1e-4)
    assert_allclose(fit.probability(X), reference.predict_proba(X)[:, 1], atol=1e-5)


@pytest.mark.parametrize("lam", [0, 1e-7, 3])
def test_the_fit_is_a_stationary_point_with_the_intercept_free(lam):
    data = regcore.datasets.two_classes()
    X, signs = regcore.bases.polynomial_2d(data.x, 3), 2 * data.y - 1
    fit = regcore.logistic(X, data.y, lam)

    def objective(theta):
        margins = signs * (X @ theta[1:] + theta[0])
        return np.logaddexp(0, -margins).sum() + lam * regcore.penalties.l2(theta[1:])

    assert_allclose(numerical_gradient(objective, np.r_[fit.b, fit.w]), 0, atol=1e-7)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (3.5, 7.0), ("ham", "spam"), (False, True)])
def test_any_two_labels_come_back_and_the_larger_is_positive(labels):
    y = [labels[0]] * 2 + [labels[1]] * 2
    fit = regcore.logistic([[0], [1], [2], [3]], y, 0.1)
    assert fit.w[0] > 0
    assert fit.predict([[0], [1], [2], [3]]).tolist() == y


@pytest.mark.parametrize("x", [[0, 1, 2, 3], [0, 1, 1, 3]], ids=["apart", "touching"])
def test_separable_classes_have_no_unpenalized_optimum(x):
    with pytest.raises(ValueError, match="no finite optimum"):
        regcore.logistic(np.c_[x], [0, 0, 1, 1], 0)


def test_units_repeats_and_constants_do_not_change_an_unpenalized_fit():
    x, y = np.arange(6.0), [0, 1, 0, 0, 1, 1]
    awkward = np.c_[1e9 * x, 1e-9 * x, np.ones(6)]
    expected = regcore.logistic(np.c_[x], y, 0).probability(np.c_[x])
    assert_allclose(regcore.logistic(awkward, y, 0).probability(awkward), expected)


def test_huge_margins_do_not_overflow():
    fit = regcore.logistic([[-1], [1]], [0, 1], 1e-12)
    assert fit.probability([[-1e6], [1e6]]).tolist() == [0, 1]
