"""The `regcore` command."""

import argparse
import re
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn
from urllib.parse import quote

from regcore.course.console import command_line, write_utf8
from regcore.course.files import make_folder
from regcore.course.homework.command import add_homework_commands
from regcore.course.lessons import course_notebooks, find_lesson

if TYPE_CHECKING:
    from regcore.course.lectures.plan import Plan

__all__: list[str] = []

_FOLDER = Path("regcore-lessons")
_LESSON = "a number such as 06, or an .ipynb file"
_PLAN = "a plan's name, such as one-lecture, or a plan's file"
_PASS_ON = "Anything after -- goes to JupyterLab, as in: -- --no-browser --port=9000"
_LOCAL_AND_OFFLINE = [
    "--ip=127.0.0.1",
    "--allow-root",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(arguments: Sequence[str] | None = None) -> None:
    write_utf8()
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    parser = _parser()
    options = parser.parse_args(words[:split], argparse.Namespace(lab_flags=words[split + 1 :]))
    try:
        options.run(options)
    except (OSError, ValueError) as error:
        parser.exit(1, f"regcore: {error}\n")


def _parser() -> _Parser:
    parser = _Parser(prog="regcore", description="An interactive course on regularization.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    lab, present, handout, quiz, update, solutions, site, figure = (
        commands.add_parser(run.__name__[1:], help=run.__doc__, description=run.__doc__)
        for run in (_lab, _present, _handout, _quiz, _update, _solutions, _site, _figure)
    )
    present.usage = "%(prog)s [-h] [--version] (LESSON | --plan PLAN) [DIR]"
    present.add_argument("lesson", metavar="LESSON", nargs="?", help=_LESSON)
    present.add_argument("--plan", help=f"a whole lecture: {_PLAN}")
    for command in (lab, site):
        command.add_argument("--plan", help=f"hand out only this: {_PLAN}")
    for command in (handout, quiz):
        command.add_argument("source", metavar="LESSON_OR_PLAN", help=f"{_LESSON}; or {_PLAN}")
    quiz.add_argument("file", metavar="FILE", type=Path, help="a new .xml or .zip file")
    quiz.set_defaults(run=_quiz)
    handout.add_argument(
        "file", metavar="FILE", type=Path, help="a new .html file, or an earlier handout"
    )
    handout.add_argument("--notes", action="store_true", help="add the speaker notes")
    handout.set_defaults(run=_handout)
    for command, run in ((lab, _lab), (present, _present), (update, _update)):
        where = "the folder for your copies of the lessons (default: %(default)s)"
        command.add_argument(
            "folder", metavar="DIR", nargs="?", type=Path, default=_FOLDER, help=where
        )
        command.set_defaults(run=run)
    lab.epilog = present.epilog = _PASS_ON
    lab.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    site.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or an earlier site")
    site.add_argument(
        "--live", action="store_true", help="add Python in the browser, and JupyterLite; needs npm"
    )
    site.add_argument("--url", default="", help="the site's address, for previews of its links")
    site.add_argument("--repository", default="", help="the address of the course's repository")
    site.set_defaults(run=_site)
    figure.add_argument("lesson", metavar="LESSON", help="a number such as 06")
    figure.add_argument("name", metavar="FIGURE", help="a name such as shrinkage")
    figure.add_argument("file", metavar="FILE", help="a new .html, .png, .svg or .pdf file")
    figure.set_defaults(run=_figure)
    solutions.add_argument("folder", metavar="DIR", type=Path, help="not the students' own folder")
    solutions.set_defaults(run=_solutions)
    add_homework_commands(commands.add_parser)
    for command in (parser, *commands.choices.values()):
        command.add_argument("--version", action="version", version=f"regcore {version('regcore')}")
    return parser


def _lab(options: argparse.Namespace) -> None:
    """Copy the lessons to DIR, renew those that hold no work, and open JupyterLab."""
    if options.plan is None:
        _hand_out(options.folder)
        first = options.folder / find_lesson("00").path.name
    else:
        first = _hand_out_plan(options.plan, options.folder)
    if not options.copy_only:
        _open(first, "/lab", options.lab_flags)


def _hand_out_plan(name: str, folder: Path) -> Path:
    """In a folder of its own, because its notebooks have the names of the whole lessons."""
    from regcore.course.lectures.deck import save  # slow to import
    from regcore.course.lectures.edition import CONTENTS, chapters_of

    plan = _checked_plan(name)
    notebooks = {chapter.file: chapter.notebook() for chapter in chapters_of(plan)}
    folder = folder / plan.path.stem
    make_folder(folder)
    for file, notebook in notebooks.items():
        if not save(notebook, folder / file):
            print(f"Kept {folder / file} as you edited it. For the newer one, rename that file.")
    print(f"{plan.title} is in {folder}.", flush=True)
    return folder / CONTENTS


def _checked_plan(name: str) -> "Plan":
    from regcore.course.lectures.gaps import gaps_in  # slow to import
    from regcore.course.lectures.plan import read_plan

    plan = read_plan(name)
    for line in gaps_in(plan):
        print(line, flush=True)
    return plan


def _present(options: argparse.Namespace) -> None:
    """Run a lesson, or a plan's sections of lessons, as slides with live sliders."""
    if options.plan is not None:
        notebook = _deck(options)
    elif options.lesson is None:
        raise ValueError("name a lesson, as in `present 06`, or a plan: `--plan one-lecture`")
    elif (notebook := Path(options.lesson)).suffix != ".ipynb":
        notebook = options.folder / find_lesson(options.lesson).path.name
        _hand_out(options.folder)
    elif not notebook.is_file():
        raise ValueError(f"there is no file {notebook}")
    # Every talk starts with JupyterLab's own settings, and without the tabs of an earlier one.
    with tempfile.TemporaryDirectory() as scratch:
        private = [
            f"--LabApp.{kind}_dir={Path(scratch, kind)}" for kind in ("user_settings", "workspaces")
        ]
        _open(notebook, "/lab/workspaces/regcore-present", [*private, *options.lab_flags])


def _deck(options: argparse.Namespace) -> Path:
    from regcore.course.lectures.deck import assemble, save  # slow to import

    # With no LESSON, the parser has taken DIR for one.
    folder = Path(options.lesson or _FOLDER)
    if options.folder is not _FOLDER or (_is_lesson(str(folder)) and not folder.is_dir()):
        raise ValueError("name a lesson or a plan, but not both")
    plan = _checked_plan(options.plan)
    _hand_out(folder)  # the slides link to the lessons
    deck = folder / f"{plan.path.stem}.ipynb"
    if not save(assemble(plan), deck):
        print(f"Showing {deck} as you edited it, although the plan now gives other slides.")
        print("To get those, rename that file and run this again.", flush=True)
    return deck


def _handout(options: argparse.Namespace) -> None:
    """Write the slides of a lesson or a plan to FILE, as one page that prints to PDF."""
    from regcore.course.lectures.handout import write_handout  # slow to import

    write_handout(*_lesson_or_plan(options.source), options.file, with_notes=options.notes)
    print(f"Wrote {options.file}. For a PDF, open it in a browser and print it.")


def _quiz(options: argparse.Namespace) -> None:
    """Write the questions of a lesson or a plan to FILE: .xml for Moodle, or .zip for Canvas."""
    from regcore.course.lectures.quiz import write_quiz  # slow to import

    count = write_quiz(*_lesson_or_plan(options.source), options.file)
    print(f"Wrote {count} questions to {options.file}.")


def _lesson_or_plan(name: str) -> tuple[Any, Path]:
    """Its notebook, and the file that it came from."""
    from regcore.course.lectures.deck import assemble
    from regcore.course.lectures.plan import existing, read_plan
    from regcore.course.lessons.notebook_files import read

    if _is_lesson(name):
        source = existing(Path(name)) if name.endswith(".ipynb") else find_lesson(name).path
        return read(source), source
    plan = read_plan(name)
    return assemble(plan), plan.path


def _is_lesson(name: str) -> bool:
    return bool(re.fullmatch(r"\d+(_\w+)?|.*\.ipynb", name))


def _update(options: argparse.Namespace) -> None:
    """Write the newer edition of each edited lesson beside it, with your work in it."""
    from regcore.course.lessons.folder import write_beside  # slow to import

    if options.folder is not _FOLDER and not options.folder.exists():
        raise ValueError(f"there is no folder {options.folder}; name the one that has your lessons")
    outdated = _renew(options.folder)
    for lesson, copy in outdated.items():
        written, report = write_beside(lesson, copy)
        print(f"Wrote {written}. {report}")
    if not outdated:
        print("The lessons are up to date.")


def _hand_out(folder: Path) -> None:
    if outdated := _renew(folder):
        print(f"A newer edition exists of {', '.join(copy.name for copy in outdated.values())}.")
        print("Your edited copies are untouched. To get it beside them, with your work, run:")
        print(f"    {command_line([sys.argv[0], 'update', str(folder)])}", flush=True)


def _renew(folder: Path) -> dict[Path, Path]:
    from regcore.course.lessons.folder import EARLIER, renew  # slow to import

    changes = renew(folder)
    if changes.copied:
        print(f"Copied {len(changes.copied)} of the course's notebooks to {folder}.")
    if changes.renewed:
        print(f"Renewed {len(changes.renewed)} of the lessons, which you had not edited.")
        print(f"Your earlier copies, with their outputs, are in {folder / EARLIER}.")
    for path in changes.unreadable:
        print(f"Left {path} as it is, because it cannot be read as a notebook.")
    return changes.outdated


def _solutions(options: argparse.Namespace) -> None:
    """Write the lessons to DIR with every exercise solved. Edited files there are kept."""
    from regcore.course.lectures.solutions import write_solved  # slow to import

    kept = write_solved(options.folder)
    for path in kept:
        print(f"Kept {path}, which holds other work. Move it away to get the solved lesson.")
    print(f"Wrote {len(course_notebooks()) - len(kept)} notebooks to {options.folder}.")


def _site(options: argparse.Namespace) -> None:
    """Build a static website in DIR, of all lessons or of a plan."""
    from regcore.course.site import build  # slow to import

    plan = None if options.plan is None else _checked_plan(options.plan)
    build(options.folder, plan, live=options.live, url=options.url, repository=options.repository)


def _figure(options: argparse.Namespace) -> None:
    """Write one figure to FILE. An .html file has its controls, and needs no network."""
    from regcore.course.site.figures import figure_cells  # slow to import

    lesson = find_lesson(options.lesson)
    cells = {cell.id.removeprefix("figure-"): cell for cell in figure_cells(lesson.path)}
    if options.name not in cells:
        raise ValueError(f"lesson {lesson.number} has the figures {', '.join(cells)}")
    cells[options.name].explorer().save(options.file)
    print(f"Wrote {options.file}.")


def _open(notebook: Path, page: str, flags: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    chosen = {flag.partition("=")[0] for flag in flags}
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={notebook.parent.resolve()}",
            f"--LabApp.default_url={page}/tree/{quote(notebook.name)}",
            *(flag for flag in _LOCAL_AND_OFFLINE if flag.partition("=")[0] not in chosen),
            *flags,
        ]
    )


if __name__ == "__main__":
    main()
