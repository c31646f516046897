"""What a classifier figure says, where it says it, and how little."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from sklearn import metrics

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import (
    artists,
    calibrated,
    drawn_texts,
    layout_faults,
    length_of_words,
    line,
    table_of,
    words,
)

D = calibrated(600).assign(x3=lambda d: d["x"] ** 2, month=np.arange(600) % 12)
SCORES = ["x", "x2", "x3"]
RARE = scored("fraud", 30_000).rename(columns={"x": "logistic", "y": "bought"})
RARE = RARE.assign(forest=RARE["logistic"] ** 1.1, boosting=RARE["logistic"] ** 0.9)
MODELS = ["logistic", "forest", "boosting"]


def said(plot):
    return [text.get_text() for text in drawn_texts(plot.figure)]


def with_interval(stats, name):
    return f"{stats[name]:.3f} ({stats[f'{name}_low']:.3f}–{stats[f'{name}_high']:.3f})"


@pytest.mark.parametrize(
    ("plot", "xvar", "threshold", "most"),
    [
        (wv.DoubleDensityPlot, "logistic", None, 110),
        (wv.ShadowHist, "logistic", None, 200),
        (wv.ROCPlot, MODELS, 0.1, 340),
        (wv.PRPlot, MODELS, 0.1, 340),
        (wv.CalibrationPlot, MODELS, 0.1, 400),
    ],
)
def test_a_default_figure_says_little(plot, xvar, threshold, most):
    frame = D.rename(columns={"y": "bought", **dict(zip(SCORES, MODELS, strict=True))})
    for rows in (frame, RARE)[: 2 if threshold else 1]:
        assert length_of_words(plot(rows, xvar, "bought", threshold=threshold)) <= most


def test_the_title_names_the_variables():
    frame = D.assign(kind=np.where(D["y"], "fraud", "ok"))
    assert "ROC curve of x for y" in said(wv.ROCPlot(D, "x", "y"))
    assert "ROC curves for kind = fraud" in said(wv.ROCPlot(frame, SCORES, "kind", "fraud"))
    assert "ROC curves of x for y by g" in said(wv.ROCPlot(D, "x", "y", by="g"))


def test_several_scores_get_a_row_each_and_one_label_for_their_threshold():
    plot = wv.ROCPlot(D, SCORES, "y", threshold=0.4)
    table = table_of(plot)
    for score in SCORES:
        recall = metrics.recall_score(D["y"], D[score] >= 0.4)
        assert table[score]["AUC (95% CI)"] == with_interval(plot.stats["models"][score], "auc")
        assert table[score]["Sensitivity"] == f"{recall:.1%}"
    assert said(plot).count("score ≥ 0.4") == 1
    assert {curve.get_linestyle() for curve in artists(plot, "curve")} == {"-"}


def test_curves_of_one_colour_differ_in_their_dashes():
    curves = artists(wv.ROCPlot(D, SCORES[:2], "y", palette=["black", "black"]), "curve")
    assert [curve.get_linestyle() for curve in curves] == ["-", "--"]


@pytest.mark.parametrize("plot", [wv.ROCPlot, wv.PRPlot, wv.CalibrationPlot])
@pytest.mark.parametrize("crowd", ["scores", "segments"])
def test_a_crowded_column_keeps_its_panel_and_every_name(plot, crowd):
    scores = {f"gradient boosting {i}": D["x"] ** (1 + i / 9) for i in range(8)}
    months = {f"Region number {i}": i for i in range(12)}
    frame = D.assign(**scores, month=np.array([*months])[D["month"]])
    options = {"xvar": [*scores]} if crowd == "scores" else {"xvar": "x", "by": "month"}
    result = plot(frame, truth_var="y", figsize=(3.3, 3), **options)
    assert layout_faults(result.figure) == []
    assert result.axes[0].get_position().height > 0.25
    table = table_of(result)
    metric = {wv.ROCPlot: "auc", wv.PRPlot: "average_precision"}.get(plot, "observed_expected")
    for name, own in result.stats["models" if crowd == "scores" else "segments"].items():
        first_cell = next(iter(table[name].values()))
        assert float(first_cell.split()[0]) == pytest.approx(own[metric], abs=0.00501)


def test_a_hundred_segments_leave_the_panel_and_say_that_rows_are_left_out():
    frame = calibrated(3000).assign(g=np.arange(3000) % 100)
    plot = wv.ROCPlot(frame, "x", "y", by="g", figsize=(3.3, 3))
    assert layout_faults(plot.figure) == []
    assert plot.axes[0].get_position().height > 0.25
    assert f"First {len(table_of(plot))} of 100" in said(plot)


def test_a_segment_named_like_an_interval_keeps_its_name():
    frame = D.assign(g=D["g"].map({"east": "Age (20–29)", "north": "b = 1", "west": "c · d"}))
    plot = wv.PRPlot(frame, "x", "y", by="g", figsize=(3.3, 3))
    assert set(table_of(plot)) == {"Age (20–29)", "b = 1", "c · d"}


def test_annotate_chooses_the_columns():
    plot = wv.ROCPlot(D, SCORES, "y", annotate=["brier", "f1"], threshold=0.5).legend("below")
    for score, row in table_of(plot).items():
        assert list(row) == ["Brier score (95% CI)", "F1"]
        brier = metrics.brier_score_loss(D["y"], D[score])
        assert row["Brier score (95% CI)"].startswith(f"{brier:.3f} (")
        assert row["F1"].startswith(f"{metrics.f1_score(D['y'], D[score] >= 0.5):.3f} (")
    assert table_of(wv.ROCPlot(D, SCORES, "y", annotate=[])) == {score: {} for score in SCORES}


def test_a_score_with_no_threshold_has_no_number_at_one():
    table = table_of(wv.ROCPlot(D, SCORES[:2], "y", threshold={"x2": 0.5}, annotate="f1"))
    assert [len(table[score]) for score in SCORES[:2]] == [0, 1]


@pytest.mark.parametrize(
    ("annotate", "message"),
    [("auk", "annotate must be one of"), ("f1", "needs threshold="), ("psi", "baseline")],
)
def test_annotate_refuses_what_it_cannot_state(annotate, message):
    with pytest.raises(ValueError, match=message):
        wv.ROCPlot(D, "x", "y", annotate=annotate)


def test_each_of_several_thresholds_is_labelled_at_its_point_and_has_a_row():
    cuts = [0.2, 0.5, 0.8]
    plot = wv.ROCPlot(D, "x", "y", threshold=cuts)
    table, boxes, panel = table_of(plot), drawn_texts(plot.figure), plot.axes[0]
    for index, cut in enumerate(cuts):
        rates = (D["x"] >= cut).groupby(D["y"]).mean()
        np.testing.assert_allclose(line(plot, "operating point", index).ravel(), rates)
        assert plot.stats["operating_points"][index].threshold == cut
        assert table[f"≥ {cut}"]["Sensitivity (95% CI)"].startswith(f"{rates[True]:.1%} (")
        (box,) = [boxes[text] for text in panel.texts if text.get_text() == f"≥ {cut}"]
        assert box.padded(20).contains(*panel.transData.transform(rates.to_numpy()))


@pytest.mark.parametrize(
    ("rule", "aim", "cover"),
    [
        ({}, "for the greatest Youden's J", "widened to cover"),
        ({"min_specificity": 0.9}, "with a specificity of at least 90%", "just meets the limit"),
        ({"top": 50}, "calling the best 50 rows", "just meets the limit"),
        ({"cost_fp": 1, "cost_fn": 4}, "costs 1, and a false negative 4", "widened to cover"),
    ],
)
def test_methods_say_how_a_threshold_was_chosen(rule, aim, cover):
    point = wv.threshold_sweep(D, "x", "y").choose(**rule)
    here, elsewhere = (wv.ROCPlot(d, "x", "y", threshold=point).methods for d in (D, D[:300]))
    assert aim in here
    assert aim in elsewhere
    assert "on these rows" in here
    assert cover in here
    assert "on other rows" in elsewhere
    assert cover not in elsewhere


def test_methods_name_the_intervals_that_are_shown_and_the_figure_does_not():
    plot = wv.ROCPlot(D, "x", "y", threshold=0.5, level=0.9, interval="wald")
    assert "The 90% interval for AUC uses the variance of DeLong" in plot.methods
    assert "sensitivity and specificity" in plot.methods
    assert "DeLong" not in words(plot)
    assert "interval" not in wv.ROCPlot(D, "x", "y", annotate=[]).methods


def test_a_precision_curve_pools_folds_that_are_too_small_for_its_mean():
    frame = D.assign(fold=np.arange(600) % 30)
    plot = wv.PRPlot(frame, "x", "y", folds="fold")
    pd.testing.assert_frame_equal(plot.data, wv.PRPlot(frame, "x", "y").data)
    assert "estimates of AUC are means over the 30 folds, and the others pool them" in plot.methods


def chances(count, rows=1500):
    rng = np.random.default_rng(count)
    y = np.arange(rows) % count
    odds = np.exp(rng.normal(size=(rows, count)) + np.eye(count)[y] * np.linspace(1, 3, count))
    return odds / odds.sum(axis=1, keepdims=True), y


@pytest.mark.parametrize(
    ("plot", "name", "reference"),
    [
        (wv.ROCPlot, "auc", metrics.roc_auc_score),
        (wv.PRPlot, "average_precision", metrics.average_precision_score),
    ],
)
def test_ten_classes_get_a_curve_and_a_row_each_in_their_own_order(plot, name, reference):
    proba, y = chances(10)
    result = plot(xvar=proba, truth_var=y)
    expected = [reference(y == label, proba[:, label]) for label in range(10)]
    assert result.stats[name] == pytest.approx(expected)
    table = table_of(result)
    assert list(table) == [str(label) for label in range(10)]
    assert [next(iter(row.values()))[:5] for row in table.values()] == [
        f"{v:.3f}" for v in expected
    ]
    assert len({to_hex(curve.get_color()) for curve in artists(result, "curve")}) == 10
    assert f"AUC = {metrics.roc_auc_score(y, proba, multi_class='ovr'):.3f}" in words(result)
    assert list(result.data["class"].unique()) == list(range(10))
    assert layout_faults(result.figure) == []


def test_models_of_several_classes_get_a_panel_each_and_are_compared_class_by_class():
    (good, y), (noise, _) = chances(3), chances(4)
    models = {"good": good, "poor": (good + 9 * noise[:, :3]) / 10}
    plot = wv.ROCPlot(xvar=models, truth_var=y, estimate_sig=True)
    assert [panel.get_title().split(" · ")[0] for panel in plot.axes] == list(models)
    for label, own in plot.stats["models"]["poor"]["classes"].items():
        first, second = (metrics.roc_auc_score(y == label, p[:, label]) for p in models.values())
        assert own["comparison"].difference == pytest.approx(first - second)
    assert "leads" not in words(plot)


def test_of_many_classes_only_the_worst_are_named():
    proba, y = chances(30)
    plot = wv.ROCPlot(xvar=proba, truth_var=y)
    assert sorted(map(int, table_of(plot))) == sorted(np.argsort(plot.stats["auc"])[:6])
    assert len(artists(plot, "curve")) == 30
    assert "24 other classes" in words(plot)


@pytest.mark.parametrize("scores", [["x", "x2"], ["x2", "x"]])
def test_a_difference_has_one_sign_and_the_subtitle_names_the_leader(scores):
    plot = wv.ROCPlot(D, scores, "y", estimate_sig=True)
    first, second = (metrics.roc_auc_score(D["y"], D[score]) for score in scores)
    assert plot.stats["difference"] == pytest.approx(first - second)
    assert plot.stats["comparisons"][scores[1]] == wv.compare_auc(D, *scores, "y")
    assert f"x leads by {abs(first - second):.3f} (95% CI 0.0" in words(plot)


def test_two_data_sets_keep_their_scores_names():
    plot = wv.ROCPlotPair2("Old", D[:300], "x", "y", True, "New", D[300:], "x2", "y", True)
    assert [row["Score"] for row in table_of(plot).values()] == ["x", "x2"]
    same = wv.ROCPlotPair2("Old", D[:300], "x", "y", True, "New", D[300:], "x", "y", True)
    assert "ROC curves of x for y" in said(same)


def test_a_metric_pair_takes_any_metric_at_a_threshold():
    options = {"x_metric": "kappa", "y_metric": "cost", "cost_fp": 1, "cost_fn": 3}
    plot = wv.MetricPairPlot(D, "x", "y", threshold=0.5, **options)
    called = D["x"] >= 0.5
    cost = (called & ~D["y"]).sum() + 3 * (~called & D["y"]).sum()
    expected = [metrics.cohen_kappa_score(D["y"], called), cost]
    np.testing.assert_allclose(line(plot, "operating point").ravel(), expected)
    assert np.isclose(line(plot, "curve").T, expected).all(axis=1).any()


def test_small_print_names_the_scores_that_it_holds_for():
    d = D.assign(points=-D["x2"])
    some = wv.ROCPlot(d, ["x", "points"], "y", direction={"x": "higher", "points": "lower"})
    assert "Lower scores mean positive (points)" in said(some)
    assert "Lower scores mean positive" in said(wv.ROCPlot(d, "points", "y", direction="lower"))


def test_a_summary_of_a_rare_event_fits_a_journals_column():
    plot = wv.SummaryPlot(RARE, "logistic", "bought", threshold=0.1, figsize=(3.3, 3.0))
    assert layout_faults(plot.figure) == []
    assert not [text for text in said(plot) if "…" in text]
