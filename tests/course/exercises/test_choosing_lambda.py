import numpy as np
import pytest
from sklearn.linear_model import Ridge, RidgeCV

import regcore
from regcore.course.checker.judging import judge
from regcore.course.checker.samples import table
from regcore.course.checker.verdict import RIGHT
from regcore.course.exercises import choosing_lambda as exercises
from regcore.course.explorers import choosing_lambda as explore
from tests.course.exercises.answers.choosing_lambda import judged, k_fold
from tests.course.exercises.attempts import verify


def leaking(X, y, lam, folds):
    return k_fold(X, y, lam, folds, leak=True)


def test_fold_errors():
    verify(
        exercises.fold_errors,
        wrong={
            "wrong way": lambda X, y, lam, folds: judged(X, y, folds, lambda s: Ridge(lam / s)),
            "took part in the fit": leaking,
            "each fold's error": lambda *given: np.mean(k_fold(*given)),
        },
    )


def test_rescaling_lambda_is_right_with_a_remark():
    def rescaled(X, y, lam, folds):
        return judged(X, y, folds, lambda fraction: Ridge(lam * fraction))

    verdict = judge(rescaled, exercises.fold_errors)
    assert verdict.outcome == RIGHT
    assert "Both conventions" in verdict.message
    assert "conventions" not in judge(k_fold, exercises.fold_errors).message
    assert explore.cross_validation(rescaled).readings["chosen λ"] == "0.8"


def test_a_leak_is_visibly_wrong():
    chosen = [
        explore.cross_validation(*hook).readings["chosen λ"]
        for hook in ([], [exercises.fold_errors.solution], [leaking])
    ]
    assert chosen == ["0.8", "0.8", "10⁻⁴"]


def test_nested_errors():
    verify(
        exercises.nested_errors,
        wrong={
            "chose λ once": lambda X, y, lams, folds: judged(
                X, y, folds, lambda _: Ridge(RidgeCV(lams).fit(X, y).alpha_)
            ),
            "lowest error on that fold": lambda X, y, lams, folds: np.min(
                [judged(X, y, folds, lambda _, lam=lam: Ridge(lam)) for lam in lams], axis=0
            ),
        },
    )


def test_leaving_one_out_of_a_mean():
    X, y = table(6, 1, seed=0)
    assert regcore.leave_one_out(X, y, [1e14]).mean == pytest.approx(y.var() * (6 / 5) ** 2)


def test_shuffled_near_copies_choose_too_small_a_lambda():
    rng = np.random.default_rng(0)
    lams = np.geomspace(0.01, 1e4, 13)
    X = np.repeat(rng.normal(size=(40, 30)), 10, axis=0) + rng.normal(0, 0.01, (400, 30))
    y = X[:, 0] + np.repeat(rng.normal(size=40), 10)
    shuffled, by_patient = (
        lams[np.argmin([np.mean(k_fold(X, y, lam, folds)) for lam in lams])]
        for folds in (regcore.folds(400, 5), np.split(np.arange(400), 5))
    )
    assert by_patient >= 10 * shuffled
