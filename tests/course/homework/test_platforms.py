"""The zips and sheets of Canvas and Moodle, marking again, and marks given by hand."""

import shutil
import zipfile

import pytest
from nbformat.v4 import new_markdown_cell

from regcore.course.cli import main
from regcore.course.homework.class_list import read_class_list
from regcore.course.homework.marking import submissions
from tests.course.homework.instructor import (
    cell,
    handout,
    mark,
    mark_by_hand,
    packed_in,
    pages,
    right_values,
    rows_of,
    set_homework,
    text_file,
    totals,
    zipped,
)
from tests.course.homework.student import filled

pytestmark = pytest.mark.slow

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),HW (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,6.00,(read only)
"One, S",101,0071,s01,A,4.00,,80
=2+2,102,0072,s02,A,EX,,
"Three, S",103,0073,s03,A,,,
"""
MOODLE = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet
Teilnehmer/in901,学生 一,s01@example.org,Abgegeben,,"100,00",Ja,"Montag, 4. Januar",-
Teilnehmer/in902,S_Two,s02@example.org,Abgegeben,,"100,00",Ja,"Montag, 4. Januar",-
Teilnehmer/in903,S Three,s03@example.org,Keine Abgabe,,"100,00",Ja,-,-
"""
LISTS = {"canvas": CANVAS, "moodle": MOODLE, "ids": "s01\ns02\ns03\n", "none": ""}
WRITTEN = "problem-1-written"


@pytest.fixture(scope="module")
def templates(tmp_path_factory):
    root = tmp_path_factory.mktemp("platforms")
    for name, text in LISTS.items():
        students = ["--students", text_file(root / f"{name}.csv", text)] if text else []
        set_homework(root / name, "09.a", *students)
    return root


@pytest.fixture
def new(templates, tmp_path):
    return lambda name: shutil.copytree(templates / name, tmp_path / "course")


def work(course, seat, text=None, wrong=False):
    """Right literals earn 4 points of 6, and the `text` can earn the other 2."""
    personal = bool(packed_in(blank := handout(course))["seats"])
    answers = {"1-answer": right_values(course, seat, 1) + ("\nlam_max = -1" if wrong else "")}
    if text:
        answers["1-written-answer"] = text
    return filled(blank, answers, f"s0{seat + 1}" if personal else None)


def canvas_totals(course):
    return totals(course, "ID", "HW (8)")


def test_canvas_gets_its_own_sheet_back_and_feedback_under_its_names(new, tmp_path):
    course = new("canvas")
    files = {
        "ones_101_5001_hw-1.ipynb": work(course, 0),
        "ones_101_5002_notes.pdf": b"%PDF",
        "22_LATE_102_5003_s01_12_34_copy.txt": work(course, 1, wrong=True),
        "threes_103_text.html": "<p>Sorry</p>",
        "other_999_5004_hw.ipynb": work(course, 2),
    }
    export = text_file(tmp_path / "export.csv", CANVAS)
    summary = mark(course, zipped(tmp_path / "s.zip", files), "--students", export)
    assert canvas_totals(course) == {"101": "4", "102": "2", "103": ""}
    assert totals(course, "ID", "Quiz (7)") == {"101": "4.00", "102": "EX", "103": ""}
    assert totals(course, "ID", "Student")["102"] == "'=2+2"
    assert "103 (Three, S): The file is not a notebook." in summary
    assert "other_999_5004_hw.ipynb: This student is not in the class list." in summary
    assert {"ones_101_5001_hw-feedback.html", "22_LATE_102_5003_hw-feedback.html"} < {
        *pages(course)
    }
    mark(course)
    assert canvas_totals(course)["101"] == "4"
    assert "Quiz (7)" not in rows_of(course)[0], "the stored export's marks may be out of date"


def test_anonymous_files_go_by_the_id_in_them_which_only_one_may_claim(new, tmp_path):
    course = new("canvas")
    files = {
        f"anon_aB3d{n}_500{n}_hw.ipynb": work(course, seat) for n, seat in enumerate([0, 1, 1])
    }
    summary = mark(course, zipped(tmp_path / "s.zip", files))
    assert canvas_totals(course) == {"101": "4", "102": "", "103": ""}
    assert summary.count("Another file belongs to 102") == 2
    assert list(pages(course)) == ["anon_aB3d0_5000_hw-feedback.html"]


def test_moodle_in_another_language_and_zipped_again_on_a_mac(new, tmp_path):
    course = new("moodle")
    first = "学生 一_901_assignsubmission_file/"
    files = {
        f"all/{'#' * 10}_901_assignsubmission_file/hw.ipynb": work(course, 0),
        "all/S Two_902_assignsubmission_file_hw.ipynb": work(course, 1, wrong=True),
        "__MACOSX/all/._S Two_902_assignsubmission_file_hw.ipynb": b"\0",
        "all/.DS_Store": b"\0",
    }
    path = zipped(tmp_path / "s.zip", files)
    path.write_bytes(path.read_bytes().replace(b"#" * 10, "学生 一".encode()))  # UTF-8, unflagged
    assert "scaled from 6 points to Moodle's 100" in mark(course, path)
    assert [row["Bewertung"] for row in rows_of(course)] == ["66.67", "33.33", ""]
    assert rows_of(course)[2]["Bewertet"] == "-"
    flat = "S Two_902_assignsubmission_file_"
    assert list(pages(course)) == [f"{first}hw-feedback.html", f"{flat}hw-feedback.html"]


@pytest.mark.parametrize(
    ("paths", "ids"),
    [
        (["s01.ipynb", "s02.ipynb", "list.csv"], ["s01", "s02"]),
        (["all/s01/hw/hw.ipynb", "all/s02/hw/mine.ipynb"], ["s01", "s02"]),
        (["s01/hw/hw-1.ipynb"], ["s01"]),
        (["=s 1.ipynb", "two_102_7_hw.ipynb"], ["_s_1", "102"]),
    ],
)
def test_with_no_class_list_the_names_in_a_folder_give_the_ids(new, tmp_path, paths, ids):
    course = new("none")
    with zipfile.ZipFile(zipped(tmp_path / "z", dict.fromkeys(paths, work(course, 0)))) as archive:
        archive.extractall(tmp_path / "folder")
    mark(course, tmp_path / "folder")
    assert totals(course) == dict.fromkeys(ids, "4")


def test_a_list_can_be_given_only_when_marking(new, tmp_path):
    course = new("none")
    mark(course, zipped(tmp_path / "s.zip", {"ones_101_1_hw.ipynb": work(course, 0)}))
    export = text_file(tmp_path / "e.csv", CANVAS.replace("HW (8)", "Week 3 (8)"))
    mark(course, "--students", export, "--column", "Week 3")
    mark(course, "--students", export)
    assert totals(course, "ID", "Week 3 (8)") == {"101": "4", "102": "", "103": ""}


def test_two_different_notebooks_of_one_student_get_no_mark(new, tmp_path):
    course = new("ids")
    files = {"s01/a.ipynb": work(course, 0), "s01/b.ipynb": work(course, 0, wrong=True)}
    files |= {"s02/a.ipynb": handout(course), "s02/b.ipynb": work(course, 1)}
    assert "s01: The file was handed in several times" in mark(
        course, zipped(tmp_path / "z", files)
    )
    assert totals(course) == {"s01": "", "s02": "4", "s03": ""}


def test_a_written_part_holds_the_total_until_it_is_marked_and_that_mark_stays(new, tmp_path):
    course = new("ids")
    elsewhere = work(course, 1)
    elsewhere.cells.insert(0, new_markdown_cell("My answer is up here."))
    files = {"s01.ipynb": work(course, 0, "<b>Because</b> $x$"), "s02.ipynb": elsewhere}
    assert "in Formgrader and run this again (2):\n  s01, s02" in mark(
        course, zipped(tmp_path / "a", files)
    )
    assert totals(course) == {"s01": "", "s02": "", "s03": ""}
    mark_by_hand(course, "s01", WRITTEN, 1.5, "Say <why>.")
    mark(course, zipped(tmp_path / "late", {"s03.ipynb": work(course, 2)}))
    assert totals(course) == {"s01": "5.5", "s02": "", "s03": "4"}
    page = pages(course)["s01_hw-feedback.html"]
    for text in ("&lt;b&gt;Because&lt;/b&gt; $x$", "Say &lt;why&gt;.", "The absolute correlation"):
        assert text in page
    again = zipped(tmp_path / "b", {"s01.ipynb": work(course, 0, "A new answer", wrong=True)})
    assert "s01: Your mark for problem-1-written is kept, but" in mark(course, again)
    assert "s01: A later file was marked" in mark(course, tmp_path / "a")
    assert totals(course)["s01"] == "3.5"


def test_a_written_answer_whose_cell_is_gone_is_not_a_zero(new, tmp_path):
    notebook = work(course := new("ids"), 0)
    notebook.cells.remove(cell(notebook, "1-written-answer"))
    mark(course, zipped(tmp_path / "z", {"s01.ipynb": notebook}))
    assert totals(course)["s01"] == ""


def test_a_total_typed_into_the_sheet_stays_until_its_cell_is_emptied(new, tmp_path):
    course = new("ids")
    files = zipped(tmp_path / "z", {"s01.ipynb": work(course, 0), "s02.ipynb": work(course, 1)})
    mark(course, files)
    edited = "\ufeffid;total;my notes\r\ns01;4,5;asked me\r\ns02;4,00;\r\ns03;EX;\r\n"
    text_file(course / "marks" / "hw.csv", edited)
    for _ in range(2):
        assert "s01: 4,5, where marking gives 4" in mark(course, files)
        assert totals(course) == {"s01": "4,5", "s02": "4", "s03": "EX"}
    assert (course / "marks" / "hw-edited-1.csv").read_bytes() == edited.encode()
    text_file(course / "marks" / "hw.csv", "id,total\ns01,\n")
    mark(course)
    assert totals(course) == {"s01": "4", "s02": "4", "s03": "EX"}


def test_a_total_changed_on_the_platform_stays_but_an_imported_one_is_renewed(new, tmp_path):
    course = new("canvas")
    files = {"a_101_1_hw.ipynb": work(course, 0, wrong=True), "b_102_2_hw.ipynb": work(course, 1)}
    mark(course, zipped(tmp_path / "z", files))
    export = CANVAS.replace("4.00,,80", "4.00,2.00,80").replace("EX,,", "EX,3.00,")
    files["a_101_1_hw.ipynb"] = work(course, 0)
    for _ in range(2):
        mark(course, zipped(tmp_path / "z", files), "--students", text_file(tmp_path / "e", export))
        assert canvas_totals(course) == {"101": "4", "102": "3.00", "103": ""}


def test_a_student_who_joins_late_gets_new_data_and_the_others_keep_theirs(new, tmp_path, desk):
    course = new("ids")
    early = work(course, 0)
    before = packed_in(handout(course))
    main(["homework", str(course), "--students", str(text_file(tmp_path / "late", "s04\ns02"))])
    after = packed_in(handout(course))
    assert before["seats"].items() < after["seats"].items()
    assert sorted(after["seats"].values()) == [0, 1, 2, 3]
    late = desk.run_all(work(course, 3))
    mark(course, zipped(tmp_path / "z", {"s01.ipynb": early, "s04.ipynb": late}))
    assert totals(course) == {"s01": "4", "s02": "", "s03": "", "s04": "4"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../s01.ipynb": ""}, "leaves its folder"),
        ({"/s01.ipynb": ""}, "leaves its folder"),
        ({"C:\\s01.ipynb": ""}, "leaves its folder"),
        ({"big": " " * 1001}, "holds more than"),
        ({".DS_Store": ""}, "no submission"),
        (None, "not a whole zip"),
    ],
)
def test_a_bad_zip_is_refused_and_nothing_is_written(
    new, tmp_path, files, message, monkeypatch, capsys
):
    monkeypatch.setattr(submissions, "MOST_BYTES", 1000)
    course = new("ids")
    path = tmp_path / "z.zip"
    with pytest.raises(SystemExit):
        mark(course, zipped(path, files) if files else text_file(path, "PK"))
    assert message in capsys.readouterr().err
    assert not (course / "marks").exists()


