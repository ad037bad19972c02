import numpy as np
from sklearn.preprocessing import scale

from tests.course.homework.fits import lasso


def solve(X, y, lam):
    return [np.flatnonzero(lasso(Z, y, lam)) for Z in (X, scale(X))]
