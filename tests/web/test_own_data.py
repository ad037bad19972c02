"""A reader's own file, on lesson 16's page and in JupyterLite."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Notebook
from tests.browser.workbench import Bench, write_visits
from tests.web.test_pages import SERIOUS

LESSON = "16_your_own_data"


def on_the_page(visit):
    page = visit(f"{LESSON}.html", viewport={"width": 1366, "height": 768})
    page.locator("#workbench").scroll_into_view_if_needed()
    return page


def fetched(host, name):
    return any(name in path.name for path in host.sent)


def refuses_a_large_file(bench, folder):
    (folder / "large.csv").write_bytes(b"1,2\n" * 2_500_001)
    bench.upload(folder / "large.csv")
    bench.says("over the limit of 10 MB")


def test_a_page_reads_a_csv_file_and_only_a_workbook_fetches_calamine(visit, host, tmp_path):
    host.sent.clear()
    bench = Bench(on_the_page(visit))
    requests = []
    bench.says("up to 10 MB")
    bench.page.context.on("request", requests.append)
    bench.drop(path := write_visits(tmp_path / "visits.csv"))
    bench.analyzes_visits(path)
    assert not fetched(host, "calamine")
    for name in ("visits.xlsx", "visits.ods"):
        bench.upload(path := write_visits(tmp_path / name))
        bench.analyzes_visits(path)
    assert fetched(host, "calamine")
    assert {request.method for request in requests} == {"GET"}
    assert [r.url for r in requests if not r.url.endswith((".whl", ".png"))] == []

    bench.button("Underfitted").click()
    expect(bench.button("Underfitted")).to_have_attribute("aria-pressed", "true")
    refuses_a_large_file(bench, tmp_path)
    (tmp_path / "cut.xlsx").write_bytes((tmp_path / "visits.xlsx").read_bytes()[:3000])
    bench.upload(tmp_path / "cut.xlsx")
    bench.says("damaged")
    bench.control("target").select_option(label="room")
    bench.shows(path, "room", missing={"rooms": {999: True}})


def test_on_a_page_it_suits_keys_a_phone_and_a_screen_reader(visit, axe, tmp_path):
    bench = Bench(on_the_page(visit))
    bench.upload(path := write_visits(tmp_path / "visits.csv"))
    bench.is_corrected_with_keys_alone(path)
    bench.page.add_script_tag(path=axe)
    assert bench.page.evaluate(SERIOUS) == []
    bench.fits_a_phone()


def test_a_page_that_cannot_fetch_calamine_says_so_and_still_reads_text(visit, host, tmp_path):
    host.files["calamine"] = None
    bench = Bench(on_the_page(visit))
    bench.upload(write_visits(tmp_path / "visits.xlsx"))
    bench.says("could not be loaded")
    bench.upload(path := write_visits(tmp_path / "visits.csv"))
    bench.analyzes_visits(path)


def test_the_lesson_has_a_table_of_contents_in_jupyterlite(visit):
    page = visit(f"lab/lab/index.html?path={LESSON}.ipynb")
    page.locator(".jp-Notebook .jp-Cell").first.wait_for(timeout=60_000)
    page.evaluate("() => jupyterapp.commands.execute('toc:show-panel')")
    expect(page.locator(".jp-tocItem", has_text="Your turn").first).to_be_visible()


@pytest.fixture
def lite(visit):
    page = visit(f"lab/lab/index.html?path={LESSON}.ipynb", viewport={"width": 1366, "height": 768})
    notebook = Notebook(page, timeout=180_000)
    source = "from regcore.course.explorers import your_own_data\nyour_own_data.Workbench()"
    notebook.load([nbformat.v4.new_code_cell(source)])
    return notebook.run_all()


def test_jupyterlite_reads_a_csv_file_and_a_workbook_and_keeps_the_result(lite, tmp_path):
    bench = Bench(lite.page)
    for name in ("visits.csv", "visits.xlsx"):
        bench.upload(path := write_visits(tmp_path / name))
        bench.analyzes_visits(path)
    refuses_a_large_file(bench, tmp_path)
    lite.command("docmanager:save")
    lite.page.reload()
    expect(lite.page.get_by_text("visits.xlsx: 120 rows")).to_be_visible(timeout=180_000)
    bench.keeps_the_result_in_a_new_kernel(Notebook(lite.page, 180_000), "visits.xlsx: 120 rows")
