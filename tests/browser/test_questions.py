"""Questions in JupyterLab."""

import nbformat
from playwright.sync_api import expect

from tests.browser.slides import press
from tests.course.catalogue import NOTEBOOKS

LESSON = NOTEBOOKS[6]


def test_a_wrong_answer_by_keyboard_moves_the_figure_and_outlasts_a_reload(open_notebook):
    notebook = open_notebook(LESSON.name).run_all()
    page = notebook.page
    figure = notebook.explorer()
    question = page.locator(".regcore-question").first
    after = page.locator("p", has_text="the curve is almost flat")
    expect(figure).to_contain_text("largest weight 1.96")
    expect(question.get_by_role("status")).to_be_empty()
    expect(after).to_be_hidden()
    question.get_by_role("button", name="About 0.1").focus()
    press(page, "x", "Tab", "Tab", "Enter")
    expect(question.get_by_role("status")).to_contain_text("Not C. A weight of this size")
    expect(question.get_by_role("status")).to_contain_text("The answer is B.")
    expect(figure).to_contain_text("largest weight 12.6")
    expect(figure.locator(".regcore-figure")).to_be_in_viewport(ratio=0.8)
    expect(after).to_be_visible()

    notebook.command("docmanager:save")
    page.reload()
    expect(question.get_by_role("button", name="About 10,000")).to_have_attribute(
        "aria-pressed", "true"
    )
    question.get_by_role("button", name="Ask again").click()
    expect(notebook.explorer()).to_contain_text("largest weight 1.96")
    expect(question.get_by_role("status")).to_be_empty()


def test_an_exercise_runs_before_the_cells_above_it(open_notebook):
    cells = nbformat.read(NOTEBOOKS[2], 4).cells
    number, stub = next((n, c.source) for n, c in enumerate(cells) if "def my_gaussian" in c.source)
    notebook = open_notebook(NOTEBOOKS[2].name)
    expect(notebook.run(number)).to_contain_text("Not attempted yet")
    attempt = stub.replace("raise NotImplementedError", "return np.exp(x)")
    expect(notebook.run(number, attempt)).to_contain_text("first code cell, which imports np")
