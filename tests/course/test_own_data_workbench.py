"""The workbench, driven by the messages that its browser half sends."""

import re
import tomllib
from html import unescape
from importlib.metadata import packages_distributions

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from regcore.course import tables
from regcore.course._own_data import picker
from regcore.course.explorers.your_own_data import Workbench
from regcore.course.extensions import saving
from regcore.course.live.view import view_of
from tests.course.catalogue import ROOT

NAMES = ["<b>", "$x$", "_a", r"$\oops{$", "a very long name that goes on and on", "面积"]
TARGET = '<i>it\'s "y"'


@pytest.fixture
def bench():
    bench = Workbench()
    bench._repr_mimebundle_()
    return bench


@pytest.fixture
def path(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(80, 6)).round(3), columns=NAMES)
    frame[TARGET] = (3 * frame["<b>"] + rng.normal(size=80)).round(3)
    frame["sold"] = np.where(frame["_a"] + rng.normal(size=80) > 0, "<u>yes", "no")
    frame["flat"] = 1
    frame.to_csv(tmp_path / "it's mine.csv", index=False)
    return tmp_path / "it's mine.csv"


def send(bench, kind, buffers=(), **message):
    bench._picker._handle_custom_msg({"kind": kind, **message}, buffers)
    return bench._picker.status


def choose(bench, target):
    return send(bench, "target", column=bench._picker.columns.index(target))


def page(bench):
    return "".join(w.value for w in bench._box.children if isinstance(w, ipywidgets.HTML))


def printed_model(bench):
    names = {}
    exec(unescape(re.search("<pre>(.*)</pre>", page(bench), re.DOTALL)[1]), names)
    return names["model"], names["table"]


def test_it_opens_on_the_example_with_lines_that_run(bench):
    assert "442 rows and 10 features" in page(bench)
    model, table = printed_model(bench)
    assert_allclose(model.predict(table.X), bench.analysis.fit.predict(table.X))
    assert choose(bench, "sex") == "Done."
    assert "logistic regression" in page(bench)


@pytest.mark.parametrize("target", [TARGET, "sold"])
def test_names_stay_text_in_the_page_the_figure_and_the_code(bench, path, target):
    content = path.read_bytes()
    assert "choose the target" in send(bench, "path", path=f' "{path}" ')
    assert choose(bench, target) == "Done."
    assert not re.search("<u>|<i>it|><b></td>", page(bench))
    for words in (*NAMES, target, "Left out", "flat"):
        assert words in unescape(page(bench))
    assert bench._explorer.error is None
    labels = {words for _, words in view_of(bench._explorer).backdrop.plots[-1].y.ticks}
    assert {*NAMES[:4], "a very lon…on and on", "面积 (6)"} <= labels
    assert "image/png" in bench._repr_mimebundle_()[0]
    model, table = printed_model(bench)
    assert_allclose(model.predict(table.X), bench.analysis.fit.predict(table.X), atol=1e-5)
    assert path.read_bytes() == content


@pytest.mark.parametrize("kinds", [["ash", "elm", "oak"], [0, 1, 2]])
def test_a_target_with_three_classes_offers_each_against_the_rest(bench, tmp_path, kinds):
    rng, kind = np.random.default_rng(0), np.arange(60) % 3
    frame = pd.DataFrame({"size": kind + rng.normal(size=60), "kind": np.array(kinds)[kind]})
    frame.to_csv(tmp_path / "trees.csv", index=False)
    send(bench, "path", path=str(tmp_path / "trees.csv"))
    status, coded = choose(bench, "kind"), kinds[0] == 0
    assert ("has 3 classes" in status) != coded
    assert ("so this is regression" in page(bench) and "trees.csv" in page(bench)) == coded
    assert bench._picker.tasks == ["its value"] * coded + [f"{k} against the rest" for k in kinds]
    assert send(bench, "task", number=2 + coded) == "Done."
    assert f"is “not {kinds[2]}” or “{kinds[2]}”" in page(bench)
    assert printed_model(bench)[1].y.tolist() == (kind == 2).tolist()
    choose(bench, "size")
    assert bench._picker.tasks == []


def test_an_upload_comes_in_pieces_and_a_stale_piece_is_ignored(bench, path, monkeypatch):
    content, asked = path.read_bytes(), []
    monkeypatch.setattr(picker, "PIECE", 1000)
    monkeypatch.setattr(bench._picker, "send", asked.append)
    send(bench, "offer", ticket=2, name="mine.csv", size=len(content))
    for wanted in asked:
        assert bench._picker.status.startswith("Uploading mine.csv")
        send(bench, "piece", [b"from an abandoned upload"], ticket=1)
        send(bench, "piece", [memoryview(content[wanted["start"] : wanted["end"]])], ticket=2)
    assert len(asked) > 3
    assert choose(bench, TARGET) == "Done."
    assert "<b>mine.csv</b>: 80 rows" in page(bench)


def test_each_refusal_names_its_cause_and_leaves_the_result(bench, path):
    send(bench, "path", path=str(path))
    choose(bench, TARGET)
    before = bench.analysis, bench._box.children, page(bench), bench._picker.target
    path.with_name("scan.csv").write_bytes(b"%PDF-1.7")
    for message, cause in [
        ({"kind": "path", "path": " "}, "Type a file's path"),
        ({"kind": "path", "path": str(path.with_name("lost.csv"))}, "no file"),
        ({"kind": "path", "path": str(path.parent)}, "folder"),
        ({"kind": "path", "path": str(path.with_name("scan.csv"))}, "PDF"),
        ({"kind": "offer", "ticket": 1, "name": "a", "size": tables.MAX_BYTES + 1}, "100 MB"),
        ({"kind": "offer", "ticket": 1, "name": "a", "size": 0}, "Cannot read"),
        ({"kind": "unreadable", "name": "a", "reason": "it was moved"}, "it was moved"),
        ({"kind": "target", "column": bench._picker.columns.index("flat")}, "constant"),
    ]:
        assert cause in send(bench, **message)
        assert bench._picker.state == "failed"
        assert (bench.analysis, bench._box.children, page(bench), bench._picker.target) == before
    assert choose(bench, "sold") == "Done."


def test_the_controls_are_locked_while_it_shows_progress(bench):
    seen = []
    bench._picker.observe(lambda change: seen.append(change.new), ["status", "state"])
    choose(bench, "bmi")
    assert seen.index("busy") < seen.index("Step 5 of 18: fitting lasso without fold 2")
    assert seen[-2:] == ["Done.", "ready"]


def test_earlier_widgets_are_closed_and_it_can_be_shown_again(bench):
    earlier = bench._box.children[1:]
    choose(bench, "bmi")
    assert [widget.comm for widget in earlier] == [None] * 3
    box = bench._box
    bench.release()
    assert [widget.comm for widget in (box, *box.children)] == [None] * 5
    bench._repr_mimebundle_()
    assert all(widget.comm for widget in bench._box.children)
    assert bench._picker.columns[bench._picker.target] == "bmi"


def test_saving_keeps_a_picture_and_no_widget(bench):
    data, metadata = bench._repr_mimebundle_()
    assert data[saving.WIDGET_VIEW]["model_id"] == bench._box.model_id
    saving.drop_explorer_widgets({"cells": [{"outputs": [{"data": data, "metadata": metadata}]}]})
    assert set(data) == {"text/plain", "image/png"}


def test_its_lines_import_only_what_a_plain_install_brings(bench):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    installed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    imported = set(re.findall(r"(?m)^(?:from|import) (\w+)", bench.analysis.recipe))
    assert "sklearn" in imported
    assert {packages_distributions()[name][0] for name in imported} <= installed
