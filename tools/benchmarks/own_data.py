"""Lesson 16's way from a large file to a model, against pandas and scikit-learn's searches."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNetCV, LassoCV, RidgeCV
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from regcore.course import read_table
from regcore.course.explorers.your_own_data import analyze

FEATURES = [f"x{j}" for j in range(50)]
FILES = [(1000, "tidy"), (100_000, "tidy"), (100_000, "untidy"), (100_000, "dated")]
ROUNDS = 3


def write(path, rows, kind):
    """The columns have a correlation of ½, and ten of them matter.

    An untidy table has five rows for each patient, and 2% of every feature is missing. A dated
    table has a different minute in each row.
    """
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, len(FEATURES))) + rng.normal(size=(rows, 1))
    y = X[:, :10] @ rng.normal(size=10) + 3 * rng.normal(size=rows)
    frame = pd.DataFrame(X, columns=FEATURES)
    if kind == "dated":
        frame["when"] = pd.date_range("2020", periods=rows, freq="min").strftime("%d/%m/%Y %H:%M")
    if kind == "untidy":
        frame = frame.mask(rng.random(frame.shape) < 0.02).assign(patient_id=np.arange(rows) // 5)
    frame.assign(y=y).round(4).to_csv(path, index=False)


def ours(path):
    analyze(read_table(path, "y"))


def theirs(path):
    """Default grids and five folds. It is told the features, and imputes and scales only once."""
    frame = pd.read_csv(path)
    training = frame[: len(frame) * 4 // 5]
    X = SimpleImputer(strategy="median", add_indicator=True).fit_transform(training[FEATURES])
    X = StandardScaler().fit_transform(X)
    for search in (RidgeCV(), LassoCV(), ElasticNetCV()):
        search.fit(X, training["y"])


def seconds(function, path):
    start = time.perf_counter()
    function(path)
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        path = Path(folder, "table.csv")
        for rows, kind in FILES:
            write(path, rows, kind)
            rounds = [[seconds(ours, path), seconds(theirs, path)] for _ in range(ROUNDS)]
            our_time, their_time = np.median(rounds, axis=0)
            times = f"{our_time:.2f} s against {their_time:.2f} s"
            print(f"{rows:,} × 50, {kind}: {times}, ratio {our_time / their_time:.2f}", flush=True)
    print("The target is a ratio of at most 2.")
