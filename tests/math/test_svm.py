import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

import regcore
from regcore.solvers import svm_dual

KERNELS = {
    "linear": {"kernel": "linear"},
    "poly": {"kernel": "poly", "gamma": 0.5, "degree": 3, "coef0": 1.0},
    "homogeneous": {"kernel": "poly", "gamma": 2.0, "degree": 2},
    "broad rbf": {"kernel": "rbf", "gamma": 1.0},
    "thin rbf": {"kernel": "rbf", "gamma": 100.0},
}
each_kernel = pytest.mark.parametrize("options", KERNELS.values(), ids=KERNELS)
each_C = pytest.mark.parametrize("C", [1e-3, 1e-1, 10, 1e3, 1e5])

DEGENERATE = {
    "two points": ([[0.2, 0.3], [0.7, 0.4]], [-1, 1]),
    "one spot": ([[0.0, 0.0]] * 5, [-1, 1, 1, -1, 1]),
    "opposite twins": ([[0.2, 0.2], [0.2, 0.2], [0.8, 0.5], [0.8, 0.5]], [-1, 1, -1, 1]),
    "twins among others": ([[0.5, 0.5], [0.5, 0.5], [0.1, 0.2], [0.9, 0.7]], [-1, 1, -1, 1]),
    "collinear, apart": ([[t / 5, t / 5] for t in range(6)], [-1, -1, -1, 1, 1, 1]),
    "collinear, mixed": ([[t / 5, 0.5] for t in range(6)], [-1, 1, -1, 1, 1, -1]),
    "xor": ([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]),
}
X4 = np.array([[0.0, 1], [1, 3], [2, 2], [4, 0]])
y4 = np.array([0, 1, 0, 1])


def clouds(n=40, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((n, 2))
    return X, np.where(X.sum(axis=1) + rng.normal(0, 0.15, n) > 1, 1, -1)


def squared_norm(X, weights, kernel, **options):
    K = pairwise_kernels(X, metric=kernel, filter_params=True, **{"coef0": 0} | options)
    return weights @ K @ weights


def assert_optimal(fit, X, y, C, options):
    """Feasible dual weights whose dual value meets the objective prove the optimum."""
    margins = y * fit.decision(X)
    assert np.all((fit.alpha >= 0) & (fit.alpha <= C))
    assert abs(fit.alpha @ y) <= 1e-11 * fit.alpha.sum()
    assert np.all(margins[fit.alpha < C] > 1 - 1e-6)
    assert np.all(margins[fit.support] < 1 + 1e-6)
    assert_allclose(fit.slack, np.maximum(0, 1 - margins), atol=1e-6)
    assert not fit.slack[fit.alpha < C].any()
    half = squared_norm(X, fit.alpha * y, **options) / 2
    assert_allclose([half + C * fit.slack.sum(), fit.alpha.sum() - half], fit.objective, rtol=1e-6)
    assert 0 <= fit.gap < 1e-6 * fit.objective


def libsvm(X, y, C, options):
    """LIBSVM's fit and its dual value."""
    model = SVC(C=C, tol=1e-7, **options).fit(X, y)
    weights = model.dual_coef_[0]
    return model, np.abs(weights).sum() - squared_norm(X[model.support_], weights, **options) / 2


@each_kernel
@each_C
def test_it_agrees_with_libsvm(options, C):
    X, y = clouds()
    new, _ = clouds(1500, seed=1)
    fit = regcore.svm(X, y, C, **options)
    model, dual = libsvm(X, y, C, options)
    assert_optimal(fit, X, y, C, options)
    assert_allclose(fit.objective, dual, rtol=1e-4)
    assert_array_equal(fit.support, np.sort(model.support_))
    # LIBSVM keeps its kernel in single precision, and C magnifies that.
    error = 1e-5 + 3e-6 * C
    assert_allclose(fit.decision(new), model.decision_function(new), atol=error, rtol=error / 10)


@each_kernel
@each_C
@pytest.mark.parametrize("board", DEGENERATE.values(), ids=DEGENERATE)
def test_it_reaches_libsvms_objective_on_degenerate_boards(board, options, C):
    X = np.array(board[0], float)
    y = np.array(board[1])
    fit = regcore.svm(X, y, C, **options)
    assert_optimal(fit, X, y, C, options)
    assert_allclose(fit.objective, libsvm(X, y, C, options)[1], rtol=1e-4)


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.integers(0, 4), st.integers(0, 4), st.sampled_from([-1, 1])), max_size=40
    ),
    st.sampled_from([0, 1e-12, 1e-8, 1e-4, 0.1]),
    st.floats(-3, 5),
    st.sampled_from(list(KERNELS.values())),
)
def test_it_is_optimal_where_points_repeat_or_nearly_do(points, jitter, power, options):
    table = np.array([(1, 1, -1), (2, 3, 1), *points])
    X = table[:, :2] / 4 + np.random.default_rng(0).normal(0, jitter, (len(table), 2))
    y = table[:, 2]
    C = 10**power
    assert_optimal(regcore.svm(X, y, C, **options), X, y, C, options)


