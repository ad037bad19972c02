import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize, minimize_scalar
from sklearn.linear_model import ElasticNet, Lasso, lars_path
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import regcore
from tests.math.problems import bumps, lams, regressions

tall = regressions(rows=(20, 40), columns=(1, 8))
TIGHT = {"tol": 1e-13, "max_iter": 10**6}


def assert_optimal(X, y, lam, fit, intercept):
    """The optimality conditions, written out apart from the package's own check."""
    residual = y - fit.predict(X)
    correlations = X.T @ residual
    kept = fit.w != 0
    assert np.all(np.abs(correlations) <= lam * (1 + 1e-6))
    assert_allclose(correlations[kept], lam * np.sign(fit.w[kept]), rtol=1e-6)
    assert residual.mean() == pytest.approx(0, abs=1e-8) if intercept else fit.b == 0


def assert_exact(X, y, intercept):
    path = regcore.lasso_path(X, y, intercept=intercept)
    top = path.lams[0]
    assert np.all(np.diff(path.lams) < 0)
    assert not path.W[0].any()
    if top > 1e-10:
        for lam in [*top * np.geomspace(1e-4, 1, 12), *path.lams[path.lams > 1e-4 * top][::3]]:
            assert_optimal(X, y, lam, path.at(lam), intercept)
        direct = regcore.lasso(X, y, 1e-4 * top, intercept=intercept)
        assert_optimal(X, y, 1e-4 * top, direct, intercept)


def small_integers(X, y, rng):
    return rng.integers(-1, 2, X.shape).astype(float), rng.integers(-2, 3, len(y)).astype(float)


DESIGNS = {
    "plain": lambda X, y, rng: (X, y),
    "copies": lambda X, y, rng: (np.c_[X, X, -X, np.full(len(y), 0.1), 0 * y], y),
    "averages": lambda X, y, rng: (np.c_[X, (X + np.roll(X, 1, axis=1)) / 2], y),
    "near copies": lambda X, y, rng: (
        np.c_[X, X + 10 ** rng.uniform(-16, -4) * rng.normal(size=X.shape)],
        y,
    ),
    "mixed units": lambda X, y, rng: (X * 10 ** rng.uniform(-6, 6, X.shape[1]), y),
    "ties": small_integers,
    "no noise": lambda X, y, rng: (X, X[:, :3].sum(axis=1)),
}


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
@given(problem=regressions(rows=(1, 25), columns=(1, 25)), intercept=st.booleans())
def test_the_optimality_conditions_hold_on_awkward_designs(design, problem, intercept):
    rng = np.random.default_rng(problem[1].view(np.uint64))
    assert_exact(*design(*problem, rng), intercept)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("s", [0.03, 0.1, 0.3, 1, 3])
def test_the_optimality_conditions_hold_on_200_overlapping_bases(s, intercept):
    assert_exact(*bumps(200, s)[:2], intercept)


def test_the_path_reaches_its_promise_when_the_next_knot_is_out_of_reach():
    for seed in range(300):
        rng = np.random.default_rng(seed)
        X = regcore.bases.polynomial(rng.uniform(0, 1, 25), 6)
        y = rng.normal(size=25)
        path = regcore.lasso_path(X, y, intercept=False)
        assert path.lams[-1] <= 1e-4 * path.lams[0]


def test_a_path_that_stops_early_says_where():
    Phi, y, *_ = bumps(200, 1)
    path = regcore.lasso_path(Phi, y)
    assert not path.complete
    assert 0 < path.lams[-1] <= 1e-4 * path.lams[0]
    for call in (lambda: path.at(0), lambda: regcore.lasso(Phi, y, 1e-14)):
        with pytest.raises(RuntimeError, match=f"numerically singular .* at {path.lams[-1]:g}"):
            call()


@given(tall, lams, st.booleans())
def test_lasso_matches_scikit_learn(problem, lam, intercept):
    X, y = problem
    fit = regcore.lasso(X, y, lam, intercept=intercept)
    reference = Lasso(lam / len(y), fit_intercept=intercept, **TIGHT).fit(X, y)
    assert_allclose(np.r_[fit.w, fit.b], np.r_[reference.coef_, reference.intercept_], atol=1e-6)
    assert_array_equal(fit.w == 0, reference.coef_ == 0)


