"""A handout in JupyterLab, and its marks in Formgrader."""

import shutil

from playwright.sync_api import expect

from tests.browser.homework import assert_full_marks, set_for_two, work_through
from tests.browser.lab import chromium, server
from tests.homework.instructor import (
    handout,
    mark,
    pages,
    right_values,
    set_homework,
    totals,
    zipped,
)
from tests.homework.student import filled


def test_a_handout_done_in_jupyterlab_earns_its_marks(open_notebook, folder, tmp_path):
    course, typed = set_for_two(tmp_path)
    shutil.copy(course / "release" / "hw" / "hw.ipynb", folder)
    work_through(open_notebook("hw.ipynb"), typed)
    assert_full_marks(course, folder / "hw.ipynb")


def test_a_written_part_is_marked_in_formgrader_and_read_on_a_phone(chromium_installed, tmp_path):
    set_homework(course := tmp_path / "course", "09.a")
    text = "<img src=x onerror='document.title=1'> It is below λ."
    work = filled(
        handout(course), {"1-answer": right_values(course, 0, 1), "1-written-answer": text}
    )
    mark(course, zipped(tmp_path / "z", {"s01.ipynb": work}))
    with server(course, ["jupyterlab"]) as (url, token, _), chromium() as visit:
        page = visit(f"{url}/formgrader/gradebook/hw/hw?token={token}")
        address = page.get_by_role("link", name="Submission #1").get_attribute("href")
        page.goto(url + address) if address else None
        expect(page.get_by_text(text)).to_be_visible()
        expect(page.locator("#problem-1-test-selected")).to_have_attribute("placeholder", "2")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator("#problem-1-written").fill("1.5")
            page.keyboard.press("Tab")
        mark(course)
        assert totals(course) == {"s01": "5.5"}

        phone = visit("about:blank", viewport={"width": 360, "height": 740})
        phone.set_content(pages(course)["s01_hw-feedback.html"])
        expect(phone.get_by_text(text)).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
