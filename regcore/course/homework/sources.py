"""What the text of a cell says, without running it.

A check saves the digests of the cells behind an answer. Marking looks for those cells in the file,
and so knows whether the saved result is that of the code which was handed in.
"""

import ast
import hashlib
import re
import symtable
import textwrap
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from regcore.course.lessons.needed_code import globals_read

_MAGIC = re.compile(r"^([ \t]*)[%!]+[a-z].*", re.MULTILINE)
_LOOKS_LIKE_SETTING = re.compile(r"^\s*(?:def\s+(\w+)|(\w+)\s*=)", re.MULTILINE)


@dataclass(frozen=True)
class Code:
    """The notebook's variables that a cell `sets` and `uses`. Imports count as neither."""

    statements: Sequence[ast.stmt]
    sets: frozenset[str]
    uses: frozenset[str]


def digest(source: str, *, code: bool = True) -> str:
    """Blank lines and lines of comment make no difference to code."""
    lines = [line.rstrip() for line in source.strip().splitlines() if line.strip()]
    if code:
        lines = [line for line in lines if not line.lstrip().startswith("#")]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]


def digests_of(cells: Sequence[Any]) -> set[str]:
    return {digest(cell.source, code=cell.cell_type == "code") for cell in cells}


@lru_cache(maxsize=1000)
def parsed(source: str) -> Code:
    text = textwrap.dedent(_MAGIC.sub(r"\1pass", source))
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(text).body
            table = symtable.symtable(text, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        names = frozenset(map("".join, _LOOKS_LIKE_SETTING.findall(source)))
        return Code([], names, frozenset())
    sets = frozenset(symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned())
    return Code(statements, sets, frozenset(globals_read(table)) - sets)


def digests_of_inputs(name: str, history: Sequence[str]) -> list[str]:
    """The digests of the cell that last set `name`, and of those that set what it uses."""
    setter = {variable: source for source in history for variable in parsed(source).sets}
    found = set()
    wanted = [name]
    while wanted:
        if (source := setter.pop(wanted.pop(), None)) is not None:
            found.add(digest(source))
            wanted += parsed(source).uses
    return sorted(found)
