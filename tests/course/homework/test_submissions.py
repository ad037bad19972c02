"""Whose a file is, which one counts, and that the order of runs changes nothing."""

import random
import shutil
import zipfile

import pytest

from regcore.course.cli import main
from regcore.course.homework.marking import submissions
from tests.course.homework.instructor import (
    files_in,
    handout,
    mark,
    mark_by_hand,
    packed_in,
    pages,
    saved,
    set_homework,
    text_file,
    totals,
    work,
    zipped,
)
from tests.course.homework.platforms import CANVAS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("paths", "ids"),
    [
        (["s01.ipynb", "s02.ipynb", "list.csv"], ["s01", "s02"]),
        (["all/s01/hw/hw.ipynb", "all/s02/hw/mine.ipynb"], ["s01", "s02"]),
        (["s01/hw/hw-1.ipynb"], ["s01"]),
        (["s01.ipynb", "s02/hw.ipynb", "late/s03.ipynb"], ["s01", "s02", "s03"]),
        (["one_101_7_Two_102_assignsubmission_file_hw.ipynb"], ["101"]),
        (["=s 1.ipynb", "two_102_7_hw.ipynb"], ["_s_1", "102"]),
    ],
)
def test_with_no_class_list_the_names_in_a_folder_give_the_ids(new, tmp_path, paths, ids):
    course = new("none")
    with zipfile.ZipFile(zipped(tmp_path / "z", dict.fromkeys(paths, work(course, 0)))) as archive:
        archive.extractall(tmp_path / "folder")
    mark(course, tmp_path / "folder")
    assert totals(course) == dict.fromkeys(ids, "4")


@pytest.mark.parametrize("given", ["late/{}/hw/hw.ipynb", "late/{}/hw", "late/{}"])
def test_late_files_keep_the_names_of_their_folders(new, tmp_path, given):
    course = new("none")
    for student in ("s03", "s04"):
        saved(tmp_path / f"late/{student}/hw/hw.ipynb", work(course, 0, wrong=student == "s04"))
        mark(course, tmp_path / given.format(student))
    assert totals(course) == {"s03": "4", "s04": "2"}


def test_a_file_with_no_exact_match_is_nobodys_until_it_is_named(new, tmp_path):
    course = new("ids")
    mistyped = work(course, 0, wrong=True)
    files = {"s01.ipynb": work(course, 0), "by anyone.ipynb": work(course, 2)}
    mark(course, zipped(tmp_path / "a", files))
    summary = mark(course, saved(tmp_path / "late" / "hw_s02.ipynb", mistyped))
    assert "late/hw_s02.ipynb: It holds the id of s01, and so does another file." in summary
    assert totals(course) == {"s01": "4", "s02": "", "s03": "4"}
    assert "nobody's" not in mark(course, saved(tmp_path / "late" / "s02.ipynb", mistyped))
    assert totals(course) == {"s01": "4", "s02": "0", "s03": "4"}


def test_the_files_of_another_homework_are_refused_and_change_nothing(new, tmp_path, capsys):
    course = new("ids")
    other = set_homework(course, "09.a", name="hw2")
    mark(course, zipped(tmp_path / "a", {"s01.ipynb": work(course, 0)}))
    before = files_in(course)
    for place in (zipped(tmp_path / "b", {"s01.ipynb": other}, day=2), course, tmp_path):
        with pytest.raises(SystemExit):
            mark(course, place)
    assert "another homework. Check --name" in capsys.readouterr().err
    assert files_in(course) == before
    files = {"s01.ipynb": other, "s02.ipynb": work(course, 1), "s03.ipynb": work(course, 2)}
    mixed = zipped(tmp_path / "c", files, day=2)
    assert "c/s01.ipynb: It belongs to another homework" in mark(course, mixed)
    assert totals(course) == {"s01": "4", "s02": "4", "s03": "4"}


def test_the_newest_file_with_answers_counts_and_a_copy_is_no_newer(new, tmp_path):
    course = new("ids")
    first = {"s01.ipynb": work(course, 0)}
    mark(course, zipped(tmp_path / "b", {"s01.ipynb": work(course, 0, wrong=True)}, day=2))
    mark(course, zipped(tmp_path / "a", first, day=1))
    mark(course, zipped(tmp_path / "c", first | {"s01/hw.ipynb": handout(course)}, day=3))
    assert "Of 3 notebooks, this counts: " in mark(course)
    assert totals(course)["s01"] == "2"


