"""An analysis in words and in a table. Whatever came from the user's file is escaped."""

from html import escape

import numpy as np

from regcore.course.live.numerals import numeral
from regcore.course.own_data.outcome import Outcome
from regcore.inputs import Array

_FEW_TEST_ROWS = 30
_BLOCKS_OF_TIME = 10
_NAME = 'style="text-align: left; min-width: 6em; max-width: 24em; overflow-wrap: anywhere"'
_NUMBER = 'style="white-space: nowrap"'


def heading(analysis: Outcome, file: str, target: str) -> str:
    rows = analysis.rows
    features = len(analysis.names)
    task = "is a number, so this is regression"
    if analysis.classes:
        task = "is “{}” or “{}”, so this is logistic regression".format(*analysis.classes)
    size = f"{rows:,} rows and {features:,} {'feature' if features == 1 else 'features'}"
    return f"{file}: {size}. The target “{target}” {task}."


def verdict(analysis: Outcome) -> list[str]:
    """Sentences: the choice, its test error beside the baseline's, and any reason for doubt."""
    error = analysis.test_error
    baseline = analysis.baseline_error
    rows = len(analysis.y_test)
    measure = "mean log loss" if analysis.classes else "mean squared error"
    guess = "the class proportions" if analysis.classes else "the mean"
    tested = f"{rows:,} test rows"
    baselines = f"{_rounded(baseline)} for always predicting {guess}"
    if analysis.last_value_error is not None:
        tested += ", which are the latest,"
        baselines += f" and {_rounded(analysis.last_value_error)} for the last known value"
    sentences = [
        f"Cross-validation on {len(analysis.y_train):,} training rows chose {analysis.penalty} "
        f"with λ = {numeral(analysis.lam)}.",
    ]
    if analysis.subjects:
        names = " or ".join(f"“{name}”" for name in analysis.subjects)
        sentences.append(f"No test row has the same {names} as a training row.")
    elif analysis.grouped:
        sentences.append("Rows that repeat each other stayed on one side of the split.")
    unused = analysis.rows - len(analysis.y_train) - rows
    if unused:
        sentences.append(f"For that, {unused:,} of the rows had to stay unused.")
    sentences.append(f"On {tested} its {measure} is {_rounded(error)}, against {baselines}.")
    if analysis.classes:
        right = np.mean((analysis.predicted > 0) == analysis.y_test)
        common = np.mean((analysis.y_train.mean() > 0.5) == analysis.y_test)
        sentences.append(
            f"It gets {right:.1%} of them right, against {common:.1%} for always predicting the "
            "majority class."
        )
    return sentences + _doubts(analysis)


def _doubts(analysis: Outcome) -> list[str]:
    if not analysis.fit.w.any():
        return ["No feature helped in cross-validation, so the chosen model is the baseline."]
    doubts = _doubts_about_the_gain(analysis)
    if len(np.unique(analysis.test_groups)) < _FEW_TEST_ROWS:
        few = "independent test rows" if analysis.grouped else "test rows"
        doubts.append(f"With so few {few}, the test error is only a rough estimate.")
    if analysis.candidates[analysis.penalty].best == 0:
        doubts.append("This λ is the smallest that was tried, so the penalty is hardly needed.")
    return doubts


def _doubts_about_the_gain(analysis: Outcome) -> list[str]:
    baselines = {"the baseline": analysis.baseline_losses}
    if analysis.last_value_losses is not None:
        baselines["the last known value"] = analysis.last_value_losses
    gains = {name: losses - analysis.test_losses for name, losses in baselines.items()}
    hardest = min(gains, key=lambda name: gains[name].mean())
    if gains[hardest].mean() <= 0:
        return [f"So the model does not beat {hardest}."]
    if any(gain.mean() < 2 * _standard_error(gain, analysis) for gain in gains.values()):
        return ["That gain is under two standard errors, so it may be luck."]
    if analysis.test_error < 0.03 * baselines[hardest].mean():
        return ["That is almost perfect: check the features for data leakage."]
    return []


def _standard_error(gains: Array, analysis: Outcome) -> float:
    """Rows of one group, or close in time, are not independent, so they count as one."""
    clusters = [np.unique(analysis.test_groups, return_inverse=True)[1]]
    if analysis.test_times is not None:
        ranks = np.unique(analysis.test_times, return_inverse=True)[1]
        blocks = ranks * _BLOCKS_OF_TIME // (ranks.max() + 1)
        clusters.append(np.unique(blocks, return_inverse=True)[1])
    sums = [np.bincount(cluster, gains - gains.mean()) for cluster in clusters]
    errors = [s.std(ddof=1) * np.sqrt(len(s)) / len(gains) for s in sums if len(s) > 1]
    return float(max(errors, default=np.inf))


def code(lines: str) -> str:
    return f'<p><b>The same model in scikit-learn</b></p><pre tabindex="0">{escape(lines)}</pre>'


def html(analysis: Outcome, title: str = "") -> str:
    """The two classes keep MathJax, old and new, from typesetting a name such as $x$."""
    title = f"<p><b>{escape(title)}</b></p>" if title else ""
    unit = "the prediction"
    if analysis.classes:
        unit = f"the log-odds of “{analysis.classes[1]}”"
    key = (
        f"A weight is the change in {unit} for one more unit of its feature, with the others held "
        "fixed. The largest standardized weights come first. λ applies to the standardized table."
    )
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{title}'
        f"<p>{escape(' '.join(verdict(analysis)))}</p>"
        f'<div tabindex="0" style="max-height: 480px; overflow: auto">{_table(analysis)}</div>'
        f"<p>{escape(key)}</p></div>"
    )


def _table(analysis: Outcome) -> str:
    """A column for each penalty at its own best λ. Only the chosen one was tested."""
    unit = analysis.unit
    order = strongest_first(analysis)
    labels = ["λ", "validation error", "features kept", "intercept"]
    columns = [[f"<td {_NAME}><i>{label}</i></td>" for label in labels]]
    columns[0] += [f"<td {_NAME}>{escape(analysis.names[j])}</td>" for j in order]
    head = "<th></th>"
    for name, candidate in analysis.candidates.items():
        i = candidate.best
        scores = candidate.scores
        chosen = name == analysis.penalty
        w = candidate.fits.W[i] * unit
        b = candidate.fits.b[i] * unit
        cells = [numeral(scores.lam_best), _rounded(scores.mean[i] * unit**2)]
        cells += [f"{np.count_nonzero(w):,}", *map(_rounded, (b, *w[order]))]
        if chosen:
            name = f"{name} (chosen)"
            cells = [f"<b>{cell}</b>" for cell in cells]
        columns.append([f"<td {_NUMBER}>{cell}</td>" for cell in cells])
        head += f"<th>{name}</th>"
    rows = "".join(f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True))
    return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


def strongest_first(analysis: Outcome) -> list[int]:
    """The features by their standardized weight in the chosen model, and in a tie under L2."""
    smooth = next(iter(analysis.candidates.values()))
    chosen = analysis.candidates[analysis.penalty]
    sizes = [np.abs(c.fits.standardized[c.best]).round(9) for c in (smooth, chosen)]
    return [int(j) for j in np.lexsort(-np.array(sizes))]


def _rounded(value: float) -> str:
    """Three digits or more. Prices read better as 245,300 than as powers of ten."""
    if 1e4 <= abs(value) < 1e9:
        return f"{value:,.0f}".replace("-", "−")
    return numeral(value, trim=False)
