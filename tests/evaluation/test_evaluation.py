"""Several scores, segments and folds: pooling, thresholds, comparisons and the metrics table."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import wvplots_py as wv
from tests.support import artists, calibrated, line, words
from wvplots_py.evaluation import sweeps
from wvplots_py.evaluation.evaluate import evaluate

D = calibrated(600).assign(fold=np.arange(600) % 4, sex=np.tile(list("FFM"), 200))


@given(
    st.lists(
        st.tuples(st.integers(0, 6), st.booleans(), *[st.integers(1, 3)] * 3),
        min_size=2,
        max_size=40,
    ),
    st.sampled_from([{}, {"weights": "k"}, {"counts": "k"}]),
)
def test_pooled_segments_are_the_sweep_of_all_rows(rows, options):
    d = pd.DataFrame([*rows, (3, True, 1, 1, 1), (3, False, 1, 1, 1)], columns=[*"xyghk"])
    whole = wv.threshold_sweep(d, "x", "y", **options)
    pooled = wv.threshold_sweep(d, "x", "y", by=["g", "h"], **options)
    pd.testing.assert_frame_equal(pooled.table(), whole.table())
    assert pooled.auc_variance == pytest.approx(whole.auc_variance, nan_ok=True)
    assert len(pooled.segments) == len(d[["g", "h"]].drop_duplicates())


def test_each_score_is_sorted_once(monkeypatch):
    sorts, sort = [], sweeps.tally_groups
    monkeypatch.setattr(sweeps, "tally_groups", lambda *a, **k: sorts.append(1) or sort(*a, **k))
    wv.ROCPlot(D, ["x", "x2"], "y", by="g", folds="fold", estimate_sig=True, threshold=0.5)
    assert len(sorts) == 2


@pytest.mark.parametrize("rows", [600, 40_000])
def test_the_mean_roc_curve_lies_among_its_folds_and_has_their_mean_area(rows):
    d = calibrated(rows).assign(fold=np.arange(rows) % 4)
    plot = wv.ROCPlot(d, "x", "y", folds="fold")
    x, y = line(plot, "curve")
    at = np.linspace(0.013, 0.987, 50)
    curves = [metrics.roc_curve(part["y"], part["x"])[:2] for _, part in d.groupby("fold")]
    heights = np.array([np.interp(at, *curve) for curve in curves])
    slack = 1e-9 if rows < 1000 else 3e-3
    np.testing.assert_allclose(np.interp(at, x, y), heights.mean(0), atol=slack)
    np.testing.assert_allclose(
        np.interp(at, x, plot.data["fold_min"]), heights.min(0), atol=2 * slack
    )
    assert np.trapezoid(y, x) == pytest.approx(plot.stats["auc"], abs=slack / 10)
    assert artists(plot, "folds")


def test_the_mean_pr_curve_has_the_folds_mean_average_precision():
    plot = wv.PRPlot(D, "x", "y", folds="fold")
    folds = [metrics.average_precision_score(p["y"], p["x"]) for _, p in D.groupby("fold")]
    x, y = line(plot, "curve")
    assert np.trapezoid(y, x) + x[0] * y[0] == pytest.approx(np.mean(folds))
    assert plot.stats["average_precision"] == pytest.approx(np.mean(folds))


def test_a_threshold_function_runs_once_a_score_on_all_its_rows():
    seen = []

    def strict(sweep):
        seen.append(sweep.n_positive + sweep.n_negative)
        return sweep.choose(min_specificity=0.9)

    plot = wv.ROCPlot(D, ["x", "x2"], "y", by="g", threshold=strict)
    assert seen == [600, 600]
    for score, stats in plot.stats["models"].items():
        cut = wv.threshold_sweep(D, score, "y").choose(min_specificity=0.9).threshold
        assert {own["operating_point"].threshold for own in stats["segments"].values()} == {cut}
    assert "chosen on these rows" in words(plot)


def test_only_a_threshold_chosen_on_the_same_rows_is_called_optimistic():
    train, test = (wv.threshold_sweep(part, "x", "y") for part in (D[:300], D[300:]))
    assert "chosen on these rows" in words(wv.ROCPlot(train, threshold=train.choose()))
    assert "chosen" not in words(wv.ROCPlot(test, threshold=train.choose()))
    assert "chosen" not in words(wv.ROCPlot(train, threshold=train.at(0.5)))


def test_sweeps_of_different_rows_get_the_unpaired_test():
    train, test = (wv.threshold_sweep(part, "x", "y") for part in (D[:300], D[300:]))
    result = wv.compare_auc(train, test)
    z = (train.auc - test.auc) / np.sqrt(train.auc_variance + test.auc_variance)
    assert result.z == pytest.approx(z)
    plot = wv.ROCPlot({"train": train, "test": test}, estimate_sig=True)
    assert (plot.stats["p"], plot.stats["n"]) == (result.p, [300, 300])


def test_later_scores_are_each_tested_against_the_first():
    plot = wv.ROCPlot(D, ["x", "x2", "w"], "y", estimate_sig=True)
    assert plot.stats["comparisons"] == {s: wv.compare_auc(D, "x", s, "y") for s in ("x2", "w")}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"direction": {"x3": "lower"}}, r"direction= names 'x3', but the scores are 'x', 'x2'"),
        ({"threshold": {"X": 0.5}}, "threshold= names 'X'"),
        ({"direction": {"x": "up"}}, "direction must be one of"),
        ({"level": 95}, "such as 0.95"),
        ({"interval": "exact"}, "interval must be one of"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        wv.ROCPlot(D, ["x", "x2"], "y", **options)


def test_the_metrics_table_matches_scikit_learn_in_every_segment():
    table = wv.metrics_table(D, ["x", "x2"], "y", by="sex", threshold=0.4)
    assert " ".join(table) == "model segment metric estimate low high method n_positive n_negative"
    for (score, sex), found in table.groupby(["model", "segment"]):
        y, x = D.loc[D["sex"] == sex, ["y", score]].T.to_numpy(float)
        expected = {
            "auc": metrics.roc_auc_score(y, x),
            "average_precision": metrics.average_precision_score(y, x),
            "brier": metrics.brier_score_loss(y, x),
            "sensitivity": metrics.recall_score(y, x >= 0.4),
            "precision": metrics.precision_score(y, x >= 0.4),
            "fraction": np.mean(x >= 0.4),
        }
        estimates = found.set_index("metric")["estimate"]
        assert estimates[list(expected)].to_dict() == pytest.approx(expected)
        assert found["estimate"].between(found["low"], found["high"]).all()
        assert set(found["n_positive"]) == {y.sum()}
    assert wv.metrics_table(D, "x", "y", metrics="auc")["segment"].tolist() == [None]


def test_a_metric_is_empty_for_a_score_that_cannot_have_it_and_an_error_if_none_can():
    d = D.assign(points=600 - 100 * D["x"])
    table = wv.metrics_table(
        d, ["x", "points"], "y", metrics=["brier", "recall"], threshold={"x": 0.5}
    )
    assert table["estimate"].isna().tolist() == [False, False, True, True]
    with pytest.raises(ValueError, match="needs probabilities"):
        wv.metrics_table(d, "points", "y", metrics="brier")
    with pytest.raises(ValueError, match="needs a threshold"):
        wv.metrics_table(d, "x", "y", metrics="recall")


def test_psi_is_against_the_first_segment_or_a_named_one():
    def zero_at(**options):
        table = wv.metrics_table(D, "x", "y", by="g", metrics="psi", **options)
        return table.loc[table["estimate"] == 0, "segment"].tolist()

    assert (zero_at(), zero_at(baseline="west")) == (["east"], ["west"])
    with pytest.raises(ValueError, match="baseline must be one of"):
        zero_at(baseline="south")


def test_segments_that_are_left_out_count_in_nothing():
    found = evaluate(D, "x", "y", None, {"direction": "higher", "by": "g"}, without=["north"])
    assert (found.segments, found.n_missing) == (["east", "west"], 0)
    assert found.first.sweep.auc == wv.threshold_sweep(D[D["g"] != "north"], "x", "y").auc


def test_labels_that_are_pooled_as_negative_are_named():
    assert "Counted as negative: 'north', 'west'" in words(wv.ROCPlot(D, "x", "g", "east"))


def test_one_vs_rest_names_classes_without_a_score_or_rows_and_sizes_its_segments():
    d = D.assign(east=D["x"], north=D["x2"], south=D["w"])
    plot = wv.OneVsRestROCPlot(d, ["east", "north", "south"], "g", by="sex")
    text = words(plot)
    assert "No score for 'west'" in text
    assert "No rows of 'south'" in text
    for (sex, label), size in d[d["g"] != "west"].groupby(["sex", "g"]).size().items():
        assert plot.stats["models"][label]["segments"][sex]["n_positive"] == size


@pytest.mark.parametrize(
    ("plot", "columns", "options"),
    [
        (wv.GainCurvePlotC, ("x", "w", "y"), {"cluster": "fold", "estimate_sig": True}),
        (wv.PRPlot, ("x", "y"), {"cluster": "fold", "estimate_sig": True}),
        (wv.GainCurvePlot, ("x", "w"), {"prevalence": 0.1}),
        (wv.ShadowHist, ("x", "g"), {"folds": "fold"}),
    ],
)
def test_an_option_that_cannot_work_is_refused(plot, columns, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        plot(D, *columns, **options)


@pytest.mark.parametrize("option", ["by", "folds"])
def test_a_column_of_segments_or_folds_with_no_value_is_named(option):
    with (
        pytest.warns(UserWarning, match="Left out"),
        pytest.raises(ValueError, match="no usable rows: 'blank' is missing"),
    ):
        wv.threshold_sweep(D.assign(blank=None), "x", "y", **{option: "blank"})
