"""Of a lesson's earlier code, only the statements that one cell uses."""

import ast
import symtable
from collections.abc import Iterator, Sequence


def needed_by(cell: str, earlier_cells: Sequence[str]) -> str:
    needed = set(globals_read(symtable.symtable(cell, "cell", "exec")))
    kept = list[str]()
    for statement in reversed(ast.parse("\n".join(earlier_cells)).body):
        table = symtable.symtable(source := ast.unparse(statement), "cell", "exec")
        defined = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_local()}
        if needed & defined:
            needed = needed - defined | set(globals_read(table))
            kept.insert(0, source)
    return "\n".join(kept)


def globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global())
    for inner in table.get_children():
        yield from globals_read(inner)
