"""A new lesson is its own files, and every command finds it."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regcore.course.cli import main
from tests.course.catalogue import ROOT
from tests.course.own_lesson import write_own_lesson

IMPORTS = """from regcore.course.exercises import check
from regcore.course.exercises import halving as exercises
from regcore.course.explorers import halving as explore
from regcore.course.questions import halving as questions"""
STUB = '''def my_half(w):
    """Return half of w."""
    raise NotImplementedError


check(my_half, exercises.half)'''
FILES = {
    "explorers/halving.py": """
from regcore.course.live import Axis, Explorer, Sheet, Slider, style

def halves():
    panel = (sheet := Sheet()).panel("Half", Axis("w", 0, 4), Axis("half", 0, 2))
    draw = lambda w: panel.points(w, w / 2, style.FIT)
    return Explorer("Half of a weight.", sheet, draw, {"w": Slider("w", range(5), 1)})
""",
    "exercises/halving.py": """
from regcore.course.exercises import Exercise

def _half(w):
    return w * 0.5

half = Exercise(_half, returns=["w"], cases={"three": (3.0,)}, hints=["Divide."])
""",
    "homework/problems/halving.py": "from regcore.course.homework.problems.summary import PROBLEM",
    "questions/halving.toml": """
[halves]
text = "Where is the half of 4?"
show = {w = 4}
answer = "B"
choices = {"At 1" = "That is a quarter.", "At 2" = "It is half as far."}
""",
}


@pytest.mark.slow
def test_a_lesson_is_added_without_editing_any_file(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))  # for the kernels too
    for folder in ("regcore", "notebooks", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "README.md", tmp_path)
    for name, text in FILES.items():
        (tmp_path / "regcore" / "course" / name).write_text(text, encoding="utf-8")
    cells = [new_markdown_cell("# 99 · Halving"), new_code_cell(IMPORTS)]
    cells += [
        new_code_cell("explore.halves().ask(questions.halves)"),
        new_markdown_cell("### 1. Halve it"),
    ]
    notebook = new_notebook(cells=[*cells, new_code_cell(STUB)])
    nbformat.write(notebook, tmp_path / "notebooks" / "99_halving.ipynb")
    (tmp_path / "plan.txt").write_text("99 5", encoding="utf-8")

    def run(*words):
        return subprocess.check_output([sys.executable, *words], cwd=tmp_path, encoding="utf-8")

    def made(file, *words):
        run("-m", "regcore.course.cli", *words)
        return (tmp_path / file).read_text(encoding="utf-8")

    run("-m", "tools.refresh", "99")
    assert "image/png" in made("mine/99_halving.ipynb", "lab", "--copy-only", "mine")
    assert "w * 0.5" in made("solved/99_halving.ipynb", "solutions", "solved")
    assert "That is a quarter." in made("a.html", "handout", "plan.txt", "a.html", "--notes")
    problems = run("-m", "regcore.course.cli", "homework", "--list")
    assert "99.1  Halve it" in problems
    assert "99.a" in problems
    page = made("site/99_halving.html", "site", "--plan", "plan.txt", "site")
    assert 'data-figure="figure-halves"' in page
    assert 'data-settings="w=4"' in page


@pytest.mark.slow
def test_a_notebook_alone_works_in_a_deck_a_handout_and_a_quiz(tmp_path):
    plan = str(write_own_lesson(tmp_path))
    main(["handout", plan, str(tmp_path / "a.html")])  # this runs the plan's deck
    handout = BeautifulSoup((tmp_path / "a.html").read_text("utf-8"), "html.parser")
    assert "What is it at λ" in handout.select_one(".question").text
    assert "training error 0.810" in handout.select_one(".answer").text
    main(["quiz", str(tmp_path / "steps.ipynb"), str(tmp_path / "a.xml")])
    assert "About 0.8" in (tmp_path / "a.xml").read_text("utf-8")
