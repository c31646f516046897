"""Telling the kinds of truth apart, and matching columns and labels to classes."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics

import wvplots_py as wv
from wvplots_py.evaluation.evaluate import EVERY_KIND, evaluate, evaluate_calls
from wvplots_py.inputs.arguments import name_columns

RNG = np.random.default_rng(0)
PROBA = RNG.dirichlet([1, 1, 1], 300)
CODES = (PROBA + RNG.normal(0, 0.2, PROBA.shape)).argmax(axis=1)
TREES = np.array(["ash", "elm", "oak"])
TRUTH, CALLED, SCORE = TREES[CODES], TREES[PROBA.argmax(axis=1)], PROBA[:, 0]
AUCS = {tree: metrics.roc_auc_score(tree == TRUTH, PROBA[:, i]) for i, tree in enumerate(TREES)}
FRAME = pd.DataFrame(PROBA, columns=["p0", "p1", "p2"])
NAMED = FRAME.set_axis(TREES, axis=1)


def read(xvar, truth, target=None, frame=None, by_function=None, **shared):
    """The evaluation of a call, as a table would make it."""
    arguments = {"frame": frame, "xvar": xvar, "truth_var": truth, "direction": "higher"}
    arguments |= {"threshold": None, **shared}
    name_columns("f", arguments)
    first = [arguments.pop(name) for name in ("frame", "xvar", "truth_var")]
    if by_function:
        return by_function(*first, target, arguments)
    return evaluate(*first, target, arguments, kinds=EVERY_KIND)


def aucs(result):
    return {curve.label: curve.sweep.auc for curve in result.curves}


FORMS = {
    "matrix": (PROBA, {"classes": TREES}),
    "matrix in another order": (PROBA[:, ::-1], {"classes": TREES[::-1]}),
    "list of rows": (PROBA.tolist(), {"classes": list(TREES)}),
    "frame": (NAMED[["oak", "ash", "elm"]], {}),
    "frame whose names beat the order": (NAMED[["oak", "ash", "elm"]], {"classes": TREES}),
    "frame of other names": (FRAME, {"classes": TREES}),
    "numbered frame": (pd.DataFrame(PROBA), {"classes": TREES}),
    "polars": (pl.from_pandas(NAMED), {}),
    "pyarrow": (pa.table(NAMED), {}),
    "arrays by class": (dict(zip(TREES, PROBA.T, strict=True)), {}),
    "columns by class": ({"oak": "p2", "elm": "p1", "ash": "p0"}, {"frame": FRAME}),
    "columns in order": (["p0", "p1", "p2"], {"frame": FRAME, "classes": TREES}),
    "columns named as classes": (["oak", "elm", "ash"], {"frame": NAMED}),
    "index of names": (NAMED.columns, {"frame": NAMED}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_class_scores_is_matched_alike(form):
    xvar, options = FORMS[form]
    lone = read(xvar, TRUTH, **options)
    assert (lone.kind, lone.is_list) == ("classes", False)
    assert aucs(lone.first) == pytest.approx(AUCS)
    assert (lone.first.sample.confusion == metrics.confusion_matrix(TRUTH, CALLED)).all()
    several = read({"one": xvar, "two": xvar}, TRUTH, **options)
    assert several.models == ["one", "two"]
    assert aucs(several.results["two", None]) == pytest.approx(AUCS)


def test_a_frame_is_matched_by_its_numbers_and_not_by_position():
    frame = pd.DataFrame(PROBA, columns=[1, 2, 3])[[3, 1, 2]]
    assert aucs(read(frame, CODES + 1).first)[1] == pytest.approx(AUCS["ash"])


def test_with_classes_a_square_list_is_one_of_rows():
    rows = [[0.5, 0.4, 0.1], [0.7, 0.2, 0.1], [0.6, 0.1, 0.3]]
    assert read(rows, TREES, classes=TREES).first.sample.confusion[:, 0].tolist() == [1, 1, 1]


def test_classes_that_differ_only_in_case_stay_apart():
    names = np.array(["AA", "Aa", "aa"])
    found = aucs(read(PROBA, names[CODES], classes=names).first)
    assert list(found.values()) == pytest.approx(list(AUCS.values()))


def test_a_class_with_no_rows_or_no_column_is_named():
    rows = CODES != 1
    assert read(PROBA[rows], CODES[rows]).first.absent == [1]
    assert read(NAMED[["ash", "oak"]], TRUTH).first.unscored == ["elm"]


def test_an_engine_gives_the_curves_and_means_of_classes():
    frame = pl.from_pandas(NAMED.assign(tree=TRUTH)).lazy()
    stats = wv.OneVsRestROCPlot(frame, list(TREES), "tree").stats
    assert stats["auc"] == pytest.approx(list(AUCS.values()))
    expected = metrics.roc_auc_score(TRUTH, PROBA, multi_class="ovo")
    assert stats["hand_till_auc"] == pytest.approx(expected)
    with pytest.raises(TypeError, match="needs the rows"):
        read(list(TREES), "tree", frame=frame)


@pytest.mark.parametrize(
    "convert",
    [list, pd.Categorical, pl.Series, lambda labels: pd.Categorical(labels, ordered=True)],
)
def test_text_is_predicted_labels(convert):
    result = read(convert(CALLED), TRUTH).first
    assert result.curves == ()
    assert (result.sample.confusion == metrics.confusion_matrix(TRUTH, CALLED)).all()


@pytest.mark.parametrize("xvar", [CALLED, NAMED])
def test_a_class_with_no_rows_keeps_its_place_in_an_ordered_truth(xvar):
    order = ["elm", "oak", "ash"]
    truth = pd.Categorical(np.where(TRUTH == "ash", "oak", TRUTH), order, ordered=True)
    assert list(read(xvar, truth).first.sample.labels) == order


def test_classes_orders_predicted_labels():
    order = ["oak", "fir", "ash", "elm"]
    sample = read(CALLED, TRUTH, classes=order).first.sample
    assert list(sample.labels) == order
    assert (sample.confusion == metrics.confusion_matrix(TRUTH, CALLED, labels=order)).all()


@pytest.mark.parametrize("classes", [3, 60])
def test_whole_numbers_are_labels_in_a_confusion_matrix_or_if_stated(classes):
    truth, called = RNG.integers(classes, size=(2, 2000))
    for options in ({"by_function": evaluate_calls}, {"outcome": "classes"}):
        found = read(called, truth, **options).first.sample.confusion
        assert (found == metrics.confusion_matrix(truth, called)).all()


@pytest.mark.parametrize(("labels", "target"), [(["ham", "spam"], "spam"), ([-1, 1], None)])
def test_two_labels_with_a_positive_class_have_its_rates(labels, target):
    truth, called = (np.array(labels)[flags * 1] for flags in (CODES == 0, SCORE > 0.4))
    (point,) = read(called, truth, target, by_function=evaluate_calls).first.points
    expected = metrics.confusion_matrix(truth, called).ravel().tolist()
    assert [point.tn, point.fp, point.fn, point.tp] == expected


def test_over_twenty_numbers_are_amounts_however_rare_or_late():
    claims = np.zeros(50_000)
    claims[-20:] = np.arange(1, 21)
    score = RNG.uniform(size=len(claims))
    assert read(score, claims).kind == "amounts"
    with pytest.raises(ValueError, match=r'outcome="classes".*outcome="amounts"'):
        read(score, claims.clip(max=19))
    assert read(score, claims.clip(max=1), outcome="amounts").kind == "amounts"
    assert read(score, claims, 3).kind == "binary"


@pytest.mark.parametrize(
    ("xvar", "truth", "options", "message"),
    [
        (SCORE, np.append(CODES[1:] % 2, 9), {}, "All but 1 of its rows.* 9 is a stray code"),
        (SCORE, TRUTH, {}, "truth_target=; or give each class its score"),
        (CODES % 2, SCORE, {}, "swapped"),
        (PROBA, TRUTH, {}, r"3 columns with no names.*classes=model\.classes_"),
        (PROBA, CODES + 1, {}, r"classes=model\.classes_"),
        (np.c_[PROBA, SCORE], CODES, {}, "4 columns with no names.* the 3 classes"),
        (PROBA, TRUTH, {"classes": TREES[:2]}, "3 columns, but classes= lists 2"),
        (PROBA, TRUTH, {"classes": [0, 1, 2]}, "classes= lists 0, 1, 2, but column"),
        (PROBA, TRUTH, {"classes": ["ash", "ash", "oak"]}, "different labels"),
        (PROBA, TRUTH, {"classes": set(TREES)}, "in order"),
        (PROBA[:, :2], CODES, {}, "2 columns with no names.* the 3 classes"),
        (np.char.add("LABEL_", CODES.astype(str)), CODES % 2, {}, "share no label"),
        (CALLED, TRUTH, {"target": "oak", "threshold": 0.5}, "threshold= needs scores"),
        (CODES, CODES, {"by_function": evaluate_calls, "threshold": 1}, "truth_target="),
        (PROBA.T, CODES, {}, "transpose"),
        ({"m": FRAME}, TRUTH, {}, "named 'p0', 'p1', 'p2'.*classes="),
        ({"a": SCORE, "b": SCORE}, CODES % 2, {"classes": [0, 1]}, "Name each score for its class"),
        ({"a": PROBA, "b": SCORE}, CODES, {}, "'b' has one column"),
        (SCORE, TRUTH, {"classes": TREES}, "is one score"),
        (CALLED, CODES, {}, "share no label"),
        (CALLED, CODES % 2, {}, "share no label"),
        (CODES, TRUTH, {"outcome": "classes"}, "share no label"),
        (CALLED, TRUTH, {"threshold": 0.5}, "threshold= needs scores"),
        (PROBA, CODES, {"outcome": "amounts"}, "one column for each model"),
        (PROBA, CODES, {"prevalence": 0.1}, "prevalence= is for one positive class"),
        (PROBA, CODES, {"cost_fp": 1, "cost_fn": 2}, "cost_fp= is for one positive class"),
        (SCORE, CODES, {"outcome": "regression"}, "outcome must be one of"),
    ],
)
def test_bad_input_names_its_cause(xvar, truth, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        read(xvar, truth, **options)


@pytest.mark.parametrize(
    ("xvar", "truth", "message"),
    [
        (PROBA, CODES, "several classes"),
        (CALLED, TRUTH, "predicted labels"),
        (SCORE, SCORE, "amounts"),
    ],
)
def test_a_kind_that_a_plot_cannot_draw_is_refused_with_those_that_can(xvar, truth, message):
    with pytest.raises(ValueError, match=f"{message}.*metrics_table"):
        read(xvar, truth, by_function=evaluate)
