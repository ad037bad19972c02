"""The pages in Firefox and WebKit."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.drivers import PAINTED, firefox, webkit
from tests.browser.lab import AUDIT
from tests.web.host import SITE
from tests.web.test_pages import CUT_OFF, LESSONS


@pytest.fixture(scope="module", params=[firefox, webkit])
def other(request):
    with request.param() as browser:
        browser.set_window_size(1200, 900)
        yield browser


def until(browser, condition):
    return WebDriverWait(browser, 120, 0.1).until(lambda _: condition())


def shown(browser, figure):
    browser.execute_script("arguments[0].scrollIntoView()", figure)
    until(browser, lambda: figure.find_elements(By.CSS_SELECTOR, "[data-frame]"))
    return figure


@pytest.mark.sweep
@pytest.mark.parametrize("name", LESSONS)
def test_every_figure_is_painted_and_laid_out_and_no_formula_is_cut_off(host, other, name):
    other.get(f"{host.url}{name}.html")
    for figure in other.find_elements(By.TAG_NAME, "regcore-figure"):
        assert other.execute_script(f"return ({AUDIT}\n)(arguments[0])", shown(other, figure)) == []
    assert other.execute_script(f"return ({CUT_OFF})()") == []


def test_a_link_a_key_and_a_setting_that_needs_python(host, other):
    other.get(f"{host.url}06_ridge_regression.html#figure-shrinkage?lam=1.6")
    figure = shown(other, other.find_element(By.ID, "figure-shrinkage"))
    figure.find_element(By.TAG_NAME, "input").send_keys(Keys.ARROW_RIGHT)
    until(other, lambda: "largest weight 0.476" in figure.text)
    assert other.execute_script(PAINTED, figure) > 5000
    figure.find_element(By.XPATH, ".//button[.='New sample']").send_keys(Keys.ENTER)
    until(other, lambda: other.current_url.endswith("lam=2.0&D=70&s=0.4&seed=1"))
    assert "largest weight 0.476" not in figure.text


def test_a_figures_own_page_works_from_a_disk(other):
    other.get((SITE / "figures" / "06-shrinkage.html").as_uri())
    figure = shown(other, other.find_element(By.ID, "figure-shrinkage"))
    figure.find_element(By.XPATH, ".//button[.='Regularized']").send_keys(Keys.ENTER)
    until(other, lambda: "largest weight 0.476" in figure.text)
