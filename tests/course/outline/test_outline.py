"""A cell's kind is what it gave, and replayed code gives the values that the notebook has."""

import nbformat
import numpy as np
import pytest

from regcore.course import outline as outlines
from regcore.course.lectures.deck import assemble
from regcore.course.lectures.edition import whole_chapter
from regcore.course.lectures.plan import read_plan
from regcore.course.lessons.needed_code import Statement, needed_by, value_of
from regcore.course.outline import read_outline
from regcore.course.outline.blocks import ExerciseBlock
from regcore.course.site.elements import elements_of
from tests.course.catalogue import LESSONS, NOTEBOOKS
from tests.course.own_lesson import write_notebook

pytestmark = pytest.mark.slow

IMPORTS = """import numpy as np
from regcore.course.exercises import check, ridge_regression as tasks
from regcore.course.explorers import subgradients as figures
from regcore.course.live import Question"""
STUB = "def mine(X, y, lam):\n    raise NotImplementedError\ncheck(mine, tasks.ridge)"
CHANGES = {
    "an element": ("a = np.zeros(2)\na[0] = 9", "a[0]", 9),
    "through a view": ("b = np.zeros(2)\nview = b[1:]\nview += 4", "b[1]", 4),
    "by a function": ("c = []\ndef add():\n    c.append(5)\nadd()", "c[0]", 5),
    "a later global": ("def f():\n    return d\nd = 1\nd = 6", "f()", 6),
    "in a branch": ("e = 7\nif False:\n    e = 0", "e", 7),
    "beside a lambda": ("g = {'f': lambda: 0}\nh = g\nh['n'] = 8", "g['n']", 8),
    "a generator": ("steps = (n for n in range(5))\nprint(next(steps))", "next(steps)", 1),
    "a module": ("np.set_printoptions(precision=3)", "np.get_printoptions()['precision']", 3),
    "the global random state": (
        "np.random.seed(0)\nskipped = np.random.rand()\ndrawn = np.random.rand()",
        "drawn",
        np.random.RandomState(0).rand(2)[1],
    ),
}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "mine.ipynb"
    sources = [
        "# Mine",
        IMPORTS,
        "# A comment\nfigures.supporting_lines()",
        "questions = []",
        "questions.append(Question('Why?', {'A': 'a', 'B': 'b'}, 'A'))",
        "## Later",
        "questions[0]",
        *(code for code, _, _ in CHANGES.values()),
        "unused = 1",
        STUB,
        "## Failing",
        "1 / 0",
    ]
    outline = read_outline(write_notebook(path, *sources))
    nbformat.write(outline.notebook, path)  # with its reports, so that a plan does not run it again
    return outline


def test_a_cell_is_what_it_gave_whatever_its_code_looks_like(own):
    kinds = [type(block).__name__ for block in own.code]
    assert kinds[:5] == ["Code", "FigureBlock", "Code", "Code", "QuestionBlock"]
    assert kinds[-2:] == ["ExerciseBlock", "Code"]
    assert own.code[1].name == "supporting_lines"
    assert own.code[-2].stub == STUB.rpartition("\n")[0]
    assert value_of(own.code_for(own.code[4])).text == "Why?"


@pytest.mark.parametrize(("_", "expression", "value"), CHANGES.values(), ids=CHANGES)
def test_replayed_code_keeps_what_was_changed_in_place(own, _, expression, value):
    code = needed_by(expression, own.given_to(own.code[-2]))
    with np.printoptions():
        assert value_of(f"{code}\n{expression}") == value
    assert "unused" not in code


def test_replayed_code_has_only_the_lines_that_are_used():
    sources = ["import a.b, c", "import d", "x = 0", "x = c.f(1)", "print(x)", "y = [x for x in d]"]
    earlier = [Statement(source) for source in sources]
    assert needed_by("show(x, lambda d: d)", earlier) == "import a.b, c\nx = c.f(1)"


def test_a_deck_runs_all_the_plain_code_before_a_section_and_no_figure(own):
    plan = own.path.with_name("week.txt")
    plan.write_text("mine.ipynb 1 Failing", encoding="utf-8")
    (unseen,) = [
        cell.source for cell in assemble(read_plan(str(plan))).cells[2:] if "a[0]" in cell.source
    ]
    assert "questions.append(" in unseen
    assert "supporting_lines" not in unseen
    assert "check(" not in unseen


def test_a_failing_cell_is_named(own):
    with pytest.raises(ValueError, match=r'of mine.ipynb, under "Failing" failed with ZeroDiv'):
        own.require_success(own.blocks)


@pytest.mark.whole_course
def test_the_course_is_read_without_a_run_but_an_edited_copy_is_run(tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(outlines, "run_outline", lambda _, path: runs.append(path))
    edited = nbformat.read(NOTEBOOKS[1], 4)
    edited.cells[2].source += "\nimport math"
    nbformat.write(edited, tmp_path / "copy.ipynb")
    for path in [*NOTEBOOKS, tmp_path / "copy.ipynb"]:
        read_outline(path)
    assert runs == [tmp_path / "copy.ipynb"], "run `make notebooks`"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_each_exercise_of_the_course_is_found(lesson):
    outline = read_outline(lesson.path)
    blocks = [block for block in outline.code if isinstance(block, ExerciseBlock)]
    assert {b.name: value_of(outline.code_for(b)) for b in blocks} == lesson.exercises


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("troubled")
    (folder / "w.txt").write_text("1", encoding="utf-8")
    sources = [
        "from regcore.course.explorers.subgradients import supporting_lines as figure",
        "import PIL\nPIL and figure()",
        "w = open('w' + '.txt').close()\nw or figure()",
        f"open({str(folder / 'w.txt')!r}).close() or figure()",
        "display(figure())",
        "display(figure(), figure())",
        "%time t = 1\nt and figure()",
    ]
    return whole_chapter(write_notebook(folder / "mine.ipynb", *sources))


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        (1, "it needs PIL, and a page has only NumPy"),
        (2, "'w.txt'. A page has no files"),
        (3, "w.txt. A page has no files"),
        (4, "without display"),
        (5, "the last line of its own cell"),
        (6, "only a notebook can run"),
    ],
)
def test_what_cannot_be_made_live_stops_the_build_with_the_cause(troubled, place, cause):
    chapter = type(troubled)(troubled.outline, [troubled.blocks[place]])
    with pytest.raises(ValueError, match=f"cell {place + 1} of mine.ipynb cannot be .*{cause}"):
        elements_of(chapter, "mine", live=True)


def test_without_python_on_the_page_a_figure_may_read_a_file(troubled):
    chapter = type(troubled)(troubled.outline, [troubled.blocks[2]])
    assert elements_of(chapter, "mine", live=False).figures[2].recording.scripts
