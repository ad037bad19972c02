"""The widget that shows frames. All that belongs to one frame travels in one message."""

from pathlib import Path

import anywidget
import traitlets


class Picture(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

    size = traitlets.List(traitlets.Int()).tag(sync=True)
    frame = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    readings = traitlets.List(traitlets.List(traitlets.Unicode())).tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    # What the last button or click did, where the picture cannot show it.
    note = traitlets.Unicode().tag(sync=True)
    # The panels that take drags: left, bottom, width and height, as shares of the picture.
    pads = traitlets.List(traitlets.List(traitlets.Float())).tag(sync=True)
    # The latest drag: the pad's number, then how far across and how far up it, from 0 to 1.
    pointer = traitlets.List(traitlets.Float()).tag(sync=True)
    # The panel that takes clicks, if any, laid out like a pad. Each click is a message of its own,
    # {"across": …, "up": …}, because changes to a trait are merged while the kernel is busy.
    board = traitlets.List(traitlets.Float()).tag(sync=True)
