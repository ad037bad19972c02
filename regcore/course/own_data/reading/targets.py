"""Build y: a quantity, or one class against the rest."""

import numpy as np

from regcore.course.own_data.limits import MAX_CLASSES
from regcore.course.own_data.reading.choices import Ambiguity, Unclear
from regcore.course.own_data.reading.values import Values
from regcore.course.own_data.reading.wording import find, listed, quoted
from regcore.inputs import Array


def classes(target: Values) -> list[str]:
    """The choices for `positive`, if there are 3 to 20. Whole numbers count if they repeat."""
    levels = np.unique(target.present)
    codes = (levels % 1 == 0).all() and 2 * len(levels) <= len(target.present)
    if (codes or target.labels is not None) and 2 < len(levels) <= MAX_CLASSES:
        return [target.label(level) for level in levels]
    return []


def encode(
    name: str, target: Values, positive: str | float | None, notes: list[str]
) -> tuple[Array, tuple[str, ...]]:
    """y in the rows that have one, and the labels of 0 and 1 unless it is a quantity."""
    y = target.present
    is_quantity = target.labels is None
    levels = np.unique(y)
    if len(levels) < 2:
        why = f"it is constant in the usable rows ({len(y):,})"
        if not len(y):
            why = "it is empty (formulas count once a spreadsheet has saved their results)"
        raise ValueError(f"{quoted(name)} cannot be the target: {why}. Choose another column.")
    labels = [target.label(level) for level in levels[:MAX_CLASSES]]
    kind = "values" if is_quantity else "categories"
    examples = listed(map(quoted, labels[:3]))
    has = f"The target {quoted(name)} has {len(levels):,} {kind}, such as {examples}."
    if positive is None and len(levels) > 2 and is_quantity:
        if classes(target):
            notes.append(f"{has} They are fitted as a quantity, unless you choose a class.")
        return y, ()
    if len(levels) > MAX_CLASSES:
        raise ValueError(f"{has} Classes are limited to {MAX_CLASSES}, so choose another column.")
    if positive is None and len(levels) > 2:
        answers = {label: [("positive", label)] for label in labels}
        raise Unclear(
            [Ambiguity(f"{has} Which one should be predicted against the rest?", answers)]
        )
    chosen = 1 if positive is None else labels.index(find(positive, labels, "usable class"))
    one = labels.pop(chosen)
    notes.append(f"In y, 1 stands for {quoted(one)}, and 0 for {listed(map(quoted, labels))}.")
    return (y == levels[chosen]).astype(float), (
        labels[0] if len(labels) == 1 else f"not {one}",
        one,
    )