@given(tall)
def test_the_knots_match_scikit_learn(problem):
    path = regcore.lasso_path(*problem, intercept=False)
    alphas, _, weights = lars_path(*problem, method="lasso")
    assert path.complete
    assert_allclose(path.lams, alphas * len(problem[1]), atol=1e-6)
    assert_allclose(path.W, weights.T, atol=1e-7)


@given(regressions())
def test_the_two_ends_of_the_path(problem):
    X, y = problem
    path = regcore.lasso_path(X, y)
    best = regcore.least_squares(X, y)
    assert path.lams[0] == pytest.approx(np.abs(X.T @ (y - y.mean())).max())
    for lam in (path.lams[0], 2 * path.lams[0], 1e300):
        for fit in (path.at(lam), regcore.lasso(X, y, lam)):
            assert (np.count_nonzero(fit.w), fit.b) == (0, y.mean())
    assert_allclose(path.at(0).predict(X), best.predict(X), atol=1e-7)
    assert_array_equal(regcore.lasso(X, y, 0).w, best.w)


def test_tied_columns_enter_at_one_knot():
    path = regcore.lasso_path(np.eye(4), [3, -3, 3, 1], intercept=False)
    assert_allclose(path.lams, [3, 1, 0])
    assert_allclose(path.W, [[0, 0, 0, 0], [2, -2, 2, 0], [3, -3, 3, 1]])


@pytest.mark.parametrize("X", [np.ones((3, 2)), np.empty((3, 0))], ids=["constant", "no columns"])
def test_with_nothing_to_fit_the_intercept_is_the_answer(X):
    fit = regcore.lasso(X, [1, 2, 6], 1)
    assert (fit.w.tolist(), fit.b) == ([0] * X.shape[1], 3)


@given(tall, st.floats(0.05, 1.2))
def test_a_budget_gives_the_constrained_optimum(problem, share):
    X = problem[0] - problem[0].mean(axis=0)
    y = problem[1] - problem[1].mean()
    path = regcore.lasso_path(X, y)
    split = np.c_[X, -X]
    budget = share * np.abs(path.W[-1]).sum()
    reference = minimize(
        lambda v: np.sum((split @ v - y) ** 2) / (y @ y),
        np.zeros(split.shape[1]),
        bounds=[(0, None)] * split.shape[1],
        constraints={"type": "ineq", "fun": lambda v: budget - v.sum()},
        tol=1e-13,
    )
    assert_allclose(X @ path.at(path.lam_for(budget)).w, split @ reference.x, atol=1e-3)


def test_the_check_measures_each_kind_of_failure():
    def miss(*w):
        return regcore.lasso_violation(np.eye(2), [3, 0.5], 1, w, intercept=False)

    assert [miss(2, 0), miss(0, 0), miss(2.25, 0), miss(2, -0.5)] == [0, 2, 0.25, 2]


@given(st.floats(-5, 5), st.floats(0, 5))
def test_soft_thresholding_minimizes_its_objective(z, t):
    best = minimize_scalar(lambda w: (w - z) ** 2 / 2 + t * abs(w), bounds=(-6, 6)).x
    w = regcore.soft_threshold(z, t)
    assert w == pytest.approx(best, abs=1e-4)
    assert (w == 0) == (abs(z) <= t)


@given(tall, lams)
def test_coordinate_descent_goes_downhill_to_the_lasso(problem, lam):
    X = np.c_[problem[0], np.ones(len(problem[1]))]
    y = problem[1]
    W = regcore.coordinate_descent(X, y, lam, 150)
    objective = len(y) * np.var(W @ X.T - y, axis=1) / 2 + lam * np.abs(W).sum(axis=1)
    assert np.all(np.diff(objective) < 1e-9)
    assert_allclose(W[-1], regcore.lasso(X, y, lam).w, atol=1e-5)


@given(regressions(), st.floats(0.5, 50), st.floats(0.05, 0.95), st.booleans())
def test_the_elastic_net_matches_scikit_learn(problem, lam, ratio, intercept):
    X, y = problem
    fit = regcore.elastic_net(X, y, lam, l1_ratio=ratio, intercept=intercept)
    model = ElasticNet(lam / len(y), l1_ratio=ratio, fit_intercept=intercept, **TIGHT).fit(X, y)
    assert_allclose(np.r_[fit.w, fit.b], np.r_[model.coef_, model.intercept_], atol=1e-5)


