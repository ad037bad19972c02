import base64
import io
import re

import matplotlib
import numpy as np
import pytest
from PIL import Image

from regcore.course import saving
from regcore.course.explorers.linear_regression import by_hand, descent
from regcore.course.explorers.ridge_regression import shrinkage
from regcore.course.live import Axis, Explorer, LogAxis, Sheet, Slider, log_steps, steps
from regcore.course.live.numerals import numeral
from regcore.course.live.style import FIT


def toy(height=lambda a: a, title="A line", still=""):
    sheet = Sheet()
    panel = sheet.panel(title, Axis("x", 0, 1), Axis("y", 0, 10))

    def draw(a):
        panel.line([0, 0.5, 1], [0, height(a), 0], FIT)
        return {"a": a}

    controls = {"a": Slider("a", range(21), 1)}
    return Explorer("A tent.", sheet, draw, controls, {"Tall": {"a": 9}}, still=still)


def test_a_failure_shows_a_message_and_the_controls_recover():
    explorer = toy(lambda a: 1 / (a - 2))
    slider, picture = explorer._dashboard.controls["a"], explorer._dashboard.picture
    good = picture.frame
    slider.value = 2
    assert isinstance(explorer.error, ZeroDivisionError)
    assert "ZeroDivisionError" in picture.message
    assert "1 / (a - 2)" in picture.message
    assert "ZeroDivisionError" in repr(explorer), "nbval compares this text"
    assert picture.frame != good, "a stale fit would mislead"
    slider.value = 1
    assert (explorer.error, picture.message, picture.frame) == (None, "", good)


def test_nan_is_a_failure_and_not_a_gap():
    assert "NaN" in str(toy(lambda a: np.nan).error)


@pytest.mark.parametrize(
    ("fit", "message"),
    [
        (lambda X, y, lam: None, "returned nothing"),
        (lambda X, y, lam: X[0], r"the pair \(w, b\)"),
        (lambda X, y, lam: (X[:1].T, 0), "w must be a vector"),
        (lambda X, y, lam: (y, 0), "100 weights for 70 columns"),
        (lambda X, y, lam: (X[0] * np.nan, 0), "w contains NaN"),
    ],
)
def test_a_students_malformed_fit_is_explained(fit, message):
    assert re.search(message, shrinkage(fit)._dashboard.picture.message)


def test_a_solver_that_fails_only_without_a_penalty_works_elsewhere():
    def fragile(X, y, lam):
        return np.linalg.solve(lam * np.eye(X.shape[1]), X.T @ y), 0

    explorer = shrinkage(fragile)
    assert isinstance(explorer.error, np.linalg.LinAlgError)
    assert explorer.set(lam=100).error is None


def test_a_students_gradient_drives_the_descent():
    uphill = descent(lambda A, y, theta: A.T @ (y - A @ theta))
    assert uphill.readings["loss"] > 100 * descent().readings["loss"]


def test_explorers_share_no_state():
    first, second = shrinkage(), shrinkage()
    before = second._picture.tobytes()
    first.set(lam=1, D=5).new_sample()
    assert second.set()._picture.tobytes() == before


def test_a_preset_keeps_the_sample_and_draws_once():
    explorer, frames = shrinkage().new_sample(), []
    explorer._dashboard.picture.observe(frames.append, "frame")
    explorer._dashboard.buttons["Memorized, tamed"].click()
    assert len(frames) == 1
    assert explorer.readings == shrinkage().preset("Memorized, tamed").new_sample().readings


def test_values_off_the_scale_get_an_arrowhead():
    def markers(explorer):
        return [mark.get_marker() for mark in explorer._sheet._panels[0]._marks]

    assert "^" not in markers(toy().set(a=10))
    assert "^" in markers(toy().set(a=11))
    assert "v" in markers(toy(lambda a: -1e300))


