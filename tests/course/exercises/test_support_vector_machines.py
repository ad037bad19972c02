import numpy as np
import pytest
from sklearn.svm import SVC

import regcore
from regcore.course.exercises import support_vector_machines as exercises
from regcore.course.explorers import support_vector_machines as explore
from tests.claims.reading import at
from tests.course.exercises.answers.support_vector_machines import from_one, in_a_loop
from tests.course.exercises.attempts import verify


def without_the_maximum(X, y, w, b, C):
    return w @ w / 2 + C * np.sum(1 - y * (X @ w + b))


def test_objective():
    verify(
        exercises.objective,
        wrong={
            "never below 0": without_the_maximum,
            "only misclassified": lambda X, y, w, b, C: in_a_loop(X, y, w, b, C, edge=0),
            "factor of N": lambda X, y, w, b, C: in_a_loop(X, y, w, b, C / len(y)),
            "factor of ½": lambda X, y, w, b, C: 2 * in_a_loop(X, y, w, b, C / 2),
        },
    )


def test_a_missing_maximum_visibly_makes_the_objective_negative():
    right = at(explore.soft_margin(in_a_loop), "Hard margin")["objective"]
    wrong = at(explore.soft_margin(without_the_maximum), "Hard margin")["objective"]
    assert round(right, 3) == 0.55
    assert wrong < 0


def test_line():

    def assuming_the_class(X, y, alpha, C):
        w = X.T @ (y * alpha)
        return w, -1 - X[(alpha > 0) & (alpha < C)][0] @ w

    def refitted(X, y, alpha, C):
        return regcore.svm(X, y, C, "linear")

    verify(
        exercises.line,
        wrong={
            "calls `svm`": refitted,
            "either class": assuming_the_class,
            "all the support vectors": from_one(lambda alpha, C: np.flatnonzero(alpha)),
            "first support vector": from_one(lambda alpha, C: np.flatnonzero(alpha)[0]),
            "largest α": from_one(lambda alpha, C: alpha.argmax()),
            "least squares": from_one(lambda alpha, C: slice(None)),
        },
    )


def test_the_cases_hold_true_dual_variables():
    for X, y, alpha, C in exercises.line.cases.values():
        reference = SVC(C=C, kernel="linear", tol=1e-9).fit(X, y)
        assert alpha[reference.support_] == pytest.approx(abs(reference.dual_coef_[0]), abs=1e-5)


@pytest.mark.parametrize("C", [0.1, 0.4, 0.5, 0.6, 100])
def test_the_two_examples_on_paper(C):
    assert regcore.svm([[-1], [1]], [-1, 1], C, "linear").w == pytest.approx([min(2 * C, 1)])


def test_the_answers_to_the_questions():
    y = np.repeat([-1, 1], 50)
    X = np.random.default_rng(0).normal(size=(100, 2)) + y[:, None]
    fit = regcore.svm(X, y, 1, "linear")
    inside_the_margin = (fit.predict(X) == y) & (fit.slack > 0)
    assert set(fit.alpha[inside_the_margin]) == {1}

    def missed(n):
        return regcore.svm(np.delete(X, n, 0), np.delete(y, n), 1, "linear").predict(X)[n] != y[n]

    assert len(fit.support) == 29
    assert set(filter(missed, range(100))) < set(fit.support)

    metres, same, narrow = (
        regcore.svm(unit * X, y, 1, gamma=gamma) for unit, gamma in [(1, 1), (100, 1e-4), (100, 1)]
    )
    assert same.decision(100 * X) == pytest.approx(metres.decision(X))
    assert len(narrow.support) == 100
