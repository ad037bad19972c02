import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from regcore.penalties import power_sum, threshold
from tests.math.problems import lams

powers = st.sampled_from([0, 0.5, 0.999, 1, 1.001, 2]) | st.floats(0, 10)


def test_power_sum_counts_at_zero():
    assert [power_sum([4, 0, -9], p) for p in (0, 0.5, 1, 2)] == [2, 5, 13, 97]


@given(st.floats(-10, 10), lams, powers)
def test_no_point_on_a_fine_grid_beats_the_threshold(z, lam, p):
    candidates = np.r_[threshold([z], lam, p), np.linspace(0, z, 20_001)]
    objective = (candidates - z) ** 2 / 2 + lam * (candidates != 0) * np.abs(candidates) ** p
    assert objective[0] <= objective.min() + 1e-12


@given(lams)
def test_the_closed_forms(lam):
    z = np.random.default_rng(0).normal(0, 5, 50)
    assert_array_equal(threshold(z, lam, 0), np.where(z**2 / 2 > lam, z, 0))
    assert_allclose(threshold(z, lam, 1), np.sign(z) * np.maximum(np.abs(z) - lam, 0))
    assert_allclose(threshold(z, lam, 2), z / (1 + 2 * lam))


@given(powers)
def test_without_a_penalty_nothing_moves(p):
    assert_array_equal(threshold([-2, 0, 1e-9], 0, p), [-2, 0, 1e-9])


def test_a_tie_goes_to_zero():
    assert_array_equal(threshold([2, -2], 2, 0), [0, 0])


def test_a_huge_power_is_a_wall_at_one():
    assert_allclose(threshold([0.5, -1e6], 1, 1e4), [0.5, -1], atol=1e-3)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (power_sum, ([1], -1), "p must not be negative"),
        (threshold, ([1], 1, np.inf), "p contains infinity"),
        (threshold, ([1], -1, 1), "lam must not be negative"),
        (threshold, ([np.nan], 1, 1), "z contains NaN"),
    ],
)
def test_a_bad_argument_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
