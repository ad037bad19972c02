"""Which λ does each rule choose?"""

import numpy as np

import regcore
from regcore.course.homework.answers import OneOf
from regcore.course.homework.drawing import Array, Random, clear_minimum, table
from regcore.course.homework.problem import Answer, Problem, Variant, Written

_LAMS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000]


def _both_rules(errors: Array) -> tuple[float, float] | None:
    """The two λs, if a standard error that is 15% smaller or 5% larger gives the same ones."""
    scores = regcore.Scores(np.array(_LAMS), errors)
    if (best := clear_minimum(scores.mean, 0.005)) is None or best == 0:
        return None
    limits = scores.mean[best] + np.array([0.85, 1.05]) * scores.standard_error[best]
    strict, loose = (np.flatnonzero(scores.mean <= limit).max() for limit in limits)
    return (_LAMS[best], _LAMS[strict]) if strict == loose < len(_LAMS) - 1 else None


def _cross_validation(rng: Random) -> Variant | None:
    X, y = table(rng, 30, 8, noise=rng.uniform(2, 4))
    X = (X * 10 ** rng.uniform(-0.8, 1)).round(2)
    fold = rng.permutation(30) % 5

    def fold_errors(lams: Array) -> Array:
        paths = (
            (regcore.ridge_path(X[fold != i], y[fold != i], lams), fold == i) for i in range(5)
        )
        return np.array([np.mean((p.predict(X[out]) - y[out]) ** 2, axis=1) for p, out in paths])

    # `regcore.cross_validate` scales λ by the fraction of rows in each fit, and textbooks do not.
    rules, rescaled = (_both_rules(fold_errors(np.array(_LAMS) * c)) for c in (1, 0.8))
    if rules is None or rules != rescaled:
        return None
    lam_min, lam_one_se = rules
    return Variant(
        r"Choose $\lambda$ for ridge regression on `X` and `y` from the values in `lams`. Use "
        "5-fold cross-validation with the mean squared error. The array `fold` gives each row's "
        "fold, from 0 to 4. Use these folds, and do not rescale the features.",
        {"X": X, "y": y, "fold": fold, "lams": _LAMS},
        [
            Answer(
                OneOf("lam_min", _LAMS),
                r"the $\lambda$ that the minimum rule chooses.",
                lam_min,
                {"The training error is lowest here. Use the validation error.": _LAMS[0]},
            ),
            Answer(
                OneOf("lam_one_se", _LAMS),
                r"the $\lambda$ that the one-standard-error rule chooses.",
                lam_one_se,
                {"This is the choice of the minimum rule.": lam_min},
            ),
        ],
        written=Written(
            r"Your second $\lambda$ has a higher validation error than your first. Why might you "
            "still prefer it?",
            [
                "The validation errors are noisy estimates, and the difference between "
                f"λ = {lam_min:g} and λ = {lam_one_se:g} is within one standard error.",
                "The larger λ gives a simpler model, with smaller weights and lower variance.",
            ],
        ),
    )


PROBLEM = Problem("Which λ does each rule choose?", _cross_validation)
