import numpy as np
from sklearn.linear_model import LinearRegression

from tests.course.homework.fits import mse


def solve(X, y, sigma, lams):
    Gamma = np.eye(15, 16, 1) - np.eye(15, 16)
    targets = np.r_[y, np.zeros(15)]
    model = LinearRegression(fit_intercept=False)
    fits = {lam: model.fit(np.r_[X, lam**0.5 * Gamma], targets).coef_ for lam in lams}
    lam = max(lam for lam, w in fits.items() if mse(X @ w, y) < sigma**2)
    return lam, np.abs(Gamma @ fits[lam]).sum()
