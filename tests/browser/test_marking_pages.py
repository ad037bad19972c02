"""The page of answers and the feedback, on a phone."""

from playwright.sync_api import expect

from tests.browser.lab import chromium
from tests.course.homework.instructor import cell, mark, pages, set_homework, work, zipped

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg=="  # noqa: E501


def test_an_answer_is_shown_with_its_formula_and_picture(chromium_installed, tmp_path):
    course = tmp_path / "course"
    set_homework(course, "09.a")
    text = "<b onclick='x()'>It is below</b>"
    notebook = work(course, 0, f"{text} ${'x + ' * 40}1$. ![](attachment:a.png)")
    cell(notebook, "1-written-answer").attachments = {"a.png": {"image/png": PNG}}
    mark(course, zipped(tmp_path / "z", {"s01.ipynb": notebook}))
    answers = (course / "marks" / "hw-answers.html").read_text(encoding="utf-8")
    with chromium() as visit:
        for content in (answers, pages(course)["s01_hw-feedback.html"]):
            phone = visit("about:blank", viewport={"width": 360, "height": 740})
            phone.set_content(content)
            expect(phone.get_by_text(text)).to_be_visible()
            expect(phone.locator("blockquote math")).to_be_visible()
            expect(phone.locator("blockquote img")).to_have_js_property("naturalWidth", 1)
            assert phone.evaluate("document.fonts.size") == 1
            assert phone.evaluate("document.documentElement.scrollWidth") == 360
