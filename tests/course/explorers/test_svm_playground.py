"""The playground, driven through its session. A mouse does the same in tests/browser."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from regcore.course.explorers._shared.svm_board import OneVersusOne
from regcore.course.explorers._shared.svm_file import MAX_BYTES, MAX_POINTS
from regcore.course.explorers.support_vector_machines import playground, soft_margin
from tests.course import figures

CLEAN = "1 1:0.200000 2:0.000000\n2 1:0.000000 2:0.750000\n3 1:1.000000 2:0.500000\n"


class Student(figures.Student):
    @property
    def points(self):
        return self.explorer.board.points

    def click(self, x, y):
        self.do("click", across=x, up=1 - y)
        return self.press()

    def name(self, name):
        self.action("file").action(name)
        return self

    def load(self, content):
        Path("in.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.name("in.txt").press("Load")


@pytest.fixture
def student(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Student(playground())


def scatter(n, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((n, 2))
    return X, np.digitize(X[:, 0] + X[:, 1] ** 2 + rng.normal(0, 0.25, n), [0.6, 1.1]) + 1


def as_text(X, labels):
    return "".join(f"{c} 1:{x:f} 2:{y:f}\n" for c, (x, y) in zip(labels, X, strict=True))


def test_hints_lead_from_an_empty_board_to_a_boundary(student):
    assert "Click on the board" in student.press("Remove", "Clear")
    assert "needs two classes" in student.click(0.2, 0.3)
    assert "needs two classes" in student.press("Class 3")
    assert student.click(0.8, 1.0001) == ""
    assert student.points == ((1, 0.2, 0.3), (3, 0.8, 1.0))
    assert student.explorer.readings["support vectors"] == "2 of 2"


def test_remove_takes_the_nearest_point_and_only_a_near_one(student):
    student.load("1 1:0.5 2:0.5\n2 1:0.53 2:0.5\n")
    student.press("Remove")
    assert "no point there" in student.click(0.9, 0.9)
    student.click(0.52, 0.5)
    assert student.points == ((1, 0.5, 0.5),)


def test_nothing_loses_unsaved_points(student):
    student.click(0.5, 0.5)
    mine = student.points
    student.press(*student.explorer.presets)
    assert student.points == mine
    for action in (lambda: student.press("Clear"), lambda: student.press("Reset")):
        assert "Undo" in action()
        assert student.points != mine
        student.press("Undo")
        assert student.points == mine
    assert "Undo" in student.load(CLEAN)
    student.press("Undo")
    assert student.points == mine


def test_the_saved_format_is_fixed_and_loses_no_digit(student):
    text = CLEAN + "1 1:0.123456789 2:0.0000001\n"
    student.load(text)
    assert "Saved 4 points" in student.name("out.txt").press("Save")
    assert Path("out.txt").read_bytes() == text.encode()


def test_save_overwrites_only_when_asked_and_only_that_file(student):
    for name in "ab":
        Path(name).write_text("precious", encoding="utf-8")
    assert "Press Replace" in student.name("a").press("Replace", "Save", "Save")
    student.name("b").press("Replace", "Save", "Class 2", "Replace")
    assert (
        Path("a").read_text(encoding="utf-8") == Path("b").read_text(encoding="utf-8") == "precious"
    )
    assert "Saved 60 points" in student.press("Save", "Replace")
    assert len(Path("b").read_text(encoding="utf-8").splitlines()) == 60
    assert "the board is empty" in student.name("a").press("Clear", "Save", "Replace")
    assert Path("a").read_text(encoding="utf-8") == "precious"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n" + CLEAN.replace("\n", " \n\n"),
        CLEAN.replace(" ", "\t ").strip(),
        "+1 1:2e-1\n2.0 2:.75\n3 2:0.5 1:1",
        "# mine\n" + CLEAN.replace("\n", " # café\n"),
    ],
)
def test_files_as_people_save_them_read_like_clean_ones(student, text):
    assert "Loaded 3 points" in student.load(text)
    assert student.points == ((1, 0.2, 0), (2, 0, 0.75), (3, 1, 0.5))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "\n4 1:0.5 2:0.5", "line 5: the class must be 1, 2 or 3, not '4'"),
        ("0.350000 1:0.200000", "line 1: the class must be"),
        (CLEAN + "1 0.5 0.5", "line 4: expected 1:x or 2:y, not '0.5'"),
        (CLEAN + "1 1:0.5 3:0.5", "line 4: expected 1:x or 2:y, not '3:0.5'"),
        (CLEAN + "1 1:0.5 1:0.5", "line 4: feature 1 appears twice"),
        (CLEAN + "1 1:0.5 2:", "line 4: feature 2 must be a number from 0 to 1, not ''"),
        ("1 1:nan", "line 1: feature 1 must be a number"),
        ("1 1:0,5", "line 1: feature 1 must be a number"),
        ("1 1:-0.1", "line 1: feature 1 must be a number from 0 to 1"),
        ("x" * 5000, "not 'xxxxxxxxxxxxxxxxxxxx…'"),
        (CLEAN.encode("utf-16"), "line 1: this is not plain text"),
        ("\n\n", "no points"),
        ("1 1:0.5\n" * (MAX_POINTS + 1), "line 501: the board holds at most 500 points"),
        ("\n" * (MAX_BYTES + 1), "larger than 100 kB"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_explained_and_changes_nothing(student, content, message):
    before = student.points, figures.drawn(student.explorer)
    assert message in student.load(content)
    assert (student.points, figures.drawn(student.explorer)) == before


def test_a_bad_name_is_explained(student):
    for button in ("Save", "Load"):
        assert "Type the name" in student.name(" ").press(button)
        for name in ("missing/points.txt", ".", "a\0b", "x" * 300):
            assert student.name(name).press(button).startswith(f"Could not {button.lower()} {name}")
    assert not list(Path().iterdir())


def test_a_full_board_says_so(student):
    student.load(as_text(*scatter(MAX_POINTS)))
    assert "full" in student.click(0.5, 0.5)
    assert len(student.points) == MAX_POINTS


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "RBF"])
def test_degenerate_boards_draw_at_any_c(student, kernel):
    for text in ("1\n2\n3", "1 1:.5\n2 1:.5", "1 1:.1\n2 1:.2\n1 1:.3\n3 1:.4"):
        student.load(text)
        for C in (1e-3, 1e5):
            assert student.explorer.set(kernel=kernel, C=C, degree=6).error is None


@pytest.mark.parametrize("options", [{"kernel": "linear"}, {"kernel": "rbf", "gamma": 30}])
def test_the_painted_regions_are_the_predictions(options):
    model = OneVersusOne(*scatter(60), 100, **options)
    plane = np.stack(np.meshgrid(model.side, model.side), axis=-1)
    predicted = model.predict(plane.reshape(-1, 2)).reshape(plane.shape[:2])
    for label, lead in model.regions().items():
        assert_array_equal(lead > 0, predicted == label)


@pytest.mark.parametrize(
    ("kernel", "options"),
    [
        ("linear", {"kernel": "linear"}),
        ("polynomial", {"kernel": "poly", "degree": 3, "coef0": 1}),
        ("RBF", {"kernel": "rbf", "gamma": 10}),
    ],
)
def test_svm_train_makes_the_same_fit_from_the_file_and_the_option_line(student, kernel, options):
    if not shutil.which("svm-train"):
        outcome = pytest.fail if os.environ.get("REGCORE_REQUIRE_BROWSER") else pytest.skip
        outcome("this test needs LIBSVM's `svm-train` on the PATH")
    student.load(as_text(*scatter(60)))
    readings = student.explorer.set(kernel=kernel).readings
    student.name("saved").press("Save")
    train = ["svm-train", "-e", "1e-8", *readings["LIBSVM"].split(), "saved", "model"]
    log = subprocess.check_output(train, text=True)
    assert f"Total nSV = {readings['support vectors'].split()[0]}\n" in log
    new, labels = scatter(2000, seed=1)
    Path("new").write_text(as_text(new, labels), encoding="utf-8")
    subprocess.check_output(["svm-predict", "new", "model", "predicted"])
    table = np.array(student.points)
    model = OneVersusOne(table[:, 1:], table[:, 0], 100, **options)
    assert np.sum(model.predict(new) != np.loadtxt("predicted")) <= 1


def test_a_students_objective_drives_the_reading():
    assert soft_margin(lambda X, y, w, b, C: C + len(X)).readings["objective"] == 1024
    assert "the objective must hold real numbers" in str(soft_margin(lambda *_: None).error)
