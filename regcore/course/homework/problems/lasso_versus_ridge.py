"""Which features does the lasso select?"""

import numpy as np

import regcore
from regcore.course.homework.answers import Number, SomeOf
from regcore.course.homework.drawing import (
    LASSO,
    MEAN_LOSS,
    Random,
    clearly_selected,
    positions,
    table,
    two_digits,
)
from regcore.course.homework.problem import Answer, Problem, Variant, Written


def _selected_features(rng: Random) -> Variant | None:
    X, y = table(rng, 25, 8)
    lam_max = np.abs(X.T @ (y - y.mean())).max()
    lam = two_digits(lam_max * rng.uniform(0.08, 0.5))
    if (selected := clearly_selected(X, y, lam)) is None:
        return None
    largest = np.argsort(-np.abs(regcore.least_squares(X, y).w))[: len(selected)]
    residual = y - regcore.lasso(X, y, lam).predict(X)
    others = ", ".join(
        f"{abs(X[:, j] @ residual):.3g} for feature {j}" for j in range(8) if j not in selected
    )
    return Variant(
        f"The lasso minimizes {LASSO}. Fit it to `X` and `y`, without rescaling the features.",
        {"X": X, "y": y, "lam": lam},
        [
            Answer(
                SomeOf("selected", 8),
                r"a list of the columns whose weights are not 0 when $\lambda$ is `lam`.",
                selected,
                {
                    MEAN_LOSS: positions(regcore.lasso(X, y, 25 * lam).w),
                    "The lasso does not simply keep the largest least-squares weights.": sorted(
                        largest.tolist()
                    ),
                },
            ),
            Answer(
                Number("lam_max"),
                r"the smallest $\lambda$ at which all weights are 0.",
                lam_max,
                {
                    "This is scikit-learn's `alpha`, which is λ/N.": lam_max / 25,
                    "Centre the data first.": np.abs(X.T @ y).max(),
                },
            ),
        ],
        written=Written(
            "Choose a feature whose weight is 0 at `lam`. Compute its correlation with the "
            r"residual, $X_j^\top r$, and use it to explain why the weight is exactly 0.",
            [
                f"The absolute correlation is right. It is {others}.",
                f"This is less than λ = {lam:g}, so moving the weight away from 0 would add more "
                "to the penalty than it would take from the loss.",
            ],
        ),
    )


PROBLEM = Problem("Which features does the lasso select?", _selected_features)
