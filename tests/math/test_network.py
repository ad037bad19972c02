from itertools import islice

import numpy as np
import pytest

from regcore.network import Network, adam_step, initial, train

rng = np.random.default_rng(0)
x = rng.normal(size=7)
y = rng.normal(size=7)
THETA = rng.normal(size=10)
START = Network(THETA)
IS_WEIGHT = np.arange(10) < 6


def after(steps, start=START, eta=0.05, **options):
    return next(islice(train(start, x, y, eta, **options), steps - 1, None)).theta


def loss(theta, inputs=x, mask=1, lam=0):
    w1, w2, b1, b2 = np.split(theta, [3, 6, 9])
    predicted = (mask * np.tanh(np.outer(inputs, w1) + b1)) @ w2 + b2
    return (np.sum((predicted - y) ** 2) + lam * (w1 @ w1 + w2 @ w2)) / 2


def differences(theta, **options):
    nudges = 1e-6 * np.eye(10)
    return (
        np.array([loss(theta + h, **options) - loss(theta - h, **options) for h in nudges]) / 2e-6
    )


def test_a_prediction_by_hand():
    model = Network([2, -1, 3, 5, 0, np.log(3) / 2, 1])
    half = np.log(3) / 4  # tanh(ln 3 / 2) = ½
    assert model.hidden([0, half])[[0, 0, 1], [0, 1, 0]] == pytest.approx([0, 0.5, 0.5])
    assert model.predict([0]) == pytest.approx([5 * 0.5 + 1])
    assert [list(part) for part in model.parts()] == [[2, -1], [3, 5], [0, 2 * half], [1]]


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    thetas = rng.normal(size=(2, 10))
    mask = (rng.random((7, 3)) > 0.4) / 0.6
    expected = np.array([differences(theta) for theta in thetas])
    assert Network(thetas).gradient(x, y) == pytest.approx(expected, abs=1e-7)
    dropped = Network(thetas[0]).gradient(x, y, mask)
    assert dropped == pytest.approx(differences(thetas[0], mask=mask), abs=1e-7)


@pytest.mark.parametrize(
    ("decay", "first", "second"), [(0, 0.9, 0.9 - 0.026634), (0.5, 0.85, 0.8075 - 0.026634)]
)
def test_two_steps_of_adam_and_adamw_by_hand(decay, first, second):
    """The corrected means are 2 and 4, then 0.08/0.19 = 0.421053 and 0.004996/0.001999 = 2.49925.

    So the steps are 0.1·2/2 and 0.1·0.421053/1.580902. The decay multiplies by 0.95.
    """
    w, mean, square = adam_step([1], [2], [0], [0], 1, 0.1, decay)
    assert np.r_[w, mean, square] == pytest.approx([first, 0.2, 0.004])
    w, mean, square = adam_step(w, [-1], mean, square, 2, 0.1, decay)
    assert np.r_[w, mean, square] == pytest.approx([second, 0.08, 0.004996], abs=1e-6)


@pytest.mark.parametrize(
    "options", [{}, {"lam": 2}, {"decay": 2}, {"dropout": 0.3}, {"noise": 0.4}], ids=str
)
def test_training_is_adam_on_the_stated_objective_with_free_biases(options):
    rng = np.random.default_rng(3)
    theta = THETA
    mean = np.zeros(10)
    square = np.zeros(10)
    for t in range(1, 21):
        inputs = x + 0.4 * rng.normal(size=7) if "noise" in options else x
        mask = (rng.random((7, 3)) >= 0.3) / 0.7 if "dropout" in options else 1
        g = differences(theta, inputs=inputs, mask=mask, lam=options.get("lam", 0))
        shrunk = theta * (1 - 0.05 * options.get("decay", 0) * IS_WEIGHT)
        theta, mean, square = adam_step(shrunk, g, mean, square, t, 0.05, 0)
    assert after(20, seed=3, **options) == pytest.approx(theta, abs=1e-6)


@pytest.mark.parametrize("name", ["lam", "decay", "dropout", "noise"])
def test_networks_trained_together_equal_those_trained_alone(name):
    together = after(30, **{name: [0, 0.1, 0.5]})
    alone = np.array([after(30, **{name: strength}) for strength in (0, 0.1, 0.5)])
    assert together == pytest.approx(alone)
    assert Network(together).predict(x)[2] == pytest.approx(Network(alone[2]).predict(x))


def test_the_start_is_seeded_nearly_flat_and_left_alone():
    start = initial(24, seed=1)
    assert np.abs(start.predict(x)).max() < 0.3
    after(3, start, decay=1)
    assert np.array_equal(start.theta, initial(24, seed=1).theta)
    assert not np.array_equal(start.theta, initial(24, seed=2).theta)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Network(np.ones(6)), "3D . 1 entries"),
        (lambda: Network([1, 2, np.nan, 4]), "theta contains NaN"),
        (lambda: initial(0), "units must be"),
        (lambda: START.predict(np.ones((3, 2))), "x must be a vector"),
        (lambda: START.gradient(x, y[1:]), "y has 6 values for 7"),
        (lambda: train(START, x, y[1:], 0.1), "y has 6 values for 7"),
        (lambda: train(START, x, y, 0), "step_size must be positive"),
        (lambda: train(START, x, y, 0.1, dropout=[0.5, 1]), "dropout must be below 1"),
        (lambda: train(START, x, y, 0.1, decay=-1), "decay must not be negative"),
        (lambda: train(START, x, y, 0.1, lam=[1, 2], noise=[1, 2, 3]), "differ in length"),
        (lambda: train(START, x, y, 0.1, decay=10), "step_size × decay must be below 1"),
        (lambda: next(train(START, x, y * 1e200, 0.1)), "too large"),
        (lambda: adam_step([1], [1], [0], [0], 0, 0.1, 0), "t must be"),
        (lambda: adam_step([1], [1, 2], [0], [0], 1, 0.1, 0), "g has shape .2,."),
        (lambda: adam_step([1], [1], [0], [-1], 1, 0.1, 0), "square must not be negative"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
