"""A neural network with one input, one hidden layer of D tanh units, and one output.

    prediction = Σ_j w2_j·tanh(w1_j·x + b1_j) + b2

Its parameters are one vector θ = (w1, w2, b1, b2) with 3D + 1 entries. A matrix with a θ in each
row holds several networks, which are trained much faster together than one after another.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import cast

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike

__all__ = ["Network", "adam_step", "initial", "train"]


@dataclass(frozen=True, eq=False)
class Network:
    """If `theta` has a row for each of several networks, so has every result."""

    theta: Array

    def __post_init__(self) -> None:
        theta = inputs.array("theta", self.theta, 2 if np.ndim(self.theta) > 1 else 1)
        size = theta.shape[-1]
        if size < 4 or size % 3 != 1:
            raise ValueError(f"theta must have 3D + 1 entries for D ≥ 1 units, but has {size}")
        object.__setattr__(self, "theta", theta)

    def parts(self) -> tuple[Array, Array, Array, Array]:
        """w1, w2, b1 and b2."""
        D = self.theta.shape[-1] // 3
        w1 = self.theta[..., :D]
        w2 = self.theta[..., D : 2 * D]
        b1 = self.theta[..., 2 * D : -1]
        b2 = self.theta[..., -1:]
        return w1, w2, b1, b2

    def hidden(self, x: ArrayLike) -> Array:
        """Φ (N, D): the output of each hidden unit at each input."""
        x = self._checked(x)
        w1, _, b1, _ = self.parts()
        return np.asarray(np.tanh(x[..., None] * w1[..., None, :] + b1[..., None, :]))

    def predict(self, x: ArrayLike) -> Array:
        _, w2, _, b2 = self.parts()
        return _dot(w2, self.hidden(x).mT) + b2

    def gradient(self, x: ArrayLike, y: ArrayLike, mask: Array | float = 1.0) -> Array:
        """The gradient of ½‖prediction − y‖² with respect to θ, by backpropagation.

        `mask` (N, D) multiplies the hidden units' outputs, as dropout does.
        """
        x = self._checked(x)
        _, w2, _, b2 = self.parts()
        y = inputs.vector("y", y, x.shape[-1], "inputs")
        tanh = self.hidden(x)
        Phi = mask * tanh  # the units' outputs
        slopes = mask * (1 - tanh**2)  # and their derivatives
        error = _dot(w2, Phi.mT) + b2 - y
        for_w1 = w2 * _dot(error * x, slopes)
        for_b1 = w2 * _dot(error, slopes)
        for_w2 = _dot(error, Phi)
        for_b2 = error.sum(axis=-1, keepdims=True)
        return np.concatenate([for_w1, for_w2, for_b1, for_b2], axis=-1)

    def _checked(self, x: ArrayLike) -> Array:
        """The inputs. Each of several networks may have its own row of them."""
        one_row_each = np.ndim(x) == self.theta.ndim == 2 and np.shape(x)[0] == len(self.theta)
        return inputs.array("x", x, 2 if one_row_each else 1)


def _dot(v: Array, M: Array) -> Array:
    """v @ M, for one network or for each of several."""
    return np.asarray(np.einsum("...n,...nj->...j", v, M))


def initial(units: int, *, seed: int = 0) -> Network:
    """A nearly flat network, whose units have their centres where a standardized input lies."""
    D = inputs.count("units", units, 1)
    rng = np.random.default_rng(seed)
    w1 = rng.normal(0, 2, D)
    centers = rng.uniform(-1.7, 1.7, D)
    w2 = rng.normal(0, 0.1 / np.sqrt(D), D)
    b1 = -w1 * centers
    b2 = 0.0
    return Network(np.r_[w1, w2, b1, b2])


def train(
    start: Network,
    x: ArrayLike,
    y: ArrayLike,
    step_size: float,
    *,
    lam: ArrayLike = 0.0,
    decay: ArrayLike = 0.0,
    dropout: ArrayLike = 0.0,
    noise: ArrayLike = 0.0,
    seed: int = 0,
) -> Iterator[Network]:
    """Yield the network after each step of Adam on ½‖prediction − y‖², without end.

    `lam` is the strength of an L2 penalty, and `decay` that of decoupled weight decay (AdamW).
    Neither acts on the biases. `dropout` is the probability of dropping a hidden unit, and `noise`
    the standard deviation of noise on x. A list of strengths trains a network for each, all with
    the same random numbers.
    """
    x = inputs.array("x", x, 1)
    eta = inputs.positive("step_size", step_size)
    y = inputs.vector("y", y, len(x), "inputs")
    rng = np.random.default_rng(seed)
    theta, lams, decays, q, rho = _side_by_side(
        start.theta, lam=lam, decay=decay, dropout=dropout, noise=noise
    )
    if q.max() >= 1:
        raise ValueError(f"dropout must be below 1, but is {q.max():g}")
    if eta * decays.max() >= 1:
        raise ValueError(f"step_size × decay must be below 1, but is {eta * decays.max():g}")
    D = theta.shape[-1] // 3
    is_weight = np.arange(3 * D + 1) < 2 * D
    lams = lams * is_weight
    decays = decays * is_weight
    q = q[..., None]

    def steps(network: Network) -> Iterator[Network]:
        mean = np.zeros_like(theta)
        square = np.zeros_like(theta)
        for t in count(1):
            with inputs.refuse_overflow():
                noisy = x
                if rho.any():
                    noisy = x + rho * rng.normal(size=len(x))
                mask: Array | float = 1.0
                if q.any():
                    kept = rng.random((len(x), D)) >= q
                    mask = kept * (1 / (1 - q))
                g = network.gradient(noisy, y, mask) + lams * network.theta
            after, mean, square = adam_step(network.theta, g, mean, square, t, eta, decays)
            network = Network(after)
            yield network

    return steps(Network(theta))


@inputs.refuse_overflow()
def adam_step(
    w: ArrayLike,
    g: ArrayLike,
    mean: ArrayLike,
    square: ArrayLike,
    t: int,
    eta: float,
    decay: float | Array,
) -> tuple[Array, Array, Array]:
    """Step t = 1, 2, … with the gradient g. It is Adam if `decay` is 0, and otherwise AdamW.

    `mean` and `square` are the running means of g and g², which start at 0. Returns the new w,
    `mean` and `square`.
    """
    w, g, mean, square = inputs.alike(w=w, g=g, mean=mean, square=square)
    _check_adam(square, t, eta, decay)
    mean = 0.9 * mean + 0.1 * g
    square = 0.999 * square + 0.001 * g**2
    # Dividing by 1 − 0.9ᵗ and 1 − 0.999ᵗ corrects the running means for their start at 0.
    corrected_mean = mean / (1 - 0.9**t)
    corrected_square = square / (1 - 0.999**t)
    step = corrected_mean / (np.sqrt(corrected_square) + 1e-8)
    w = (1 - eta * decay) * w - eta * step
    return w, mean, square


def _check_adam(square: Array, t: int, eta: float, decay: float | Array) -> None:
    inputs.non_negative("square", square.min())
    inputs.non_negative("decay", np.min(decay))
    inputs.count("t", t, 1)
    inputs.positive("eta", eta)


def _side_by_side(theta: Array, **strengths: ArrayLike) -> list[Array]:
    """θ with a row for each network, and each of the strengths as a column beside it."""
    columns = []
    for name, values in strengths.items():
        if np.ndim(values):
            columns.append(inputs.strengths(name, values)[:, None])
        else:
            columns.append(np.array([inputs.non_negative(name, cast(float, values))]))
    sizes = {len(part) for part in (theta, *columns) if part.ndim == 2}
    if len(sizes) > 1:
        raise ValueError(f"the lists of strengths and networks differ in length: {sorted(sizes)}")
    if sizes:
        theta = np.broadcast_to(theta, (sizes.pop(), theta.shape[-1]))
    return [theta, *columns]
