"""Runs in a lesson's kernel while the site is built, and shows explorers as pictures of presets."""

import itertools
from html import escape
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from regcore.course.exercises import Verdict
from regcore.course.live import Explorer
from regcore.course.live.export import still
from regcore.course.live.scene import WIDTH
from regcore.course.live.view import view_of

__all__: list[str] = []

# live/workbench.js fills it.
_WORKBENCH = (
    '<div class="regcore-workbench" id="workbench">'
    "<p>The workbench appears here once the page's scripts have loaded.</p></div>"
)


def install(lesson: str) -> None:
    numbers = itertools.count(1)

    def show(explorer: Explorer) -> None:
        if not isinstance(explorer.error, NotImplementedError):
            publish_display_data({"text/html": _gallery(explorer, f"{lesson}-{next(numbers)}")})

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Explorer, show)
    shell.display_formatter.ipython_display_formatter.for_type_by_name(
        "regcore.course.own_data.workbench",
        "Workbench",
        lambda _: publish_display_data({"text/html": _WORKBENCH}),
    )
    # Nobody can make an attempt on a page, so the solution does not wait for one.
    html = shell.display_formatter.formatters["text/html"]
    html.for_type(Verdict, lambda verdict: verdict.html(with_solution=True))


def _gallery(explorer: Explorer, name: str) -> str:
    """Radio buttons choose the picture, so that it works without JavaScript."""
    states, opening = dict(explorer.presets), explorer.values
    if opening not in states.values():
        states = {"At the start": opening} | states
    figures = []
    for number, (label, values) in enumerate(states.items()):
        chosen = " checked" if values == opening else ""
        button = f'<input type="radio" name="{name}" id="{name}-{number}"{chosen}>'
        button += f'<label for="{name}-{number}">{escape(label)}</label>'
        figure = _figure(explorer.set(**values), label, Path("figures", f"{name}-{number}.png"))
        figures.append(button + figure if explorer.controls else figure)
    explorer.set(**opening)
    return f'<div class="gallery">{"".join(figures)}</div>'


def _figure(explorer: Explorer, label: str, path: Path) -> str:
    if explorer.error:
        raise explorer.error
    path.parent.mkdir(exist_ok=True)
    view = view_of(explorer)
    path.write_bytes(still(view))
    heading = f"<b>{escape(label)}.</b> {escape(view.settings)}<br>" if view.settings else ""
    size = f'width="{WIDTH}" height="{view.backdrop.height}" loading="lazy"'
    image = f'<img src="{path.as_posix()}" alt="{escape(explorer.alt)}" {size}>'
    return f"<figure>{image}<figcaption>{heading}{escape(view.outcome)}</figcaption></figure>"
