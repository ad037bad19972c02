"""Mixed units, exact dependencies and almost empty columns: a solver is optimal, or it raises."""

import itertools
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.special import expit

import regcore
from regcore import bayes

each_seed = pytest.mark.parametrize("seed", range(48))


def hard_table(seed):
    """X, y and λ. The seed decides which of the three difficulties are mixed in."""
    rng = np.random.default_rng(seed)
    N = rng.integers(5, 60)
    X = rng.normal(size=(N, rng.choice([2, 5, 30]))) + rng.normal(size=(N, 1))
    y = X[:, :2] @ [2, -1] + np.arange(N) % 3 + rng.normal(size=N)
    if seed & 1:
        X = np.c_[X, X[:, 0], X[:, 0] - X[:, 1], np.eye(3)[np.arange(N) % 3], np.ones(N)]
    if seed & 2:
        X = X * 10 ** (rng.uniform(-12, 18, X.shape[1]) * (rng.random(X.shape[1]) < 0.5))
    if seed & 4:
        X = np.c_[X, regcore.bases.gaussian(rng.uniform(0, 10, N), [-2.6, -1, 5, 10.3, 12], 0.1)]
    return rng.permutation(X, axis=1), y, 10 ** rng.uniform(-4, 2)


def unit_columns(X):
    """The centred columns with a largest value of 1, and the unit of each."""
    centred = X - X.mean(axis=0)
    units = np.abs(centred).max(axis=0)
    units[units == 0] = 1
    return centred / units, units


def lowest_objective(X, y, lams):
    """Ridge as least squares on extra rows, in units that make all the columns alike."""
    rows = np.vstack([X - X.mean(axis=0), np.diag(np.sqrt(lams * np.ones(X.shape[1])))])
    sizes = np.abs(rows).max(axis=0)
    rows = rows[:, sizes > 1e-230] / sizes[sizes > 1e-230]
    targets = np.r_[y - y.mean(), np.zeros(X.shape[1])]
    return np.sum((rows @ np.linalg.lstsq(rows, targets, rcond=1e-8)[0] - targets) ** 2)


def assert_stationary(X, residual, w, l1, l2, noise):
    """Each slope is 0, to a millionth of λ or to `noise` times the size of its column."""
    Z, units = unit_columns(X)
    correlations = residual @ Z * units - l2 * w
    misses = np.where(w, np.abs(correlations - l1 * np.sign(w)), np.abs(correlations) - l1)
    assert np.all(misses <= 1e-6 * (l1 + l2 * np.abs(w)) + noise * (units + np.sqrt(l2) + 1e-200))
    assert abs(residual.sum()) <= 100 * noise


@each_seed
def test_least_squares_and_ridge_reach_the_lowest_objective(seed):
    X, y, lam = hard_table(seed)
    path = regcore.ridge_path(X, y, [lam])
    lams = lam * (np.arange(X.shape[1]) % 3)
    for strength, solve in [
        (0, lambda: regcore.least_squares(X, y)),
        (0, lambda: path.at(0)),
        (lam, lambda: regcore.ridge(X, y, lam)),
        (lam, lambda: path.at(lam)),
        (lam, lambda: bayes.posterior(X, y, sigma=lam**0.5, tau=1)),
        (lams, lambda: regcore.weighted_ridge(X, y, lams)),
    ]:
        try:
            fit = solve()
        except RuntimeError:
            assert seed & 4, "only almost empty columns may hide the best fit"
            assert np.min(strength) == 0
            continue
        objective = np.sum((fit.predict(X) - y) ** 2) + np.sum((np.sqrt(strength) * fit.w) ** 2)
        assert objective <= lowest_objective(X, y, strength) + 1e-6 * (y @ y)


@each_seed
@pytest.mark.parametrize("l1_ratio", [0.5, 1])
def test_the_lasso_and_the_elastic_net_are_optimal(l1_ratio, seed):
    X, y, lam = hard_table(seed)
    fit = regcore.elastic_net(X, y, lam, l1_ratio=l1_ratio)
    l1 = lam * l1_ratio
    l2 = lam * (1 - l1_ratio)
    assert_stationary(X, y - fit.predict(X), fit.w, l1, l2, noise=1e-10 * np.linalg.norm(y))


