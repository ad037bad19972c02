"""Of a lesson's earlier code, only the statements that some later code needs."""

import ast
import linecache
import symtable
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple


class Statement(NamedTuple):
    """`changes` has the names whose values it altered in place, as `X[0] = 9` does."""

    source: str
    changes: Sequence[str] = ()


def needed_by(code: str, earlier: Sequence[Statement]) -> str:
    statements = [*earlier, Statement(code)]
    numbers = needed(statements, {len(earlier)})
    return "\n".join(statements[number].source for number in numbers[:-1])


def needed(statements: Sequence[Statement], wanted: set[int]) -> list[int]:
    """The numbers of the wanted statements and of all that they depend on, in order."""
    # A function reads its globals when it is called, which may be long after its definition.
    read_later = set[str]()
    while True:
        numbers = _walk_back(statements, wanted, read_later)
        found = {name for n in numbers for name in _read_by_functions(statements[n].source)}
        if found <= read_later:
            return numbers
        read_later |= found


def _walk_back(statements: Sequence[Statement], wanted: set[int], always: set[str]) -> list[int]:
    numbers = []
    names = set[str]()
    for number in range(max(wanted, default=-1), -1, -1):
        source, changes = statements[number]
        written = {*names_assigned(source), *changes}
        if number in wanted or written & (names | always):
            numbers.append(number)
            names -= _replaced(source)
            names |= {*globals_read(_table(source)), *_updated(source), *changes}
    return numbers[::-1]


def _table(source: str) -> symtable.SymbolTable:
    return symtable.symtable(source, "cell", "exec")


def names_assigned(source: str) -> set[str]:
    return set(_assigned_in(ast.parse(source)))


def _assigned_in(node: ast.AST) -> Iterator[str]:
    """From Python 3.12 on, a symbol table would also count a comprehension's own variables."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(ctx=ast.Store() | ast.Del()):
            yield node.id
        case ast.comprehension() | ast.Lambda():
            return
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _assigned_in(child)


def _replaced(source: str) -> set[str]:
    """The names whose earlier values are gone. A branch, or `x += 1`, may keep them."""
    match ast.parse(source).body:
        case [ast.FunctionDef(name=name) | ast.ClassDef(name=name)]:
            return {name}
        case [ast.Assign(targets=[ast.Name(id=name)])]:
            return {name}
        case [ast.Assign(targets=[ast.Tuple(elts=targets)])]:
            return {target.id for target in targets if isinstance(target, ast.Name)}
    return set()


def _updated(source: str) -> Iterator[str]:
    """The `x` of `x += 1`, which a symbol table does not count as read."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.FunctionDef):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                yield node.target.id


def _read_by_functions(source: str) -> Iterator[str]:
    if any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(ast.parse(source))):
        for inner in _table(source).get_children():
            yield from globals_read(inner)


def globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global())
    for inner in table.get_children():
        yield from globals_read(inner)


def value_of(code: str) -> Any:
    """Run the code among variables of its own, and return the value of its last line."""
    file = f"<lesson {hash(code)}>"
    # So that a solution can be shown, and a message can quote the line that failed.
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    *statements, last = ast.parse(code).body
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(ast.Module(statements, []), file, "exec"), names)
    return eval(ast.unparse(last), names)
