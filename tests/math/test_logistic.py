import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit

import regcore
from tests.math.problems import lams, numerical_gradient, reference_logistic, regressions

each_penalty = pytest.mark.parametrize("penalty", ["l1", "l2"])


def violation(X, y, lam, penalty, fit):
    """The largest slope of the objective, as a share of λ."""
    residuals = expit(fit.decision(X)) - y
    gradient = residuals @ X
    if penalty == "l2":
        slopes = gradient + lam * fit.w
    else:
        at_zero = np.maximum(np.abs(gradient) - lam, 0)
        slopes = np.where(fit.w == 0, at_zero, gradient + lam * np.sign(fit.w))
    return np.abs(np.r_[residuals.sum(), slopes]).max() / lam


@given(regressions(rows=(4, 40), columns=(1, 50)), lams)
def test_logistic_matches_scikit_learn(problem, lam):
    X = problem[0]
    y = problem[1] > np.median(problem[1])
    reference = reference_logistic(lam, solver="newton-cholesky", tol=1e-10).fit(X, y)
    fit = regcore.logistic(X, y, lam)
    assert_allclose(fit.w, reference.coef_[0], atol=1e-4)
    assert_allclose(fit.probability(X), reference.predict_proba(X)[:, 1], atol=1e-5)


@pytest.mark.parametrize("lam", [0, 1e-7, 3])
def test_the_fit_is_a_stationary_point_with_the_intercept_free(lam):
    data = regcore.datasets.two_classes()
    X = regcore.bases.polynomial_2d(data.x, 3)
    signs = 2 * data.y - 1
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
@each_penalty
def test_separable_classes_have_no_unpenalized_optimum(x, penalty):
    with pytest.raises(ValueError, match="no finite optimum"):
        regcore.logistic(np.c_[x], [0, 0, 1, 1], 0, penalty)


def test_units_repeats_and_constants_do_not_change_an_unpenalized_fit():
    x = np.arange(6.0)
    y = [0, 1, 0, 0, 1, 1]
    awkward = np.c_[1e9 * x, 1e-9 * x, np.ones(6)]
    expected = regcore.logistic(np.c_[x], y, 0).probability(np.c_[x])
    assert_allclose(regcore.logistic(awkward, y, 0).probability(awkward), expected)


@each_penalty
def test_huge_margins_do_not_overflow(penalty):
    fit = regcore.logistic([[-1], [1], [1e6]], [0, 1, 1], 1e-12, penalty)
    assert fit.probability([[-1e6], [1e6]]).tolist() == [0, 1]


@given(regressions(rows=(4, 30), columns=(1, 12)), st.floats(0.1, 10))
def test_l1_reaches_the_objective_of_a_general_optimizer(problem, lam):
    X = problem[0]
    y = problem[1] > np.median(problem[1])
    signs = 2 * y - 1
    D = X.shape[1]

    def objective(b, w):
        return np.logaddexp(0, -signs * (X @ w + b)).sum()

    def split(v):  # w = v⁺ − v⁻ with both ≥ 0 makes the penalty smooth
        return objective(v[0], v[1 : D + 1] - v[D + 1 :]) + lam * v[1:].sum()

    bounds = [(None, None)] + [(0, None)] * 2 * D
    reference = minimize(split, np.zeros(2 * D + 1), bounds=bounds, method="SLSQP", tol=1e-12).fun
    fit = regcore.logistic(X, y, lam, "l1")
    assert -1e-9 < reference - objective(fit.b, fit.w) - lam * np.abs(fit.w).sum() < 1e-5


DESIGNS = {
    "plain": lambda X: X,
    "presence": lambda X: (X > 0.8).astype(float),
    "copies and a constant": lambda X: np.c_[X, X[:, :3], -X[:, :2], np.ones(len(X))],
    "overlapping bases": lambda X: regcore.bases.gaussian(X[:, 0], np.linspace(-3, 3, 50), 1),
}


@each_penalty
@given(regressions(rows=(4, 60)), st.sampled_from(sorted(DESIGNS)), lams)
def test_the_optimality_conditions_hold_on_awkward_designs(penalty, problem, design, lam):
    X = DESIGNS[design](problem[0])
    y = problem[1] > np.median(problem[1])
    assert violation(X, y, lam, penalty, regcore.logistic(X, y, lam, penalty)) < 1e-6


def test_l1_converges_where_huge_weights_cancel():
    data = regcore.datasets.wave()
    X = regcore.bases.gaussian(data.x, np.linspace(0, 10, 50), 1)
    y = data.y > 0
    assert violation(X, y, 1e-6, "l1", regcore.logistic(X, y, 1e-6, "l1")) < 0.01


def test_l1_keeps_no_weight_from_lambda_max_up_and_leaves_the_intercept_free():
    data = regcore.datasets.two_classes()
    X = regcore.bases.polynomial_2d(data.x, 3) + 100
    lam_max = np.abs((data.y - data.y.mean()) @ X).max()
    above, below = regcore.logistic_path(X, data.y, [1.001 * lam_max, 0.999 * lam_max], "l1")
    assert [np.count_nonzero(fit.w) for fit in (above, below)] == [0, 1]
    assert_allclose(above.probability(X), data.y.mean())


def test_l1_gives_the_weight_to_the_first_of_several_copies():
    data = regcore.datasets.two_classes()
    X = regcore.bases.polynomial_2d(data.x, 4)
    alone = regcore.logistic(X, data.y, 0.1, "l1").w
    assert_allclose(regcore.logistic(np.c_[X, X], data.y, 0.1, "l1").w, np.r_[alone, 0 * alone])


@each_penalty
def test_a_path_holds_the_single_fits_in_the_order_given(penalty):
    data = regcore.datasets.two_classes()
    strengths = [1, 0, 30, 0.1, 1]
    X = regcore.bases.polynomial_2d(data.x, 2)
    path = regcore.logistic_path(X, data.y, strengths, penalty)
    for lam, fit in zip(strengths, path, strict=True):
        assert_allclose(fit.w, regcore.logistic(X, data.y, lam, penalty).w, rtol=1e-8)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (regcore.logistic, (1, "L1"), 'penalty must be "l1" or "l2"'),
        (regcore.logistic, (-1, "l1"), "lam must not be negative"),
        (regcore.logistic_path, ([1, -1],), "lams must not be negative"),
        (regcore.logistic_path, ([],), "lams is empty"),
    ],
)
def test_a_bad_argument_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function([[0], [1]], [0, 1], *arguments)


def test_running_out_of_steps_is_an_error(monkeypatch):
    monkeypatch.setattr("regcore.solvers.logistic.MAX_STEPS", 1)
    with pytest.raises(RuntimeError, match="did not converge"):
        regcore.logistic([[0], [1]], [0, 1], 0.1)


@each_penalty
@pytest.mark.parametrize("lam", [1e-8, 1e-5, 0.5])
def test_the_word_table_is_solved(penalty, lam):
    data = regcore.datasets.pros_and_cons()
    fit = regcore.logistic(data.X, data.y, lam, penalty)
    assert violation(data.X, data.y, lam, penalty, fit) < 1e-10 / lam


def test_the_word_table_is_separable():
    data = regcore.datasets.pros_and_cons()
    with pytest.raises(ValueError, match="no finite optimum"):
        regcore.logistic(data.X, data.y, 0)
