"""Noticing that an attempt calls a library function which does the whole task."""

import inspect
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType


@contextmanager
def calls_to(ready_made: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Collect the listed functions that run inside the block, each as "`name` from package".

    Watching calls finds them behind an alias or a helper, and needs no import of the package.
    """
    found: list[str] = []
    if not ready_made:
        yield found
        return

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or (package := _module(frame).partition(".")[0]) not in ready_made:
            return
        # An import runs the body of each class, which is not a call to it.
        if not frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            return
        called = f"{frame.f_code.co_qualname}."
        for name in ready_made[package]:
            if called.startswith(f"{name}.") and not _called_by_our_math(frame):
                found.append(f"`{name}` from {package}")

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield found
    finally:
        sys.setprofile(before if callable(before) else None)  # cProfile's cannot be put back


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _called_by_our_math(frame: FrameType) -> bool:
    """A function that the student may use is free to call one that they may not."""
    callers = [_module(caller) for caller, _ in walk_stack(frame)][1:]
    return any(m.startswith("regcore.") and not m.startswith("regcore.course.") for m in callers)
