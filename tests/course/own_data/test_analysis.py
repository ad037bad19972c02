"""From a table to a tested model, against the package's own solvers and against scikit-learn."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.impute import SimpleImputer

import regcore
from regcore.course.explorers.your_own_data import analyze, paths
from regcore.course.own_data import limits
from regcore.course.own_data.split import Splitter
from regcore.datasets.tables import Table
from tests.course.own_data.files import line, read


def split(y, stratified, groups=None):
    groups = np.arange(len(y)) if groups is None else groups
    splitter = Splitter(y, groups, None, stratified)
    train, test = splitter.test()
    return train, test, [fold.held_out for fold in splitter.folds(train)]


def visits(*, classes=False, dated=False, subject=True):
    """40 patients with 1 to 5 rows each. One column has many gaps, and another only two values."""
    rng = np.random.default_rng(0)
    patient = rng.permutation(np.repeat(np.arange(40), 1 + np.arange(40) % 5))
    frame = line(120, patient=patient, age=rng.normal(50, 9, 120), rare=[3, 4] + [np.nan] * 118)
    frame["y"] += frame["age"] / 9 - 5 + rng.normal(size=40)[patient]
    frame.loc[rng.random(120) < 0.3, "age"] = np.nan
    if dated:
        frame["seen"] = np.datetime64("2024-01-01") + rng.integers(0, 90, 120).astype("m8[D]")
    if not subject:
        del frame["patient"]
    return read(frame.assign(y=frame["y"] > 0) if classes else frame, "y")


def made_up(N, D, *, classes=False, noise=1.0, seed=0):
    """Correlated columns in mixed units, of which three matter."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N, D)) + rng.normal(size=(N, 1))
    y = X[:, :3] @ [2.0, -1.5, 1.0][:D] + noise * rng.normal(size=N)
    X = (X + 5) * 10 ** rng.uniform(-2, 3, D)
    return Table(X, (y > 0) * 1.0 if classes else 40 * y + 300, tuple(f"x{j}" for j in range(D)))


def awkward(**options):
    """A copy, a constant, a full set of one-hot columns, and a flag that is set in one row."""
    table = made_up(60, 4, **options)
    row = np.arange(60)
    X = np.c_[table.X, table.X[:, 0], np.full(60, 0.1), np.eye(3)[row % 3], row == 7]
    return Table(X, table.y, tuple("abcdefghij"))


