"""The inputs of one check: the written ones, and those from the exercise's generator."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from regcore.course.checker.exercise import Arguments, Exercise, Generator

SIZES = (1, 2, 3, 4, 5)
EACH_SIZE = 8
MOST_DRAWS = 1000


@dataclass(frozen=True, eq=False)
class Case:
    label: str
    arguments: Arguments
    written: bool


def cases_of(exercise: Exercise, seed: int | None = None) -> list[Case]:
    """All inputs, the smallest first. Without a generator, the author's order is kept.

    A `seed` gives other generated inputs than those of the lessons.
    """
    written = [Case(label, arguments, True) for label, arguments in exercise.cases.items()]
    if exercise.generator is None:
        return written
    generated = _generated(exercise.generator, *([] if seed is None else [seed]))
    return sorted([*written, *generated], key=lambda case: entries(case.arguments))


def entries(value: Any) -> int:
    """The size of an input: how many numbers it holds."""
    return sum(map(entries, value)) if isinstance(value, list | tuple) else int(np.size(value))


@cache
def _generated(generator: Generator, *seed: int) -> list[Case]:
    return [
        Case("a generated input", _draw(generator, size, [size, number, *seed]), False)
        for size in SIZES
        for number in range(EACH_SIZE)
    ]


def _draw(generator: Generator, size: int, seed: list[int]) -> Arguments:
    rng = np.random.default_rng(seed)
    for _ in range(MOST_DRAWS):
        arguments = generator(rng, size)
        if arguments is not None:
            if not isinstance(arguments, tuple):
                raise ValueError("the generator must return a tuple of arguments, or None")
            return arguments
    raise ValueError(f"the generator returned None {MOST_DRAWS} times in a row at size {size}")
