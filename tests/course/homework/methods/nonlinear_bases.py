import numpy as np
from sklearn.linear_model import LinearRegression


def solve(x, y, centers, s, x_new):
    Phi = np.exp(-((np.r_[x, x_new][:, None] - centers) ** 2) / s**2)
    return [LinearRegression().fit(Phi[:-1], y).predict(Phi[-1:])]