@pytest.mark.parametrize(
    "content",
    [
        CANVAS.encode("utf-8-sig"),
        CANVAS.replace(",", ";").replace("; S", ", S").replace(".", ",").encode("cp1252"),
        CANVAS.replace(",", "\t").encode("utf-16"),
        f"Autumn term\n\n{CANVAS}\n,,,\n".replace("\n", "\r\n").encode(),
        b"LastName,FirstName,ID,SIS Login ID,Section\nA,B,101,s01,A\nA,B,102,s02,A\nA,B,103,s03,A",
        MOODLE.encode("utf-8-sig"),
        b"Student ID\r\nS01\r\n s02 \r\n\r\ns03",
        b"name;login\nA, B;s01\nC, D;s02\nE;s03",
    ],
)
def test_a_class_list_is_read_as_people_save_it(tmp_path, content):
    (path := tmp_path / "list.csv").write_bytes(content)
    students = read_class_list(path).students.values()
    assert [[i for i in s.logins if len(i) == 3 and "s" in i] for s in students] == [
        ["s01"],
        ["s02"],
        ["s03"],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no student"),
        ("s01\nS01", "twice"),
        ("Email address,Identifier,Maximum Grade\ns01@example.org,Participant 1,9", "Moodle's"),
        ("s01,A\ns02,B", "none with the title `id`"),
        ("s01\n../s02", "is not an id"),
        (CANVAS.replace("0071", "1.23E+11"), "rounded an id"),
        ("PK\3\4\0\0\0x", "Save it as CSV"),
    ],
)
def test_an_unclear_class_list_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read_class_list(text_file(tmp_path / "list.csv", text))