TABLES = {
    "diabetes": regcore.datasets.diabetes(),
    "tiny": made_up(10, 1),
    "wide": made_up(30, 45),
    "awkward": awkward(),
}
CLASSES = {
    "overlapping": made_up(150, 5, classes=True),
    "separable": made_up(40, 3, classes=True, noise=0),
    "wide classes": made_up(25, 30, classes=True),
    "awkward classes": awkward(classes=True),
}
VISITS = {
    "subjects": {},
    "subjects and classes": {"classes": True},
    "times": {"dated": True, "subject": False},
    "times and classes": {"dated": True, "subject": False, "classes": True},
    "times and subjects": {"dated": True},
    "times, subjects and classes": {"dated": True, "classes": True},
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_curves_are_those_of_scaling_inside_each_fold(table):
    analysis = analyze(table)
    train = split(table.y, stratified=False)[0]
    X = table.X[train]
    y = table.y[train] / table.y[train].std(ddof=1)
    for candidate in analysis.candidates.values():
        lams = candidate.scores.lams[::6]
        ours = candidate.scores.errors[:, ::6]
        options = {"k": 5, "l1_ratio": candidate.l1_ratio}
        inside = regcore.cross_validate(X, y, lams, standardize=True, **options)
        assert_allclose(ours, inside.errors, rtol=1e-4)
        before = regcore.cross_validate(regcore.standardizer(X).transform(X), y, lams, **options)
        assert not np.allclose(ours, before.errors, rtol=1e-4)


def test_logistic_curves_scale_inside_stratified_folds():
    table = CLASSES["overlapping"]
    train, test, folds = split(table.y, stratified=True)
    assert sorted(np.r_[test, *folds]) == list(range(150))
    assert np.ptp([table.y[fold].sum() for fold in folds]) <= 1
    for name, candidate in analyze(table).candidates.items():
        lam = candidate.scores.lams[12]
        kept = np.setdiff1d(train, folds[2])
        Z = regcore.standardizer(table.X[kept]).transform(table.X)
        fit = regcore.logistic(Z[kept], table.y[kept], lam * len(kept) / len(train), name.lower())
        right = np.abs(1 - table.y - fit.probability(Z))[folds[2]]
        assert candidate.scores.errors[2, 12] == pytest.approx(-np.log(right).mean())


@pytest.mark.parametrize("table", [TABLES["diabetes"], CLASSES["overlapping"]])
def test_the_test_rows_take_no_part_in_the_fit(table):
    classes = len(set(table.y)) == 2
    X = table.X.copy()
    y = table.y.copy()
    test = split(table.y, stratified=classes)[1]
    X[test] *= -3
    y[test] *= 1 if classes else 50
    before = analyze(table)
    after = analyze(Table(X, y, table.names))
    assert (before.penalty, before.lam) == (after.penalty, after.lam)
    assert_array_equal(before.fit.w, after.fit.w)
    assert after.test_error > 2 * before.test_error


@pytest.mark.parametrize("classes", [False, True])
def test_no_subject_is_on_both_sides_of_any_split(classes):
    table = visits(classes=classes)
    _, test, folds = split(table.y, classes, table.groups)
    assert sorted(np.r_[test, *folds]) == list(range(120))
    assert sum(len(set(table.groups[part])) for part in (test, *folds)) == 40
    assert_array_equal(analyze(table).y_test, table.y[test])


@pytest.mark.parametrize("labelled", [False, True])
def test_noise_cannot_be_predicted_by_recognizing_subjects_or_copies(labelled):
    rng = np.random.default_rng(0)
    frame = pd.concat([pd.DataFrame(rng.normal(size=(40, 36))).add_prefix("x")] * 5)
    if labelled:
        frame = (frame + 0.01 * rng.normal(size=frame.shape)).assign(patient=frame.index)
    table = read(frame, "x0")
    honest = analyze(table)
    by_rows = analyze(replace(table, groups=np.arange(200)))
    assert honest.test_error > 0.7 * honest.baseline_error
    assert by_rows.test_error < 0.5 * by_rows.baseline_error
    assert "so few independent test rows" in repr(honest) or not honest.fit.w.any()


def test_each_fold_is_filled_in_from_the_other_folds_alone():
    table = visits()
    train, _, folds = split(table.y, False, table.groups)
    rows = np.where(table.missing, np.nan, table.X)
    y = table.y / table.y[train].std(ddof=1)
    scores = analyze(table).candidates["ridge"].scores
    for fold, errors in zip(folds, scores.errors, strict=True):
        kept = np.setdiff1d(train, fold)
        imputer = SimpleImputer(strategy="median", keep_empty_features=True).fit(rows[kept])
        filled = imputer.transform(rows)
        Z = regcore.standardizer(filled[kept]).transform(filled)
        fit = regcore.ridge(Z[kept], y[kept], scores.lams[20] * len(kept) / len(train))
        assert errors[20] == pytest.approx(regcore.mse(y[fold], fit.predict(Z[fold])))


def test_a_gap_that_means_something_is_learned():
    garage = np.arange(200) % 5 != 2
    frame = line(200, year=np.where(garage, 1950 + np.arange(200) % 61, np.nan))
    fit = analyze(read(frame.assign(y=frame["y"] + 5 * garage), "y")).fit
    assert fit.names == ("x", "year", "year=(missing)")
    assert_allclose(fit.w, [2, 0, -5], atol=0.1)


@pytest.mark.parametrize("seed", range(5))
def test_three_gaps_hardly_change_the_slope(seed):
    frame = line(seed=seed)
    frame.loc[[3, 17, 40], "x"] = -999
    assert analyze(read(frame, "y")).fit.w[0] == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("seed", range(8))
def test_the_printed_lines_find_the_intercept_when_l1_keeps_few_features_or_none(seed):
    rng = np.random.default_rng(seed)
    table = Table(rng.normal(size=(200, 4)), 1.0 * (np.arange(200) % 10 == 0), tuple("abcd"))
    analysis = analyze(table)
    l1 = analysis.candidates["L1"]
    last_with_a_weight = np.flatnonzero(l1.fits.W.any(axis=1))[-1]
    for i in (last_with_a_weight, last_with_a_weight + 1):
        names = {"table": table}
        exec(replace(analysis, penalty="L1", lam=float(l1.scores.lams[i])).recipe, names)
        theirs = names["model"].decision_function(table.X)
        assert_allclose(theirs, table.X @ l1.fits.W[i] + l1.fits.b[i], atol=1e-4)


@pytest.mark.parametrize("name", [*TABLES, *CLASSES, *VISITS])
@pytest.mark.slow
def test_the_printed_lines_give_the_same_model_for_every_penalty(name, capsys):
    table = (TABLES | CLASSES).get(name) or visits(**VISITS[name])
    analysis = analyze(table)
    for penalty, candidate in analysis.candidates.items():
        names = {"table": table}
        exec(replace(analysis, penalty=penalty, lam=candidate.scores.lam_best).recipe, names)
        model = names["model"]
        printed = float(capsys.readouterr().out)
        theirs = (model.decision_function if analysis.classes else model.predict)(table.X)
        w = candidate.fits.W[candidate.best]
        b = candidate.fits.b[candidate.best]
        ours = analysis.unit * (table.X @ w + b)
        slack = 1e-3 if penalty == "L1" else 1e-5  # scikit-learn's SAGA only creeps up on its fit
        assert_allclose(ours, theirs, atol=slack * (ours.std() + 1), err_msg=penalty)
        if penalty == analysis.penalty:
            assert_allclose(table.X @ analysis.fit.w + analysis.fit.b, ours, atol=1e-9)
            assert printed == pytest.approx(analysis.test_error, rel=1e-3)


def test_the_baseline_is_the_training_mean():
    table = TABLES["diabetes"]
    train, test, _ = split(table.y, stratified=False)
    expected = np.mean((table.y[test] - table.y[train].mean()) ** 2)
    assert analyze(table).baseline_error == pytest.approx(expected)


@pytest.mark.parametrize("unit", [1e-9, 1e12])
def test_units_change_neither_the_choice_nor_the_predictions(unit):
    table = TABLES["wide"]
    before = analyze(table)
    after = analyze(Table(table.X / unit, table.y * unit, table.names))
    assert (before.penalty, before.lam) == (after.penalty, after.lam)
    assert_allclose(after.fit.predict(table.X / unit), unit * before.fit.predict(table.X))
    assert paths(after).error is None


@pytest.mark.parametrize("name", TABLES | CLASSES)
def test_every_preset_draws(name):
    explorer = paths(analyze((TABLES | CLASSES)[name]))
    assert [explorer.preset(preset).error for preset in explorer.presets] == [None] * 4


def test_two_values_of_any_kind_are_predicted_as_given():
    table = CLASSES["overlapping"]
    analysis = analyze(Table(table.X, 3 + 4 * table.y, table.names))
    assert np.mean(analysis.fit.predict(table.X) == 3 + 4 * table.y) > 0.8
    assert "log-odds of “7”" in analysis._repr_html_()


def test_the_fit_matches_a_frames_columns_by_name():
    table = TABLES["awkward"]
    fit = analyze(table).fit
    frame = pd.DataFrame(table.X, columns=table.names)
    assert_allclose(fit.predict(frame.iloc[:, ::-1]), fit.predict(table.X))


def test_progress_counts_every_step():
    steps = []
    analyze(TABLES["tiny"], steps.append)
    assert [step.split(":")[0] for step in steps] == [f"Step {n} of 18" for n in range(1, 19)]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (made_up(200, 5, noise=0), "data leakage"),
        (made_up(200, 5, noise=0), "smallest that was tried"),
        (made_up(50, 5), "few test rows"),
        (made_up(200, 2, noise=1e6, seed=1), "No feature helped|does not beat|may be luck"),
    ],
)
def test_it_gives_reasons_for_doubt_only_when_there_are_some(table, words):
    assert any(reason in repr(analyze(table)) for reason in words.split("|"))
    assert repr(analyze(TABLES["diabetes"])).endswith("predicting the mean.")


def changed(X=None, y=None):
    table = made_up(20, 2)
    return Table(table.X if X is None else X, table.y if y is None else y, table.names)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (made_up(9, 2), "at least 10 rows, but the table has 9"),
        (made_up(10, limits.MAX_FEATURES + 1), "1,001 features, and the limit is 1,000"),
        (made_up(20_001, 100, classes=True), "up to 2,000,000 values .* at most 20,000 rows"),
        (replace(visits(), groups=np.arange(120) % 9), "10 subjects or different rows"),
        (changed(y=np.arange(20) < 4), "class “1” occurs in only 4"),
        (changed(y=np.full(20, 3.0)), "same in every training row"),
        (changed(X=np.ones((20, 2))), "No feature varies"),
        (changed(X=np.eye(20, 2) * 1e200), "“x0” are as extreme"),
        (changed(X=np.eye(20, 3)), "3 columns but 2 names"),
        (changed(y=np.r_[np.nan, 1:20]), "NaN"),
    ],
)
def test_an_unusable_table_is_refused_before_any_work(table, cause):
    steps = []
    with pytest.raises(ValueError, match=cause):
        analyze(table, steps.append)
    assert steps == []
