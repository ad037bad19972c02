"""From a soft to a hard margin."""

import numpy as np

import regcore
from regcore.course.homework.answers import Number, OneOf
from regcore.course.homework.drawing import Random
from regcore.course.homework.problem import Answer, Problem, Variant

_CS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100]


def _hard_margin(rng: Random) -> Variant | None:
    y = np.repeat([-1, 1], 10)
    angle = rng.uniform(0, 2 * np.pi)
    X = rng.normal(size=(20, 2)) + 1.8 * np.outer(y, [np.cos(angle), np.sin(angle)])
    X = (X * 10 ** rng.uniform(-0.4, 0.7)).round(2)
    hard = regcore.svm(X, y, _CS[-1], kernel="linear")
    # No slack is needed once C is above every dual variable of the hard-margin fit.
    first = int(np.searchsorted(_CS, 1.1 * hard.alpha.max()))
    if not 0 < first < len(_CS):
        return None
    if regcore.svm(X, y, _CS[first - 1], kernel="linear").slack.max() < 0.05:
        return None
    width = 2 / np.linalg.norm(hard.w)
    return Variant(
        r"The figure below fits a linear SVM to `X` and the labels `y`. It minimizes $\frac12 "
        r"\lVert w \rVert^2 + C \sum_n \xi_n$. Move the slider, which has the values in `Cs`.",
        {"X": X, "y": y, "Cs": _CS},
        [
            Answer(
                OneOf("smallest_C", _CS),
                "the smallest of these $C$ at which the fit is also the hard-margin SVM.",
                _CS[first],
                {"Some slack variables are still positive at this C.": _CS[first - 1]},
            ),
            Answer(
                Number("margin_width"),
                "the distance between the two edges of the margin at that $C$. The edges are the "
                "lines on which the score is $-1$ and $+1$.",
                width,
                {
                    "This is the distance from the decision boundary to one edge.": width / 2,
                    "The width is 2/‖w‖, not 2/‖w‖².": width**2 / 2,
                },
            ),
        ],
        figure="svm_margin",
    )


PROBLEM = Problem("From a soft to a hard margin", _hard_margin)
