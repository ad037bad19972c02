"""Table 3.3 of Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, 2nd ed."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from regcore import Fit, datasets, mse

__all__ = ["beside_the_book"]

# As printed: the intercept, the eight weights and the test error. None is a blank in the book.
_PRINTED: dict[str, Sequence[float | None]] = {
    "least squares": (2.465, 0.680, 0.263, -0.141, 0.210, 0.305, -0.288, -0.021, 0.267, 0.521),
    "best subset": (2.477, 0.740, 0.316, None, None, None, None, None, None, 0.492),
    "ridge": (2.452, 0.420, 0.238, -0.046, 0.162, 0.227, 0.000, 0.040, 0.133, 0.492),
    "lasso": (2.468, 0.533, 0.169, None, 0.002, 0.094, None, None, None, 0.479),
}


def beside_the_book(fits: Sequence[Fit], X_test: ArrayLike, y_test: ArrayLike) -> str:
    """Four prostate fits as a text table, each next to the book's column. A dot is an exact 0."""
    if len(fits) != len(_PRINTED):
        raise ValueError(f"fits must be these four: {', '.join(_PRINTED)}; got {len(fits)}")
    columns = [["", "", "intercept", *datasets.prostate().names, "test error"]]
    for fit, (method, printed) in zip(fits, _PRINTED.items(), strict=True):
        weights = [None if w == 0 else w for w in fit.w]
        computed = [fit.b, *weights, mse(y_test, fit.predict(X_test))]
        pairs = [f"{_cell(a)} {_cell(b)}" for a, b in zip(computed, printed, strict=True)]
        columns.append([method, "ours   book", *pairs])
    lines = []
    for name, *entries in zip(*columns, strict=True):
        padded = [f"{entry:>13}" for entry in entries]
        lines.append(" │ ".join([f"{name:10}", *padded]))
    return "\n".join(lines)


def _cell(value: float | None) -> str:
    return "     ·" if value is None else f"{value:6.3f}"
