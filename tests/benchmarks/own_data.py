"""Lesson 16's analysis of a large table, against scikit-learn's three searches."""

import time
import tracemalloc

import numpy as np
from sklearn.linear_model import ElasticNetCV, LassoCV, RidgeCV
from sklearn.preprocessing import StandardScaler

from regcore.course.explorers.your_own_data import analyze
from regcore.datasets.tables import Table


def table(N, D, *, classes=False):
    """Columns with a correlation of ½, of which ten matter."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(N, D)) + rng.normal(size=(N, 1))
    y = X[:, :10] @ rng.normal(size=10) + 3 * rng.normal(size=N)
    return Table(X, (y > 0) * 1.0 if classes else y, tuple(f"x{j}" for j in range(D)))


def scikit_learn(data):
    """Its default grids and five folds, on as many rows as we train on, scaled only once."""
    N = len(data.y) * 4 // 5
    Z = StandardScaler().fit_transform(data.X[:N])
    for search in (RidgeCV(), LassoCV(), ElasticNetCV()):
        search.fit(Z, data.y[:N])


def seconds(function, data):
    start = time.perf_counter()
    function(data)
    return time.perf_counter() - start


def main():
    data = table(100_000, 50)
    ours, theirs = np.median(
        [[seconds(f, data) for f in (analyze, scikit_learn)] for _ in range(3)], axis=0
    )
    print(f"100,000 × 50: {ours:.2f} s; RidgeCV + LassoCV + ElasticNetCV: {theirs:.2f} s")
    print(f"ratio {ours / theirs:.2f} (the target is at most 2)")
    tracemalloc.start()
    analyze(table(100_000, 50))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"peak memory allocated, table included: {peak / 1e6:.0f} MB (the target is under 1,000)")
    for N, D, classes in [(500, 500, False), (40_000, 50, True), (4000, 500, True)]:
        took = seconds(analyze, table(N, D, classes=classes))
        print(
            f"{N:,} × {D}, {'two classes' if classes else 'regression'}: {took:.1f} s", flush=True
        )


if __name__ == "__main__":
    main()
