"""Reading a running slide show."""

import re

import nbformat
import pytest

STATUS = ".regcore-show-bar [role=status]"
# The cells on show, and whatever of them is outside the window, cut off or in need of scrolling.
INSPECT = """() => {
    const cells = jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.node);
    const shown = cells.filter(cell => cell.offsetHeight > 0);
    const outside = cell => {
        const box = cell.getBoundingClientRect();
        return box.top < 0 || box.bottom > innerHeight || box.left < 0 || box.right > innerWidth;
    };
    const parts = ".cm-scroller, .jp-RenderedHTMLCommon, .jp-OutputArea-output, .regcore-readings";
    const TEXT = ".jp-RenderedMarkdown :is(p, li, td, th), .regcore-question :is(p, button)";
    const tooWide = part => part.scrollWidth > part.clientWidth + 2;
    const cutOff = cell => [...cell.querySelectorAll(parts)].some(tooWide);
    const frame = document.querySelector(".regcore-show .jp-WindowedPanel-outer");
    const scrolls = frame.scrollHeight > frame.clientHeight + 2;
    const text = shown.flatMap(cell => [...cell.querySelectorAll(TEXT)]);
    const small = text.filter(node => parseFloat(getComputedStyle(node).fontSize) < 28);
    const headings = [frame.querySelector(".regcore-show-heading"),
        shown[0]?.querySelector(".jp-RenderedMarkdown > :is(h1, h2, h3):first-child")];
    const headed = headings.filter(heading => heading?.textContent).length === 1;
    return {
        shown: shown.map(cell => cells.indexOf(cell)),
        unfit: shown.filter(cell => scrolls || outside(cell) || cutOff(cell)).map(c => c.innerText)
            .concat(small.map(node => `small: ${node.innerText}`), headed ? [] : "no heading"),
    };
}"""


def slides_of(path):
    slides = []
    for index, cell in enumerate(nbformat.read(path, 4).cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        if kind == "slide":
            slides.append([])
        if kind not in ("skip", "notes"):
            slides[-1].append(index)
    return slides


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, element):
    for _ in range(20):
        press(page, "Tab")
        if element.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {element}")


def await_slide(page, cells):
    page.wait_for_function(f"cells => String(({INSPECT})().shown) === String(cells)", arg=cells)


def await_the_show(page):
    """Wait until the notebook has run, which is when only the slide's number is in the corner."""
    page.locator(STATUS).filter(has_text=re.compile(r"^\d+ / \d+$")).wait_for()
