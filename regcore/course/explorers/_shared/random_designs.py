"""Tables of random features, and how ridge does on them as more of the features are used."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regcore.course.live import log_steps
from regcore.inputs import Array
from regcore.solvers.centring import centre
from regcore.solvers.svd import stable_svd

ROWS = 40
SIGMA = 0.5
COUNTS = [1, 2, 3, 4, 6, 8, 11, 15, 20, 25, 30, 34, 37, 39, 40]
COUNTS += [41, 43, 46, 52, 60, 80, 120, 200, 400]  # more features than rows
LAMS = [0.0, *log_steps(1e-3, 1e3, 5)]
_CAUSES = 5


@dataclass(frozen=True, eq=False)
class Design:
    """Training rows, and the exact test error of each row of weights on the first few features."""

    X: Array
    y: Array
    test_error: Callable[[Array], Array]


def all_alike(seed: int, rows: int = ROWS) -> Design:
    """The target is the sum of five hidden causes, and each feature is a noisy mix of them."""
    rng = np.random.default_rng(seed)
    mix = rng.normal(0, 0.5, (_CAUSES, COUNTS[-1]))
    causes = rng.normal(size=(rows, _CAUSES))
    X = causes @ mix + rng.normal(size=(rows, COUNTS[-1]))

    def test_error(W: Array) -> Array:
        missed = W @ mix[:, : W.shape[1]].T - 1
        return np.asarray(np.sum(missed**2, axis=1) + np.sum(W**2, axis=1) + SIGMA**2)

    y = causes.sum(axis=1) + rng.normal(0, SIGMA, rows)
    return Design(X, y, test_error)


def best_first(seed: int, rows: int = ROWS) -> Design:
    """Independent features, where the true weight of feature j is 2/j."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, COUNTS[-1]))
    truth = 2 / np.arange(1, COUNTS[-1] + 1)

    def test_error(W: Array) -> Array:
        seen, left_out = np.split(truth, [W.shape[1]])
        return np.asarray(np.sum((W - seen) ** 2, axis=1) + left_out @ left_out + SIGMA**2)

    y = X @ truth + rng.normal(0, SIGMA, rows)
    return Design(X, y, test_error)


DESIGNS = {"All alike": all_alike, "Best first": best_first}


class Sweep(NamedTuple):
    """A column for each of COUNTS. All but `smallest_d` have a row for each of LAMS."""

    test: Array
    train: Array
    norm: Array
    smallest_d: Array


def sweep(design: Design) -> Sweep:
    columns = []
    smallest_d = []
    lams = np.array(LAMS)
    for D in COUNTS:
        X = design.X[:, :D]
        svd = stable_svd(centre(X, design.y, intercept=False))
        W = svd.weights(design.y, lams)
        train = np.mean((W @ X.T - design.y) ** 2, axis=1)
        columns.append([design.test_error(W), train, np.linalg.norm(W, axis=1)])
        smallest_d.append(svd.d[-1])
    test, train, norm = np.stack(columns, axis=-1)
    return Sweep(test, train, norm, np.array(smallest_d))
