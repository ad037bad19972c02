import re

import pytest

from regcore.course.cli import main
from tests.browser.lab import chromium

FAULTS = """() => [
    ...document.querySelectorAll("merror, .math-core-error"),
    ...[...document.images].filter(image => !image.naturalWidth),
    ...[...document.querySelectorAll("img, pre, table, math")].filter(
        part => part.getBoundingClientRect().right > document.body.getBoundingClientRect().right + 1
    ),
].map(part => part.outerHTML.slice(0, 200))"""


@pytest.mark.usefixtures("chromium_installed")
def test_a_handout_typesets_its_math_with_no_request_and_prints_on_many_pages(tmp_path):
    file = tmp_path / "handout.html"
    requests = []
    main(["handout", "12", str(file)])
    with chromium() as visit:
        page = visit("about:blank")
        page.on("request", lambda request: requests.append(request.url))
        page.emulate_media(media="print")
        page.goto(file.as_uri())
        assert page.locator("math").count() > 100
        assert "$" not in page.locator("body").inner_text()
        assert page.evaluate("async () => [...await document.fonts.ready][0].status") == "loaded"
        assert page.evaluate(FAULTS) == []
        assert 5 < len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) < 15
    assert set(requests) - {"about:blank"} == {file.as_uri()}
