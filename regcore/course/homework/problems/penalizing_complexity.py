"""Which model has the lowest objective?"""

import numpy as np

import regcore
from regcore.course.homework.answers import OneOf
from regcore.course.homework.drawing import Random, clear_minimum, table, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant


def _lowest_objective(rng: Random) -> Variant | None:
    X, y = table(rng, 12, 4)
    W = (regcore.least_squares(X, y).w * rng.uniform(0.1, 1.2, (8, 4))).round(1)
    b = (y.mean() - W @ X.mean(axis=0)).round(1)
    lam = two_digits(rng.uniform(4, 25))
    loss = np.sum((W @ X.T + b[:, None] - y) ** 2, axis=1) / 2
    l1, l2 = (clear_minimum(loss + lam * R) for R in (np.abs(W).sum(1), (W**2).sum(1) / 2))
    if l1 is None or l2 is None:
        return None
    no_penalty = {"This model has the lowest loss. Add the penalty.": int(loss.argmin())}
    return Variant(
        "Here are eight linear models for the data `X` and `y`. Each has a row of weights in `W` "
        r"and an intercept in `b`. The objective is $J = \frac12 \lVert Xw + b - y \rVert^2 + "
        r"\lambda R(w)$, and $\lambda$ is `lam`.",
        {"X": X, "y": y, "W": W, "b": b, "lam": lam},
        [
            Answer(
                OneOf(f"best_with_{name}", list(range(8))),
                f"the row of the model with the lowest objective when $R(w) = {penalty}$.",
                right,
                no_penalty | {"This model is the best with the other penalty.": other},
            )
            for name, penalty, right, other in (
                ("l1", r"\lVert w \rVert_1", l1, l2),
                ("l2", r"\frac12 \lVert w \rVert^2", l2, l1),
            )
        ],
    )


PROBLEM = Problem("Which model has the lowest objective?", _lowest_objective)
