"""A solver that the lesson has shown is forbidden, and a student's own of that name is not."""

import json

import pytest

from regcore.course.checker.remote import RemoteExercise
from regcore.course.lessons.needed_code import Statement
from regcore.course.outline import read_outline
from tests.course.catalogue import LESSONS

SOLVERS = [
    pytest.param(lesson, exercise, solver, id=solver)
    for lesson in LESSONS
    for exercise in lesson.exercises.values()
    for solver in exercise.lesson_solvers
]


def verdict(exercise, earlier, source):
    statements = [Statement(source) for source in ["import numpy as np", *earlier]]
    remote = RemoteExercise(exercise, "mine", statements)
    return json.loads(remote.answer(json.dumps({"source": source})).description)


def definitions(lesson):
    sources = [s.source for block in read_outline(lesson.path).code for s in block.statements]
    return [source for source in sources if source.startswith("def ")]


@pytest.mark.parametrize(("lesson", "exercise", "solver"), SOLVERS)
@pytest.mark.parametrize(
    "source",
    [
        "def mine(*given):\n    return {solver}(*given)",
        "other = {solver}\nmine = lambda *given: other(*given)",
        "from functools import partial\nmine = partial({solver})",
        "mine = {solver}",
    ],
)
def test_the_lessons_solver_does_not_pass_under_any_name(lesson, exercise, solver, source):
    result = verdict(exercise, definitions(lesson), source.format(solver=solver))
    assert not result["right"]
    assert f"calls <code>{solver}</code> from the lesson" in result["html"]


@pytest.mark.parametrize(("lesson", "exercise", "solver"), SOLVERS)
def test_a_students_helper_may_have_the_same_name(lesson, exercise, solver):
    own = {
        "gaussian": "def gaussian(x, centers, s):\n    return exercise(x, centers, s)",
        "ridge": "def ridge(X, y, lam):\n    return exercise(X, y, lam)",
        "lasso": "def lasso(X, y, lam):\n    return exercise(X, y, lam)",
    }[solver]
    module = exercise.solution.__module__
    helper = f"from {module} import {exercise.solution.__name__} as exercise\n{own}"
    caller = f"def mine(*given):\n    return {solver}(*given)"
    assert verdict(exercise, definitions(lesson), f"{helper}\n{caller}")["right"]
    if solver != "gaussian":  # whose variables are those of any answer
        assert verdict(exercise, [*definitions(lesson), helper], caller)["right"]
