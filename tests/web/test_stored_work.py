"""Work in JupyterLite's storage, as release 3f8e423 left it there."""

import json
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from regcore.course.lessons.notebook_files import read
from tests.browser.lab import Notebook
from tests.course.catalogue import NOTEBOOKS, ROOT

LESSON = NOTEBOOKS[3]
STORE = """([path, content]) =>
    jupyterapp.serviceManager.contents.save(path, {type: "notebook", format: "json", content})"""
STORED = """async path =>
    JSON.stringify((await jupyterapp.serviceManager.contents.get(path, {content: true})).content)"""
SHOWN = "() => jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.source)"
NOTE = {"cell_type": "markdown", "id": "mine", "metadata": {}, "source": "My note on λ 🙂 \\n"}


@pytest.fixture
def earlier():
    command = ["git", "show", f"3f8e423:notebooks/{LESSON.name}"]
    notebook = json.loads(subprocess.check_output(command, cwd=ROOT))
    notebook["cells"].insert(1, NOTE | {"id": "where-work-lives"})
    return notebook


def returning(visit, host, stored):
    page = visit(f"lab/lab/index.html?path={NOTEBOOKS[0].name}", locale="en-GB")
    Notebook(page, timeout=180_000)
    page.evaluate(STORE, [LESSON.name, stored])
    page.goto(f"{host.url}lab/lab/index.html?path={LESSON.name}")
    page.wait_for_function(
        "name => window.jupyterapp?.shell.currentWidget?.context?.path === name", arg=LESSON.name
    )
    return Notebook(page, timeout=180_000).page


def test_an_untouched_copy_gives_way_to_the_newer_edition(visit, host, earlier):
    page = returning(visit, host, earlier)
    assert page.evaluate(SHOWN)[2:] == [cell.source for cell in read(LESSON).cells[1:]]
    stamp = earlier["metadata"]["regcore_edition"]
    assert stamp in page.evaluate(STORED, f"earlier-editions/{LESSON.name}")


def test_an_edited_copy_is_kept_and_updated_on_request_and_all_can_be_downloaded(
    visit, host, earlier
):
    earlier["cells"].insert(5, NOTE)
    page = returning(visit, host, earlier)
    assert page.evaluate(SHOWN) == ["".join(cell["source"]) for cell in earlier["cells"]]
    page.get_by_role("button", name="Get it, with my work").click()
    expect(page.get_by_text("It has the 1 cell that you")).to_be_visible(timeout=120_000)
    Notebook(page, timeout=180_000)
    shown = page.evaluate(SHOWN)
    shown.remove(NOTE["source"])
    assert shown[2:] == [cell.source for cell in read(LESSON).cells[1:]]

    page.get_by_role("menuitem", name="File").click()
    with page.expect_download() as download:
        page.get_by_text("Download All My Work").last.click()
    with zipfile.ZipFile(download.value.path()) as archive:
        for name in (LESSON.name, f"{LESSON.stem}-2.ipynb"):
            cells = json.loads(archive.read(name))["cells"]
            assert NOTE["source"] in ["".join(cell["source"]) for cell in cells]
