"""What the solvers return."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from regcore import inputs
from regcore.inputs import Array, ArrayLike, Names


@dataclass(frozen=True, eq=False)
class Named:
    """`names` are the training DataFrame's columns, by which a new DataFrame is matched."""

    names: Names = field(default=(), kw_only=True, repr=False)


@dataclass(frozen=True, eq=False)
class Fit(Named):
    """The linear model ŷ = Xw + b."""

    w: Array
    b: float

    def predict(self, X: ArrayLike) -> Array:
        X = inputs.features(X, len(self.w), self.names)
        return X @ self.w + self.b


@dataclass(frozen=True, eq=False)
class Path(Named, ABC):
    """One model at many strengths: row i of `W` and entry i of `b` are the fit at `lams[i]`."""

    lams: Array
    W: Array
    b: Array

    def predict(self, X: ArrayLike) -> Array:
        """A row of predictions for each λ."""
        X = inputs.features(X, self.W.shape[1], self.names)
        return self.W @ X.T + self.b[:, None]

    @abstractmethod
    def at(self, lam: float) -> Fit:
        """The exact fit at `lam`, which need not be one of `lams`."""
