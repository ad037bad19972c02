"""An L2 penalty or weight decay?"""

import numpy as np

from regcore import network
from regcore.course.homework.answers import Number
from regcore.course.homework.drawing import Random, two_digits
from regcore.course.homework.problem import Answer, Problem, Variant

_STEPS = 30


def _adam_or_adamw(rng: Random) -> Variant | None:
    X = (rng.normal(size=(12, 4)) * rng.permutation([0.1, 0.3, 1, 3])).round(2)
    y = (X @ rng.normal(0, 2, 4) + rng.normal(size=12)).round(2)
    start = rng.normal(0, 1.5, 4).round(1)
    eta = two_digits(rng.uniform(0.03, 0.1))
    lam = two_digits(rng.uniform(0.3, 2))

    def norm(penalty: float, decay: float) -> float:
        w = start
        mean = np.zeros(4)
        square = np.zeros(4)
        for t in range(1, _STEPS + 1):
            g = X.T @ (X @ w - y) + penalty * w
            w, mean, square = network.adam_step(w, g, mean, square, t, eta, decay)
        return float(np.linalg.norm(w))

    with_penalty = norm(lam, 0)
    with_decay = norm(0, lam)
    slips = {"This is Adam with no regularizer.": norm(0, 0)}
    slips["You use both the penalty and the decay."] = norm(lam, lam)
    return Variant(
        r"Start at the weights `start`, and take 30 steps of Adam on $\frac12 \lVert Xw - y "
        r"\rVert^2$ with the learning rate `eta`. There is no intercept. Use the constants 0.9, "
        "0.999 and $10^{-8}$, and correct both running means for their start at 0, as in the "
        r"lesson. Do this twice, with two regularizers of the same strength $\lambda$ = `lam`.",
        {"X": X, "y": y, "start": start, "eta": eta, "lam": lam},
        [
            Answer(
                Number("norm_with_penalty"),
                r"the final $\lVert w \rVert$ with the L2 penalty $\frac\lambda2 \lVert w "
                r"\rVert^2$.",
                with_penalty,
                {"This is AdamW. A penalty adds λw to the gradient.": with_decay, **slips},
            ),
            Answer(
                Number("norm_with_decay"),
                r"the final $\lVert w \rVert$ with decoupled weight decay (AdamW), in which each "
                r"step first multiplies the weights by $1 - \eta\lambda$. The gradient is taken "
                "before that.",
                with_decay,
                {"This is the L2 penalty. Keep λw out of the gradient.": with_penalty, **slips},
            ),
        ],
    )


PROBLEM = Problem("An L2 penalty or weight decay?", _adam_or_adamw)
