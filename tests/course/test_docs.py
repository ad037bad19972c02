import re

import nbformat
import pytest

import regcore
from regcore.course._refresh import refresh
from tests.course.catalogue import EXPLORERS, NOTEBOOKS, ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(("solved", "verdict"), [(False, "Not yet.\n"), (True, "Right.\n")])
def test_the_authoring_example_runs_as_a_lesson(tmp_path, solved, verdict):
    text = page("authoring.md")
    if solved:
        text = re.sub(r"return np.zeros.*", re.search(r"`(return .*)`", text)[1], text)
    cells = map(nbformat.v4.new_code_cell, re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    path = tmp_path / "my_lesson.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    refresh(path)
    figure, printed, driven = (out for cell in nbformat.read(path, 4).cells for out in cell.outputs)
    assert printed.text == verdict
    assert (
        figure.data["text/plain"] == driven.data["text/plain"] == "<Explorer: A fit made of steps.>"
    )
    assert (figure.data["image/png"] == driven.data["image/png"]) == solved


def test_every_public_name_of_the_math_is_documented():
    modules = (regcore, regcore.bases, regcore.bayes, regcore.datasets, regcore.penalties)
    names = {name for module in modules for name in module.__all__}
    assert names - set(re.findall(r"\w+", page("math.md"))) == set()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_teaching_notes_name_real_presets_for_every_lesson(path):
    (row,) = re.findall(rf"^\| \[{path.name[:2]}\]\(.*", page("teaching.md"), re.MULTILINE)
    shown = re.findall(r"`(\w+)`: ([^`|]+)", row)
    assert shown
    for function, words in shown:
        presets = EXPLORERS[f"{path.stem[3:]}.{function}"]().presets
        assert set() < set(re.findall(r"\*\*(.+?)\*\*", words)) <= set(presets)
