"""When should gradient descent stop?"""

import numpy as np

import regcore
from regcore.course.homework.answers import Number, OneOf
from regcore.course.homework.drawing import Random, clear_minimum, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant

_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500]


def _early_stopping(rng: Random) -> Variant | None:
    features = rng.normal(size=(32, 16)) * np.geomspace(1, rng.uniform(0.05, 0.6), 16)
    targets = features @ rng.normal(size=16) + rng.normal(0, rng.uniform(0.5, 2), 32)
    (X, X_val), (y, y_val) = (np.split(values.round(2), [12]) for values in (features, targets))
    eta = two_digits(10 ** rng.uniform(-1.3, 0) / np.linalg.norm(X, 2) ** 2)
    trace = regcore.gradient_descent(lambda w: X.T @ (X @ w - y), np.zeros(16), eta, _STEPS[-1])
    errors = np.mean((trace.points @ X_val.T - y_val) ** 2, axis=1)
    best = clear_minimum(errors[_STEPS], 0.01)
    if best is None:
        return None
    limit = regcore.mse(y_val, X_val @ regcore.least_squares(X, y, intercept=False).w)
    return Variant(
        "The training data `X` and `y` have 12 examples and 16 features. Start at $w = 0$, and run "
        r"gradient descent on $\frac12 \lVert Xw - y \rVert^2$ with the learning rate `eta`. There "
        "is no intercept and no penalty. The validation error is the mean squared error on `X_val` "
        "and `y_val`.",
        {"X": X, "y": y, "X_val": X_val, "y_val": y_val, "eta": eta, "steps": _STEPS},
        [
            Answer(
                OneOf("best_steps", _STEPS),
                "the number of steps, from those in `steps`, with the lowest validation error.",
                _STEPS[best],
                {"The training error is lowest here. Use the validation error.": _STEPS[-1]},
            ),
            Answer(
                Number("limit_error"),
                "the validation error of the weights to which gradient descent converges if it "
                "never stops.",
                limit,
                {"This is the error after 500 steps, before convergence.": errors[-1]},
            ),
        ],
    )


PROBLEM = Problem("When should gradient descent stop?", _early_stopping)
