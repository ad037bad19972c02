"""Small files, and reading them without a disk."""

import re

import numpy as np
import pandas as pd
import pytest

from regcore.course.own_data.reading.choices import Choices, Unclear
from regcore.course.own_data.reading.reading import Reading
from regcore.course.own_data.reading.sheets import File
from regcore.course.own_data.reading.table import table_of


def reading(content, target, **arguments):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    file = File(content if isinstance(content, bytes) else content.encode(), "t.csv")
    choices = Choices(target, **arguments)
    return Reading(file.sheet(choices), choices)


def read(content, target="price", **arguments):
    return table_of(reading(content, target, **arguments))


def answers(content, target, about):
    """The file must raise a question. Gives the table for each answer, as the message spells it."""
    with pytest.raises(Unclear, match=about) as refusal:
        read(content, target)
    offered = re.findall(r"(?m)^  (.*): pass (.*)", str(refusal.value))
    return {label: read(content, target, **eval(f"dict({code})")) for label, code in offered}


def noted(table, words):
    return any(words in note for note in table.notes)


def line(n=60, seed=0, **columns):
    """y = 2x and a little noise."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=n).round(3)
    return pd.DataFrame({"x": x, "y": (2 * x + 0.1 * rng.normal(size=n)).round(3)}).assign(
        **columns
    )
