import numpy as np
import pytest
from scipy.optimize import minimize_scalar

import regcore
from regcore.course.checker.judging import judge
from regcore.course.checker.samples import table
from regcore.course.checker.verdict import WRONG
from regcore.course.exercises import subset_selection as exercises
from regcore.course.explorers import subset_selection as explore
from tests.course.exercises.answers.subset_selection import misses, search, squares, total
from tests.course.exercises.attempts import verify

BEST = "training error of best subset"


def most_correlated(X, y, m):
    return sorted(np.argsort(-np.abs(np.corrcoef(y, X.T)[0, 1:]))[:m])


def test_best_columns():
    def greedy(X, y, m):
        kept = []
        for _ in range(m):
            others = set(range(X.shape[1])) - set(kept)
            kept.append(min(others, key=lambda j: squares(X, y, [*kept, j])))
        return sorted(kept)

    verify(
        exercises.best_columns,
        wrong={
            "different column numbers": lambda X, y, m: [search(X, y, m)[0]] * m,
            "no intercept": lambda X, y, m: search(X, y, m, ones=0),
            "forward stepwise selection": greedy,
            "one at a time": most_correlated,
        },
    )


def test_ranking_the_columns_one_at_a_time_is_visibly_wrong():
    right = explore.all_subsets(search).preset("Two").readings[BEST]
    wrong = explore.all_subsets(most_correlated).preset("Two").readings[BEST]
    assert round(right, 3) == 0.554
    assert wrong > right + 0.05


def test_the_columns_of_our_own_search_do_not_pass():
    def attempt(X, y, m):
        return set(np.flatnonzero(regcore.best_subset(X, y)[m].w))

    verdict = judge(attempt, exercises.best_columns)
    assert verdict.outcome == WRONG
    assert "calls `best_subset` from regcore" in verdict.message


def test_held_out_error():

    verify(
        exercises.held_out_error,
        wrong={
            "chose the columns once": lambda X, y, m: (
                sum(misses(X, y, lambda rest: search(X, y, m))) / len(y)
            ),
            "training error": lambda X, y, m: squares(X, y, search(X, y, m)) / len(y),
            "factor of N": total,
        },
    )


def test_the_jump_comes_before_the_local_minimum_vanishes():
    lam = (2 / 3) ** 1.5
    w = np.linspace(0.01, 1, 1000)
    dip = minimize_scalar(lambda w: (w - 1) ** 2 / 2 + lam * np.sqrt(w), bounds=(0.3, 1))
    assert (dip.x, dip.fun, round(lam, 3)) == pytest.approx((2 / 3, 1 / 2, 0.544), abs=1e-4)
    falls = [(np.diff((w - 1) ** 2 / 2 + lam * np.sqrt(w)) < 0).any() for lam in (0.765, 0.775)]
    assert falls == [True, False]


def test_units_do_not_change_the_best_subset():
    X, y = table(12, 4, seed=0)
    for unit in 1 + 999 * np.eye(4):
        assert search(X * unit, y, 2) == search(X, y, 2)


def test_no_lambda_stops_at_five_features():
    explorer = explore.all_subsets()
    errors = [explorer.set(m=m).readings[BEST] for m in (4, 5, 6)]
    assert -np.diff(errors) == pytest.approx([0.011, 0.023], abs=5e-4)


def test_on_pure_noise_the_better_search_tests_worse():
    """With standard normal features and targets, a fit's test error is 1 + ‖w‖² + b²."""
    rng = np.random.default_rng(0)
    excess = []
    for _ in range(300):
        X = rng.normal(size=(12, 8))
        y = rng.normal(size=12)
        best = regcore.best_subset(X, y)[3]
        greedy = regcore.forward_selection(X, y)[3]
        excess.append(best.w @ best.w + best.b**2 - greedy.w @ greedy.w - greedy.b**2)
    assert np.mean(excess) > 3 * np.std(excess) / np.sqrt(len(excess))


def test_a_set_of_columns_drives_the_figure_too():
    as_list = explore.all_subsets(lambda X, y, m: list(range(m)))
    as_set = explore.all_subsets(lambda X, y, m: set(range(m)))
    assert as_set.error is None
    assert as_set.preset("Two").readings == as_list.preset("Two").readings
