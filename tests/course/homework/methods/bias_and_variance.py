import numpy as np

from tests.course.homework.fits import mse


def solve(x, Y, truth, degree):
    fits = np.array([np.polyval(np.polyfit(x, y, degree), x) for y in Y])
    return (bias2 := mse(fits.mean(axis=0), truth)), mse(fits, truth) - bias2
