"""Times, subjects and codes are told from ordinary columns by their values, under any name."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from regcore.course.explorers.your_own_data import analyze
from tests.course.own_data.files import answers, line, read

ROW = np.arange(200)
SHUFFLED = np.random.default_rng(1).permutation(200)
DAYS = pd.date_range("2021-01-01", periods=200)
MONTHS = pd.date_range("2001-01-01", periods=200, freq="MS")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def walk(rng, **columns):
    return line(200, y=rng.normal(size=200).cumsum().round(2), **columns)


def visits(rng, ids):
    """Thirty people with three traits each, in unequal numbers of rows, and whose each row is."""
    person = rng.integers(0, 30, 200)
    traits = pd.DataFrame(rng.integers(100, 9000, (30, 3))[person], columns=list("abc"))
    frame = traits.join(line(200)).assign(y=lambda f: f["y"] + 5 * rng.normal(size=30)[person])
    frame.insert(0, "k", np.asarray(ids)[person])
    return frame, person


# Subjects

EFFECTS = {
    "a line": lambda dose, x: 6 * dose,
    "a curve": lambda dose, x: (dose - 6.5) ** 2,
    "hidden by another": lambda dose, x: 0.3 * dose + 30 * x,
}


@pytest.mark.parametrize("effect", EFFECTS.values(), ids=EFFECTS)
def test_blocks_from_1_that_the_target_follows_are_a_question_and_other_doses_are_not(rng, effect):
    frame = line(120, dose=1 + ROW[:120] // 10)
    frame["y"] = effect(frame["dose"], frame["x"]) + rng.normal(size=120)
    with pytest.raises(ValueError, match="'dose' counts from 1"):
        read(frame, "y")
    assert read(frame, "y", roles={"dose": "subject"}).groups.max() == 11
    assert read(frame.assign(dose=5 * frame["dose"]), "y").names == ("x", "dose")
    table = read(frame, "y", roles={"dose": "number"})
    assert table.names == ("x", "dose")
    assert_array_equal(table.groups, ROW[:120])
    assert table.times is None


@pytest.mark.parametrize("spread", [0, 1])
def test_ids_that_were_given_out_by_class_are_still_subjects(rng, spread):
    person = ROW // 10
    noise = rng.normal(size=20)[person] + 0.3 * rng.normal(size=200)
    table = read(line(200, k=1 + person, y=3 * (person >= 10) + spread * noise), "y")
    assert_array_equal(table.groups, person)


IDS = {
    "from 1": 1 + ROW,
    "irregular": 104_000 + ROW**2,
    "labels": [f"{n}th" if n % 2 else f"no. {n}" for n in ROW],
}


@pytest.mark.parametrize("ids", IDS.values(), ids=IDS)
def test_a_subject_shows_by_the_columns_that_stay_the_same_with_it(rng, ids):
    frame, person = visits(rng, ids)
    table = read(frame, "y")
    assert table.names == ("a", "b", "c", "x")
    assert_array_equal(table.groups, pd.factorize(person)[0])
    assert read(frame, "y", roles={"k": "categories"}).subjects == ()


def test_a_subject_shows_by_its_own_level_of_the_target(rng):
    frame, _ = visits(rng, IDS["irregular"])
    assert read(frame[["k", "x", "y"]], "y").subjects == ("k",)


def test_columns_that_are_computed_from_a_number_make_it_no_subject(rng):
    age = rng.integers(18, 50, 200)
    assert read(line(200, age=age, square=age**2, log=np.log(age)), "y").subjects == ()


def test_the_verdict_claims_only_what_was_kept_apart():
    assert "has the same “patient”" in repr(analyze(read(line(patient=ROW[:60] // 3), "y")))
    verdict = repr(analyze(read(pd.concat([line(), line()[:2]]), "y")))
    assert "Rows that repeat each other" in verdict
    assert "No test row" not in verdict


# Times


def test_of_two_dates_the_one_along_which_the_target_is_smooth_is_the_time(rng):
    frame = walk(rng, since=DAYS - pd.to_timedelta(rng.integers(0, 1500, 200), "D"), on=DAYS)
    assert_array_equal(read(frame.iloc[SHUFFLED], "y").times, SHUFFLED)
    assert_array_equal(read(frame.drop(columns="on"), "y").times, ROW)


WRITTEN = {
    "year and name": MONTHS.strftime("%Y %b"),
    "year M month": MONTHS.strftime("%YM%m"),
    "day and name": DAYS.strftime("%d-%b"),
    "fiscal": [f"{year}-{(year + 1) % 100:02}" for year in 1830 + ROW],
    "seasons": [f"{year}/{year + 1}" for year in 1830 + ROW],
}


@pytest.mark.parametrize("cells", WRITTEN.values(), ids=WRITTEN)
def test_more_ways_to_write_a_date(cells):
    assert_array_equal(read(line(200, k=cells).iloc[SHUFFLED], "y").times, SHUFFLED)


def test_the_target_wanders_along_a_time_with_irregular_steps(rng):
    frame = walk(rng, k=rng.exponential(2, 200).cumsum())
    assert_array_equal(read(frame.iloc[SHUFFLED], "y").times, SHUFFLED)


@pytest.mark.parametrize("pattern", ["{}", "Round {}"])
def test_a_period_that_several_stores_share_is_a_time_and_no_subject(rng, pattern):
    y = rng.normal(size=(50, 4)).cumsum(axis=0).ravel()
    periods = [pattern.format(1 + n // 4) for n in ROW]
    table = read(line(200, k=periods, store=list("ABCD") * 50, y=y), "y")
    assert_array_equal(table.times, ROW // 4)
    assert_array_equal(table.groups, ROW)


def test_stores_one_after_another_are_ordered_by_their_dates_and_not_by_the_file(rng):
    y = rng.normal(size=200).cumsum()
    table = read(line(200, on=DAYS[ROW % 5], store=500 + ROW // 5, y=y), "y")
    assert_array_equal(table.times, ROW % 5)


@pytest.mark.parametrize("noise", [0, 0.01, 0.3])
@pytest.mark.parametrize("curve", [np.sin, np.sign, np.square])
def test_a_feature_that_predicts_well_is_no_time(rng, curve, noise):
    frame = line(200)
    y = curve(3 * frame["x"]) + noise * rng.normal(size=200)
    assert read(frame.assign(y=y), "y").times is None


def test_billions_are_no_unix_times(rng):
    assert read(line(revenue=rng.integers(1.1e9, 2e9, 60)), "y").times is None


# Codes


@pytest.mark.parametrize(
    ("code", "strays"), [(-200, [-250]), (999, [1985]), (999, [450, 1985]), (999, [-5000])]
)
def test_stray_values_do_not_hide_a_code(rng, code, strays):
    values = np.r_[strays, [code] * 17, rng.integers(18, 80, 183 - len(strays))]
    table = answers(line(200, v=values), "y", f"{code} lies outside")["The value is missing"]
    assert_array_equal(table.missing[:, 1], values == code)


def test_a_code_shows_by_repeating_where_other_values_do_not(rng):
    balance = np.r_[[-999] * 17, rng.normal(300, 250, 183).round()]
    assert_array_equal(read(line(200, v=balance), "y").missing[:, 1], ROW < 17)


def test_five_digits_that_repeat_are_postal_codes_unless_they_are_round():
    codes = read(line(k=[98001, 98103, 98115, 10001, 60614] * 12), "y")
    assert codes.names[1:] == ("k=10001", "k=60614", "k=98001", "k=98103", "k=98115")
    assert read(line(k=[19999, 24995, 31500, 27990] * 15), "y").names == ("x", "k")


@pytest.mark.parametrize("name", ["postal", "zip5", "ZIP/Postal"])
def test_many_postal_codes_are_no_amounts(rng, name):
    assert name not in read(line(200, **{name: rng.integers(98001, 98041, 200)}), "y").names
