"""What lessons 00, 03 and 06 say about dragging a training point."""

import numpy as np
import pytest

from regcore import datasets
from regcore.course.explorers import overfitting, ridge_regression, start_here
from regcore.course.explorers._shared import wave
from tests.course.figures import marks

DATA = datasets.wave()


def response(explorer, preset, n, step=0.1):
    """How far the drawn fit moves at each x, for each unit that point n is raised."""

    def fit():
        (curve,) = [m for m in marks(explorer) if m.names == ["fit"] and len(m.points) > 600]
        return 7.2 * curve.points[:, 1]

    explorer.reset().preset(preset)
    before = fit()
    explorer.move_point(n, DATA.y[n] + step)
    return (fit() - before) / step


def followed(explorer, preset):
    return [np.interp(DATA.x[n], wave.GRID, response(explorer, preset, n)) for n in range(100)]


@pytest.mark.parametrize(
    ("make", "wild", "steady"),
    [
        (start_here.whole_course, "Overfitted", "Regularized"),
        (ridge_regression.shrinkage, "Blow-up", "Regularized"),
        (overfitting.blow_up, "Blow-up", "About right"),
    ],
)
def test_the_overfitted_curve_follows_a_point_and_the_other_does_not(make, wild, steady):
    explorer = make()
    explorer._hurried = True  # no claim here needs the slow curve
    assert np.median(followed(explorer, wild)) == pytest.approx(0.7, abs=0.05)
    assert np.median(followed(explorer, steady)) == pytest.approx(0.2, abs=0.035)
    for n in (10, 50, 80):
        swing = response(explorer, wild, n)
        away = wave.GRID - DATA.x[n]
        assert max(swing[away < 0].min(), swing[away > 0].min()) < -0.05
        assert np.abs(response(explorer, steady, n)[np.abs(away) > 1]).max() < 0.04


def test_a_point_at_the_right_end_moves_the_far_left():
    assert DATA.x.argsort()[-3] == 97
    assert np.abs(response(overfitting.blow_up(), "Blow-up", 97)[wave.GRID < 0.5]).max() > 0.7
