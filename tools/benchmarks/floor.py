"""The least that a slider can cost: a widget to which the kernel echoes a number."""

import anywidget
import ipywidgets
import traitlets

from regcore.course.explorers._shared import wave
from regcore.course.live.jupyter.dashboard import widget_for


class Echo(anywidget.AnyWidget):
    _esm = """export default {
        render({model, el}) {
            const show = () => (el.textContent = el.dataset.frame = model.get("number"));
            model.on("change:number", show);
            show();
        },
    };"""
    number = traitlets.Int().tag(sync=True)


def floor():
    slider = widget_for(wave.lam_slider(0))
    echo = Echo()
    slider.layout.width = "900px"
    slider.observe(lambda change: setattr(echo, "number", change.new), "index")
    return ipywidgets.VBox([slider, echo])