@each_seed
def test_every_knot_of_the_lasso_is_optimal(seed):
    X, y, _ = hard_table(seed)
    path = regcore.lasso_path(X, y)
    assert path.complete == (path.lams[-1] == 0)
    assert path.lams[-1] <= 1e-4 * path.lams[0]
    for lam, w, predicted in zip(path.lams, path.W, path.predict(X), strict=True):
        assert_stationary(X, y - predicted, w, lam, 0, noise=1e-10 * np.linalg.norm(y))


@each_seed
@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_logistic_is_optimal(penalty, seed):
    X, y, lam = hard_table(seed)
    fit = regcore.logistic(X, labels := y > np.median(y), lam, penalty)
    l1, l2 = (lam, 0) if penalty == "l1" else (0, lam)
    assert_stationary(X, labels - expit(fit.decision(X)), fit.w, l1, l2, noise=1e-7)


@each_seed
def test_unpenalized_logistic_is_optimal_or_raises_for_a_true_reason(seed):
    X, y, _ = hard_table(seed)
    labels = np.random.default_rng(seed).permutation(y > np.median(y))
    try:
        fit = regcore.logistic(X, labels, 0)
    except RuntimeError:
        assert seed & 4, "only almost empty columns may keep it from converging"
    except ValueError:
        A = (2 * labels - 1)[:, None] * np.c_[np.ones(len(X)), unit_columns(X)[0]]
        widest = linprog(-A.sum(axis=0), A_ub=-A, b_ub=np.zeros(len(A)), bounds=(-1, 1))
        assert -widest.fun > 1e-6
    else:
        assert_stationary(X, labels - expit(fit.decision(X)), fit.w, 0, 0, noise=1e-7)


@each_seed
def test_subset_selection_ends_at_least_squares(seed):
    X, y, _ = hard_table(seed)
    for columns, select in ((X, regcore.forward_selection), (X[:, :8], regcore.best_subset)):
        loss = np.sum((select(columns, y)[-1].predict(columns) - y) ** 2)
        assert loss <= lowest_objective(columns, y, 0) + 1e-6 * (y @ y)


@each_seed
def test_a_linear_svm_closes_its_duality_gap_or_asks_for_scaling(seed):
    X, y, C = hard_table(seed)
    signs = np.where(y > np.median(y), 1, -1)
    try:
        fit = regcore.svm(X, signs, C, "linear")
    except RuntimeError as error:
        fit = None
        message = str(error)
    if fit is None:
        assert "Standardize" in message
        assert np.abs(X).max() > 1e3
    else:
        half = fit.w @ fit.w / 2
        hinge = np.maximum(0, 1 - signs * fit.decision(X))
        assert half + C * hinge.sum() == pytest.approx(
            fit.alpha.sum() - half, abs=1e-3 * C * len(y)
        )


def exact_inverse(M):
    """The inverse and the log-determinant of a positive definite matrix of fractions."""
    M = np.c_[M, np.eye(len(M), dtype=int)]
    log_determinant = 0
    for i in range(len(M)):
        log_determinant += np.log(float(M[i, i]))
        row = M[i] / M[i, i]
        M -= np.outer(M[:, i], row)
        M[i] = row
    return M[:, len(M) :], log_determinant


@pytest.mark.parametrize("shape", [(12, 4), (4, 6)], ids=["tall", "wide"])
def test_everything_built_on_the_svd_agrees_with_exact_arithmetic(shape):
    rng = np.random.default_rng(0)
    N, D = shape
    X = rng.normal(size=shape)
    y = rng.normal(size=N)
    X[:, :3] = X[:, :3] * [1e-30, 1e8, 2.6e15] + [0, 0, 1.6e18]
    A, t = (part - part.sum(axis=0) / N for part in map(np.vectorize(Fraction), (X, y)))
    inverse, log_determinant = exact_inverse(A.T @ A + np.eye(D, dtype=int))
    w = inverse @ A.T @ t
    residual = (t - A @ w).astype(float)
    leverage = np.diag(A @ inverse @ A.T).astype(float) + 1 / N

    belief = bayes.posterior(X, y, sigma=1, tau=1)
    for fit in (belief, regcore.ridge(X, y, 1)):
        assert_allclose(fit.w, w.astype(float), rtol=1e-9)
    assert_allclose(belief.predictive_sd(X), np.sqrt(1 + leverage))
    assert_allclose(regcore.ridge_path(X, y, [1]).degrees_of_freedom(1), leverage.sum() - 1)
    left_out = regcore.leave_one_out(X, y, [1]).errors[:, 0]
    assert_allclose(left_out, (residual / (1 - leverage)) ** 2)
    volume = log_determinant + (N - 1) * np.log(2 * np.pi) + np.log(N)
    assert_allclose(bayes.log_evidence(X, y, sigma=1, taus=[1]), -(residual @ y + volume) / 2)


