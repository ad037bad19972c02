import numpy as np
import pytest

import regcore
from regcore.course.checker.samples import table
from regcore.course.exercises import implicit_regularization as exercises
from regcore.course.explorers import implicit_regularization as explore
from regcore.course.explorers._shared.random_designs import all_alike
from tests.claims.reading import at
from tests.claims.test_implicit_regularization import last_direction, thin_or_wide
from tests.course.exercises.answers.implicit_regularization import (
    diagonal_times,
    in_place,
    over_every_mask,
)
from tests.course.exercises.attempts import verify


def without_a_copy(*arguments):
    return in_place(*arguments, save=lambda w: w)


def test_early_stop():
    def evaluated_after_each_step(X, y, X_val, y_val, eta, steps):
        w = np.zeros(X.shape[1])
        seen = []
        for t in range(steps):
            w = w - eta * X.T @ (X @ w - y)
            seen.append((regcore.mse(y_val, X_val @ w), t, w))
        return min(seen)[1:]

    def copied_at_first(*arguments):
        t, w = without_a_copy(*arguments)
        return t, w * (t > 0)

    def counted_from_zero(*arguments):
        t, w = in_place(*arguments)
        return max(t - 1, 0), w

    verify(
        exercises.early_stop,
        wrong={
            "save a copy": without_a_copy,
            "was changed later": copied_at_first,
            "`w` is right, but your count": counted_from_zero,
            "It can fall again": lambda *arguments: in_place(*arguments, impatient=True),
            "one behind": evaluated_after_each_step,
            "Use the validation error": lambda X, y, A, b, *rest: in_place(X, y, X, y, *rest),
            "factor of N": lambda X, y, A, b, eta, n: in_place(X, y, A, b, eta / len(y), n),
            "swapped": lambda *arguments: in_place(*arguments)[::-1],
        },
    )


def test_a_students_rule_drives_the_figure_and_a_wrong_one_leaves_the_curve():
    def careless(X, y, X_val, y_val, eta, steps):
        answer = in_place(X, y, X_val, y_val, eta, steps)
        X[:] = 0
        y[:] = 0
        X_val[:] = 0
        y_val[:] = 0
        return answer

    ours = explore.when_to_stop()
    theirs = explore.when_to_stop(careless)
    for preset in ours.presets:
        assert at(theirs, preset) == pytest.approx(at(ours, preset))
    right = ours.reset().readings
    wrong = explore.when_to_stop(without_a_copy).readings
    assert right["chosen step"] == wrong["chosen step"] == 39
    assert wrong["validation error"] > 1.3 * right["validation error"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (np.zeros(70), "return t, w"),
        ((np.zeros(70), 3), "the chosen t must be"),
        ((3, np.zeros(5)), "5 weights for 70 columns"),
    ],
)
def test_the_figure_says_what_is_wrong_with_an_answer(answer, words):
    assert words in str(explore.when_to_stop(lambda *arguments: answer).error)


def test_dropout():

    def plain_ridge(X, y, q):
        return regcore.ridge(X, y, len(y) * q / (1 - q), intercept=False).w

    verify(
        exercises.dropout,
        wrong={
            "its own λ": plain_ridge,
            "too weak by a factor of N": diagonal_times(lambda q, N: q / (1 - q) / N),
            "divides the variance": diagonal_times(lambda q, N: q * (1 - q)),
            "not of being kept": lambda X, y, q: over_every_mask(X, y, 1 - q),
        },
    )


def test_dropout_does_not_care_about_units():
    X, y = table(8, 3, seed=0)
    rescaled = X * [1, 1000, 0.01]
    assert rescaled @ over_every_mask(rescaled, y, 0.3) == pytest.approx(
        X @ over_every_mask(X, y, 0.3)
    )


def test_on_paper_descent_shrinks_no_more_than_ridge():
    rate = np.linspace(0.001, 1, 200)
    t = np.arange(1, 300)[:, None]
    assert np.all(1 - (1 - rate) ** t > rate * t / (1 + rate * t))
    assert (round(1 - np.exp(-1), 2), round(1 - (1 - 1 / 1000) ** 1000, 2)) == (0.63, 0.63)


def test_stopping_early_keeps_a_wild_start():
    data, Phi, Phi_test = thin_or_wide(70, 0.4, seed=0)
    Xc = Phi - Phi.mean(axis=0)
    yc = data.y - data.y.mean()
    start = np.random.default_rng(0).normal(0, 10, 70)
    w = regcore.gradient_descent(lambda w: Xc.T @ (Xc @ w - yc), start, 0.005, 40).points[-1]
    flat = np.linalg.svd(Xc).Vh[30:]
    assert flat @ w == pytest.approx(flat @ start, rel=0.01)
    assert regcore.mse(data.y_test, (Phi_test - Phi.mean(axis=0)) @ w + data.y.mean()) > 5


def test_a_small_singular_value_harms_only_if_its_direction_moves_test_predictions():
    (crowded, _, on_fresh), (thin, _, thin_on_fresh) = (
        last_direction(D, s) for D, s in ((70, 0.4), (95, 0.1))
    )
    assert 500 < thin / crowded < 2000
    # One unit moves the 100 training predictions by d, so each by about d/10.
    assert on_fresh.std() / (crowded / 10) < 1.5
    assert thin_on_fresh.std() / (thin / 10) == pytest.approx(300, rel=0.1)


def test_more_rows_can_hurt_unless_there_is_a_penalty():
    errors = []
    for seed in range(100):
        design = all_alike(seed)
        paths = [
            regcore.ridge_path(design.X[:N, :40], design.y[:N], [0, 25 * N / 40], intercept=False)
            for N in (20, 40)
        ]
        errors.append([design.test_error(path.W) for path in paths])
    (few, few_ridge), (more, more_ridge) = np.median(errors, axis=0)
    assert more > 5 * few
    assert more_ridge < few_ridge
