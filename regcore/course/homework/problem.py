"""What a problem is, and how a variant of it with one clear answer is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from regcore.course.homework.answers import TOLERANCE, Form, Number

_MOST_DRAWS = 5000


@dataclass(frozen=True)
class Answer:
    """`mistakes` maps a diagnosis to the answer that this mistake gives."""

    form: Form
    asks: str
    right: Any
    mistakes: dict[str, Any] = field(default_factory=dict)

    @property
    def clear(self) -> bool:
        """Whether each mistake fails, and a relative tolerance is fair."""
        if not isinstance(self.form, Number):
            return not any(self.form.same(made, self.right) for made in self.mistakes.values())
        gaps = (abs(made - self.right) for made in self.mistakes.values())
        return abs(self.right) > 0.02 and all(gap > 3 * TOLERANCE * abs(self.right) for gap in gaps)


@dataclass(frozen=True)
class Written:
    """Each item of the `rubric` earns an equal part of the points."""

    asks: str
    rubric: Sequence[str]


@dataclass(frozen=True)
class Variant:
    """One draw of a problem's data, with what is asked about them.

    `figure` names a function in `figures`, which gets the values of `data` in order.
    `text` is the same for all students. Markdown that depends on the draw goes in `listing`.
    """

    text: str
    data: dict[str, Any]
    answers: Sequence[Answer]
    figure: str = ""
    listing: str = ""
    written: Written | None = None


@dataclass(frozen=True)
class Problem:
    """`draw` rounds its data before it computes the answers from them. It returns None where
    two sound methods could disagree."""

    title: str
    draw: Callable[[np.random.Generator], Variant | None]

    def variant(self, seed: int) -> Variant:
        rng = np.random.default_rng(seed)
        for _ in range(_MOST_DRAWS):
            variant = self.draw(rng)
            if variant and all(answer.clear for answer in variant.answers):
                return variant
        raise ValueError("this seed gives no clear answer; choose another")
