import numpy as np
from scipy.optimize import brentq
from sklearn.linear_model import LinearRegression, Ridge


def solve(X, y, lam):
    hat = Ridge(lam).fit(X, np.eye(len(y))).predict(X)
    full = LinearRegression().fit(X, y).coef_
    half = brentq(lambda c: np.sum(Ridge(c).fit(X, y).coef_ ** 2) - full @ full / 4, 1e-3, 1e5)
    return np.trace(hat) - 1, half
