"""Lesson 16's analysis of a large table, against scikit-learn's three searches.

`python -m tools.benchmarks.own_data COMMIT` compares the way from a file to a model with that
commit's instead.
"""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import ElasticNetCV, LassoCV, RidgeCV
from sklearn.preprocessing import StandardScaler

from regcore.course.explorers.your_own_data import analyze
from regcore.datasets.tables import Table
from tests.course.catalogue import ROOT

FILES = [(25_000, "tidy"), (100_000, "tidy"), (100_000, "untidy"), (100_000, "dated")]
# Run in a checkout's folder, so that it imports that checkout's code.
FROM_A_FILE = r"""
import pathlib, re, sys, time
from regcore.course import read_table
from regcore.course.explorers.your_own_data import analyze
start = time.process_time()
analyze(read_table(sys.argv[1], "y"))
peak = re.search(r"VmHWM:\s*(\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(time.process_time() - start, int(peak) / 1000)
"""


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


def write(path, rows, kind):
    """An untidy table has five rows for each patient, and 2% of every feature is missing.

    A dated table has a different minute in each row.
    """
    data = table(rows, 50)
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(data.X, columns=data.names)
    if kind == "dated":
        frame["when"] = pd.date_range("2020", periods=rows, freq="min").strftime("%d/%m/%Y %H:%M")
    if kind == "untidy":
        frame = frame.mask(rng.random(frame.shape) < 0.02).assign(patient_id=np.arange(rows) // 5)
    frame.assign(y=data.y).round(4).to_csv(path, index=False)
    return path


def from_a_file(checkout, path):
    """Seconds of CPU time, and the process's peak memory in MB, which only Linux tells."""
    printed = subprocess.check_output([sys.executable, "-c", FROM_A_FILE, path], cwd=checkout)
    return np.array(printed.split(), dtype=float)


def against(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "regcore"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for rows, kind in FILES:
            path = write(Path(folder, "table.csv"), rows, kind)
            runs = [[from_a_file(checkout, path) for checkout in (ROOT, folder)] for _ in range(3)]
            (now, memory), (then, memory_then) = np.median(runs, axis=0)
            print(
                f"{rows:,} × 50, {kind}: {now:.1f} s and {memory:.0f} MB; "
                f"{commit}: {then:.1f} s and {memory_then:.0f} MB; ratio {now / then:.2f}",
                flush=True,
            )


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
    if sys.argv[1:]:
        against(sys.argv[1])
    else:
        main()
