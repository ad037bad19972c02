import numpy as np
from sklearn.svm import SVC


def solve(X, y, Cs):
    fits = (SVC(C=C, kernel="linear").fit(X, y) for C in Cs)
    fit = next(fit for fit in fits if (y * fit.decision_function(X)).min() > 0.99)
    return fit.C, 2 / np.linalg.norm(fit.coef_)
