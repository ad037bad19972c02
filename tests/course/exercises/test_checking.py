"""The checker itself, on one small exercise."""

import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import regcore
from regcore.course.checker.judging import judge
from regcore.course.checker.samples import table
from regcore.course.checker.verdict import RIGHT, WRONG
from regcore.course.exercises import Exercise, check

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


def test_fractions_are_numbers():
    def attempt(X, y, extra=0):
        return [Fraction(entry) for entry in X.T @ y], Fraction(y.sum()) + extra

    assert judge(attempt, make()).outcome == RIGHT
    assert judge(lambda X, y: attempt(X, y, Fraction(1, 3)), make()).outcome == WRONG


def test_a_name_may_be_in_any_case():
    exercise = Exercise(lambda x: "ridge", returns=["name"], cases={"one": (1,)}, hints=[])
    names = ("Ridge", "RIDGE ", "Lasso")
    assert [judge(lambda x, n=n: n, exercise).outcome for n in names] == [RIGHT, RIGHT, WRONG]


def test_an_argument_may_be_changed_if_it_is_put_back():
    def attempt(X, y, back=1000.1):
        result = solution(X, y)
        y += 1000.1
        y -= back
        return result

    assert judge(attempt, make()).outcome == RIGHT
    assert "changed `y` in place" in judge(lambda X, y: attempt(X, y, 1000.1001), make()).message


def test_a_result_is_called_close_only_if_it_is_close_on_every_input():
    def message(small, large):
        return judge(
            lambda X, y: (X.T @ y, y.sum() + (large if len(y) > 2 else small)), make()
        ).message

    assert "close, but not close enough" in message(0.001, 0.001)
    assert message(0.001, 5) == "It is wrong on two rows."


def test_an_objection_decides_among_answers_of_the_right_form():
    exercise = make(objection=lambda answer, X, y: "" if answer[1] > 100 else "Too small.")
    assert judge(lambda X, y: (X[0], 99), exercise).message.endswith("Too small.")
    outcomes = [judge(lambda X, y, b=b: (X[0], b), exercise).outcome for b in (101, 99, [101], "a")]
    assert outcomes == [RIGHT, WRONG, WRONG, WRONG]


def rows(rng, size):
    N = int(rng.integers(1, 4 * size))
    return (rng.integers(-9, 9, (N, 1)), rng.integers(-9, 9, N)) if N != 2 else None


def test_the_smallest_input_that_fails_is_shown_even_if_a_larger_one_is_written():
    def attempt(X, y):
        return X.T @ y, y.sum() + (len(y) > 1)

    exercise = make(generator=rows)
    assert judge(solution, exercise).message == "It passed on all 42 inputs."
    verdict = judge(attempt, exercise)
    assert "but not on two rows" in verdict.message
    verdict = judge(lambda X, y: (X.T @ y, y.sum() + (len(y) > 2)), exercise)
    assert "but not on a generated input" in verdict.message
    assert re.search(r"^y = \[[^,]+,[^,]+,[^,]+\]$", verdict.evidence, re.MULTILINE)


def test_generated_inputs_are_the_same_every_time():
    def seen(generator):
        found = []
        judge(lambda X, y: found.append(y.tolist()) or solution(X, y), make(generator=generator))
        return found

    assert seen(rows) == seen(lambda rng, size: rows(rng, size))


def test_a_named_mistake_comes_with_its_input():
    def mistake(X, y):
        return X.T @ y, y.max()

    verdict = judge(mistake, make(mistakes={"That is the largest.": mistake}))
    assert verdict.message == "That is the largest."
    assert "y = [1, 2]" in verdict.evidence


def test_another_convention_must_be_kept_on_every_input():
    def other(X, y):
        return X.T @ y, y.mean()

    exercise = make(also_right={"We use the sum.": other})
    assert repr(judge(other, exercise)) == f"{RIGHT} It passed on all 2 inputs. We use the sum."
    assert judge(lambda X, y: (other if len(y) > 2 else solution)(X, y), exercise).outcome == WRONG


