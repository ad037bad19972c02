"""Reading a class list, and finding its students in an earlier one."""

import pytest

from regcore.course.homework.class_list import class_list_from, enrol, read_class_list
from tests.course.homework.instructor import (
    text_file,
)
from tests.course.homework.platforms import CANVAS, MOODLE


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


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        ("kim@one.example", "kim@two.example", 2),
        ("id,login\n1,kim", "id,login\n2,kim", 2),
        (CANVAS, CANVAS.replace("103,0073", "104,0074"), 4),
        (MOODLE, MOODLE.replace("in90", "in80"), 3),
        ("s01\ns02\ns03", CANVAS, 3),
        ("s01\ns02\ns03", MOODLE, 3),
        (CANVAS, "71\n72\n73", 3),
    ],
)
def test_only_a_whole_id_or_address_is_the_same_student(before, after, count):
    students = []
    enrol(students, class_list_from(before))
    enrol(students, class_list_from(after))
    assert len(students) == count


def test_a_participants_number_is_not_taken_for_an_id():
    students = list(class_list_from("901").students.values())
    with pytest.raises(ValueError, match="cannot be told from"):
        enrol(students, class_list_from(MOODLE))
