"""Phrases from product reviews, as bags of words. CREDITS-words.md says where they come from."""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from regcore.inputs import Array


@dataclass(frozen=True, eq=False)
class Phrases:
    """`X[n, j]` is 1 if phrase n has the word `names[j]`. `y[n]` is 1 for a pro and 0 for a con."""

    X: Array
    y: Array
    X_test: Array
    y_test: Array
    names: tuple[str, ...]


def pros_and_cons() -> Phrases:
    """600 phrases for training and 600 for testing, with a column for each training word."""
    text = (files("regcore.datasets") / "words.csv").read_text(encoding="utf-8")
    rows = [line.split(",") for line in text.splitlines()[1:]]
    parts, labels, bags = zip(*rows, strict=True)
    vocabulary = sorted(set(" ".join(bags).split()))
    column = {word: j for j, word in enumerate(vocabulary)}
    X = np.zeros((len(bags), len(column)))
    for n, bag in enumerate(bags):
        X[n, [column[word] for word in bag.split()]] = 1
    y = (np.array(labels) == "pro").astype(float)
    train = np.array(parts) == "train"
    return Phrases(X[train], y[train], X[~train], y[~train], tuple(vocabulary))
