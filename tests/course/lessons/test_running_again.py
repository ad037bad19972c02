"""A student may run any cell again after Run All, and must get the same result."""

import contextlib
import io
import re
from numbers import Number

import nbformat
import numpy as np
import pytest

from tests.course.catalogue import NOTEBOOKS


def run(source, names):
    """What the cell prints, and the numbers that it assigns."""
    code = compile(source, "cell", "exec")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    assigned = {n: names.get(n) for n in code.co_names if re.search(rf"\b{n} =", source)}
    numbers = {n: str(v) for n, v in assigned.items() if isinstance(v, np.ndarray | Number)}
    return printed.getvalue(), numbers


def changed_cells(sources):
    names = {}
    first = {source: run(source, names) for source in sources}
    after_run_all = dict(names)
    changed = []
    for source in reversed(sources):
        outcomes = [run(source, names)]  # after the cell below it
        names |= after_run_all
        outcomes.append(run(source, names))
        changed += [source] * any(outcome != first[source] for outcome in outcomes)
    return changed


def test_a_name_that_is_overwritten_later_is_noticed():
    assert changed_cells(["x = 1", "print(x)", "y = x", "for x in (2, 3): pass"]) == [
        "y = x",
        "print(x)",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_gives_the_same_result_again(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    uses_no_variable = re.compile(r"explore\.\w+\(\)")
    assert changed_cells([s for s in sources if not uses_no_variable.match(s)]) == []
