"""From a table to a chosen model and its test error. The test rows take no part in the choice."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from regcore import Fit, LogisticFit, Scores, datasets, inputs, logistic_path, standardizer
from regcore.course.live import log_steps
from regcore.course.own_data import limits, report
from regcore.course.own_data.imputation import Mask, imputed
from regcore.course.own_data.last_value import last_value_predictions
from regcore.course.own_data.outcome import Candidate, Fits, Outcome, losses
from regcore.course.own_data.split import FOLDS, MIN_GROUPS, MIN_PER_CLASS, Split, Splitter
from regcore.inputs import Array, Rows
from regcore.solvers.centring import centre
from regcore.solvers.elastic_net import elastic_net_weights

if TYPE_CHECKING:
    from regcore.course.own_data.reading.table import Table

# Each penalty's name, and its l1_ratio.
REGRESSION = {"ridge": 0.0, "lasso": 1.0, "elastic net": 0.5}
LOGISTIC = {"L2": 0.0, "L1": 1.0}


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

    The fifth is the latest if the table has `times`, and otherwise random. A target with two
    values gives logistic regression. `progress` is told of each step in words.
    """
    X, y = inputs.table(table.X, table.y)
    values = np.unique(y)
    target = getattr(table, "target", "y")
    classes: tuple[str, ...] = ()
    if len(values) == 2:
        classes = getattr(table, "classes", ()) or tuple(f"{value:g}" for value in values)
        y = (y == values[1]).astype(float)
    missing = _member(table, "missing", np.zeros(X.shape, dtype=bool))
    groups = _ranks(_member(table, "groups", np.arange(len(y))))
    times = None
    if getattr(table, "times", None) is not None:
        times = _ranks(_member(table, "times", y))
    _check_size(X, y, groups, table.names, classes)
    splitter = Splitter(y, groups, times, bool(classes))
    train, test = splitter.test()
    if times is not None:
        _check_earlier_rows(y[train], groups[train], classes)
    X = imputed(X, missing, train)
    _check_spread(X, y, train, table.names, target)

    # In units of its own spread, any target suits one grid of λ and one mix of L1 and L2.
    unit = 1.0 if classes else float(y[train].std(ddof=1))
    folds = splitter.folds(train)
    candidates = _compare(X, missing, y / unit, train, folds, bool(classes), progress)
    # Differences at the level of rounding go to the earlier penalty, on every machine.
    penalty = min(candidates, key=lambda name: round(candidates[name].scores.mean.min(), 12))
    chosen = candidates[penalty]
    names = tuple(map(str, table.names))
    w = chosen.fits.W[chosen.best] * unit
    b = float(chosen.fits.b[chosen.best] * unit)
    fit = LogisticFit(w, b, values, names=names) if classes else Fit(w, b, names=names)
    last_values = None
    if times is not None:
        series = _ranks(_member(table, "series", np.zeros_like(times)))
        last_values = last_value_predictions(y, times, series, train, logistic=bool(classes))[test]
    return Analysis(
        penalty=penalty,
        lam=chosen.scores.lam_best,
        fit=fit,
        candidates=candidates,
        names=names,
        classes=classes,
        unit=unit,
        rows=len(y),
        y_train=y[train],
        y_test=y[test],
        predicted=X[test] @ w + b,
        last_values=last_values,
        test_groups=groups[test],
        test_times=None if times is None else times[test],
        grouped=bool(groups.max() + 1 < len(y)),
        subjects=getattr(table, "subjects", ()),
        gaps=bool(missing.any()),
    )


def _member(table: object, name: str, default: NDArray[Any]) -> NDArray[Any]:
    """Only a table from `read_table` has more than X, y and names."""
    member = getattr(table, name, None)
    if member is None:
        return default
    if np.shape(member) != default.shape:
        raise ValueError(f"The table's `{name}` must have the shape {default.shape}.")
    return np.asarray(member)


def _ranks(values: NDArray[Any]) -> Rows:
    return np.unique(values, return_inverse=True)[1]


def _compare(
    X: Array,
    missing: Mask,
    y: Array,
    train: Rows,
    folds: list[Split],
    logistic: bool,
    progress: Callable[[str], object],
) -> dict[str, Candidate]:
    penalties = LOGISTIC if logistic else REGRESSION
    n = len(train)
    low = min(1e-4 * n, 0.1)
    high = 100 * max(n, X.shape[1])
    lams = np.array(log_steps(low, high, per_decade=5 if logistic else 10))
    steps = count(1)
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

    def fold_errors(number: int, kept: Rows, held_out: Rows) -> list[Array]:
        filled = imputed(X, missing, kept)
        # The loss is a sum, so a fit on part of the rows needs that part of λ.
        paths = fit_all(filled, kept, lams * len(kept) / n, f"for fold {number}").values()
        new = filled[held_out].T
        predicted = (fits.W @ new + fits.b[:, None] for fits in paths)
        return [losses(y[held_out], rows, logistic=logistic).mean(axis=1) for rows in predicted]

    errors = np.array([fold_errors(number, *fold) for number, fold in enumerate(folds, 1)])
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
    if columns > limits.MAX_FEATURES:
        raise ValueError(
            f"The table has {columns:,} features, and the limit is {limits.MAX_FEATURES:,}."
        )
    limits.check_cells(rows, columns, logistic=bool(classes))
    for value, label in enumerate(classes):
        size = len(np.unique(groups[y == value]))
        if size < MIN_PER_CLASS:
            raise ValueError(
                f"The class “{label}” occurs in only {size} of the {units}. To train and to test, "
                f"each class needs at least {MIN_PER_CLASS}."
            )


def _check_earlier_rows(y: Array, groups: Rows, classes: tuple[str, ...]) -> None:
    advice = "If the order of the rows does not matter, choose no time order (time=False)."
    if len(np.unique(groups)) < FOLDS:
        raise ValueError(f"Too few rows or subjects come before the latest rows. {advice}")
    for value, label in enumerate(classes):
        if len(np.unique(groups[y == value])) < 2:
            raise ValueError(
                f"The class “{label}” hardly occurs before the latest rows, which are the test "
                f"set, so it cannot be learned. {advice}"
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
