import numpy as np

from tests.course.homework.fits import mse


def solve(X, y, X_val, y_val, eta, steps):
    U, d, Vt = np.linalg.svd(X, full_matrices=False)
    errors = [mse(X_val @ Vt.T @ ((1 - (1 - eta * d**2) ** t) / d * (y @ U)), y_val) for t in steps]
    return steps[np.argmin(errors)], mse(X_val @ np.linalg.pinv(X) @ y, y_val)
