import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import zscore

import regcore
from tests.math.problems import lams, regressions


@given(regressions())
def test_it_matches_scipy_in_any_units(problem):
    X, _ = problem
    for unit in (1, 1e-200, 1e200):
        Z = regcore.standardizer(X * unit).transform(X * unit)
        assert_allclose(Z, zscore(X, ddof=1), atol=1e-9)


def test_new_rows_are_measured_by_the_training_rows():
    scaler = regcore.standardizer(pd.DataFrame({"age": [40, 50, 60]}))
    assert_allclose(scaler.transform([[80], [45]]), [[3], [-0.5]])


@given(regressions(), lams)
def test_original_units_keep_the_predictions(problem, lam):
    X, y = problem
    scaler = regcore.standardizer(X)
    new = 2 * X + 1
    fit = regcore.ridge(scaler.transform(X), y, lam)
    raw = scaler.original_units(fit)
    assert_allclose(raw.predict(new), fit.predict(scaler.transform(new)), atol=1e-8)


@pytest.mark.parametrize("column", [[0.1] * 7, [0.0] * 3, [-5.0], [0.3, 0.1 + 0.2, 0.3]])
def test_a_constant_column_becomes_zeros(column):
    scaler = regcore.standardizer(np.c_[column])
    assert_array_equal(scaler.scale, [1])
    assert_allclose(scaler.transform(np.c_[column]), 0, atol=1e-16)


def test_a_small_spread_far_from_zero_is_not_constant():
    assert_allclose(regcore.standardizer(np.c_[[1e14, 1e14 + 2, 1e14 + 4]]).scale, [2])


def test_bad_input_is_named():
    scaler = regcore.standardizer(np.eye(2))
    with pytest.raises(ValueError, match="X contains NaN"):
        regcore.standardizer([[1], [np.nan]])
    with pytest.raises(ValueError, match="X has 3 columns"):
        scaler.transform(np.eye(3))
    with pytest.raises(ValueError, match=r"fit\.w has 1 values for 2 columns"):
        scaler.original_units(regcore.Fit(np.ones(1), 0.0))
    with pytest.raises(ValueError, match="fit must be a Fit or a LogisticFit"):
        scaler.original_units(regcore.svm(np.eye(2), [0, 1], 1))


def test_original_units_keep_a_classifiers_probabilities_and_labels():
    data = regcore.datasets.prostate()
    scaler = regcore.standardizer(data.X)
    labels = np.where(data.y > 2.5, "high", "low")
    fit = regcore.logistic(Z := scaler.transform(data.X), labels, 1)
    raw = scaler.original_units(fit)
    assert_allclose(raw.probability(data.X), fit.probability(Z))
    assert_array_equal(raw.predict(data.X), fit.predict(Z))
