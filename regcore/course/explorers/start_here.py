"""Lesson 00."""

from functools import lru_cache

import numpy as np

from regcore import Path, datasets, ridge_path, standardizer
from regcore.course.explorers._shared import wave
from regcore.course.explorers._shared.models import Solver, path_of
from regcore.course.explorers.choosing_lambda import validation_set
from regcore.course.explorers.lasso_versus_ridge import one_weight
from regcore.course.live import Axis, Explorer, LogAxis, Readings, Sheet, Slider, log_steps, style
from regcore.course.live.state import Moved
from regcore.inputs import Array

__all__ = ["diabetes", "one_weight", "validation_set", "whole_course"]

_TRAINING = slice(100)
_TEST = slice(100, None)


def _patients(table: datasets.Table, seed: int) -> tuple[Array, Array]:
    """Shuffled rows of 10 measurements, then their squares and products, and the targets."""
    order = np.random.default_rng(seed).permutation(len(table.y))
    shuffled = table.X[order]
    X = standardizer(shuffled[_TRAINING]).transform(shuffled)
    first, second = np.triu_indices(X.shape[1])
    # Sex has two values, so its square would be collinear with it.
    kept = (first != second) | (first != table.names.index("sex"))
    Phi = np.c_[X, X[:, first[kept]] * X[:, second[kept]]]
    return standardizer(Phi[_TRAINING]).transform(Phi), table.y[order]


def _r_squared(y: Array, predicted: Array) -> Array:
    return np.asarray(1 - np.mean((y - predicted) ** 2, axis=-1) / y.var())


def diabetes() -> Explorer:
    """Ridge regression with 64 features on real patients, of whom 100 are used for training."""
    table = datasets.diabetes()
    lams = [0.0, *log_steps(0.001, 1e5)]
    perfect = style.TRUTH.named("perfect prediction")
    train = style.TRAIN.named("training patients")
    test = style.TEST.named("test patients").dot(4)
    worse = style.FAINT.named("worse than predicting the mean").thin(0.4).dot(11, "s")
    sheet = Sheet(
        "ABC", legend=[train, test, perfect, worse], height=380, widths=[1, 1, 1.15], main="B"
    )
    actual = Axis("actual diabetes progression", 0, 370, [0, 100, 200, 300])
    prediction = Axis("predicted progression", -150, 520, [0, 200, 400])
    seen = sheet.panel("100 training patients", actual, prediction)
    unseen = sheet.panel("342 new patients (test)", actual, prediction)
    score = sheet.panel(
        "Quality of the predictions",
        LogAxis(
            "penalty λ (log scale)", 0.001, 1e5, [0, 0.01, 1, 100, 1e4], zero=True, control="lam"
        ),
        Axis("R² (1 is perfect)", -1, 1, [-1, -0.5, 0, 0.5, 1]),
    )
    score.band([0, 1e5], -1, 0, worse, alpha=0.15)
    groups = [
        (seen, _TRAINING, train, style.TRAIN_ERROR.named("training R²")),
        (unseen, _TEST, test, style.TEST_ERROR.named("test R²")),
    ]

    @lru_cache(2)
    def predictions(seed: int) -> tuple[Array, Array]:
        Phi, y = _patients(table, seed)
        return y, ridge_path(Phi[_TRAINING], y[_TRAINING], lams).predict(Phi)

    def draw(lam: float, seed: int) -> Readings:
        y, predicted = predictions(seed)
        step = lams.index(lam)
        readings = {}
        score.vline(lam, style.CURSOR)
        for panel, rows, dots, curve in groups:
            panel.points(y[rows], predicted[step, rows], dots)
            panel.line([0, 370], [0, 370], perfect)
            scores = _r_squared(y[rows], predicted[:, rows])
            score.line(lams, scores, curve, flag=False)
            score.points(lam, scores[step], curve.dot())
            readings[curve.label] = float(scores[step])
        return readings

    return Explorer(
        "Predicted against actual diabetes progression for training and test patients, beside "
        "R² against the penalty strength.",
        sheet,
        draw,
        {"lam": Slider("penalty λ", lams, 0.0)},
        {"No penalty": {}, "Good penalty": {"lam": 100}, "Too much penalty": {"lam": 1e4}},
        resample=True,
    )


def whole_course(fit: Solver | None = None) -> Explorer:
    """λ, D and s over a fit and its weights. `fit(X, y, lam)` replaces ridge."""
    sheet = Sheet(
        "A;B", legend=[style.TRAIN, style.TRUTH, style.FIT], height=430, heights=[1.15, 1]
    )
    curve = wave.fit_panel(sheet, x="")
    weights = wave.weights_panel(sheet)
    model_for = wave.cached_bases()

    @lru_cache(4)
    def path(D: int, s: float, seed: int, moved: Moved) -> Path:
        model = model_for(D, s, seed, moved)
        return path_of(fit, model.train, model.y, [1.0])

    def draw(lam: float, D: int, s: float, seed: int, moved: Moved) -> Readings:
        model = model_for(D, s, seed, moved)
        result = path(D, s, seed, moved).at(lam)
        model.show(curve, result, movable=True)
        weights.stems(model.centers, result.w, wave.WEIGHT)
        return model.readings(result)

    return Explorer(
        "A curve fitted to noisy points, above the weight of each basis function.",
        sheet,
        draw,
        {"lam": wave.lam_slider(0), "D": wave.count_slider(70), "s": wave.width_slider(0.4)},
        {"Too simple": {"D": 4, "s": 1}, "Overfitted": {}, "Regularized": {"lam": 2}},
        resample=True,
        movable=True,
    )
