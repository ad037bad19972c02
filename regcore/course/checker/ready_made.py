"""Noticing that an attempt calls a function, of a library or the lesson, that does the task."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import CodeType, FrameType

from regcore.course.checker.exercise import Exercise, Function

THE_LESSON = "the lesson"


@contextmanager
def forbidden_calls(attempt: Function, exercise: Exercise, *, watched: bool) -> Iterator[list[str]]:
    """Collect the forbidden functions that run inside the block, each as "`name` from where".

    Watching calls finds them behind an alias or a helper, and needs no import of the package.
    """
    found: list[str] = []
    if not watched or not (exercise.ready_made or exercise.lesson_solvers):
        yield found
        return

    def watch(frame: FrameType, event: str, _: object) -> None:
        # An import runs the body of each class, which is not a call to it.
        if event != "call" or not frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            return
        package = _module(frame).partition(".")[0]
        if package in exercise.ready_made:
            for name in _names(frame).intersection(exercise.ready_made[package]):
                if not _called_by_our_math(frame):
                    found.append(f"`{name}` from {package}")
        elif _is_lesson_solver(frame.f_code, attempt, exercise):
            found.append(f"`{frame.f_code.co_name}` from {THE_LESSON}")

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield found
    finally:
        sys.setprofile(before if callable(before) else None)  # cProfile's cannot be put back


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _names(frame: FrameType) -> set[str]:
    """The function's name. A method also goes by its class, and by that of its object."""
    name = frame.f_code.co_qualname
    names = {name, name.partition(".")[0]}
    if frame.f_code.co_varnames[:1] == ("self",):
        names.add(type(frame.f_locals.get("self")).__name__)
    return names


def _called_by_our_math(frame: FrameType) -> bool:
    """A function that the student may use is free to call one that they may not."""
    callers = [_module(caller) for caller, _ in walk_stack(frame)][1:]
    return any(m.startswith("regcore.") and not m.startswith("regcore.course.") for m in callers)


def _is_lesson_solver(called: CodeType, attempt: Function, exercise: Exercise) -> bool:
    variables = exercise.lesson_solvers.get(called.co_qualname)
    if variables is None or not set(variables) <= set(called.co_varnames):
        return False
    attempt_code: CodeType | None = getattr(attempt, "__code__", None)
    if attempt_code is None or attempt_code is called:
        return True
    # Each cell has a file name of its own, and a helper in the attempt's cell is the student's.
    return called.co_filename != attempt_code.co_filename
