"""Lesson 10, on p-values after selection."""

import numpy as np
import pytest
from scipy.stats import linregress, ttest_ind

from regcore.course.explorers import subset_selection
from regcore.course.explorers._shared import p_values
from tests.claims.reading import at


@pytest.mark.parametrize("effect", [0, 0.3, 1])
def test_the_p_values_are_those_of_scipy(effect):
    x, noise = np.random.default_rng(0).normal(size=(2, 30))
    y = effect * x + noise
    group = x > 0
    assert p_values.p_values(x[:, None], y) == pytest.approx(linregress(x, y).pvalue, abs=1e-5)
    expected = ttest_ind(y[group], y[~group]).pvalue
    assert p_values.p_values(group[:, None], y) == pytest.approx(expected, abs=1e-5)


def test_only_selection_on_the_same_rows_spoils_the_test_in_every_sample():
    figure = subset_selection.after_selection()
    for _ in range(3):
        readings = [at(figure, way=way, m=5) for way in figure.controls["way"].options]
        chance, same, split = (int(r["below 0.05"].rstrip("%")) for r in readings)
        assert max(abs(chance - 5), abs(split - 5)) <= 3
        assert 30 < same < 50
        assert at(figure, m=10)["p-values"] == 1000
        figure.new_sample()
