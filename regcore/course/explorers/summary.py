"""Lesson 15."""

from dataclasses import replace

import numpy as np

from regcore import bayes, datasets
from regcore.course.explorers._shared.word_fits import word_fits
from regcore.course.live import Explorer, Panel, Readings, Sheet
from regcore.course.live.axis import Axis, LogAxis, SignedLogAxis
from regcore.course.live.controls import Choice, Slider
from regcore.course.live.style import CURSOR, FAINT, L1, L2, NOISE, TEST_ERROR, TRAIN_ERROR, Role
from regcore.inputs import Array

__all__ = ["bag_of_words", "word_fits"]

_SHOWN = 7


def bag_of_words() -> Explorer:
    """Logistic regression on pros and cons, with more words than phrases, against λ."""
    train = TRAIN_ERROR.named("training phrases")
    test = TEST_ERROR.named("test phrases")
    guess = NOISE.named("always predicting ½")
    legend = [train, test, guess, L2, L1]
    sheet = Sheet("AC;BC", legend=legend, height=430, widths=[1.3, 1], heights=[1.25, 1])
    strength = LogAxis("λ (log scale)", 7e-5, 57, [1e-4, 1e-2, 1, 40], control="lam")
    unlabelled = LogAxis("", strength.low, strength.high, [], control="lam")
    losses = sheet.panel("Log loss", unlabelled, Axis("mean log loss", -0.05, 1.35, [0, 0.5, 1]))
    kept = LogAxis("words (log scale)", 1, 2500, [10, 100, 1000], zero=True)
    counts = sheet.panel("Words kept", strength, kept)
    weight = SignedLogAxis("con  ←  weight (log scale)  →  pro", 35, [1, 3, 10], linear=1)
    words = sheet.panel("The largest weights", weight, Axis("", -_SHOWN - 0.7, _SHOWN + 0.7, []))
    losses.hline(np.log(2), guess)
    words.vline(0, FAINT)

    data = datasets.pros_and_cons()
    roles = {"L2": L2, "L1": L1}
    fits = word_fits()
    lams: list[float] = fits["lams"].tolist()
    readings = {}
    for name, role in roles.items():
        weights_and_intercepts = zip(fits[f"{name}_w"], fits[f"{name}_b"], strict=True)
        readings[name] = [_readings(w, b, data) for w, b in weights_and_intercepts]
        counts.line(lams, [row["words kept"] for row in readings[name]], role)

    def draw(penalty: str, lam: float) -> Readings:
        i = lams.index(lam)
        for panel in (losses, counts):
            panel.vline(lam, CURSOR)
        for role, name in ((train, "training log loss"), (test, "test log loss")):
            curve = [row[name] for row in readings[penalty]]
            losses.line(lams, curve, role)
            losses.points(lam, curve[i], role.dot())
        counts.points(lam, readings[penalty][i]["words kept"], roles[penalty].dot())
        _show_largest(words, fits[f"{penalty}_w"][i], data.names, roles[penalty])
        return readings[penalty][i]

    return Explorer(
        "A word classifier's log loss and number of words against λ, beside its largest weights.",
        sheet,
        draw,
        {
            "lam": Slider("penalty λ", lams, lams[0]),
            "penalty": Choice("type of penalty", ["L2", "L1"], "L2"),
        },
        {
            "Almost no penalty": {},
            "Shrunk": {"penalty": "L2", "lam": 0.3},
            "Sparse": {"penalty": "L1", "lam": 1},
            "Eight words": {"penalty": "L1", "lam": 10},
        },
    )


def _readings(w: Array, b: float, data: datasets.Phrases) -> dict[str, float]:
    train = data.X @ w + b
    test = data.X_test @ w + b
    return {
        "training log loss": -bayes.bernoulli_log_likelihood(data.y, train) / len(train),
        "test log loss": -bayes.bernoulli_log_likelihood(data.y_test, test) / len(test),
        "test accuracy": float(np.mean((test > 0) == data.y_test)),
        "words kept": int(np.count_nonzero(w)),
    }


def _show_largest(panel: Panel, w: Array, names: tuple[str, ...], role: Role) -> None:
    """Pros from the top down and cons from the bottom up, each named across the zero line."""
    if not w.any():
        panel.text(0.15, 0, "no word is left", CURSOR, "left")
    for sign, align in ((1, "right"), (-1, "left")):
        order = np.argsort(-sign * w.round(6), kind="stable")[:_SHOWN]
        chosen = order[sign * w[order] > 0]
        rows = sign * (_SHOWN - np.arange(len(chosen)))
        for j, row in zip(chosen, rows, strict=True):
            panel.segments(0, row, w[j], row, replace(role, label=names[j], width=12))
            panel.text(-0.15 * sign, float(row), names[j], CURSOR, align)
