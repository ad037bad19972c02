"""The live-figure engine: a `Sheet` of `Panel`s, some controls, and an `Explorer` to join them."""

from regcore.course.live import style
from regcore.course.live.axis import Axis, LogAxis, SignedLogAxis, StepAxis
from regcore.course.live.colors import Gradient
from regcore.course.live.controls import Choice, Control, Slider, Toggle, log_steps, steps
from regcore.course.live.explorer import Explorer
from regcore.course.live.panel import Panel
from regcore.course.live.question import Question
from regcore.course.live.sheet import Sheet
from regcore.course.live.state import Readings

__all__ = [
    "Axis",
    "Choice",
    "Control",
    "Explorer",
    "Gradient",
    "LogAxis",
    "Panel",
    "Question",
    "Readings",
    "Sheet",
    "SignedLogAxis",
    "Slider",
    "StepAxis",
    "Toggle",
    "log_steps",
    "steps",
    "style",
]
