"""Work that is too slow for a drag, and whether `draw` waits for it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import TypeVar

Result = TypeVar("Result")


class Mode(Enum):
    WAIT = auto()  # for code, Play and saved files
    SKIP = auto()  # while a control moves
    ONE_PIECE = auto()  # while the controls rest


class Pace:
    """A sheet's panels share one. `postponed` is the mode in which work was last left undone."""

    def __init__(self) -> None:
        self.mode = Mode.WAIT
        self.postponed: Mode | None = None

    @contextmanager
    def using(self, mode: Mode) -> Iterator[None]:
        self.mode = mode
        try:
            yield
        finally:
            self.mode = Mode.WAIT

    def gradual(
        self,
        compute: Callable[..., Iterator[tuple[float, Result]]],
        keep: int,
        announce: Callable[[str], None],
    ) -> Callable[..., Result]:
        """See `Panel.gradual`."""
        runs: dict[Hashable, tuple[Iterator[tuple[float, Result]], float, Result]] = {}

        def so_far(*arguments: Hashable, **named: Hashable) -> Result:
            # A run is taken out while it works, so that one which fails starts afresh next time.
            key = (arguments, *named.items())
            if key in runs:
                pieces, done, result = runs.pop(key)
            else:
                pieces = compute(*arguments, **named)
                done, result = next(pieces)
            while done < 1 and self.mode is not Mode.SKIP:
                done, result = next(pieces)
                if self.mode is Mode.ONE_PIECE:
                    break
            runs[key] = pieces, done, result
            if len(runs) > keep:
                oldest = next(iter(runs))
                del runs[oldest]
            if done < 1:
                self.postponed = self.mode
                announce(f"computing… {done:.0%}" if done else "computing…")
            return result

        return so_far
