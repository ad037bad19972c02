"""From a table to a chosen model and its test error. The test rows take no part in the choice."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from regcore import Fit, LogisticFit, Scores, datasets, inputs, logistic_path, standardizer
from regcore.course.live import log_steps
from regcore.course.own_data import limits, report
from regcore.course.own_data.imputation import Mask, imputed
from regcore.course.own_data.outcome import Candidate, Fits, Outcome, losses
from regcore.course.own_data.split import (
    FOLDS,
    MIN_GROUPS,
    MIN_PER_CLASS,
    is_test_row,
    validation_folds,
)
from regcore.inputs import Array, Rows
from regcore.solvers.centring import centre
from regcore.solvers.elastic_net import elastic_net_weights

if TYPE_CHECKING:
    from regcore.course.own_data.reading.table import Table

# Each penalty's name, and its l1_ratio.
REGRESSION = {"ridge": 0.0, "lasso": 1.0, "elastic net": 0.5}
LOGISTIC = {"L2": 0.0, "L1": 1.0}
MAX_COLUMNS = 1000


class Analysis(Outcome):
    """An outcome that shows itself as a report."""

    def __repr__(self) -> str:
        return " ".join(report.verdict(self))

    def _repr_html_(self) -> str:
        return report.html(self)


def analyze(
    table: "datasets.Table | Table", progress: Callable[[str], object] = lambda _: None
) -> Analysis:
    """Set a fifth of the rows aside, choose a penalty and λ on the rest, and test once.

    A target with two values gives logistic regression. `progress` is told of each step in words.
    """
    X, y = inputs.table(table.X, table.y)
    values = np.unique(y)
    target = getattr(table, "target", "y")
    classes: tuple[str, ...] = ()
    if len(values) == 2:
        classes = getattr(table, "classes", ()) or tuple(f"{value:g}" for value in values)
        y = (y == values[1]).astype(float)
    missing = getattr(table, "missing", np.zeros(X.shape, dtype=bool))
    groups = getattr(table, "groups", np.arange(len(y)))
    if missing.shape != X.shape or groups.shape != y.shape:
        raise ValueError("The table's `missing` and `groups` must have the shapes of X and y.")
    groups = np.unique(groups, return_inverse=True)[1]
    _check_size(X, y, groups, table.names, classes)
    test = is_test_row(y, groups, stratified=bool(classes))
    train = np.flatnonzero(~test)
    folds = validation_folds(y, groups, stratified=bool(classes))
    X = imputed(X, missing, train)
    _check_spread(X, y, train, table.names, target)

    # In units of its own spread, any target suits one grid of λ and one mix of L1 and L2.
    unit = 1.0 if classes else float(y[train].std(ddof=1))
    candidates = _compare(X, missing, y / unit, folds, bool(classes), progress)
    # Differences at the level of rounding go to the earlier penalty, on every machine.
    penalty = min(candidates, key=lambda name: round(candidates[name].scores.mean.min(), 12))
    chosen = candidates[penalty]
    names = tuple(map(str, table.names))
    w = chosen.fits.W[chosen.best] * unit
    b = float(chosen.fits.b[chosen.best] * unit)
    fit = LogisticFit(w, b, values, names=names) if classes else Fit(w, b, names=names)
    lam = chosen.scores.lam_best
    tested = (y[train], y[test], X[test] @ w + b, groups[test])
    grouped = bool(groups.max() + 1 < len(y))
    gaps = bool(missing.any())
    return Analysis(penalty, lam, fit, candidates, names, classes, unit, *tested, grouped, gaps)


def _compare(
    X: Array,
    missing: Mask,
    y: Array,
    folds: list[Rows],
    logistic: bool,
    progress: Callable[[str], object],
) -> dict[str, Candidate]:
    train = np.sort(np.concatenate(folds))
    penalties = LOGISTIC if logistic else REGRESSION
    n = len(train)
    low = min(1e-4 * n, 0.1)
    high = 100 * max(n, X.shape[1])
    lams = np.array(log_steps(low, high, per_decade=5 if logistic else 10))
    steps = count(1)
    numbers = count(1)
    total = (len(folds) + 1) * len(penalties)

    def fit_all(X: Array, rows: Rows, lams: Array, which: str) -> dict[str, Fits]:
        """Each penalty's fits to these rows, scaled by these rows alone."""
        own_rows = X[rows]
        scaler = standardizer(own_rows)
        fits = {}
        Z = scaler.transform(own_rows)
        data = None if logistic else centre(Z, y[rows]).compressed()
        for name, l1_ratio in penalties.items():
            progress(f"Step {next(steps)} of {total}: fitting {name} {which}")
            if data:
                W = elastic_net_weights(data, lams, l1_ratio)
                b = data.intercepts(W)
            else:
                path = logistic_path(Z, y[rows], lams, name.lower())
                W = np.array([fit.w for fit in path])
                b = np.array([fit.b for fit in path])
            fits[name] = Fits(W, W / scaler.scale, b - W / scaler.scale @ scaler.mean)
        return fits

    def fold_losses(kept: Rows, held_out: Rows, lams: Array) -> Array:
        filled = imputed(X, missing, kept)
        paths = fit_all(filled, kept, lams, f"without fold {next(numbers)}").values()
        new = filled[held_out].T
        predicted = (fits.W @ new + fits.b[:, None] for fits in paths)
        return np.array([losses(y[held_out], rows, logistic=logistic) for rows in predicted])

    errors = _held_out_errors(fold_losses, folds, lams)
    final = fit_all(X, train, lams, "to all the training rows")
    return {
        name: Candidate(penalties[name], fits, Scores(lams, errors[:, i]))
        for i, (name, fits) in enumerate(final.items())
    }


