"""Two real tables, in their original units. CREDITS.md says where they come from."""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from regcore.inputs import Array, Rows


@dataclass(frozen=True, eq=False)
class Table:
    """Features `X` (N, D), their D `names`, and the targets `y` (N,)."""

    X: Array
    y: Array
    names: tuple[str, ...]


def prostate() -> Table:
    """97 men before prostate surgery: 8 measurements, and y = log prostate-specific antigen."""
    return _read("prostate.csv")


def prostate_test_rows() -> Rows:
    """The 30 rows, counted from 0, that The Elements of Statistical Learning keeps for testing."""
    rows = [7, 9, 10, 15, 22, 25, 26, 28, 32, 34, 36, 42, 44, 48, 49]
    rows += [50, 53, 54, 55, 57, 62, 64, 65, 66, 73, 74, 80, 84, 95, 97]
    return np.array(rows, dtype=np.intp) - 1  # the book's data file counts from 1


def diabetes() -> Table:
    """442 patients: 10 measurements, and y = the progression of their diabetes a year later."""
    return _read("diabetes.csv")


def _read(file: str) -> Table:
    text = (files("regcore.datasets") / file).read_text(encoding="utf-8")
    header, *rows = text.splitlines()
    values = np.loadtxt(rows, delimiter=",")
    return Table(values[:, :-1], values[:, -1], tuple(header.split(",")[:-1]))
