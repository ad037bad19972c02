"""Every kind of control, worked with real keys as a student with no mouse would."""

import pytest
from playwright.sync_api import expect

FOCUSED = """() => {
    const node = document.activeElement;
    if (!node.closest(".jp-OutputArea-output")) return null;
    const kind = node.getAttribute("role") ?? node.type ?? node.localName;
    return {kind, name: node.ariaLabel ?? node.textContent, value: node.value};
}"""
CELLS = """() => jupyterapp.shell.currentWidget.model.toJSON().cells
    .map(cell => [cell.cell_type, cell.source])"""
# JupyterLab's commands for Markdown, cut, delete, and a new cell above and below.
LETTERS = "mxddab"
STOPS = ":is(button, input, select, [tabindex='0']):visible"


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        ("choosing_lambda.cross_validation()", {"submit", "checkbox", "application"}),
        ("support_vector_machines.playground()", {"slider", "submit", "text", "application"}),
        ("your_own_data.Workbench()", {"submit", "text", "select-one", "application"}),
    ],
)
def test_tab_passes_every_control_and_no_letter_reaches_jupyterlab(scratch, source, kinds):
    notebook = scratch(source)
    page = notebook.page
    seen = set()
    notebook.explorer()
    before = page.evaluate(CELLS)
    page.locator(".jp-OutputArea-output").locator(STOPS).first.focus()
    for _ in range(200):
        if not (control := page.evaluate(FOCUSED)):
            break
        seen.add(control["kind"])
        page.keyboard.type(LETTERS)
        if control["kind"] == "text":
            assert LETTERS in page.evaluate(FOCUSED)["value"]
        assert page.evaluate(CELLS) == before, control
        notebook.wait_until_idle()
        assert page.evaluate(FOCUSED), f"the focus was lost at {control}"
        page.keyboard.press("Tab")
    else:
        pytest.fail(f"Tab is trapped at {control}")
    assert seen >= kinds


def test_a_button_that_turns_itself_off_keeps_the_focus(scratch):
    clear = scratch("support_vector_machines.playground()").explorer().get_by_text("Clear")
    clear.press("Enter")
    expect(clear).to_be_disabled()
    expect(clear).to_be_focused()
