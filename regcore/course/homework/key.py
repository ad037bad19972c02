"""All that marking must know about one homework. It never leaves the instructor."""

from dataclasses import dataclass, field, replace
from typing import Any

from regcore.course.files import make_folder, write_whole
from regcore.course.homework import plain
from regcore.course.homework.class_list import Student
from regcore.course.homework.handout import variant_of
from regcore.course.homework.paths import Paths

VERSION = 2
FUNCTION = "function"
VALUE = "value"
WRITTEN = "written"
UNWRITTEN = "*Double-click here, and write your answer.*"
ORIGIN = "regcore_cell"  # a cell's id in its metadata, which a copy of the cell keeps
NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    # JupyterLite's kernel has another name, and is found by its language.
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


@dataclass(frozen=True)
class Part:
    """`id` is that of its cell, and `name` that of its variable. Each of the `variants` holds the
    right answer to one draw of the data."""

    id: str
    problem: int
    kind: str
    name: str
    asks: str
    variants: list[dict[str, Any]]
    points: float

    @property
    def label(self) -> str:
        """What the instructor calls it."""
        return f"problem {self.problem} {self.name or WRITTEN}"

    def variant(self, position: int) -> dict[str, Any]:
        return self.variants[variant_of(position, self.problem, len(self.variants))]


@dataclass
class Key:
    """`inputs` is what the handout holds of each problem, and `given` has the digests of its cells.

    If the data are `personal`, a student's position in `students` decides them, so that list only
    grows.
    """

    name: str
    fingerprint: str
    titles: list[str]
    parts: list[Part]
    inputs: list[dict[str, Any]]
    personal: bool
    given: list[str] = field(default_factory=list)
    students: list[Student] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    def write(self, paths: Paths, *, replace: bool = False) -> None:
        content = {"version": VERSION, **vars(self)}
        content["parts"] = [vars(part) for part in self.parts]
        content["students"] = [vars(student) for student in self.students]
        make_folder(paths.key.parent)
        write_whole(paths.key, plain.dumps(content).encode(), replace=replace)


def read_key(paths: Paths) -> Key:
    if not paths.key.is_file():
        if paths.solved.parent.is_dir():
            raise ValueError(
                f"{paths.key} is missing. Restore it; or, if an earlier regcore made this "
                "homework, install nbgrader and use `nbgrader autograde`, which runs the "
                "students' code"
            )
        others = ", ".join(sorted(key.stem for key in paths.key.parent.glob("*.json"))) or "none"
        raise ValueError(
            f"{paths.course} has no homework {paths.name!r}; give --name. It has: {others}"
        )
    try:
        content = plain.loads(paths.key.read_bytes())
        if content.pop("version") <= VERSION:
            return key_from(content)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{paths.key} is damaged; restore it from a backup") from error
    raise ValueError(f"a newer regcore wrote {paths.key}; update regcore")


def key_from(content: dict[str, Any]) -> Key:
    parts = [Part(**part) for part in content["parts"]]
    students = [Student(**student) for student in content["students"]]
    return replace(Key(**content), parts=parts, students=students)
