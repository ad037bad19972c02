import numpy as np
import pandas as pd
from scipy.stats import sem

import regcore
from tests.course.exercises.attempts import solves
from tests.course.exercises.wide_sample import data, spread


@solves("summary.pick")
def pick_by_sorting(losses, sizes, allowance):
    means = losses.mean(axis=0)
    variances = np.var(losses.T - losses[:, means.argmin()], axis=1, ddof=1)
    costs = means - means.min() + np.sqrt(variances / len(losses))
    for model in np.lexsort((costs, sizes)):
        if costs[model] <= allowance:
            return model, costs[model]


@solves("summary.pick")
def pick_by_pandas(losses, sizes, allowance):
    frame = pd.DataFrame(losses)
    extra = frame.sub(frame[frame.mean().idxmin()], axis=0)
    models = pd.DataFrame({"size": sizes, "cost": extra.mean() + extra.sem()})
    chosen = models[models.cost <= allowance].sort_values(["size", "cost"]).iloc[0]
    return chosen.name, chosen.cost


@solves("summary.identify")
def identify_ridge_first(X, y, w, b):
    correlations = X.T @ (y - X @ w - b)
    lam = correlations @ w / (w @ w)
    if np.allclose(correlations, lam * w):
        return "ridge", lam
    return "lasso", np.abs(correlations).max()


@solves("summary.identify")
def identify_by_the_smaller_spread(X, y, w, b):
    correlations = ((y - X @ w - b) @ X)[abs(w) > 1e-8]
    w = w[abs(w) > 1e-8]
    lams = {"ridge": correlations / w, "lasso": correlations * np.sign(w)}
    name = min(lams, key=lambda name: lams[name].std())
    return name, lams[name].mean()


def picking(error):
    def attempt(losses, sizes, allowance):
        best = min(losses.T, key=sum)
        ranked = []
        for model, own in enumerate(losses.T):
            excess = np.mean(own - best) + error(own, best)
            if excess <= allowance:
                ranked.append((sizes[model], excess, model))
        _, excess, model = min(ranked)
        return model, excess

    return attempt


@solves("summary.identify")
def by_refitting(X, y, w, b):
    correlations = (y - b - X @ w) @ X
    lam = abs(correlations).max()
    if np.allclose(regcore.lasso(X, y, lam).w, w):
        return "lasso", lam
    return "ridge", correlations @ w / (w @ w)


solves("summary.pick")(picking(lambda own, best: sem(own - best)))


def models(rng):
    losses = rng.exponential(spread(rng, 1), rng.integers(2, 12, 2))
    allowance = losses.mean() * rng.choice([0, spread(rng, 1)], p=[0.1, 0.9])
    return losses, rng.integers(0, rng.choice([3, 500]), losses.shape[1]), allowance


def fitted(rng):
    X, y = data(rng)
    fit = rng.choice([regcore.ridge, regcore.lasso])(X, y, spread(rng))
    sizes = np.abs(fit.w[fit.w != 0])
    differ = len(sizes) > 1 and sizes.max() > 1.01 * sizes.min() and sizes.min() > 1e-4
    return (X, y, fit.w, fit.b) if differ else None


RECIPES = {
    "pick": models,
    "identify": fitted,
}
