import pytest
from playwright.sync_api import expect

from tests.browser.lab import jupyterlab
from tests.browser.slides import INSPECT, await_slide, await_the_show, slides_of
from tests.course.catalogue import NOTEBOOKS


@pytest.mark.usefixtures("chromium_installed")
def test_present_opens_on_live_slides_and_a_slider_keeps_its_arrow_keys(tmp_path):
    with jupyterlab(tmp_path, ["regcore.course.cli", "present", "6", "--"]) as open_notebook:
        notebook = open_notebook()
        slides = slides_of(NOTEBOOKS[6])
        page = notebook.page
        await_the_show(page)
        await_slide(page, slides[0])
        page.get_by_label("Next slide").click()
        page.keyboard.press("PageDown")
        page.keyboard.press("PageDown")
        await_slide(page, slides[3])
        explorer = page.locator(".regcore-shown .regcore-explorer")
        slider = explorer.locator(".widget-slider").first
        notebook.drag(slider, 1.0)
        page.mouse.up()
        expect(explorer.locator(".regcore-readings")).to_contain_text("largest weight 0.0105")
        for key, value in (("Left", "800"), ("Down", "600"), ("Up", "800"), ("Right", "1,000")):
            page.keyboard.press(f"Arrow{key}")
            expect(slider.locator(".widget-readout")).to_have_text(value)
            assert page.evaluate(INSPECT)["shown"] == slides[3]
        page.keyboard.press("PageDown")
        expect(page.locator(".regcore-shown .regcore-question")).to_contain_text("The answer is B.")
        page.keyboard.press("PageDown")
        await_slide(page, slides[4])
        page.keyboard.press("ArrowLeft")
        await_slide(page, slides[3])


@pytest.mark.usefixtures("chromium_installed")
def test_lab_opens_on_a_copy_of_the_first_lesson_which_can_be_shown_as_slides(tmp_path):
    with jupyterlab(tmp_path, ["regcore.course.cli", "lab", "my course", "--"]) as open_notebook:
        page = open_notebook().page
        expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here")
        page.locator(".jp-NotebookPanel-toolbar:visible").get_by_text("Slides").click()
        await_the_show(page)
        await_slide(page, slides_of(NOTEBOOKS[0])[0])
        expect(page.locator(".regcore-explorer")).not_to_have_count(0)
        page.keyboard.press("Escape")
        expect(page.locator(".regcore-show")).to_have_count(0)
        news = "@jupyterlab/apputils-extension:announcements"
        assert not page.evaluate("name => jupyterapp.isPluginActivated(name)", news)
    assert (tmp_path / "my course" / NOTEBOOKS[-1].name).exists()
