"""From a choice of problems to a handout, its solved copy and its key."""

import copy
import hashlib
import json
from collections.abc import Mapping

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from regcore.course.homework import handout, plain, sources
from regcore.course.homework.class_list import ClassList, enrol
from regcore.course.homework.key import NOTEBOOK_METADATA, Key
from regcore.course.homework.setting import cells
from regcore.course.homework.setting.catalogue import Item
from regcore.course.lessons.notebook_files import read

_MOST_VARIANTS = 120  # this limits the size of the handout, and the time to draw it
_SPARE_VARIANTS = 10  # for students who join late
_INSTRUCTIONS = """\
Choose Run ▸ Run All Cells first. Each check says "Not attempted yet" until you have answered.

- Write your answer in the cell that says `YOUR CODE HERE`, and run that cell. Then run the check \
below it. **The check saves your result in its output, and that result is marked.**
- When you write a function, the check says what is wrong with it. Your function is marked on \
other inputs too.
- When you answer a question about data, the check looks only at the form of your answer. It does \
not say whether the answer is right. You may use NumPy and `regcore`. A number must be within 1% \
of the exact value, so give at least three significant digits.
- The loss is a sum over the examples, and the intercept is never penalized, as in the lessons. \
Rows and columns are counted from 0.
- You may add cells. The folded cell holds the data."""
_ABOUT_THE_ID = """\
## Your id

Each student has different data. Type your own student id, or your login for the course's \
website, between the quotes. Then run the cell. Answers for other data earn no points."""
_HANDING_IN = """\
## Before you hand in

1. Choose Kernel ▸ Restart Kernel and Run All Cells.
2. Read the list below. It says which parts are answered.
3. Save the notebook. Do not clear its outputs, because they hold your results.
4. Hand in this `.ipynb` file. On the course's website, File ▸ Download gives you the file."""


def draw_homework(
    name: str,
    seed: str,
    chosen: Mapping[str, float],
    items: Mapping[str, Item],
    class_list: ClassList | None,
) -> tuple[NotebookNode, NotebookNode, Key]:
    """The handout, its solved copy, and the key."""
    variants = min(len(class_list.students) + _SPARE_VARIANTS, _MOST_VARIANTS) if class_list else 1
    key = Key(name, "", [], [], [], personal=class_list is not None)
    body = []
    solutions = {}
    for number, (problem, points) in enumerate(chosen.items(), start=1):
        seeds = [_derived_seed(seed, name, problem)]
        seeds += [_derived_seed(seed, name, problem, str(n)) for n in range(1, variants)]
        place = cells.Place(number, points, seeds)
        try:
            drawn = items[problem].draw(place)
            plain.dumps(drawn.inputs)
        except (ValueError, TypeError) as error:
            raise ValueError(f"{problem} cannot be set: {error}") from error
        key.titles.append(items[problem].title)
        key.inputs.append(drawn.inputs)
        key.parts += drawn.parts
        body += [_heading(items[problem], place, drawn), *drawn.cells]
        solutions[place.id("answer")] = drawn.solution
    key.fingerprint = hashlib.sha256(plain.dumps([name, key.inputs]).encode()).hexdigest()[:16]
    if class_list:
        enrol(key.students, class_list)
    total = cells.points_in_words(key.parts)
    top = [
        cells.text("instructions", f"# Homework `{name}` ({total})\n\n{_INSTRUCTIONS}"),
        cells.given_code("setup", setup_code(key), folded=True),
    ]
    if class_list:
        typed = new_code_cell('student_id = ""\nhomework.use_id(student_id)', id="student-id")
        top += [cells.text("about-the-id", _ABOUT_THE_ID), typed]
    end = [cells.text("handing-in", _HANDING_IN), cells.given_code("status", "homework.status()")]
    blank = new_notebook(cells=[*top, *body, *end], metadata=NOTEBOOK_METADATA)
    key.given = sorted(sources.digests_of(blank.cells))
    solved = copy.deepcopy(blank)
    for cell in solved.cells:
        cell.source = solutions.get(cell.id, cell.source)
    return blank, solved, key


def setup_code(key: Key) -> str:
    seats = {
        handout.tag_of(login, key.fingerprint): position
        for position, student in enumerate(key.students)
        for login in student.logins
    }
    content = {"version": handout.VERSION, "problems": key.inputs}
    packed = plain.pack(content | {"seats": dict(sorted(seats.items()))})
    lines = "\n".join(packed[start : start + 4000] for start in range(0, len(packed), 4000))
    return (
        "# Run this cell first. It holds the data of this homework.\n"
        "import numpy as np\n\nimport regcore\n"
        "from regcore.course.homework.handout import Homework\n\n"
        f'homework = Homework("{key.fingerprint}", """\n{lines}\n""")'
    )


def _derived_seed(*words: str) -> int:
    """As a hash, it gives away no other variant, problem or homework."""
    return int.from_bytes(hashlib.sha256(json.dumps(words).encode()).digest()[:16])


def _heading(item: Item, place: cells.Place, drawn: cells.Drawn) -> NotebookNode:
    heading = f"## Problem {place.number}: {item.title} ({cells.points_in_words(drawn.parts)})"
    if item.lesson:
        title = read(item.lesson).cells[0].source.splitlines()[0].lstrip("# ")
        heading += f"\n\n*This problem belongs to lesson {title}, and uses its terms and symbols.*"
    return cells.text(place.id("heading"), heading)
