"""A plain message for an exception, in place of a traceback."""

import sys
import sysconfig
import traceback
from pathlib import Path
from typing import Any

import numpy as np

import regcore

_LIBRARY_FOLDERS = (
    Path(regcore.__file__).parent,
    Path(np.__file__).parent.parent,
    Path(sysconfig.get_path("stdlib")),
)

IN_BROWSER = sys.platform == "emscripten"
_NOT_IN_THE_BROWSER = {"matplotlib", "PIL", "pandas", "scipy", "sklearn"}
NEEDS_INSTALLING = (
    "This needs the installed course, because it uses a library that the web edition lacks."
)


class WrongAnswer(AssertionError):
    """A failed homework check. IPython shows its message alone, without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def needs_installing(error: BaseException) -> str:
    """What to say if only the web edition can have this error, and otherwise nothing."""
    library = (getattr(error, "name", None) or "").partition(".")[0]
    missing = isinstance(error, ModuleNotFoundError) and library in _NOT_IN_THE_BROWSER
    return NEEDS_INSTALLING if missing and IN_BROWSER else ""


def replace_tracebacks() -> None:
    """In JupyterLite, a cell that needs a library which it lacks ends with one sentence."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()

    def report(_shell: Any, _kind: Any, error: BaseException, *_: Any, **__: Any) -> None:
        if sentence := needs_installing(error):
            print(sentence)
        else:
            shell.showtraceback()

    shell.set_custom_exc((ImportError,), report)


def explain(error: BaseException) -> str:
    """Name the error, and quote the last line of the user's own code that led to it."""
    if sentence := needs_installing(error):
        return sentence
    message = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.line and not _is_library(Path(frame.filename)):
            return f"{message}\nIn {frame.name}: {frame.line}"
    return message


def _is_library(file: Path) -> bool:
    return any(file.is_relative_to(folder) for folder in _LIBRARY_FOLDERS)
