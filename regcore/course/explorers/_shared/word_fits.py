"""Every fit of lesson 15 to the pros and cons. They are slow, so one function makes them all."""

from functools import cache
from pathlib import Path

import numpy as np

from regcore import datasets, folds, logistic_path
from regcore.course.live import log_steps
from regcore.inputs import Array

# There is no λ = 0: a word that occurs in only one class leaves the loss without a minimum.
_LAMS = [1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.02, 0.05, *log_steps(0.1, 40)]
_VALIDATION_LAMS = [0.1, 0.3, 1, 3]
# Only the web edition has this file, which is written when the site is built.
STORED = Path(__file__).with_name("word_fits.npz")


@cache
def word_fits() -> dict[str, Array]:
    """Logistic regression on the training phrases, as read-only arrays.

    "L2_w" and "L2_b" have a row for each λ in "lams". "L2_validation" is the mean log loss in
    5-fold cross-validation, with a row for each fold and a column for each λ in "validation_lams".
    The names that start with "L1" hold the same for the L1 penalty.
    """
    arrays = dict(np.load(STORED)) if STORED.exists() else _fit_all()
    for array in arrays.values():
        array.flags.writeable = False  # every caller gets the same arrays
    return arrays


def _fit_all() -> dict[str, Array]:
    data = datasets.pros_and_cons()
    arrays = {"lams": np.array(_LAMS), "validation_lams": np.array(_VALIDATION_LAMS)}
    for name in ("L2", "L1"):
        path = logistic_path(data.X, data.y, _LAMS, name.lower())
        arrays[f"{name}_w"] = np.array([fit.w for fit in path])
        arrays[f"{name}_b"] = np.array([fit.b for fit in path])
        arrays[f"{name}_validation"] = _cross_validate(data.X, data.y, name.lower())
    return arrays


def _cross_validate(X: Array, y: Array, penalty: str) -> Array:
    losses = []
    for fold in folds(len(y), 5):
        path = logistic_path(np.delete(X, fold, 0), np.delete(y, fold), _VALIDATION_LAMS, penalty)
        scores = np.array([fit.decision(X[fold]) for fit in path])
        losses.append(np.mean(np.logaddexp(0, scores) - y[fold] * scores, axis=1))
    return np.array(losses)
