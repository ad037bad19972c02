"""Mutation testing of the checks. Run as a module, it makes every kind of change."""

import pickle
import sys
import warnings
from collections import Counter
from dataclasses import replace
from functools import cache, wraps

import numpy as np

from regcore.course.checker.judging import judge
from regcore.course.checker.verdict import RIGHT
from tests.course.catalogue import EXERCISES
from tests.course.exercises.mutants import mutants
from tests.course.exercises.right_answers import RIGHT_ANSWERS, RULES, WIDE_INPUTS, wide_input


def accepted(name, function):
    return judge(function, quick(name)).outcome == RIGHT


@cache
def quick(name):
    """The exercise with the same outcomes in less time. Named mistakes change only the words."""
    solution = EXERCISES[name].solution
    solved = cache(lambda pickled: solution(*pickle.loads(pickled)))
    remembering = wraps(solution)(lambda *arguments: solved(pickle.dumps(arguments)))
    return replace(EXERCISES[name], solution=remembering, mistakes={})


def differs(name, function, inputs=WIDE_INPUTS):
    """Whether the function, on the wide sample, follows no convention that the task allows."""
    exercise = EXERCISES[name]
    return not any(
        all(agrees(name, function, solution, number) for number in range(inputs))
        for solution in (exercise.solution, *exercise.also_right.values())
    )


def agrees(name, function, solution, number):
    """This comparison is written apart from the checker's, so that they share no fault."""
    exercise = EXERCISES[name]
    expected = answer_of(name, solution, number)
    arguments = pickle.loads(pickle.dumps(wide_input(name, number)))
    before = pickle.dumps(arguments)
    with warnings.catch_warnings(record=True):  # mutants overflow; only their results count
        warnings.simplefilter("always")
        try:
            given = function(*arguments)
            if pickle.dumps(arguments) != before:
                return False
            if name in RULES:
                return np.shape(given) == np.shape(expected) and RULES[name](given, *arguments)
            pairs = (
                zip(given, expected, strict=True) if exercise.returns[1:] else [(given, expected)]
            )
            return all(is_near(ours, right, exercise.tolerance) for ours, right in pairs)
        except Exception:
            return False


@cache
def answer_of(name, solution, number):
    return solution(*wide_input(name, number))


def is_near(given, expected, tolerance):
    if isinstance(expected, str):
        return given.lower() == expected.lower()
    allowed = tolerance * max(np.max(np.abs(expected)), 1e-3)
    same_shape = np.shape(given) == np.shape(expected)
    return same_shape and np.max(np.abs(np.subtract(given, expected))) <= allowed


def report(title, functions_of, names):
    total = Counter()
    for name in names:
        counts = Counter()
        for function in functions_of(name):
            for source, mutant in mutants(function, thorough=True):
                wrong = differs(name, mutant)
                passed = accepted(name, mutant)
                counts.update({"mutants": 1, "differ": wrong, "rejected": not passed})
                if wrong == passed:
                    kind = "differ but pass" if wrong else "agree but are rejected"
                    counts[kind] += 1
                    print(f"# One of those that {kind}\n{source}\n")
        print(name, dict(counts), flush=True)
        total += counts
    print(title, dict(total))
    return total["differ but pass"]


if __name__ == "__main__":
    names = sys.argv[1:] or list(EXERCISES)
    missed = report("Our solutions:", lambda name: [EXERCISES[name].solution], names)
    missed += report("Other right answers:", lambda name: RIGHT_ANSWERS[name][:1], names)
    sys.exit(bool(missed))
