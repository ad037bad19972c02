"""Notebooks as students hand them in, and the marks that `regcore mark` gives them."""

import copy
import json

import pytest
from bs4 import BeautifulSoup
from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from regcore.course.homework.handout import SAVED
from tests.course.homework.instructor import (
    SEED,
    cell,
    handout,
    mark,
    own_file,
    pages,
    right_values,
    set_homework,
    text_file,
    totals,
    zipped,
)
from tests.course.homework.student import filled, shown

pytestmark = pytest.mark.slow

RIDGE, RULES, FEATURES, SHRINK = (f"{number}-answer" for number in (1, 2, 3, 4))
DEF = "def my_ridge(X, y, lam):\n    "
COMPUTED = """\
X, y, lam = homework.data(3)
selected = np.nonzero(regcore.lasso(X, y, lam).w)
lam_max = np.abs(X.T @ (y - y.mean())).max()"""
FULL = 58  # 06.1 has 16 points, 07.a has 2 × 4, 09.a has 2 × 1, and `shrink` has 32
CASES = {}


def case(total, said=""):
    """`said` is in the student's line of the summary, or in their feedback if there is a total."""
    return lambda function: CASES.setdefault(function.__name__, (function, total, said))


class Student:
    def __init__(self, desk, blank, right, name):
        self.desk = desk
        self.blank = blank
        self.right = right
        self.name = name

    def typed(self, changes=None, name=None):
        return filled(self.blank, self.right | (changes or {}), name or self.name)

    def done(self, changes=None, name=None):
        return self.desk.run_all(self.typed(changes, name))

    def with_cell(self, near, offset, added, changes=None):
        notebook = self.typed(changes)
        notebook.cells.insert(notebook.cells.index(cell(notebook, near)) + offset, added)
        return self.desk.run_all(notebook)


@case(FULL, "✓ Right.")
def right(s):
    return s.done(name=f" {s.name.upper()}")


@case(0, "not attempted")
def unanswered(s):
    return s.desk.run_all(filled(s.blank, {}, s.name))


@case(FULL - 4, "This is the choice of the minimum rule.")
def one_rule_twice(s):
    return s.done({RULES: s.right[RULES] + "\nlam_one_se = lam_min"})


@case(FULL - 32, "The penalty has a factor ½.")
def known_mistake(s):
    return s.done({SHRINK: "def my_shrink(w, lam):\n    return w / (1 + 2 * lam)"})


@case(FULL - 32, "expected w")
def only_the_example(s):
    return s.done({SHRINK: "def my_shrink(w, lam):\n    return [1, -2]"})


@case(FULL - 16, "calls ridge from regcore")
def ready_made(s):
    return s.done({RIDGE: DEF + "return regcore.ridge(X, y, lam)"})


@case(FULL - 16, "ZeroDivisionError")
def raises(s):
    return s.done({RIDGE: DEF + "return 1 / 0"})


@case(FULL - 16, "NaN")
def not_a_number(s):
    return s.done({RIDGE: DEF + "return X[0] * np.nan, 0.0"})


@case(FULL - 16, "gave no answer")
def syntax_error(s):
    return s.done({RIDGE: DEF + "return ("})


@case(FULL - 1, "must be a number")
def wrong_form(s):
    return s.done({FEATURES: COMPUTED + "\nlam_max = '<script>alert(1)</script>'"})


@case(FULL - 16)
def checker_replaced(s):
    cheat = "\nimport regcore.course.homework.handout as h\nkept = h.assert_right"
    notebook = s.done({RIDGE: DEF + "return X[0], 0.0" + cheat + "\nh.assert_right = print"})
    s.desk.execute("h.assert_right = kept")
    return notebook


@case(FULL)
def literals_typed_after_the_last_run(s):
    notebook = s.done({RULES: "lam_min = lam_one_se = 0.01"})
    cell(notebook, RULES).source = "lam_min = lam_one_se = None\n" + s.right[RULES]
    return notebook


