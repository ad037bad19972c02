"""`regcore homework` and `regcore mark`. What they need is slow to import, and so comes late."""

import re
import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from regcore.course.console import command_line
from regcore.course.homework.paths import Paths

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
    where = "Canvas's or Moodle's zip, a folder, or one notebook; the course keeps a copy"
    add("submissions", metavar="SUBMISSIONS", nargs="?", type=Path, help=where)
    add("--students", metavar="FILE", type=Path, help=f"the sheet to fill in: {_CLASS_LIST}")
    add("--column", metavar="TITLE", help="its column for the marks (default: found by --name)")
    add("--overrule", action="store_true", help="replace marks that differ on the platform")
    for parser in (homework, mark):
        parser.add_argument("--name", default="hw", help="the homework (default: %(default)s)")


def _homework(options: Namespace) -> None:
    """Add a graded homework to the course in DIR, which may be new."""
    from regcore.course.homework.class_list import read_class_list
    from regcore.course.homework.setting.assignment import draw_homework
    from regcore.course.homework.setting.catalogue import catalogue, choose
    from regcore.course.homework.setting.saving import add_homework, add_students

    items = catalogue(options.own, with_written=not options.no_written)
    if options.list:
        id_width = max(len(item.id) for item in items.values())
        title_width = max(len(item.title) for item in items.values())
        for item in items.values():
            print(f"{item.id:{id_width}}  {item.title:{title_width}}  {item.kind}")
        return
    folder = options.folder
    if folder is None or (str(folder) in items and not folder.is_dir()):
        raise ValueError("give a folder and then the problems, as in: regcore homework DIR 06.1")
    paths = _open_course(options)
    class_list = read_class_list(options.students) if options.students else None
    if class_list and not (options.problems or options.own) and paths.key.exists():
        added = add_students(paths, class_list)
        print(f"New students: {', '.join(student.id for student in added) or 'none'}.")
        print(f"Give them {paths.handout}. The others can keep the file that they have.")
        return
    seed = secrets.token_hex(16) if options.seed is None else options.seed
    chosen = choose(options.problems, items)
    handout, solved, key = draw_homework(paths.name, seed, chosen, items, class_list)
    add_homework(paths, handout, solved, key, class_list)
    print(f"Give students {paths.handout}. The rest of {folder} holds answers: keep it private.")
    if options.seed is None:
        print(f"To make the same homework again, use --seed {seed}. Keep it secret.")
    elif len(seed) < _LONG_SEED:
        print("Students can guess a short seed, and so read the key. For real marks, omit --seed.")
    mark = command_line(["regcore", "mark", str(folder), "submissions.zip", "--name", paths.name])
    print(f"To mark it, run: {mark}")


def _mark(options: Namespace) -> None:
    """Mark a homework without running anything that a student wrote."""
    from regcore.course.homework.marking.run import mark_class

    paths = _open_course(options)
    mark_class(paths, options.submissions, options.students, options.column, options.overrule)


def _open_course(options: Namespace) -> Paths:
    from regcore.course.homework.migration import migrate

    if not re.fullmatch(r"\w[\w-]*", options.name):
        raise ValueError(f"the name {options.name!r} may hold only letters, digits, _ and -")
    migrate(options.folder)
    return Paths(options.folder, options.name)
