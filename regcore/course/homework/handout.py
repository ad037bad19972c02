"""What runs in a student's handout. It knows each problem's inputs, and none of the results."""

import hashlib
import importlib
import re
import reprlib
import unicodedata
from dataclasses import dataclass
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from regcore.course.checker.exercise import Exercise
from regcore.course.checker.records import replay, results_of
from regcore.course.exercises import assert_right
from regcore.course.failures import WrongAnswer
from regcore.course.homework import plain, sources
from regcore.course.homework.answers import form_from

__all__ = ["Homework"]

VERSION = 1  # of a handout's packed inputs, and of the results that a check saves
SAVED = "application/vnd.regcore.results+json"
CALL = re.compile(r"^[^#\n]*\bhomework\.(?:data|show|check)\((\d+)", re.MULTILINE)

_NO_ID = "○ Type your id in the cell near the top, and run that cell. Then run this one again."


def normal_id(typed: object) -> str:
    """Case and the zeros of 007 or 7.0 are ignored, since people and spreadsheets change them."""
    text = unicodedata.normalize("NFKC", str(typed)).strip().casefold()
    return re.sub(r"^0*(\d+)(\.0)?$", r"\1", text)


def tag_of(typed: object, fingerprint: str) -> str:
    """Stands for a student's id in the handout, which lists no ids."""
    text = f"{fingerprint} {normal_id(typed)}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def variant_of(position: int, problem: int, count: int) -> int:
    """When variants must repeat, two students who share one problem's do not share the next."""
    return (position + problem * (position // count)) % count


def lesson_exercise(name: str) -> Exercise:
    """The exercise called, for example, "ridge_regression.ridge"."""
    module, _, member = name.partition(".")
    exercise: Exercise = vars(importlib.import_module(f"regcore.course.exercises.{module}"))[member]
    return exercise


@dataclass(frozen=True)
class _Check:
    """A check that has run, after `cells_run` other cells."""

    code: list[str]
    student: str
    cells_run: int
    state: str


class Homework:
    """The data and the checks of this homework."""

    def __init__(self, fingerprint: str, packed: str) -> None:
        content = plain.unpack(packed)
        if content["version"] > VERSION:
            raise WrongAnswer("This homework needs a newer version of regcore. Please update it.")
        self._fingerprint = fingerprint
        self._seats: dict[str, int] = content["seats"]  # empty if all have the same data
        self._problems: dict[int, dict[str, Any]] = dict(enumerate(content["problems"], start=1))
        self._student = ""
        self._loaded_for: dict[int, str] = {}
        self._checks: dict[tuple[int, str], _Check] = {}

    def use_id(self, typed: object) -> None:
        """Choose your own data."""
        self._student = ""
        tag = tag_of(typed, self._fingerprint)
        if not normal_id(typed):
            print("○ Type your id or login between the quotes above, and run this cell again.")
        elif tag not in self._seats:
            raise WrongAnswer(
                f"✗ The class list has no id {typed!r}. Check the spelling. If you joined the "
                "class late, ask your instructor for a new copy of this file."
            )
        else:
            self._student = tag
            print(f"✓ You have the data of {typed!r}. Make sure that this is your own id.")

    def data(self, number: int) -> Any:
        """A fresh copy of your data for a problem."""
        self._loaded_for[number] = self._student
        if variant := self._variant(number):
            return plain.loads(plain.dumps(tuple(variant["data"].values())))
        return (None,) * len(self._problems[number]["variants"][0]["data"])

    def show(self, number: int) -> Any:
        """The figure or the listing of a problem, for your data."""
        if not (variant := self._variant(number)):
            return None
        if variant["listing"]:
            return display(Markdown(variant["listing"]))
        from regcore.course.homework import figures  # slow to import

        return getattr(figures, self._problems[number]["figure"])(*variant["data"].values())

    def check(self, number: int, name: str) -> None:
        """Check an answer, and save its result in this cell's output.

        It raises no error, because that would stop Run All in JupyterLite.
        """
        problem = self._problems[number]
        shell = _shell()
        given = shell.user_ns.get(name)
        history = _history()
        if "cases" in problem:
            result, state, text = _try_function(problem, name, given)
        elif not self._variant(number):
            return
        elif self._loaded_for.get(number, self._student) != self._student:
            print("✗ Your id has changed. Run the answer cell again, and then this cell.")
            return
        else:
            result, state, text = _read_value(problem["forms"][name], given)
        code = sources.digests_of_inputs(name, history)
        self._checks[number, name] = _Check(code, self._student, len(history), state)
        saved = {
            "version": VERSION,
            "homework": self._fingerprint,
            "part": f"{number} {name}",
            "student": self._student,
            "code": code,
            "result": plain.dumps(result),  # as text, since a notebook's JSON has no NaN
        }
        display({"text/plain": text, SAVED: saved}, raw=True)

    def status(self) -> None:
        """Say which parts are answered and saved, and which are missing or out of date."""
        if self._seats and not self._student:
            print(_NO_ID)
        for number, problem in self._problems.items():
            for name in problem["names"]:
                print(f"Problem {number}, {name}: {self._state(number, name)}")
            if problem.get("written"):
                print(f"Problem {number}, in your own words: This cell cannot see your text.")
        print("\nThis list knows only the cells that you have run. Now save the notebook.")

    def _variant(self, number: int) -> dict[str, Any] | None:
        if self._seats and not self._student:
            print(_NO_ID)
            return None
        variants: list[dict[str, Any]] = self._problems[number]["variants"]
        return variants[variant_of(self._seats.get(self._student, 0), number, len(variants))]

    def _state(self, number: int, name: str) -> str:
        if (check := self._checks.get((number, name))) is None:
            return "○ Missing. Run its answer cell, and then its check."
        if check.student not in ("", self._student) or self._set_again(number, name, check):
            return "✗ Out of date. Run its answer cell again, and then its check."
        return check.state

    def _set_again(self, number: int, name: str, check: _Check) -> bool:
        history = _history()
        if "cases" in self._problems[number]:
            shared = sum(name in problem["names"] for problem in self._problems.values()) > 1
            return not shared and sources.digests_of_inputs(name, history) != check.code
        # While a student works on another problem, the same name may mean something else.
        here = True
        for source in history[check.cells_run :]:
            if call := CALL.search(source):
                here = int(call[1]) == number
            here = here or "homework.status" in source
            changed = sources.digest(source) not in check.code
            if here and changed and name in sources.parsed(source).sets:
                return True
        return False


def _try_function(problem: dict[str, Any], name: str, given: Any) -> tuple[Any, str, str]:
    """The result to save, the line for `status`, and the check's own text."""
    if not callable(given):
        return None, "○ Missing.", f"○ There is no function `{name}`. Run the cell that defines it."
    if "exercise" in problem:
        visible = lesson_exercise(problem["exercise"])
    else:
        visible = replay(**problem["examples"])
    state = "✓ Answered and saved."
    try:
        assert_right(given, visible)
    except WrongAnswer as wrong:
        if str(wrong).startswith("○"):
            return None, "○ Missing.", str(wrong)
        print(wrong)
        state = "✗ Answered and saved, but its check found a mistake."
    results = results_of(given, visible, problem["cases"])
    if isinstance(results, str):
        return {"fault": results}, "✗ Its check found a mistake.", f"✗ {results}"
    text = f"Its results for {len(results)} inputs are saved. They are marked after you hand in."
    return {"results": results}, state, text


def _read_value(described: dict[str, Any], given: Any) -> tuple[Any, str, str]:
    """It looks only at the form. If it said more, a student could find the answer by trying."""
    form = form_from(described)
    if given is None:
        return None, "○ Missing.", f"○ Not attempted yet. Set `{form.name}` to {form.wanted}."
    if (value := form.read(given)) is None:
        fault = f"`{form.name}` must be {form.wanted}, but it is {reprlib.repr(given)}."
        return {"fault": fault}, "✗ It has the wrong form. See its check.", f"✗ {fault}"
    text = f"Saved: {form.name} = {form.shown(value)}. It is marked after you hand in."
    return {"value": value}, "✓ Answered and saved.", text


def _shell() -> Any:
    if (shell := get_ipython()) is None:
        raise RuntimeError("Open this homework as a notebook, since its checks save their results.")
    return shell


def _history() -> list[str]:
    return list(_shell().history_manager.input_hist_raw)
