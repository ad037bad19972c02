"""A handout in JupyterLite, from the upload to the download."""

from playwright.sync_api import expect

from tests.browser.homework import assert_full_marks, set_for_two, work_through
from tests.browser.lab import Notebook


def test_a_handout_done_in_the_web_edition_earns_its_marks(visit, tmp_path):
    course, typed = set_for_two(tmp_path)
    page = visit("lab/lab/index.html", viewport={"width": 1366, "height": 768})
    page.set_default_timeout(180_000)
    page.locator(".jp-DirListing-item").first.wait_for()
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(course / "release" / "hw" / "hw.ipynb")
    page.locator(".jp-DirListing-item", has_text="hw.ipynb").dblclick()
    notebook = Notebook(page, timeout=180_000)
    expect(page.get_by_text("Select Kernel")).to_have_count(0)
    work_through(notebook, typed)
    with page.expect_download() as download:
        notebook.command("docmanager:download")
    download.value.save_as(tmp_path / "hw (1).ipynb")
    assert_full_marks(course, tmp_path / "hw (1).ipynb")
