import re

import numpy as np

import regcore


def solve(text):
    """Run the printed pipelines. One leaks if new test rows change its fit to the training rows."""
    names = {"np": np, "regcore": regcore}
    rng = np.random.default_rng(0)
    train = np.arange(40) < 20
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), names)
    X = rng.normal(size=(40, 9))
    y = rng.normal(size=40)
    lams = np.geomspace(0.01, 1e4, 30)
    tables = [(X, y)] + [
        (np.r_[X[:20], 5 * X[20:]], np.r_[y[:20], 5 * X[20:] @ rng.normal(size=9) ** 5])
        for _ in range(8)
    ]

    def leaks(pipeline):
        first, *others = (pipeline(*table, train, ~train, lams)[train] for table in tables)
        return not np.allclose(first, others)

    return [[n for n in range(6) if leaks(names[f"pipeline_{n}"])]]
