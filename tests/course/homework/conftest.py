import shutil

import pytest

from tests.course.homework.instructor import set_homework, text_file
from tests.course.homework.platforms import LISTS
from tests.course.homework.student import open_desk


@pytest.fixture(scope="module")
def desk():
    with open_desk() as desk:
        yield desk


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    root = tmp_path_factory.mktemp("platforms")
    for name, text in LISTS.items():
        students = ["--students", text_file(root / f"{name}.csv", text)] if text else []
        set_homework(root / name, "09.a", *students)
    return root


@pytest.fixture
def new(templates, tmp_path):
    """A course with the homework 09.a, for one of the `LISTS`."""
    return lambda name: shutil.copytree(templates / name, tmp_path / "course")
