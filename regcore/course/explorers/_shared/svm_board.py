"""An SVM for two or three classes on the unit square, and how lesson 14 draws it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regcore import SVMFit, datasets, svm
from regcore.course.live import Axis, Panel, Sheet
from regcore.course.live.style import CURSOR, FAINT, FIRST, FIT, SECOND, THIRD, Role
from regcore.inputs import Array

Labels = NDArray[Any]

CLASSES = {
    1: FIRST.named("class 1").dot(6.5),
    2: SECOND.named("class 2").dot(6, "s"),
    3: THIRD.named("class 3").dot(6, "D"),
}
BOUNDARY = FIT.named("decision boundary")
EDGE = replace(FIT, label="edge of the margin", width=1.0, dashes="--")
SUPPORT = CURSOR.named("support vector").dot(11.5, hollow=True)
SLACK = replace(CURSOR, label="slack", width=1.6)


def island(seed: int = 0) -> tuple[Array, Labels, Array, Labels]:
    """Lesson 04's two classes, moved to the unit square: X and labels to train on, then to test."""
    # The first sample's errors are near the average, and even a linear kernel finds a boundary.
    data = datasets.two_classes(60, seed=seed + 33)
    X = np.round((data.x + 1) / 2, 6)
    X_test = np.round((data.x_test + 1) / 2, 6)
    return X, data.y.astype(int) + 1, X_test, data.y_test.astype(int) + 1


@dataclass(frozen=True, eq=False)
class Pair:
    """The SVM of one pair of classes, the rows it saw, their margins, and its map of scores."""

    fit: SVMFit
    rows: NDArray[np.intp]
    margins: Array
    scores: Array


def decision_map(fit: SVMFit, X: Array, signs: Array, side: Array, gamma: float) -> Array:
    """An RBF fit's scores on a square grid. A Gaussian is a product of one along each axis, so
    the whole map is one matrix product."""
    across, down = np.exp(-gamma * (X[fit.support].T[:, :, None] - side) ** 2)
    return np.asarray((down.T * (fit.alpha * signs)[fit.support]) @ across + fit.b)


class OneVersusOne:
    """An SVM for each pair of classes. The class with the most votes is predicted.

    As in LIBSVM, a tie goes to the class that appears first in the data.
    """

    def __init__(self, X: Array, labels: Labels, C: float, kernel: str, **options: Any) -> None:
        self.X = X
        self.labels = labels
        self.classes = list(dict.fromkeys(labels.tolist()))
        self.side = np.linspace(0, 1, 121 if kernel == "rbf" else 51)
        self.pairs = []
        for two_classes in itertools.combinations(self.classes, 2):
            rows = np.flatnonzero(np.isin(labels, two_classes))
            fit = svm(X[rows], labels[rows], C, kernel, **options)
            signs = np.where(labels[rows] == max(two_classes), 1.0, -1.0)
            if kernel == "rbf":
                scores = decision_map(fit, X[rows], signs, self.side, options["gamma"])
            else:
                plane = np.stack(np.meshgrid(self.side, self.side), axis=-1)
                scores = fit.decision(plane.reshape(-1, 2)).reshape(plane.shape[:2])
            # Unrounded, a score that is flat at 0 or ±1 would be drawn as a scribble.
            self.pairs.append(Pair(fit, rows, signs * fit.decision(X[rows]), scores.round(7)))
        self.support = np.unique(np.concatenate([p.rows[p.fit.support] for p in self.pairs]))

    def predict(self, X: Array) -> Labels:
        winners = np.array([pair.fit.predict(X) for pair in self.pairs])
        votes = [np.sum(winners == label, axis=0) for label in self.classes]
        return np.asarray(np.array(self.classes)[np.argmax(votes, axis=0)])

    def regions(self) -> dict[int, Array]:
        """For each class, a map that is positive where that class is predicted."""
        leads: dict[int, list[Array]] = {label: [] for label in self.classes}
        for pair in self.pairs:
            leads[pair.fit.classes[0]].append(-pair.scores)
            leads[pair.fit.classes[1]].append(pair.scores)
        first, *others = self.classes
        maps = {label: np.min(leads[label], axis=0) for label in others}
        return {first: -np.max(list(maps.values()), axis=0)} | maps


def draw_regions(panel: Panel, model: OneVersusOne, boundary: Role = BOUNDARY) -> None:
    maps = model.regions()
    for label, lead in maps.items():
        panel.region(model.side, model.side, lead, CLASSES[label], 0.16)
    for lead in list(maps.values())[1:]:
        panel.contours(model.side, model.side, lead, 0.0, boundary)


def draw_points(
    panel: Panel, X: Array, labels: Sequence[int] | Labels, size: float = 1.0, rings: Any = ()
) -> None:
    """Each row in its class's marker, and a ring around the rows numbered in `rings`."""
    groups = [(replace(SUPPORT, alpha=0.7), X[list(rings)])]
    groups += [(role, X[np.equal(labels, label)]) for label, role in CLASSES.items()]
    for role, chosen in groups:
        if len(chosen):
            panel.points(chosen[:, 0], chosen[:, 1], replace(role, size=size * role.size))


def hinge_panel(sheet: Sheet) -> Panel:
    margin = Axis("margin m = y·z", -2, 4)
    slack = Axis("slack variable ξ", -0.25, 3, [0, 1, 2, 3])
    panel = sheet.panel("The slack of each example", margin, slack)
    panel.vline(0, FAINT)
    panel.vline(1, EDGE)
    panel.line([-2, 1, 4], [3, 0, 0], SLACK)
    panel.text(-1, 0.3, "misclassified", CURSOR)
    panel.text(2.5, 0.6, "outside the margin", CURSOR)
    return panel
