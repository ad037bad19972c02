"""What an instructor does, for tests."""

import contextlib
import csv
import io
import json
import re
import zipfile

import nbformat
import numpy as np

from regcore.course.cli import main
from regcore.course.homework import plain
from regcore.course.homework.key import read_key
from regcore.course.homework.paths import Paths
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


def handout(course):
    return nbformat.read(course / "release" / "hw" / "hw.ipynb", 4)


def cell(notebook, name):
    (found,) = (cell for cell in notebook.cells if cell.id == f"problem-{name}")
    return found


def packed_in(notebook):
    (setup,) = (cell for cell in notebook.cells if cell.id == "setup")
    return plain.unpack(setup.source.split('"""')[1])


def right_values(course, position, problem):
    """The lines that a student who is right would type."""
    parts = [p for p in key_of(course).parts if p.problem == problem and p.kind == "value"]
    return "\n".join(
        f"{p.name} = {np.array(p.variant(position)['right']).tolist()!r}" for p in parts
    )


def text_file(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return path


def zipped(path, files, day=1):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, day, 12, 0, 0)), text)
    return path


def saved(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    return text_file(path, json.dumps(notebook))


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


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


def key_of(course):
    return read_key(Paths(course, "hw"))


def rows_by_hand(course):
    text = (course / "marks" / "hw-by-hand.csv").read_text(encoding="utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def mark_by_hand(course, student, part, points, comment=""):
    """Fill in the last row for this part, or add one."""
    rows = rows_by_hand(course)
    found = [row for row in rows if (row["student"], row["part"]) == (student, part)]
    if not found:
        rows.append({"student": student, "part": part})
    (found or rows)[-1].update(points=points, comment=comment)
    path = course / "marks" / "hw-by-hand.csv"
    titles = path.read_text(encoding="utf-8-sig").splitlines()[0].split(",")
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, titles)
        writer.writeheader()
        writer.writerows(rows)


def work(course, position, text=None, wrong=False):
    """For a homework of 09.a. Right literals earn 4 points of 6, and `text` can earn the rest."""
    notebook = handout(course)
    cell(notebook, "1-answer").source = right_values(course, position, 1)
    if wrong:
        cell(notebook, "1-answer").source += "\nlam_max = -1"
    if text:
        cell(notebook, "1-written-answer").source = text
    for each in notebook.cells:
        if each.id == "student-id":
            each.source = each.source.replace('""', f'"s0{position + 1}"')
    return notebook
