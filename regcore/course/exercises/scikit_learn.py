"""Lesson 20. The solutions need only NumPy, so that the checks also run in the web edition."""

from functools import partial

import numpy as np

import regcore
from regcore.course.checker import samples
from regcore.course.checker.exercise import Arguments, Exercise
from regcore.course.checker.samples import Array, Random, Rows

__all__ = ["fold_errors", "settings"]


def _fold_errors(X: Array, y: Array, fold: Rows, alpha: float) -> Array:
    errors = []
    for number in np.unique(fold):
        train = fold != number
        filled = np.where(np.isnan(X), np.nanmean(X[train], axis=0), X)
        Z = (filled - filled[train].mean(axis=0)) / filled[train].std(axis=0)
        fit = regcore.ridge(Z[train], y[train], alpha)
        errors.append(regcore.mse(y[~train], fit.predict(Z[~train])))
    return np.array(errors)


def _variant(X: Array, y: Array, fold: Rows, alpha: float, *, change: str) -> Array:
    """The pipeline with one thing done differently."""
    errors = []
    for valid in (fold == number for number in np.unique(fold)):
        train = ~valid
        known = X if change in ("fill from all", "both from all", "as printed") else X[train]
        means = np.nanmedian(known, axis=0) if change == "median" else np.nanmean(known, axis=0)
        filled = np.where(np.isnan(X), 0 if change == "zeros" else means, X)
        seen = (
            filled if change in ("scale from all", "both from all", "as printed") else filled[train]
        )
        scale = np.nanstd(X[train] if change == "scale first" else seen, 0, ddof=change == "N − 1")
        Z = filled if change == "no scaling" else filled / scale
        rows = train | (change == "fit on all")
        lam = alpha * train.sum() if change == "mean loss" else alpha
        fit = regcore.ridge(Z[rows], y[rows], lam)
        error = regcore.mse(y[valid], fit.predict(Z[valid]))
        errors.append(1 - error / y[valid].var() if change in ("R²", "as printed") else error)
    return np.array(errors)


def _with_gaps(N: int, D: int, k: int, alpha: float, seed: int) -> Arguments:
    X, y = samples.table(N, D, seed)
    X.flat[1::7] = np.nan
    return X, y, np.arange(N) % k, alpha


def _random_table(rng: Random, size: int) -> Arguments | None:
    """Folds differ in size and come in any order. Every column varies in every fit."""
    k = samples.between(rng, 2, size + 1)
    D = samples.between(rng, 1, min(size, 4))
    N = samples.between(rng, 2 * k + 4, 2 * k + 4 + 2 * size)
    X, y = samples.regression(rng, N, D)
    X[rng.random((N, D)) < rng.choice([0.1, 0.25])] = np.nan
    fold = rng.permutation(np.r_[np.arange(2 * k) % k, rng.integers(k, size=N - 2 * k)])
    columns = (column for number in range(k) for column in X[fold != number].T)
    if any(len(set(column[~np.isnan(column)])) < 2 for column in columns):
        return None
    return X, y, fold, samples.positive(rng, 0.05, 50)


_MISTAKES = {
    "as printed": "This is the colleague's code, and it has two faults. The imputer and the scaler "
    "are fitted on all rows, and the scores are values of R², not mean squared errors.",
    "both from all": "The leakage is still there: the imputer and the scaler are fitted on all "
    "rows. Fit both again for each fold, on the training rows only.",
    "fill from all": "The scaler is right, but the means that fill the gaps still come from all "
    "rows. The imputer learns from the data too, so it belongs inside the pipeline.",
    "scale from all": "The imputer is right, but the scaler is still fitted on all rows.",
    "fit on all": "The ridge model is fitted on the validation rows too. Fit it on the others.",
    "scale first": "You standardize before you fill the gaps, which gives other standard "
    "deviations. Fill the gaps first.",
    "no scaling": "The features are not standardized, so the penalty depends on their units.",
    "zeros": "You fill the gaps with 0. Use the mean of the column in the training rows.",
    "median": "You fill the gaps with the median. That is a sound choice, but this pipeline uses "
    "the mean.",
    "mean loss": "You multiply `alpha` by the number of rows. That is right for `Lasso`, but for "
    "`Ridge`, λ is `alpha` itself.",
    "R²": "These are values of R², which scikit-learn reports by default. Ask for "
    '`scoring="neg_mean_squared_error"`, and change the sign.',
}

