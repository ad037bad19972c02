import os
import shutil

import pytest

from tests.browser.lab import CHROMIUM, jupyterlab
from tests.course.catalogue import NOTEBOOKS


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the lessons, for the browser to run and save."""
    folder = tmp_path_factory.mktemp("lessons")
    for path in NOTEBOOKS:
        shutil.copy(path, folder)
    return folder


@pytest.fixture(scope="module")
def chromium_installed():
    if not CHROMIUM:
        outcome = pytest.fail if os.environ.get("REGCORE_REQUIRE_BROWSER") else pytest.skip
        outcome("the browser tests need `chromium` on the PATH")


@pytest.fixture(scope="module")
def lab(chromium_installed, folder):
    with jupyterlab(folder) as open_notebook:
        yield open_notebook


@pytest.fixture
def open_notebook(lab):
    """Each test gets fresh kernels, and leaves none behind."""
    opened = []

    def open_and_remember(name, workspace=""):
        opened.append(lab(name, workspace))
        return opened[-1]

    yield open_and_remember
    for notebook in opened:
        if not notebook.page.is_closed():
            notebook.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
            notebook.page.close()
