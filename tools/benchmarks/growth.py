"""Each solver's time and peak memory at about a lesson's size, and at ten times that."""

import timeit
import tracemalloc

import numpy as np
from threadpoolctl import threadpool_limits

import regcore

LAMS = np.geomspace(1e-2, 1e3, 100)


def down_to_a_hundredth(X, y):
    return regcore.lasso_path(X, y, np.abs((y - y.mean()) @ X).max() / 100)


def in_mixed_units(X, y):
    return regcore.ridge_path(X * np.geomspace(1, 1e15, X.shape[1]), y, LAMS)


# The solver, with the rows and columns of a lesson.
SOLVERS = {
    "ridge_path": (lambda X, y: regcore.ridge_path(X, y, LAMS), 100, 50),
    "ridge_path, mixed units": (in_mixed_units, 100, 50),
    "leave_one_out": (lambda X, y: regcore.leave_one_out(X, y, LAMS), 100, 50),
    "cross_validate": (lambda X, y: regcore.cross_validate(X, y, LAMS), 100, 50),
    "lasso_path": (down_to_a_hundredth, 100, 50),
    "elastic_net": (lambda X, y: regcore.elastic_net(X, y, len(y) / 10), 100, 50),
    "logistic, L2": (lambda X, y: regcore.logistic(X, y > 0, 1), 100, 50),
    "logistic, L1": (lambda X, y: regcore.logistic(X, y > 0, len(y) / 100, "l1"), 100, 50),
    "forward_selection": (regcore.forward_selection, 100, 8),
    "best_subset": (regcore.best_subset, 100, 8),
    "svm": (lambda X, y: regcore.svm(X, y > 0, 100), 200, 2),
}


def measured(solve, N, D):
    dice = np.random.default_rng(0)
    X = dice.normal(size=(N, D))
    y = X[:, :5].sum(axis=1) + dice.normal(size=N)
    tracemalloc.start()
    try:
        solve(X, y)
        peak = tracemalloc.get_traced_memory()[1]
    except ValueError:
        return "refused"
    finally:
        tracemalloc.stop()
    seconds = min(timeit.repeat(lambda: solve(X, y), number=1, repeat=3))
    return f"{1000 * seconds:,.1f} ms, {peak / 1e6:.1f} MB"


def main():
    print(f"{'':34}", *(f"{size:>22}" for size in ("N × D", "10N × D", "N × 10D", "10N × 10D")))
    with threadpool_limits(1):
        for name, (solve, N, D) in SOLVERS.items():
            cells = [measured(solve, n * N, d * D) for d in (1, 10) for n in (1, 10)]
            print(f"{f'{name}, {N} × {D}':34}", *(f"{cell:>22}" for cell in cells))
