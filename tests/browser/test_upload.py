"""Lesson 16 with a student's own file."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Notebook, write_notebook
from tests.browser.workbench import Bench, write_visits

SOLD = ["no", "half", "yes"]
SOURCE = "your_own_data.Workbench()"
CELL_TYPES = "() => jupyterapp.shell.currentWidget.model.toJSON().cells.map(c => c.cell_type)"


def write_table(path, rows):
    rng = np.random.default_rng(0)
    names = ["<b>", "$x$", "_a", *(f"column {j}" for j in range(17))]
    frame = pd.DataFrame(rng.normal(size=(rows, 20)), columns=names)
    frame["price"] = 3 * frame["$x$"] + rng.normal(size=rows)
    frame["sold"] = pd.cut(frame["_a"] + rng.normal(size=rows), [-9, 0, 1, 9], labels=SOLD)
    frame.to_csv(path, index=False)
    return path


@pytest.fixture
def notebook(scratch):
    return scratch(SOURCE)


def type_path(bench, path):
    bench.button("Choose a file").focus()
    bench.tab_to(bench.control("path"))
    bench.page.keyboard.type(f"{path.name}\n")


def test_a_file_too_large_for_one_message_is_uploaded_and_its_paths_answer(notebook, tmp_path):
    bench = Bench(notebook.page)
    path = write_table(tmp_path / "houses.csv", 30_000)
    assert path.stat().st_size > 11 * 2**20
    expect(bench.result).to_contain_text("442 rows and 10 features")
    bench.upload(path)
    bench.choose("price")
    bench.says("Done.")
    expect(bench.result).to_contain_text("houses.csv: 30,000 rows and 23 features")
    for name in ("<b>", "$x$", "_a"):
        expect(bench.result.get_by_role("cell", name=name, exact=True)).to_have_count(1)
        expect(bench.root.get_by_role("columnheader", name=name, exact=True)).to_have_count(1)
    explorer = notebook.explorer()
    explorer.get_by_role("button", name="Sparse, nearly as good").click()
    expect(explorer.locator(".regcore-readings")).to_contain_text("1 of 23")

    (tmp_path / "scan.csv").write_bytes(b"%PDF-1.7")
    bench.drop(tmp_path / "scan.csv")
    bench.says("it is a PDF")
    expect(bench.result).to_contain_text("houses.csv: 30,000 rows")
    expect(explorer.locator(".regcore-readings")).to_contain_text("1 of 23")


def test_every_control_takes_keys_and_none_reaches_jupyterlab(fresh, folder):
    notebook = fresh(SOURCE)
    path = write_visits(folder / "my visits.xlsx")
    bench = Bench(notebook.page)
    cells = notebook.page.evaluate(CELL_TYPES)
    type_path(bench, path)
    bench.is_corrected_with_keys_alone(path)
    bench.control("path").focus()
    bench.tab_to(bench.control("sheet"))
    notebook.page.keyboard.press("ArrowDown")
    bench.says("Now choose the target")
    expect(bench.control("sheet")).to_be_focused()
    assert notebook.page.evaluate(CELL_TYPES) == cells
    notebook.command("application:toggle-left-area")
    bench.fits_a_phone()


def test_a_path_gives_a_classifier_of_one_class_against_the_rest(notebook, folder):
    bench = Bench(notebook.page)
    expect(bench.control("predict")).to_be_hidden()
    type_path(bench, write_table(folder / "sales.csv", 200))
    bench.choose("sold")
    bench.says("please answer")
    bench.tab_to(bench.control("predict"))
    notebook.page.keyboard.type("yes")
    expect(bench.result).to_contain_text("is “not yes” or “yes”, so this is logistic regression")
    expect(bench.button("L1")).to_have_count(1)


def test_interrupt_stops_an_analysis_and_leaves_the_result(notebook, folder):
    bench = Bench(notebook.page)
    type_path(bench, write_table(folder / "big.csv", 20_000))
    bench.choose("sold")
    bench.control("predict").select_option(label="no against the rest")
    bench.says("Step")
    notebook.command("notebook:interrupt-kernel")
    bench.says("Stopped.")
    expect(bench.result).to_contain_text("442 rows and 10 features")


def test_a_saved_notebook_has_the_students_result_with_its_kernel_and_without(
    open_notebook, folder
):
    write_notebook(folder / "mine.ipynb", SOURCE)
    notebook = open_notebook("mine.ipynb").run_all()
    path = write_visits(folder / "visits.csv")
    bench = Bench(notebook.page)
    page = notebook.page
    bench.upload(path)
    bench.analyzes_visits(path)
    expect(page.get_by_text("visits.csv: 120 rows")).to_have_count(1)
    notebook.command("docmanager:save")
    saved = nbformat.read(folder / "mine.ipynb", 4).cells[0].outputs[-1].data
    assert "visits.csv: 120 rows" in saved["text/html"]

    page.reload()
    Notebook(page)
    expect(Bench(page).control("target")).to_have_value("cost")
    bench.control("target").select_option(label="dose")
    bench.shows(path, "dose", missing={"rooms": {999: True}})
    notebook.command("docmanager:save")
    notebook.kernel("shutdown")
    page.reload()
    Notebook(page)
    expect(page.locator(".regcore-workbench")).to_have_count(0)
    expect(page.get_by_text("visits.csv: 110 rows")).to_contain_text("“dose”")
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    bench.keeps_the_result_in_a_new_kernel(Notebook(page), "visits.csv: 110 rows")