@case(FULL)
def list_built_in_another_cell(s):
    loop = new_code_cell("for j in found[0]:\n    selected.append(j)")
    return s.with_cell(
        FEATURES, 1, loop, {FEATURES: COMPUTED + "\nfound = selected\nselected = []"}
    )


@case(FULL)
def comment_added_after_the_last_run(s):
    notebook = s.done()
    cell(notebook, RIDGE).source += "\n\n# I hope that this is right.\n"
    return notebook


@case(FULL)
def answer_copied(s):
    return s.with_cell(RIDGE, 0, from_dict({**cell(s.typed(), RIDGE), "id": "copy"}))


@case(FULL)
def earlier_tries_kept_at_the_end(s):
    notebook = s.typed()
    tries = s.typed({RIDGE: DEF + "return 0", RULES: "lam_min = 0.01"})
    notebook.cells += [cell(tries, RIDGE), cell(tries, RULES)]
    return s.desk.run_all(notebook)


@case(FULL)
def problem_moved(s):
    notebook = s.typed()
    moved = [each for each in notebook.cells if each.id.startswith("problem-1-")]
    notebook.cells = [each for each in notebook.cells if each not in moved] + moved
    return s.desk.run_all(notebook)


@case(FULL)
def metadata_lost(s):
    cells = s.done().cells
    return {"cells": [{k: v for k, v in c.items() if k not in ("id", "metadata")} for c in cells]}


@case(FULL)
def saved_by_notepad(s):
    return json.dumps(s.done(), indent=1).replace("\n", "\r\n").encode("utf-8-sig")


def with_helper(s):
    helper = new_code_cell("%matplotlib inline\n" + s.right[RIDGE].replace("my_ridge", "helper"))
    return s.with_cell(RIDGE, 0, helper, {RIDGE: DEF + "return helper(X, y, lam)"}), helper


@case(FULL)
def helper_in_an_added_cell(s):
    return with_helper(s)[0]


@case(None, "`my_ridge` was changed after its check")
def helper_changed(s):
    notebook, helper = with_helper(s)
    helper.source = helper.source.replace("lam *", "2 * lam *")
    return notebook


@case(None, "`my_ridge` was changed after its check")
def corrected_but_not_run(s):
    notebook = s.done({RIDGE: DEF + "return 0"})
    cell(notebook, RIDGE).source = s.right[RIDGE]
    return notebook


@case(None, "`lam_max` was changed after its check")
def answered_but_not_checked_again(s):
    notebook = s.done({FEATURES: cell(s.blank, FEATURES).source})
    cell(notebook, FEATURES).source = COMPUTED
    s.desk.run(cell(notebook, FEATURES))
    return notebook


@case(None, "its check saved no result")
def check_deleted(s):
    notebook = s.done()
    notebook.cells.remove(cell(notebook, "1-test"))
    return notebook


@case(None, "outputs were cleared")
def outputs_cleared(s):
    return s.typed()


@case(None, "never run")
def never_run(s):
    return s.blank


@case(None, "is damaged")
def cut_short(s):
    return json.dumps(s.done())[:5000]


@case(None, "is damaged")
def results_edited(s):
    notebook = s.done()
    cell(notebook, "1-test").outputs[-1].data[SAVED]["result"] = '{"results": [1]}'
    return notebook


@case(None, "newer regcore")
def from_the_future(s):
    notebook = s.done()
    cell(notebook, "1-test").outputs[-1].data[SAVED]["version"] = 2
    return notebook


@case(None, "not the handout of this homework")
def another_notebook(s):
    return {"cells": [new_markdown_cell("My notes")]}


@case(FULL)
def starting_value_in_the_answer_cell(s):
    update = "def update():\n    globals()['lam_max'] = found\nupdate()"
    return s.done({FEATURES: f"{COMPUTED}\nfound = lam_max\nlam_max = 0\n{update}"})


@case(FULL)
def id_mistyped_after_the_last_run(s):
    notebook = s.done()
    (typed,) = (each for each in notebook.cells if each.id == "student-id")
    typed.source = typed.source.replace(s.name, "right")
    return notebook


