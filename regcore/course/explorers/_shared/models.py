"""Fitting for explorers: with the course's solver, or with a student's function in its place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regcore import Fit, Path, inputs, least_squares, ridge_path
from regcore.inputs import Array

Solver = Callable[..., Any]

# The cut-off for overlapping bases. It leaves 6 digits, so all machines draw the same curve.
BASES_CUTOFF = 1e-10


def cut_off_least_squares(X: Array, y: Array) -> Fit:
    """Sliders reach bases that are too alike for exact least squares. Lesson 03 explains this."""
    return least_squares(X, y, cutoff=BASES_CUTOFF)


def run_solver(solver: Solver, X: Array, y: Array, *arguments: Any) -> Fit:
    """Call it on copies, so that it cannot spoil the sample, and check what comes back."""
    result = solver(X.copy(), y.copy(), *arguments)
    if hasattr(result, "w") and hasattr(result, "b"):
        result = (result.w, result.b)
    if result is None:
        raise ValueError("the fit returned nothing; end it with `return w, b`")
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise ValueError(f"the fit must return the pair (w, b), not one {type(result).__name__}")
    w = inputs.array("the fit's w", result[0], 1)
    b = inputs.array("the fit's b", result[1], 0)
    if len(w) != X.shape[1]:
        raise ValueError(f"the fit returned {len(w)} weights for {X.shape[1]} columns")
    return Fit(w, float(b))


def returned(name: str, result: Any, shape: tuple[int, ...]) -> Array:
    """What a student's function gave back, once it is known to be numbers of this shape."""
    if result is None:
        raise ValueError(f"the function returned nothing; end it by returning {name}")
    if np.shape(result) != shape:
        raise ValueError(f"{name} must have shape {shape}, but has shape {np.shape(result)}")
    return inputs.array(name, result, len(shape))


@dataclass(frozen=True, eq=False)
class _SolverPath(Path):
    solve: Callable[[float], Fit]

    def at(self, lam: float) -> Fit:
        return self.solve(lam)


def path_of(solver: Solver | None, X: Array, y: Array, lams: Sequence[float]) -> Path:
    """The ridge path, or the same made by calling `solver(X, y, lam)` at each λ."""
    if solver is None:
        return ridge_path(X, y, lams, cutoff=BASES_CUTOFF)

    def solve(lam: float) -> Fit:
        return run_solver(solver, X, y, lam)

    fits = [solve(lam) for lam in lams]
    W = np.array([fit.w for fit in fits])
    b = np.array([fit.b for fit in fits])
    return _SolverPath(np.array(lams), W, b, solve)


def path_errors(path: Path, X: Array, y: Array) -> Array:
    """The mean squared error at each λ."""
    return np.asarray(np.mean((path.predict(X) - y) ** 2, axis=1))
