"""From a choice of problems to the source notebook of an nbgrader assignment."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from regcore.course._files import make_folder, write_whole
from regcore.course.homework import _cells
from regcore.course.homework._coding import LessonExercise, OwnExercise, exercises_in, own_exercises
from regcore.course.homework._problems import PROBLEMS
from regcore.course.homework._questions import DataProblem
from regcore.course.lessons import all_lessons
from regcore.course.lessons.notebook_files import read, write

Item = LessonExercise | DataProblem | OwnExercise

_POINTS = 2.0
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_CONFIG = """\
c = get_config()
c.CourseDirectory.course_id = "regcore"
c.Execute.timeout = 30  # seconds for each cell
"""
_INSTRUCTIONS = """\
Choose Run ▸ Run All Cells first. The checks fail until you have answered, and that is normal.

- Write your code in place of `raise NotImplementedError()`, and run the cell. Then run the check \
below it.
- When you write a function, the check says what is wrong with it. Your function is marked on \
other inputs too.
- When you answer a question about data, the check looks only at the form of your answer. It does \
not say whether the answer is right. You may use NumPy and `regcore`. A number must be within 1% \
of the exact value, so give at least three significant digits.
- The loss is a sum over the examples, and the intercept is never penalized, as in the lessons. \
Rows and columns are counted from 0.
- You may add cells, but do not delete or copy the given ones. Folded cells hold data.

Before you hand in, choose Kernel ▸ Restart Kernel and Run All Cells, and save. Keep the name of \
this file. In the web edition, File ▸ Download gives you the file."""


def catalogue(own: Path | None, *, with_written: bool) -> dict[str, Item]:
    items: list[Item] = []
    for lesson in (lesson.path for lesson in all_lessons()):
        items += exercises_in(lesson)
        items += (
            DataProblem(p, lesson, with_written) for p in PROBLEMS if p.id[:2] == lesson.name[:2]
        )
    return {item.id: item for item in [*items, *(own_exercises(own) if own else [])]}


def choose(words: Sequence[str], items: Mapping[str, Item]) -> dict[str, float]:
    """Each chosen problem, with the points for each of its parts."""
    chosen: dict[str, float] = {}
    for word in words:
        name, equals, points = word.partition("=")
        name = name.zfill(4) if name[:1].isdigit() else name
        if name not in items:
            raise ValueError(f"there is no problem {name!r}; `regcore homework --list` shows them")
        if name in chosen:
            raise ValueError(f"problem {name} is named twice")
        if equals and not (re.fullmatch(r"\d{1,4}(\.\d+)?", points) and float(points)):
            raise ValueError(f"the points in {word!r} must be a positive number, as in {name}=3")
        chosen[name] = float(points or _POINTS)
    own = [name for name, item in items.items() if isinstance(item, OwnExercise)]
    if chosen.keys().isdisjoint(own):
        chosen |= dict.fromkeys(own, _POINTS)
    if not chosen:
        raise ValueError("name at least one problem; `regcore homework --list` shows them")
    return chosen


def source_notebook(
    name: str, seed: str, chosen: Mapping[str, float], items: Mapping[str, Item]
) -> NotebookNode:
    cells = []
    for number, (problem, points) in enumerate(chosen.items(), start=1):
        place = _cells.Place(number, points, _derived_seed(seed, name, problem))
        try:
            body = items[problem].cells(place)
        except ValueError as error:
            raise ValueError(f"{problem} cannot be set: {error}") from error
        cells += [_heading(items[problem], place, _cells.points_of(body)), *body]
    total = _cells.points_in_words(_cells.points_of(cells))
    top = [
        _cells.text("instructions", f"# Homework `{name}` ({total})\n\n{_INSTRUCTIONS}"),
        _cells.given_code("imports", "import numpy as np\n\nimport regcore"),
    ]
    notebook: NotebookNode = new_notebook(cells=[*top, *cells], metadata={"kernelspec": _KERNEL})
    return notebook


def add_to_course(folder: Path, name: str, notebook: NotebookNode) -> Path:
    """A course that exists may keep its settings elsewhere, so only a new one gets ours."""
    source, config = folder / "source", folder / "nbgrader_config.py"
    path, new = source / name / f"{name}.ipynb", not (source.exists() or config.exists())
    for level in (folder, source, path.parent):
        make_folder(level)
    try:
        write(path, notebook)
    except FileExistsError:
        raise ValueError(f"{path} exists; choose another --name, or move it away") from None
    if new:
        write_whole(config, _CONFIG.encode())
    return path


def _derived_seed(*words: str) -> int:
    """Feedback shows this number. As a hash, it gives away no other problem or homework."""
    return int.from_bytes(hashlib.sha256(json.dumps(words).encode()).digest()[:16])


def _heading(item: Item, place: _cells.Place, points: float) -> NotebookNode:
    heading = f"## Problem {place.number}: {item.title} ({_cells.points_in_words(points)})"
    if item.lesson:
        title = read(item.lesson).cells[0].source.splitlines()[0].lstrip("# ")
        heading += f"\n\n*This problem belongs to lesson {title}, and uses its terms and symbols.*"
    return _cells.text(place.id("heading"), heading)
