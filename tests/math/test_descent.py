import numpy as np
from hypothesis import given
from numpy.testing import assert_allclose

import regcore
from tests.math.problems import regressions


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


def test_a_diverging_run_says_so_and_stays_finite():
    trace = regcore.gradient_descent(lambda w: w, [1.0], 100, 10_000)
    assert trace.escaped
    assert np.isfinite(trace.points**2).all()


def test_a_gradient_that_works_in_place_cannot_rewrite_the_trace():
    trace = regcore.gradient_descent(lambda w: np.multiply(w, 2, out=w), [8.0], 0.25, 2)
    assert trace.points.tolist() == [[8], [4], [2]]
