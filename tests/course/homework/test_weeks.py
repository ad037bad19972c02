"""A homework over several weeks: late files, resubmissions, new exports and changing teams."""

import json
import os
import time
from pathlib import Path

import pytest

from regcore.course.homework.marking.outputs import Outputs
from regcore.course.homework.spreadsheet import split_rows
from tests.course.homework.instructor import (
    files_in,
    mark,
    mark_by_hand,
    pages,
    rows_by_hand,
    saved,
    text_file,
    totals,
    work,
    zipped,
)
from tests.course.homework.platforms import CANVAS, MOODLE, TEAMS

WRITTEN = "problem 1 written"
LAM_MAX = "problem 1 lam_max"
TEAM_A = "Team A_12_assignsubmission_file/hw.ipynb"
TEAM_B = "Team B_11_assignsubmission_file/hw.ipynb"
SECOND = "S Two_902_assignsubmission_file/hw.ipynb"
CORRECTED = CANVAS.replace("4.00,,80", "4.00,3.00,80")
SHEET = Path("course/marks/hw.csv")


@pytest.fixture(autouse=True)
def in_the_courses_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(course, files, *words, day=1):
    return mark(course, zipped(Path("all.zip"), files, day), *words)


def export(text, minutes_old=0):
    path = text_file(Path("export.csv"), text)
    if minutes_old:
        os.utime(path, (time.time() - 60 * minutes_old,) * 2)
    return ["--students", path]


def our_totals(course):
    rows, _ = split_rows((course / "marks" / "hw-points.csv").read_text(encoding="utf-8-sig"))
    return {row[0]: row[-2] for row in rows[1:] if row[-2]}


def test_an_export_serves_for_one_sheet(new):
    course = new("canvas")
    first = export(CANVAS, minutes_old=5)
    hand_in(course, {"a_101_1_hw.ipynb": work(course, 0)}, *first)
    hand_in(course, {"b_102_2_hw.ipynb": work(course, 1)}, *first)
    assert not SHEET.exists()
    mark(course, *export(CORRECTED))
    assert totals(course, "ID", "HW (8)") == {"102": "4"}


def test_an_older_export_does_not_hide_the_conflict_that_a_newer_one_showed(new):
    course = new("canvas")
    hand_in(course, {"a_101_1_hw.ipynb": work(course, 0)}, *export(CORRECTED, minutes_old=5))
    older = export(CANVAS, minutes_old=9)
    for _ in range(2):
        assert "no new sheet" in mark(course, *older)
        assert totals(course, "ID", "HW (8)") == {}


def test_the_first_sheet_needs_a_recent_export_too(new):
    course = new("canvas")
    hand_in(course, {"a_101_1_hw.ipynb": work(course, 0)}, *export(CANVAS, minutes_old=61))
    assert "download a fresh export" in mark(course)
    assert not SHEET.exists()


def test_a_sheet_stays_only_while_it_is_right(new, monkeypatch):
    course = new("canvas")
    files = {"a_101_1_hw.ipynb": work(course, 0)}
    hand_in(course, files, *export(CANVAS, minutes_old=9))
    assert "left as it was" in mark(course, "--column", "Quiz")
    assert totals(course, "ID", "HW (8)") == {"101": "4"}
    mark(course, *export(CORRECTED, minutes_old=5))
    assert not SHEET.exists()
    mark(course, *export(CANVAS))
    assert SHEET.exists()
    in_an_hour = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: in_an_hour)
    mark(course)
    assert not SHEET.exists()


def test_a_run_that_fails_does_not_use_up_the_export(new, monkeypatch):
    course = new("canvas")
    write = Outputs.write

    def locked(outputs, path, content):
        if path.name == "hw-feedback.zip":
            raise PermissionError(13, "Permission denied", str(path))
        write(outputs, path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Outputs, "write", locked)
        with pytest.raises(SystemExit):
            hand_in(course, {"a_101_1_hw.ipynb": work(course, 0)}, *export(CANVAS))
    mark(course)
    assert totals(course, "ID", "HW (8)") == {"101": "4"}


@pytest.mark.parametrize(
    "worksheet",
    [
        TEAMS.replace(TEAMS.splitlines(keepends=True)[1], ""),
        TEAMS.replace("Team A", "Team B", 1),
    ],
    ids=["left", "moved"],
)
def test_a_team_keeps_its_marks_without_the_member_whose_id_it_used(new, worksheet):
    course = new("teams")
    hand_in(course, {TEAM_A: work(course, 0, "Of A"), TEAM_B: work(course, 2, "Of B")})
    mark_by_hand(course, "11", WRITTEN, "2")
    mark_by_hand(course, "13", WRITTEN, "0.5")
    mark(course, *export(worksheet))
    moved = {"11": "4.5"} if "Participant 11" in worksheet else {}
    assert our_totals(course) == {"12": "6", "13": "4.5"} | moved
    assert len(rows_by_hand(course)) == 2


def test_a_team_gets_no_points_for_the_values_of_another(new):
    course = new("teams")
    hand_in(course, {TEAM_A: work(course, 0), TEAM_B: work(course, 0)})
    assert our_totals(course) == {"11": "4", "12": "4", "13": "0"}


def test_a_row_that_is_added_for_a_member_is_theirs_alone(new):
    course = new("teams")
    mark(course, *export(TEAMS.replace("Team B", "Team A")))
    hand_in(course, {TEAM_A: work(course, 0, "Ours")})
    mark_by_hand(course, "11", WRITTEN, "2")
    mark_by_hand(course, "13", WRITTEN, "1", "You were away.")
    mark(course)
    assert our_totals(course) == {"11": "6", "12": "6", "13": "5"}
    (page,) = pages(course).values()
    assert "total: 6 of 6" in page
    assert "You were away." not in page


