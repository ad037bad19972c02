"""Read a user's file as features and a target."""

import io
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes
from numpy.typing import NDArray

__all__ = ["read_table"]

MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Table:
    X: NDArray[np.float64]
    y: NDArray[np.float64]
    names: tuple[str, ...]
    notes: tuple[str, ...]
    target: str
    classes: tuple[str, ...]


@dataclass(frozen=True)
class Loaded:
    columns: tuple[str, ...]
    _frame: pd.DataFrame

    def table(self, target: str) -> Table:
        found = [name for name in self.columns if name.casefold() == target.casefold()]
        if not found:
            raise ValueError(f"No column is called {target!r}. Choose one of {self.columns}.")
        frame = self._frame.dropna()
        y, rest = frame[found[0]], frame.drop(columns=found[0])
        X = rest.select_dtypes("number")
        notes = [f"Left out {name!r}: it is not numeric." for name in rest if name not in X]
        if len(frame) < len(self._frame):
            notes.append(f"Left out {len(self._frame) - len(frame)} incomplete rows.")
        classes = sorted(y.unique()) if y.nunique() == 2 else []
        values = (y == classes[1] if classes else y).to_numpy(float)
        labels = tuple(map(str, classes))
        return Table(X.to_numpy(float), values, tuple(X.columns), tuple(notes), found[0], labels)


def load(content: bytes, name: str) -> Loaded:
    if len(content) > MAX_BYTES:
        raise ValueError(f"{name} is larger than 100 MB. Save fewer rows or columns.")
    text = io.StringIO(str(from_bytes(content).best()), newline=None)
    frame = pd.read_csv(text, sep=None, engine="python").rename(columns=str.strip)
    return Loaded(tuple(frame.columns), frame)


def load_path(path: str | os.PathLike[str]) -> Loaded:
    return load(Path(path).read_bytes(), Path(path).name)


def read_table(path: str | os.PathLike[str], target: str) -> Table:
    return load_path(path).table(target)
