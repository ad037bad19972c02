"""The chosen model in scikit-learn. No text from the user's table goes into these lines."""

_LINES = """\
import numpy as np
from sklearn.linear_model import {model}
from sklearn.metrics import {metric}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

rng, N = np.random.default_rng(0), len(table.y)
test = {place} % 5 == 0
X, y, lam = table.X[~test], table.y[~test], {lam!r}
c = (len(y) / (len(y) - 1)) ** 0.5  # StandardScaler divides by N, we by N - 1
{settings}
model = make_pipeline(StandardScaler(), {model}({arguments})).fit(X, y)
print({metric}(table.y[test], model.{output}(table.X[test])))"""
_SHUFFLED, _BY_CLASS = "rng.permutation(N)", "np.lexsort((rng.random(N), table.y)).argsort()"
_EXACT = "tol=1e-10, max_iter=10**6"

# For each share of L1: the model, the lines that translate λ, and the model's arguments.
_REGRESSION = {
    0.0: ("Ridge", "alpha = lam * c**2", "alpha"),
    1.0: ("Lasso", "alpha = lam * c * y.std(ddof=1) / len(y)", f"alpha, {_EXACT}"),
    0.5: (
        "ElasticNet",
        "l1, l2 = lam / 2 * c * y.std(ddof=1), lam / 2 * c**2\n"
        'mix = {"alpha": (l1 + l2) / len(y), "l1_ratio": l1 / (l1 + l2)}',
        f"**mix, {_EXACT}",
    ),
}
_STRENGTH = (
    "alpha = lam * {factor}  # scikit-learn takes C = 1/alpha before version 1.10\n"
    'how = {{"alpha": alpha}} if hasattr(LogisticRegression(), "alpha") else {{"C": 1 / alpha}}\n'
    "how.update({solver})"
)
_LOGISTIC = {
    0.0: _STRENGTH.format(factor="c**2", solver='solver="newton-cholesky", tol=1e-10'),
    1.0: _STRENGTH.format(
        factor="c", solver='l1_ratio=1, solver="saga", tol=1e-8, max_iter=10**6, random_state=0'
    ),
}


def recipe(lam: float, l1_ratio: float, *, logistic: bool) -> str:
    if logistic:
        model, settings, arguments = "LogisticRegression", _LOGISTIC[l1_ratio], "**how"
    else:
        model, settings, arguments = _REGRESSION[l1_ratio]
    place = _BY_CLASS if logistic else _SHUFFLED
    metric = "log_loss" if logistic else "mean_squared_error"
    output = "predict_proba" if logistic else "predict"
    parts = {"model": model, "settings": settings, "arguments": arguments, "place": place}
    return _LINES.format(lam=lam, metric=metric, output=output, **parts)
