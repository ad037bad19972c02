"""The `regcore` command and its arguments."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from regcore.course import commands
from regcore.course.console import write_utf8
from regcore.course.homework.command import add_homework_commands

__all__: list[str] = []

_LESSON = "a number such as 06, or an .ipynb file"
_PLAN = "a plan's name, such as one-lecture, or a plan's file"
_PASS_ON = "Anything after -- goes to JupyterLab, as in: -- --no-browser --port=9000"

_NewCommand = Callable[[Callable[[Namespace], None]], ArgumentParser]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(arguments: Sequence[str] | None = None) -> None:
    write_utf8()
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    parser = _parser()
    options = parser.parse_args(words[:split], Namespace(lab_flags=words[split + 1 :]))
    try:
        options.run(options)
    except (OSError, ValueError) as error:
        parser.exit(1, f"regcore: {error}\n")


def _parser() -> _Parser:
    parser = _Parser(prog="regcore", description="An interactive course on regularization.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def new_command(run: Callable[[Namespace], None]) -> ArgumentParser:
        command = subparsers.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        return command

    _add_folder_commands(new_command)
    _add_export_commands(new_command)
    add_homework_commands(subparsers.add_parser)
    for command in (parser, *subparsers.choices.values()):
        command.add_argument("--version", action="version", version=f"regcore {version('regcore')}")
    return parser


def _add_folder_commands(new_command: _NewCommand) -> None:
    lab = new_command(commands.lab)
    lab.epilog = _PASS_ON
    lab.add_argument("--plan", help=f"hand out only this: {_PLAN}")
    lab.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")

    present = new_command(commands.present)
    present.epilog = _PASS_ON
    present.usage = "%(prog)s [-h] [--version] (LESSON | --plan PLAN) [DIR]"
    present.add_argument("lesson", metavar="LESSON", nargs="?", help=_LESSON)
    present.add_argument("--plan", help=f"a whole lecture: {_PLAN}")

    update = new_command(commands.update)
    for command in (lab, present, update):
        command.add_argument(
            "folder",
            metavar="DIR",
            nargs="?",
            type=Path,
            default=commands.DEFAULT_FOLDER,
            help="the folder for your copies of the lessons (default: %(default)s)",
        )


def _add_export_commands(new_command: _NewCommand) -> None:
    add = new_command(commands.handout).add_argument
    add("source", metavar="LESSON_OR_PLAN", help=f"{_LESSON}; or {_PLAN}")
    add("file", metavar="FILE", type=Path, help="a new .html file, or an earlier handout")
    add("--notes", action="store_true", help="add the speaker notes")

    add = new_command(commands.quiz).add_argument
    add("source", metavar="LESSON_OR_PLAN", help=f"{_LESSON}; or {_PLAN}")
    add("file", metavar="FILE", type=Path, help="a new .xml or .zip file")

    add = new_command(commands.solutions).add_argument
    add("folder", metavar="DIR", type=Path, help="not the students' own folder")

    add = new_command(commands.site).add_argument
    add("folder", metavar="DIR", type=Path, help="a new folder, or an earlier site")
    add("--plan", help=f"hand out only this: {_PLAN}")
    add("--live", action="store_true", help="add Python in the browser, and JupyterLite; needs npm")
    add("--url", default="", help="the site's address, for previews of its links")
    add("--repository", default="", help="the address of the course's repository")

    add = new_command(commands.figure).add_argument
    add("lesson", metavar="LESSON", help="a number such as 06")
    add("name", metavar="FIGURE", help="a name such as shrinkage")
    add("file", metavar="FILE", help="a new .html, .png, .svg or .pdf file")


if __name__ == "__main__":
    main()
