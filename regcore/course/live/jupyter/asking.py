"""The widget of a question."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from regcore.course.extensions.saving import MARK, WIDGET_VIEW
from regcore.course.live.jupyter import lifetime
from regcore.course.live.scripts import PAINTER, joined

_HERE = Path(__file__).parent


class Asking(anywidget.AnyWidget):
    """It sends a message at each press of a choice, with `answered` false for "Ask again"."""

    _esm = joined([PAINTER / "data.js", PAINTER / "question.js", _HERE / "asking.js"])
    _css = joined([PAINTER / "question.css"])

    about = traitlets.Dict().tag(sync=True)
    chosen = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    def bundle(self, text: str, html: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget where it can run, and everywhere else the same as text."""
        lifetime.show(self)
        view = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        return {"text/plain": text, "text/html": html, WIDGET_VIEW: view}, {MARK: True}

    def release(self) -> None:
        lifetime.close([self])

    def take_over(self, earlier: Any) -> None:
        """Running the cell again asks again."""
