"""Files as people save them give the table that a clean file gives."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from regcore.course import read_table
from regcore.course.own_data import limits
from regcore.course.own_data.reading import targets
from tests.course.own_data.files import answers, noted, read, reading

HEADER = ["größe", "rooms", "city", "price"]
ROWS = [
    ["71.5", "3", "Zürich", "1250.5"],
    ["48.25", "1", "Paris", "830"],
    ["120", "5", "Zürich", "2400.75"],
    ["66.1", "2", "Paris", "1100"],
    ["90.5", "4", "Paris", "1675.2"],
    ["55", "2", "Zürich", "990.9"],
    ["81.75", "3", "Paris", "1420"],
    ["39.9", "1", "Zürich", "705.5"],
]
X = np.array([[float(a), float(b), c == "Zürich"] for a, b, c, _ in ROWS])
Y = np.array([float(row[3]) for row in ROWS])
NAMES = ("größe", "rooms", "city=Zürich")


def written(separator=",", header=HEADER, rows=ROWS):
    return "".join(separator.join(row) + "\n" for row in [header, *rows])


def with_column(name, cells, separator=","):
    rows = [[str(cell), *row] for cell, row in zip(cells, ROWS, strict=True)]
    return written(separator, [name, *HEADER], rows)


def assert_clean(table):
    assert table.names == NAMES
    assert_array_equal(table.X, X)
    assert_array_equal(table.y, Y)


CLEAN = written()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("separator", "mark"),
    [(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), ("   ", "."), (" ", ",")],
)
def test_separators_encodings_and_line_ends(separator, mark, encoding, ending):
    text = written(separator).replace(".", mark).replace("\n", ending)
    assert_clean(read(text.encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["€", "à", "É", "Ñ", "µg", "œuf", "“q”", "x–y"])
@pytest.mark.parametrize("count", [2, 700])
def test_a_few_accents_are_never_garbled(word, encoding, count):
    table = read(("x,price\n" + f"a,1.5\n{word},2.5\na,4\n" * count).encode(encoding), copies=False)
    assert table.names == (f"x={word}",)
    assert noted(table, "not in UTF-8") == (encoding == "cp1252")


def test_labels_in_another_encoding_stay_apart_and_a_lost_target_is_explained():
    rows = [[name, str(i)] for i, name in enumerate("何侯吴温" * 4)]
    assert read(written(",", ["family", "price"], rows).encode("gbk")).X.shape == (16, 4)
    with pytest.raises(ValueError, match=r"No column is called 'цена'.*not in UTF-8"):
        read(CLEAN.replace("price", "цена").encode("cp1251", "replace"), "цена")


@pytest.mark.parametrize(
    "word", ["Příliš žluťoučký".encode("cp1250"), "東京、大阪".encode("shift_jis"), b"\x81\xff"]
)
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_other_encodings_get_a_note_and_no_detector_is_asked(word, mark, monkeypatch):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda _: pytest.fail("a detector ran"))
    table = read(mark + b"x,price\n" + b"a,1.5\n%b,2.5\na,4\n" % word)
    assert table.y.tolist() == [1.5, 2.5, 4]
    assert table.X[0] == table.X[2] != table.X[1]
    assert "\ufffd" not in table.names[0]
    assert noted(table, "save it as CSV in UTF-8")


SAVED = {
    "padded": (written("  ,  "), ""),
    "quoted": ("".join(f'"{line}"\n' for line in written('","').splitlines()), ""),
    "empty rows": ("\n" + CLEAN.replace("\n", "\n\n") + ",,,\n  \n", ""),
    "trailing separator": (CLEAN.replace("\n", ",\n"), ""),
    "numpy header": ("# " + written(" "), ""),
    "markdown": (
        "".join(f"| {line} |\n" for line in written(" | ", rows=[["---"] * 4, *ROWS]).splitlines()),
        "row 2",
    ),
    "title": ("Flats, as sold\n\n" + CLEAN, "row 1 above"),
    "padded title": ("Flats,,,\n,,,\n" + CLEAN, "row 1 above"),
    "title over spaces": ("Flats sold in two cities last year\n" + written(" "), "row 1 above"),
    "separator line": ("sep=;\n" + written(";"), "row 1 above"),
    "export details": ("Exported,2024-01-05\nRows,8\n\n" + CLEAN, "2 rows (1 and 2) above"),
    "group names": ("flat,flat,place,\n" + CLEAN, "row 1 above"),
    "units": (written(rows=[["m²", "count", "", "EUR"], *ROWS]), "row 2"),
    "one unit": (written(rows=[["-", "-", "", "$"], *ROWS]), "row 2"),
    "repeated header": (written(rows=[*ROWS[:4], HEADER, *ROWS[4:]]), "row 6: a repeat"),
    "footnote": (CLEAN + "\nSource: a survey, 2024\n", "row 11"),
    "padded footnote": (CLEAN + "* estimated,,,\n", "row 10"),
    "cut off": (CLEAN + "77.5,3", "row 10: too few cells"),
    "total": (CLEAN + "Total,21,,10372.85\n", "row 10: a summary"),
    "mean and total": (CLEAN + "Mean,2.6,,1296\nTotal,21,,10372.85\n", "row 10: a summary"),
    "unlabelled total": (CLEAN + "573,21,,10372.85\n", "row 10: the sum"),
    "total on top": (written(rows=[["573", "21", "All", "10372.85"], *ROWS]), "row 2: the sum"),
    "subtotal": (written(rows=[*ROWS[:2], ["Subtotal", "4", "", "2080.5"], *ROWS[2:]]), "row 4: a"),
    "index": (with_column("", range(8)), "numbers the rows"),
    "shuffled index": (with_column("Unnamed: 0", [5, 2, 7, 0, 9, 4, 3, 1]), "numbers the rows"),
    "joined index": (with_column("", [0, 1, 2, 3] * 2), "numbers the rows"),
    "R's row names": (with_column("", range(1, 9), " ").lstrip(), "one name short"),
    "names": (with_column("owner", "ABCDEFGH"), "names, ids or free text"),
    "quoted newlines": (with_column("remark", [f'"a, b\n{i} ""c"""' for i in range(8)]), "text"),
    "dates": (with_column("sold", ["2024-01-05", "2024-02-11 10:30"] * 4), "dates"),
    "dotted dates": (with_column("sold", ["05.01.2024", "1.2.24"] * 4), "dates"),
    "worded dates": (with_column("sold", ["5 Jan 2024", '"March 3, 2024"'] * 4), "dates"),
    "constant": (with_column("year", [2024] * 8), "same value"),
    "empty column": (with_column("floor", [""] * 8), "it is empty"),
    "decomposed accents": (CLEAN.replace("ü", "u\u0308", 1).replace("ö", "o\u0308"), ""),
}


