"""One plan from its first slide to its last, with the keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import jupyterlab
from tests.browser.slides import INSPECT, STATUS, await_the_show, press, slides_of, tab_to

LAID_OUT = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
PRESS_ALL = "buttons => buttons.forEach(button => button.click())"


@pytest.fixture(scope="module")
def lecture(chromium_installed, tmp_path_factory):
    root = tmp_path_factory.mktemp("lecture")
    with jupyterlab(root, ["regcore.course.cli", "present", "--plan", "one-lecture", "--"]) as lab:
        page = lab().page
        await_the_show(page)
        yield page, slides_of(root / "regcore-lessons" / "one-lecture.ipynb")


def turn_to(page, words):
    press(page, "Home")
    for _ in range(70):
        if page.locator(".regcore-shown").get_by_text(words).count():
            return
        press(page, "PageDown")
    pytest.fail(f"no slide says {words}")


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (1920, 1080)])
def test_every_slide_fits_and_every_figure_is_live(lecture, width, height):
    page, slides = lecture
    live = 0
    page.set_viewport_size({"width": width, "height": height})
    page.locator(".regcore-question:not([data-open]) .regcore-skip").evaluate_all(PRESS_ALL)
    page.locator(".regcore-commands button", has_text="Reset").evaluate_all(PRESS_ALL)
    press(page, "Home")
    for cells in slides:
        page.evaluate(LAID_OUT)
        assert page.evaluate(INSPECT) == {"shown": cells, "unfit": []}
        if page.locator(".regcore-shown .regcore-question[data-open]").count():
            readings = page.locator(".regcore-shown .regcore-readings")
            before = readings.text_content()
            press(page, "ArrowRight")
            expect(readings).not_to_have_text(before)
            assert page.evaluate(INSPECT) == {"shown": cells, "unfit": []}
        if (presets := page.locator(".regcore-shown .regcore-preset:not(.mod-primary)")).count():
            readings = page.locator(".regcore-shown .regcore-readings")
            before = readings.text_content()
            tab_to(page, presets.first)
            press(page, "Enter")
            expect(readings).not_to_have_text(before)
            live += 1
        press(page, "ArrowRight")
    assert live == page.locator(".regcore-explorer:has(.regcore-preset)").count() > 0


def test_code_of_an_earlier_lesson_can_be_edited_and_run(lecture):
    page, _ = lecture
    turn_to(page, "Let us print both errors")
    expect(page.locator(".regcore-shown").get_by_text("%%lesson")).to_be_hidden()
    tab_to(page, page.locator(".regcore-shown.jp-CodeCell .cm-content"))
    expect(page.locator(".regcore-shown").get_by_text("%%lesson")).to_be_visible()
    press(page, "Control+Home", "ArrowDown")
    page.keyboard.insert_text("print(len(data.y_test), explore.__name__)\n")
    press(page, "Control+Enter")
    output = page.locator(".regcore-shown .jp-OutputArea-output")
    expect(output).to_contain_text("1000 regcore.course.explorers.overfitting")
    tab_to(page, page.locator(".regcore-shown.jp-CodeCell .cm-content"))
    press(page, "Control+z", "Control+Enter")
    expect(output).not_to_contain_text("explorers")


def test_the_notes_on_a_question_come_one_slide_early_and_stay_off_the_slides(lecture):
    page, _ = lecture
    turn_to(page, "Which model generalizes best?")
    with page.expect_popup() as opened:
        press(page, "n")
    now, following = (opened.value.locator("section").nth(n) for n in (0, 1))
    expect(now).to_contain_text("Minutes 16 to 22")
    expect(following).to_contain_text("The middle model looks like")
    number = int(page.locator(STATUS).text_content().split()[0])
    press(page, "ArrowRight")
    expect(now).to_contain_text("The middle model looks like")
    expect(page.get_by_text("The middle model looks like")).to_have_count(0)
    page.locator(".regcore-shown").get_by_role("button", name="10, 50, 200").click()
    press(page, "ArrowRight")
    expect(now.locator("h1")).to_have_text(f"Slide {number + 2}")
    opened.value.close()
