"""Which pipelines have data leakage?"""

from textwrap import indent

from regcore.course.homework.answers import SomeOf
from regcore.course.homework.drawing import Random, positions
from regcore.course.homework.problem import Answer, Problem, Variant, Written

# For each stage of a pipeline: the ways without data leakage, and then the ways with it.
_STAGES = {
    "scaling": (
        [
            "Z = regcore.standardizer(X[train]).transform(X)",
            "Z = (X - X[train].mean(axis=0)) / X[~test].std(axis=0)",
            "Z = np.sign(X) * np.log1p(np.abs(X))",
        ],
        [
            "Z = regcore.standardizer(X).transform(X)",
            "Z = (X - X[train].mean(axis=0)) / X.std(axis=0)",
            "Z = X / np.abs(X).max(axis=0)",
        ],
    ),
    "feature selection": (
        [
            "score = np.abs(np.corrcoef(Z[train].T, y[train])[-1, :-1])",
            "score = np.abs(regcore.ridge(Z[~test], y[~test], 1).w)",
        ],
        [
            "score = np.abs(np.corrcoef(Z.T, y)[-1, :-1])",
            "score = np.abs(regcore.ridge(Z, y, 1).w)",
        ],
    ),
    "choice of λ": (
        [
            "lam = regcore.cross_validate(Z[train], y[train], lams).lam_best",
            "lam = regcore.leave_one_out(Z[~test], y[~test], lams).lam_one_se",
        ],
        [
            "lam = regcore.cross_validate(Z, y, lams).lam_best",
            "lam = regcore.leave_one_out(Z[~train], y[~train], lams).lam_one_se",
        ],
    ),
}


def _pipeline(rng: Random, number: int, leak: str) -> str:
    scale, score, choose = (rng.choice(ways[stage == leak]) for stage, ways in _STAGES.items())
    keep = f"Z = Z[:, np.argsort(score)[-{rng.integers(3, 7)}:]]"
    lines = [scale, score, keep, choose, "return regcore.ridge(Z[train], y[train], lam).predict(Z)"]
    body = indent("\n".join(lines), "    ")
    return f"```python\ndef pipeline_{number}(X, y, train, test, lams):\n{body}\n```"


def _leakage(rng: Random) -> Variant | None:
    leaks = [str(rng.choice(list(_STAGES))) if rng.random() < 0.5 else "" for _ in range(6)]
    if not 2 <= len(leaking := positions([bool(leak) for leak in leaks])) <= 4:
        return None
    pipelines = "\n\n".join(_pipeline(rng, number, leak) for number, leak in enumerate(leaks))
    stages = ", ".join(f"the {leaks[number]} in pipeline {number}" for number in leaking)
    return Variant(
        "Each pipeline below transforms the features, selects some of them, chooses "
        r"$\lambda$, and predicts for every row. The Boolean array `train` marks the training "
        "rows, and `test` marks all others. The predictions for the test rows will give the test "
        "error. A pipeline has data leakage if the features or the targets of the test rows can "
        "influence anything that it learns.",
        {},
        [Answer(SomeOf("leaking", 6), "a list of the pipelines with data leakage.", leaking)],
        listing=pipelines,
        written=Written(
            "Choose one pipeline with data leakage. Say which line causes it and how to correct "
            "that line. Why can you not trust the test error of this pipeline?",
            [
                f"It names the line and limits it to the training rows. The causes: {stages}.",
                "The test rows helped to build the model, so they are no longer new data, and the "
                "test error can be too optimistic.",
            ],
        ),
    )


PROBLEM = Problem("Which pipelines have data leakage?", _leakage)
