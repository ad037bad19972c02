"""What does a grid search choose?"""

import numpy as np
from numpy.typing import NDArray

import regcore
from regcore.course.homework.answers import Number, OneOf
from regcore.course.homework.drawing import Array, Random, clear_minimum, table
from regcore.course.homework.problem import Answer, Problem, Variant

_ALPHAS = [0.01, 0.03, 0.1, 0.3, 1, 3]
_ROWS = 24
_FOLDS = 3


def _errors(
    X: Array, y: Array, fold: NDArray[np.intp], factor: float, *, leak: bool = False
) -> Array:
    """The validation error for each alpha, where each fit has λ = factor · alpha."""
    errors = []
    for train in (fold != number for number in range(_FOLDS)):
        Z = X / (X if leak else X[train]).std(axis=0)
        path = regcore.lasso_path(Z[train], y[train])
        fits = (path.at(factor * alpha) for alpha in _ALPHAS)
        errors.append([regcore.mse(y[~train], fit.predict(Z[~train])) for fit in fits])
    return np.asarray(np.mean(errors, axis=0))


def _grid_search(rng: Random) -> Variant | None:
    X, y = table(rng, _ROWS, 6, noise=rng.uniform(0.5, 4))
    X = (X * rng.choice([1, 10, 100], 6)).round(2)
    fold = rng.permutation(_ROWS) % _FOLDS
    fitted = _ROWS - _ROWS // _FOLDS
    errors = _errors(X, y, fold, fitted)
    best = clear_minimum(errors)
    if best is None or best in (0, len(_ALPHAS) - 1):
        return None
    alpha = _ALPHAS[best]
    leaky = _errors(X, y, fold, fitted, leak=True)
    unconverted = _errors(X, y, fold, 1)
    return Variant(
        "A grid search tries each value in `alphas` for the pipeline "
        "`make_pipeline(StandardScaler(), Lasso(alpha))`. Row `n` of `X` and `y` belongs to fold "
        "`fold[n]`. The validation error is the mean squared error, averaged over the three folds. "
        "Afterwards, the search fits the best pipeline again on all rows.\n\n"
        "Use scikit-learn, where `cv=PredefinedSplit(fold)` gives these folds, or use `regcore`. "
        "Note that `StandardScaler` divides by `np.std`, without a correction.",
        {"X": X, "y": y, "fold": fold, "alphas": _ALPHAS},
        [
            Answer(OneOf("best_alpha", _ALPHAS), "the value that the search chooses.", alpha),
            Answer(
                Number("error"),
                "its validation error.",
                errors[best],
                {
                    "This is scikit-learn's score. The error has the other sign.": -errors[best],
                    "The scaler was fitted on all rows. Fit it again for each fold.": leaky[best],
                    "You used `alpha` as λ, but `Lasso` has a mean loss.": unconverted[best],
                },
            ),
            Answer(
                Number("lam"),
                r"the $\lambda$ of our objective that gives the same fit as the final model.",
                alpha * _ROWS,
                {
                    "`Lasso` has a mean loss, so λ is not `alpha`.": alpha,
                    "This is λ inside a fold. The final model uses all rows.": alpha * fitted,
                },
            ),
        ],
    )


PROBLEM = Problem("What does a grid search choose?", _grid_search)
