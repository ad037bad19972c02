"""Lesson 16 with a student's own file."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

LESSON = "16_your_own_data.ipynb"
PATIENCE = 180_000


def write_table(path, rows):
    rng = np.random.default_rng(0)
    names = ["<b>", "$x$", "_a", *(f"column {j}" for j in range(17))]
    frame = pd.DataFrame(rng.normal(size=(rows, 20)), columns=names)
    frame["price"] = 3 * frame["$x$"] + rng.normal(size=rows)
    frame["sold"] = np.where(frame["_a"] + rng.normal(size=rows) > 0, "yes", "no")
    frame.to_csv(path, index=False)
    return path


@pytest.fixture
def notebook(open_notebook):
    return open_notebook(LESSON).run_all()


def workbench(notebook):
    bench = notebook.page.locator(".regcore-workbench")
    bench.locator("canvas[data-frame]").wait_for(state="attached")
    notebook.reveal(bench.locator(".regcore-picker"))
    return bench


def upload(bench, path):
    with bench.page.expect_file_chooser() as chooser:
        bench.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def choose(bench, target):
    status = bench.locator(".regcore-status")
    expect(status).to_contain_text("Now choose the target", timeout=PATIENCE)
    bench.get_by_label("target", exact=True).select_option(label=target)
    expect(status).to_have_text("Done.", timeout=PATIENCE)


def test_a_file_too_large_for_one_message_is_uploaded_and_its_paths_answer(notebook, tmp_path):
    bench, path = workbench(notebook), write_table(tmp_path / "houses.csv", 30_000)
    assert path.stat().st_size > 11 * 2**20
    expect(bench).to_contain_text("442 rows and 10 features")
    upload(bench, path)
    choose(bench, "price")
    expect(bench).to_contain_text("houses.csv: 30,000 rows and 21 features")
    for name in ("<b>", "$x$", "_a"):
        expect(bench.get_by_role("cell", name=name, exact=True)).to_have_count(1)
    explorer = bench.locator(".regcore-explorer")
    notebook.reveal(explorer)
    expect(explorer.locator("canvas[data-frame]")).to_be_visible()
    explorer.get_by_role("button", name="Sparse, nearly as good").click()
    expect(explorer.locator(".regcore-readings")).to_contain_text("1 of 21")

    (tmp_path / "scan.csv").write_bytes(b"%PDF-1.7")
    upload(workbench(notebook), tmp_path / "scan.csv")
    expect(bench.locator(".regcore-status")).to_contain_text("it is a PDF")
    expect(bench).to_contain_text("houses.csv: 30,000 rows")
    expect(explorer.locator(".regcore-readings")).to_contain_text("1 of 21")


def test_a_path_gives_a_classifier_and_the_saved_lesson_a_picture(notebook, open_notebook, folder):
    bench = workbench(notebook)
    bench.get_by_label("path", exact=True).fill(write_table(folder / "sales.csv", 200).name)
    bench.get_by_label("path", exact=True).press("Enter")
    choose(bench, "sold")
    expect(bench).to_contain_text("is “no” or “yes”, so this is logistic regression")
    expect(bench.get_by_role("button", name="L1", exact=True)).to_have_count(1)
    notebook.command("docmanager:save")
    notebook.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
    notebook.page.close()
    page = open_notebook(LESSON).page
    expect(page.locator(".jp-RenderedImage img")).to_have_count(3)
    expect(page.get_by_text("model not found")).to_have_count(0)
