import numpy as np

from tests.course.homework.fits import rss


def solve(X, y, eta):
    w = np.zeros(2)
    b = 0
    for _ in range(3):
        r = y - X @ w - b
        w = w + eta * r @ X
        b = b + eta * r.sum()
    return np.sum((y - X @ w - b) ** 2) / 2, rss(X, y) / 2
