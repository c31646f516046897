"""Truths of several classes: matrices of probabilities, and each class's AUC."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import wvplots_py as wv

RNG = np.random.default_rng(0)
PROBA = RNG.dirichlet([1, 1, 1], 240)
CODES = (PROBA + RNG.normal(0, 0.2, PROBA.shape)).argmax(axis=1)
NAMES = np.array(["a", "b", "c"])[CODES]
PART = np.arange(240) % 2


@pytest.mark.parametrize("matrix", [PROBA, PROBA.tolist(), pd.DataFrame(PROBA)], ids=type)
def test_a_matrix_needs_no_names_for_numbered_classes(matrix):
    stats = wv.OneVsRestROCPlot(xvars=matrix, truth_var=CODES).stats
    assert stats["macro_auc"] == pytest.approx(
        metrics.roc_auc_score(CODES, PROBA, multi_class="ovr")
    )
    counts = wv.ConfusionMatrixPlot(xvar=matrix, truth_var=CODES).data["count"]
    assert counts.tolist() == metrics.confusion_matrix(CODES, PROBA.argmax(1)).ravel().tolist()


@pytest.mark.parametrize("truth", [NAMES, CODES + 1, CODES.clip(1), CODES.clip(0, 1)])
@pytest.mark.parametrize("matrix", [PROBA, pd.DataFrame(PROBA)], ids=type)
def test_a_matrix_is_not_matched_to_other_classes_by_guess(matrix, truth):
    with pytest.raises(ValueError, match=r"model\.classes_"):
        wv.OneVsRestROCPlot(xvars=matrix, truth_var=truth)
    with pytest.raises(ValueError, match=r"model\.classes_"):
        wv.ConfusionMatrixPlot(xvar=matrix, truth_var=truth)


def test_a_matrix_in_the_wrong_place_shows_the_right_call():
    with pytest.raises(TypeError, match="argmax"):
        wv.OneVsRestROCPlot(xvars=PROBA, truth_var=np.eye(3)[CODES])
    with pytest.raises(TypeError, match="only that class's column"):
        wv.ConfusionMatrixPlot(xvar=PROBA, truth_var=CODES, truth_target=1)


def test_the_best_of_unlike_grades_is_refused():
    scores = {0: pd.cut(PROBA[:, 0], 2), 1: pd.cut(PROBA[:, 1], 4), 2: PROBA[:, 2]}
    with pytest.raises(ValueError, match="one scale"):
        wv.ConfusionMatrixPlot(xvar=scores, truth_var=CODES)


def test_two_named_classes_may_each_have_a_score():
    truth = np.where(CODES == 0, "cat", "dog")
    scores = {"cat": PROBA[:, 0], "dog": 1 - PROBA[:, 0]}
    expected = metrics.confusion_matrix(truth, np.where(PROBA[:, 0] >= 0.5, "cat", "dog"))
    found = wv.ConfusionMatrixPlot(xvar=scores, truth_var=truth).data["count"]
    assert found.tolist() == expected.ravel().tolist()


def test_the_hand_till_mean_is_over_folds_as_the_others_are():
    folds = [
        metrics.roc_auc_score(CODES[i == PART], PROBA[i == PART], multi_class="ovo") for i in (0, 1)
    ]
    stats = wv.OneVsRestROCPlot(xvars=PROBA, truth_var=CODES, folds=PART).stats
    assert stats["hand_till_auc"] == pytest.approx(np.mean(folds))


@pytest.mark.parametrize("plot", [wv.DoubleDensityPlot, wv.DoubleHistogramPlot, wv.ShadowHist])
def test_one_score_has_an_auc_for_each_class(plot):
    stats = plot(xvar=PROBA[:, 0], truth_var=NAMES, by=PART).stats
    for own, rows in [(stats, PART >= 0), (stats["segments"][1], PART == 1)]:
        expected = {k: metrics.roc_auc_score(NAMES[rows] == k, PROBA[rows, 0]) for k in "abc"}
        assert own["aucs"] == pytest.approx(expected)


def test_a_level_is_refused_where_there_are_no_intervals():
    with pytest.raises(ValueError, match="level= needs two classes"):
        wv.ShadowHist(xvar=PROBA[:, 0], truth_var=NAMES, level=0.9)


def test_the_methods_of_one_score_in_several_classes_tell_of_its_weights():
    plot = wv.DoubleDensityPlot(xvar=PROBA[:, 0], truth_var=NAMES, weights=PART + 1)
    assert "Rows count by their weights." in plot.methods
