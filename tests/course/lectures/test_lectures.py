"""Plans, the decks that they make, speaker notes, and what a handout holds."""

import re
from collections import Counter

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regcore.course import cli
from regcore.course.lectures.deck import assemble
from regcore.course.lectures.plan import SHIPPED, read_plan
from regcore.course.lectures.sections import slide_type, with_slide_type
from regcore.course.lectures.speaker_notes import BOLD, notes_for
from regcore.course.lessons import find_lesson
from regcore.course.live.session import Session
from tests.course.catalogue import EXPLORERS, NOTEBOOKS, ROOT

TEACHING = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
TALK = [
    ("notes", new_markdown_cell("Greet the room")),
    ("slide", new_markdown_cell("# A talk\n\nSee [lesson 06](06_ridge_regression.ipynb).")),
    ("skip", new_code_cell("data = ['hidden']")),
    ("slide", new_markdown_cell("## First\n\n```\n# no heading\n```\n\n## Second\n\nWords")),
    (None, new_code_cell("data.append('shown')")),
    ("notes", new_markdown_cell("Only for the speaker")),
    ("slide", new_markdown_cell("## Third")),
    (None, new_code_cell("data")),
]


@pytest.fixture
def plan(tmp_path, monkeypatch):
    """Writes a plan, beside a teacher's notebook."""
    monkeypatch.chdir(tmp_path)
    cells = [with_slide_type(cell, kind) for kind, cell in TALK]
    nbformat.write(new_notebook(cells=cells), "my talk.ipynb")

    def write(text):
        (tmp_path / "week.txt").write_text(text, encoding="utf-8")
        return "week.txt"

    return write


def slides(notebook):
    texts = []
    for cell in notebook.cells:
        texts += [""] * (slide_type(cell) == "slide")
        if slide_type(cell) not in ("skip", "notes"):
            texts[-1] += f"{cell.source}\n"
    return texts


def printed(cell):
    return "".join(out.get("text") or out.data["text/plain"] for out in cell.outputs)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_plan_fills_80_minutes_and_is_as_the_docs_say(name):
    plan, minutes = read_plan(name), Counter()
    for part in plan.parts:
        minutes[part.lesson] += part.minutes
    deck = assemble(plan)
    nbformat.validate(deck)
    count = len(slides(deck))
    assert minutes.total() == 80
    assert 36 <= count <= 45
    lessons = ", ".join(f"{lesson} ({time})" for lesson, time in minutes.items())
    assert f"/{name}.txt) | {plan.title} | {lessons} | {count} |" in TEACHING
    assert "**Next:**" not in "".join(slides(deck))


def test_the_plan_in_the_docs_works(plan):
    deck = assemble(read_plan(plan(re.search(r"```text\n(.*?)```", TEACHING, re.DOTALL)[1])))
    assert slides(deck)[0].startswith("# Ridge in twenty minutes")
    assert "Minutes 10 to 20 of the lecture." in [cell.source for cell in deck.cells]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# Title\n\n06 5 Wieght decay", "line 3: .* the nearest are 'Weight decay', "),
        ("06 5 closed form", "the nearest are 'Deriving the closed form', "),
        ("06 5 Exercises", "no slides under the heading 'Exercises'"),
        ("06 Weight decay", "line 1: write a lesson, minutes and a heading"),
        ("99 5 Weight decay", "line 1: there is no lesson '99'"),
        ("gone.ipynb 5", "no file gone.ipynb"),
        ("my talk.ipynb 5 no heading", "no slides under the heading"),
        ("# Title", "lists no section"),
        ("", "lists no section"),
    ],
)
def test_a_mistake_in_a_plan_is_named(plan, text, message):
    with pytest.raises(ValueError, match=message):
        read_plan(plan(text))


@pytest.mark.parametrize(
    ("headings", "starts"),
    [
        (["First", "Second"], ["## First"]),
        (["Second", "First"], ["## Second", "## First"]),
        ([""], ["# A talk", "## First", "## Third"]),
    ],
)
def test_a_heading_inside_a_cell_starts_a_slide_only_when_it_must(plan, headings, starts):
    deck = assemble(read_plan(plan("\n".join(f"my talk.ipynb 1 {h}" for h in headings))))
    assert [slide.splitlines()[0] for slide in slides(deck)[1:]] == starts
    assert not re.search("Greet|speaker", "".join(slides(deck)))
    assert "Only for the speaker" in [cell.source for cell in deck.cells]


