import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import regcore
from regcore.course.exercises import your_own_data as exercises
from regcore.course.explorers import your_own_data as explore
from tests.course.exercises.answers.your_own_data import (
    error_of,
    mended,
)
from tests.course.exercises.attempts import verify


def town_means(town, rent):
    return pd.Series(rent).groupby(town).transform("mean").to_numpy()


def from_training_rows(area, town, rent, test):
    return error_of([np.log(area), town_means(town, np.where(test, np.nan, rent))], rent, test)


def leaky(area, town, rent, test):
    return error_of([np.log(area), town_means(town, rent)], rent, test)


def test_mended_pipeline():
    def each_side(area, town, rent, test):
        return error_of([np.log(area), town_means(2 * town + test, rent)], rent, test)

    verify(
        exercises.mended_pipeline,
        wrong={
            "still there": leaky,
            "own rent is still part": from_training_rows,
            "still use test rents": each_side,
            "its whole fold": lambda area, *rest: mended(area, *rest, np.arange(len(area))),
            "Dropping the town": lambda area, _, rent, test: error_of([np.log(area)], rent, test),
            "logarithm": lambda area, *rest: mended(10 ** (area / 100), *rest),
        },
    )


def test_on_noise_only_out_of_fold_encoding_matches_the_baseline():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        row = np.arange(900)
        area = rng.uniform(40, 160, 900)
        rent = rng.normal(900, 50, 900)
        test = row % 3 == 2
        houses = area, row // 3, rent, test
        baseline = np.mean((rent[test] - rent[~test].mean()) ** 2)
        assert leaky(*houses) < 0.8 * baseline
        assert from_training_rows(*houses) > 1.3 * baseline
        assert mended(*houses) == pytest.approx(baseline, rel=0.02)


def test_the_lessons_table_of_encodings():
    town = np.array([0, 0, 0, 1])
    rent = np.array([500.0, 700, 900, 1000])
    assert town_means(town, rent).tolist() == [700, 700, 700, 1000]
    allowed = exercises._out_of_fold(np.zeros(4, bool), np.array([0, 1, 1, 0]))
    assert exercises._encode(town, rent, allowed).tolist() == [800, 500, 500, 800]


def test_folds_by_patient():

    verify(
        exercises.folds_by_patient,
        wrong={
            "rows, not patients": lambda patient, k: [n % k for n in range(len(patient))],
            "gaps": lambda patient, k: np.mod(patient, k),
            "[2, 0], are uneven": lambda patient, k: np.zeros(len(patient)),
            "Patient 1 is in more": lambda patient, k: np.arange(len(patient)) // 3 % k,
            "whole numbers from 0 to": lambda patient, k: patient,
        },
    )


def test_a_new_unit_for_the_target_moves_the_lassos_lam_and_not_ridges():
    table = regcore.datasets.prostate()
    for method, lam in ((regcore.ridge, 3), (regcore.lasso, 3 * 7)):
        assert_allclose(method(table.X, 7 * table.y, lam).w, 7 * method(table.X, table.y, 3).w)


def test_the_sparse_fit_drops_s4_which_is_related_to_the_target():
    table = regcore.datasets.diabetes()
    s4 = table.names.index("s4")
    lasso = explore.analyze(table).candidates["lasso"]
    assert lasso.fits.W[lasso.scores.lams == lasso.scores.lam_one_se, s4].item() == 0
    assert round(np.corrcoef(table.X[:, s4], table.y)[0, 1], 1) == 0.4
