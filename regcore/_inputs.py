"""Turn arguments into checked copies, so that the solvers can be about the math."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Rows = NDArray[np.intp]

_SHAPES = ("a single number", "a vector of shape (N,)", "a matrix of shape (N, D)")


def array(name: str, values: ArrayLike, ndim: int) -> Array:
    """A finite float copy of `values` with `ndim` dimensions."""
    try:
        if values is None or np.iscomplexobj(values):
            raise TypeError("got None or a complex value")
        result = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    if result.ndim != ndim:
        raise ValueError(f"{name} must be {_SHAPES[ndim]}, but has shape {result.shape}")
    if not np.isfinite(result).all():
        raise ValueError(f"{name} contains {'NaN' if np.isnan(result).any() else 'infinity'}")
    if ndim and len(result) == 0:
        raise ValueError(f"{name} is empty")
    return result


def table(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Features of shape (N, D) and their N targets."""
    X, y = array("X", X, 2), array("y", y, 1)
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)} values")
    return X, y


def labelled_table(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, NDArray[Any]]:
    """Features, each row's class as −1 or +1, and the two label values, the smaller first."""
    labels = np.asarray(y)
    try:
        if np.any(labels != labels):
            raise ValueError("y contains NaN")
        classes = np.unique(labels)
    except TypeError:
        raise ValueError("y has missing labels, or labels of mixed types") from None
    if len(classes) != 2:
        raise ValueError(f"y must have exactly two classes, but has {len(classes)}")
    return *table(X, np.where(labels == classes[1], 1.0, -1.0)), classes


def features(X: ArrayLike, columns: int) -> Array:
    """New rows for a model that was fitted on `columns` features."""
    X = array("X", X, 2)
    if X.shape[1] != columns:
        raise ValueError(f"X has {X.shape[1]} columns but the model was fitted on {columns}")
    return X


def non_negative(name: str, value: float) -> float:
    number = float(array(name, value, 0))
    if number < 0:
        raise ValueError(f"{name} must not be negative, but is {number:g}")
    return number


def positive(name: str, value: float) -> float:
    number = float(array(name, value, 0))
    if number <= 0:
        raise ValueError(f"{name} must be positive, but is {number:g}")
    return number


def strengths(name: str, values: ArrayLike) -> Array:
    """A vector of penalty strengths."""
    result = array(name, values, 1)
    non_negative(name, result.min())
    return result


def count(name: str, value: object, least: int) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, but is {value!r}")
    return int(value)
