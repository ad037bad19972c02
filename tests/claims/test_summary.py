"""Lesson 15."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

import regcore
from regcore.course.explorers import summary
from tests.claims.reading import at
from tests.math.problems import reference_logistic


def test_the_penalty_changes_log_loss_and_sparsity_more_than_accuracy():
    explorer = summary.bag_of_words()
    none, shrunk, sparse, eight = (at(explorer, name) for name in explorer.presets)
    assert [round(r["test log loss"], 2) for r in (none, shrunk, sparse)] == [0.78, 0.32, 0.36]
    assert [round(r["test accuracy"], 3) for r in (none, shrunk, eight)] == [0.832, 0.855, 0.748]
    assert [r["words kept"] for r in (shrunk, sparse, eight)] == [1179, 99, 8]
    assert [explorer.presets[name]["lam"] for name in ("Shrunk", "Sparse")] == [0.3, 1]


def test_the_strongest_words():
    data = regcore.datasets.pros_and_cons()

    def shown(lam, penalty):
        w = regcore.logistic(data.X, data.y, lam, penalty).w
        order = np.argsort(w)
        return {data.names[j] for j in np.r_[order[:7], order[-7:]] if w[j]}

    accidents = {"review", "graphics"}
    assert accidents <= shown(1e-4, "l2")
    assert shown(0.3, "l2") & (accidents | {"great", "poor"}) == {"great", "poor"}
    assert len(shown(10, "l1")) == 8

    review, none = (data.names.index(word) for word in ("review", "none"))
    assert regcore.logistic(data.X, data.y, 1e-4).w.argmax() == review
    assert data.X[:, review].sum() == 1
    assert "none" in shown(0.3, "l2")
    assert not data.y[data.X[:, none] == 1].any()


@pytest.fixture
def table():
    data = regcore.datasets.prostate()
    return regcore.standardizer(data.X).transform(data.X), data.y


def test_the_table_of_conventions(table):
    (X, y), lam = table, 5
    assert_allclose(regcore.ridge(X, y, lam).w, Ridge(alpha=lam).fit(X, y).coef_)
    reference = Lasso(alpha=lam / len(y), tol=1e-12).fit(X, y)
    assert_allclose(regcore.lasso(X, y, lam).w, reference.coef_, atol=1e-8)
    for penalty, options in (("l2", {}), ("l1", {"l1_ratio": 1})):
        model = reference_logistic(
            lam, solver="saga", tol=1e-10, max_iter=10_000, random_state=0, **options
        )
        expected = model.fit(X, y > 2.5).coef_[0]
        assert_allclose(regcore.logistic(X, y > 2.5, lam, penalty).w, expected, atol=1e-6)


@pytest.mark.parametrize("solver", [regcore.ridge, regcore.lasso])
def test_every_row_twice_needs_twice_the_lambda(table, solver):
    X, y = table
    assert_allclose(solver(np.r_[X, X], np.r_[y, y], 10).w, solver(X, y, 5).w)


def test_millimetres_get_a_dropped_feature_kept(table):
    X, y = table
    assert regcore.lasso(X, y, 20).w[2] == 0
    assert regcore.lasso(X * [1, 1, 1000, 1, 1, 1, 1, 1], y, 20).w[2] != 0