@pytest.mark.parametrize(("text", "note"), SAVED.values(), ids=SAVED)
def test_what_is_not_data_is_left_out_with_a_note(text, note):
    table = read(text)
    assert_clean(table)
    assert noted(table, note) if note else table.notes == read(CLEAN).notes


@pytest.mark.parametrize(
    ("separator", "cells", "values", "note"),
    [
        (",", ['"1,234"', "950"], [1234, 950], "'1,234' as 1234"),
        (",", ['"1,234.5"', '"12,34,567"'], [1234.5, 1234567], "'1,234.5' as 1234.5"),
        (",", ['"1,5"', '"2,25"'], [1.5, 2.25], ""),
        (",", ["1.234", "2.500"], [1.234, 2.5], ""),
        (";", ["1,234", "2,500"], [1.234, 2.5], "'1,234' as 1.234"),
        (";", ["1.234,5", "2.500"], [1234.5, 2500], "'1.234,5' as 1234.5"),
        (";", ["1\u00a0234,5", "7"], [1234.5, 7], ""),
        (";", ["1'234.5", "7"], [1234.5, 7], ""),
        ("\t", ["1.234", "2.500"], [1.234, 2.5], "'1.234' as 1.234"),
        (",", ["−3", "(4.5)", "2-", "+1e-3"], [-3, -4.5, -2, 0.001], ""),
        (",", ["$5", "-$2.50", "7"], [5, -2.5, 7], "in '$'"),
        (";", ["5,5 €", "7 €"], [5.5, 7], "in '€'"),
        (",", ['" $1,200.50 "', " $-   ", " $(3.00)"], [1200.5, 0, -3], "dashes in 'x' as 0"),
        (",", ["$    12.00", "$    -", "($3.00)", "$  (4.00)"], [12, 0, -3, -4], "as 0"),
        (",", [" 12.00 ", " -   ", " -   ", " 0.00 "], [12, 0, 0, 0], "as 0"),
        (",", [" 12 ", " - ", '" - "'], [12, 0, 0], "as 0"),
        (",", ["-£   7.50", "£–", "£2"], [-7.5, 0, 2], "as 0"),
        (";", [" 1.200,50 € ", " -   € ", "(3,00) €", "-  4,00 €"], [1200.5, 0, -3, -4], "as 0"),
        (";", ["CHF 1'200.50", "CHF -", "CHF -"], [1200.5, 0, 0], "in 'CHF'"),
        (";", ["12,50 zł", "- zł"], [12.5, 0], "in 'zł'"),
        (";", ["kr. 12,50", "kr. -"], [12.5, 0], "in 'kr.'"),
        (",", ["R$ 5", "-", "-"], [5, 0, 0], "as 0"),
        (",", ["5", "–", "(2)"], [5, 0, -2], "as 0"),
        (",", ["12%", "7.5 %", "0"], [12, 7.5, 0], "in '%'"),
        (",", ["70 kg", "82.5kg"], [70, 82.5], "in 'kg'"),
    ],
)
def test_numbers_as_people_write_them(separator, cells, values, note):
    text = written(separator, ["x", "y"], [[c, str(i)] for i, c in enumerate(cells * 3)])
    table = read(text, "y", missing={"x": {1200.5: False}})  # it repeats, far from the rest
    assert table.X[:, 0].tolist() == values * 3
    assert noted(table, note) if note else table.notes == ()


