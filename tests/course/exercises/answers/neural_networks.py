import numpy as np

from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import entries, spread, strength


@solves("neural_networks.dropout_layer")
def dropout_by_where(Phi, q, draws, training):
    return np.where(draws < q, 0, Phi / (1 - q)) if training else Phi.copy()


@solves("neural_networks.dropout_layer")
def dropout_entry_by_entry(Phi, q, draws, training):
    result = np.array(Phi)
    for place in np.ndindex(Phi.shape):
        if training:
            result[place] *= 0 if draws[place] < q else 1 / (1 - q)
    return result


@solves("neural_networks.adamw_step")
def adamw_as_in_the_paper(w, g, m, v, t, eta, decay):
    beta1 = 0.9
    beta2 = 0.999
    m = beta1 * m + (1 - beta1) * g
    v = beta2 * v + (1 - beta2) * g * g
    m_hat = m / (1 - beta1**t)
    v_hat = v / (1 - beta2**t)
    return w - eta * (m_hat / (v_hat**0.5 + 1e-8) + decay * w), m, v


@solves("neural_networks.adamw_step")
def adamw_with_a_corrected_learning_rate(w, g, m, v, t, eta, decay):
    m = m + (g - m) / 10
    v = v + (g**2 - v) / 1000
    root = np.sqrt(1 - 0.999**t)
    rate = eta * root / (1 - 0.9**t)
    return w - eta * decay * w - rate * m / (np.sqrt(v) + 1e-8 * root), m, v


@solves("neural_networks.dropout_layer")
def by_assignment(Phi, q, draws, training):
    result = Phi.copy()
    if training:
        result[draws < q] = 0
        result /= 1 - q
    return result


@solves("neural_networks.adamw_step")
def adamw(w, g, mean, square, t, eta, decay):
    mean = mean + (g - mean) / 10
    square = square + (g * g - square) / 1000
    size = (square / (1 - 0.999**t)) ** 0.5 + 1e-8
    return w - eta * (mean / (1 - 0.9**t) / size + decay * w), mean, square


def dropped(rng):
    Phi = entries(rng, *rng.integers(1, 20, 2))
    draws = rng.random(Phi.shape)
    q = rng.choice([0, rng.random(), rng.random(), draws.flat[-1]])
    return Phi, q, draws, bool(rng.integers(3))


def adam_state(rng):
    D = rng.integers(1, 30)
    t = int(10 ** rng.uniform(0, 4))
    size = spread(rng, 3)
    size = size if rng.random() < 0.85 else 1e-8
    mean = size * entries(rng, D) * (t > 1)
    square = (size * entries(rng, D)) ** 2 * (t > 1)
    return (
        entries(rng, D),
        size * entries(rng, D),
        mean,
        square,
        t,
        spread(rng) / 100,
        strength(rng),
    )


RECIPES = {
    "dropout_layer": dropped,
    "adamw_step": adam_state,
}
