import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.linear_model import Lasso

import regcore
from regcore.course.checker.samples import table
from regcore.course.exercises import lasso_versus_ridge as exercises
from regcore.course.explorers import lasso_versus_ridge as explore
from tests.course.exercises.answers.lasso_versus_ridge import descend, size, soft
from tests.course.exercises.attempts import verify


def thresholds_the_weight(X, y, lam):
    return descend(X, y, lam, lambda z, size, lam: soft(z, lam))


def stale_residual(X, y, lam):
    Xc = X - X.mean(axis=0)
    w = np.zeros(X.shape[1])
    for _ in range(100):
        residual = y - y.mean() - Xc @ w
        for j, x in enumerate(Xc.T):
            w[j] = soft(x @ (residual + x * w[j]), lam) / (x @ x)
    return w, np.mean(y - X @ w)


def intercept_as_a_coordinate(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(100):
        b = np.mean(y - X @ w)
        for j, x in enumerate(X.T):
            w[j] = soft(x @ (y - b - X @ w + x * w[j]), lam) / (x @ x)
    return w, np.mean(y - X @ w)


def test_lasso():
    verify(
        exercises.lasso,
        wrong={
            "calls `lasso` from regcore": regcore.lasso,
            "calls `Lasso` from sklearn": lambda X, y, lam: (Lasso(lam + 1).fit(X, y).coef_, 0),
            "once in each sweep": stale_residual,
            "Centre the columns first": intercept_as_a_coordinate,
            "threshold after dividing": thresholds_the_weight,
            "do not divide": lambda X, y, lam: descend(
                X, y, lam, lambda z, size, lam: np.sign(z) * max(abs(z * size) - lam, 0)
            ),
            "partial residual": lambda X, y, lam: descend(X, y, lam, own=0),
            "one sweep": lambda X, y, lam: descend(X, y, lam, sweeps=1),
            "never be negative": lambda X, y, lam: descend(
                X, y, lam, lambda z, size, lam: max(z - lam / size, 0)
            ),
        },
    )


def test_a_misplaced_threshold_is_visibly_wrong():
    kept = [
        explore.two_paths(fit).preset("Lasso's choice").readings["lasso keeps"]
        for fit in (exercises.lasso.solution, thresholds_the_weight)
    ]
    assert kept == ["3 of 8", "0 of 8"]


def test_adaptive_lasso():

    verify(
        exercises.adaptive_lasso,
        wrong={
            "plain lasso": descend,
            "more, not less": lambda X, y, lam: descend(X, y, lam * size(X, y)),
            "Convert them back": lambda X, y, lam: descend(X * size(X, y), y, lam),
        },
    )


@pytest.mark.parametrize("z", [-3, -0.9, 0.4, 1.2, 2.5])
def test_the_elastic_net_subtracts_and_then_divides(z):
    best = minimize_scalar(lambda w: (w - z) ** 2 / 2 + abs(w) + 3 * w**2 / 2).x
    assert best == pytest.approx(soft(z, 1) / (1 + 3), abs=1e-6)


def test_a_copy_leaves_the_predictions_alone():
    X, y = table(8, 3, seed=0)
    twice = np.c_[X, X[:, 0]]
    once = regcore.lasso(X, y, 1)
    assert once.w[0] != 0
    assert regcore.lasso(twice, y, 1).predict(twice) == pytest.approx(once.predict(X))


def test_a_feature_uncorrelated_with_y_can_be_kept():
    y = np.array([1.0, 1, -1, -1])
    error = np.array([1.0, -1, 1, -1])
    assert np.corrcoef(y, error)[0, 1] == pytest.approx(0)
    assert regcore.lasso(np.c_[y + error, error], y, 0.1).w == pytest.approx([1, -1], abs=0.1)


@pytest.mark.parametrize("seed", range(5))
def test_twenty_rows_keep_nineteen_features(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(20, 200))
    y = rng.normal(size=20)
    assert np.count_nonzero(regcore.lasso(X, y, 1e-4).w) == 19
    assert regcore.ridge(X, y, 1e-4).w.all()
