"""`regcore mark` on a class of 300, with five problems and each student's own data."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from regcore.course.homework.handout import tag_of
from tests.course.homework.instructor import (
    cell,
    handout,
    key_of,
    right_values,
    set_homework,
    text_file,
    totals,
    zipped,
)
from tests.course.homework.student import filled, open_desk

STUDENTS = 300
PROBLEMS = ["06.1", "09.1", "03.a", "07.a", "09.a"]


def submissions(course, source):
    """Two real runs, a right and a wrong one, are given each student's id and typed answers."""
    right = {f"{n}-answer": cell(source, f"{n}-answer").source for n in (1, 2)}
    wrong = right | {"1-answer": right["1-answer"].replace("lam * np", "3 * lam * np")}
    with open_desk() as desk:
        runs = [desk.run_all(filled(handout(course), code, "s0")) for code in (wrong, right, right)]
    fingerprint = key_of(course).fingerprint
    for position in range(STUDENTS):
        values = {f"{n}-answer": right_values(course, position, n) for n in (3, 4, 5)}
        values["5-written-answer"] = (
            rf"It is $|X_j^\top r| = {position} < \lambda$, so the weight is 0."
        )
        if position % 2:  # half of the class gets a total at once
            del values["5-written-answer"]
        text = json.dumps(filled(runs[position % 3], values)).replace("'s0'", f"'s{position}'")
        text = text.replace(tag_of("s0", fingerprint), tag_of(f"s{position}", fingerprint))
        yield f"student_{1000 + position}_{5000 + position}_hw.ipynb", text


def main():
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        course = Path(scratch, "course")
        rows = "".join(f"Student,{1000 + n},s{n},A\n" for n in range(STUDENTS))
        students = text_file(root / "class.csv", f"Student,ID,SIS Login ID,Section\n{rows}")
        start = time.perf_counter()
        source = set_homework(course, *PROBLEMS, "--students", students)
        size = (course / "release" / "hw" / "hw.ipynb").stat().st_size
        print(f"set in {time.perf_counter() - start:.0f} s; the handout has {size / 1e6:.2f} MB")
        archive = zipped(root / "submissions.zip", dict(submissions(course, source)))
        start = time.perf_counter()
        before = os.times()
        command = [sys.executable, "-m", "regcore.course.cli", "mark", course, archive]
        subprocess.run(command, check=True, capture_output=True)
        print(
            f"marked {STUDENTS} in {time.perf_counter() - start:.1f} s (the target is at most 15)"
        )
        print(f"CPU time: {sum(os.times()[2:4]) - sum(before[2:4]):.1f} s")
        print("students for each total:", dict(Counter(totals(course, "ID", "hw").values())))


if __name__ == "__main__":
    main()
