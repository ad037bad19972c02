"""The web edition's figures against the floor in JupyterLab, and its start against a bare page."""

import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from tests.course.catalogue import NOTEBOOKS
from tests.web.host import SITE, alive, figures_of, hosted, typeset
from tools.benchmarks import controls
from tools.benchmarks.stage import FLOOR, Stage, stage

RIDGE, ROUNDS = "ridge_regression.shrinkage", 5
BARE = """<script type="module">
const code = `const {{loadPyodide}} = await import("{python}/pyodide.mjs");
const pyodide = await loadPyodide({{lockFileURL: "{live}/pyodide-lock.json", packages: ["numpy"]}});
pyodide.runPython("import numpy");
postMessage(1)`;
const address = URL.createObjectURL(new Blob([code], {{type: "text/javascript"}}));
const worker = new Worker(address, {{type: "module"}});
worker.onmessage = () => (document.body.dataset.frame = 1);
</script>"""
# Scroll through the whole page, while its figures come alive, and note the time between frames.
SCROLL = """async () => {
    const gaps = [];
    for (let last = performance.now(); scrollY + innerHeight < document.body.scrollHeight - 2; ) {
        scrollBy(0, 20);
        await new Promise(requestAnimationFrame);
        gaps.push(-last + (last = performance.now()));
    }
    return gaps;
}"""


def page_of(title):
    (path,) = (path for path in NOTEBOOKS if path.stem[3:] == title.partition(".")[0])
    return f"{path.stem}.html"


class WebStage(Stage):
    def __init__(self, page, url):
        self.page, self._url, self._moves = page, url, 0

    def show_explorer(self, title, setting):
        self.page.goto(self._url + page_of(title))
        self._name = title.partition(".")[2]
        typeset(self.page)
        self.output = alive(self.page, self._name)
        self.set(setting)

    def set(self, setting):
        # Python answers in turn, so this also waits for the neighbouring figures to be built.
        before = self.output.locator("[data-frame]").get_attribute("data-frame")
        address = f"figure-{self._name}?{urlencode(setting)}&"
        self.page.evaluate("address => { location.hash = address }", address + "&" * int(before))
        self.output.locator(f"[data-frame]:not([data-frame='{before}'])").wait_for()
        self.rest(400)

    def rest(self, milliseconds):
        self.page.wait_for_timeout(milliseconds)


def cold_start(browser, host, name):
    """Seconds to the first live picture, and the megabytes fetched, with nothing cached."""
    host.sent.clear()
    page, start = browser.new_page(), time.perf_counter()
    page.goto(host.url + name, wait_until="commit")
    page.locator("[data-frame]").first.wait_for(state="attached")
    outcome = time.perf_counter() - start, sum(path.stat().st_size for path in host.sent) / 1e6
    page.close()
    return outcome


def starts(browser, host):
    (python,), live = (
        SITE.glob("python-*"),
        max(SITE.glob("live-*"), key=lambda p: p.stat().st_mtime),
    )
    with tempfile.TemporaryDirectory() as folder:
        host.files["bare.html"] = bare = Path(folder, "bare.html")
        bare.write_text(
            BARE.format(python=host.url + python.name, live=host.url + live.name), "utf-8"
        )
        names = ["bare.html", "index.html", page_of(RIDGE)]
        runs = [[cold_start(browser, host, name) for name in names] for _ in range(ROUNDS)]
    medians = [statistics.median(run[n][0] for run in runs) for n in range(len(names))]
    for name, seconds, (_, size) in zip(names, medians, runs[0], strict=True):
        print(f"{seconds:5.1f} s {seconds / medians[0]:5.2f} × bare {size:5.1f} MB  {name}")


def scrolling(page, host):
    for moment, wait in (("from the start", lambda _: None), ("once typeset", typeset)):
        page.goto(host.url + page_of(RIDGE))
        wait(page)
        gaps = page.evaluate(SCROLL)
        slow = sum(gap > 100 for gap in gaps)
        print(
            f"scrolling {moment}: {slow} of {len(gaps)} frames over 100 ms, at most {max(gaps):.0f}"
        )


def main():
    with hosted() as host, stage() as lab:
        browser = lab.page.context.browser
        starts(browser, host)
        web = WebStage(browser.new_page(viewport={"width": 1366, "height": 768}), host.url)
        scrolling(web.page, host)
        web.show_explorer(RIDGE, {})
        lab.show(FLOOR)
        turns = [[[side.move() for _ in range(15)] for side in (web, lab)] for _ in range(ROUNDS)]
        ours, floor = (statistics.median(t for turn in turns for t in turn[n]) for n in (0, 1))
        print(f"{ours:5.0f} ms {ours / floor:5.2f} × floor  LESSON 06's λ")
        titles = [f"{p.stem[3:]}.{name}" for p in NOTEBOOKS for name in figures_of(p.stem)]
        controls.measure(titles, web, lab, repeats=1)
