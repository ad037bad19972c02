"""What an instructor does, for tests."""

import contextlib
import csv
import io
import json
import os
import re
import subprocess
import sys
import sysconfig
import zipfile

import nbformat
import numpy as np
from nbgrader.api import Gradebook

from regcore.course.cli import main
from regcore.course.homework import plain
from regcore.course.homework.key import read_key
from tests.course.catalogue import ROOT

SEED = "a-long-seed-that-nobody-would-guess"
MANUAL = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")
OWN = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


def set_homework(course, *words, seed=SEED, name="hw"):
    main(["homework", str(course), *map(str, words), "--name", name, "--seed", seed])
    return nbformat.read(course / "source" / name / f"{name}.ipynb", 4)


def own_file(folder, text=OWN):
    """As Notepad saves it."""
    path = folder / "my_problems.py"
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    return path


def nbgrader(course, *words, fails=False):
    command = [sys.executable, "-m", "nbgrader", *words]
    # nbgrader runs `alembic` by name, and make does not activate the environment.
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    done = subprocess.run(command, cwd=course, env=env, capture_output=True, text=True)
    assert bool(done.returncode) == fails, done.stderr
    return done.stderr


def handout(course):
    return nbformat.read(course / "release" / "hw" / "hw.ipynb", 4)


def cell(notebook, name):
    (found,) = (cell for cell in notebook.cells if cell.id == f"problem-{name}")
    return found


def packed_in(notebook):
    (setup,) = (cell for cell in notebook.cells if cell.id == "setup")
    return plain.unpack(setup.source.split('"""')[1])


def right_values(course, seat, problem):
    """The lines that a student who is right would type."""
    parts = [p for p in read_key(course, "hw").parts if p.problem == problem and p.kind == "value"]
    return "\n".join(f"{p.name} = {np.array(p.variant(seat)['right']).tolist()!r}" for p in parts)


def text_file(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(
                name, content if isinstance(content, str | bytes) else json.dumps(content)
            )
    return path


def mark(course, *words):
    """Returns the summary."""
    with contextlib.redirect_stdout(io.StringIO()) as summary:
        main(["mark", str(course), *map(str, words)])
    return summary.getvalue()


def rows_of(course, separator=","):
    text = (course / "marks" / "hw.csv").read_text(encoding="utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=separator))


def totals(course, ids="id", column="total"):
    return {row[ids]: row[column] for row in rows_of(course) if row[ids]}


def pages(course):
    with zipfile.ZipFile(course / "marks" / "hw-feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def mark_by_hand(course, student, part, points, comment=None):
    """What Formgrader does."""
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "regcore") as gradebook:
        gradebook.find_grade(part, "hw", "hw", student).manual_score = points
        if comment:
            gradebook.find_comment(part, "hw", "hw", student).manual_comment = comment
        gradebook.db.commit()