fold_errors = Exercise(
    _fold_errors,
    returns=["errors"],
    cases={
        "eight rows with one missing value": (
            np.array([[1.0], [2], [np.nan], [4], [3], [9], [8], [5]]),
            np.array([1.0, 3, 4, 5, 2, 9, 8, 7]),
            np.array([0, 0, 0, 0, 1, 1, 1, 1]),
            2.0,
        ),
        "two features and three folds": _with_gaps(9, 2, 3, 0.5, seed=1),
        "a strong penalty": _with_gaps(14, 3, 4, 20.0, seed=2),
    },
    generator=_random_table,
    hints=[
        "Three steps learn from the data: the imputer, the scaler and the model. For each fold, "
        "fit all three on the rows of the other folds.",
        "In NumPy, loop over the folds with `train = fold != number`. The means are "
        "`np.nanmean(X[train], axis=0)`, and `np.where(np.isnan(X), means, X)` fills the gaps.",
        "In scikit-learn, the model is `make_pipeline(SimpleImputer(), StandardScaler(), "
        "Ridge(alpha))`. Return `-cross_val_score(model, X, y, cv=PredefinedSplit(fold), "
        'scoring="neg_mean_squared_error")`.',
    ],
    mistakes={
        **{words: partial(_variant, change=change) for change, words in _MISTAKES.items()},
        'These are negative values of R². Ask for `scoring="neg_mean_squared_error"`.': (
            lambda X, y, fold, alpha: -_variant(X, y, fold, alpha, change="R²")
        ),
        "These are the negative errors. scikit-learn's scores are better when they are higher, so "
        "change the sign.": lambda X, y, fold, alpha: -_fold_errors(X, y, fold, alpha),
    },
    also_right={
        "Your standard deviation divides by N − 1, and that of `StandardScaler` by N. Both are "
        "fine.": partial(_variant, change="N − 1")
    },
)


def _settings(lam1: float, lam2: float, N: int) -> tuple[float, float]:
    total = lam1 + lam2
    return total / N, lam1 / total


def _random_strengths(rng: Random, size: int) -> Arguments | None:
    lam1, lam2 = (samples.positive(rng, 0.02, 8.0**size) * (rng.random() < 0.9) for _ in range(2))
    return (lam1, lam2, samples.between(rng, 2, 6**size)) if lam1 + lam2 else None


settings = Exercise(
    _settings,
    returns=["alpha", "l1_ratio"],
    cases={
        "both penalties": (3.0, 1.0, 10),
        "mostly the L1 penalty": (5.0, 0.2, 100),
        "only the L2 penalty": (0.0, 8.0, 40),
        "mostly the L2 penalty": (0.5, 12.0, 25),
    },
    generator=_random_strengths,
    hints=[
        "Multiply scikit-learn's objective by N. Its loss is then the same as ours.",
        "Compare the factors of each penalty. For the L1 penalty, `N * alpha * l1_ratio` must "
        "equal `lam1`. Write the same equation for the L2 penalty.",
        "Add the two equations, and `l1_ratio` cancels. That gives `alpha`.",
    ],
    mistakes={
        "`alpha` is too large by a factor of N. Like `Lasso`, `ElasticNet` uses a mean loss.": (
            lambda lam1, lam2, N: _settings(lam1, lam2, 1)
        ),
        "You multiplied by N. A mean loss is smaller than a sum, so `alpha` must be smaller "
        "too.": lambda lam1, lam2, N: ((lam1 + lam2) * N, lam1 / (lam1 + lam2)),
        "You divided by 2N. Both losses have the factor ½, so only N remains.": (
            lambda lam1, lam2, N: _settings(lam1, lam2, 2 * N)
        ),
        "You divided only `lam1` by N. `Ridge` uses a sum, but `ElasticNet` has one mean loss for "
        "both of its penalties.": lambda lam1, lam2, N: _settings(lam1, lam2 * N, N),
        "You doubled `lam2`. Both objectives have the factor ½ on the L2 penalty, so it cancels.": (
            lambda lam1, lam2, N: _settings(lam1, 2 * lam2, N)
        ),
        "You halved `lam2`. Both objectives have the factor ½ on the L2 penalty, so it cancels.": (
            lambda lam1, lam2, N: _settings(lam1, lam2 / 2, N)
        ),
        "Your `l1_ratio` is the fraction for the L2 penalty. It must be 1 for the lasso.": (
            lambda lam1, lam2, N: _settings(lam2, lam1, N)
        ),
        "`l1_ratio` is not the ratio of `lam1` to `lam2`. It is the fraction of their sum that "
        "belongs to the L1 penalty.": lambda lam1, lam2, N: ((lam1 + lam2) / N, lam1 / lam2),
    },
)
