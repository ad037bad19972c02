import pytest

from tests.course.homework.student import open_desk


@pytest.fixture(scope="module")
def desk():
    with open_desk() as desk:
        yield desk
