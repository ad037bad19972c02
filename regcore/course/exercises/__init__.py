"""Exercises that check themselves: one module for each lesson, named like its notebook."""

import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import replace
from typing import Any

from regcore.course.checker.exercise import Exercise
from regcore.course.checker.judging import judge
from regcore.course.checker.records import replay as replay
from regcore.course.checker.verdict import RIGHT
from regcore.course.failures import WrongAnswer

__all__ = ["Exercise", "assert_right", "check"]


def check(attempt: Callable[..., Any], exercise: Exercise) -> None:
    """Try your function on many inputs, and say whether it is right, or what is wrong."""
    if not isinstance(exercise, Exercise):
        raise TypeError("check takes your function and then the exercise: check(f, exercises.name)")
    from IPython.display import display  # a web page has no IPython

    display(judge(attempt, exercise))


def assert_right(
    attempt: Callable[..., Any], exercise: Exercise, *, seed: int | None = None
) -> None:
    """`check` for graded work. It raises an `AssertionError` that says what is wrong, and shows no
    hint or solution. A `seed` gives other generated inputs."""
    if not isinstance(exercise, Exercise):
        raise TypeError("assert_right takes your function and then the exercise")
    with redirect_stderr(sys.stdout):  # nbgrader gives no points to a cell that writes to stderr
        verdict = judge(attempt, replace(exercise, ready_made_passes=False), seed)
    if verdict.outcome != RIGHT:
        raise WrongAnswer(repr(verdict))
    print(verdict)
