"""Measure bias and variance."""

import numpy as np

import regcore
from regcore.bases import polynomial
from regcore.course.homework.answers import Number
from regcore.course.homework.drawing import Array, Random, curve
from regcore.course.homework.problem import Answer, Problem, Variant


def _bias_and_variance(rng: Random) -> Variant:
    x = np.linspace(-1, 1, 11).round(1)
    degree = int(rng.integers(2, 5))
    truth = (rng.uniform(0.4, 1.2) * curve(rng, x, 5)).round(2)
    Y = (truth + rng.normal(0, rng.uniform(0.6, 1.5), (12, 11))).round(2)
    Phi = polynomial(x, degree)
    fits: Array = np.array([regcore.least_squares(Phi, y).predict(Phi) for y in Y])
    bias2 = np.mean((fits.mean(axis=0) - truth) ** 2)
    variance = fits.var(axis=0).mean()
    return Variant(
        "Each of the 12 rows of `Y` is one training set: it holds noisy targets at the inputs `x`. "
        "The true function has the values `truth` there. Fit a polynomial of degree `degree`, with "
        "an intercept, to each training set by least squares. Let each fit predict at `x`.",
        {"x": x, "Y": Y, "truth": truth, "degree": degree},
        [
            Answer(
                Number("squared_bias"),
                "the squared bias of these predictions, averaged over the inputs.",
                bias2,
                {"Average the fits first, and then compare with the truth.": bias2 + variance},
            ),
            Answer(
                Number("variance"),
                "their variance, averaged over the inputs. Divide by 12, not by 11.",
                variance,
                {
                    "You divided by 11.": variance * 12 / 11,
                    "This is the variance of the targets, not of the fits.": Y.var(axis=0).mean(),
                    "Take the variance over the training sets, at each input.": fits.var(),
                },
            ),
        ],
    )


PROBLEM = Problem("Measure bias and variance", _bias_and_variance)
