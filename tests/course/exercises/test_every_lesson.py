"""What every exercise and every lesson's exercise section must offer."""

import ast
import inspect
import re
from operator import attrgetter

import nbformat
import numpy as np
import pytest
from sklearn import kernel_ridge, linear_model, model_selection, preprocessing, svm

import regcore
from regcore.course.checker.cases import cases_of
from regcore.course.checker.evidence import inputs
from regcore.course.checker.judging import judge
from regcore.course.checker.verdict import NOT_ATTEMPTED, RIGHT
from regcore.course.lectures.solutions import solved
from regcore.course.lessons.stubs import CHECK
from tests.course.catalogue import EXERCISES, EXPLORERS, NOTEBOOKS
from tests.course.exercises.mutation import quick
from tests.course.exercises.right_answers import RIGHT_ANSWERS

each_exercise = pytest.mark.parametrize("name", EXERCISES)
each_lesson = pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.stem)


def defined_in(notebook, name):
    """The function that a notebook hands to this exercise, with nothing else of the notebook."""
    (call,) = [
        call
        for cell in notebook.cells
        if (call := CHECK.search(cell.source)) and call[2] == name.split(".")[1]
    ]
    namespace = {"np": np, "regcore": regcore}
    exec(call.string[: call.start()], namespace)
    return namespace[call[1]]


@each_exercise
def test_the_stub_is_not_attempted_and_the_solution_stands_alone(name):
    exercise = EXERCISES[name]
    (path,) = [path for path in NOTEBOOKS if path.stem[3:] == name.split(".")[0]]
    stub = defined_in(nbformat.read(path, 4), name)
    assert list(inspect.signature(stub).parameters) == exercise.parameters
    assert stub.__doc__
    assert not re.search(r"\bArray\b", exercise.solution_body), "a student has no such name"
    assert judge(stub, exercise).outcome == NOT_ATTEMPTED
    verdict = judge(defined_in(solved(path), name), exercise)
    assert (verdict.outcome, verdict.evidence) == (RIGHT, ""), repr(verdict)


@each_exercise
@pytest.mark.slow
def test_the_cases_tell_every_named_mistake_apart(name):
    exercise = EXERCISES[name]
    assert len(exercise.cases) >= 3
    assert len(exercise.hints) >= 2
    for diagnosis, mistake in exercise.mistakes.items():
        assert judge(mistake, exercise).message.startswith(diagnosis)


@each_exercise
@pytest.mark.slow
def test_other_sound_methods_pass(name):
    assert len(RIGHT_ANSWERS[name]) >= 2
    for attempt in RIGHT_ANSWERS[name]:
        verdict = judge(attempt, quick(name))
        assert (verdict.outcome, verdict.evidence) == (RIGHT, ""), f"{attempt.__name__}: {verdict}"


@each_exercise
def test_its_generated_inputs_vary_and_can_be_shown_whole(name):
    exercise = EXERCISES[name]
    generated = [case for case in cases_of(exercise) if not case.written]
    shown = {inputs(case, exercise) for case in generated}
    assert len(shown) >= 38
    assert "..." not in "".join(shown)


@each_exercise
def test_the_functions_that_it_rules_out_exist(name):
    places = {
        "regcore": [regcore, regcore.bases, regcore.bayes, regcore.network],
        "sklearn": [kernel_ridge, linear_model, model_selection, preprocessing, svm],
    }
    for package, functions in EXERCISES[name].ready_made.items():
        for function in functions:
            (place,) = [p for p in places[package] if hasattr(p, function.split(".")[0])]
            assert attrgetter(function)(place).__qualname__ == function


@each_lesson
@pytest.mark.slow
def test_the_solved_edition_runs_with_every_check_passing(path, tmp_path, monkeypatch, capsys):
    """In this process, which is much quicker than a kernel. Outside one, a verdict is printed."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in solved(path).cells:
        if cell.cell_type == "code":
            for statement in ast.parse(cell.source).body:  # "single" prints an expression's value
                exec(compile(ast.Interactive([statement]), path.name, "single"), names)
    printed = capsys.readouterr()
    assert printed.out.count(RIGHT) == 2
    assert not re.search("Could not draw|waits for your function", printed.out)
    assert printed.err == ""


HOOKS = [
    (name, hook)
    for name, make in EXPLORERS.items()
    for hook, parameter in inspect.signature(make).parameters.items()
    if "Callable" in str(parameter.annotation)
]


@pytest.mark.parametrize(("name", "hook"), HOOKS)
def test_no_function_of_a_students_can_stop_run_all(name, hook):
    def stub(*arguments):
        raise NotImplementedError

    def shown(function):
        explorer = EXPLORERS[name](**{hook: function})
        return " ".join(repr(explorer.preset(preset)) for preset in explorer.presets)

    assert "waits for your function" in shown(stub)
    assert "ZeroDivisionError" in shown(lambda *arguments: 1 / 0)
    assert "Could not draw" in shown(lambda *arguments: None)
