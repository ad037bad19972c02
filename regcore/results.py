"""What the regression solvers return."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from numpy.typing import ArrayLike

from regcore import _inputs
from regcore._inputs import Array


@dataclass(frozen=True, eq=False)
class Fit:
    """The linear model ŷ = Xw + b."""

    w: Array
    b: float

    def predict(self, X: ArrayLike) -> Array:
        return _inputs.features(X, len(self.w)) @ self.w + self.b


@dataclass(frozen=True, eq=False)
class Path(ABC):
    """One model at many strengths: row i of `W` and entry i of `b` are the fit at `lams[i]`."""

    lams: Array
    W: Array
    b: Array

    def predict(self, X: ArrayLike) -> Array:
        """A row of predictions for each λ."""
        return self.W @ _inputs.features(X, self.W.shape[1]).T + self.b[:, None]

    @abstractmethod
    def at(self, lam: float) -> Fit:
        """The exact fit at `lam`, which need not be one of `lams`."""
