"""Runs in the kernel while a handout is made, and shows explorers as pictures."""

import base64
from collections.abc import Sequence
from html import escape
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from regcore.course.live import Explorer
from regcore.course.live.export import still
from regcore.course.live.view import view_of


def show_with(names: Sequence[str]) -> None:
    """From now on, picture an explorer as it opens, and then at those presets that are named."""

    def show(explorer: Explorer) -> None:
        if isinstance(explorer.error, NotImplementedError):  # it waits for an exercise
            return
        opening = explorer.values
        presets = [explorer.presets[n] for n in dict.fromkeys(names) if n in explorer.presets]
        for values in [opening, *(preset for preset in presets if preset != opening)]:
            publish_display_data({"text/html": _figure(explorer.set(**values))})
        explorer.set(**opening)

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Explorer, show)


def _figure(explorer: Explorer) -> str:
    if explorer.error:
        raise explorer.error
    view = view_of(explorer)
    picture = f"data:image/png;base64,{base64.b64encode(still(view)).decode()}"
    preset = f"<b>{escape(view.preset)}.</b> " if view.preset else ""
    caption = "<br>".join(filter(None, [preset + escape(view.settings), escape(view.outcome)]))
    image = f'<img src="{picture}" alt="{escape(view.alt)}">'
    return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"
