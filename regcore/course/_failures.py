"""A plain message for an exception, in place of a traceback."""

import sysconfig
import traceback
from pathlib import Path

import numpy as np

import regcore

_LIBRARY_FOLDERS = (
    Path(regcore.__file__).parent,
    Path(np.__file__).parent.parent,
    Path(sysconfig.get_path("stdlib")),
)


def explain(error: BaseException) -> str:
    """Name the error, and quote the last line of the user's own code that led to it."""
    message = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.line and not any(map(Path(frame.filename).is_relative_to, _LIBRARY_FOLDERS)):
            return f"{message}\nIn {frame.name}: {frame.line}"
    return message
