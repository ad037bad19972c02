"""The saved notebooks, as a reader meets them unrun. nbval checks that they run."""

import re
import shutil

import nbformat
import pytest

from regcore.course.extensions import saving
from regcore.course.lectures.plan import read_plan
from tests.course.catalogue import EXPLORERS, GLOSSARY, NOTEBOOKS, ROOT
from tools.navigation import README, with_lesson_table, write_navigation
from tools.refresh import refresh

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


@each_notebook
def test_it_is_saved_run_small_and_with_pictures(path):
    nbformat.validate(nbformat.read(path, 4))
    assert path.stat().st_size < 600_000
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert saving.WIDGET_VIEW not in output.get("data", {})
        assert "def my_" not in str(output), "a solution"
    for cell in code:
        figures = [o.data for o in cell.outputs if o.get("metadata", {}).get(saving.MARK)]
        assert not figures or {"image/png", "text/html"} & figures[-1].keys()
        assert not any("Could not draw" in figure["text/plain"] for figure in figures)


@each_notebook
def test_it_is_written_in_the_house_style(path):
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].metadata.slideshow.slide_type == "slide"
    for cell in notebook.cells:
        assert cell.metadata.get("slideshow", {}).get("slide_type") in (None, "slide", "skip")
    for cell in cells(path, "code"):
        assert len([line for line in cell.source.splitlines() if line]) <= 8, cell.source
        assert not re.search("NBVAL|filterwarnings|errstate", cell.source)
        assert not any("nbval" in tag for tag in cell.metadata.get("tags", []))


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_explorer_is_in_its_lesson(name):
    lesson, function = name.split(".")
    (path,) = [path for path in NOTEBOOKS if path.stem[3:] == lesson]
    assert any(f"explore.{function}(" in cell.source for cell in cells(path, "code"))


@pytest.mark.parametrize("make", EXPLORERS.values(), ids=EXPLORERS)
def test_the_saved_picture_is_the_opening_state_that_the_text_describes(make):
    assert not make().still


PAGES = [*NOTEBOOKS, GLOSSARY, *sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def test_no_link_is_dead():
    for path in PAGES:
        text = prose(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


@each_notebook
def test_its_links_survive_being_copied_out_of_the_repository(path):
    assert "](../" not in prose(path)


def test_the_next_links_and_the_tables_of_lessons_follow_the_plan():
    course = read_plan("everything").parts
    assert sorted(part.outline.path for part in course) == NOTEBOOKS
    readme = README.read_text(encoding="utf-8")
    assert with_lesson_table(readme, course) == readme
    assert with_lesson_table(readme, course[::-1]) != readme
    for path in NOTEBOOKS:
        notebook = nbformat.read(path, 4)
        write_navigation(notebook, path.name, course)
        assert notebook == nbformat.read(path, 4)
        assert notebook.cells[-1].source.startswith("**Next:**")


def test_refreshing_twice_changes_nothing(tmp_path):
    copy = tmp_path / "lesson.ipynb"
    shutil.copy(NOTEBOOKS[0], copy)
    refresh(copy)
    first = copy.read_bytes()
    refresh(copy)
    assert copy.read_bytes() == first
    assert b"image/png" in first
