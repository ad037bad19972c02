import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

import regcore
from regcore.course.exercises import data_normalization as exercises
from regcore.course.explorers import data_normalization as explore
from tests.claims.reading import at
from tests.course.exercises.answers.data_normalization import by_columns, uncentred
from tests.course.exercises.attempts import verify

DATA = regcore.datasets.prostate()
X = DATA.X
y = DATA.y
SD = X.std(axis=0, ddof=1)


def test_scale():
    verify(
        exercises.scale,
        wrong={
            "calls `standardizer`": lambda T, X: regcore.standardizer(T).transform(X),
            "fitted on the test rows: it": lambda _, X: (X - X.mean(0)) / X.std(0, ddof=1),
            "scaler is fitted on the test rows": lambda _, X: StandardScaler().fit_transform(X),
            "test rows together": lambda X_train, X: by_columns(np.vstack([X, X_train]), X),
            "deviations are fitted on the test": lambda T, X: (X - T.mean(0)) / X.std(0),
            "divides by N": lambda X_train, X: StandardScaler().fit(X_train).transform(X),
            "constant in training": lambda T, X: (X - T.mean(0)) / T.std(0, ddof=1),
        },
    )


def test_one_deviation_for_the_whole_table_is_visibly_wrong():
    right = at(explore.units(by_columns), "Standardized")["kept"]
    wrong = at(explore.units(lambda T, X: (X - T.mean()) / T.std()), "Standardized")["kept"]
    assert right == "lcavol, lweight, svi"
    assert "lcavol" not in wrong


def test_raw_lasso():

    def standardized(X, y, lam):
        return regcore.lasso(by_columns(X, X), y, lam)

    verify(
        exercises.raw_lasso,
        wrong={
            "original_units`": lambda X, y, lam: regcore.standardizer(X).original_units(
                standardized(X, y, lam)
            ),
            "expects standardized rows": standardized,
            "absorb the means": lambda X, y, lam: (uncentred(X, y, lam)[0], y.mean()),
            "unscaled columns": regcore.lasso,
        },
    )


def test_standardizing_is_a_lambda_for_each_feature():
    scaler = regcore.standardizer(X)
    ridge = scaler.original_units(regcore.ridge(scaler.transform(X), y, 20))
    lasso = scaler.original_units(regcore.lasso(scaler.transform(X), y, 20))
    assert regcore.weighted_ridge(X, y, 20 * SD**2).w == pytest.approx(ridge.w)
    correlations = X.T @ (y - lasso.predict(X))
    kept = lasso.w != 0
    assert correlations[kept] == pytest.approx(20 * SD[kept] * np.sign(lasso.w[kept]))


def test_the_answers_to_the_questions():
    for solver, factor in ((regcore.ridge, 100), (regcore.lasso, 10)):
        assert 10 * solver(10 * X, y, 20 * factor).w == pytest.approx(solver(X, y, 20).w)
    for raw, scaled in zip(regcore.best_subset(X, y), regcore.best_subset(X / SD, y), strict=True):
        assert raw.predict(X) == pytest.approx(scaled.predict(X / SD))
    rare = np.std(np.arange(100) < 1, ddof=1)
    common = np.std(np.arange(100) < 50, ddof=1)
    assert [rare, common] == pytest.approx([0.1, 0.5], abs=0.005)
