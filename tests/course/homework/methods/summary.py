import numpy as np

from tests.course.homework.fits import lasso


def solve(X, y, W, b):
    lams = np.abs((y - W @ X.T - b[:, None]) @ X).max(axis=1)
    rows = [n for n, w in enumerate(W) if np.abs(lasso(X, y, lams[n]) - w).max() < 1e-3]
    return rows, lams[rows].max()
