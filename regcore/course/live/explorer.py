"""A figure that answers to controls."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from regcore.course.files import write_whole
from regcore.course.live.question import Question
from regcore.course.live.state import Setting, State
from regcore.course.live.view import view_of

# Showing and saving import their libraries only when asked, so that an explorer runs without them.
if TYPE_CHECKING:
    from regcore.course.live.jupyter.asking import Asking
    from regcore.course.live.jupyter.dashboard import Dashboard


class Explorer(State):
    """Show it as the last line of a cell. With no controls it is a plain picture.

    `alt` says in words what the figure shows. `draw` gets each control's value by name, with
    `resample` also a `seed`, and with `movable` also `moved`, the number and new y of each dragged
    point. It marks the sheet's panels and returns the readings to print under them. Each of the
    `presets` lists the values that differ from the controls' starts. A saved notebook pictures the
    preset named by `still`, unless a state was chosen before it was shown.

    If `draw` fails, the message appears under the figure and `error` holds the exception.
    """

    question: Question | None = None

    def ask(self, question: Question) -> Self:
        """Show the question above the figure. An answer moves the figure to `deciding`."""
        asked = self.setting
        self.question = question
        if isinstance(question.show, str):
            self.preset(question.show)
        else:
            self.set(**question.show)
        self.deciding: Setting = self.setting
        return self.go(asked)

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the figure, with its settings and readings, to a .png, .svg or .pdf file.

        An .html file has the controls too, with the frames that `web.recording` records.
        """
        kind = Path(path).suffix[1:].lower()
        if kind == "html":
            from regcore.course.live.web import markup, recording

            recorded = recording.record(self, "figure")
            content = markup.bare_page(recorded, self.alt, {"id": "figure"}).encode()
        else:
            from regcore.course.live.export import export

            content = export(self, kind)
        try:
            write_whole(Path(path), content, replace=overwrite)
        except FileExistsError:
            advice = "choose another name, or pass overwrite=True"
            raise FileExistsError(f"{path} exists; {advice}") from None

    @cached_property
    def _dashboard(self) -> "Dashboard":
        from regcore.course.live.jupyter.dashboard import Dashboard

        return Dashboard(self)

    def release(self) -> None:
        dashboard = vars(self).pop("_dashboard", None)
        if dashboard:
            dashboard.close()

    def take_over(self, earlier: Any) -> None:
        """A subclass that holds a student's work keeps that of the figure which it replaces."""

    def __repr__(self) -> str:
        """Free of computed digits, so that it is the same on every machine, unless it failed."""
        if isinstance(self.error, NotImplementedError):
            return "This figure waits for your function. Write it above, then run both cells."
        words = f"{self.alt} {view_of(self).message}".strip()
        return f"<{'Explorer' if self.controls else 'Figure'}: {words}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from regcore.course.live.jupyter import lifetime, output

        lifetime.show(self)
        if isinstance(self.error, NotImplementedError):
            return {"text/plain": repr(self)}, {}
        self._dashboard.session.opening = self.setting
        asking = self._display_question(self.question) if self.question else None
        return output.bundle(repr(self), self, self._dashboard.box, asking)

    def _display_question(self, question: Question) -> "Asking":
        """As an output of its own, because a saved output is either a picture or a text."""
        from IPython.display import publish_display_data

        from regcore.course.live.jupyter.asking import Asking

        opening = self.setting

        def move_figure(answered: bool) -> None:
            self.go(self.deciding if answered else opening)

        asking = Asking(about=question.about())
        asking.move_figure = move_figure
        publish_display_data(*asking.bundle(repr(question), question.saved_html))
        return asking
