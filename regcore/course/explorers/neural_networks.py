"""Lesson 18."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from regcore import inputs, network
from regcore.course.explorers._shared.training import SCALE, TrainingView, steps_slider
from regcore.course.live import Explorer, Readings, Sheet
from regcore.course.live.axis import Axis
from regcore.course.live.controls import Choice, Slider, Toggle, log_steps
from regcore.course.live.style import FAINT, series
from regcore.inputs import Array

__all__ = ["dropout", "input_noise", "l2_or_decay", "penalty", "training"]

_LAMS = [0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0]
_RATES = [0.0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8]
_NOISES = [0.0, 0.1, 0.2, 0.4, 0.6, 1.0, 1.5, 2.0]

_GRADIENT_SIZES = np.array([0.1, 1, 3])
_DECAY_ETA = 0.02
_DECAY_STEPS = 100


def training() -> Explorer:
    """A network with no regularizer, after t steps of Adam."""
    view = TrainingView("lam", [0.0])
    return Explorer(
        "A network during training and its hidden units, beside its errors against the steps.",
        view.sheet,
        lambda t, seed: view.show(0, t, seed),
        {"t": replace(steps_slider(), start=0)},
        {"The start": {}, "Stopped early": {"t": 60}, "Overfitted": {"t": 2000}},
        resample=True,
    )


def penalty() -> Explorer:
    """The network with an L2 penalty on the weights of both layers."""
    view = TrainingView("lam", _LAMS)
    return Explorer(
        "A network with an L2 penalty and its hidden units, beside its errors against the steps.",
        view.sheet,
        lambda lam, t, seed: view.show(_LAMS.index(lam), t, seed),
        {"lam": Slider("penalty λ", _LAMS, 0.0), "t": steps_slider()},
        {"No penalty": {}, "Regularized": {"lam": 0.1}, "Underfitted": {"lam": 3}},
        resample=True,
    )


def _dropout_layer(Phi: Array, q: float, draws: Array, training: bool) -> Array:
    if not training:
        return Phi
    kept = draws >= q
    return Phi * kept / (1 - q)


def dropout(layer: Callable[..., Any] = _dropout_layer) -> Explorer:
    """The network trained with dropout on its hidden units.

    `layer(Phi, q, draws, training)` replaces the dropout layer when the trained network predicts.
    `draws` holds a uniform random number for each entry of `Phi`.
    """
    view = TrainingView("dropout", _RATES)

    def draw(q: float, t: int, left_on: bool, seed: int) -> Readings:
        def applied(Phi: Array) -> Array:
            draws = np.random.default_rng(seed).random(Phi.shape)
            result = inputs.array("the layer's result", layer(Phi, q, draws, left_on), 2)
            if result.shape != Phi.shape:
                raise ValueError(f"the layer turned the shape {Phi.shape} into {result.shape}")
            return result

        return view.show(_RATES.index(q), t, seed, applied)

    return Explorer(
        "A network trained with dropout and its hidden units, beside its errors against the steps.",
        view.sheet,
        draw,
        {
            "q": Slider("dropout rate q", _RATES, 0.0),
            "t": steps_slider(),
            "left_on": Toggle("Dropout at test time", applies=lambda now: now["q"] > 0),
        },
        {
            "No dropout": {},
            "Regularized": {"q": 0.1},
            "Underfitted": {"q": 0.8},
            "Left on": {"q": 0.1, "left_on": True},
        },
        resample=True,
    )


def input_noise() -> Explorer:
    """The network trained on inputs that get new noise at every step."""
    view = TrainingView("noise", [rho / SCALE for rho in _NOISES])
    return Explorer(
        "A network trained on noisy inputs and its hidden units, beside its errors against the "
        "steps.",
        view.sheet,
        lambda rho, t, seed: view.show(_NOISES.index(rho), t, seed),
        {"rho": Slider("input noise ρ", _NOISES, 0.0), "t": steps_slider()},
        {"No noise": {}, "Regularized": {"rho": 0.6}, "Underfitted": {"rho": 2}},
        resample=True,
    )


def _descent_step(
    w: Array, g: Array, mean: Array, square: Array, t: int, eta: float, decay: float
) -> tuple[Array, Array, Array]:
    return (1 - eta * decay) * w - eta * g, mean, square


def _three_weights(step: Callable[..., Any], lam: float, decay: float) -> Array:
    """Their values at every step, when the gradient of the loss only alternates in sign."""
    path = [np.ones(3)]
    mean = np.zeros(3)
    square = np.zeros(3)
    for t in range(1, _DECAY_STEPS + 1):
        g = (-1) ** t * _GRADIENT_SIZES + lam * path[-1]
        answer = step(path[-1].copy(), g, mean, square, t, _DECAY_ETA, decay)
        if not isinstance(answer, tuple | list) or len(answer) != 3:
            raise ValueError("the step must end with `return w, mean, square`")
        w, mean, square = answer
        path.append(inputs.vector("the new w", w, 3, "weights"))
    return np.array(path)


def l2_or_decay(step: Callable[..., Any] = network.adam_step) -> Explorer:
    """Three weights under an L2 penalty and under decoupled weight decay, for two optimizers.

    `step(w, g, mean, square, t, eta, decay)` replaces the step of AdamW. It returns the new
    `w`, `mean` and `square`.
    """
    # The curves often coincide, so each is thinner than the one under it.
    widths = (7, 3.5, 1.2)
    looks = series(f"gradient ±{size:g}" for size in _GRADIENT_SIZES)
    roles = [replace(look, width=width) for look, width in zip(looks, widths, strict=True)]
    sheet = Sheet("AB", legend=roles, height=340)
    time = Axis("steps t", 0, _DECAY_STEPS)
    size = Axis("weight", -0.15, 1.15, [0, 0.5, 1])
    panels = [sheet.panel(title, time, size) for title in ("L2 penalty", "Decoupled weight decay")]
    for panel in panels:
        panel.hline(0, FAINT)
    steps = {"Gradient descent": _descent_step, "Adam": step}

    @lru_cache(64)
    def paths(lam: float, optimizer: str) -> tuple[Array, Array]:
        with_l2 = _three_weights(steps[optimizer], lam=lam, decay=0)
        with_decay = _three_weights(steps[optimizer], lam=0, decay=lam)
        return with_l2, with_decay

    def draw(lam: float, optimizer: str) -> Readings:
        with_l2, with_decay = paths(lam, optimizer)
        for panel, path in zip(panels, (with_l2, with_decay), strict=True):
            for role, weight in zip(roles, path.T, strict=True):
                panel.line(np.arange(len(path)), weight, role)
        return {"largest difference between the panels": np.abs(with_l2 - with_decay).max()}

    return Explorer(
        "Three weights that shrink under an L2 penalty, beside the same under decoupled weight "
        "decay.",
        sheet,
        draw,
        {
            "lam": Slider("strength λ", [0.0, *log_steps(0.05, 2)], 0.5),
            "optimizer": Choice("optimizer", list(steps), "Gradient descent"),
        },
        {"With gradient descent": {}, "With Adam": {"optimizer": "Adam"}},
    )
