"""The Python end of an exercise on a web page. tests/web has the other end."""

import json

import pytest

from regcore.course.checker.remote import RemoteExercise
from regcore.course.exercises import nonlinear_bases
from regcore.course.lessons.needed_code import Statement

SOURCES = ["import numpy as np", "def bell(z):\n    return np.exp(-(z**2))", "x = 1 / 0"]
EARLIER = [Statement(source) for source in SOURCES]
RIGHT = "def f(x, centers, s):\n    return bell((x[:, None] - centers) / s)"


def check(source):
    remote = RemoteExercise(nonlinear_bases.gaussian, "f", EARLIER)
    return json.loads(remote.answer(json.dumps({"source": source})).description)


def test_an_attempt_can_use_the_lessons_code_and_runs_no_more_of_it():
    assert check(RIGHT)["right"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "def f(x, centers, s)\n    pass",
            "SyntaxError: expected &#x27;:&#x27; (your code, line 1)",
        ),
        (RIGHT.replace("def f", "def g"), "Keep the name <code>f</code>"),
        (RIGHT.replace("bell", "bel"), "In f: return bel("),
        ("raise SystemExit('<img src=x>')", "SystemExit: &lt;img src=x&gt;"),
    ],
)
def test_what_is_wrong_is_named(source, words):
    result = check(source)
    assert (result["right"], words in result["html"]) == (False, True), result["html"]


def test_what_it_prints_comes_back_up_to_a_limit():
    assert (
        check(f"for n in range(10**5): print(n % 10)\n{RIGHT}")["printed"]
        == "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n" * 100
    )


@pytest.mark.parametrize(
    "call",
    [
        "check(f, exercises.gaussian)",
        "from regcore.course.exercises import check, nonlinear_bases\n"
        "print(check(f, nonlinear_bases.gaussian))",
    ],
)
def test_a_call_to_check_does_no_harm(call):
    assert check(f"{RIGHT}\n{call}")["right"]


def test_a_students_own_function_may_be_called_check():
    source = f"{RIGHT.replace('def f', 'def check')}\ndef f(*given):\n    return check(*given)"
    assert check(source)["right"]
