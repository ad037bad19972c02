import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.course.catalogue import NOTEBOOKS

# On every animation frame, note whether a picture is there (its corner is white) and where it is.
WATCH = """explorer => {
    window.seen = {pictures: new Set(), places: new Set(), blanks: 0};
    const probe = new OffscreenCanvas(1, 1).getContext("2d");
    (function look() {
        const image = explorer.querySelector("canvas");
        probe.clearRect(0, 0, 1, 1);
        probe.drawImage(image, 0, 0);
        const corner = probe.getImageData(0, 0, 1, 1).data;
        if (corner[0] > 250) seen.pictures.add(image.dataset.frame); else seen.blanks++;
        const boxes = [explorer, image].map(element => element.getBoundingClientRect());
        seen.places.add(JSON.stringify(boxes));
        requestAnimationFrame(look);
    })();
}"""


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_run_all_brings_every_explorer_to_life_within_the_window(open_notebook, path):
    outputs = [out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", [])]
    count = sum(
        out.get("data", {}).get("text/plain", "").startswith("<Explorer") for out in outputs
    )
    notebook = open_notebook(path.name).run_all()
    expect(notebook.page.locator(".regcore-explorer")).to_have_count(count)
    window = notebook.page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()
    for number in range(count):
        explorer = notebook.explorer(number)
        box = explorer.bounding_box()
        assert box["height"] <= window["height"]
        assert box["x"] + box["width"] <= window["x"] + window["width"]
        assert len(explorer.get_by_role("img").get_attribute("aria-label")) > 40
        expect(explorer.locator(".regcore-message")).to_be_empty()
        overflowing = explorer.locator(
            ".widget-label, .widget-readout, button, .widget-inline-hbox"
        )
        clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
        assert overflowing.evaluate_all(clipped) == []
        assert all(
            track.bounding_box()["width"] > 180 for track in explorer.locator(".noUi-base").all()
        )
        assert explorer.locator(".regcore-readings").bounding_box()["height"] < 30, "it wraps"
    expect(
        notebook.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    ).to_have_count(0)


def test_a_drag_redraws_as_it_goes_without_a_blank_or_a_jump(open_notebook):
    notebook = open_notebook("06_ridge_regression.ipynb").run_all()
    explorer = notebook.explorer()
    before = explorer.get_by_role("img").screenshot()
    explorer.evaluate(WATCH)
    slider = explorer.locator(".widget-slider").first
    notebook.drag(slider, 1.0, steps=40)
    expect(explorer.locator(".regcore-readings")).to_contain_text("largest weight 0.0105")
    expect(slider.locator(".widget-readout")).to_have_text("1,000")
    notebook.page.mouse.up()
    seen = notebook.page.evaluate("[seen.pictures.size, seen.places.size, seen.blanks]")
    assert seen[0] > 2
    assert seen[1:] == [1, 0]
    assert explorer.get_by_role("img").screenshot() != before
    explorer.get_by_role("button", name="Reset").click()
    expect(slider.locator(".widget-readout")).to_have_text("0")
    slider.locator(".noUi-handle").press("ArrowRight")
    expect(slider.locator(".widget-readout")).to_have_text("10⁻¹⁰")
    expect(explorer.locator(".regcore-readings")).not_to_contain_text("×10⁶")


def test_a_press_in_the_figure_moves_the_sliders(open_notebook):
    explorer = open_notebook("01_linear_regression.ipynb").run_all().explorer()
    explorer.locator(".regcore-pad").click()
    readouts = explorer.locator(".widget-readout")
    expect(readouts).to_have_text([re.compile(r"^(1|0\.9\d|1\.0\d)$"), re.compile(r"^1\.[45]")])


def test_a_saved_notebook_reopens_with_pictures(open_notebook, folder):
    name = "03_overfitting.ipynb"
    notebook = open_notebook(name).run_all()
    notebook.explorer()
    before = (folder / name).stat().st_mtime_ns
    notebook.command("docmanager:save")
    assert (folder / name).stat().st_mtime_ns > before
    notebook.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
    notebook.page.close()
    page = open_notebook(name).page
    expect(page.locator(".jp-RenderedImage img")).to_have_count(4)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_students_error_is_shown_as_text_and_the_controls_live_on(open_notebook, folder):
    source = """
from regcore.course.explorers.ridge_regression import shrinkage
def mine(X, y, lam):
    if lam == 0:
        raise ValueError("<b>no penalty</b>")
    return X[0], 0.0
shrinkage(fit=mine)"""
    lesson = nbformat.read(NOTEBOOKS[0], 4)
    lesson.cells = [nbformat.v4.new_code_cell(source)]
    nbformat.write(lesson, folder / "mine.ipynb")
    explorer = open_notebook("mine.ipynb").run_all().explorer()
    message = explorer.locator(".regcore-message")
    expect(message).to_contain_text("ValueError: <b>no penalty</b>")
    expect(message).to_contain_text("In mine: raise ValueError")
    explorer.get_by_role("button", name="Crushed").click()
    expect(message).to_be_empty()


def test_the_present_state_downloads_as_a_file(open_notebook):
    notebook = open_notebook("00_start_here.ipynb").run_all()
    explorer = notebook.explorer()
    explorer.get_by_role("img").hover()
    with notebook.page.expect_download() as download:
        explorer.get_by_role("button", name="Download as PDF").click()
    assert download.value.suggested_filename == "figure.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
