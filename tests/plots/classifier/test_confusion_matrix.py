"""ConfusionMatrixPlot against scikit-learn and scipy."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

import wvplots_py as wv
from tests.support import artists, calibrated, drawn_texts, layout_faults, words

KINDS = ["cat", "dog", "fox"]


def animals(n=300, seed=0):
    """Scores rounded so as to tie, for classes of which the last is rare."""
    rng = np.random.default_rng(seed)
    kind = np.r_[0, 1, 2, rng.choice(3, n - 3, p=[0.6, 0.35, 0.05])]
    scores = pd.DataFrame((rng.normal(size=(n, 3)) + 2 * np.eye(3)[kind]).round(), columns=KINDS)
    more = {"w": rng.uniform(0.2, 3, n), "k": rng.integers(1, 4, n), "g": np.arange(n) % 2}
    return scores.assign(kind=np.array(KINDS)[kind], **more)


def limits(stats, name):
    return stats[f"{name}_low"], stats[f"{name}_high"]


def wilson(hits, level=0.95):
    found = binomtest(int(hits.sum()), len(hits)).proportion_ci(level, "wilson")
    return pytest.approx(tuple(found))


def test_a_probability_is_cut_at_a_half_and_the_figure_says_so():
    d = calibrated()
    plot, called = wv.ConfusionMatrixPlot(d, "x", "y"), d["x"] >= 0.5
    expected = metrics.confusion_matrix(d["y"], called, labels=[True, False])
    assert plot.data["count"].tolist() == expected.ravel().tolist()
    assert limits(plot.stats, "npv") == wilson(~d["y"][~called])
    assert "0.5 by default" in words(plot)
    assert "by default" not in words(wv.ConfusionMatrixPlot(d, "x", "y", threshold=0.5))


def test_any_other_score_is_told_how_to_give_a_threshold():
    d = calibrated().assign(points=lambda d: (900 * d["x"]).round())
    with pytest.raises(ValueError, match=r"'points' is not a probability.* threshold=\d+"):
        wv.ConfusionMatrixPlot(d, "points", "y")
    with pytest.raises(ValueError, match=r"threshold=\{'points': \d+"):
        wv.ConfusionMatrixPlot(d, ["x", "points"], "y")
    plot = wv.ConfusionMatrixPlot(d, ["x", "points"], "y", threshold={"points": 300})
    assert [own["operating_point"].threshold for own in plot.stats["models"].values()] == [0.5, 300]


def test_a_rare_class_is_shaded_as_a_common_one():
    d = {"x": [0.9] * 4 + [0.1] + [0.9] * 200 + [0.1] * 800, "y": [1] * 5 + [0] * 1000}
    shades = artists(wv.ConfusionMatrixPlot(d, "x", "y"), "cells")[0].get_array()
    np.testing.assert_allclose(shades[0], shades[1, ::-1])


def test_a_small_figure_keeps_the_counts_and_drops_the_intervals():
    plot = wv.ConfusionMatrixPlot(calibrated(), ["x", "x2", "w"], "y", threshold=0.5)
    for size, has_intervals in (((3.3, 3.0), False), ((5, 8), True)):
        plot.figure.set_size_inches(size)
        assert layout_faults(plot.figure) == []
        drawn = drawn_texts(plot.figure)
        assert sum(text.get_gid() == "counts" for text in drawn) == 12
        rates = [text.get_text() for text in drawn if text.get_gid() == "rates"]
        assert ["–" in rate for rate in rates] == [has_intervals] * 15


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.integers(6, 200), st.sampled_from([None, "weights", "counts"]), st.booleans())
def test_several_classes_are_called_by_the_best_score(n, option, lower):
    d = animals(n, seed=n)
    called, column = d[KINDS].idxmax(axis=1), {"weights": "w", "counts": "k"}.get(option)
    weight = {"sample_weight": d.get(column)}
    frame = d.assign(**-d[KINDS]) if lower else d
    options = {"direction": "lower" if lower else "higher", **({option: column} if option else {})}
    plot = wv.ConfusionMatrixPlot(frame, KINDS, "kind", **options)
    plt.close(plot.figure)
    expected = metrics.confusion_matrix(d["kind"], called, **weight)
    np.testing.assert_allclose(plot.data["count"], expected.ravel(), atol=1e-9)
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        d["kind"], called, average=None, zero_division=np.nan, **weight
    )
    assert plot.stats["recall"] == pytest.approx(recall)
    assert plot.stats["precision"] == pytest.approx(precision, nan_ok=True)
    assert plot.stats["accuracy"] == pytest.approx(expected.trace() / expected.sum())
    areas = [metrics.roc_auc_score(d["kind"] == kind, d[kind], **weight) for kind in KINDS]
    assert plot.stats["macro_auc"] == pytest.approx(np.mean(areas))


def test_several_classes_draw_their_counts_and_intervals_in_place():
    d = animals()
    plot = wv.ConfusionMatrixPlot(d, {kind: kind for kind in KINDS}, "kind", level=0.9)
    called = d[KINDS].idxmax(axis=1)
    right, table = called == d["kind"], pd.crosstab(d["kind"], called).to_numpy()
    assert limits(plot.stats, "accuracy") == wilson(right, 0.9)
    for text in artists(plot, "counts"):
        column, row = text.get_position()
        assert int(text.get_text().split()[0]) == table[row - 1, column]
    margins = {text.get_position(): text.get_text() for text in artists(plot, "rates")}
    for place, kind in enumerate(KINDS):
        own = plot.stats["models"][kind]
        assert limits(own, "recall") == wilson(right[d["kind"] == kind], 0.9)
        assert limits(own, "precision") == wilson(right[called == kind], 0.9)
        assert margins[3, place + 1].startswith(f"{own['recall']:.1%}")
        assert margins[place, 0].startswith(f"{own['precision']:.1%}")


def test_repeating_each_row_within_its_cluster_does_not_narrow_the_intervals():
    d = animals().reset_index()
    plain = wv.ConfusionMatrixPlot(d, KINDS, "kind").stats
    repeated = wv.ConfusionMatrixPlot(pd.concat([d] * 5), KINDS, "kind", cluster="index").stats
    # Student's t and the jackknife make a small class's interval a little wider.
    for key, outwards in (("accuracy_low", -1), ("recall_low", -1), ("precision_high", 1)):
        widening = outwards * np.subtract(repeated[key], plain[key])
        assert np.all((widening > -0.005) & (widening < 0.02))


def test_segments_of_several_classes_are_their_own_rows():
    d = animals()
    d.loc[d["kind"] == "fox", "g"] = 0
    plot = wv.ConfusionMatrixPlot(d, KINDS, "kind", by="g")
    for label, part in d.groupby("g"):
        called = part[KINDS].idxmax(axis=1)
        expected = metrics.confusion_matrix(part["kind"], called, labels=KINDS)
        assert plot.data.query("segment == @label")["count"].tolist() == expected.ravel().tolist()
        accuracy = plot.stats["segments"][label]["accuracy"]
        assert accuracy == pytest.approx(expected.trace() / len(part))
    assert layout_faults(plot.figure) == []


def test_a_class_without_a_score_is_never_called_and_one_without_rows_may_be():
    d = animals()
    plot = wv.ConfusionMatrixPlot(d, {"dog": "dog", "cat": "cat", "owl": "fox"}, "kind")
    called = d[["dog", "cat", "fox"]].idxmax(axis=1).replace("fox", "owl")
    expected = metrics.confusion_matrix(d["kind"], called, labels=[*KINDS, "owl"])
    assert plot.data["count"].tolist() == expected.ravel().tolist()
    assert "No score for 'fox'" in words(plot)
    rates = {text.get_position(): text.get_text() for text in artists(plot, "rates")}
    assert rates[3, 0].startswith("0.0%")  # the precision of a class with no rows
    assert rates[2, 0] == rates[4, 4] == "–"


def test_rows_with_a_missing_score_or_class_are_left_out_once():
    d = animals()
    gappy = d.assign(dog=d["dog"].mask(d.index == 7), kind=d["kind"].mask(d.index == 9))
    with pytest.warns(UserWarning, match="Left out 2 rows") as caught:
        plot = wv.ConfusionMatrixPlot(gappy, KINDS, "kind")
    assert len(caught) == 1
    expected = wv.ConfusionMatrixPlot(d.drop([7, 9]), KINDS, "kind")
    pd.testing.assert_frame_equal(plot.data, expected.data)
    assert plot.stats["accuracy"] == expected.stats["accuracy"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 0.5}, "best score makes the call"),
        ({"normalize": "rows"}, "normalize must be one of"),
        ({"prevalence": 0.1}, "one positive class"),
        ({"direction": {"cat": "lower"}}, "one direction"),
        ({"xvar": ["w", "k"]}, "give each class its score"),
        ({"frame": pl.from_pandas(animals()).lazy()}, "needs the rows themselves"),
    ],
)
def test_several_classes_refuse_with_the_reason(options, message):
    call = {"frame": animals(), "xvar": KINDS, "truth_var": "kind"}
    with pytest.raises((ValueError, TypeError), match=message):
        wv.ConfusionMatrixPlot(**call | options)


def guesses(classes, n):
    rng = np.random.default_rng(0)
    truth = np.arange(n) % classes
    return {"truth": truth, "guess": np.where(rng.random(n) < 0.8, truth, (truth + 1) % classes)}


def counts_drawn(plot):
    texts = (text for text in drawn_texts(plot.figure) if text.get_gid() == "counts")
    return {text.get_position(): text.get_text() for text in texts}


@pytest.mark.parametrize("normalize", ["true", "pred", "all", None])
def test_labels_are_normalised_as_scikit_learn_does(normalize):
    d = animals().assign(guess=lambda d: d[KINDS].idxmax(axis=1))
    plot = wv.ConfusionMatrixPlot(d, "guess", "kind", normalize=normalize)
    expected = metrics.confusion_matrix(d["kind"], d["guess"], normalize=normalize)
    np.testing.assert_allclose(plot.data["share" if normalize else "count"], expected.ravel())
    for (column, row), text in counts_drawn(plot).items():
        value = float(text.split()[0].removesuffix("%"))
        assert value == pytest.approx(
            expected[row - 1, column] * (100 if normalize else 1), abs=0.05
        )
    darkness = 1 - np.array(artists(plot, "cells")[0].get_array())[..., 0].ravel()
    assert darkness.argsort(stable=True).tolist() == expected.ravel().argsort(stable=True).tolist()
    assert plot.stats["accuracy"] == pytest.approx(metrics.accuracy_score(d["kind"], d["guess"]))
    recall = metrics.recall_score(d["kind"], d["guess"], average=None)
    assert plot.stats["recall"] == pytest.approx(recall)


@pytest.mark.parametrize("labels", [["no", "yes"], [0, 1]])
def test_two_labels_are_headed_by_their_accuracy_and_name_no_threshold(labels):
    d = calibrated()
    truth, called = (np.take(labels, 1 * side) for side in (d["y"], d["x"] > 0.4))
    plot = wv.ConfusionMatrixPlot(xvar=called, truth_var=truth, truth_target=labels[1])
    assert f"Accuracy = {np.mean(truth == called):.1%}" in words(plot)
    assert "≥" not in words(plot)
    assert "AUC" not in words(plot)


def test_a_large_matrix_has_its_counts_while_they_fit_and_otherwise_a_scale():
    d = guesses(40, 4000)
    plot, expected = (
        wv.ConfusionMatrixPlot(d, "guess", "truth"),
        metrics.confusion_matrix(*d.values()),
    )
    usual = plot.figure.get_size_inches()
    for size, fits in ((usual, True), ((3.3, 3), False), (usual, True)):
        plot.figure.set_size_inches(size)
        cells = {(x, y): str(expected[y, x]) for y, x in np.argwhere(expected)}
        assert counts_drawn(plot) == (cells if fits else {})
        assert any(scale.get_visible() for scale in artists(plot, "colour scale")) != fits


def test_counts_that_are_written_late_are_all_there():
    d = {"truth": np.arange(676) // 26, "guess": np.arange(676) % 26}
    plot = wv.ConfusionMatrixPlot(d, "guess", "truth")
    plot.figure.draw_without_rendering()
    cells = {text.get_position(): text.get_text() for text in artists(plot, "counts")}
    assert cells == dict.fromkeys(np.ndindex(26, 26), "1")


def test_each_threshold_has_its_matrix():
    d, cutoffs = calibrated(), {"x": [0.3, 0.6], "x2": [0.4]}
    plot = wv.ConfusionMatrixPlot(d, ["x", "x2"], "y", threshold=cutoffs)
    cases = [("x", 0.3), ("x", 0.6), ("x2", 0.4)]
    for panel, (score, cutoff) in zip(plot.axes, cases, strict=False):
        expected = metrics.confusion_matrix(
            d["y"], d[score] >= cutoff, labels=[True, False]
        ).ravel()
        texts = [text for text in panel.texts if text.get_gid() == "counts"]
        assert [int(text.get_text().split()[1]) for text in texts] == expected.tolist()
        own = plot.data.query("model == @score and threshold == @cutoff")
        assert own["count"].tolist() == expected.tolist()
        assert f"{score} ≥ {cutoff}" in panel.get_title()
    recalls = [metrics.recall_score(d["y"], d["x"] >= cutoff) for cutoff in cutoffs["x"]]
    assert plot.stats["models"]["x"]["sensitivity"] == pytest.approx(recalls)
