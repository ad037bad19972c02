"""The widgets of one explorer. They hold no state of their own: they report to it and mirror it."""

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np

from regcore.course.live import encoding
from regcore.course.live.panel import Panel
from regcore.course.live.picture import Picture
from regcore.course.live.sheet import DENSITY

if TYPE_CHECKING:
    from regcore.course.live.explorer import Explorer


class Dashboard:
    """Controls come above the picture and messages below, so that nothing moves under the mouse."""

    def __init__(self, explorer: "Explorer") -> None:
        self._explorer = explorer
        self._mirroring = False
        self._pads = [p for p in explorer._sheet._panels if p.x.control or p.y.control]
        width, height = explorer._picture.size  # once it is painted, the panels have their places
        self.picture = Picture(
            size=[width // DENSITY, height // DENSITY],
            pads=[_box(panel) for panel in self._pads],
            board=_box(explorer._board) if explorer._board else [],
        )
        self.picture.observe(self._dragged, "pointer")
        self.picture.on_msg(self._received)
        self.controls = {name: control._widget() for name, control in explorer.controls.items()}
        for name, widget in self.controls.items():
            widget.observe(partial(self._moved, name), "value")
        self.buttons: dict[str, Any] = {}
        for name in explorer.presets:
            self._add_button(name, partial(explorer.preset, name)).add_class("regcore-preset")
        if explorer._resample:
            self._add_button("New sample", explorer.new_sample)
        self._add_button("Reset", explorer.reset)
        self.mirror()
        controls = ipywidgets.GridBox(list(self.controls.values())).add_class("regcore-controls")
        buttons = ipywidgets.HBox(list(self.buttons.values())).add_class("regcore-buttons")
        rows = [controls, buttons]
        if tools := explorer._tools():
            rows.append(ipywidgets.HBox(tools).add_class("regcore-buttons"))
        self.box = ipywidgets.VBox([*rows, self.picture]).add_class("regcore-explorer")

    def mirror(self) -> None:
        """Show the explorer's present state, the picture first."""
        explorer, values = self._explorer, self._explorer.values
        with self.picture.hold_sync():
            self.picture.frame = encoding.frame(explorer._picture)
            self.picture.readings = [list(pair) for pair in explorer._worded_readings()]
            self.picture.message = explorer._message()
            self.picture.note = explorer._note
            self.picture.alt = explorer._alt_text()
        self._mirroring = True
        try:
            for name, widget in self.controls.items():
                widget.value = values[name]
                widget.disabled = not explorer.controls[name].applies(values)
        finally:
            self._mirroring = False
        for name, preset in explorer.presets.items():
            self.buttons[name].button_style = "primary" if preset == values else ""

    def _add_button(self, name: str, action: Any) -> Any:
        self.buttons[name] = ipywidgets.Button(description=name)
        self.buttons[name].on_click(lambda _: action())
        return self.buttons[name]

    def _moved(self, name: str, change: Any) -> None:
        if not self._mirroring:
            self._explorer.set(**{name: change.new})

    def _received(self, _widget: Any, message: Any, _buffers: Any) -> None:
        if "download" in message:
            self.picture.send(message, [self._explorer._sheet._export(message["download"])])
        else:
            self._explorer._clicked(message["across"], message["up"])

    def _dragged(self, change: Any) -> None:
        """Move each slider that the panel's axes name to its value nearest the pointer."""
        number, across, up = change.new[:3]
        panel, values = self._pads[int(number)], {}
        for axis, share in ((panel.x, across), (panel.y, up)):
            if axis.control and not self.controls[axis.control].disabled:
                options = self._explorer.controls[axis.control].options
                distances = np.abs(axis.place(options) - np.interp(share, (0, 1), axis.limits))
                values[axis.control] = options[int(distances.argmin())]
        if not values.items() <= self._explorer.values.items():
            self._explorer.set(**values)


def _box(panel: Panel) -> list[float]:
    return [float(edge) for edge in panel._ax.get_position().bounds]
