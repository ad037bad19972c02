"""All that is known about one exercise."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
Generator = Callable[[np.random.Generator, int], Arguments | None]


@dataclass(frozen=True, eq=False)
class Exercise:
    """`solution` is the one place where the answer is written. Its body is shown to the student,
    so it may use only its arguments, `np` and `regcore`.

    `returns` names what it returns, such as ["w", "b"]. `cases` maps a few words about an input to
    its arguments, the smallest first. `mistakes` maps a diagnosis to a function that makes that
    mistake. Where several answers are right, `objection(answer, *arguments)` decides, once the
    shapes are known to be right: it names the rule that is broken, or returns "". In hints
    and diagnoses, `backticks` mark code.

    `generator(rng, size)` draws the arguments of one more input, for a size from 1 to 5, or returns
    None to draw again. `also_right` maps a remark to a solution in another convention.
    `ready_made` maps a package to those of its functions and classes that would do the whole task.
    `lesson_solvers` maps each such function of the lesson itself to its variables, which tell it
    from a student's function of the same name. A call to any of these is pointed out, and fails
    the check unless `ready_made_passes`.
    """

    solution: Function
    _: KW_ONLY
    returns: Sequence[str]
    cases: Mapping[str, Arguments]
    hints: Sequence[str]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    objection: Callable[..., str] | None = None
    tolerance: float = 1e-6
    generator: Generator | None = None
    also_right: Mapping[str, Function] = field(default_factory=dict)
    ready_made: Mapping[str, Sequence[str]] = field(default_factory=dict)
    lesson_solvers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    ready_made_passes: bool = False

    def __post_init__(self) -> None:
        if not self.cases:
            raise ValueError("an exercise needs at least one case, or anything would pass")
        for name in ("returns", "hints"):
            if isinstance(getattr(self, name), str):
                raise ValueError(f"{name} must be a list of strings, not one string")
        if not isinstance(self.ready_made, Mapping) or str in map(type, self.ready_made.values()):
            raise ValueError('ready_made must map packages to lists, as in {"regcore": ["ridge"]}')

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def solution_body(self) -> str:
        """The solution's source without its first line, docstring and types, indented once."""
        source = textwrap.dedent(inspect.getsource(self.solution))
        function = ast.parse(source).body[0]
        if not isinstance(function, ast.FunctionDef):
            raise ValueError("write the solution with def, so that it can be shown")
        first = function.body[1 if ast.get_docstring(function) else 0]
        body = "\n".join(source.splitlines()[first.lineno - 1 :])
        return re.sub(r"(?m)^( +\w+): \w+ = ", r"\1 = ", body)