def _check_size(
    X: Array, y: Array, groups: Rows, names: tuple[str, ...], classes: tuple[str, ...]
) -> None:
    rows, columns = X.shape
    count = groups.max() + 1
    units = "rows" if count == rows else "subjects or different rows"
    if len(names) != columns:
        raise ValueError(f"The table has {columns} columns but {len(names)} names.")
    if count < MIN_GROUPS:
        raise ValueError(
            f"A test set and {FOLDS} folds need at least {MIN_GROUPS} {units}, but the table has "
            f"{count}."
        )
    if columns > MAX_COLUMNS:
        raise ValueError(f"The table has {columns:,} features, and the limit is {MAX_COLUMNS:,}.")
    limits.check_cells(rows, columns, logistic=bool(classes))
    for value, label in enumerate(classes):
        if (size := len(np.unique(groups[y == value]))) < MIN_PER_CLASS:
            raise ValueError(
                f"The class “{label}” occurs in only {size} of the {units}. To train and to test, "
                f"each class needs at least {MIN_PER_CLASS}."
            )


def _check_spread(X: Array, y: Array, train: Rows, names: tuple[str, ...], target: str) -> None:
    sizes = np.r_[np.maximum(X.max(axis=0), -X.min(axis=0)), np.abs(y).max()]
    for name, size in zip((*names, target), sizes, strict=True):
        # Errors get squared, and squared again for their spread.
        if size > 1e50 or 0 < size < 1e-50:
            raise ValueError(
                f"The values of “{name}” are as extreme as {size:.0e}. Change its unit."
            )
    nothing = "there is nothing to learn"
    if np.ptp(y[train]) <= 1e-14 * np.abs(y[train]).max():
        raise ValueError(f"“{target}” is the same in every training row: {nothing}.")
    if not np.ptp(X[train], axis=0).any():
        raise ValueError(f"No feature varies among the training rows: {nothing} from.")


def _held_out_errors(
    losses: Callable[[Rows, Rows, Array], Array], groups: list[Rows], lams: Array
) -> Array:
    """Validate on each group in turn: the mean of `losses(train, valid, lams)` on its last axis.

    The loss is a sum, so a fit on n of the N rows uses λ·n/N to stand for a fit on all of them.
    """
    rows = np.sort(np.concatenate(groups))
    errors = []
    for valid in groups:
        train = np.delete(rows, np.searchsorted(rows, valid))
        errors.append(losses(train, valid, lams * len(train) / len(rows)).mean(axis=-1))
    return np.array(errors)
