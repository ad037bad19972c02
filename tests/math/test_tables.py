"""The shipped tables, against their sources and the results published for them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes

import regcore
from regcore import datasets


def test_prostate_has_the_corrected_weight_and_the_books_split():
    data = datasets.prostate()
    test = datasets.prostate_test_rows()
    assert data.X.shape == (97, len(data.names)) == (97, 8)
    assert data.X[31, data.names.index("lweight")] == 3.8044
    assert len(set(test)) == 30
    fit = regcore.least_squares(np.delete(data.X, test, axis=0), np.delete(data.y, test))
    assert round(regcore.mse(data.y[test], fit.predict(data.X[test])), 3) == 0.521


def test_diabetes_is_scikit_learns_table():
    data = datasets.diabetes()
    source = load_diabetes(scaled=False)
    assert_array_equal(np.c_[data.X, data.y], np.c_[source.data, source.target])
    assert list(data.names) == source.feature_names


def test_the_diabetes_path_is_the_one_in_least_angle_regression():
    data = datasets.diabetes()
    X = data.X - data.X.mean(axis=0)
    path = regcore.lasso_path(X / np.linalg.norm(X, axis=0), data.y)
    assert len(path.lams) == 13
    assert list(np.argsort(np.argmax(path.W != 0, axis=0)) + 1) == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1]
    assert_allclose(path.lams[-3:-1], [2.1823, 1.3104], atol=1e-4)
    assert path.at(1.8).w[6] == 0
    assert np.abs(path.W[-1]).sum() == pytest.approx(3459.98, abs=0.01)


def test_a_change_to_a_table_does_not_reach_the_next_caller():
    datasets.prostate().X[:] = 0
    assert datasets.prostate().X.any()
