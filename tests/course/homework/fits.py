"""What the independent methods in methods/ share."""

import numpy as np
from sklearn.linear_model import Lasso, LinearRegression


def mse(a, b):
    return np.mean((a - b) ** 2)


def rss(X, y):
    return np.sum((LinearRegression().fit(X, y).predict(X) - y) ** 2)


def lasso(X, y, lam):
    return Lasso(lam / len(y), tol=1e-10, max_iter=10**6).fit(X, y).coef_
