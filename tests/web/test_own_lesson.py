"""An instructor's notebook, published with a plan, is as live as one of ours."""

import re

import pytest
from playwright.sync_api import expect

from regcore.course.cli import main
from tests.browser.lab import Notebook
from tests.course.own_lesson import write_own_lesson
from tests.web.host import SLOW, alive, dead_links, hosted, write


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    plan = write_own_lesson(folder)
    plan.write_text(f"{plan.read_text('utf-8')}\n07 5 Comparing two models fold by fold", "utf-8")
    main(["site", "--live", "--plan", str(plan), str(folder / "site")])
    return folder / "site"


@pytest.fixture(scope="module")
def host(site):
    with hosted(site) as host:
        yield host


def test_its_figure_is_live_and_its_question_and_exercise_are_scored(visit, site):
    assert dead_links(site) == []
    page = visit("steps.html")
    expect(page.locator("main")).not_to_contain_text(re.compile("Run All|answer=|def solution"))
    page.get_by_role("button", name="About 0.8").click()
    expect(alive(page, "staircase")).to_contain_text("training error 0.810")
    exercise = page.locator("#exercise-no_intercept")
    solve = "np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)"
    write(exercise, f"def my_weights(X, y, lam):\n    return {solve}")
    expect(exercise).to_contain_text("✓ Right.", timeout=SLOW)
    expect(page.locator("#score")).to_contain_text("1 of 1 questions right")
    expect(page.locator("#score")).to_contain_text("1 of 1 exercises")


def test_a_part_of_a_lesson_runs_in_jupyterlite_with_no_dialog_and_no_false_news(visit):
    page = visit("lab/lab/index.html?path=07_choosing_lambda.ipynb")
    Notebook(page, timeout=180_000).run_all()
    expect(page.locator(".jp-OutputArea-output")).to_have_text([re.compile("0.027 ± 0.010")])
    expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
