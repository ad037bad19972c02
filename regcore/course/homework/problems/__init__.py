"""Problems about data drawn from a seed: one module for each lesson, named like its notebook."""

from importlib import import_module
from importlib.util import find_spec

from regcore.course.homework.problem import Problem


def problem_of(lesson: str) -> Problem | None:
    """The problem of a lesson such as "ridge_regression", if it has one."""
    module = f"{__name__}.{lesson}"
    return import_module(module).PROBLEM if find_spec(module) else None