@pytest.mark.parametrize(
    ("separator", "cells"),
    [
        (",", ["1.75", "-", "1.60"]),
        (",", ["$5", "-", "$0"]),
        (",", ["$5", "-", "$ -"]),
        (" , ", ["5", "-", "7"]),
        (" | ", ["5", "-", "7"]),
    ],
)
def test_a_dash_outside_an_accounting_format_is_missing(separator, cells):
    rows = [[str(i % 4), cell, str(i)] for i, cell in enumerate(cells * 3)]
    table = read(written(separator, ["a", "x", "y"], rows), "y")
    assert np.flatnonzero(table.missing[:, 1]).tolist() == [1, 4, 7]
    assert noted(table, "In 'x', '-' counted as missing")


def test_an_accounting_zero_in_the_target_and_a_dash_among_words():
    rows = [[" - ", " -   "], [" oil ", " 5.00 "], ["-", " (2.00)"], [" oil ", " -   "]] * 2
    table = read(
        written(",", ["heat", "y"], [*rows, ["oil", "1"]]), "y", missing={"y": {-2: False}}
    )
    assert table.y.tolist() == [0, 5, -2, 0] * 2 + [1]
    assert table.names == ("heat=oil",)


def test_a_doubtful_mark_is_a_question():
    tables = answers("x;y\n1.234;5\n950;2\n7;1", "y", "'1.234' in column 'x'")
    assert [table.X[0, 0] for table in tables.values()] == [1.234, 1234]


def test_the_other_columns_settle_a_doubtful_mark():
    assert read("x;y\n1.234;0,5\n950;2,5\n7;1", "y").X[:, 0].tolist() == [1234, 950, 7]
    assert read("x;y\n1.234;0.5\n950;2.5\n7;1", "y").X[:, 0].tolist() == [1.234, 950, 7]


def test_categories_are_one_hot_and_missing_is_one_of_them():
    table = read(with_column("heat", ["gas", "None", "?", "oil", "gas", "", "oil", "gas"]))
    assert table.names[:4] == ("heat=(missing)", "heat=gas", "heat=None", "heat=oil")
    assert_array_equal(table.X[:, :4], np.eye(4)[[1, 2, 0, 3, 1, 0, 3, 1]])


@pytest.mark.parametrize(
    "levels", [["0", "1", "3+"], ["AA", "Aa", "aa"], ["AS", "EU", "NA"], ["1st", "2nd", "3rd"]]
)
def test_categories_that_look_like_something_else(levels):
    table = read(written(",", ["x", "y"], [[levels[i % 3], str(i)] for i in range(30)]), "y")
    assert table.names == tuple(f"x={level}" for level in levels)


@pytest.mark.parametrize(
    ("labels", "classes"), [(["yes", "no"], ("no", "yes")), (["1", "-1"], ("-1", "1"))]
)
def test_a_two_valued_target_is_0_and_1(labels, classes):
    table = read(with_column("sold", labels * 4), "sold")
    assert (table.classes, table.y.tolist()) == (classes, [1, 0] * 4)
    assert read(CLEAN).classes == ()


TREES = ["oak", "ash", "elm", "ash", "oak", "?", "elm", "oak"]


