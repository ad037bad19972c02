"""From a code cell, and the report on its run, to its block."""

import ast
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from regcore.course.lessons.needed_code import Statement, names_assigned
from regcore.course.outline import blocks
from regcore.course.outline.running import Report

_KINDS: dict[str, type[blocks.Interactive]] = {
    "waiting figure": blocks.WaitingFigure,
    "question": blocks.QuestionBlock,
    "exercise": blocks.ExerciseBlock,
    "workbench": blocks.WorkbenchBlock,
}


def code_block(cell: NotebookNode, place: int, heading: str, report: Report) -> blocks.Code:
    python, nodes = _parsed(cell)
    only_imports = all(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes)
    imports_parts = only_imports and any(map(blocks.imports_the_course, nodes))
    is_set_up = imports_parts or report.get("has_answers", False)
    statements = list(_statements(cell, python, nodes, report))
    common = (cell, place, heading, python, statements, is_set_up)
    if not (given := report.get("gave")):
        return blocks.Code(*common)
    first = given[0]
    is_alone = len(given) == 1 and first["statement"] == len(nodes) - 1
    if first["kind"] == "figure":
        return blocks.FigureBlock(*common, is_alone, first["presets"], first["asks"])
    return _KINDS[first["kind"]](*common, is_alone)


def in_brief(cell: NotebookNode, report: Report) -> Report:
    """The report without the changes that the code itself shows: those by assignment."""
    if not report:
        return {}
    python, nodes = _parsed(cell)
    changes = {}
    for number, node in enumerate(nodes):
        changed = report.get("changes", {}).get(str(number), ())
        if hidden := sorted(set(changed) - names_assigned(_source(python, node))):
            changes[str(number)] = hidden
    brief = {**report, "changes": changes}
    return {key: value for key, value in brief.items() if value}


def _parsed(cell: NotebookNode) -> tuple[str, list[ast.stmt]]:
    python = TransformerManager().transform_cell(cell.source)
    try:
        return python, ast.parse(python).body
    except SyntaxError:  # its output says so
        return "", []


def _source(python: str, node: ast.stmt) -> str:
    decorators = [f"@{ast.unparse(line)}\n" for line in getattr(node, "decorator_list", ())]
    return "".join(decorators) + (ast.get_source_segment(python, node) or "")


def _statements(
    cell: NotebookNode, python: str, nodes: list[ast.stmt], report: Report
) -> Iterator[Statement]:
    kinds = {facts["statement"]: facts["kind"] for facts in report.get("gave", ())}
    has_result = any(output.output_type == "execute_result" for output in cell.outputs)
    for number, node in enumerate(nodes):
        changes = set(report.get("changes", {}).get(str(number), ()))
        shows_its_value = number in kinds or (has_result and node is nodes[-1])
        if kinds.get(number) == "exercise":
            changes.clear()  # a check alters nothing, and a page could not run it
        elif not shows_its_value:
            changes |= _acted_on(node)
        yield Statement(_source(python, node), sorted(changes))


def _acted_on(node: ast.stmt) -> set[str]:
    """The `a` of `a.b()` or `a.b = 1`. It may be a module, whose contents a run cannot compare."""
    match node:
        case ast.Expr(value=ast.Call(func=target)) | ast.Assign(targets=[target]):
            if not isinstance(target, ast.Attribute | ast.Subscript):
                return set()
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name):
                return {target.id}
    return set()
