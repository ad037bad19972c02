"""An analysis as an explorer. All fits exist already, so a move only draws a cursor and stems."""

import unicodedata
from dataclasses import replace

import numpy as np

from regcore.course.live import Axis, Choice, Explorer, LogAxis, Panel, Readings, Sheet, Slider
from regcore.course.live.axis import round_ticks
from regcore.course.live.named_rows import named_rows, show_kept
from regcore.course.live.style import CURSOR, FAINT, L1, L2, NOISE, SECOND, Role, series
from regcore.course.own_data.analysis import Analysis
from regcore.course.own_data.report import strongest_first
from regcore.inputs import Array

_ROLES = {0.0: L2, 1.0: L1, 0.5: SECOND}  # by l1_ratio
_NAMED = 12
_LONGEST_NAME = 20


def explorer(analysis: Analysis) -> Explorer:
    candidates = analysis.candidates
    chosen = analysis.candidates[analysis.penalty]
    lams = chosen.scores.lams.tolist()
    named = strongest_first(analysis)[:_NAMED]
    roles = {name: _ROLES[c.l1_ratio].named(name) for name, c in candidates.items()}
    errors = {name: c.scores.mean * analysis.unit**2 for name, c in candidates.items()}
    sparse = next(name for name, c in candidates.items() if c.l1_ratio == 1)
    guessing = errors[sparse][-1]  # no weight is left at the largest λ
    guess = NOISE.named("baseline")
    star = CURSOR.named("lowest validation error").dot(14, "*")

    labels = [_label(name, j) for j, name in enumerate(analysis.names)]
    features = dict(zip(named, series(labels[j] for j in named), strict=True))

    layout = "ABE;CDE" if len(candidates) == 3 else "ABD;CCD"
    sheet = Sheet(layout, legend=[*roles.values(), guess, star], height=440, widths=[1, 1, 1.05])
    limit = _weight_limit(analysis)
    panels = {}
    for place, (name, candidate) in enumerate(candidates.items()):
        weight = _axis("weight", -limit, limit)
        panels[name] = sheet.panel(f"{name.capitalize()} path", _strength(lams, place), weight)
        _show_paths(panels[name], lams, candidate.fits.standardized, features, labels)
    lowest = errors[analysis.penalty][chosen.best]
    margin = max(0.15 * (guessing - lowest), 0.1 * guessing)
    error = _axis(
        "log loss" if analysis.classes else "squared error", lowest - margin, guessing + margin
    )
    curves = sheet.panel("Cross-validation", _strength(lams, 3), error)
    curves.hline(guessing, guess)
    for name, role in roles.items():
        curves.line(lams, errors[name], role)
    curves.points(analysis.lam, lowest, star)
    title = "Weights" if len(named) == len(analysis.names) else f"Top {len(named)} weights"
    rows = [feature.label for feature in features.values()]
    stems = named_rows(sheet, title, _axis("standardized weight", -limit, limit), rows)
    for row, feature in enumerate(features.values()):  # the key to the paths
        stems.segments(-limit, row, -0.7 * limit, row, feature)

    def draw(lam: float, penalty: str) -> Readings:
        i = lams.index(lam)
        role = roles[penalty]
        candidate = candidates[penalty]
        w = candidate.fits.standardized[i]
        spread = candidate.scores.standard_error[i] * analysis.unit**2
        error = errors[penalty][i]
        for panel in (*panels.values(), curves):
            panel.vline(lam, CURSOR)
        for j, feature in features.items():
            panels[penalty].points(lam, w[j], feature.dot(5))
        curves.points(lam, error, role.dot(7))
        show_kept(stems, w[named], role)
        return {
            "validation error": error,
            "its standard error": spread,
            "features kept": f"{np.count_nonzero(w):,} of {len(w):,}",
        }

    return Explorer(
        "Each penalty's weights and validation error against λ, beside the named weights.",
        sheet,
        draw,
        {
            "lam": Slider("penalty λ", lams, lams[chosen.best]),
            "penalty": Choice("penalty type", list(candidates), analysis.penalty),
        },
        {
            "Chosen": {},
            "Sparse, nearly as good": {
                "penalty": sparse,
                "lam": candidates[sparse].scores.lam_one_se,
            },
            "Almost no penalty": {"lam": lams[0]},
            "Underfitted": {"lam": lams[-1]},
        },
    )


def _strength(lams: list[float], place: int) -> LogAxis:
    """Only the lower row of panels has room to spell the axis out."""
    powers = np.arange(np.ceil(np.log10(lams[0])), np.log10(lams[-1]) - 0.3)
    ticks = 10.0 ** powers[:: int(np.ceil(len(powers) / 4))]
    label = "λ (log scale)" if place >= 2 else ""
    return LogAxis(label, lams[0] / 1.3, lams[-1] * 1.3, ticks.tolist(), control="lam")


def _axis(label: str, low: float, high: float) -> Axis:
    """A few ticks, at whatever scale the table has."""
    return Axis(label, low, high, round_ticks(low, high, 5))


def _weight_limit(analysis: Analysis) -> float:
    """Room for the whole paths, unless a blow-up at small λ would flatten the fits that matter."""
    candidates = analysis.candidates.values()
    largest = max(np.abs(c.fits.standardized).max() for c in candidates)
    useful = max(np.abs(c.fits.standardized[c.best]).max() for c in candidates)
    return 1.1 * float(np.clip(largest, 0.01, max(2.5 * useful, 0.5)))


def _show_paths(
    panel: Panel, lams: list[float], W: Array, features: dict[int, Role], labels: list[str]
) -> None:
    """The strongest features each have their own look. The others are named when pointed at."""
    panel.hline(0, FAINT)
    others = [j for j in range(len(labels)) if j not in features]
    if others:
        panel.lines(lams, W.T[others], FAINT.thin(0.4), names=[labels[j] for j in others])
    for j, feature in features.items():
        panel.line(lams, W[:, j], replace(feature, width=1.3))


def _label(name: str, column: int) -> str:
    """One short line. The table of weights has every name in full."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    half = _LONGEST_NAME // 2
    name = name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
    # The font of a saved picture lacks most scripts after Latin, Greek and Cyrillic.
    if any(letter.isalpha() and letter > "\u052f" for letter in name):
        return f"{name} ({column + 1})"
    return name or f"feature {column + 1}"
