"""An exercise that a web page checks by messages. site/page_exercise.js is the other end."""

import ast
import io
import json
import linecache
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from regcore.course.checker.exercise import Exercise
from regcore.course.checker.judging import judge
from regcore.course.checker.verdict import RIGHT, WRONG, Verdict
from regcore.course.failures import explain
from regcore.course.lessons.needed_code import Statement, needed_by
from regcore.course.live.remote import Answer

_FILE = "your code"
_MOST_PRINTED = 2000


class _Printed(io.StringIO):
    """An endless loop may print for ever."""

    def write(self, text: str) -> int:
        super().write(text[: max(_MOST_PRINTED - self.tell(), 0)])
        return len(text)


class _CheckRemover(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) in ("check", "exercises.check"):
            return ast.copy_location(ast.Constant(None), node)
        return self.generic_visit(node)


def _without_checks(source: str) -> ast.Module:
    """Code that is copied from a notebook calls `check`. Here the page does that."""
    tree = ast.parse(source, _FILE)
    functions = [node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    if "check" not in functions:
        _CheckRemover().visit(tree)
    return tree


@dataclass(frozen=True)
class RemoteExercise:
    """As in the notebook, the attempt may use what the lesson's `earlier` code defines."""

    exercise: Exercise
    function: str
    earlier: Sequence[Statement]

    def answer(self, message: str, _upload: bytes = b"") -> Answer:
        source = json.loads(message)["source"]
        printed = _Printed()
        with redirect_stdout(printed), redirect_stderr(printed):
            verdict = self._judge(source)
        result = {"html": verdict.html(), "right": verdict.outcome == RIGHT}
        return Answer(json.dumps(result | {"printed": printed.getvalue()}), b"", b"")

    def _judge(self, source: str) -> Verdict:
        # So that a message can quote the line that failed.
        linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
        names: dict[str, Any] = {"__name__": "__main__"}
        try:
            attempt = _without_checks(source)
            code = compile(attempt, _FILE, "exec")
            with redirect_stdout(io.StringIO()):
                exec(needed_by(ast.unparse(attempt), self.earlier), names)
            exec(code, names)
        except (Exception, SystemExit) as error:
            return self._wrong("Your code could not be run.", explain(error))
        if self.function not in names:
            return self._wrong(f"Keep the name `{self.function}` for your function.")
        return judge(names[self.function], self.exercise)

    def _wrong(self, message: str, evidence: str = "") -> Verdict:
        return Verdict(WRONG, message, evidence, self.exercise, self.function)
