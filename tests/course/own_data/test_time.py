"""Rows with a time are tested on the latest."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from regcore.course.explorers.your_own_data import analyze
from regcore.course.own_data.split import Splitter
from tests.course.own_data.files import answers, line, noted, read

ROW = np.arange(60)
SHUFFLED = np.random.default_rng(1).permutation(60)
WEEKS = pd.date_range("1999-07-03 21:00", periods=60, freq="7D")
MONTHS = pd.date_range("1997-01-01", periods=60, freq="MS")


def walks(n=200, seed=0, **columns):
    steps = np.random.default_rng(seed).normal(size=(n, 6))
    return pd.DataFrame(steps.cumsum(axis=0), columns=list("abcdey")).assign(**columns)


def stores(count, name="store"):
    """Each store has its own level, and a row for each of 30 weeks."""
    store = np.tile(np.arange(count), 30)
    frame = line(30 * count, week=np.repeat(WEEKS[:30], count), **{name: [f"s{n}" for n in store]})
    return frame.assign(y=frame["y"] + 50 * store)


TIMES = {
    "ISO": {"sold": WEEKS},
    "compact": {"sold": WEEKS.strftime("%Y%m%dT000000")},
    "eight digits": {"sold": WEEKS.strftime("%Y%m%d")},
    "zones": {"sold": [f"2024-01-01T12:00-{n // 6:02}:{n % 6}0" for n in ROW]},
    "day first": {"sold": WEEKS.strftime("%d/%m/%y")},
    "month first": {"sold": WEEKS.strftime("%m/%d/%Y %I:%M %p")},
    "dots": {"sold": WEEKS.strftime("%d.%m.%Y")},
    "words": {"sold": WEEKS.strftime("%A, %B %d, %Y")},
    "firsts of months": {"sold": MONTHS.strftime("%m/%d/%Y")},
    "a spreadsheet's months": {"sold": MONTHS.strftime("%b-%y")},
    "months": {"sold": MONTHS.strftime("%Y-%m")},
    "quarters": {"sold": [f"Q{1 + n % 4} {2000 + n // 4}" for n in ROW]},
    "date and hour": {
        "day": WEEKS[ROW // 12].date,
        "at": [f"{1 + (9 + n % 12) % 12}:30 {'am' if n % 12 < 2 else 'pm'}" for n in ROW],
    },
    "a visit and a birth": {"born": MONTHS[SHUFFLED] - pd.Timedelta(days=9000), "seen": WEEKS},
    "a start and an end": {"shipped": WEEKS + pd.to_timedelta(SHUFFLED, "D"), "ordered": WEEKS},
    "years": {"season": 1960 + ROW},
    "year and month": {"Month": MONTHS.month, "Year": MONTHS.year},
    "day numbers": {"Sale date": 40_000 + ROW**2},
    "Unix": {"ts": 1_700_000_000 + ROW**3},
    "a named counter": {"week": 1 + ROW},
}


@pytest.mark.parametrize("columns", TIMES.values(), ids=TIMES)
def test_the_time_is_found_in_a_shuffled_file(columns):
    assert_array_equal(read(line(**columns).iloc[SHUFFLED], "y").times, SHUFFLED)


DRAWN = np.random.default_rng(2).integers(1, 31, 60)
CURVE = np.sin(ROW / 10) + 0.1 * line()["x"]
NO_TIMES = {
    "a year that was drawn": {"built": 1950 + 2 * DRAWN},
    "a duration": {"time": DRAWN},
    "a day of the month": {"day": DRAWN},
    "a salary": {"salary": 40_000 + DRAWN**2},
    "dates in few rows": {"cancelled": WEEKS.where(ROW % 3 == 0)},
    "a smooth curve": {"dose": ROW / 10, "y": CURVE},
    "a sorted target": {"y": np.sort(line()["y"])},
    "sorted blocks": {"kind": ROW // 20, "y": line()["x"] + 20 * (ROW // 20)},
}


@pytest.mark.parametrize("columns", NO_TIMES.values(), ids=NO_TIMES)
def test_other_tables_are_split_at_random(columns):
    assert read(line(**columns), "y").times is None


def test_day_or_month_first_is_a_question_only_if_nothing_shows_it():
    frame = line(sold=[f"{1 + n % 12}/{1 + n // 12}/2024" for n in ROW])
    assert_array_equal(read(frame, "y").times, ROW)
    tables = answers(frame.iloc[SHUFFLED], "y", "day or the month")
    assert_array_equal(tables["The day"].times, SHUFFLED)
    assert_array_equal(tables["The month"].times, SHUFFLED % 12 * 5 + SHUFFLED // 12)


def test_rows_with_no_date_are_never_tested():
    table = read(line(sold=[*WEEKS[:58].date, "", "9999-12-31"]), "y")
    assert table.times[58:].tolist() == [0, 0]
    assert noted(table, "no time, 2 in all")


def test_the_user_can_name_the_time():
    frame = line(wave=ROW % 6, step=ROW // 6, kind=["a", "b"] * 30, late=1 * (ROW > 55))
    assert_array_equal(read(frame, "y", time=["Step", "wave"]).times, ROW)
    with pytest.raises(ValueError, match="no dates that can be read"):
        read(frame, "y", time="kind")
    with pytest.raises(ValueError, match="Too many rows have the same 'late'"):
        read(frame, "y", time="late")


CLUES = {
    "dates": pd.date_range("2022-01-01", periods=200),
    "a counter": range(200),
    "day numbers": 40_000 + np.random.default_rng(0).integers(1, 9, 200).cumsum(),
}


@pytest.mark.parametrize("clue", [*CLUES, "the order of the file"])
def test_unrelated_random_walks_do_not_beat_the_last_known_value(clue):
    frame = walks()
    if clue in CLUES:
        frame = frame.assign(k=CLUES[clue]).sample(frac=1, random_state=0)
    table = read(frame, "y")
    analysis = analyze(table)
    y = walks()["y"].to_numpy()
    assert_array_equal(np.sort(analysis.y_test), np.sort(y[160:]))
    assert analysis.last_value_error == pytest.approx(np.mean(np.diff(y)[159:] ** 2))
    assert "does not beat the last known value" in repr(analysis)
    assert analysis.test_error > 1.5 * analyze(replace(table, times=None)).test_error


def test_a_real_effect_beats_both_baselines_in_whatever_order_the_file_is_saved():
    frame = line(sold=WEEKS).assign(y=lambda f: f["y"] + 0.5 * line(seed=1)["x"])
    saved, shuffled = (analyze(read(rows, "y")) for rows in (frame, frame.iloc[SHUFFLED]))
    assert "not beat" not in repr(saved)
    for name, candidate in saved.candidates.items():
        assert_allclose(candidate.scores.errors, shuffled.candidates[name].scores.errors)


@pytest.mark.parametrize("name", ["store", "store_id"])
def test_every_split_trains_on_earlier_rows_of_other_groups(name):
    table = read(stores(12, name), "y")
    splitter = Splitter(table.y, table.groups, table.times, False)
    test = splitter.test()
    folds = splitter.folds(test.train)
    assert len(folds) == 5
    assert table.groups.max() + 1 == (12 if name == "store_id" else 360)
    for train, held_out in (test, *folds):
        assert table.times[train].max() < table.times[held_out].min()
        assert not set(table.groups[train]) & set(table.groups[held_out])
    assert {row for fold in folds for row in np.r_[fold]} <= set(test.train)


@pytest.mark.parametrize("name", ["store", "store_id"])
def test_the_last_known_value_is_that_of_the_same_store(name):
    assert analyze(read(stores(12, name), "y")).last_value_error == pytest.approx(8, rel=0.6)


def test_months_in_blocks_are_no_subjects():
    table = read(line(sold=WEEKS, period=[f"m{n // 5}" for n in ROW]), "y")
    assert_array_equal(table.groups, ROW)


def test_a_class_that_persists_is_predicted_by_the_last_one():
    y = ROW // 6 % 2
    analysis = analyze(read(line(sold=WEEKS).assign(y=y), "y"))
    assert 0.3 < analysis.last_value_error < 0.8 * analysis.baseline_error


def test_a_class_that_occurs_only_late_is_refused_with_the_way_out():
    with pytest.raises(ValueError, match=r"“1” hardly occurs before.*time=False"):
        analyze(read(line(sold=WEEKS).assign(y=1 * (ROW > 50)), "y"))


def test_with_three_dates_the_last_is_the_test_set():
    table = read(line(sold=WEEKS[ROW % 3]), "y")
    assert_array_equal(analyze(table).y_test, table.y[2::3])
