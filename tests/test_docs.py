import re
import tomllib

import nbformat
import pytest

from tests.course.catalogue import ROOT
from tools.refresh import refresh


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("body", "verdict", "figure"),
    [
        ("raise NotImplementedError", "○ Not attempted yet.", "This figure waits"),
        ("return solution(X, y, lam)", "✓ Right.", "<Explorer: A fit made of steps.>"),
        ("return solution(X, y, lam * lam)", "✗ Not yet. λ is squared.", "<Explorer: A fit"),
    ],
)
@pytest.mark.slow
def test_the_authoring_example_runs_as_a_lesson(tmp_path, body, verdict, figure):
    text = page("authoring.md").replace("    raise NotImplementedError", f"    {body}")
    cells = map(nbformat.v4.new_code_cell, re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    path = tmp_path / "my_lesson.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    refresh(path)
    _, ours, checked, driven = (
        o.data for cell in nbformat.read(path, 4).cells for o in cell.outputs
    )
    assert checked["text/plain"].startswith(verdict)
    assert driven["text/plain"].startswith(figure)
    assert (driven.get("image/png") == ours["image/png"]) == ("Right" in verdict)


def test_the_reference_has_an_example_that_works():
    text = page("explorers.md")
    names = {}
    *setup, last = re.search(r"```python\n(.*?)```", text, re.DOTALL)[1].splitlines()
    exec("\n".join([*setup, f"explorer = {last}"]), names)
    start = names["explorer"].readings["test error"]
    assert names["explorer"].preset("Some").readings["test error"] < start


def test_each_release_has_a_higher_version_and_the_newest_is_ours():
    """Otherwise `pip install --upgrade` keeps the installed one."""
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    headings = re.findall(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    releases = [tuple(map(int, heading.split("."))) for heading in headings]
    assert headings[0] == ours
    assert releases == sorted(set(releases), reverse=True)
    assert f"version: {ours}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"regcore-{ours}-" in page("install.md")
