"""The workbench in Jupyter: its widgets, uploads, and what a saved notebook keeps of it."""

from html import escape
from pathlib import Path
from typing import Any, Self

import anywidget
import ipywidgets
import traitlets
from IPython.display import DisplayHandle, display

from regcore.course.extensions.saving import MARK, WIDGET_VIEW
from regcore.course.live.jupyter import lifetime, output
from regcore.course.live.jupyter.dashboard import Dashboard
from regcore.course.own_data.analysis import Analysis
from regcore.course.own_data.session import Result, Session

# The Jupyter server drops the connection at a message of 10 MiB, so a file comes in pieces.
PIECE = 2_000_000
_BROWSER = Path(__file__).with_name("browser")
_NOT_RUNNING = (
    "To use the workbench, run this cell. If you opened a file here and the kernel has not been "
    "restarted since, your file and your choices come back."
)


class Panel(anywidget.AnyWidget):
    # A widget gets one script, and cannot import the file beside it.
    _esm = (_BROWSER / "panel.js").read_text("utf-8") + (
        (_BROWSER / "widget.js")
        .read_text("utf-8")
        .replace('import { Panel } from "./panel.js";', "")
    )
    _css = (_BROWSER / "panel.css").read_text("utf-8")

    status = traitlets.Dict().tag(sync=True)
    overview = traitlets.Dict().tag(sync=True)


class Workbench:
    """Show it as the last line of a cell. `analysis` is the result on show."""

    def __init__(self) -> None:
        self.session = Session()
        self.widgets: _Widgets | None = None

    @property
    def analysis(self) -> Analysis:
        return self.session.result.analysis

    def release(self) -> None:
        if self.widgets:
            self.widgets.close()
        self.widgets = None

    def take_over(self, earlier: Self) -> None:
        """Keep the student's file, their choices and the result."""
        if not self.widgets:
            self.session = earlier.session

    def __repr__(self) -> str:
        return "<Explorer: A file of your own: what was read, its paths, and the tested model.>"

    def _ipython_display_(self) -> None:
        lifetime.show(self)
        self.widgets = self.widgets or _Widgets(self.session, repr(self))
        self.widgets.display()


class _Widgets:
    """They make two outputs. The second is empty while the widgets live, and holds the latest
    result for a saved notebook. To update the first instead would take the focus from the user."""

    def __init__(self, session: Session, words: str) -> None:
        self._session = session
        self._words = words
        self.panel = Panel(status=session.status, overview=session.overview)
        self.panel.on_msg(self._received)
        self.report = ipywidgets.HTML().add_class("regcore-result")
        self.code = ipywidgets.HTML().add_class("regcore-code")
        self.box = ipywidgets.VBox().add_class("regcore-workbench")
        self._nothing = ipywidgets.Box()
        self._saved = DisplayHandle()
        self._offer: dict[str, Any] = {}
        self._content = bytearray()
        self._draw(session.result)

    def display(self) -> None:
        view = self.box._repr_mimebundle_()[WIDGET_VIEW]
        data = {"text/plain": self._words, "text/markdown": f"*{_NOT_RUNNING}*", WIDGET_VIEW: view}
        display(data, metadata={MARK: True}, raw=True)
        self._save(self._saved.display)

    def close(self) -> None:
        self._dashboard.close()
        lifetime.close([self.box, self._nothing])

    def _draw(self, result: Result) -> None:
        self._result = result
        self._dashboard = Dashboard(result.explorer)
        self.report.value = result.report
        self.code.value = result.code
        self.box.children = [self.panel, self.report, self._dashboard.box, self.code]

    def _save(self, publish: Any) -> None:
        data, metadata = output.bundle(self._words, self._result.explorer, self._nothing)
        picture = ""
        if "image/png" in data:
            alt = escape(self._result.explorer.alt)
            picture = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{alt}">'
        html = self._result.report + picture + self._result.code
        publish(data | {"text/html": html}, metadata=metadata, raw=True)

    def _show(self) -> None:
        if self._session.result is not self._result:
            earlier = self._dashboard
            self._draw(self._session.result)
            earlier.close()
            self._save(self._saved.update)
        with self.panel.hold_sync():
            self.panel.overview = self._session.overview
            self.panel.status = self._session.status

    def _received(self, _widget: Any, message: Any, buffers: Any) -> None:
        self._session.show = self._show
        self._session.attempt(self._answer, message, buffers)

    def _answer(self, message: Any, buffers: Any) -> None:
        if message["kind"] == "piece":
            if message["ticket"] == self._offer.get("ticket"):
                self._content += buffers[0]
                self._continue_upload()
            return
        self._offer = {}
        self._content = bytearray()
        self._session.receive(message)
        if message["kind"] == "offer":
            self._offer = message
            self._continue_upload()

    def _continue_upload(self) -> None:
        name = self._offer["name"]
        size = self._offer["size"]
        start = len(self._content)
        if start < size:
            self._session.tell(f"Uploading {name}: {start / size:.0%}", "busy")
            self.panel.send({"ticket": self._offer["ticket"], "start": start, "end": start + PIECE})
        else:
            content = bytes(self._content)
            self._offer = {}
            self._content = bytearray()
            self._session.receive({"kind": "file", "name": name}, content)
