"""Marking a written part by hand, and the feedback on it."""

from playwright.sync_api import expect

from tests.browser.lab import chromium, server
from tests.course.homework.instructor import (
    handout,
    mark,
    pages,
    right_values,
    set_homework,
    totals,
    zipped,
)
from tests.course.homework.student import filled


def test_a_written_part_is_marked_in_formgrader_and_read_on_a_phone(chromium_installed, tmp_path):
    set_homework(course := tmp_path / "course", "09.a")
    text = "<img src=x onerror='document.title=1'> It is below λ."
    work = filled(
        handout(course), {"1-answer": right_values(course, 0, 1), "1-written-answer": text}
    )
    mark(course, zipped(tmp_path / "z", {"s01.ipynb": work}))
    with server(course, ["jupyterlab"]) as (url, token, _), chromium() as visit:
        page = visit(f"{url}/lab?token={token}")
        page.goto(f"{url}/formgrader/gradebook/hw/hw")
        address = page.get_by_role("link", name="Submission #1").get_attribute("href")
        page.goto(url + address)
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
