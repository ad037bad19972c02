"""Turn arguments into checked copies, so that the solvers can be about the math."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from numpy.typing import ArrayLike as ArrayLike
else:  # NumPy's own alias expands to several lines for each argument when a notebook shows help
    ArrayLike = TypeVar("ArrayLike")

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Labels = NDArray[Any]
Names = tuple[Hashable, ...]

_SHAPES = ("a single number", "a vector of shape (N,)", "a matrix of shape (N, D)")


def array(name: str, values: ArrayLike, ndim: int) -> Array:
    """A finite float copy of `values` with `ndim` dimensions."""
    try:
        given = np.asarray(values)
        if values is None or given.dtype.kind == "c":
            raise TypeError("got None or a complex value")
        numeric = given.dtype.kind in "fiub"
        result = np.array(given if numeric else values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    if result.ndim != ndim:
        raise ValueError(f"{name} must be {_SHAPES[ndim]}, but has shape {result.shape}")
    if type(values) is not np.ndarray or given.dtype.kind != "f":
        _refuse_missing(name, values, given)
    if not np.isfinite(result).all():
        found = "NaN" if np.isnan(result).any() else "infinity"
        raise ValueError(f"{name} contains {found}")
    if ndim and len(result) == 0:
        raise ValueError(f"{name} is empty")
    return result


def _refuse_missing(name: str, values: Any, given: NDArray[Any]) -> None:
    """NumPy would turn a masked value or a missing date into an ordinary number."""
    parts = values if given.ndim == 2 and isinstance(values, list | tuple) else [values]
    if any(map(np.ma.is_masked, parts)):
        raise ValueError(f"{name} contains masked values: fill them in, or drop their rows")
    if np.count_nonzero(given != given):
        raise ValueError(f"{name} contains NaN or NaT")


def vector(name: str, values: ArrayLike, size: int, things: str) -> Array:
    """A vector with one value for each of `size` things, such as the rows of X."""
    result = array(name, values, 1)
    if len(result) != size:
        raise ValueError(f"{name} has {len(result)} values for {size} {things}")
    return result


def alike(**named: ArrayLike) -> list[Array]:
    """Vectors, or matrices, that all have the shape of the first."""
    first = next(iter(named.values()))
    ndim = 2 if np.ndim(first) > 1 else 1
    arrays = [array(name, values, ndim) for name, values in named.items()]
    for name, values in zip(named, arrays, strict=True):
        if values.shape != arrays[0].shape:
            raise ValueError(f"{name} has shape {values.shape}, but should have {arrays[0].shape}")
    return arrays


def table(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X = array("X", X, 2)
    return X, vector("y", y, len(X), "rows of X")


def labels(y: ArrayLike) -> tuple[Array, Labels]:
    """Each row's class as −1 or +1, and the two label values, the smaller first."""
    given = np.asarray(y)
    try:
        if given.dtype.kind in "US":  # beside text, NumPy has turned a NaN or a number into text
            np.unique(np.asarray(y, dtype=object))
        _refuse_missing("y", y, given)
        classes = np.unique(given)
    except TypeError:
        raise ValueError("y has missing labels, or labels of mixed types") from None
    if any(str(label).strip() in ("", "nan") for label in classes):
        raise ValueError("y has missing labels: fill them in, or drop their rows")
    if len(classes) != 2:
        raise ValueError(f"y must have exactly two classes, but has {len(classes)}")
    return np.where(given == classes[1], 1.0, -1.0), classes


def column_names(X: object) -> Names:
    """The column labels of a DataFrame. Other tables have none."""
    return tuple(getattr(X, "columns", ()))


def features(X: Any, columns: int, names: Names) -> Array:
    """New rows for a model with `columns` features. A DataFrame is put in the order of `names`."""
    given = column_names(X)
    if names and given and given != names:
        missing = [name for name in names if name not in given]
        # pandas numbers the columns of a table that has no names. Those are matched by position.
        unnamed = tuple(range(columns)) in (names, given)
        if not missing:
            X = X[list(names)]
        elif len(missing) < columns or not unnamed:
            raise ValueError(f"X lacks the columns {missing}, which the model was fitted on")
    rows = array("X", X, 2)
    if rows.shape[1] != columns:
        raise ValueError(f"X has {rows.shape[1]} columns but the model was fitted on {columns}")
    return rows


def non_negative(name: str, value: float) -> float:
    finite = isinstance(value, float) and abs(value) < np.inf  # the usual case needs no array
    number = float(value if finite else array(name, value, 0))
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


@contextmanager
def refuse_overflow() -> Iterator[None]:
    """Make a solver raise an error where its arithmetic would give infinity or NaN."""
    try:
        with np.errstate(all="raise", under="ignore"):
            yield
    except FloatingPointError as error:
        raise ValueError(f"X or y is too large or too small ({error}): rescale it") from None