def offered(cells):
    rows = [[str(i % 5), str(cell)] for i, cell in enumerate(cells)]
    return tuple(targets.classes(reading(written(",", ["x", "y"], rows), "Y").target.values))


def test_one_class_against_the_rest(tmp_path):
    (tmp_path / "t.csv").write_text(with_column("tree", TREES), encoding="utf-8")
    table = read_table(tmp_path / "t.csv", "tree", positive="ASH")
    assert (table.classes, table.y.tolist()) == (("not ash", "ash"), [0, 1, 0, 1, 0, 0, 0])
    assert noted(table, "1 stands for 'ash', and 0 for 'elm' and 'oak'")


@pytest.mark.parametrize("positive", ["1", 1, 1.0, np.int64(1)])
def test_codes_are_a_quantity_with_a_note_until_one_is_chosen(positive):
    codes = [0, 1, 2, 1, 0, 2, 2, 1]
    text = with_column("kind", codes)
    quantity = read(text, "kind")
    chosen = read(text, "kind", positive=positive)
    assert (quantity.classes, quantity.y.tolist()) == ((), codes)
    assert noted(quantity, "fitted as a quantity")
    assert (chosen.classes, chosen.y.tolist()) == (("not 1", "1"), [c == 1 for c in codes])
    assert not noted(chosen, "quantity")


def test_either_of_two_classes_can_be_the_positive_one():
    table = read(CLEAN, "city", positive="Paris")
    assert (table.classes, table.y.tolist()) == (("Zürich", "Paris"), (1 - X[:, 2]).tolist())


def test_the_classes_on_offer():
    assert offered(TREES) == ("ash", "elm", "oak")
    assert offered([10, -1, 2.0] * 2) == ("-1", "2", "10")
    assert len(offered([f"c{i}" for i in range(20)] * 2)) == len(offered([*range(20)] * 2)) == 20
    for cells in (["a", "b"], [0, 1], [0.5, 1, 2], range(21), [f"c{i}" for i in range(21)]):
        assert offered([*cells] * 3) == ()
    assert offered([830, 1250, 990, 705]) == ()


@pytest.mark.parametrize(
    ("text", "positive", "cause"),
    [
        (with_column("y", TREES), "fir", "No usable class is called 'fir'.*'ash', 'elm' and 'oak'"),
        ("x,y\n1,a\n2,b\n3,?\n4,a\n", "c", "No usable class is called 'c'.*'a' and 'b'"),
        ("x,y\n" + "".join(f"{i % 3},{i}\n" for i in range(21)), 3, "21 values.*limited to 20"),
        (
            "x,y\n" + "".join(f"{i % 4},c{i}\n" for i in range(21)),
            None,
            "21 categories.*limited to 20",
        ),
    ],
)
def test_a_class_that_cannot_be_positive(text, positive, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, "y", positive=positive)


def test_the_target_is_found_in_any_letter_case():
    assert read(CLEAN, " PRICE ").target == "price"
    assert read(with_column("Price", range(8)), "Price").y.tolist() == list(range(8))


def test_names_stay_as_typed_and_become_unique():
    assert read(written(header=["<b>", "$x$", "_a", "price"])).names == ("<b>", "$x$", "_a=Zürich")
    table = read(written(header=["a", "a", "", "price"]))
    assert table.names == ("a", "a (2)", "column 3=Zürich")
    assert_array_equal(table.X, X)
    assert noted(table, "repeats the name 'a'")


def test_a_file_with_no_header_loses_no_row():
    table = read(written(header=ROWS[0], rows=ROWS[1:]), "column 4")
    assert_array_equal(table.X, X)
    assert noted(table, "no header")


@pytest.mark.parametrize("header", [["0", "1", "2"], ["2021", "2022", "2023"], ["1", "2", "y"]])
def test_names_may_be_numbers(header):
    table = read(written(",", header, [[a, b, y] for a, b, _, y in ROWS]), header[2])
    assert_array_equal(table.X, X[:, :2])


def test_a_data_frame_comes_back_exactly_and_its_file_is_unchanged(tmp_path):
    values = np.random.default_rng(0).normal(size=(2_500, 4)) * [1e-9, 1, 1e12, 1]
    path = tmp_path / "Données (2).CSV"
    pd.DataFrame(values, columns=list("absy")).to_csv(path)
    before = path.read_bytes()
    table = read_table(path, "y")
    assert_array_equal(np.c_[table.X, table.y], values)
    assert path.read_bytes() == before