@given(regressions(), lams)
def test_the_elastic_net_ends_in_ridge_and_the_lasso(problem, lam):
    for ratio, solver in ((0, regcore.ridge), (1, regcore.lasso)):
        net = regcore.elastic_net(*problem, lam, l1_ratio=ratio)
        assert_allclose(net.w, solver(*problem, lam).w, atol=1e-8)


@pytest.mark.parametrize("ratio", [0.4, 1])
@pytest.mark.parametrize("standardize", [False, True])
def test_cross_validation_matches_a_scikit_learn_pipeline(ratio, standardize):
    data = regcore.datasets.prostate()
    grid = [3, 200, 0, 20]
    X = data.X
    y = data.y
    scores = regcore.cross_validate(X, y, grid, k=3, l1_ratio=ratio, standardize=standardize)
    for errors, held_out in zip(scores.errors, regcore.folds(97, 3), strict=True):
        kept = np.setdiff1d(np.arange(97), held_out)
        # scikit-learn divides by the N deviation, which makes its columns longer by this factor.
        longer = np.sqrt(len(kept) / (len(kept) - 1)) if standardize else 1
        for error, lam in zip(errors, grid, strict=True):
            l1, l2 = (lam or 1e-7) / 97 * np.array([ratio * longer, (1 - ratio) * longer**2])
            net = ElasticNet(l1 + l2, l1_ratio=l1 / (l1 + l2), tol=1e-9, max_iter=10**5)
            model = make_pipeline(StandardScaler(with_std=standardize), net).fit(X[kept], y[kept])
            expected = regcore.mse(y[held_out], model.predict(X[held_out]))
            assert error == pytest.approx(expected, rel=1e-5)


X = np.array([[0.0, 1], [1, 3], [2, 2], [4, 0]])
y = np.array([0.0, 1, 0, 1])
SOLVERS = {
    "lasso": lambda X, y: regcore.lasso(X, y, 0.1).w,
    "lasso_path": lambda X, y: regcore.lasso_path(X, y).W,
    "elastic_net": lambda X, y: regcore.elastic_net(X, y, 0.1).w,
    "coordinate_descent": lambda X, y: regcore.coordinate_descent(X, y, 0.1, 3),
    "lasso_violation": lambda X, y: regcore.lasso_violation(X, y, 0.1, [1, 0]),
}


@pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)
def test_tables_are_checked_and_left_alone(solve):
    X_copy = X.copy()
    y_copy = y.copy()
    assert_allclose(solve(X_copy, y_copy), solve(pd.DataFrame(X), y.tolist()))
    assert_array_equal(np.c_[X_copy, y_copy], np.c_[X, y])
    with pytest.raises(ValueError, match="X contains NaN"):
        solve(X * np.nan, y)
    with pytest.raises(ValueError, match="y has 3 values for 4 rows of X"):
        solve(X, y[:3])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: regcore.lasso(X, y, -1), "lam must not be negative"),
        (lambda: regcore.lasso_path(X, y, [1, 2]), "lam_min must be a single number"),
        (lambda: regcore.lasso_path(X, y, 0.5).at(0.1), "lam is 0.1, but the path ends at 0.5"),
        (lambda: regcore.lasso_path(X, y, 0.5).lam_for(9), "budget is 9, but the path ends"),
        (lambda: regcore.lasso_path(X, y).lam_for(-1), "budget must not be negative"),
        (lambda: regcore.lasso_violation(X, y, 1, [0]), "w has 1 values for 2 columns of X"),
        (lambda: regcore.elastic_net(X, y, 1, l1_ratio=2), "l1_ratio must be at most 1"),
        (lambda: regcore.cross_validate(X, y, [1], k=2, l1_ratio=-1), "l1_ratio must not be"),
        (lambda: regcore.coordinate_descent(X, y, 1, 2.5), "sweeps must be a whole number"),
        (lambda: regcore.soft_threshold(y, -1), "t must not be negative"),
        (lambda: regcore.soft_threshold([np.nan], 1), "z contains NaN"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
