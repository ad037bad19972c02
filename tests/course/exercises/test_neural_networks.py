import numpy as np
import pytest

import regcore
from regcore.course.exercises import neural_networks as exercises
from regcore.course.explorers import neural_networks as explore
from tests.claims.reading import at
from tests.course.exercises.answers.neural_networks import adamw, by_assignment
from tests.course.exercises.attempts import verify


def test_dropout_layer():
    def in_place(Phi, q, draws, training):
        Phi[:] = by_assignment(Phi, q, draws, training)
        return Phi

    verify(
        exercises.dropout_layer,
        wrong={
            "at test time. Return": lambda Phi, q, draws, _: by_assignment(Phi, q, draws, True),
            "do not divide the others": lambda Phi, q, draws, on: np.where(
                on & (draws < q), 0, Phi
            ),
            "original paper": lambda Phi, q, draws, on: by_assignment(Phi, q, draws, on) * (1 - q),
            "entries by q": lambda Phi, q, draws, on: Phi * (draws >= q) / q if on else Phi,
            "exactly q": lambda Phi, q, draws, on: by_assignment(Phi, q, draws - 1e-9, on),
            "`Phi`": in_place,
        },
    )


def test_adamw_step():
    def decayed_afterwards(w, g, mean, square, t, eta, decay):
        w, mean, square = adamw(w, g, mean, square, t, eta, 0)
        return w - eta * decay * w, mean, square

    verify(
        exercises.adamw_step,
        wrong={
            "L2 penalty": lambda w, g, m, v, t, eta, c: adamw(w, g + c * w, m, v, t, eta, 0),
            "lacks the learning": lambda w, g, m, v, t, eta, c: adamw(w, g, m, v, t, eta, c / eta),
            "need a correction": lambda w, g, m, v, t, eta, c: adamw(w, g, m, v, np.inf, eta, c),
            "is negative": lambda w, g, m, v, t, eta, c: adamw(w, g, m, v, t, eta, min(c, 1 / eta)),
            "after Adam's step": decayed_afterwards,
            "`adam_step` from regcore": lambda *arguments: regcore.network.adam_step(*arguments),
        },
    )


def test_a_students_layer_drives_the_figure():
    layers = [by_assignment]
    figure = explore.dropout(lambda *arguments: layers[-1](*arguments))
    errors = [at(figure, preset)["test error"] for preset in ("Regularized", "Left on")]
    assert errors == pytest.approx([0.30, 0.36], abs=0.01)
    layers.append(lambda Phi, q, draws, training: by_assignment(Phi, q, draws, True))
    assert at(figure, "Regularized")["test error"] == errors[1]
    layers.append(lambda Phi, q, draws, training: Phi.T)
    assert "turned the shape (301, 24) into (24, 301)" in str(figure.set().error)


def test_a_students_step_drives_the_figure():
    def coupled(w, g, mean, square, t, eta, decay):
        return adamw(w, g + decay * w, mean, square, t, eta, 0)

    ours = at(explore.l2_or_decay(), "With Adam")
    right = at(explore.l2_or_decay(adamw), "With Adam")
    wrong = at(explore.l2_or_decay(coupled), "With Adam")
    assert right == pytest.approx(ours)
    assert list(wrong.values()) == pytest.approx([0])
    forgetful = explore.l2_or_decay(lambda *arguments: adamw(*arguments)[0]).preset("With Adam")
    assert "return w, mean, square" in str(forgetful.error)


@pytest.mark.parametrize("lam", [0.001, 0.1, 3])
def test_on_paper_the_first_step_of_an_unused_weight(lam):
    assert adamw(2, lam * 2, 0, 0, 1, 0.1, 0)[0] == pytest.approx(2 - 0.1)
    assert adamw(2, 0, 0, 0, 1, 0.1, lam)[0] == pytest.approx(2 - 0.1 * lam * 2)


def test_a_mean_loss_strengthens_the_penalty_and_leaves_adamw_alone():
    def end(scale, lam, decay):
        w = np.array([1.0, -2])
        mean = 0
        square = 0
        for t in range(1, 50):
            g = scale * np.array([5, 0.5]) * (w - 3) + lam * w
            w, mean, square = adamw(w, g, mean, square, t, 0.1, decay)
        return w

    assert end(1 / 30, 0, 0.2) == pytest.approx(end(1, 0, 0.2), rel=1e-5)
    assert end(1 / 30, 0.2, 0) == pytest.approx(end(1, 30 * 0.2, 0), rel=1e-5)
    assert end(1 / 30, 0.2, 0) != pytest.approx(end(1, 0.2, 0), rel=0.1)
