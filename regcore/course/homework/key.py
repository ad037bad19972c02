"""All that marking must know about one homework. It never leaves the instructor."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regcore.course.files import write_whole
from regcore.course.homework import plain
from regcore.course.homework.class_list import IDS, ClassList, Student, class_list_from, enrol
from regcore.course.homework.handout import variant_of

VERSION = 1
FUNCTION = "function"
VALUE = "value"
WRITTEN = "written"
UNWRITTEN = "*Double-click here, and write your answer.*"
STAMP = "regcore_homework"  # in the metadata of a notebook that is marked with a key


@dataclass(frozen=True)
class Part:
    """`id` is that of its cell in nbgrader, and `name` that of its variable. Each of the `variants`
    holds the right answer to one draw of the data."""

    id: str
    problem: int
    kind: str
    name: str
    asks: str
    variants: list[dict[str, Any]]

    def variant(self, seat: int) -> dict[str, Any]:
        return self.variants[variant_of(seat, self.problem, len(self.variants))]


@dataclass
class Key:
    """`inputs` is what the handout holds of each problem, and `given` has the digests of its cells.

    If the data are `personal`, a student's position in `students` decides them, so that list only
    grows. `class_list` is the text of the latest one.
    """

    name: str
    fingerprint: str
    titles: list[str]
    parts: list[Part]
    inputs: list[dict[str, Any]]
    personal: bool
    given: list[str] = field(default_factory=list)
    students: list[Student] = field(default_factory=list)
    class_list: str = ""

    def take(self, class_list: ClassList) -> list[Student]:
        """Enrol its new students, and return them. Bare ids do not replace a platform's list."""
        earlier = class_list_from(self.class_list).platform if self.class_list else IDS
        if class_list.platform != IDS or earlier == IDS:
            self.class_list = class_list.text
        return enrol(self.students, class_list)

    def write(self, course: Path, *, replace: bool = False) -> None:
        lists = {name: list(map(vars, getattr(self, name))) for name in ("parts", "students")}
        content = plain.dumps({"version": VERSION, **vars(self), **lists})
        (path := key_path(course, self.name)).parent.mkdir(exist_ok=True)
        write_whole(path, content.encode(), replace=replace)


def key_path(course: Path, name: str) -> Path:
    """Not in source/, since nbgrader hands out the files there."""
    return course / "keys" / f"{name}.json"


def read_key(course: Path, name: str) -> Key:
    if not (path := key_path(course, name)).is_file():
        if (course / "source" / name).is_dir():
            raise ValueError(
                f"{path} is missing. Restore it; or, if an earlier regcore made this homework, "
                "mark it with `nbgrader autograde`, which runs the students' code"
            )
        others = ", ".join(sorted(key.stem for key in path.parent.glob("*.json"))) or "none"
        raise ValueError(f"{course} has no homework {name!r}; give --name. It has: {others}")
    try:
        content = plain.loads(path.read_bytes())
        if content.pop("version") <= VERSION:
            content["parts"] = [Part(**part) for part in content["parts"]]
            content["students"] = [Student(**student) for student in content["students"]]
            return Key(**content)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} is damaged; restore it from a backup") from error
    raise ValueError(f"a newer regcore wrote {path}; update regcore")
