"""What the front ends need of a panel whose points a student can edit."""

from abc import ABC, abstractmethod
from pathlib import Path

from regcore.course.live.controls import Button, TextBox
from regcore.course.live.panel import Panel


class Board(ABC):
    panel: Panel
    note: str  # plain text, shown under the readings

    @abstractmethod
    def click(self, across: float, up: float) -> None:
        """Answer a click this far across and up the panel, from 0 to 1."""

    @abstractmethod
    def tools(self) -> list[Button]:
        """A row of their own, just above the picture."""

    @abstractmethod
    def file_tools(self) -> list[Button | TextBox]:
        """The end of that row. A web page has no disk, and offers the next two in their place."""

    @abstractmethod
    def download(self) -> tuple[str, bytes]:
        """A file's name and content, or no name if there is nothing to save."""

    @abstractmethod
    def upload(self, path: Path) -> None:
        """Take the points in this file."""

    @abstractmethod
    def points_for_link(self) -> str:
        """The points as text, or nothing while they are the sample."""

    @abstractmethod
    def points_from_link(self, text: str) -> None:
        """Take these points, without a redraw and without a step for Undo."""
