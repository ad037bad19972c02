"""Drive every explorer through its widgets. Warnings are errors, so they surface as `error`."""

import inspect
import io
import itertools
import re

import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

import regcore
from tests.course.catalogue import EXPLORERS


@pytest.fixture(params=EXPLORERS.values(), ids=EXPLORERS)
def explorer(request):
    return request.param()


def probes(control):
    options = control.options
    return list(dict.fromkeys([options[0], options[len(options) // 2], options[-1]]))


def frame(explorer):
    """What is on screen, once it is known to be sound."""
    if explorer.error:
        raise AssertionError(f"failed at {explorer.values}") from explorer.error
    picture = explorer._dashboard.picture
    assert not re.search(r"\b(nan|inf)\b", picture.alt, re.IGNORECASE), explorer.values
    return picture.frame


def states(explorer):
    """The start, every preset and every corner."""
    ends = [(control.options[0], control.options[-1]) for control in explorer.controls.values()]
    corners = [dict(zip(explorer.controls, c, strict=True)) for c in itertools.product(*ends)]
    return [explorer.values, *explorer.presets.values(), *corners]


def test_every_enabled_control_changes_the_picture_in_every_state(explorer):
    for state in states(explorer):
        for name, widget in explorer._dashboard.controls.items():
            explorer.set(**state)
            disabled, frames = widget.disabled, {frame(explorer)}
            for value in probes(explorer.controls[name]):
                widget.value = value
                frames.add(frame(explorer))
            assert (len(frames) == 1) == disabled, f"{name} at {state}"
    assert frame(explorer)


def test_presets_differ_and_reset_undoes_everything(explorer):
    buttons, first, seen = explorer._dashboard.buttons, frame(explorer), set()
    for name, values in explorer.presets.items():
        buttons[name].click()
        assert {key: w.value for key, w in explorer._dashboard.controls.items()} == values
        seen.add(frame(explorer))
    assert len(seen) == len(explorer.presets)
    assert explorer.presets or not explorer.controls
    if "New sample" in buttons:
        for values in explorer.presets.values():
            before = frame(explorer.set(**values))
            buttons["New sample"].click()
            assert frame(explorer) != before
    buttons["Reset"].click()
    assert frame(explorer) == first


def test_no_label_is_clipped_or_collides_with_another(explorer):
    figure = explorer._sheet._figure
    labels = list(figure.legends)
    for ax in figure.axes:
        labels += [ax.title, ax.xaxis.label, ax.yaxis.label]
        labels += ax.get_xticklabels() + ax.get_yticklabels()
    labels = [label for label in labels if not isinstance(label, Text) or label.get_text()]
    boxes = [(label, label.get_window_extent().padded(-1)) for label in labels]
    for label, box in boxes:
        assert all(figure.bbox.contains(*corner) for corner in box.corners()), label
    for (label, box), (other, other_box) in itertools.combinations(boxes, 2):
        assert not box.overlaps(other_box), (label, other)


WITH_FIT = {n: make for n, make in EXPLORERS.items() if "fit" in inspect.signature(make).parameters}


@pytest.mark.parametrize("make", WITH_FIT.values(), ids=WITH_FIT)
def test_a_students_fit_drives_the_figure(make):
    solver = inspect.signature(make).parameters["fit"].default or regcore.ridge

    def right(X, y, *arguments):
        fit = solver(X, y, *arguments)
        X[:], y[:] = 0, 0  # careless, but it must not spoil the sample
        return fit.w, fit.b

    def wrong(X, y, *arguments):
        w, b = right(X, y, *arguments)
        return -w, b

    def opened(explorer):
        return explorer.preset("Free, shifted") if "Free, shifted" in explorer.presets else explorer

    expected = np.asarray(opened(make())._picture, float)
    for fit, differs in ((right, False), (wrong, True)):
        explorer = opened(make(fit=fit))
        assert explorer.error is None
        assert (np.abs(np.asarray(explorer._picture) - expected).mean() > 0.05) == differs


def test_the_present_state_exports_as_it_looks(explorer):
    explorer.set(**[{}, *explorer.presets.values()][-1])
    on_screen = np.asarray(explorer._picture.convert("RGB"), float)
    exported = Image.open(io.BytesIO(explorer._sheet._export("png"))).convert("RGB")
    assert np.abs(np.asarray(exported) - on_screen).mean() < 0.1
    for kind in ("svg", "pdf"):
        assert len(explorer._sheet._export(kind)) > 5000
    assert np.array_equal(explorer.set()._picture.convert("RGB"), on_screen)
