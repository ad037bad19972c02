"""The checker itself, on one small exercise."""

import re
import sys

import numpy as np
import pytest

from regcore.course.exercises import Exercise, check
from regcore.course.exercises._judging import judge
from regcore.course.exercises._samples import table
from regcore.course.exercises._verdict import RIGHT, WRONG

leftover = np.ones(2)


def solution(X, y):
    """Not shown."""
    return X.T @ y, y.sum()


def make(**options):
    cases = {"two rows": (np.eye(2), np.array([1.0, 2])), "five rows": table(5, 3, seed=0)}
    usual = {"returns": ["w", "b"], "cases": cases, "hints": ["First `a<b`.", "Second."]}
    return Exercise(solution, **usual | options)


def in_place(X, y):
    result = solution(X, y)
    y -= 1
    return result


def half_written(X, y):
    if len(y) > 2:
        raise NotImplementedError
    return solution(X, y)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (np.ones(2), "the function itself"),
        (lambda X: X, "the arguments `(X, y)`"),
        (lambda X, y: None, "`return` missing"),
        (lambda X, y: X.T @ y, "2 things `w` and `b`, but returned one array"),
        (lambda X, y: (X.T @ y, ...), "ellipsis"),
        (lambda X, y: (y.sum(), X.T @ y), "swapped"),
        (lambda X, y: (X.T @ y[:, None], y.sum()), "A column is not a vector"),
        (lambda X, y: (X.T * y, y.sum()), "broadcast"),
        (lambda X, y: (X.T @ y, y), "a sum or a mean missing"),
        (lambda X, y: (np.sum(X.T * y), y.sum()), "lack its `axis`"),
        (lambda X, y: (X.T @ y / 0, y.sum()), "RuntimeWarning: divide by zero"),
        (lambda X, y: (X.T @ y, np.nan), "`b` contains NaN"),
        (lambda X, y: (X.T @ y, "3"), "your b = '3'"),
        (lambda X, y: (-X.T @ y, y.sum()), "`w` has its sign flipped"),
        (lambda X, y: (X.T @ y / 2, y.sum()), "`w` is too small by a factor of 2"),
        (lambda X, y: (X.T @ y, y.mean()), "`b` is too small by a factor of N"),
        (lambda X, y: (X.T @ y, 2 * y.mean()), "factor of 2/N"),
        (lambda X, y: (X.T @ y, y.sum() + 1), "expected b = 3\n    your b = 4"),
        (lambda X, y: (X.T @ y, y[:2].sum()), "passes on 1 of 2 inputs, but not on five rows"),
        (lambda X, y: (X.T @ leftover, y.sum()), "reads `leftover` from the notebook"),
        (
            lambda X, y: np.linalg.inv(0 * X),
            "Singular matrix\nIn <lambda>: lambda X, y: np.linalg",
        ),
        (lambda X, y: sys.exit(), "SystemExit"),
        (in_place, "changed `y` in place"),
        (half_written, "error on five rows"),
    ],
)
def test_a_mistake_is_named(attempt, words):
    verdict = judge(attempt, make())
    assert verdict.outcome == WRONG
    assert words in repr(verdict)


def test_a_careless_attempt_does_not_spoil_the_next():
    exercise = make()
    judge(in_place, exercise)
    assert exercise.cases["two rows"][1].tolist() == [1, 2]


def test_lists_extra_defaults_and_rounding_error_are_fine():
    def attempt(features, targets, unused=0):
        return [list(targets @ features * (1 + 1e-9)), float(sum(targets))]

    assert judge(attempt, make()).outcome == RIGHT


def test_an_objection_decides_among_answers_of_the_right_form():
    exercise = make(objection=lambda answer, X, y: "" if answer[1] > 100 else "Too small.")
    assert judge(lambda X, y: (X[0], 99), exercise).message.endswith("Too small.")
    outcomes = [judge(lambda X, y, b=b: (X[0], b), exercise).outcome for b in (101, 99, [101], "a")]
    assert outcomes == [RIGHT, WRONG, WRONG, WRONG]


def test_each_hint_is_folded_in_the_last_and_the_solution_in_all():
    verdict = judge(lambda X, y: None, make())
    page = verdict._repr_html_()
    assert re.findall(r"</?details[^>]*>", page) == ["<details>"] * 3 + ["</details>"] * 3
    places = [page.index(words) for words in ("<code>a&lt;b</code>", "Second.", "return X.T @ y")]
    assert page.index("<details>") < places[0] < places[1] < page.rindex("<details>") < places[2]
    assert "Not shown" not in page
    assert not re.search("First|Second|X.T", repr(verdict))


def test_a_students_words_stay_text():
    def attempt(X, y):
        raise ValueError("<b>bold</b>")

    assert "&lt;b&gt;bold" in judge(attempt, make())._repr_html_()


def test_check_shows_the_verdict_wherever_it_stands_in_a_cell(capsys):
    check(solution, make())
    assert capsys.readouterr().out.startswith(RIGHT)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: check(make(), solution), "your function and then the exercise"),
        (lambda: make(cases={}), "at least one case"),
        (lambda: make(hints="One hint."), "hints must be a list"),
        (lambda: check(solution, make(returns=["a", "b", "c"])), "own solution"),
    ],
)
def test_an_authors_mistake_is_an_error(action, message):
    with pytest.raises((TypeError, ValueError), match=message):
        action()