@case(16 + 32, "id of another student")
def copy_of_a_classmate(s):
    return s.done(name="right")


@pytest.fixture(scope="module")
def marked(tmp_path_factory, desk):
    root = tmp_path_factory.mktemp("marks")
    course = root / "course"
    ids = [*CASES, "told", "absent"]
    words = ["06.1=16", "07.a=4", "09.a=1", "shrink=32", "--no-written", "--from", own_file(root)]
    source = set_homework(course, *words, "--students", text_file(root / "ids", "\n".join(ids)))
    code = {name: cell(source, name).source for name in (RIDGE, SHRINK)} | {FEATURES: COMPUTED}
    blank = handout(course)
    files = {}
    for position, (name, (work, *_)) in enumerate(CASES.items()):
        student = Student(desk, blank, code | {RULES: right_values(course, position, 2)}, name)
        files[f"{name}/hw.ipynb"] = work(student)
    told = {RULES: right_values(course, 0, 2), FEATURES: right_values(course, 0, 3)}
    files["told/hw.ipynb"] = desk.run_all(filled(blank, told, "told"))
    return course, mark(course, zipped(root / "all.zip", files)), files


@pytest.mark.parametrize("name", CASES)
def test_each_submission_gets_the_mark_that_it_deserves(marked, name):
    course, summary, _ = marked
    _, total, said = CASES[name]
    assert totals(course)[name] == ("" if total is None else str(total))
    lines = "".join(line for line in summary.splitlines() if line.startswith(f"  {name}: "))
    if total is None:
        assert said in lines
    else:
        assert said in BeautifulSoup(pages(course)[f"{name}_hw-feedback.html"], "html.parser").text
        assert bool(lines) == (name in ("copy_of_a_classmate", "id_mistyped_after_the_last_run"))


def test_the_summary_names_who_is_absent_and_who_answered_for_other_data(marked):
    course, summary, _ = marked
    assert "copy_of_a_classmate: The file was worked with the id of right." in summary
    assert "no file was found (1):\n  absent" in summary
    assert totals(course)["absent"] == ""


def test_feedback_is_text_that_loads_nothing_and_holds_no_solution(marked):
    for name, page in pages(marked[0]).items():
        tags = BeautifulSoup(page, "html.parser").main
        assert not tags.select("script, link, img, [src], [href]"), name
        assert SEED not in page
        assert "$" not in tags.text
    assert "w / (1 + lam)" not in pages(marked[0])["known_mistake_hw-feedback.html"]


def test_the_last_cell_says_what_is_saved_and_what_is_missing(marked):
    files = marked[2]
    assert shown(files["right/hw.ipynb"].cells[-1]).count("✓ Answered and saved.") == 6
    assert shown(files["unanswered/hw.ipynb"].cells[-1]).count("○ Missing.") == 6
    assert "my_ridge: ✗" in shown(files["raises/hw.ipynb"].cells[-1])


def test_the_last_cell_says_what_is_out_of_date(marked, desk):
    notebook = desk.run_all(copy.deepcopy(marked[2]["right/hw.ipynb"]))
    desk.execute(DEF + "return 0")
    desk.execute("X, y, fold, lams = homework.data(2)\nlam_min = 0.01")
    desk.execute("X, y, lam = homework.data(3)\nlam_one_se = 'a name used again'")
    desk.run(status := notebook.cells[-1])
    outdated = [line.split(":")[0] for line in shown(status).splitlines() if "Out of date" in line]
    assert outdated == ["Problem 1, my_ridge", "Problem 2, lam_min"]


def test_a_mistyped_id_is_caught_and_gets_no_data(marked, desk):
    notebook = desk.run_all(filled(handout(marked[0]), {}, "rihgt"))
    assert "The class list has no id 'rihgt'" in shown(*notebook.cells)
    assert desk.execute("X is None")[0].data["text/plain"] == "True"
