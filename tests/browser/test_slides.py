import pytest
from playwright.sync_api import expect

from tests.browser.slides import INSPECT, await_slide, await_the_show, slides_of
from tests.course.catalogue import NOTEBOOKS


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_slide_fits_the_projector(open_notebook, path):
    page, unfit = open_notebook(path.name, "regcore-present").page, []
    await_the_show(page)
    for cells in slides_of(path):
        await_slide(page, cells)
        page.wait_for_timeout(200)
        unfit += page.evaluate(INSPECT)["unfit"]
        page.keyboard.press("ArrowRight")
    page.locator(".jp-deck-mod-stop").click()
    expect(page.locator(".jp-Deck")).to_have_count(0)
    assert unfit == []
