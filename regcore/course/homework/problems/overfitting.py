"""Which degree generalizes best?"""

import numpy as np

import regcore
from regcore.bases import polynomial
from regcore.course.homework.answers import Number, OneOf
from regcore.course.homework.drawing import Random, clear_minimum, curve
from regcore.course.homework.problem import Answer, Problem, Variant, Written


def _degree(rng: Random) -> Variant | None:
    inputs = np.r_[np.linspace(-0.97, 0.97, 16), rng.uniform(-0.97, 0.97, 30)].round(2)
    noise = rng.normal(0, rng.uniform(0.3, 0.7), 46)
    targets = (curve(rng, inputs, int(rng.integers(2, 9))) + noise).round(2)
    x, x_val = np.split(inputs, [16])
    y, y_val = np.split(targets, [16])
    degrees = range(1, 11)
    fits = {degree: regcore.least_squares(polynomial(x, degree), y) for degree in degrees}
    train, validation = (
        [regcore.mse(b, fit.predict(polynomial(a, degree))) for degree, fit in fits.items()]
        for a, b in ((x, y), (x_val, y_val))
    )
    if (best := clear_minimum(validation, 0.05)) is None:
        return None
    return Variant(
        "The figure below fits a polynomial to the training data `x` and `y` by least squares. The "
        "validation data `x_val` and `y_val` are not used in the fit. Move the slider.",
        {"x": x, "y": y, "x_val": x_val, "y_val": y_val},
        [
            Answer(
                OneOf("best_degree", list(degrees)),
                "the degree that you expect to predict new data best.",
                degrees[best],
                {"This degree has the lowest training error. Use the validation error.": 10},
            ),
            Answer(
                Number("expected_error"),
                "of the two errors at that degree, the value that better estimates the error on "
                "new data.",
                validation[best],
                {"This is the training error, which is too optimistic.": train[best]},
            ),
        ],
        figure="polynomial_fit",
        written=Written(
            "Compare degree 10 with the degree that you chose. Give both errors for each, and "
            "explain why the two errors change in different directions.",
            [
                f"From degree {degrees[best]} to 10, training error goes from {train[best]:.3g} "
                f"to {train[-1]:.3g}, and validation error from {validation[best]:.3g} to "
                f"{validation[-1]:.3g}.",
                "The more complex model also fits the noise in the training data, which does not "
                "repeat in new data. This is overfitting.",
            ],
        ),
    )


PROBLEM = Problem("Which degree generalizes best?", _degree)
