"""Lesson 14."""

import numpy as np
import pytest

import regcore
from regcore.course.explorers import support_vector_machines as explore
from regcore.course.explorers._svm_board import Tournament, island
from tests.claims.reading import across, at


def test_one_stray_squeezes_a_strict_street_but_not_a_forgiving_one():
    explorer = explore.soft_margin()
    widest, strict, forgiving, cheap = (at(explorer, name) for name in explorer.presets)
    assert [round(r["street width"], 2) for r in (widest, strict)] == [1.91, 0.35]
    assert widest["total slack"] == strict["total slack"] == 0
    assert forgiving["street width"] > widest["street width"]
    assert (widest["support vectors"], cheap["support vectors"]) == (3, 24)
    (apart, _), (X, y) = explore._clouds(0, "apart"), explore._clouds(0, "one stray")
    assert np.flatnonzero((apart != X).any(axis=1)).tolist() == [0]
    assert np.flatnonzero(regcore.svm(X, y, 0.3, "linear").predict(X) != y).tolist() == [0]


@pytest.mark.parametrize("data", ["apart", "one stray", "overlapping"])
def test_width_and_slack_only_rise_as_c_falls(data):
    explorer = explore.soft_margin().set(data=data)
    for reading in ("street width", "total slack"):
        assert np.all(np.diff(across(explorer, "C", reading)) < 1e-7)


def test_thin_bumps_are_fooled_and_then_memorize():
    explorer = explore.sum_of_bumps()
    broad, narrow, spikes = (at(explorer, name) for name in explorer.presets)
    assert [r["training mistakes"] for r in (broad, narrow, spikes)] == [1, 0, 0]
    assert spikes["support vectors"] == 16


def test_only_an_unsafe_point_moves_the_boundary():
    X, labels, *_ = island()
    before = Tournament(X, labels, 100, "rbf", gamma=10).duels[0].scores

    def change(pixel):
        more = np.vstack([X, np.array(np.unravel_index(pixel, before.shape))[::-1] / 120])
        return Tournament(more, np.r_[labels, 1], 100, "rbf", gamma=10).duels[0].scores - before

    assert np.abs(change(before.argmin())).max() < 1e-6
    assert np.abs(change(before.argmax())).max() > 1


def test_the_things_to_try_in_the_playground():
    def brown(C, gamma):
        return Tournament(*island()[:2], C, "rbf", gamma=gamma).territories()[2] > 0

    assert brown(0.01, 10).mean() in (0, 1)
    assert 0 < brown(100, 1000).mean() < brown(100, 10).mean() / 2
    X, y = [[0.3, 0.3], [0.7, 0.7], [0.3, 0.7], [0.7, 0.3]], [1, 1, 2, 2]
    assert regcore.svm(X, y, 100, "poly", degree=2, coef0=1).predict(X).tolist() == y


def test_the_presets_test_alike_and_the_other_corners_do_not():
    explorer = explore.four_settings()
    train, test = ([int(v[:-1]) for v in at(explorer, name).values()] for name in explorer.presets)
    assert test == [20, 25, 24, 29]
    assert np.argmin(train) == 3

    def boundary_length(C, gamma):
        brown = Tournament(*island()[:2], C, "rbf", gamma=gamma).territories()[2] > 0
        return np.diff(brown, axis=0).sum() + np.diff(brown, axis=1).sum()

    assert boundary_length(1, 100) > 1.1 * boundary_length(100, 10)


def test_too_small_a_c_or_gamma_underfits():
    X, labels, X_test, labels_test = island()
    good, *stiff = (
        np.mean(regcore.svm(X, labels, C, gamma=gamma).predict(X_test) != labels_test)
        for C, gamma in [(1, 10), (0.01, 10), (1, 0.1)]
    )
    assert min(stiff) > 1.5 * good
