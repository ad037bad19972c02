"""An explorer that a web page drives by messages, from Python that runs in the browser.

web/page_figure.js is the other end.
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from regcore.course.live.controls import Control, Slider, Toggle
from regcore.course.live.numerals import numeral
from regcore.course.live.session import Session
from regcore.course.live.state import State


class Answer(NamedTuple):
    description: str  # JSON
    frame: bytes
    content: bytes  # the backdrop at first, and later a file to download


class Remote:
    def __init__(self, state: State) -> None:
        self._state = state
        self._session = Session(state, lambda: None)

    def answer(self, message: str, upload: bytes = b"") -> Answer:
        """Act on a JSON message. Those not listed here are the painter's gestures."""
        extra = {}
        content = b""
        match gesture := json.loads(message):
            case {"kind": "open"}:
                content = self._session.backdrop()
            case {"kind": "link", "settings": settings}:
                extra["problem"] = self._follow(settings)
            case {"kind": "move", "name": name, "index": index}:
                self._session.move({name: self._state.controls[name].options[index]})
            case {"kind": "press", "number": number}:
                self._session.buttons()[number].action()
            case {"kind": "tool", "number": number}:
                self._state.tools()[number].action()
            case {"kind": "save"}:
                extra["download"], content = self._state.download()
            case {"kind": "load", "name": name}:
                with tempfile.TemporaryDirectory() as folder:
                    (path := Path(folder, Path(name).name)).write_bytes(upload)
                    self._state.upload(path)
            case _:
                self._session.receive(gesture)
        now = described(self._state, self._session) | {"settings": self._settings()}
        return Answer(json.dumps(now | extra), self._session.frame(), content)

    def _settings(self) -> str:
        """As they stand in an address: lam=2&D=70&seed=1&moved=3:1.5,40:-2"""
        setting = self._state.setting
        points = self._state.points_for_link()
        if setting == self._session.opening and not points:
            return ""
        moved = ",".join(f"{n}:{y}" for n, y in setting.moved)
        data = {"seed": setting.seed, "moved": moved, "points": points}
        return urlencode({**setting.values, **{k: v for k, v in data.items() if v}}, safe=":,")

    def _follow(self, settings: str) -> str:
        """Go where a link says. What it leaves out or gets wrong is as the figure opens."""
        state = self._state
        refused = []
        state.go(self._session.opening)
        given = dict(parse_qsl(settings))
        for name in sorted(given, key=lambda name: name == "moved"):  # a new sample forgets moves
            try:
                self._apply(name, given[name])
            except (ValueError, KeyError):
                refused.append(f"{name}={given[name]}"[:60])
        return f"This figure has no such setting: {', '.join(refused[:5])}." if refused else ""

    def _apply(self, name: str, text: str) -> None:
        state = self._state
        if name == "seed" and state.resample and text.isdecimal():
            state.go(replace(state.setting, seed=int(text)))
        elif name == "points" and state.board:
            state.take_points(text)
        elif name == "moved":
            for n, y in (move.split(":") for move in text.split(",")):
                state.move_point(int(n), float(y))
        else:
            state.set(**{name: _value(state.controls[name], text)})


def described(state: State, session: Session) -> dict[str, Any]:
    """The controls and buttons, as web/controls.js builds and shows them."""
    controls = []
    for name, (value, enabled) in session.controls().items():
        control = state.controls[name]
        kind = next((k.__name__ for k in (Slider, Toggle) if isinstance(control, k)), "Choice")
        words = [(numeral if kind == "Slider" else str)(option) for option in control.options]
        shown = {"words": words, "index": list(control.options).index(value)}
        controls.append(dict(shown, name=name, label=control.label, kind=kind, enabled=enabled))
    buttons = {"press": session.buttons(), "tool": state.tools()}
    return {
        "controls": controls,
        "buttons": [
            {**vars(button), "action": {"kind": kind, "number": number}}
            for kind, row in buttons.items()
            for number, button in enumerate(row)
        ],
        "files": bool(state.file_tools()),
    }


def _value(control: Control, text: str) -> Any:
    if isinstance(control, Slider):
        return float(text)
    return {str(option): option for option in control.options}.get(text, text)