def test_canvas_numbers_decide_before_dates(new, tmp_path):
    course = new("canvas")
    mark(course, zipped(tmp_path / "a", {"s_101_9_hw.ipynb": work(course, 0, wrong=True)}, day=2))
    late = zipped(tmp_path / "b", {"s_LATE_101_10_hw-1.ipynb": work(course, 0)}, day=1)
    mark(course, late, "--students", text_file(tmp_path / "export", CANVAS))
    assert totals(course, "ID", "HW (8)") == {"101": "4"}


def test_two_different_notebooks_of_one_student_get_no_mark(new, tmp_path):
    course = new("ids")
    files = {"s01/a.ipynb": work(course, 0), "s01/b.ipynb": work(course, 0, wrong=True)}
    files |= {"s02/a.ipynb": handout(course), "s02/b.ipynb": work(course, 1)}
    assert "s01: Several files of the same date" in mark(course, zipped(tmp_path / "z", files))
    assert totals(course) == {"s01": "", "s02": "4", "s03": ""}


@pytest.mark.parametrize("kind", ["none", "ids", "canvas"])
def test_any_order_or_repetition_of_runs_gives_the_same_marks(templates, tmp_path, kind):
    rng = random.Random(kind)
    deliveries = []
    for number in range(5):
        files = {}
        for position in rng.sample(range(3), 2):
            student = f"s0{position + 1}"
            canvas = f"s_10{position + 1}_{rng.randrange(50)}_hw.ipynb"
            name = rng.choice([f"{student}.ipynb", f"{student}/hw.ipynb", canvas, "mine.ipynb"])
            typed = rng.choice([position, position, rng.randrange(3)])
            text = rng.choice([None, None, f"Answer {number}"])
            files[name] = work(templates / kind, typed, text, wrong=rng.random() < 0.5)
        deliveries.append(zipped(tmp_path / f"{number}.zip", files, day=rng.randint(1, 4)))
    results = set()
    for trial in range(3):
        course = shutil.copytree(templates / kind, tmp_path / f"course-{trial}")
        mark(course)
        mark_by_hand(course, "s01", "problem 1 written", "1.5")
        runs = [*deliveries, *rng.choices(deliveries, k=trial)]
        for delivery in rng.sample(runs, len(runs)):
            mark(course, delivery)
        marks = files_in(course / "marks")
        results.add((marks["hw-points.csv"], marks["hw-feedback.zip"]))
    assert len(results) == 1
    assert len(pages(course)) >= 3


def test_a_student_who_joins_late_gets_new_data_and_the_others_keep_theirs(new, tmp_path, desk):
    course = new("ids")
    early = work(course, 0)
    before = packed_in(handout(course))
    main(["homework", str(course), "--students", str(text_file(tmp_path / "late", "s04\ns02"))])
    after = packed_in(handout(course))
    assert before["seats"].items() < after["seats"].items()
    assert sorted(after["seats"].values()) == [0, 1, 2, 3]
    late = desk.run_all(work(course, 3))
    mark(course, zipped(tmp_path / "z", {"s01.ipynb": early, "s04.ipynb": late}))
    assert totals(course) == {"s01": "4", "s02": "", "s03": "", "s04": "4"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../s01.ipynb": ""}, "leaves its folder"),
        ({"/s01.ipynb": ""}, "leaves its folder"),
        ({"C:\\s01.ipynb": ""}, "leaves its folder"),
        ({"big": " " * 1001}, "holds more than"),
        ({".DS_Store": ""}, "no submission"),
        (None, "not a whole zip"),
    ],
)
def test_a_bad_zip_is_refused_and_nothing_is_written(
    new, tmp_path, files, message, monkeypatch, capsys
):
    monkeypatch.setattr(submissions, "MOST_BYTES", 1000)
    course = new("ids")
    path = tmp_path / "z.zip"
    with pytest.raises(SystemExit):
        mark(course, zipped(path, files) if files else text_file(path, "PK"))
    assert message in capsys.readouterr().err
    assert not (course / "marks").exists()
