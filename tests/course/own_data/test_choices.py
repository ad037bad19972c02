"""What is used by default, what is a question, and how an argument changes either."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from regcore.course.own_data.split import Splitter
from tests.course.own_data.files import answers, line, noted, read, reading

ROW = np.arange(60)
SHUFFLED = np.random.default_rng(1).permutation(60)
AMOUNTS = np.random.default_rng(2).integers(20, 70, 60)


def role(name, values):
    return reading(line(len(values), **{name: values}), "y").variables[-1].role


def with_cells(cells, others=AMOUNTS):
    return line(v=[*cells, *map(str, others[len(cells) :])])


# Roles


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("patient_id", [f"P{n % 20}" for n in ROW], "subject"),
        ("Subject", ROW // 4, "subject"),
        ("USUBJID", 7000 + ROW // 2, "subject"),
        ("name", [f"person {n % 50}" for n in ROW], "subject"),
        ("PassengerId", SHUFFLED * 17, "ignored"),
        ("Order", 1001 + ROW, "ignored"),
        ("ticket", 1 + SHUFFLED, "ignored"),
        ("countdown", 60 - ROW, "ignored"),
        ("Chick", 1 + ROW // 5, "subject"),
        ("plant", 101 + ROW % 20, "subject"),
        ("country", [f"c{n % 20}" for n in ROW], "subject"),
        ("v", [f"{n} {'ha' if n % 2 else 'ac'}" for n in ROW], "ignored"),
        ("area", ["02134", "10001", "60614"] * 20, "categories"),
        ("zip_code", 55_001 + 7 * (AMOUNTS % 6), "categories"),
        ("lines of code", AMOUNTS * 17, "number"),
        ("opening_day_sales", 30_000 + AMOUNTS * 99, "number"),
        ("index", SHUFFLED * 17, "number"),
        ("salary", 45_000 + AMOUNTS, "number"),
        ("season", 1960 + ROW, "number"),
        ("month", 1 + ROW // 5, "number"),
        ("age", 18 + ROW, "number"),
        ("sold", 20240101 + ROW % 28, "ignored"),
        ("remark", ["none"] * 20 + [f"text {n}" for n in range(40)], "ignored"),
        ("Store ID", ROW % 3, "categories"),
        ("Name", ["oak", "ash"] * 30, "categories"),
        ("patient", ROW % 2, "number"),
        ("acid", AMOUNTS, "number"),
        ("Sales to date", AMOUNTS * 500, "number"),
        ("dose", 10 * ROW, "number"),
        ("visit", 1 + ROW % 12, "number"),
    ],
)
def test_a_default_role(name, values, expected):
    assert role(name, values) == expected


def test_an_id_with_gaps_is_a_question_only_in_a_table_sorted_by_the_target():
    frame = line(ref=np.cumsum(AMOUNTS))
    assert read(frame, "y").names == ("x", "ref")
    tables = answers(frame.assign(y=np.sort(frame["y"])), "y", "both in order")
    assert tables["Ignore it"].names == ("x",)
    with pytest.raises(ValueError, match="both in order"):
        read(frame.assign(y=np.repeat(["oak", "ash", "elm"], 20)), "y", positive="ash")


def test_a_counter_or_a_date_that_is_the_only_other_column_is_the_feature():
    assert_array_equal(read(line(x=1 + ROW), "y").X[:, 0], 1 + ROW)
    assert_array_equal(
        read(line(x=np.datetime64("1970-01-01") + ROW.astype("m8[D]")), "y").X[:, 0], ROW
    )


def test_any_role_can_be_given_under_any_letter_case():
    frame = line(Order=1001 + ROW, floor=ROW % 3, room=ROW // 3)
    roles = {"order": "number", "floor": "categories", "room": "subject", "X": "ignored"}
    table = read(frame, "y", roles=roles)
    assert table.names == ("Order", "floor=0", "floor=1", "floor=2")
    assert_array_equal(table.groups, ROW // 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"roles": {"z": "number"}}, "No column is called 'z'"),
        ({"roles": {"x": "numeric"}}, "'numeric' is not a role"),
        ({"roles": {"y": "ignored"}}, "is the target"),
        ({"missing": [-999]}, "dictionary, as in missing="),
        ({"missing": {"x": [-999]}}, "dictionary, as in missing="),
        ({"keep_rows": {1: False}}, "no row of the table"),
        ({"decimal": ";"}, "decimal must be"),
        ({"sheet": "Data"}, "no sheets"),
        ({"time": 3}, "time must be"),
        ({"time": "y"}, "is the target"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        read(line(), "y", **arguments)


# Subjects and copies


def test_labels_with_a_few_rows_each_are_subjects_unless_together_they_link_most_rows():
    frame = line(200, town=[f"t{n % 40}" for n in range(200)])
    assert_array_equal(read(frame, "y").groups, np.arange(200) % 40)
    table = read(frame.assign(maker=[f"m{n % 21}" for n in range(200)]), "y")
    assert_array_equal(table.groups, np.arange(200) % 40)
    assert table.X.shape == (200, 1 + 21)


def test_too_few_subjects_are_a_question():
    tables = answers(line(patient=ROW % 4), "y", "too few for a test on new subjects")
    assert [table.X.shape[1] for table in tables.values()] == [5, 1]


def test_nested_subjects_are_joined_and_crossed_ones_are_a_question():
    assert_array_equal(read(line(patient=ROW // 2, family_id=ROW // 4), "y").groups, ROW // 4)
    tables = answers(line(user=ROW // 5, film_id=ROW % 11), "y", "Which is the subject")
    assert_array_equal(tables["film_id"].groups, ROW % 11)


def test_an_id_may_have_a_letter_in_some_rows():
    ids = [f"{n // 2}b" if n < 10 else str(n // 2) for n in ROW]
    assert_array_equal(read(line(patient_id=ids), "y").groups, ROW // 2)


def test_rows_with_no_subject_are_not_one_subject():
    groups = read(line(patient_id=[f"P{n // 2}" if n < 40 else "" for n in ROW]), "y").groups
    assert_array_equal(groups, [*ROW[:40] // 2, *range(20, 40)])


@pytest.mark.parametrize("copied", [2, 60])
def test_copies_stay_together_even_under_new_ids(copied):
    frame = pd.concat([line(), line()[:copied]]).assign(id=range(60 + copied))
    assert_array_equal(read(frame, "y").groups, [*ROW, *ROW[:copied]])
    assert_array_equal(read(frame, "y", copies=False).groups, range(60 + copied))


def test_a_copy_joins_two_subjects():
    frame = line(patient=ROW // 2)
    frame.loc[59, ["x", "y"]] = frame.loc[0, ["x", "y"]]
    assert np.flatnonzero(read(frame, "y").groups == 0).tolist() == [0, 1, 58, 59]


def test_rows_that_are_equal_by_chance_join_no_subjects():
    rng = np.random.default_rng(0)
    patient = np.arange(400) // 10
    frame = pd.DataFrame(rng.integers(0, 15, (400, 3)), columns=list("aby"))
    assert 10 < frame.duplicated().sum() < 40
    assert_array_equal(read(frame.assign(patient=patient), "y").groups, patient)


def test_rows_that_are_equal_by_chance_are_separate_examples():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"sex": rng.integers(0, 2, 400), "class": rng.integers(1, 4, 400)})
    table = read(frame.assign(y=rng.random(400) < 0.2 + 0.6 * frame["sex"]), "y")
    assert_array_equal(table.groups, range(400))


def test_the_same_features_with_other_targets_stay_together_unless_they_are_a_few_settings():
    once = pd.DataFrame(np.random.default_rng(0).normal(size=(15, 5))).add_prefix("x")
    assert_array_equal(read(pd.concat([once] * 4).assign(y=AMOUNTS), "y").groups, ROW % 15)
    assert_array_equal(read(pd.concat([once[:6]] * 10).assign(y=AMOUNTS), "y").groups, ROW)


# Missing values


@pytest.mark.parametrize("cell", ["", "NA", "?", "-", "#DIV/0!", "-999", "-9999.0", "-99"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_missing_number_costs_no_row_and_gets_the_training_median(cell, count):
    table = read(with_cells([cell] * count), "y")
    known = np.isin(ROW, Splitter(table.y, table.groups, None, False).test().train) & (count <= ROW)
    assert table.names == ("x", "v")
    assert_array_equal(table.X[:, 1], np.where(count > ROW, np.median(AMOUNTS[known]), AMOUNTS))
    assert_array_equal(table.missing, np.c_[ROW < 0, count > ROW])


@pytest.mark.parametrize("count", [5, 55])
def test_five_gaps_or_more_get_an_indicator(count):
    table = read(with_cells([""] * count), "y")
    assert table.names == ("x", "v", "v=(missing)")
    assert_array_equal(table.X[:, 2], count > ROW)


def test_a_code_in_the_target_costs_its_row():
    table = read(with_cells(["-999", ""]), "v")
    assert_array_equal(table.y, AMOUNTS[2:])
    assert noted(table, "2 rows (2 and 3): the target is missing")


@pytest.mark.parametrize("code", ["999", "9999", "-1", "-9", "-200", "777", "12345.6"])
def test_a_code_that_may_be_real_is_a_question(code):
    tables = answers(with_cells([code] * 2), "y", f"{code} lies outside")
    assert tables["The value is missing"].missing.sum() == 2
    assert tables["It is a real value"].X[0, 1] == float(code)


def test_one_question_settles_a_code_in_every_column():
    frame = with_cells(["-200"] * 50, 30 * AMOUNTS)
    frame.loc[[4, 5], "y"] = frame.loc[[55, 56], "x"] = -200
    table = answers(frame, "y", "'x', 'y' and 'v'")["The value is missing"]
    assert (len(table.y), table.missing.sum()) == (58, 48 + 2)


def test_codes_do_not_hide_each_other():
    frame = with_cells(["-999", "-999", "997", "997", "998", "998"])
    values = reading(frame, "y").variables[-1].values
    assert values.missing == {"-999": True, "997": False, "998": False}


def test_zero_is_a_question_only_where_no_value_comes_near_it():
    assert answers(with_cells(["0"] * 2, 1950 + AMOUNTS), "y", "0 lies outside")


@pytest.mark.parametrize(
    ("cell", "others"),
    [
        ("-999", 90 * AMOUNTS - 4000),
        ("99", AMOUNTS + 25),
        ("-1", ROW % 2),
        ("0", 10 * AMOUNTS),
        ("100", 10 ** (ROW % 2)),
        ("24", 1 + ROW % 8),
    ],
)
def test_a_value_among_its_like_is_no_code(cell, others):
    assert read(with_cells([cell] * 2, others), "y").X[0, 1] == float(cell)


def test_any_value_can_mean_missing_or_not():
    frame = with_cells(["0", "-999"]).assign(heat=["gas", "NA", "other"] * 20)
    told = {"v": {0: True, -999.0: False}, "heat": {"NA": False, "other": True}}
    table = read(frame, "y", missing=told)
    assert table.names == ("x", "v", "heat=(missing)", "heat=gas", "heat=NA")
    assert (table.missing[:2, 1].tolist(), table.X[1, 1]) == ([True, False], -999)


@pytest.mark.parametrize("mark", ["1", "x"])
def test_a_mark_or_a_blank_is_yes_or_no(mark):
    table = read(line(insured=[mark, mark, ""] * 20), "y")
    assert table.names == ("x", f"insured={mark}")
    assert_array_equal(table.X[:, 1], ROW % 3 < 2)


def test_a_rare_label_with_a_digit_is_a_category_among_few_values():
    assert read(with_cells(["3+"], ROW % 2), "y").names == ("x", "v=0", "v=1", "v=3+")


@pytest.mark.parametrize("cell", ["Studio", "none", "<5", "about 3", "3%", "1_0"])
def test_a_word_among_numbers_gets_its_own_indicator_however_far_down(cell):
    table = read(line(2_000, v=[cell if n == 1_321 else str(n % 77) for n in range(2_000)]), "y")
    assert table.names == ("x", "v", f"v={cell}")
    assert np.flatnonzero(table.X[:, 2]).tolist() == [1_321]


def test_a_word_may_fill_most_cells_and_is_no_gap():
    table = read(with_cells(["Free", "free"] * 18 + [""] * 5), "y")
    assert table.names == ("x", "v", "v=Free", "v=(missing)")
    assert table.X[:, 2:].sum(axis=0).tolist() == [36, 5]


def test_a_word_in_the_target_is_a_question():
    (table,) = answers(with_cells(["Free"]), "v", "mixes numbers with 'Free'").values()
    assert_array_equal(table.y, AMOUNTS[1:])


# Spellings


@pytest.mark.parametrize(
    "cells", ["Y y N N", "Yes YES no no", "No No. Yes Yes", "Да да нет нет", "Ａ A B B"]
)
def test_labels_that_differ_in_case_are_one_category_unless_told(cells):
    frame = line(v=cells.split() * 15)
    assert read(frame, "y").X.shape[1] == 2
    assert read(frame, "y", merge_spellings={"v": False}).X.shape[1] == 4


@pytest.mark.parametrize("cells", ["AA Aa aa", "AABB AaBb aabb"])
def test_genotypes_stay_different(cells):
    assert read(line(v=cells.split() * 20), "y").names[1:] == tuple(f"v={c}" for c in cells.split())


# Rows


def plots(*closing):
    frame = line(plot=[f"plot {n}" for n in ROW])[["plot", "x", "y"]]
    return frame.to_csv(index=False) + "".join(f"{row}\n" for row in closing)


@pytest.mark.parametrize(
    "closing",
    [
        ["Mean,0.1,0.2", "SD,0.9,1.8", "Count,60,60"],
        ["Min,-2.3,-4.6", "Max,2,4", "", "Source: our own"],
        ["Grand total:,,9.3"],
        ["Mean,0.1,0.2", "Skewness,0.3,0.3", "N,60,60"],
        [f"Average,{line()['x'].mean():.4f},{line()['y'].mean():.4f}"],
    ],
)
def test_closing_summaries_are_no_examples(closing):
    assert_array_equal(read(plots(*closing), "y").y, line()["y"])


@pytest.mark.parametrize("label", ["{} Total", "Subtotal", "Total for {}", "{} average"])
@pytest.mark.parametrize("order", [1, -1], ids=["below", "above"])
def test_summaries_of_blocks_are_no_examples(label, order):
    frame = line(region=np.repeat(["North", "South", "West"], 20))
    parts = []
    for name, part in frame.groupby("region"):
        numbers = part[["x", "y"]].agg(["mean" if "average" in label else "sum"])
        parts += [part, numbers.assign(region=label.format(name))][::order]
    table = read(pd.concat(parts), "y")
    assert_array_equal(table.y, frame["y"])
    assert len(table.names) == 4


@pytest.mark.parametrize("closing", [["Max,1,2"], ["Total Recall,1,2", "plot 60,2,4"]])
def test_a_row_that_may_be_a_summary_is_left_out_with_a_note(closing):
    table = read(plots(*closing), "y")
    assert len(table.y) == 59 + len(closing)
    assert noted(table, "row 62: a summary")


def test_rows_of_words_are_a_second_table_only_after_an_empty_row():
    words = ["A,soon,on request", "B,later,on request"]
    assert len(read(plots(*words, "plot 60,1,2"), "y").y) == 61
    with pytest.raises(ValueError, match="second table"):
        read(plots("", *words, "plot 60,1,2"), "y")


def test_examples_that_look_like_summaries_stay():
    assert len(read(line(state=["Good", "Poor", "Fair", "Fine", "Average"] * 12), "y").y) == 60
    assert len(read(line(operation=["Total knee", "Partial knee"] * 30), "y").y) == 60
    assert len(read(plots("Max,1,2", "Min,3,6", "Sam,2,4"), "y").y) == 63
    design = [(a, b, 9 + a + 3 * b) for a in (-1, 1, 0) for b in (-1, 1, 0)]
    assert len(read(pd.DataFrame(design, columns=list("aby")), "y").y) == 9


def test_any_row_can_be_left_out_or_kept():
    table = read(plots("Total,1,7"), "y", keep_rows={2: False, 62: True})
    assert_array_equal(table.y, [*line()["y"][1:], 7])


def test_a_short_row_inside_the_table_is_a_question():
    text = with_cells(["44", "", "45"]).to_csv(index=False).replace(",\n", "\n")
    tables = answers(text, "y", "Cells are lacking in row 3")
    assert (len(tables["Leave out"].y), tables["Keep"].missing[1].tolist()) == (59, [False, True])
