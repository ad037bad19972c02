"""The chosen model in scikit-learn. No text from the user's table goes into these lines."""

_EXACT = "tol=1e-10, max_iter=10**6"
_MIX = """\
l1 = lam / 2 * c * y.std(ddof=1)
l2 = lam / 2 * c**2
mix = {"alpha": (l1 + l2) / len(y), "l1_ratio": l1 / (l1 + l2)}"""
_L2 = 'how = {"C": 1 / (lam * c**2), "solver": "newton-cholesky", "tol": 1e-10}'
_L1 = """\
how = {"C": 1 / (lam * c), "l1_ratio": 1, "solver": "saga"}
how.update(tol=1e-8, max_iter=10**6, random_state=0)"""
# SAGA stops once the weights stand still, which they do at once if all are 0, before it has found
# the intercept.
_NO_WEIGHTS = """\
# At this lam, L1 sets every weight to 0. A huge L2 penalty does that too, and finds the intercept.
how = {"C": 1e-14, "solver": "newton-cholesky", "tol": 1e-10}"""

# For each penalty: the model, its arguments, and the lines that translate λ.
_MODELS = {
    "ridge": ("Ridge", "alpha", "alpha = lam * c**2"),
    "lasso": ("Lasso", f"alpha, {_EXACT}", "alpha = lam * c * y.std(ddof=1) / len(y)"),
    "elastic net": ("ElasticNet", f"**mix, {_EXACT}", _MIX),
    "L2": ("LogisticRegression", "**how", _L2),
    "L1": ("LogisticRegression", "**how", _L1),
}
_LATEST = "table.times >= np.sort(table.times)[len(table.y) * 4 // 5]"
_LATEST_OF_OTHER_GROUPS = f"""\
late = {_LATEST}
# A group with both early and late rows keeps those of one side only.
both = np.random.default_rng(0).permutation(np.intersect1d(table.groups[~late], table.groups[late]))
train = ~late & ~np.isin(table.groups, both[::3])
test = late & ~np.isin(table.groups, table.groups[train])"""
# By whether there are classes, and whether there are groups.
_RANDOM = {
    (False, False): "test = rng.permutation(len(table.y)) % 5 == 0",
    (True, False): "test = np.lexsort((rng.random(len(table.y)), table.y)).argsort() % 5 == 0",
    (False, True): "test = rng.permutation(table.groups.max() + 1)[table.groups] % 5 == 0",
    (True, True): """\
mean_y = np.bincount(table.groups, table.y) / np.bincount(table.groups)
test = np.lexsort((rng.random(len(mean_y)), mean_y)).argsort()[table.groups] % 5 == 0""",
}


def recipe(
    penalty: str, lam: float, *, timed: bool, grouped: bool, gaps: bool, has_weights: bool
) -> str:
    model, arguments, settings = _MODELS[penalty]
    if penalty == "L1" and not has_weights:
        settings = _NO_WEIGHTS
    logistic = model == "LogisticRegression"
    metric = "log_loss" if logistic else "mean_squared_error"
    imports = [
        f"from sklearn.linear_model import {model}",
        f"from sklearn.metrics import {metric}",
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
    ]
    rows = "table.X"
    steps = f"StandardScaler(), {model}({arguments})"
    imputing = []
    if gaps:
        imports.insert(0, "from sklearn.impute import SimpleImputer")
        rows = "rows"
        steps = f"imputer, {steps}"
        imputing = [
            "rows = np.where(table.missing, np.nan, table.X)",
            'imputer = SimpleImputer(strategy="median", keep_empty_features=True)',
        ]
    predicted = f"model.predict({rows}[test])"
    if logistic:  # the latest rows may all be of one class
        predicted = f"model.predict_proba({rows}[test]), labels=model.classes_"
    lines = [
        "import numpy as np",
        *imports,
        "",
        *_split(timed=timed, grouped=grouped, logistic=logistic),
        *imputing,
        f"X, y = {rows}[train], table.y[train]",
        f"lam = {lam!r}",
        "c = (len(y) / (len(y) - 1)) ** 0.5  # StandardScaler divides by N, we by N - 1",
        settings,
        f"model = make_pipeline({steps}).fit(X, y)",
        f"print({metric}(table.y[test], {predicted}))",
    ]
    return "\n".join(lines)


def _split(*, timed: bool, grouped: bool, logistic: bool) -> list[str]:
    """Lines that define `train` and `test` as split.py does."""
    if timed and grouped:
        return [_LATEST_OF_OTHER_GROUPS]
    if timed:
        return [f"test = {_LATEST}", "train = ~test"]
    return ["rng = np.random.default_rng(0)", _RANDOM[logistic, grouped], "train = ~test"]