@pytest.mark.parametrize("C", [1e-2, 1e3, 1e5])
def test_hundreds_of_points_on_the_margin_at_once(C):
    rng = np.random.default_rng(0)
    X = np.tile(rng.random((200, 2)), (2, 1))
    lone = np.r_[1, -np.ones(399)]
    for y in (rng.choice([-1, 1], 400), lone):
        assert_optimal(regcore.svm(X, y, C, "linear"), X, y, C, KERNELS["linear"])


@pytest.mark.parametrize("C", [1, 1e5, 1e15])
def test_two_points_by_hand(C):
    fit = regcore.svm([[1.0], [3.0], [7.0]], ["no", "yes", "yes"], C, "linear")
    assert_allclose([*fit.w, fit.b, fit.objective], [1, -2, 0.5], rtol=1e-8)
    assert_allclose(fit.alpha, [0.5, 0.5, 0], rtol=1e-8)
    assert fit.predict([[1.9], [2.1]]).tolist() == ["no", "yes"]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_far_origin_costs_no_accuracy(kernel):
    X, y = clouds()
    near = regcore.svm(X, y, 100, kernel)
    far = regcore.svm(X + 1e7, y, 100, kernel)
    assert_allclose(far.decision(X + 1e7), near.decision(X), atol=1e-5)


@pytest.mark.slow
def test_two_thousand_rows_are_solved_and_too_many_refused():
    X, y = clouds(3001)
    options = KERNELS["broad rbf"]
    assert_optimal(regcore.svm(X[:2000], y[:2000], 1, **options), X[:2000], y[:2000], 1, options)
    with pytest.raises(ValueError, match="3,001 rows, but svm takes at most 3,000"):
        regcore.svm(X, y, 1)


def test_it_never_returns_an_unconverged_answer(monkeypatch):
    X, y = clouds()
    with pytest.raises(RuntimeError, match="Standardize the features"):
        regcore.svm(1e8 * X, y, 1, "linear")
    monkeypatch.setattr(svm_dual, "MAX_STEPS", 3)
    with pytest.raises(RuntimeError, match="did not converge"):
        regcore.svm(X, y, 1)


def test_inputs_are_left_alone_and_the_result_is_a_plain_value():
    X = X4.copy()
    fit = regcore.svm(X, y4, 1)
    assert_array_equal(X, X4)
    X[:] = 0
    same = regcore.svm(pd.DataFrame(X4, index=[9, 3, 5, 1]), pd.Series(y4), 1)
    assert_allclose(pickle.loads(pickle.dumps(fit)).decision(X4), same.decision(X4))
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.b = 0
    with pytest.raises(AttributeError, match="kernel='linear'"):
        _ = fit.w
    with pytest.raises(ValueError, match="X has 1 columns"):
        fit.predict(X4[:, :1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": X4 * np.nan}, "X contains NaN"),
        ({"X": X4[:3]}, "y has 4 values for 3 rows of X"),
        ({"X": X4[:, :0]}, "X has no columns"),
        ({"X": X4 * 1e200, "kernel": "linear"}, "overflows"),
        ({"y": [1, 1, 1, 1]}, "two classes, but has 1"),
        ({"y": [1, 2, 3, 1]}, "two classes, but has 3"),
        ({"C": 0}, "C must be positive"),
        ({"C": np.inf}, "C contains infinity"),
        ({"kernel": "sigmoid"}, "kernel must be"),
        ({"gamma": -1}, "gamma must be positive"),
        ({"degree": 2.5}, "degree must be a whole number"),
        ({"coef0": -1}, "coef0 must not be negative"),
    ],
)
def test_a_bad_argument_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        regcore.svm(**{"X": X4, "y": y4, "C": 1} | change)