REFUSED = {
    "empty": (b"", "it is empty"),
    "header only": ("a,price\n", "no rows of data"),
    "one column": ("price\n1\n2\n3\n", "only one column"),
    "no such target": (CLEAN.replace("price", "rent"), "No column is called 'price'.*'rent'"),
    "two targets": ("Price,PRICE\n1,2\n3,5\n", "More than one column"),
    "constant": ("a,price\n1,5\n2,5\n3,5\n", "constant"),
    "three classes": ("a,price\n1,low\n2,mid\n3,high\n", "(?s)3 categories.*positive='high'"),
    "date target": ("a,price\n1,2024-01-05\n2,2024-01-06\n", "dates"),
    "no feature": ("id,price\n1,5\n2,6\n3,9\n", "No column is left"),
    "doubtful point": ("a;price\n1;1.234\n2;950\n", "'1.234' in column 'price' could have"),
    "doubtful comma": ("a\tprice\n1\t1,234\n2\t950\n", "'1,234' in column 'price' could have"),
    "long row": (CLEAN + "1,2,Paris, Texas,3\n", "row 10 has 5 cells"),
    "bare decimal commas": ("a,price\n71,5,30\n48,2,10\n66,1,25\n52,9,12\n", "header has 2 names"),
    "open quote": (CLEAN.replace("Paris", '"Paris', 1), "row 3 has a quote"),
    "two tables": (CLEAN + "\nage,floor,town,tax\n5,1,Paris,30\n", "row 11 .* second table"),
    "json": ('[{"a": 1, "price": 2}]', "JSON"),
    "json with a mark": ('\ufeff {"a": [1], "price": [2]}', "JSON"),
    "libsvm": ("1 1:0.5 2:0.1\n-1 1:0.2 2:0.3\n", "LIBSVM"),
    "arff": ("% flats\n@RELATION flats\n", "ARFF"),
    "details over two columns": ("Year,2024\n\nc,price\nx,5\ny,7\nx,9\n", "delete all rows above"),
    "details over three": ("Rows,3,\n\nc,a,price\nx,1,5\ny,2,7\nx,3,9\n", "nothing above its"),
    "html": ("<!DOCTYPE html><p>a, b", "HTML"),
    "pdf": (b"%PDF-1.7", "a PDF"),
    "doc": (b"\xd0\xcf\x11\xe0\xa1", "a document, not a workbook"),
    "binary": (np.random.default_rng(0).bytes(5_000), "not text"),
    "damaged workbook": (b"PK\x03\x04 cut off", "damaged"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at"):
        read_table(tmp_path / "absent.csv", "y")
    with pytest.raises(ValueError, match="folder"):
        read_table(tmp_path, "y")


def test_the_limits_on_size(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        read_table(tmp_path / "huge.csv", "y")
    longest = "x,price\n" + "1,2\n3,5\n" * 100_000
    assert len(read(longest, copies=False).y) == 200_000
    with pytest.raises(ValueError, match="limit of 200,000 rows"):
        read(longest + "1,2\n")


def test_the_limits_on_width():
    def wide(count):
        header = [*(f"x{j}" for j in range(count)), "price"]
        return written(",", header, [[cell] * (count + 1) for cell in "385"])

    assert read(wide(1_000)).X.shape == (3, 1_000)
    with pytest.raises(ValueError, match="1,001 features after encoding"):
        read(wide(1_001))
    with pytest.raises(ValueError, match="limit of 2,000 columns"):
        read(wide(2_000))
    rows = [[f"a{i % 600}", f"b{i % 450}", str(i)] for i in range(900)]
    with pytest.raises(ValueError, match=r"1,050 features.*'a' with its 600 categories"):
        read(written(",", ["a", "b", "price"], rows), roles=dict.fromkeys("ab", "categories"))


def test_the_reader_needs_no_pandas_and_only_a_workbook_needs_calamine(tmp_path):
    (tmp_path / "t.csv").write_text(CLEAN, encoding="utf-8")
    code = (
        "import sys; sys.modules.update(pandas=None, python_calamine=None, ipywidgets=None);"
        "import regcore.course.own_data.remote; from regcore.course import read_table;"
        "print(read_table(sys.argv[1], 'price').X.shape)"
    )
    command = [sys.executable, "-c", code, tmp_path / "t.csv"]
    assert subprocess.check_output(command, text=True).strip() == "(8, 3)"
