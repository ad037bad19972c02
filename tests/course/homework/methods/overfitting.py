import numpy as np

from tests.course.homework.fits import mse


def solve(x, y, x_val, y_val):
    errors = {d: mse(np.polyval(np.polyfit(x, y, d), x_val), y_val) for d in range(1, 11)}
    return min(errors, key=errors.get), min(errors.values())