def test_least_squares_on_raw_polynomials_has_six_exact_digits():
    rng = np.random.default_rng(0)
    x = rng.uniform(-9, -3, 40)
    X = regcore.bases.polynomial(x, 9)
    y = np.tanh(x + 6) + rng.normal(0, 0.01, 40)
    A, t = (part - part.sum(axis=0) / 40 for part in map(np.vectorize(Fraction), (X, y)))
    exact = exact_inverse(A.T @ A)[0] @ (A.T @ t)
    assert_allclose(regcore.least_squares(X, y).w, exact.astype(float), rtol=1e-6)


def exact_ridge_objective(X, y, lam):
    """The least ‖Xw + b − y‖² + λ‖w‖², by elimination on 150 digits."""
    with localcontext(prec=150):
        table = np.vectorize(Decimal)(np.c_[X, y])
        table -= table.sum(axis=0) / len(y)
        M = table.T @ table + np.diag([Decimal(lam)] * X.shape[1] + [0])
        for i in range(X.shape[1]):
            M -= np.outer(M[:, i], M[i] / M[i, i])
        return float(M[-1, -1])


RIDGES = {
    "ridge": regcore.ridge,
    "ridge_path": lambda X, y, lam: regcore.ridge_path(X, y, [1e30]).at(lam),
    "weighted_ridge": lambda X, y, lam: regcore.weighted_ridge(X, y, [lam] * X.shape[1]),
    "elastic_net": lambda X, y, lam: regcore.elastic_net(X, y, lam, l1_ratio=0),
    "posterior": lambda X, y, lam: bayes.posterior(X, y, sigma=lam**0.5, tau=1),
}


@pytest.mark.parametrize("solve", RIDGES.values(), ids=RIDGES)
@pytest.mark.parametrize(("low", "high", "easy"), [(0, 10, 14), (-10, 10, 20), (1990, 2020, 4)])
@pytest.mark.parametrize("lam", [1e-4, 1])
def test_ridge_on_raw_polynomials_is_optimal_or_raises(solve, low, high, easy, lam):
    data = regcore.datasets.wave()
    for degree in (4, 6, 14, 15, 16, 17, 20, 30):
        X = regcore.bases.polynomial(low + data.x * (high - low) / 10, degree)
        try:
            fit = solve(X, data.y, lam)
        except RuntimeError:
            assert degree > easy
        else:
            objective = np.sum((fit.predict(X) - data.y) ** 2) + lam * fit.w @ fit.w
            assert objective == pytest.approx(exact_ridge_objective(X, data.y, lam), rel=1e-5)


def test_the_ridge_objective_on_raw_polynomials_is_pinned():
    data = regcore.datasets.wave()
    X = regcore.bases.polynomial(data.x, 20)
    fit = regcore.ridge(X[:, :15], data.y, 1)
    objective = np.sum((fit.predict(X[:, :15]) - data.y) ** 2) + fit.w @ fit.w
    assert objective == pytest.approx(19.68, abs=0.005)
    assert exact_ridge_objective(X, data.y, 1) < objective


ON_THE_SVD = RIDGES | {
    "least_squares": lambda X, y, lam: regcore.least_squares(X, y),
    "leave_one_out": lambda X, y, lam: regcore.leave_one_out(X, y, [lam]),
    "cross_validate": lambda X, y, lam: regcore.cross_validate(X, y, [lam]),
    "log_evidence": lambda X, y, lam: bayes.log_evidence(X, y, sigma=1, taus=[lam**-0.5]),
}


@pytest.mark.parametrize("solve", ON_THE_SVD.values(), ids=ON_THE_SVD)
def test_everything_built_on_the_svd_refuses_raw_degree_20_with_advice_that_works(solve):
    data = regcore.datasets.wave()
    X = regcore.bases.polynomial(data.x, 20)
    with pytest.raises(RuntimeError, match="move x into"):
        solve(X, data.y, 1)
    solve(regcore.bases.polynomial(data.x / 5 - 1, 20), data.y, 1)


