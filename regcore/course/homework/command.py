"""`regcore homework` and `regcore mark`. What they need is slow to import, and so comes late."""

import os
import re
import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from regcore.course.console import command_line

__all__: list[str] = []

_LONG_SEED = 20
_CLASS_LIST = "Canvas's gradebook export, Moodle's grading worksheet, or a list of ids"


def add_homework_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    homework = add_parser("homework", help=_homework.__doc__, description=_homework.__doc__)
    homework.set_defaults(run=_homework)
    homework.epilog = "To add students to a homework, give --name and --students with no problem."
    add = homework.add_argument
    add("folder", metavar="DIR", nargs="?", type=Path, help="not a folder that students can read")
    add(
        "problems", metavar="PROBLEM", nargs="*", help="such as 06.1, or 07.a=3 for 3 points a part"
    )
    add("--students", metavar="FILE", type=Path, help=f"give each their own data: {_CLASS_LIST}")
    add("--seed", help="a secret text that decides the data (default: a long random one)")
    add("--from", dest="own", metavar="FILE", type=Path, help="a Python file of your own exercises")
    add("--no-written", action="store_true", help="leave out the parts that are marked by hand")
    add("--list", action="store_true", help="show the problems that can be set")

    mark = add_parser("mark", help=_mark.__doc__, description=_mark.__doc__)
    mark.set_defaults(run=_mark)
    add = mark.add_argument
    add("folder", metavar="DIR", type=Path, help="the course")
    where = "Canvas's or Moodle's zip, a folder, or one notebook; without it, totals are renewed"
    add("submissions", metavar="SUBMISSIONS", nargs="?", type=Path, help=where)
    add("--students", metavar="FILE", type=Path, help=f"the sheet to fill in: {_CLASS_LIST}")
    add("--column", metavar="TITLE", help="its column for the marks (default: found by --name)")
    for parser in (homework, mark):
        parser.add_argument("--name", default="hw", help="the homework (default: %(default)s)")


def _homework(options: Namespace) -> None:
    """Add a graded homework to the nbgrader course in DIR, which may be new."""
    from regcore.course.homework.class_list import read_class_list
    from regcore.course.homework.key import key_path
    from regcore.course.homework.setting.assignment import draw_homework
    from regcore.course.homework.setting.catalogue import catalogue, choose

    items = catalogue(options.own, with_written=not options.no_written)
    if options.list:
        ids, titles = (max(len(getattr(i, a)) for i in items.values()) for a in ("id", "title"))
        for item in items.values():
            print(f"{item.id:{ids}}  {item.title:{titles}}  {item.kind}")
        return
    folder = options.folder
    name = options.name
    if folder is None or (str(folder) in items and not folder.is_dir()):
        raise ValueError("give a folder and then the problems, as in: regcore homework DIR 06.1")
    if options.own and options.own.resolve().is_relative_to(folder.resolve() / "source"):
        raise ValueError(f"move {options.own} out of source/, since nbgrader hands those files out")
    _check_setup(name)
    from regcore.course.homework.setting.saving import add_homework, add_students

    class_list = read_class_list(options.students) if options.students else None
    if class_list and not (options.problems or options.own) and key_path(folder, name).exists():
        added, handout = add_students(folder, name, class_list)
        print(f"New students: {', '.join(student.id for student in added) or 'none'}.")
        print(f"Give them {os.path.relpath(handout)}. The others can keep the file that they have.")
        return
    seed = secrets.token_hex(16) if options.seed is None else options.seed
    chosen = choose(options.problems, items)
    handout = add_homework(folder, *draw_homework(name, seed, chosen, items, class_list))
    print(f"Give students {handout}. Keep the rest of {folder} private: it holds the answers.")
    if options.seed is None:
        print(f"To make the same homework again, use --seed {seed}. Keep it secret.")
    elif len(seed) < _LONG_SEED:
        print(
            "Students can guess a short seed, and so get the answers. For real marks, omit --seed."
        )
    mark = command_line(["regcore", "mark", str(folder), "submissions.zip", "--name", name])
    print(f"To mark it, run: {mark}")


def _mark(options: Namespace) -> None:
    """Mark a homework without running anything that a student wrote."""
    _check_setup(options.name)
    from regcore.course.homework.class_list import read_class_list
    from regcore.course.homework.marking.run import mark_class

    class_list = read_class_list(options.students) if options.students else None
    mark_class(options.folder, options.name, options.submissions, class_list, options.column)


def _check_setup(name: str) -> None:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise ValueError(f"the name {name!r} may hold only letters, digits, _ and -")
    if not find_spec("nbgrader"):
        raise ValueError('this needs the extra "homework"; in a clone: pip install ".[homework]"')
