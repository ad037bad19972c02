import numpy as np
from sklearn.linear_model import LinearRegression

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, entries


@solves("overfitting.errors")
def errors_by_centring(Phi, y, Phi_test, y_test):
    mean = Phi.mean(axis=0)
    w = np.linalg.pinv(Phi - mean) @ y
    train = (Phi - mean) @ w + y.mean() - y
    test = (Phi_test - mean) @ w + y.mean() - y_test
    return train @ train / len(y), test @ test / len(y_test)


@solves("overfitting.errors")
def errors_as_an_array(Phi, y, Phi_test, y_test):
    fit = LinearRegression().fit(Phi, y)
    return np.array([regcore.mse(t, fit.predict(P)) for P, t in [(Phi, y), (Phi_test, y_test)]])


@solves("overfitting.fragility")
def fragility_by_refitting(Phi, y):
    A = np.c_[Phi, np.ones(len(y))]
    shifts = []
    for n in range(len(y)):
        raised = y.copy()
        raised[n] += 1
        shifts.append(max(abs(np.linalg.lstsq(A, raised)[0] - np.linalg.lstsq(A, y)[0])[:-1]))
    return shifts


@solves("overfitting.fragility")
def fragility_by_an_inverse(Phi, y):
    centred = Phi - Phi.mean(axis=0)
    return np.linalg.norm(centred @ np.linalg.inv(centred.T @ centred), np.inf, axis=1)


def with_ones(Phi):
    return np.c_[np.ones(len(Phi)), Phi]


def error(fitted, judged):
    theta = np.linalg.lstsq(with_ones(fitted[0]), fitted[1])[0]
    return np.average((with_ones(judged[0]) @ theta - judged[1]) ** 2)


def shifts(Phi):
    return np.linalg.pinv(with_ones(Phi))[1:]


@solves("overfitting.errors")
def errors_by_lstsq(*data):
    return [error(data[:2], data[:2]), error(data[:2], data[2:])]


@solves("overfitting.fragility")
def fragility_by_the_pseudoinverse(Phi, y):
    return abs(shifts(Phi)).max(axis=0)


def two_sets(rng):
    Phi, y = data(rng, tall=True)
    N_test = rng.integers(1, 40)
    return Phi, y, entries(rng, N_test, Phi.shape[1]), entries(rng, N_test)


RECIPES = {
    "errors": two_sets,
    "fragility": lambda rng: data(rng, tall=True, rows=20),
}
