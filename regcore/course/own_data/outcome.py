"""What an analysis found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regcore import Fit, LogisticFit, Scores
from regcore.course.own_data.recipe import recipe
from regcore.inputs import Array, Rows


class Fits(NamedTuple):
    """A row for each λ. `standardized` is what was penalized; `W` and `b` suit raw rows."""

    standardized: Array
    W: Array
    b: Array


class Candidate(NamedTuple):
    """One penalty: its fits on all the training rows, and its cross-validated errors."""

    l1_ratio: float
    fits: Fits
    scores: Scores

    @property
    def best(self) -> int:
        """Where on the grid the minimum rule's λ is."""
        return int(np.argmax(self.scores.lams == self.scores.lam_best))


@dataclass(frozen=True, eq=False, repr=False)
class Outcome:
    """The chosen `penalty` and `lam`, its `fit` on raw rows, and that fit's `test_error`.

    Errors are mean squared errors in the target's units, or for two classes mean log losses.
    """

    penalty: str
    lam: float
    fit: Fit | LogisticFit
    candidates: Mapping[str, Candidate]
    names: tuple[str, ...]
    classes: tuple[str, ...]  # empty for regression
    unit: float  # the target was divided by this, in the candidates
    rows: int  # with both times and groups, some are neither training rows nor test rows
    y_train: Array
    y_test: Array
    predicted: Array  # for the test rows; log-odds for two classes
    last_values: Array | None  # what the last known value predicts there, if rows have a time
    test_groups: Rows
    test_times: Rows | None
    grouped: bool  # whether any group has more than one row
    subjects: tuple[str, ...]  # the columns whose rows were grouped
    gaps: bool  # whether any number was filled in

    @property
    def test_error(self) -> float:
        return float(self.test_losses.mean())

    @property
    def baseline_error(self) -> float:
        """The test error of always predicting the training rows' mean."""
        return float(self.baseline_losses.mean())

    @property
    def last_value_error(self) -> float | None:
        """The test error of predicting the last known value. None if the rows have no time."""
        last = self.last_value_losses
        return None if last is None else float(last.mean())

    @property
    def recipe(self) -> str:
        """Lines of scikit-learn that fit the same `model` to a variable called `table`."""
        chosen = self.candidates[self.penalty]
        kept = bool(chosen.fits.W[chosen.scores.lams == self.lam].any())
        return recipe(
            self.penalty,
            self.lam,
            timed=self.test_times is not None,
            grouped=self.grouped,
            gaps=self.gaps,
            has_weights=kept,
        )

    @property
    def test_losses(self) -> Array:
        return losses(self.y_test, self.predicted, logistic=bool(self.classes))

    @property
    def baseline_losses(self) -> Array:
        mean = self.y_train.mean()
        guess = np.log(mean / (1 - mean)) if self.classes else mean
        return losses(self.y_test, np.asarray(guess), logistic=bool(self.classes))

    @property
    def last_value_losses(self) -> Array | None:
        if self.last_values is None:
            return None
        return losses(self.y_test, self.last_values, logistic=bool(self.classes))


def losses(y: Array, predicted: Array, *, logistic: bool) -> Array:
    """Each row's log loss, where `predicted` holds log-odds, or else its squared error."""
    return np.logaddexp(0.0, (1 - 2 * y) * predicted) if logistic else (predicted - y) ** 2
