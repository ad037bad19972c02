import itertools
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression

import regcore
from tests.math.problems import bumps, regressions

each_search = pytest.mark.parametrize("search", [regcore.best_subset, regcore.forward_selection])


@st.composite
def awkward(draw):
    """Tall and wide tables, with twins, constant columns and sums of other columns mixed in."""
    X, y = draw(regressions(rows=(2, 12), columns=(2, 4)))
    extras = [X[:, 0], -3 * X[:, 1] + 1, np.full(len(y), 0.1), X[:, 0] + X[:, 1]]
    X = np.column_stack([X, *(extras[i] for i in draw(st.lists(st.integers(0, 3), max_size=3)))])
    return X[:, draw(st.permutations(range(X.shape[1])))], y


def error_on(X, y, columns):
    A = np.column_stack([np.ones(len(y)), X[:, list(columns)]])
    return regcore.mse(y, A @ np.linalg.lstsq(A, y, rcond=1e-12)[0])


def errors(fits, X, y):
    return [regcore.mse(y, fit.predict(X)) for fit in fits]


def brute_force(X, y):
    D = X.shape[1]
    subsets = (itertools.combinations(range(D), m) for m in range(D + 1))
    return [min(error_on(X, y, columns) for columns in of_size) for of_size in subsets]


@given(awkward())
def test_best_subset_matches_brute_force(problem):
    X, y = problem
    assert_allclose(errors(regcore.best_subset(X, y), X, y), brute_force(X, y), atol=1e-9)


def test_best_subset_matches_brute_force_on_overlapping_bumps():
    X, y, *_ = bumps(10, 5.0)
    assert np.linalg.cond(X) > 1e6
    assert_allclose(errors(regcore.best_subset(X, y), X, y), brute_force(X, y), rtol=1e-7)


@given(awkward())
def test_each_forward_step_is_the_best_single_addition(problem):
    X, y = problem
    for before, after in itertools.pairwise(regcore.forward_selection(X, y)):
        kept = set(np.flatnonzero(before.w))
        assert kept <= set(np.flatnonzero(after.w))
        best = min(error_on(X, y, kept | {j}) for j in range(X.shape[1]))
        assert regcore.mse(y, after.predict(X)) == pytest.approx(best, abs=1e-9)


@each_search
@given(problem=awkward())
def test_sizes_grow_to_the_rank_and_stop(search, problem):
    X, y = problem
    rank = np.linalg.matrix_rank(X - X.mean(axis=0), tol=1e-9)
    sizes = [np.count_nonzero(fit.w) for fit in search(X, y)]
    assert sizes == [min(m, rank) for m in range(X.shape[1] + 1)]


@each_search
@given(problem=regressions(rows=(12, 30), columns=(1, 8)))
def test_the_full_size_is_least_squares(search, problem):
    fit = search(*problem)[-1]
    reference = LinearRegression().fit(*problem)
    assert_allclose([fit.b, *fit.w], [reference.intercept_, *reference.coef_], atol=1e-8)


@each_search
@given(problem=awkward(), powers=st.lists(st.integers(-170, 170), min_size=7, max_size=7))
def test_units_play_no_part(search, problem, powers):
    X, y = problem
    units = 10.0 ** np.array(powers[: X.shape[1]])
    rescaled = errors(search(X * units, y * 1e-20), X * units, y * 1e-20)
    assert_allclose(np.array(rescaled) * 1e40, errors(search(X, y), X, y), atol=1e-9)


@each_search
def test_of_two_twins_the_first_is_taken(search):
    x, noise = np.random.default_rng(0).normal(size=(2, 20))
    for fit in search(np.c_[x, 1.8 * x + 32], x + noise)[1:]:
        assert_array_equal(fit.w != 0, [True, False])


@each_search
def test_with_nothing_to_explain_the_fit_is_the_mean(search):
    X = np.random.default_rng(0).normal(size=(7, 2))
    for table, y in ((X, np.full(7, 0.1)), (X[:1], [4.0]), (X[:, :0], X[:, 0]), (0 * X, X[:, 0])):
        fits = search(table, y)
        assert len(fits) == table.shape[1] + 1
        assert not fits[-1].w.any()
        assert fits[-1].b == pytest.approx(np.mean(y))


def test_nineteen_features_fit_in_a_little_memory():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(263, 19))
    y = X[:, [2, 11, 18]].sum(axis=1) + rng.normal(size=263)
    tracemalloc.start()
    fits = regcore.best_subset(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert_array_equal(np.flatnonzero(fits[3].w), [2, 11, 18])
    assert peak < 100e6


@pytest.mark.parametrize("D", [23, 20_000])
def test_too_many_features_are_refused(D):
    with pytest.raises(ValueError, match=rf"2\^{D} subsets.* 22 columns"):
        regcore.best_subset(np.eye(3, D), [1, 2, 3])


def test_forward_selection_stops_at_max_size():
    X = np.random.default_rng(0).normal(size=(50, 2000))
    y = 2 * X[:, 1500] + X[:, 7]
    fits = regcore.forward_selection(X, y, max_size=2)
    assert [list(np.flatnonzero(fit.w)) for fit in fits] == [[], [1500], [7, 1500]]
    assert len(regcore.forward_selection(X[:, :3], y, max_size=9)) == 4
    with pytest.raises(ValueError, match="max_size must be a whole number"):
        regcore.forward_selection(X, y, max_size=-1)


@each_search
def test_inputs_are_checked_and_left_alone(search):
    X = np.array([[0.0, 1], [1, 3], [2, 2], [4, 0]])
    y = np.array([0.0, 1, 0, 1])
    before = np.c_[X, y]
    assert_allclose(search(pd.DataFrame(X), pd.Series(y))[1].w, search(X, y)[1].w)
    assert_array_equal(np.c_[X, y], before)
    with pytest.raises(ValueError, match="X contains NaN"):
        search(X * np.nan, y)
    with pytest.raises(ValueError, match="y has 3 values for 4 rows of X"):
        search(X, y[:3])