def test_a_participant_keeps_their_file_under_a_new_name(new):
    course = new("moodle")
    hand_in(course, {SECOND: work(course, 1)}, *export(MOODLE.replace("S_Two", "S Married")))
    assert our_totals(course) == {"902": "4"}


def test_namesakes_are_no_team_where_the_worksheet_shows_no_address(new):
    course = new("none")
    rows = "".join(f"Participant {n},Kim Lee,Submitted,,6.00,Yes,-,-\n" for n in (1, 2))
    worksheet = export(f"Identifier,Name,Status,Grade,Maximum,Can change,Sent,Graded\n{rows}")
    hand_in(course, {"Kim Lee_2_assignsubmission_file/hw.ipynb": work(course, 0)}, *worksheet)
    assert our_totals(course) == {"2": "4"}


@pytest.mark.parametrize(
    ("first", "late", "expected"),
    [
        (["s01/hw"], ["s03/homework", "s04/homework"], ["s01", "s03", "s04"]),
        (["s01/hw"], ["s01/final"], ["s01"]),
        (["s01", "s02"], ["late/s01", "mail/s03"], ["s01", "s02", "s03"]),
    ],
)
def test_with_no_list_the_other_files_tell_a_folder_from_an_id(new, first, late, expected):
    course = new("none")
    hand_in(course, {f"{name}.ipynb": work(course, 0) for name in first})
    for name in late:
        mark(course, saved(Path(f"{name}.ipynb"), work(course, 0)))
    assert our_totals(course) == dict.fromkeys(expected, "4")


@pytest.mark.parametrize("days", [(1, 2, 3), (3, 1, 2)])
def test_going_back_to_an_earlier_file_counts(new, days):
    course = new("moodle")
    for day in days:
        hand_in(course, {SECOND: work(course, 1, wrong=day == 2)}, day=day)
    assert our_totals(course) == {"902": "4"}


def test_a_later_download_does_not_beat_a_file_that_came_by_mail(new):
    course = new("moodle")
    hand_in(course, {"s02.ipynb": work(course, 1)}, day=2)
    for day in (1, 3):
        hand_in(course, {SECOND: work(course, 1, wrong=True)}, day=day)
    assert our_totals(course) == {"902": "4"}


def test_a_damaged_resubmission_holds_the_total_but_an_attachment_does_not(new):
    course = new("canvas")
    files = {
        "a_101_1_hw.ipynb": work(course, 0, wrong=True),
        "a_101_5_hw-1.ipynb": json.dumps(work(course, 0))[:-200],
        "b_102_2_hw.ipynb": work(course, 1),
        "b_102_6_notes.pdf": "%PDF",
        "b_102_7_scratch.ipynb": {"cells": []},
    }
    assert "101 (One, S): The file is damaged." in hand_in(course, files)
    assert our_totals(course) == {"102": "4"}


@pytest.mark.parametrize("days", [(1, 2), (2, 1)])
def test_a_later_file_with_the_same_typed_id_is_nobodys_and_changes_no_mark(new, days):
    course = new("ids")
    for day in days:
        summary = hand_in(course, {f"day {day}.ipynb": work(course, 0, wrong=day == 2)}, day=day)
    assert "(1):\n  all/day 2.ipynb: It holds the id of s01" in summary
    assert our_totals(course) == {"s01": "4"}


@pytest.mark.parametrize(("part", "before", "after"), [("total", "1", "2"), (LAM_MAX, "3", "4")])
def test_a_resubmission_gets_a_new_row_for_what_was_overridden(new, part, before, after):
    course = new("ids")
    hand_in(course, {"s01.ipynb": work(course, 0, wrong=True)})
    mark_by_hand(course, "s01", part, "1")
    summary = hand_in(course, {"s01.ipynb": work(course, 0)}, day=2)
    mark(course)
    _, added = (row for row in rows_by_hand(course) if row["part"] == part)
    assert f"the row whose file is {added['file']}" in summary
    assert our_totals(course) == {"s01": before}
    mark_by_hand(course, "s01", part, "2")
    assert "earlier file" not in mark(course)
    assert our_totals(course) == {"s01": after}


def test_another_homeworks_zip_is_refused_whole_though_it_holds_a_file_of_this_one(new, templates):
    course = new("canvas")
    hand_in(course, {"b_102_2_hw.ipynb": work(course, 1, wrong=True)})
    before = files_in(course)
    other = work(templates / "none", 0)
    files = {"a_101_8_hw2.ipynb": other, "b_102_9_hw.ipynb": work(course, 1)}
    with pytest.raises(SystemExit):
        hand_in(course, files, *export(CORRECTED), day=2)
    assert files_in(course) == before


def test_a_grade_in_words_needs_brackets(new, capsys):
    course = new("ids")
    mark(course)
    mark_by_hand(course, "s01", "total", "[B+]")
    mark_by_hand(course, "s02", "total", "l")
    with pytest.raises(SystemExit):
        mark(course)
    assert "'l' are not a number" in capsys.readouterr().err
    mark_by_hand(course, "s02", "total", "ex")
    mark(course)
    assert totals(course) == {"s01": "B+", "s02": "EX", "s03": ""}


def test_an_answer_that_looks_like_a_date_is_written_as_text(new):
    course = new("ids")
    hand_in(course, {"s01.ipynb": work(course, 0, "1/2")})
    assert rows_by_hand(course)[0]["answer"] == "'1/2"
