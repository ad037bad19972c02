import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.linear_model import Lasso, Ridge

import regcore
from tests.math.problems import reference_logistic, regressions

each_method = pytest.mark.parametrize(
    "method", [regcore.gradient_descent, regcore.subgradient_method, regcore.proximal_gradient]
)


def squared_loss(X, y):
    """The gradient in θ = (b, w), a start and a safe step."""
    A = np.c_[np.ones(len(X)), X]
    return lambda theta: A.T @ (A @ theta - y), np.zeros(A.shape[1]), np.linalg.norm(A, 2) ** -2


def centred(problem):
    """Off-centre columns would make descent take many more steps."""
    return problem[0] - problem[0].mean(axis=0), problem[1]


tall_tables = regressions(rows=(20, 30), columns=(1, 4)).map(centred)


def test_the_trace_holds_the_start_and_every_step():
    trace = regcore.gradient_descent(lambda w: w, [8.0], 0.5, 3)
    assert trace.points.tolist() == [[8], [4], [2], [1]]
    assert not trace.escaped


@given(regressions(columns=(1, 5)))
def test_descent_reaches_the_ridge_fit(problem):
    X, y = problem
    step = 1 / (np.linalg.norm(X, 2) ** 2 + 20)
    start = np.zeros(X.shape[1])
    trace = regcore.gradient_descent(lambda w: X.T @ (X @ w - y) + 20 * w, start, step, 500)
    assert_allclose(trace.points[-1], regcore.ridge(X, y, 20, intercept=False).w, atol=1e-5)


@given(tall_tables)
def test_weight_decay_reaches_ridge_with_a_free_intercept(problem):
    gradient, start, step = squared_loss(*problem)
    theta = regcore.gradient_descent(gradient, start, step / 2, 500, lam=5).points[-1]
    expected = Ridge(alpha=5).fit(*problem)
    assert_allclose(theta, np.r_[expected.intercept_, expected.coef_], atol=1e-6)


def test_weight_decay_reaches_the_logistic_fit():
    data = regcore.datasets.two_classes()
    Phi = regcore.bases.polynomial_2d(data.x, 2)
    A = np.c_[np.ones(100), Phi]
    trace = regcore.gradient_descent(
        lambda theta: A.T @ (expit(A @ theta) - data.y), np.zeros(6), 0.02, 1000, lam=2
    )
    expected = reference_logistic(2, solver="newton-cholesky", tol=1e-10).fit(Phi, data.y)
    assert_allclose(trace.points[-1], np.r_[expected.intercept_, expected.coef_[0]], atol=1e-6)


@given(tall_tables, st.floats(0.5, 60))
def test_proximal_gradient_reaches_the_lasso_with_its_zeros_and_never_climbs(problem, lam):
    X, y = problem
    gradient, start, step = squared_loss(*problem)
    points = regcore.proximal_gradient(gradient, start + 1, step, 500, lam=lam).points
    expected = Lasso(alpha=lam / len(y), tol=1e-12).fit(X, y)
    assert_allclose(points[-1], np.r_[expected.intercept_, expected.coef_], atol=1e-6)
    assert_array_equal(points[-1, 1:] == 0, expected.coef_ == 0)
    b = points[:, :1]
    W = points[:, 1:]
    objective = np.sum((W @ X.T + b - y) ** 2, axis=1) / 2 + lam * np.abs(W).sum(axis=1)
    assert np.diff(objective).max() < 1e-9


def test_another_shrink_gives_another_penalty():
    X = np.random.default_rng(0).normal(size=(20, 3))
    y = np.arange(20.0)
    trace = regcore.proximal_gradient(
        *squared_loss(X, y), 500, lam=5, shrink=lambda z, c: z / (1 + c)
    )
    assert_allclose(trace.points[-1, 1:], Ridge(alpha=5).fit(X, y).coef_)


@given(tall_tables, st.floats(0.5, 60))
def test_diminishing_subgradient_steps_close_in_on_the_lasso(problem, lam):
    gradient, start, step = squared_loss(*problem)
    points = regcore.subgradient_method(gradient, start, step, 900, lam=lam).points
    expected = Lasso(alpha=lam / len(problem[1]), tol=1e-12).fit(*problem)
    last_zigzag = 2 * lam * step / 30
    assert_allclose(points[-1], np.r_[expected.intercept_, expected.coef_], atol=last_zigzag + 1e-2)


