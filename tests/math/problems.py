"""Random problems and numerical references for the tests of the math."""

import numpy as np
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

import regcore

lams = st.floats(-3, 3).map(lambda power: 10**power)


@st.composite
def regressions(draw, rows=(3, 30), columns=(1, 40)):
    """Tall and wide tables, off centre."""
    n = draw(st.integers(*rows))
    d = draw(st.integers(*columns))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    X = rng.normal(size=(n, d)) + rng.normal(size=d)
    return X, X @ rng.normal(size=d) + rng.normal(3, 1, n)


def bumps(D, s, seed=0):
    """The running example: Φ and y for training, then for testing."""
    data = regcore.datasets.wave(seed=seed)
    centers = np.linspace(0, 10, D)
    train, test = (regcore.bases.gaussian(x, centers, s) for x in (data.x, data.x_test))
    return train, data.y, test, data.y_test


def numerical_gradient(function, point, h=1e-5):
    return np.array(
        [(function(point + e) - function(point - e)) / (2 * h) for e in h * np.eye(len(point))]
    )


def reference_logistic(lam, **options):
    """scikit-learn's model, which takes C = 1/λ before version 1.10 and alpha = λ from then on."""
    strength = {"alpha": lam} if hasattr(LogisticRegression(), "alpha") else {"C": 1 / lam}
    return LogisticRegression(**strength, **options)
