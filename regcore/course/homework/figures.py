"""Explorers for the data in a handout. None of them knows the answer."""

from collections.abc import Sequence

import numpy as np

import regcore
from regcore.course.live import Axis, Choice, Explorer, Readings, Sheet, Slider
from regcore.course.live.style import FAINT, FIRST, FIT, SECOND, TEST, TRAIN, VALIDATION
from regcore.inputs import Array

__all__ = ["polynomial_fit", "prior_and_weights", "svm_margin"]


def polynomial_fit(x: Array, y: Array, x_val: Array, y_val: Array) -> Explorer:
    """A least-squares polynomial of degree 1 to 10, with its training and validation error."""
    sheet = Sheet(legend=[TRAIN, VALIDATION, FIT])
    grid = np.linspace(-1, 1, 200)
    panel = sheet.panel("A polynomial fit", Axis("x", -1, 1), _axis("y", np.r_[y, y_val]))
    panel.points(x_val, y_val, VALIDATION)
    panel.points(x, y, TRAIN)

    def draw(degree: int) -> Readings:
        fit = regcore.least_squares(regcore.bases.polynomial(x, degree), y)
        train, validation, curve = (
            fit.predict(regcore.bases.polynomial(inputs, degree)) for inputs in (x, x_val, grid)
        )
        panel.line(grid, curve, FIT)
        return {
            "training error": regcore.mse(y, train),
            "validation error": regcore.mse(y_val, validation),
        }

    alt = "A polynomial fitted to the training data, with the validation data."
    return Explorer(alt, sheet, draw, {"degree": Slider("degree", range(1, 11), 1)})


def prior_and_weights(
    X: Array, y: Array, sigma: float, w_map: Array, scales: Sequence[float]
) -> Explorer:
    """The MAP estimate under a chosen prior, beside the given weights `w_map`."""
    given = TEST.named("given weights").dot(13, hollow=True)
    yours = FIT.named("your prior").dot(7)
    sheet = Sheet(legend=[given, yours])
    columns = np.arange(len(w_map))
    across = Axis("feature", -0.5, len(w_map) - 0.5, columns.tolist())
    limits = np.r_[0, w_map, regcore.least_squares(X, y).w]
    panel = sheet.panel("The MAP estimate", across, _axis("weight", limits))
    panel.hline(0, FAINT)
    panel.points(columns, w_map, given)

    def draw(prior: str, scale: float) -> Readings:
        if prior == "Gaussian":
            w = regcore.ridge(X, y, sigma**2 / scale**2).w
        else:
            w = regcore.lasso(X, y, sigma**2 / scale).w
        panel.points(columns, w, yours)
        return {"largest difference": round(float(np.abs(w - w_map).max()), 2)}

    controls = {
        "scale": Slider("prior scale", scales, scales[-1]),
        "prior": Choice("prior", ["Gaussian", "Laplace"], "Gaussian"),
    }
    return Explorer("The given weights and those of a chosen prior.", sheet, draw, controls)


def svm_margin(X: Array, y: Array, Cs: Sequence[float]) -> Explorer:
    """A linear SVM with its margin, for each C in `Cs`."""
    classes = {-1: FIRST.named("class −1").dot(7), 1: SECOND.named("class +1").dot(7, "s")}
    boundary = FIT.named("decision boundary")
    margin = FAINT.named("edges of the margin")
    sheet = Sheet(legend=[*classes.values(), boundary, margin])
    limit = 1.15 * np.abs(X).max()
    axes = (Axis(label, -limit, limit) for label in ("x₁", "x₂"))
    panel = sheet.panel("A linear SVM", *axes, equal=True)
    grid = np.linspace(-limit, limit, 9)
    for label, role in classes.items():
        panel.points(X[y == label, 0], X[y == label, 1], role)

    def draw(C: float) -> Readings:
        fit = regcore.svm(X, y, C, kernel="linear")
        scores = fit.w[0] * grid + fit.w[1] * grid[:, None] + fit.b
        panel.contours(grid, grid, scores, [-1, 1], margin)
        panel.contours(grid, grid, scores, [0], boundary)
        return {"w₁": fit.w[0], "w₂": fit.w[1], "sum of slacks": round(float(fit.slack.sum()), 3)}

    alt = "Two classes, with the decision boundary and the margin of a linear SVM."
    return Explorer(alt, sheet, draw, {"C": Slider("C", Cs, Cs[0])})


def _axis(label: str, values: Array) -> Axis:
    room = 0.15 * np.ptp(values)
    return Axis(label, values.min() - room, values.max() + room)
