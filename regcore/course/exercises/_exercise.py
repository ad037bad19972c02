"""All that is known about one exercise."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Exercise:
    """`solution` is the one place where the answer is written. Its body is shown to the student,
    so it may use only its arguments, `np` and `regcore`.

    `returns` names what it returns, such as ["w", "b"]. `cases` maps a few words about an input to
    its arguments, the smallest first. `mistakes` maps a diagnosis to a function that makes that
    mistake. Where several answers are right, `objection(answer, *arguments)` decides, once the
    shapes are known to be right: it names the rule that is broken, or returns "". In hints
    and diagnoses, `backticks` mark code.
    """

    solution: Function
    _: KW_ONLY
    returns: Sequence[str]
    cases: Mapping[str, tuple[Any, ...]]
    hints: Sequence[str]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    objection: Callable[..., str] | None = None
    tolerance: float = 1e-6

    def __post_init__(self) -> None:
        if not self.cases:
            raise ValueError("an exercise needs at least one case, or anything would pass")
        for name in ("returns", "hints"):
            if isinstance(getattr(self, name), str):
                raise ValueError(f"{name} must be a list of strings, not one string")

    @property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def _body(self) -> str:
        """The solution's source without its first line, docstring and types, indented once."""
        source = textwrap.dedent(inspect.getsource(self.solution))
        function = ast.parse(source).body[0]
        if not isinstance(function, ast.FunctionDef):
            raise ValueError("write the solution with def, so that it can be shown")
        first = function.body[1 if ast.get_docstring(function) else 0]
        body = "\n".join(source.splitlines()[first.lineno - 1 :])
        return re.sub(r"(?m)^( +\w+): \w+ = ", r"\1 = ", body)