def helper(X, y, solver=regcore.ridge):
    return solver(X, y, 1.0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (helper, "calls `ridge` from regcore"),
        (lambda X, y: len(y) > 2 and helper(X, y), "calls `ridge` from regcore"),
        (Ridge().fit, "calls `Ridge` from sklearn"),
        (lambda X, y: make_pipeline(Ridge()).fit(X, y), "calls `Ridge` from sklearn"),
        (GridSearchCV(LinearRegression(), {}, cv=[([0, 1], [0, 1])]).fit, "calls `GridSearchCV`"),
        (lambda X, y: regcore.lasso(X, y, 0.0), RIGHT),
        (lambda X, y: regcore.ridge_path(X, y, [1.0]), RIGHT),
    ],
)
def test_a_ready_made_function_is_noticed_only_where_the_attempt_calls_it(call, words):
    def attempt(X, y):
        call(X, y)
        return solution(X, y)

    ready_made = {"regcore": ["ridge", "least_squares"], "sklearn": ["Ridge", "GridSearchCV"]}
    exercise = make(ready_made=ready_made)
    verdict = judge(attempt, exercise)
    assert words in repr(verdict)
    assert (verdict.outcome == RIGHT) == (words == RIGHT)
    assert sys.getprofile() is None


def test_checks_import_neither_pandas_nor_scikit_learn():
    program = """
import sys
import regcore
from regcore.course.exercises import check, ridge_regression
check(ridge_regression.ridge.solution, ridge_regression.ridge)
check(regcore.ridge, ridge_regression.ridge)
check(lambda X, y, lam: (X[0], 1), ridge_regression.ridge)
print("imported:", *{"pandas", "sklearn", "scipy"} & set(sys.modules))
"""
    command = [sys.executable, "-X", "utf8", "-c", program]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert (printed.count(RIGHT), printed.count(WRONG)) == (1, 2)
    assert printed.endswith("imported:\n")


def per_room(houses):
    return houses[["area", "price"]].div(houses["rooms"], axis=0)


HOUSES = pd.DataFrame({"area": [50.0, np.nan], "rooms": [2, 4], "price": [100.0, 300]})
PER_ROOM = Exercise(per_room, returns=["table"], cases={"two houses": (HOUSES,)}, hints=[])


def test_a_data_frame_is_shown_with_its_column_names():
    evidence = judge(lambda houses: houses[["rooms", "price"]], PER_ROOM).evidence
    lines = [" ".join(line.split()) for line in evidence.splitlines()]
    assert lines[:3] == ["houses = area rooms price", "0 50 2 100", "1 NaN 4 300"]
    assert {"expected table = area price", "your table = rooms price"} < set(lines)


def test_a_data_frame_that_is_changed_in_place_is_noticed():
    def attempt(houses):
        houses["extra"] = 1
        return per_room(houses)

    assert "changed `houses` in place" in judge(attempt, PER_ROOM).message
    assert judge(per_room, PER_ROOM).outcome == RIGHT


def test_a_missing_value_in_an_input_is_not_taken_for_a_change():
    exercise = make(cases={"a gap": (np.array([[np.nan]]), np.ones(1))})
    assert judge(solution, exercise).outcome == RIGHT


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
        (lambda: make(ready_made={"regcore": "ridge"}), "packages to lists"),
        (lambda: make(ready_made=["ridge"]), "packages to lists"),
        (lambda: check(solution, make(generator=lambda rng, size: None)), "None 1000 times"),
        (lambda: check(solution, make(generator=lambda rng, size: [1, 2])), "tuple of arguments"),
        (lambda: check(solution, make(generator=lambda rng, size: (1, 2))), "on a generated input"),
        (lambda: check(solution, make(returns=["a", "b", "c"])), "own solution"),
    ],
)
def test_an_authors_mistake_is_an_error(action, message):
    with pytest.raises((TypeError, ValueError), match=message):
        action()
