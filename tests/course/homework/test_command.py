import os
import re

import pytest

from regcore.course.cli import main
from tests.course.catalogue import EXERCISES, NOTEBOOKS
from tests.course.homework.instructor import (
    OWN,
    cell,
    files_in,
    handout,
    mark,
    own_file,
    packed_in,
    set_homework,
    text_file,
    totals,
    work,
    zipped,
)


def test_the_list_has_every_exercise_and_a_seeded_problem_for_every_lesson(tmp_path, capsys):
    main(["homework", "--list", "--from", str(own_file(tmp_path))])
    lines = capsys.readouterr().out
    counts = [lines.count(word) for word in ("public", "seeded", ", explorer", ", written", "own")]
    assert counts == [len(EXERCISES), len(NOTEBOOKS[1:]), 3, 5, 1]


def test_a_course_is_extended_and_nothing_in_it_is_lost(tmp_path, capsys):
    first = set_homework(tmp_path, "9.a")
    before = files_in(tmp_path)
    with pytest.raises(SystemExit):
        set_homework(tmp_path, "06.1")
    assert "hw.ipynb exists" in capsys.readouterr().err
    second = set_homework(tmp_path, "09.a", "--no-written", name="hw2")
    assert before.items() < files_in(tmp_path).items()
    assert cell(first, "1-answer").source != cell(second, "1-answer").source
    assert len(first.cells) == len(second.cells) + 2


def test_the_printed_seed_gives_the_same_homework_and_a_short_one_is_warned_of(tmp_path, capsys):
    main(["homework", str(tmp_path / "a"), "09.a", "06.1"])
    set_homework(
        tmp_path / "b",
        "09.a",
        "06.1",
        seed=re.search(r"--seed (\w{32})", capsys.readouterr().out)[1],
    )
    for file in ("source/hw/hw.ipynb", "release/hw/hw.ipynb", "keys/hw.json"):
        assert (tmp_path / "a" / file).read_bytes() == (tmp_path / "b" / file).read_bytes()
    assert "guess a short" not in capsys.readouterr().out
    set_homework(tmp_path / "c", "09.a", seed="7")
    assert "guess a short" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "own", "message"),
    [
        ("", None, "give a folder"),
        ("06.1 09.1", None, "give a folder"),
        ("c", None, "at least one problem"),
        ("c 06.9", None, "no problem '06.9'"),
        ("c 06.1 6.1", None, "named twice"),
        ("c 06.1=0", None, "positive number"),
        ("c 06.1=many", None, "positive number"),
        ("c 06.1 --name ../hw", None, "only letters"),
        ("c 07.a --students gone.csv", None, "no file gone.csv"),
        ("c --from gone.py", None, "no file gone.py"),
        ("my_problems.py", OWN, "is a file"),
        ("c", "x = 1", "has no exercise"),
        ("c", "x = (", "SyntaxError"),
        ("c", re.sub('""".*"""', "", OWN), "needs a docstring"),
        ("c", re.sub("generator=.*", "", OWN), "no test would be hidden"),
        ("c", OWN.replace("hints=[]", "hints=[], objection=print"), "objection"),
        ("c", OWN.replace("return w /", "return v /"), "NameError"),
        ("c", OWN.replace("2.0)}", "np.poly1d(2)[0] + 0j)}"), "shrink cannot be set"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(words, own, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    extra = ["--from", str(own_file(tmp_path, own))] if own else []
    before = set(tmp_path.iterdir())
    with pytest.raises(SystemExit):
        main(["homework", *words.split(), *extra])
    assert message in capsys.readouterr().err
    assert set(tmp_path.iterdir()) == before


def test_without_a_generator_only_the_first_case_is_visible(tmp_path):
    text = re.sub("generator=.*", "", OWN).replace("2.0)}", '2.0), "kept back": (np.ones(1), 3)}')
    set_homework(tmp_path, "--from", own_file(tmp_path, text))
    (problem,) = packed_in(handout(tmp_path))["problems"]
    assert list(problem["examples"]["cases"]) == ["two weights"]
    assert len(problem["examples"]["results"]) == 1
    assert list(problem["cases"]) == ["two weights", "kept back"]


def test_a_course_on_another_drive_of_windows_needs_no_relative_path(tmp_path, monkeypatch):
    def refuse(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    course = tmp_path / "course"
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", refuse)
        set_homework(course, "09.a", "--students", text_file(tmp_path / "ids", "s01"))
        set_homework(course, "--students", text_file(tmp_path / "ids", "s01\ns02"))
        mark(course, zipped(tmp_path / "z", {"s02/what: now?.ipynb": work(course, 1)}))
    assert totals(course) == {"s01": "", "s02": "4"}
    assert not re.search(r"[:?]", "".join(files_in(course)))