@pytest.mark.parametrize("basis", [regcore.bases.gaussian, regcore.bases.sigmoid])
@pytest.mark.parametrize("uniform", [False, True])
def test_least_squares_on_any_bases_is_as_good_as_numpy_or_names_the_cutoff(basis, uniform):
    data = regcore.datasets.wave(n=100, seed=1, uniform=uniform)
    refused = []
    for D, s in itertools.product([5, 15, 40, 70, 200], [0.03, 0.1, 0.3, 1, 3, 5, 10]):
        X = basis(data.x, np.linspace(0, 10, D), s)
        A = np.c_[np.ones(100), X]
        numpys_error = regcore.mse(data.y, A @ np.linalg.lstsq(A, data.y)[0])
        try:
            fit = regcore.least_squares(X, data.y)
        except RuntimeError as error:
            refused.append(str(error))
            assert np.isfinite(regcore.least_squares(X, data.y, cutoff=1e-10).w).all()
        else:
            assert regcore.mse(data.y, fit.predict(X)) < 1.001 * numpys_error + 1e-6
    assert 0 < len(refused) < 30
    assert all("cutoff=1e-10" in message for message in refused)


@pytest.mark.parametrize("N", [25, 100])
@pytest.mark.parametrize(
    ("low", "high", "easy"),
    [(0, 1, 14), (0, 0.01, 14), (0, 10, 14), (-1, 1, 22), (1990, 2020, 4), (1.6e9, 1.6001e9, 2)],
)
def test_least_squares_on_powers_is_least_or_raises_at_any_scale(low, high, easy, N):
    x = np.linspace(low, high, N)
    rng = np.random.default_rng(0)
    y = np.sin(np.linspace(0, 6, N)) + rng.normal(0, 0.3, N)
    for degree in range(1, min(N - 2, 40, 3 * easy)):
        X = regcore.bases.polynomial(x, degree)
        least = regcore.mse(y, np.polynomial.Chebyshev.fit(x, y, degree)(x))
        try:
            fit = regcore.least_squares(X, y)
        except RuntimeError:
            assert degree > easy
        else:
            assert regcore.mse(y, fit.predict(X)) == pytest.approx(least, rel=1e-3)


def test_one_temperature_in_two_units_is_one_direction():
    celsius = np.random.default_rng(0).normal(0, 0.01, 30)
    fit = regcore.least_squares(np.c_[celsius, celsius + 273.15], 2 * celsius)
    assert_allclose(fit.w, [1, 1])


@pytest.mark.parametrize("groups", [3, 40])
def test_a_full_set_of_dummies_beside_dollars_gets_the_exact_fit_of_smallest_norm(groups):
    rng = np.random.default_rng(0)
    group = np.arange(120) % groups
    X = np.c_[rng.uniform(1e10, 2e12, 120), rng.normal(size=120), np.eye(groups)[group]]
    fit = regcore.least_squares(X, 2e-12 * X[:, 0] + 3 * X[:, 1] + 5 * group)
    assert_allclose(fit.w[:2], [2e-12, 3])
    assert_allclose(fit.w[2:], 5 * (np.arange(groups) - (groups - 1) / 2), atol=1e-9)


def test_a_lasso_path_on_almost_empty_bases_stops_and_says_so():
    X = regcore.bases.gaussian([2.0, 4.0, 4.7, 5.1], np.linspace(0, 10, 4), 0.1)
    path = regcore.lasso_path(X, [-2.1, 1.0, -1.7, 0.1])
    assert np.isfinite(path.W).all()
    assert not path.complete


@pytest.mark.parametrize(
    "solve", [regcore.ridge, regcore.lasso, regcore.elastic_net, regcore.logistic]
)
def test_values_whose_squares_overflow_are_refused(solve):
    with pytest.raises(ValueError, match="too large or too small"):
        solve(1e200 * np.c_[[0.0, 1, 2, 3]], [0, 1, 0, 1], 1)


@pytest.mark.parametrize("solve", [regcore.lasso, regcore.elastic_net])
def test_raw_polynomials_are_told_to_standardize_which_works(solve):
    data = regcore.datasets.wave()
    X = regcore.bases.polynomial(data.x, 15)
    with pytest.raises(RuntimeError, match="standardize the columns") as failure:
        solve(X, data.y, 10)
    assert "lam is" not in str(failure.value)
    assert solve(regcore.standardizer(X).transform(X), data.y, 10).w.any()


def test_one_height_in_two_units_is_called_collinear():
    cm = np.array([150.0, 160, 170, 180, 190])
    with pytest.raises(RuntimeError, match="collinear"):
        regcore.logistic(np.c_[cm, (cm / 2.54).round(8)], [0, 1, 0, 1, 1], 0)
