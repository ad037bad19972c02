"""A plan as notebooks to read: its contents, and then its part of each lesson."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from regcore.course.lectures.deck import stamped
from regcore.course.lectures.plan import Part, Plan
from regcore.course.lectures.sections import set_up_in, slide_type
from regcore.course.lessons import GLOSSARY
from regcore.course.lessons.notebook_files import read, title_of

CONTENTS = "contents.ipynb"
LEFT_OUT = "left-out"  # the tag of code from sections that the plan leaves out
_NEXT = re.compile(r"\n\n\*\*Next:\*\* .*")
_LINK = re.compile(r"\[([^\]]+)\]\((\w+\.ipynb)(?:#([^)]+))?\)")


def edition(plan: Plan, whole_course: str = "") -> dict[str, NotebookNode]:
    """The notebooks, by file name. A link to what is left out becomes plain text.

    With `whole_course`, the address of a folder that has everything, such a link leads there.
    """
    parts: dict[str, list[Part]] = {}
    for part in plan.parts:
        same_name = parts.setdefault(part.file.name, [])
        if part.file.name == CONTENTS or any(other.file != part.file for other in same_name):
            raise ValueError(f"two notebooks would be named {part.file.name}; rename {part.file}")
        same_name.append(part)
    titles = {name: title_of(lines[0].notebook) or name for name, lines in parts.items()}
    cells = {CONTENTS: [_contents(plan.title, parts, titles)]}
    cells |= {name: list(_cells(lines, titles[name])) for name, lines in parts.items()}
    for name, following in zip(cells, parts, strict=False):
        onward = f"**Next:** [{titles[following]}]({following.replace(' ', '%20')})"
        cells[name].append(new_markdown_cell(onward, id="next"))
    if not whole_course:
        cells.setdefault(GLOSSARY.name, read(GLOSSARY).cells)
    anchors = {name: {"", *_anchors(notebook)} for name, notebook in cells.items()}

    def relink(link: re.Match[str]) -> str:
        if (link[3] or "") in anchors.get(link[2], ()):
            return link[0]
        return link[0].replace("](", f"]({whole_course}") if whole_course else link[1]

    for cell in (c for notebook in cells.values() for c in notebook if c.cell_type == "markdown"):
        cell.source = _LINK.sub(relink, cell.source)
    return {name: stamped(notebook) for name, notebook in cells.items()}


def _contents(title: str, parts: Mapping[str, list[Part]], titles: dict[str, str]) -> NotebookNode:
    rows = (
        f"| [{titles[name]}]({name.replace(' ', '%20')}) | {sum(p.minutes for p in lines)} |"
        for name, lines in parts.items()
    )
    table = "\n".join(["| Part | Minutes |", "|:--|--:|", *rows])
    cell: NotebookNode = new_markdown_cell(f"# {title}\n\n{table}", id="contents")
    return cell


def _cells(parts: Sequence[Part], title: str) -> Iterator[NotebookNode]:
    """The speaker's notes are never handed out."""
    lesson = parts[0].notebook.cells
    if any(part.whole for part in parts):
        chosen = list(enumerate(lesson))
    else:
        chosen = [cell for part in parts for section in part.sections for cell in section.cells]
    if not chosen[0][1].source.startswith("# "):
        yield new_markdown_cell(f"# {title}", id="title")
    has_run = 0
    ids = set[str]()
    for number, (place, original) in enumerate(chosen):
        if slide_type(cell := deepcopy(original)) == "notes":
            continue
        if cell.cell_type == "code":
            if earlier := set_up_in(lesson[has_run:place]):
                yield _left_out(earlier, f"{LEFT_OUT}-{number}")
            has_run = max(has_run, place + 1)
        cell.source = _NEXT.sub("", cell.source)
        if "id" not in cell or cell.id in ids:  # a cell with several headings is cut into pieces
            cell.id = f"piece-{number}"
        ids.add(cell.id)
        yield cell


def _left_out(cells: Sequence[NotebookNode], name: str) -> NotebookNode:
    comment = "# Set-up, and code from the parts that are left out"
    folded = {"source_hidden": True, "outputs_hidden": True}
    source = "\n\n".join([comment, *(cell.source for cell in cells)])
    metadata = {"tags": [LEFT_OUT], "jupyter": folded, "collapsed": True}
    cell: NotebookNode = new_code_cell(source, id=name, metadata=metadata)
    return cell


def _anchors(cells: Sequence[NotebookNode]) -> Iterator[str]:
    """As JupyterLab names a heading."""
    for cell in (cell for cell in cells if cell.cell_type == "markdown"):
        for heading in re.findall(r"(?m)^#+ (.+)", cell.source):
            yield heading.replace("`", "").replace(" ", "-")
