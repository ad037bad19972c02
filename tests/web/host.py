"""The built web edition, served under a sub-path as a static host would, and its live figures."""

import contextlib
import os
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from regcore.course.lessons.notebook_files import read
from tests.browser.lab import REVEAL
from tests.course.catalogue import EXPLORERS, NOTEBOOKS, ROOT

SITE = Path(os.environ.get("REGCORE_SITE", ROOT / "_site"))
SUB_PATH = "/some/course/"


class Host(ThreadingHTTPServer):
    """`sent` lists the files sent. `files` maps part of a name to another file, or None."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent, self.files = [], {}


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = path.partition("?")[0].removeprefix(SUB_PATH)
        changed = (new for words, new in self.server.files.items() if words in name)
        file = next(changed, SITE / name.lstrip("/"))
        return str(file) if file and path.startswith(SUB_PATH) else ""

    def copyfile(self, source, destination):
        self.server.sent.append(Path(source.name))
        with contextlib.suppress(ConnectionError):  # the page has closed
            super().copyfile(source, destination)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosted():
    if not (SITE / "lab").is_dir():
        raise FileNotFoundError(f"there is no web edition in {SITE}; run `make site` first")
    with Host() as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            yield host
        finally:
            host.shutdown()


def figures_of(name):
    """An explorer that only an exercise drives is not on the page, and is run in JupyterLite."""
    cells = [cell for path in NOTEBOOKS if path.stem == name for cell in read(path).cells]
    code = "".join(c.source for c in cells if "live-only" not in c.metadata.get("tags", ()))
    called = set(re.findall(r"explore\.(\w+)\(", code))
    return sorted(figure for figure in called if f"{name[3:]}.{figure}" in EXPLORERS)


def alive(page, name):
    """The figure, scrolled into view with its first live picture showing."""
    gallery = page.locator(f"#figure-{name}")
    gallery.scroll_into_view_if_needed()
    expect(gallery.locator("[data-frame]")).to_be_attached(timeout=90_000)
    gallery.evaluate(REVEAL)
    return gallery


def typeset(page):
    page.evaluate("() => new Promise(done => MathJax.Hub.Queue(done))")
