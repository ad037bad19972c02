import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import PolynomialFeatures

import regcore
from regcore import bases, datasets, penalties

X = np.random.default_rng(0).uniform(-1, 1, (9, 2))


def test_polynomials_match_scikit_learn():
    powers = PolynomialFeatures(4, include_bias=False)
    assert_allclose(bases.polynomial(X[:, 0], 4), powers.fit_transform(X[:, :1]))
    assert_allclose(bases.polynomial_2d(X, 4), powers.fit_transform(X))


def test_the_gaussian_has_no_half_in_its_exponent():
    expected = rbf_kernel(X[:, :1], X[:3, 1:], gamma=1 / 0.7**2)
    assert_allclose(bases.gaussian(X[:, 0], X[:3, 1], 0.7), expected)


@pytest.mark.parametrize("s", [2, 1e-4])
def test_the_sigmoid_matches_scipy_without_overflow(s):
    assert_allclose(bases.sigmoid(X[:, 0], [0.2], s), expit((X[:, :1] - 0.2) / s), atol=1e-300)


@given(st.lists(st.integers(-99, 99), min_size=1, max_size=8), st.floats(1, 20))
def test_penalties_match_numpy(w, p):
    assert_allclose(penalties.norm(w, p), np.linalg.norm(w, p))
    assert_allclose(penalties.l1(w), np.linalg.norm(w, 1))
    assert_allclose(penalties.l2(w), np.linalg.norm(w) ** 2 / 2)


def test_a_high_norm_does_not_overflow():
    assert penalties.norm([1e10, -3], 500) == 1e10


def test_bias_and_variance_add_up_to_the_mean_error():
    fits = np.array([[1.0, 0], [3, 0]])
    truth = np.array([2.0, 4])
    parts = regcore.bias_variance(fits, truth, 0.5)
    assert (parts.bias2, parts.variance, parts.noise) == (8, 0.5, 0.25)
    assert parts.total == np.mean((fits - truth) ** 2) + 0.25


@pytest.mark.parametrize(
    "make", [datasets.wave, datasets.line, datasets.parabola, datasets.two_classes]
)
def test_a_seed_fixes_a_sample_that_scatters_around_its_truth(make):
    data = make(seed=3)
    assert_array_equal(data.y, make(seed=3).y)
    assert not np.array_equal(data.y, make(seed=4).y)
    assert abs(np.mean(data.y_test - data.truth(data.x_test))) < 0.05


def test_the_wave_lies_on_a_jittered_grid_with_the_stated_noise():
    data = datasets.wave()
    assert (data.x[0], data.x[-1]) == (0, 10)
    assert 0.4 < np.abs(data.x * 9.9 - np.arange(100)).max() <= 0.45
    noise = data.y_test - np.sin(data.x_test) - np.cos(np.sqrt(data.x_test))
    assert noise.std() == pytest.approx(0.5, abs=0.03)


def test_uniform_training_inputs_leave_gaps_that_the_grid_does_not():
    grid, uniform = (datasets.wave(uniform=choice).x for choice in (False, True))
    assert np.diff(grid).max() < 0.2 < np.diff(uniform).max()
    assert np.diff(uniform).min() > 0
