"""One step of proximal gradient."""

import numpy as np

import regcore
from regcore.course.homework.answers import Number, SomeOf
from regcore.course.homework.drawing import Random, positions, table, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant


def _proximal_step(rng: Random) -> Variant | None:
    X, y = table(rng, 12, 8)
    w = rng.normal(0, 0.5, 8).round(1)
    eta = two_digits(1 / np.linalg.norm(X, 2) ** 2)
    lam = two_digits(rng.uniform(0.2, 0.6) / eta)
    moved = w - eta * X.T @ (X @ w - y)
    zeros = positions(np.abs(moved) <= eta * lam)
    if not 2 <= len(zeros) <= 6 or np.abs(np.abs(moved) - eta * lam).min() < 0.02:
        return None
    steps = {
        "": regcore.soft_threshold(moved, eta * lam),
        "The threshold is ηλ, not λ.": regcore.soft_threshold(moved, lam),
        "Take the gradient step before you threshold.": regcore.soft_threshold(w, eta * lam),
    }
    zero_at = {why: positions(new == 0) for why, new in steps.items()}
    steps["Soft thresholding also shrinks the other weights."] = moved * (steps[""] != 0)
    norms = {why: np.abs(new).sum() for why, new in steps.items()}
    return Variant(
        r"The objective is $\frac12 \lVert Xw - y \rVert^2 + \lambda \lVert w \rVert_1$, with no "
        r"intercept, and $\lambda$ is `lam`. Start at the weights `w`. Take one step of proximal "
        "gradient with the learning rate `eta`.",
        {"X": X, "y": y, "w": w, "eta": eta, "lam": lam},
        [
            Answer(
                SomeOf("zero_weights", 8),
                "a list of the positions of the weights that are exactly 0 after the step.",
                zero_at.pop(""),
                zero_at,
            ),
            Answer(Number("l1_norm"), r"$\lVert w \rVert_1$ after the step.", norms.pop(""), norms),
        ],
    )


PROBLEM = Problem("One step of proximal gradient", _proximal_step)
