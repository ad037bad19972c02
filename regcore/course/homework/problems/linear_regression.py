"""Three steps of gradient descent."""

import numpy as np

import regcore
from regcore.course.homework.answers import Number
from regcore.course.homework.drawing import NO_INTERCEPT, Random, table, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant

_NO_HALF = "The loss has a factor ½."


def _gradient_descent(rng: Random) -> Variant:
    X, y = table(rng, 15, 2)
    A = np.c_[np.ones(len(y)), X]
    eta = two_digits(rng.uniform(0.3, 0.9) / np.linalg.norm(A, 2) ** 2)

    def loss_after(steps: int, eta: float) -> float:
        trace = regcore.gradient_descent(lambda t: A.T @ (A @ t - y), np.zeros(3), eta, steps)
        return float(np.sum((A @ trace.points[-1] - y) ** 2) / 2)

    def lowest_loss(intercept: bool) -> float:
        fit = regcore.least_squares(X, y, intercept=intercept)
        return float(np.sum((fit.predict(X) - y) ** 2) / 2)

    after = loss_after(3, eta)
    lowest = lowest_loss(True)
    in_descent = {
        _NO_HALF: 2 * after,
        "You used the gradient of the mean loss, but the loss is a sum.": loss_after(3, eta / 15),
        "You took two steps in place of three.": loss_after(2, eta),
    }
    return Variant(
        r"A linear model has the loss $L = \frac12 \lVert Xw + b - y \rVert^2$ on the data `X` and "
        "`y`. Start at $w = 0$ and $b = 0$. Update both by gradient descent, with the learning "
        "rate `eta`.",
        {"X": X, "y": y, "eta": eta},
        [
            Answer(Number("loss_after"), "the loss after three steps.", after, in_descent),
            Answer(
                Number("lowest_loss"),
                "the lowest loss that any $w$ and $b$ can reach.",
                lowest,
                {_NO_HALF: 2 * lowest, NO_INTERCEPT: lowest_loss(False)},
            ),
        ],
    )


PROBLEM = Problem("Three steps of gradient descent", _gradient_descent)
