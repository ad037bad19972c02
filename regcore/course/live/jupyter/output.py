"""A cell's output: the widgets where they can run, and everywhere else a picture or the text."""

import base64
from typing import Any

from regcore.course.extensions.saving import MARK, WIDGET_VIEW
from regcore.course.failures import IN_BROWSER
from regcore.course.live.jupyter import lifetime
from regcore.course.live.jupyter.asking import Asking, Data
from regcore.course.live.scene import WIDTH, pack
from regcore.course.live.state import State
from regcore.course.live.view import View, view_of

# JupyterLite has no matplotlib. extensions/web_work paints this when it saves the notebook.
SCENE = "application/vnd.regcore.scene"
_TO_RUN = "For the controls, choose Run ▸ Run All Cells."


def bundle(text: str, state: State, widget: Any) -> tuple[Data, dict[str, Any]]:
    above = lifetime.last_shown()
    if isinstance(above, Asking):
        above.figure_data = lambda: _data(text, state, widget)
    metadata = {MARK: True, "image/png": {"width": WIDTH, "alt": state.alt}}
    return _data(text, state, widget), metadata


def _data(text: str, state: State, widget: Any) -> Data:
    data = {"text/plain": text, WIDGET_VIEW: widget._repr_mimebundle_()[WIDGET_VIEW]}
    view = _pictured(state)
    caption = f"Still picture at {view.settings}. {_TO_RUN}" if state.controls else ""
    if IN_BROWSER:
        data[SCENE] = base64.b64encode(_scene(view, caption)).decode()
    else:
        from regcore.course.live.export import still

        data["image/png"] = base64.b64encode(still(view, view.outcome, caption)).decode()
    return data


def _pictured(state: State) -> View:
    preset = state.still
    if not preset:
        return view_of(state)
    view = view_of(state.preset(preset))
    state.reset()
    state.still = preset
    return view


def _scene(view: View, caption: str) -> bytes:
    """What browser/still.js takes."""
    scene = {
        "backdrop": view.backdrop,
        "layers": view.layers,
        "captions": [view.outcome, caption],
        "width": WIDTH,
    }
    return pack(scene)
