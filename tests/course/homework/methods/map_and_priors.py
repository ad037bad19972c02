import numpy as np
from sklearn.linear_model import Ridge

from tests.course.homework.fits import lasso


def solve(X, y, sigma, w_map, scales):
    fits = {
        ("gaussian", s, sigma**2 / s**2): Ridge(sigma**2 / s**2).fit(X, y).coef_ for s in scales
    }
    fits |= {("laplace", s, sigma**2 / s): lasso(X, y, sigma**2 / s) for s in scales}
    (match,) = (key for key, w in fits.items() if np.abs(w - w_map).max() < 0.04)
    return match
