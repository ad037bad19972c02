"""Sound methods that are not exact, and wrong ones that look right on gentle inputs."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit
from sklearn.linear_model import Lasso

import regcore
from regcore.course.checker.judging import judge
from regcore.course.checker.verdict import RIGHT, WRONG
from tests.course.catalogue import EXERCISES


def squares(values):
    return np.sum(np.square(values)) / 2


def with_intercept(penalty):
    def attempt(X, y, strength, method):
        def objective(theta):
            return squares(X @ theta[1:] + theta[0] - y) + penalty(theta[1:], strength)

        theta = minimize(objective, np.zeros(X.shape[1] + 1), method=method).x
        return theta[1:], theta[0]

    return attempt


def without_intercept(penalty):
    def attempt(X, y, *rest, method):
        def objective(w):
            return squares(X @ w - y) + penalty(w, X, *rest)

        return minimize(objective, np.zeros(X.shape[1]), method=method).x

    return attempt


plain_fit = partial(with_intercept(lambda w, _: 0), strength=0)


def errors(Phi, y, Phi_test, y_test, method):
    w, b = plain_fit(Phi, y, method=method)
    return regcore.mse(y, Phi @ w + b), regcore.mse(y_test, Phi_test @ w + b)


OPTIMIZED = {
    "overfitting.errors": errors,
    "penalizing_complexity.priced_fit": with_intercept(lambda w, lams: lams @ w**2 / 2),
    "penalizing_complexity.smooth_fit": with_intercept(lambda w, lam: lam * squares(np.diff(w))),
    "ridge_regression.ridge": with_intercept(lambda w, lam: lam * squares(w)),
    "map_and_priors.map_near": without_intercept(
        lambda w, X, w_old, sigma, tau: squares((w - w_old) * sigma / tau)
    ),
    "implicit_regularization.dropout": without_intercept(
        lambda w, X, q: q / (1 - q) * squares(X * w)
    ),
    "inverse_problems.tikhonov": without_intercept(
        lambda w, X, lam, order: lam * squares(np.diff(w, order))
    ),
}


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize("method", ["BFGS", "L-BFGS-B"])
@pytest.mark.parametrize("name", OPTIMIZED)
@pytest.mark.slow
def test_a_general_optimizer_passes_with_its_default_settings(name, method, seed):
    verdict = judge(partial(OPTIMIZED[name], method=method), EXERCISES[name], seed)
    assert verdict.outcome == RIGHT, repr(verdict)


def descend(X, y, lam, skip=lambda sweep, weight, with_y: False, enough=0):
    Xc = X - X.mean(axis=0)
    yc = y - y.mean()
    w = np.zeros(X.shape[1])
    for sweep in range(100):
        before = w.copy()
        for j, x in enumerate(Xc.T):
            if not skip(sweep, w[j], abs(x @ yc) > lam):
                w[j] = regcore.soft_threshold(x @ (yc - Xc @ w + x * w[j]), lam) / (x @ x)
        if np.abs(w - before).max() <= enough:
            break
    return w, y.mean() - X.mean(axis=0) @ w


def adaptive(X, y, lam, added=0):
    size = np.abs(regcore.least_squares(X, y).w) + added
    if lam == 0:
        return regcore.least_squares(X, y)
    fit = Lasso(lam / len(y)).fit(X * size, y)
    return fit.coef_ * size, fit.intercept_


def nested(X, y, lams, folds, choose):
    for held in folds:
        X_kept = np.delete(X, held, axis=0)
        y_kept = np.delete(y, held)
        fit = regcore.ridge(X_kept, y_kept, choose(X_kept, y_kept, np.sort(lams)))
        yield regcore.mse(y[held], fit.predict(X[held]))


def by_scaled_strengths(X, y, lams):
    return lams[regcore.leave_one_out(X, y, lams * (len(y) - 1) / len(y)).mean.argmin()]


def before_the_first_rise(X, y, lams):
    return lams[np.argmax(np.r_[np.diff(regcore.leave_one_out(X, y, lams).mean) > 0, True])]


def numerical_gradient(A, y, theta):
    return approx_fprime(theta, lambda point: squares(A @ point - y), 1e-6)


def numerical_logistic_gradient(A, y, theta, lam):
    def objective(point):
        return np.sum(np.logaddexp(0, A @ point) - y * (A @ point)) + lam * squares(point[1:])

    return approx_fprime(theta, objective)


def clipped(scores, limit):
    return np.clip(expit(scores), limit, 1 - limit)


def clipped_gradient(A, y, theta, lam, limit=1e-4, slope=np.positive):
    return A.T @ (clipped(A @ theta, limit) - y) + lam * np.r_[0, slope(theta[1:])]


def newton(A, y, theta, lam, least=0, longest=np.inf):
    p = expit(A @ theta)
    hessian = A.T * np.maximum(p * (1 - p), least) @ A + lam * np.diag(np.arange(len(theta)) > 0)
    step = np.linalg.solve(hessian, clipped_gradient(A, y, theta, lam, limit=0))
    return theta - np.clip(step, -longest, longest)


SOUND = [
    ("linear_regression.gradient", numerical_gradient),
    ("choosing_lambda.nested_errors", partial(nested, choose=by_scaled_strengths)),
    ("lasso_versus_ridge.lasso", partial(descend, enough=1e-4)),
    ("lasso_versus_ridge.adaptive_lasso", adaptive),
    ("regularized_logistic_regression.gradient", numerical_logistic_gradient),
    ("regularized_logistic_regression.gradient", partial(clipped_gradient, limit=1e-15)),
    ("regularized_logistic_regression.newton_step", newton),
    ("subgradients.subgradient", partial(clipped_gradient, limit=1e-15, slope=np.sign)),
]


@pytest.mark.parametrize("seed", [None, 1, 2])
@pytest.mark.parametrize(("name", "attempt"), SOUND)
def test_a_sound_method_passes(name, attempt, seed):
    verdict = judge(attempt, EXERCISES[name], seed)
    assert verdict.outcome == RIGHT, repr(verdict)


def spoiled(name, change, argument=None):
    """Our solution, with a change to its result or to one of its arguments."""
    exercise = EXERCISES[name]

    def attempt(*arguments):
        if argument is None:
            return change(exercise.solution(*arguments))
        named = dict(zip(exercise.parameters, arguments, strict=True))
        return exercise.solution(**named | {argument: change(named[argument])})

    return name, attempt


def training_error(X, y, columns):
    kept = X[:, list(columns)]
    return regcore.mse(y, regcore.least_squares(kept, y).predict(kept))


def below_a_million(X, y, M):
    subsets = combinations(range(X.shape[1]), M)
    return min(subsets, key=lambda columns: min(training_error(X, y, columns), 1e6))


def forward(X, y, M):
    kept = []
    for _ in range(M):
        others = set(range(X.shape[1])) - set(kept)
        kept.append(min(others, key=lambda j: training_error(X, y, [*kept, j])))
    return kept


def forward_with_swaps(X, y, M):
    kept = set(forward(X, y, M))
    for _ in range(10):
        swaps = [kept - {i} | {j} for i in kept for j in set(range(X.shape[1])) - kept]
        kept = min([kept, *swaps], key=partial(training_error, X, y))
    return kept


def identify(X, y, w, b, alike):
    correlations = (X.T @ (y - X @ w - b))[w != 0]
    if alike(np.abs(correlations)):
        return "lasso", abs(correlations[0])
    return "ridge", correlations[0] / w[w != 0][0]


def patient(X, y, X_val, y_val, eta, steps):
    w = np.zeros(X.shape[1])
    best = (np.inf, 0, w)
    for t in range(steps + 1):
        best = min(best, (regcore.mse(y_val, X_val @ w), t, w))
        if t - best[1] >= 50:
            break
        w = w - eta * X.T @ (X @ w - y)
    return best[1:]


def hinge_below(limit):
    def attempt(X, y, w, b, C):
        margins = y * (X @ w + b)
        return squares(w) + C * np.sum(1 - margins[margins < limit])

    return attempt


UNSOUND = [
    spoiled("linear_regression.gradient", lambda g: g.round(3)),
    spoiled("linear_regression.gradient", lambda g: g.clip(-1000, 1000)),
    spoiled("linear_regression.best_step", lambda eta: min(eta, 1)),
    spoiled("overfitting.fragility", lambda shifts: shifts.clip(0, 10)),
    spoiled("bias_and_variance.split", lambda fits: fits.clip(-100, 100), "fits"),
    spoiled("penalizing_complexity.priced_fit", lambda lams: lams + 1e-4, "lams"),
    spoiled("penalizing_complexity.smooth_fit", lambda lam: lam + 1e-4, "lam"),
    spoiled("ridge_regression.ridge", lambda lam: lam + 1e-4, "lam"),
    spoiled("ridge_regression.ridge", lambda lam: min(lam, 1000), "lam"),
    ("choosing_lambda.nested_errors", partial(nested, choose=before_the_first_rise)),
    spoiled("map_and_priors.lam_from_prior", lambda lam: min(lam, 1e4)),
    spoiled("map_and_priors.lam_from_prior", lambda lam: max(lam, 1e-4)),
    spoiled("map_and_priors.map_near", lambda tau: min(tau, 10), "tau"),
    ("lasso_versus_ridge.lasso", partial(descend, skip=lambda sweep, w, _: sweep > 1 and w == 0)),
    ("lasso_versus_ridge.lasso", partial(descend, skip=lambda sweep, w, _: sweep > 4 and w == 0)),
    ("lasso_versus_ridge.lasso", partial(descend, skip=lambda sweep, w, with_y: not with_y)),
    spoiled("lasso_versus_ridge.lasso", lambda fit: (fit[0] * (abs(fit[0]) > 0.005), fit[1])),
    ("lasso_versus_ridge.adaptive_lasso", partial(adaptive, added=0.001)),
    ("subset_selection.best_columns", below_a_million),
    ("subset_selection.best_columns", forward_with_swaps),
    ("regularized_logistic_regression.gradient", clipped_gradient),
    ("regularized_logistic_regression.newton_step", partial(newton, least=1e-4)),
    ("regularized_logistic_regression.newton_step", partial(newton, longest=10)),
    ("subgradients.subgradient", partial(clipped_gradient, slope=np.sign)),
    spoiled("subgradients.proximal_step", lambda w: w * (abs(w) > 0.001)),
    spoiled("data_normalization.raw_lasso", lambda fit: (fit[0].round(6), fit[1])),
    ("support_vector_machines.objective", hinge_below(0.999)),
    spoiled("summary.pick", lambda allowance: allowance + 0.005, "allowance"),
    ("summary.identify", partial(identify, alike=lambda sizes: np.ptp(sizes) < 0.01)),
    ("summary.identify", partial(identify, alike=lambda sizes: np.isclose(*sizes[:2]))),
    spoiled("implicit_regularization.dropout", lambda q: min(q, 0.9), "q"),
    spoiled("neural_networks.dropout_layer", lambda q: min(q, 0.9), "q"),
    spoiled("neural_networks.adamw_step", lambda g: g.clip(-100, 100), "g"),
]


@pytest.mark.parametrize(("name", "attempt"), UNSOUND)
def test_the_written_inputs_reject_it_so_that_no_seed_lets_it_pass(name, attempt):
    verdict = judge(attempt, replace(EXERCISES[name], generator=None))
    assert verdict.outcome == WRONG
    assert verdict.message.startswith("It passes on"), "it should be right on a gentle input"


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("implicit_regularization.early_stop", patient, "It can fall again"),
        ("subset_selection.best_columns", forward, "forward stepwise selection"),
        ("support_vector_machines.objective", hinge_below(0), "lie inside the margin"),
        ("regularized_logistic_regression.gradient", clipped_gradient, "clipping"),
    ],
)
def test_the_help_points_to_the_cause(name, attempt, words):
    assert words in judge(attempt, replace(EXERCISES[name], generator=None)).message
