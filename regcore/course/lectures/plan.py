"""A plan: a title, and then a line for each section, such as `06  7  Why the test error falls`."""

import difflib
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from regcore.course.lessons import find_lesson
from regcore.course.outline import Outline, read_outline
from regcore.course.outline.sections import Section

_PLANS = Path(__file__).with_name("plans")
SHIPPED = {path.stem: path for path in sorted(_PLANS.glob("*.txt"))}
_FORMER = tomllib.loads((_PLANS / "former-headings.toml").read_text(encoding="utf-8"))
ASSUMES = "# It assumes"
_LINE = re.compile(r"(.+?\.ipynb|\S+)\s+([0-9]+)(?:\s+(.+))?")


@dataclass(frozen=True)
class Part:
    """One line of a plan. `lesson` is a number such as "06", or the name of a teacher's file.

    It is `whole` if the line names no heading. `group` is from the last line that starts with ##.
    """

    lesson: str
    minutes: int
    outline: Outline
    sections: list[Section]
    whole: bool
    group: str


@dataclass(frozen=True)
class Plan:
    """`assumed` has the numbers of the lessons that its readers already know."""

    path: Path
    title: str
    parts: list[Part]
    assumed: list[str]


def read_plan(name_or_file: str) -> Plan:
    path = SHIPPED.get(name_or_file, Path(name_or_file))
    if not path.is_file():
        raise ValueError(
            f"there is no plan {name_or_file!r}; give a file, or one of {', '.join(SHIPPED)}"
        )
    try:
        lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not a plan, which is plain text in UTF-8") from None
    read_once = cache(read_outline)
    parts = []
    assumed = []
    group = ""
    for number, line in enumerate(lines, 1):
        if number > 1 and line.startswith("## "):
            group = line.lstrip("# ")
        if line.startswith(ASSUMES):
            assumed += re.findall(r"\b\d\d\b", line)
        if not line or line.startswith("#"):
            continue
        try:
            parts.append(_part(line, group, path.parent, read_once))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    if not parts:
        raise ValueError(f"{path} lists no section; add a line such as: 06 3 Weight decay")
    title = lines[0].lstrip("# ") if lines[0].startswith("#") else ""
    return Plan(path, title or path.stem, parts, assumed)


def _part(line: str, group: str, folder: Path, read: Callable[[Path], Outline]) -> Part:
    if not (match := _LINE.fullmatch(line)):
        raise ValueError("write a lesson, minutes and a heading, as in: 06 3 Weight decay")
    lesson, minutes, heading = match.groups()
    if lesson.endswith(".ipynb"):
        file = existing(folder / lesson)
    else:
        found = find_lesson(lesson)
        file = found.path
        lesson = found.number
    outline = read(file)
    sections = _chosen(outline.sections, lesson, heading)
    return Part(lesson, int(minutes), outline, sections, not heading, group)


def existing(path: Path) -> Path:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    return path


def _chosen(sections: list[Section], lesson: str, heading: str | None) -> list[Section]:
    """With no heading, all the slides."""
    if not sections:
        raise ValueError(f"{lesson} has no slides")
    if heading is None:
        return sections
    former = {_plain(old): new for old, new in _FORMER.get(lesson, {}).items()}
    wanted = _plain(former.get(_plain(heading), heading))
    named = [section for section in sections if _plain(section.heading) == wanted]
    if len(named) > 1:
        raise ValueError(f"{lesson} has {len(named)} sections named {heading!r}; rename one")
    if not named:
        headings = [section.heading for section in sections if section.heading]
        nearest = sorted(headings, key=lambda other: _likeness(heading, other), reverse=True)[:3]
        advice = f"the nearest are {', '.join(map(repr, nearest))}" if nearest else "it has none"
        raise ValueError(f"{lesson} has no slides under the heading {heading!r}; {advice}")
    return named


def _plain(heading: str) -> str:
    """As anyone could type it."""
    return " ".join(re.findall(r"\w+", heading.casefold().replace("λ", "lambda")))


def _likeness(typed: str, heading: str) -> float:
    typed = _plain(typed)
    heading = _plain(heading)
    return (typed in heading) + difflib.SequenceMatcher(None, typed, heading).ratio()
