import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import regcore
from regcore.course.checker.records import fault_in, record, results_of
from regcore.course.exercises import Exercise, assert_right, replay, subset_selection
from regcore.course.homework import plain
from regcore.course.homework.answers import Number, OneOf, SomeOf
from tests.course.catalogue import EXERCISES
from tests.course.exercises.right_answers import RIGHT_ANSWERS

DOUBLE = Exercise(
    lambda x: 2 * x,
    returns=["y"],
    cases={"one": (1.0,)},
    generator=lambda rng, size: (rng.normal(),),
    hints=["A secret hint."],
    mistakes={"You tripled it.": lambda x: 3 * x},
    also_right={"Halving is fine too.": lambda x: x / 2},
)


@pytest.mark.parametrize(
    "exercise", [DOUBLE, replay(**plain.loads(plain.dumps(record(DOUBLE, 1))))]
)
def test_a_wrong_function_raises_with_the_diagnosis_alone(exercise, capsys):
    with pytest.raises(AssertionError, match="You tripled it") as raised:
        assert_right(lambda x: 3 * x, exercise)
    assert "secret" not in str(raised.value)
    assert_right(lambda x: print("debugging", file=sys.stderr) or x / 2, exercise)
    assert capsys.readouterr().err == ""


def test_remembering_the_visible_inputs_fails_the_hidden_ones():
    seen = {}
    assert_right(lambda x: seen.setdefault(x, 2 * x), DOUBLE)
    assert_right(lambda x: seen[x], DOUBLE)
    with pytest.raises(AssertionError, match="KeyError"):
        assert_right(lambda x: seen[x], DOUBLE, seed=2**100)


def test_a_ready_made_call_that_the_lesson_lets_pass_earns_nothing():
    def attempt(X, y, M):
        return np.flatnonzero(regcore.best_subset(X, y)[M].w)

    with pytest.raises(AssertionError, match="Write it yourself"):
        assert_right(attempt, subset_selection.best_columns)


def carried(value):
    return plain.unpack(plain.pack(value))


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_saved_results_of_a_sound_method_pass_and_those_of_a_mistake_name_it(name):
    exercise = EXERCISES[name]
    recorded = carried(record(replace(exercise, objection=None), 2**100))
    key = replay(**recorded, objection=exercise.objection)

    def fault(attempt):
        results = carried(results_of(attempt, exercise, recorded["cases"]))
        return results if isinstance(results, str) else fault_in(results, key)

    for attempt in [*RIGHT_ANSWERS[name], *exercise.also_right.values()]:
        assert fault(attempt) == ""
    exercise = replace(exercise, ready_made={})  # our own mistakes are written with those
    for diagnosis, mistake in exercise.mistakes.items():
        assert fault(mistake).startswith((diagnosis, "Your code raised an error on generated"))


def test_data_are_carried_exactly():
    arrays = [np.zeros((0, 3), int), np.array([[np.nan, 1e-320]]), np.array(["λ"]), np.array(True)]
    value = [*arrays, (1, [2.0]), {3: None, "$tuple": 1}, 2**100, -np.inf]
    assert repr(carried(value)) == repr(value)


@pytest.mark.parametrize(
    ("form", "right", "given"),
    [
        (Number("a"), 0.75, [Fraction(3, 4), Decimal("0.75"), pd.Series([0.75], index=[7])]),
        (OneOf("a", [0.3, 1]), 0.3, [Fraction(3, 10), pd.Index([0.3])]),
        (OneOf("a", ["l1", "l2"]), "l1", [np.array(["l1"]), np.str_("L1")]),
        (SomeOf("a", 3), [0, 2], [np.nonzero([1, 0, 1]), np.argwhere([1, 0, 1]), pd.Index([2, 0])]),
        (SomeOf("a", 3), [0, 2], [pd.Series([0, 2], index=[5, 6]), {0: "x", 2: "y"}.keys()]),
        (SomeOf("a", 3), [1], [np.nonzero([0, 1, 0]), (1,), np.array([1])]),
    ],
)
def test_an_answer_is_read_as_libraries_return_it(form, right, given):
    assert [form.read(each) for each in given] == [right] * len(given)


@pytest.mark.parametrize(
    ("form", "right", "passing", "wrong", "malformed"),
    [
        (Number("a"), 1.004, [1, np.float32(1), np.ones(1)], 1.02, ["1", True, np.nan, [1, 1]]),
        (OneOf("a", [0.3, 1]), 0.3, [0.1 * 3, np.array(0.3)], 1.0, [0.31, "0.3", [0.3, 1]]),
        (OneOf("a", ["l1", "l2"]), "l1", [" L1"], "l2", ["l3", 1]),
        (SomeOf("a", 3), [0, 2], [{2, 0}, np.array([2.0, 0])], [], [[3], [0, 0], [True], "02", 2]),
    ],
)
def test_the_visible_check_tells_only_the_form(form, right, passing, wrong, malformed, capsys):
    for given in [*passing, wrong]:
        form.check_form(given)
    assert len(set(capsys.readouterr().out.splitlines())) == 1
    for given in passing:
        form.mark(given, right, {})
    with pytest.raises(AssertionError, match="Here is why"):
        form.mark(wrong, right, {"Here is why.": wrong})
    for given in malformed:
        with pytest.raises(AssertionError, match="must be"):
            form.check_form(given)
