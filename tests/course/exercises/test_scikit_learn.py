import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import regcore
from regcore.course.checker.judging import judge
from regcore.course.checker.samples import table
from regcore.course.checker.verdict import RIGHT
from regcore.course.exercises import scikit_learn as exercises
from regcore.course.explorers import scikit_learn as explore
from tests.course.exercises.attempts import verify

FILL = SimpleImputer()
SCALE = StandardScaler()


def validating(*inside, before=("passthrough",), scoring="neg_mean_squared_error", sign=-1):
    def attempt(X, y, fold, alpha):
        Z = make_pipeline(*before).fit_transform(X)
        model = make_pipeline(*inside, Ridge(alpha))
        return sign * cross_val_score(model, Z, y, cv=PredefinedSplit(fold), scoring=scoring)

    return attempt


def test_fold_errors():
    right = validating(FILL, SCALE)
    verify(
        exercises.fold_errors,
        wrong={
            "it has two faults": validating(before=(FILL, SCALE), scoring=None, sign=1),
            "leakage is still there": validating(before=(FILL, SCALE)),
            "still come from all rows": validating(SCALE, before=(FILL,)),
            "Fill the gaps first": validating(SCALE, FILL),
            "not standardized": validating(FILL),
            "with 0": validating(SimpleImputer(strategy="constant"), SCALE),
            "median": validating(SimpleImputer(strategy="median"), SCALE),
            "R²": validating(FILL, SCALE, scoring=None, sign=1),
            "negative values of R²": validating(FILL, SCALE, scoring=None),
            "negative errors": validating(FILL, SCALE, sign=1),
            "wrong shape": lambda X, y, fold, alpha: right(X, y, fold, alpha).mean(),
        },
    )


def test_our_own_standardizer_passes_with_a_remark():
    def attempt(X, y, fold, alpha):
        errors = []
        for train in (fold != number for number in range(fold.max() + 1)):
            filled = SimpleImputer().fit(X[train]).transform(X)
            Z = regcore.standardizer(filled[train]).transform(filled)
            fit = regcore.ridge(Z[train], y[train], alpha)
            errors.append(regcore.mse(y[~train], fit.predict(Z[~train])))
        return errors

    verdict = judge(attempt, exercises.fold_errors)
    assert verdict.outcome == RIGHT
    assert "N − 1" in verdict.message


def test_settings():
    verify(
        exercises.settings,
        wrong={
            "factor of N": lambda a, b, N: (a + b, a / (a + b)),
            "multiplied by N": lambda a, b, N: (N * (a + b), a / (a + b)),
            "2N": lambda a, b, N: ((a + b) / 2 / N, a / (a + b)),
            "only `lam1`": lambda a, b, N: (a / N + b, a / (a + N * b)),
            "doubled": lambda a, b, N: ((a + 2 * b) / N, a / (a + 2 * b)),
            "halved": lambda a, b, N: ((a + b / 2) / N, a / (a + b / 2)),
            "1 for the lasso": lambda a, b, N: ((a + b) / N, b / (a + b)),
            "not the ratio": lambda a, b, N: ((a + b) / N, a / b),
            "raised an error": lambda a, b, N: ((a + b) / N, (a / b) / (1 + a / b)),
            "swapped": lambda a, b, N: (a / (a + b), (a + b) / N),
        },
    )


@pytest.mark.parametrize(("lam1", "lam2"), [(3, 1), (20, 0), (0.5, 40)])
def test_the_settings_make_scikit_learn_minimize_our_objective(lam1, lam2):
    X, y = table(30, 5, seed=0)
    alpha, l1_ratio = exercises.settings.solution(lam1, lam2, 30)
    w = ElasticNet(alpha, l1_ratio=l1_ratio, tol=1e-12).fit(X, y).coef_
    # The L2 penalty is the loss of five more rows, so the lasso can solve it.
    rows = np.r_[X - X.mean(axis=0), lam2**0.5 * np.eye(5)]
    expected = regcore.lasso(rows, np.r_[y - y.mean(), np.zeros(5)], lam1, intercept=False)
    assert_allclose(w, expected.w, atol=1e-8)


def test_the_figure_tells_a_right_conversion_from_a_wrong_one():
    def gap(convert):
        return explore.elastic_net(convert).readings["largest difference"]

    assert gap(exercises.settings.solution) == 0
    assert gap(lambda a, b, N: (a + b, a / (a + b))) > 0.3
    assert gap(lambda a, b, N: ((a + b) / N, b / (a + b))) > 0.05
    assert "from 0 to 1" in str(explore.elastic_net(lambda a, b, N: (1, b / a)).error)
