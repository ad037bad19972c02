"""A figure that answers to controls."""

import base64
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from PIL import Image

from regcore.course._failures import explain
from regcore.course.live import encoding, lifetime
from regcore.course.live.controls import Control, Values
from regcore.course.live.dashboard import Dashboard
from regcore.course.live.numerals import numeral
from regcore.course.live.panel import Panel
from regcore.course.live.sheet import WIDTH, Sheet
from regcore.course.saving import MARK, WIDGET_VIEW

Readings = Mapping[str, float | str]

# A reading this small is the rounding error of an exact zero, and differs between machines.
_ROUNDING_ERROR = 1e-13


class Explorer:
    """Show it as the last line of a cell. With no controls it is a plain picture.

    `alt` says in words what the figure shows. `draw` gets each control's value by name, and with
    `resample` also a `seed`; it marks the sheet's panels and returns the readings to print under
    them. Each of the `presets` lists the values that differ from the controls' starts. A saved
    notebook pictures the preset named by `still`, unless a state was chosen before it was shown.

    If `draw` fails, the message appears under the figure and `error` holds the exception.
    """

    # For a subclass whose data can be edited: the panel that reports to `_clicked`, and a line of
    # plain text to show under the readings. See also `_tools`.
    _board: Panel | None = None
    _note = ""

    def __init__(
        self,
        alt: str,
        sheet: Sheet,
        draw: Callable[..., Readings] = dict,
        controls: Mapping[str, Control] | None = None,
        presets: Mapping[str, Values] | None = None,
        *,
        resample: bool = False,
        still: str = "",
    ) -> None:
        self.alt, self.controls = alt, dict(controls or {})
        self._sheet, self._draw, self._resample = sheet, draw, resample
        self._start = {name: control.start for name, control in self.controls.items()}
        self.presets = {
            name: self._start | self._accept(values) for name, values in (presets or {}).items()
        }
        self.readings: Readings = {}
        self.error: Exception | None = None
        sheet._freeze()
        self.reset()
        self._still: str = still

    @property
    def values(self) -> dict[str, Any]:
        return dict(self._values)

    def set(self, **values: Any) -> Self:
        """Move some controls and redraw once. A slider goes to its nearest step."""
        self._values |= self._accept(values)
        self._still = ""
        self._redraw()
        return self

    def preset(self, name: str) -> Self:
        """Go to a preset, keeping the sample."""
        if name not in self.presets:
            raise ValueError(f"there is no preset {name!r}; choose from {list(self.presets)}")
        return self.set(**self.presets[name])

    def new_sample(self) -> Self:
        if not self._resample:
            raise ValueError("this explorer has no random sample")
        self._seed += 1
        return self.set()

    def reset(self) -> Self:
        """Back to the starting values and the first sample."""
        self._seed: int = 0
        self._values: dict[str, Any] = dict(self._start)
        return self.set()

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the figure as it is now to a .png, .svg or .pdf file."""
        if self.error:
            raise ValueError(f"there is no figure to save. {self._message()}")
        content = self._sheet._export(Path(path).suffix[1:].lower())
        if Path(path).exists() and not overwrite:
            raise FileExistsError(f"{path} exists; choose another name, or pass overwrite=True")
        Path(path).write_bytes(content)

    def _clicked(self, across: float, up: float) -> None:
        """Answer a click on `_board`, this far across and up it, from 0 to 1."""
        raise NotImplementedError("an explorer with a board must say what a click does")

    def _tools(self) -> list[Any]:
        """Widgets for a row of their own, just above the picture."""
        return []

    def _accept(self, values: Values) -> dict[str, Any]:
        for name in values.keys() - self.controls.keys():
            raise ValueError(f"there is no control {name!r}; choose from {list(self.controls)}")
        return {name: self.controls[name]._accept(value) for name, value in values.items()}

    def _redraw(self) -> None:
        self._sheet._erase()
        try:
            seed = {"seed": self._seed} if self._resample else {}
            self.readings, self.error = dict(self._draw(**self._values, **seed) or {}), None
            for name, value in self.readings.items():
                if not isinstance(value, str) and not np.isfinite(value):
                    raise ValueError(f"the reading {name!r} is {value}")
            self._painted: Image.Image | None = self._sheet._paint()
        except Exception as error:  # raised in a widget's callback, it would vanish into a log
            self.readings, self.error, self._painted = {}, error, None
            self._sheet._erase()
        if "_dashboard" in vars(self):
            self._dashboard.mirror()

    @property
    def _picture(self) -> Image.Image:
        """The present frame. After a failure it holds only what never moves."""
        self._painted = self._painted or self._sheet._paint()
        return self._painted

    @cached_property
    def _dashboard(self) -> Dashboard:
        return Dashboard(self)

    def _release(self) -> None:
        if dashboard := vars(self).pop("_dashboard", None):
            lifetime.close([dashboard.box])

    def _worded_readings(self) -> list[tuple[str, str]]:
        return [(name, _worded(value)) for name, value in self.readings.items()]

    def _message(self) -> str:
        return f"Could not draw this setting. {explain(self.error)}" if self.error else ""

    @property
    def _waiting(self) -> bool:
        """Whether it was given an exercise's untouched stub."""
        return isinstance(self.error, NotImplementedError)

    def _outcome(self) -> str:
        return self._message() or "  ·  ".join(map(" ".join, self._worded_readings()))

    def _alt_text(self) -> str:
        return f"{self.alt} {self._outcome()}".strip()

    def __repr__(self) -> str:
        """Free of computed digits, so that it is the same on every machine, unless it failed."""
        if self._waiting:
            return "This figure waits for your function. Write it above, then run both cells."
        words = f"{self.alt} {self._message()}".strip()
        return f"<{'Explorer' if self.controls else 'Figure'}: {words}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widgets where they can run, and everywhere else a picture or the text."""
        lifetime.show(self)
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if self._waiting:
            return bundle, {}
        if preset := self._still:
            self.preset(preset)
        bundle["image/png"] = base64.b64encode(self._captioned_picture()).decode()
        if preset:
            self.reset()
            self._still = preset
        if self.controls:
            bundle[WIDGET_VIEW] = self._dashboard.box._repr_mimebundle_()[WIDGET_VIEW]
        return bundle, {MARK: True, "image/png": {"width": WIDTH, "alt": self.alt}}

    def _captioned_picture(self) -> bytes:
        caption = [self._outcome()]
        if self.controls:
            caption.append(f"Still picture at {self._settings()}. Run the cell for controls.")
        return encoding.still(self._picture, caption, shaded=self._sheet._shaded)

    def _settings(self) -> str:
        return ", ".join(c._describe(self._values[name]) for name, c in self.controls.items())


def _worded(value: float | str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer):
        return f"{value:,}".replace("-", "−")
    return numeral(value if abs(value) > _ROUNDING_ERROR else 0, trim=False)
