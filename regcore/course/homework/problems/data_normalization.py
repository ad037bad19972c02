"""How units change the lasso's choice."""

import numpy as np

import regcore
from regcore.course.homework.answers import SomeOf
from regcore.course.homework.drawing import LASSO, Random, clearly_selected, table, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant, Written


def _units(rng: Random) -> Variant | None:
    X, y = table(rng, 25, 7)
    X = (X * rng.permutation([0.01, 0.1, 0.1, 1, 10, 10, 100])).round(4)
    Z = regcore.standardizer(X).transform(X)
    lam = two_digits(np.abs(Z.T @ y).max() * rng.uniform(0.1, 0.5))
    raw = clearly_selected(X, y, lam)
    scaled = clearly_selected(Z, y, lam)
    if raw is None or scaled is None or not (gained := sorted({*scaled} - {*raw})):
        return None
    deviations = ", ".join(f"{X[:, j].std(ddof=1):.2g} for feature {j}" for j in gained)
    return Variant(
        f"The columns of `X` have very different units. Fit the lasso, which minimizes {LASSO}, "
        r"with $\lambda$ equal to `lam`. Then standardize the features, and fit it again with the "
        r"same $\lambda$.",
        {"X": X, "y": y, "lam": lam},
        [
            Answer(
                SomeOf("selected_raw", 7),
                "a list of the columns whose weights are not 0 in the first fit.",
                raw,
                {"These are selected after standardizing.": scaled},
            ),
            Answer(
                SomeOf("selected_standardized", 7),
                "the same list for the second fit.",
                scaled,
                {"These are selected without standardizing.": raw},
            ),
        ],
        written=Written(
            "Name a feature that is selected only after standardizing, and give its standard "
            "deviation. Explain why the first fit leaves it out.",
            [
                f"The feature and its standard deviation are right: {deviations}.",
                "A feature with a small scale needs a large weight for the same effect, so it is "
                "penalized more than features with a large scale. Standardizing removes this.",
            ],
        ),
    )


PROBLEM = Problem("How units change the lasso's choice", _units)
