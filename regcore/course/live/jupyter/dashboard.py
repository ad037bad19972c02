"""The widgets of one explorer. They hold no state of their own: they report to it and mirror it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets
from threadpoolctl import ThreadpoolController

from regcore.course.failures import explain
from regcore.course.live.controls import Button, Control, Slider, TextBox, Toggle
from regcore.course.live.jupyter import lifetime
from regcore.course.live.jupyter.picture import Picture
from regcore.course.live.numerals import numeral
from regcore.course.live.session import Session
from regcore.course.live.state import State
from regcore.course.live.view import view_of

# Our matrices are too small to gain from threads, and BLAS's would go on spinning after a move,
# taking the cores that the browser needs to paint it.
_one_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")


class Dashboard:
    """Controls come above the picture and messages below, so that nothing moves under the mouse."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._mirroring = False
        self.session = Session(state, self._mirror)
        self.picture = Picture(backdrop=self.session.backdrop(), frame=self.session.frame())
        self.picture.observe(lambda change: self._answer(self.session.receive, change.new), "drag")
        self.picture.on_msg(self._received)
        self.controls = {name: widget_for(control) for name, control in state.controls.items()}
        for name, widget in self.controls.items():
            widget.observe(partial(self._moved, name), "value")
        self.actions = [self._action(*pair) for pair in enumerate(self._described_actions())]
        self._mirror()
        presets = len(state.presets)
        count = len(self.session.buttons())
        rows = [
            *_row("controls", list(self.controls.values())),
            *_row(
                "buttons", self.actions[:presets] + _row("commands", self.actions[presets:count])
            ),
            *_row("buttons", self.actions[count:]),
        ]
        self.box = ipywidgets.VBox([*rows, self.picture]).add_class("regcore-explorer")

    def close(self) -> None:
        self.session.close()
        lifetime.close([self.box])

    def _described_actions(self) -> list[Button | TextBox]:
        return [*self.session.buttons(), *self.session.tools()]

    def _action(self, number: int, described: Button | TextBox) -> Any:
        def act(*arguments: str) -> None:
            now = self._described_actions()[number]
            if isinstance(now, TextBox) or now.enabled:
                self._answer(now.action, *arguments)

        if isinstance(described, TextBox):
            box = ipywidgets.Text(description=described.label, continuous_update=False)
            box.observe(lambda change: act(change.new), "value")
            return box
        button = ipywidgets.Button(description=described.label, tooltip=described.hint)
        button.on_click(lambda _: act())
        if described.style:
            button.add_class(f"regcore-{described.style}")
        if described.pressed is not None:
            button.add_class("regcore-latch")
        return button

    def _mirror(self) -> None:
        """Show the explorer's present state, the picture first."""
        self.picture.frame = self.session.frame()
        self._mirroring = True
        try:
            for name, (value, enabled) in self.session.controls().items():
                _update(self.controls[name], value=value, disabled=not enabled)
            for widget, now in zip(self.actions, self._described_actions(), strict=True):
                if isinstance(now, TextBox):
                    _update(widget, value=now.text)
                else:
                    style = "primary" if now.pressed else ""
                    _update(widget, description=now.label, button_style=style)
                    # Truly disabled, a button such as Clear would drop the keyboard's focus.
                    (widget.remove_class if now.enabled else widget.add_class)("regcore-off")
        finally:
            self._mirroring = False

    def _answer(self, action: Callable[..., object], *arguments: Any) -> None:
        """Act for the student, unless it was `_mirror` that changed the widget."""
        if not self._mirroring:
            with _one_thread():
                action(*arguments)

    def _moved(self, name: str, change: Any) -> None:
        self._answer(self.session.move, {name: change.new})

    def _received(self, _widget: Any, message: Any, _buffers: Any) -> None:
        if message["kind"] != "download":
            self._answer(self.session.receive, message)
        elif not self._state.error:
            self._download(message)

    def _download(self, request: dict[str, Any]) -> None:
        try:
            from regcore.course.live.export import export
        except ModuleNotFoundError as error:
            self.picture.send(request | {"refusal": explain(error)})
        else:
            name = f"{view_of(self._state).file_name}.{request['format']}"
            self.picture.send(request | {"name": name}, [export(self._state, request["format"])])


def widget_for(control: Control) -> Any:
    if isinstance(control, Slider):
        options = [(numeral(option), option) for option in control.options]
        return ipywidgets.SelectionSlider(options=options, description=control.label)
    if isinstance(control, Toggle):
        return ipywidgets.Checkbox(description=control.label, indent=False)
    return ipywidgets.ToggleButtons(options=control.options, description=control.label)


def _row(kind: str, widgets: list[Any]) -> list[Any]:
    return [ipywidgets.HBox(widgets).add_class(f"regcore-{kind}")] if widgets else []


def _update(widget: Any, **traits: Any) -> None:
    """Setting a trait is slow even when it does not change."""
    for name, value in traits.items():
        if getattr(widget, name) != value:
            setattr(widget, name, value)
