"""Each lesson's file in answers/ has other sound solutions, and recipes for wide inputs.

The first solution of each exercise is mutated too, so it avoids `while`. `RULES` has the tasks
with several right answers.
"""

from functools import cache
from importlib import import_module

import numpy as np

from tests.course.catalogue import LESSONS
from tests.course.exercises.attempts import RIGHT_ANSWERS as RIGHT_ANSWERS

WIDE_INPUTS = 200
RECIPES = {}
RULES = {}
for lesson in (lesson for lesson in LESSONS if lesson.exercises):
    module = vars(import_module(f"tests.course.exercises.answers.{lesson.name}"))
    RECIPES |= {f"{lesson.name}.{name}": recipe for name, recipe in module["RECIPES"].items()}
    RULES |= {f"{lesson.name}.{name}": rule for name, rule in module.get("RULES", {}).items()}


@cache
def wide_input(name, number):
    """Input `number` of an exercise. A recipe returns None for a draw that the task rules out."""
    rng = np.random.Generator(np.random.Philox([number, *name.encode()]))
    recipe = RECIPES[name]
    return next(found for found in (recipe(rng) for _ in range(10_000)) if found is not None)
