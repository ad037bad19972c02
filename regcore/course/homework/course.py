"""An nbgrader course: its settings, its folders and its gradebook."""

import contextlib
import logging
import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.apps.baseapp import NbGrader
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from regcore.course.files import write_whole

_HOOKS = "regcore.course.homework.nbgrader_hooks"
_NEW_SETTINGS = 'c = get_config()\nc.CourseDirectory.course_id = "regcore"\n'
_OUR_SETTINGS = f"""
# regcore marks the homework that has a key in keys/ without running it. Others are left alone.
c.GenerateAssignment.preprocessors.append("{_HOOKS}.FinishHandout")
c.Autograde.exporter_class = "{_HOOKS}.MarkSavedResults"
c.GenerateFeedback.exporter_class = "{_HOOKS}.WriteFeedback"
c.ExportApp.plugin_class = c.ExportApp.get("plugin_class") or "{_HOOKS}.ExportMarks"
"""


def add_settings(folder: Path) -> None:
    """A course that exists keeps all its settings, wherever they are. Ours go after them."""
    config = folder / "nbgrader_config.py"
    if config.exists():
        settings = config.read_bytes()
    else:
        settings = b"" if (folder / "source").exists() else _NEW_SETTINGS.encode()
    if _HOOKS.encode() not in settings:
        write_whole(config, settings + _OUR_SETTINGS.encode(), replace=True)


def open_course(folder: Path) -> CourseDirectory:
    with contextlib.chdir(folder):
        app = NbGrader(log_level=logging.ERROR)
        app.load_config_file()
        app.config.CourseDirectory.root = str(Path.cwd())
        return CourseDirectory(config=app.config)


def notebook_path(course: CourseDirectory, step: str, name: str, student: str = ".") -> Path:
    """Where a `step`, such as "source" or "autograded", keeps the notebook of a homework."""
    folder = course.format_path(getattr(course, f"{step}_directory"), student, name)
    return Path(folder, f"{name}.ipynb")


def open_gradebook(course: CourseDirectory) -> Gradebook:
    with _scripts_on_path():
        return Gradebook(course.db_url, course.course_id)


def write_handout(course: CourseDirectory, name: str) -> None:
    """What `nbgrader generate_assignment` does, which also enters it in the gradebook."""
    course.assignment_id = name
    log = logging.getLogger(__name__)
    log.setLevel(logging.ERROR)
    try:
        with _scripts_on_path():
            GenerateAssignment(coursedir=course, config=course.config, log=log).start()
    except NbGraderException as error:
        raise ValueError(f"nbgrader could not make the handout. {error}") from error


@contextlib.contextmanager
def _scripts_on_path() -> Iterator[None]:
    """To start a gradebook, nbgrader runs `alembic` by name."""
    before = os.environ.get("PATH", os.defpath)
    beside_regcore = str(Path(sys.argv[0]).absolute().parent)  # after `pip install --user`
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), before, beside_regcore])
    try:
        yield
    finally:
        os.environ["PATH"] = before
