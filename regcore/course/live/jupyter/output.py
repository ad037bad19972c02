"""A cell's output: the widgets where they can run, and everywhere else a picture or the text."""

import base64
from typing import Any

from regcore.course.extensions.saving import MARK, WIDGET_VIEW
from regcore.course.failures import IN_BROWSER
from regcore.course.live.scene import WIDTH
from regcore.course.live.state import State
from regcore.course.live.view import View, view_of

_TO_RUN = "For the controls, choose Run ▸ Run All Cells."


def bundle(text: str, state: State, widget: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    data = {"text/plain": text, WIDGET_VIEW: widget._repr_mimebundle_()[WIDGET_VIEW]}
    if IN_BROWSER:  # it has no matplotlib
        return data | {"text/markdown": "*To see this figure, choose Run ▸ Run All Cells.*"}, {
            MARK: True
        }
    from regcore.course.live.export import still

    view = _pictured(state)
    caption = [f"Still picture at {view.settings}.", _TO_RUN] if state.controls else []
    data["image/png"] = base64.b64encode(still(view, view.outcome, " ".join(caption))).decode()
    return data, {MARK: True, "image/png": {"width": WIDTH, "alt": state.alt}}


def _pictured(state: State) -> View:
    if not (preset := state.still):
        return view_of(state)
    view = view_of(state.preset(preset))
    state.reset().still = preset
    return view