def test_constant_steps_hop_over_a_corner_and_diminishing_ones_shrink_as_the_root():
    hops = regcore.subgradient_method(np.sign, [1.25], 1, 4, diminishing=False)
    assert hops.points[:, 0].tolist() == [1.25, 0.25, -0.75, 0.25, -0.75]
    shrinking = regcore.subgradient_method(np.sign, [1.25], 1, 50)
    assert_allclose(np.abs(np.diff(shrinking.points[:, 0])), 1 / np.sqrt(np.arange(1, 51)))


@each_method
@pytest.mark.parametrize(("intercept", "expected"), [(True, [1, 0.75]), (False, [0.75, 0.75])])
def test_only_the_intercept_escapes_the_penalty(method, intercept, expected):
    trace = method(np.zeros_like, [1, 1], 0.5, 1, lam=0.5, intercept=intercept)
    assert trace.points[-1].tolist() == expected


@each_method
def test_an_intercept_alone_is_a_model(method):
    assert method(lambda b: b - 3, [0], 1, 1, lam=9).points.tolist() == [[0], [3]]


@each_method
def test_a_diverging_run_says_so_and_stays_finite(method):
    trace = method(lambda w: w, [1.0], 100, 10_000)
    assert trace.escaped
    assert np.isfinite(trace.points**2).all()


@each_method
def test_a_gradient_that_works_in_place_cannot_rewrite_the_trace(method):
    trace = method(lambda w: np.multiply(w, 2, out=w), [8.0], 0.25, 1)
    assert trace.points.tolist() == [[8], [4]]


@each_method
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"lam": -1}, "lam must not be negative"),
        ({"step_size": 0}, "step_size must be positive"),
        ({"steps": 1.5}, "steps must be a whole number"),
        ({"start": [1, np.nan]}, "start contains NaN"),
        ({"start": []}, "start is empty"),
        ({"gradient": lambda w: None}, "the result of gradient must hold real numbers"),
        ({"gradient": lambda w: w[:1]}, "gradient has 1 values for 2 weights"),
    ],
)
def test_a_bad_argument_is_named(method, change, message):
    with pytest.raises(ValueError, match=message):
        method(**{"gradient": np.sign, "start": [1, 2], "step_size": 1, "steps": 1} | change)


def test_a_bad_shrink_is_named():
    with pytest.raises(ValueError, match="shrink has 1 values for 2 weights"):
        regcore.proximal_gradient(np.sign, [1, 2, 3], 1, 1, shrink=lambda z, c: z[:1])


@given(st.lists(st.sampled_from([-1.5, 0.0, 0.25]), min_size=1, max_size=5), st.booleans())
def test_the_intervals_end_at_the_one_sided_slopes(theta, intercept):
    def objective(theta):
        return np.exp(theta.sum() / 4) + 3 * np.abs(theta[int(intercept) :]).sum()

    theta = np.array(theta)
    nudges = 1e-7 * np.eye(len(theta))
    slopes = regcore.l1_subdifferential(
        lambda t: np.full_like(t, np.exp(t.sum() / 4) / 4), theta, lam=3, intercept=intercept
    )
    for side, ends in ((-1, slopes.low), (1, slopes.high)):
        rises = np.array([objective(theta + side * nudge) - objective(theta) for nudge in nudges])
        assert_allclose(ends, side * rises / 1e-7, atol=1e-5)


@given(tall_tables, st.floats(0.5, 60))
def test_the_intervals_hold_zero_at_the_optimum_and_not_beside_it(problem, lam):
    gradient, *_ = squared_loss(*problem)
    fit = Lasso(alpha=lam / len(problem[1]), tol=1e-12).fit(*problem)
    for offset, optimal in ((0, True), (1e-3, False)):
        theta = np.r_[fit.intercept_, fit.coef_ + offset]
        slopes = regcore.l1_subdifferential(gradient, theta, lam=lam)
        assert slopes.contains(0, tolerance=1e-6).all() == optimal


def test_the_interval_at_a_corner_includes_its_ends():
    corner = regcore.l1_subdifferential(np.zeros_like, [0], lam=1, intercept=False)
    assert [corner.contains(g)[0] for g in (-1.01, -1, 1, 1.01)] == [False, True, True, False]
    with pytest.raises(ValueError, match="slope contains NaN"):
        corner.contains(np.nan)
    with pytest.raises(ValueError, match="tolerance must not be negative"):
        corner.contains(0, tolerance=-1)
