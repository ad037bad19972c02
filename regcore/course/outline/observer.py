"""An IPython extension that reports what each cell gave, and which values it changed.

A report has three parts, and leaves out those that are empty:

- "gave": a few facts on each figure, question, exercise or workbench that the cell showed;
- "changes": by the number of a statement, the names whose values it altered;
- "has_answers": whether the cell defined a question or an exercise.
"""

import hashlib
import io
import pickle
import random
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from IPython.display import publish_display_data

from regcore.course.checker.exercise import Exercise
from regcore.course.checker.verdict import Verdict
from regcore.course.live import Explorer, Question
from regcore.course.outline.running import REPORT
from regcore.course.own_data.workbench import Workbench

_RANDOM_STATE = "the global random state"
_UNKNOWN = b""


def load_ipython_extension(shell: Any) -> None:
    observer = _Observer(shell)
    shell.run_code = observer.run_statement  # IPython calls it for each statement of a cell
    shell.display_formatter.format = observer.format
    shell.events.register("post_run_cell", observer.publish)


class _Observer:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._run_code = shell.run_code
        self._format = shell.display_formatter.format
        self._contents = dict[str, bytes]()
        self._running = False
        self._statement = 0
        self._report: dict[str, Any] = {}

    async def run_statement(self, code: CodeType, *arguments: Any, **options: Any) -> Any:
        if self._running:  # a magic runs statements of its own
            return await self._run_code(code, *arguments, **options)
        self._contents = self._contents or dict(self._present_contents())
        self._running = True
        try:
            return await self._run_code(code, *arguments, **options)
        finally:
            self._running = False
            self._note_changes(code)
            self._statement += 1

    def format(self, shown: object, *arguments: Any, **options: Any) -> Any:
        if facts := _facts(shown):
            self._report.setdefault("gave", []).append({**facts, "statement": self._statement})
        return self._format(shown, *arguments, **options)

    def publish(self, _result: object) -> None:
        if self._running:
            return
        if self._report:
            publish_display_data({REPORT: self._report})
        self._statement = 0
        self._report = {}

    def _note_changes(self, code: CodeType) -> None:
        before = self._contents
        self._contents = dict(self._present_contents())
        changed = []
        for name, content in self._contents.items():
            may_have_changed = content == _UNKNOWN and name in code.co_names
            if may_have_changed or content != before.get(name):
                changed.append(name)
            value = self._shell.user_ns.get(name)
            if name not in before and isinstance(value, Question | Exercise):
                self._report["has_answers"] = True
        if changed:
            self._report.setdefault("changes", {})[str(self._statement)] = sorted(changed)

    def _present_contents(self) -> Iterator[tuple[str, bytes]]:
        yield _RANDOM_STATE, _digest((random.getstate(), np.random.get_state()))  # noqa: NPY002
        for name, value in self._shell.user_ns.items():
            if not name.startswith("__") and name not in self._shell.user_ns_hidden:
                yield name, _digest(value)


class _Pickler(pickle.Pickler):
    def reducer_override(self, part: object) -> Any:
        """A module or a local function cannot be pickled, so its identity stands for it."""
        is_local = isinstance(part, FunctionType) and "<" in part.__qualname__
        if is_local or isinstance(part, ModuleType):
            return int, (id(part),)
        return NotImplemented


def _digest(value: object) -> bytes:
    content = io.BytesIO()
    try:
        _Pickler(content).dump(value)
    except Exception:  # an object may refuse with any error
        return _UNKNOWN
    return hashlib.sha256(content.getbuffer()).digest()


def _facts(shown: object) -> dict[str, Any]:
    match shown:
        case Explorer(error=NotImplementedError()):
            return {"kind": "waiting figure"}
        case Explorer():
            return {"kind": "figure", "presets": list(shown.presets), "asks": bool(shown.question)}
        case Question():
            return {"kind": "question"}
        case Verdict():
            return {"kind": "exercise"}
        case Workbench():
            return {"kind": "workbench"}
    return {}
