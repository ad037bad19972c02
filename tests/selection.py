"""Which tests a run takes: those of one lesson, and a sample of lessons in each sweep."""

import pytest

from regcore.course.lessons import all_lessons, find_lesson

# Between them they have curves, paths, a board, maps of colour, pictures and the workbench.
SAMPLE = ("00", "06", "14", "16", "19")
LESSONS = all_lessons()


def pytest_addoption(parser):
    parser.addoption("--lesson", help="run only what concerns this lesson, such as 06")
    parser.addoption("--all-lessons", action="store_true", help="sweep all lessons, not a sample")


def pytest_configure(config):
    if words := config.getoption("lesson"):
        try:
            config.option.lesson = find_lesson(words).number
        except ValueError as error:
            raise pytest.UsageError(error) from None


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item, config)])
    items[:] = [item for item in items if is_wanted(item, config)]


def is_wanted(item, config):
    lesson = lesson_of(item)
    if config.getoption("lesson"):
        if lesson:
            return lesson == config.getoption("lesson")
        return item.get_closest_marker("whole_course") is not None
    if lesson and item.get_closest_marker("sweep"):
        return lesson in SAMPLE or config.getoption("all_lessons")
    return True


def lesson_of(item):
    """The number of the lesson that the test's file or one of its parameters is named after."""
    parameters = item.name.partition("[")[2].removesuffix("]").split("-")
    names = {item.path.stem.removeprefix("test_")}
    names.update(parameter.partition(".")[0] for parameter in parameters)
    for lesson in LESSONS:
        if names & {lesson.name, lesson.path.stem}:
            return lesson.number
    return None
