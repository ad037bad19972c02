"""Text for a terminal, on Windows too."""

import io
import shlex
import subprocess
import sys
from collections.abc import Sequence


def write_utf8() -> None:
    """Windows gives a pipe or a file an old code page, which has no λ."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def command_line(words: Sequence[str]) -> str:
    """A command to print, quoted so that it can be pasted into this system's shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline(words)
    return shlex.join(words)