def test_a_drag_moves_the_sliders_that_the_axes_name():
    explorer = by_hand()
    explorer._dashboard.picture.pointer = [0, 0.5, 1.7]
    assert explorer.values == {"b": 1, "w": 5}
    assert explorer._dashboard.controls["w"].value == 5


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda e: e.set(b=1), "no control 'b'"),
        (lambda e: e.set(a=21), "between 0 and 20"),
        (lambda e: e.set(a="3"), "between 0 and 20"),
        (lambda e: e.preset("Short"), "no preset 'Short'"),
        (lambda e: e.new_sample(), "no random sample"),
    ],
)
def test_a_bad_request_is_named_and_changes_nothing(action, message):
    explorer = toy()
    with pytest.raises(ValueError, match=message):
        action(explorer)
    assert explorer.values == {"a": 1}


def test_the_users_matplotlib_settings_and_ours_stay_apart():
    plain = toy()._picture.tobytes()
    with matplotlib.rc_context({"axes.facecolor": "black", "font.size": 30}):
        settings = dict(matplotlib.rcParams)
        assert toy()._picture.tobytes() == plain
        assert dict(matplotlib.rcParams) == settings


def test_titles_are_text_and_never_mathtext():
    assert toy(title=r"$\nonsense$").error is None


def test_saving_drops_an_explorers_widget_and_nobody_elses():
    data, metadata = toy()._repr_mimebundle_()
    ours, theirs = {"data": dict(data), "metadata": metadata}, {"data": dict(data)}
    saving.drop_explorer_widgets({"cells": [{"outputs": [ours, theirs]}, {}]})
    assert set(ours["data"]) == {"text/plain", "image/png"}
    assert saving.WIDGET_VIEW in theirs["data"]
    still = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
    assert still.convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_numerals():
    values = [0, 0.25, -12.345, 999.7, 1e-3, 1e-8, 3.14e7, 99_999]
    expected = ["0", "0.25", "−12.3", "1,000", "0.001", "10⁻⁸", "3.14×10⁷", "10⁵"]
    assert [numeral(value) for value in values] == expected


def test_steps_are_round_numbers():
    assert steps(-0.2, 0.3, 0.1) == [-0.2, -0.1, 0, 0.1, 0.2, 0.3]
    assert log_steps(0.04, 0.25, 5) == [0.04, 0.06, 0.1, 0.16, 0.25]


def test_a_log_axis_has_room_for_a_true_zero():
    axis = LogAxis("λ", 1e-3, 10, zero=True)
    assert axis.limits[0] < axis.place(0) < axis.place(1e-3)


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("b.SVG", b"<?xml"), ("c.pdf", b"%PDF")]
)
def test_save_writes_the_format_of_the_name_and_never_overwrites_unasked(tmp_path, name, start):
    explorer, path = toy(), tmp_path / name
    explorer.save(path)
    first = path.read_bytes()
    assert first.startswith(start)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        explorer.preset("Tall").save(path)
    assert path.read_bytes() == first
    explorer.save(path, overwrite=True)
    assert path.read_bytes() != first


def test_an_unknown_format_or_a_failed_figure_leaves_no_file(tmp_path):
    with pytest.raises(ValueError, match="cannot save as 'gif'"):
        toy().save(tmp_path / "a.gif")
    with pytest.raises(ValueError, match="NaN"):
        toy(lambda a: np.nan).save(tmp_path / "a.png")
    assert not any(tmp_path.iterdir())


def test_the_still_shows_its_preset_unless_the_caller_chose_a_state():
    def still(explorer):
        return explorer._repr_mimebundle_()[0]["image/png"]

    explorer = toy(still="Tall")
    assert still(explorer) == still(toy().preset("Tall"))
    assert explorer.values == {"a": 1}
    assert explorer._dashboard.picture.frame == toy()._dashboard.picture.frame
    assert still(explorer.set(a=4)) == still(toy().set(a=4))
    assert still(explorer.reset()) == still(toy())