def test_each_cell_has_its_own_lessons_variables_also_when_run_again(plan):
    sections = [
        "13 1 Standardization",
        "my talk.ipynb 1 Third",
        "14 1 Surrogate losses",
        "13 1 Features have different scales",
        "03 1 Overfitting and underfitting",
    ]
    deck = assemble(read_plan(plan("\n".join(sections))))
    shown = [c for c in deck.cells if c.cell_type == "code" and slide_type(c) != "skip"]
    again = [new_code_cell(cell.source) for cell in reversed(shown)]
    deck.cells += again
    NotebookClient(deck).execute()
    lessons = [cell for n in (3, 13, 14) for cell in nbformat.read(NOTEBOOKS[n], 4).cells]
    expected = {cell.source: printed(cell) for cell in lessons if cell.cell_type == "code"}
    expected["data"] = "['hidden', 'shown']"
    assert len(shown) >= len(sections)
    for cell in shown + again:
        assert printed(cell) == expected[cell.source.partition("\n")[2]] != ""


def test_a_deck_follows_its_plan_until_someone_edits_it(plan, tmp_path, monkeypatch, capsys):
    opened, deck = [], tmp_path / "mine" / "week.ipynb"
    monkeypatch.setattr(cli, "_open", lambda notebook, *_: opened.append(notebook.resolve()))

    def present(text):
        cli.main(["present", "--plan", plan(text), "mine"])
        assert opened.pop() == deck
        return deck.read_text(encoding="utf-8")

    assert "## Weight decay" in present("06 5 Weight decay")
    edited = present("09 5 The lasso").replace("## The lasso", "## My lasso")
    assert "## My lasso" in edited
    deck.write_text(edited, encoding="utf-8")
    assert present("09 5 The lasso") == edited
    assert "as you edited it" not in capsys.readouterr().out
    assert present("06 5 Weight decay") == edited
    assert "as you edited it" in capsys.readouterr().out
    for theirs in ("not a notebook", nbformat.writes(new_notebook())):
        deck.write_text(theirs, encoding="utf-8")
        with pytest.raises(SystemExit):
            present("06 5 Weight decay")
        assert deck.read_text(encoding="utf-8") == theirs


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_figure_has_notes_that_name_only_its_own_controls(name):
    lesson, function = name.split(".")
    note, explorer = find_lesson(lesson).notes[function], EXPLORERS[name]()
    session = Session(explorer, lambda: None)
    controls = explorer.controls.values()
    names = {part.label for part in (*controls, *session.buttons(), *session.tools())}
    names |= {option for control in controls for option in getattr(control, "options", ())}
    assert set(BOLD.findall(" ".join(note.values()))) <= names
    assert bool(BOLD.search(note["press"])) == bool(controls)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_note_is_whole_and_reaches_a_cell_of_its_lesson(path):
    code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    found = list(notes_for(code))
    for note in find_lesson(path.stem).notes.values():
        assert note in found
        assert sorted(key for key, text in note.items() if text) == ["ask", "press", "see"]


def test_notes_follow_the_lesson_that_a_cell_names(plan):
    sections = (
        "06 1 What λ does to the fit\n09 1 The regularization path\n06 1 Ridge on a polynomial"
    )
    deck = assemble(read_plan(plan(sections)))
    found = notes_for([cell.source for cell in deck.cells if cell.cell_type == "code"])
    ridge, lasso = find_lesson("06").notes, find_lesson("09").notes
    assert [*filter(None, found)] == [ridge["shrinkage"], lasso["two_paths"], ridge["ten_points"]]


@pytest.mark.parametrize("source", [*NOTEBOOKS, *SHIPPED], ids=lambda s: getattr(s, "stem", s))
def test_a_slide_that_says_to_press_a_button_is_next_to_a_figure(source):
    deck = assemble(read_plan(source)) if source in SHIPPED else nbformat.read(source, 4)
    texts = slides(deck)
    for number, text in enumerate(texts):
        if re.search(r"(?i)\b(press|select|tick|choose) \*\*", text):
            assert "explore." in "".join(texts[max(number - 1, 0) : number + 2]), text


def test_a_handout_has_the_slides_and_only_the_lecturers_copy_has_the_notes(plan, tmp_path):
    name, file = plan("my talk.ipynb 5\n03 5 Which model generalizes best?"), tmp_path / "out.html"
    for flags in ([], ["--notes"]):
        cli.main(["handout", name, str(file), *flags])
        page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
        text = page.body.text
        assert "['hidden', 'shown']" in text
        assert not re.search(r"data = \['hidden|%%lesson|explore\.", text)
        assert [b.text for b in page.select("figcaption b")] == ["Guess.", "Answer."]
        assert page.select("a") == []
        for note in ("Only for the speaker", "Minutes 5 to 10", "Answer, and then New sample"):
            assert (note in text) == bool(flags)


@pytest.mark.parametrize(
    ("name", "message"),
    [("mine.html", "not an earlier handout"), ("new.html", "ZeroDivisionError")],
)
def test_a_handout_that_fails_changes_nothing(tmp_path, capsys, name, message):
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), tmp_path / "talk.ipynb")
    (tmp_path / "mine.html").write_text("mine", encoding="utf-8")
    with pytest.raises(SystemExit):
        cli.main(["handout", str(tmp_path / "talk.ipynb"), str(tmp_path / name)])
    assert message in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.glob("*.html")] == ["mine"]
