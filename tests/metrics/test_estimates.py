"""What must hold of every estimate, whatever the design."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats
from sklearn import metrics

import wvplots_py as wv
from tests.support import calibrated, words
from wvplots_py.counts.operating_point import COUNTS
from wvplots_py.metrics import registry
from wvplots_py.metrics.estimates import difference, estimate
from wvplots_py.metrics.probabilities import calibration
from wvplots_py.metrics.ranking import average_precision, roc
from wvplots_py.metrics.ranking.partial_auc import filled_share, partial_auc_estimate


def make(d, x="x", **options):
    return wv.threshold_sweep(d, x, "y", **options)


D = calibrated(600).assign(patient=np.arange(600) // 3, fold=np.arange(600) // 3 % 4)
BASELINE = make(calibrated(500, seed=5).assign(x=lambda d: d["x"] ** 1.3))
OPTIONS = {"weights": "w", "counts": "k", "cluster": "patient", "folds": "fold", "prevalence": 0.1}
DESIGNS = [{}, *({name: value} for name, value in OPTIONS.items()), OPTIONS]
each_design = pytest.mark.parametrize("design", DESIGNS, ids=lambda design: "+".join(design))


def everything(sweep, threshold=0.4, leave_out=(), baseline=BASELINE):
    found = {
        metric: estimate(sweep, metric, threshold=threshold, baseline=baseline)
        for metric, record in registry.metrics().items()
        if metric not in leave_out and "costs" not in record.needs
    }
    found["partial_fpr"] = partial_auc_estimate(sweep, (0.1, 0.4))
    found["partial_tpr"] = partial_auc_estimate(sweep, tpr=(0.7, 1))
    return pd.DataFrame(found, index=["value", "low", "high", "method"]).T.infer_objects()


def assert_same_numbers(first, second, **tolerance):
    pd.testing.assert_frame_equal(first.iloc[:, :3], second.iloc[:, :3], **tolerance)


@st.composite
def awkward_samples(draw):
    """Few rows, with ties, certain predictions, and classes that may be absent from any fold."""
    score = st.sampled_from([0, 1e-300, 0.1, 0.4, 0.41, 0.9, 1, 1 + 1e-7])
    weight, small = st.sampled_from([1e-6, 1, 2.5, 1e4]), st.integers(1, 3)
    rows = draw(
        st.lists(st.tuples(score, st.booleans(), weight, *[small] * 3), min_size=1, max_size=14)
    )
    d = pd.DataFrame(rows, columns=["x", "y", "w", "k", "patient", "fold"]).astype({"x": float})
    names = draw(st.sets(st.sampled_from(list(OPTIONS))))
    options = {name: OPTIONS[name] for name in names}
    options["direction"] = draw(st.sampled_from(["higher", "lower"]))
    if d["y"].nunique() == 2:
        return make(d, **options)
    others = d.assign(y=~d["y"], part=1)  # only a segment can lack a class
    return make(pd.concat([d.assign(part=0), others]), by="part", **options).segments[0]


@settings(max_examples=100)
@given(awkward_samples())
def test_nothing_raises_and_every_interval_holds_its_value(sweep):
    found = everything(sweep)
    given = found[found["method"] != ""]
    assert (given["low"] <= given["value"]).all()
    assert (given["value"] <= given["high"]).all()
    assert found.drop(given.index)[["low", "high"]].isna().all(axis=None)
    total = sweep.positive.total + sweep.negative.total
    for table in (sweep.deciles(), calibration.reliability(sweep, 3, "positives")):
        assert table["n"].sum() == pytest.approx(total)
    assert not (calibration.smooth_curve(sweep).eval("low > high")).any()
    assert not any(
        difference(sweep, BASELINE, name, "apart").p > 1 for name in ("auc", "ks", "brier")
    )
    if sweep.has_both_classes:
        assert not sweep.mann_whitney(10).p > 1
        tpr, low, high = roc.confidence_band(sweep, [0, 0.3, 0.9, 1])
        assert not ((low > tpr) | (high < tpr)).any()


@each_design
def test_every_metric_has_an_interval_that_widens_with_the_level(design):
    sweep = make(D, **design)
    found = everything(sweep, leave_out=COUNTS)
    assert (found["low"] < found["high"]).all()
    for metric, usual in found.iloc[:-2].iterrows():
        wide = estimate(sweep, metric, threshold=0.4, level=0.99, baseline=BASELINE)
        assert wide.high - wide.low > usual["high"] - usual["low"], metric


@each_design
def test_a_lower_direction_mirrors_a_higher(design):
    d = D.assign(x=(D["x"] * 64).round() / 64)
    higher, lower = make(d, **design), make(d.assign(x=1 - d["x"]), direction="lower", **design)
    assert_same_numbers(
        everything(higher, 0.5, ["cdf", "psi"]), everything(lower, 0.5, ["cdf", "psi"])
    )
    grid = np.linspace(0, 1, 21)
    np.testing.assert_allclose(*(roc.confidence_band(s, grid) for s in (higher, lower)), atol=0.01)
    for bins in ((7, "quantile"), (4, "uniform"), (5, "positives"), ([0.25, 0.5], "uniform")):
        pd.testing.assert_frame_equal(*(calibration.reliability(s, *bins) for s in (higher, lower)))
    design = {name: value for name, value in design.items() if name != "prevalence"}
    mirrored = wv.compare_auc(
        d.assign(x=1 - d["x"]), "x", "x2", "y", direction={"x": "lower"}, **design
    )
    assert mirrored.z == pytest.approx(wv.compare_auc(d, "x", "x2", "y", **design).z)


@each_design
def test_counts_are_repeated_rows(design):
    design = {name: value for name, value in design.items() if name != "counts"}
    repeated = make(D.loc[D.index.repeat(D["k"])], **design)
    assert_same_numbers(everything(make(D, counts="k", **design)), everything(repeated))


@pytest.mark.parametrize("weights", [None, "w"])
def test_an_engine_gives_the_same_intervals(weights):
    polars = pytest.importorskip("polars")
    d, design = D.round(2), {"weights": weights, "folds": "fold", "prevalence": 0.2}
    lazy = polars.DataFrame(d[["x", "y", "w", "fold"]].to_dict("list")).lazy()
    assert_same_numbers(everything(make(lazy, **design)), everything(make(d, **design)))


def test_a_sweep_keeps_its_options_when_plotted():
    options = {**OPTIONS, "level": 0.8, "interval": "wald"}
    sweep = make(D, **options)
    pd.testing.assert_frame_equal(
        wv.metrics_table(sweep, threshold=0.4),
        wv.metrics_table(D, "x", "y", threshold=0.4, **options),
    )
    assert sweep.auc_interval() == make(D, **OPTIONS).auc_interval(0.8, method="wald")
    for plot in (wv.ROCPlot, wv.PRPlot, wv.CalibrationPlot):
        assert words(plot(sweep)) == words(plot(D, "x", "y", **options))


def test_copies_within_a_cluster_add_no_precision():
    d = D.assign(row=D.index)
    once = everything(make(d, cluster="row"), leave_out=COUNTS)
    copied = everything(make(d.loc[d.index.repeat(5)], cluster="row"), leave_out=COUNTS)
    plain = everything(make(d), leave_out=COUNTS)
    widths = pd.DataFrame([found["high"] - found["low"] for found in (plain, once, copied)])
    ratios = widths / widths.iloc[0]
    np.testing.assert_allclose(ratios, 1, atol=0.12)


def test_a_prevalence_is_a_weight_for_each_class():
    share = D["y"].mean()
    d = D.assign(w=np.where(D["y"], 0.1 / share, 0.9 / (1 - share)))
    adjusted, plain = everything(make(d, prevalence=0.1)), everything(make(d))
    pd.testing.assert_series_equal(adjusted["value"], everything(make(d, weights="w"))["value"])
    unchanged = ["auc", "ks", "sensitivity", "specificity", "lr_positive", "partial_fpr"]
    assert_same_numbers(adjusted.loc[unchanged], plain.loc[unchanged])
    assert make(d, prevalence=0.1).mann_whitney() == make(d).mann_whitney()


def test_the_rank_sum_test_allows_for_clusters():
    d = calibrated(200, seed=1).assign(x=lambda d: d["w"] + d["x"], row=range(200))
    copied = make(d.loc[d.index.repeat(5)], cluster="row")
    assert copied.mann_whitney().p == pytest.approx(make(d).mann_whitney().p, rel=0.25)


@pytest.mark.parametrize("decimals", [1, 6])
def test_the_influence_on_average_precision_is_its_derivative(decimals):
    d = D[:80].assign(x=D["x"].round(decimals))
    parts, _ = average_precision._influence(make(d, weights="w"))
    for (tally, edges, values), outcome in zip(parts, (True, False), strict=True):
        influence = values.repeat(np.diff(edges)) / tally.total
        rows = d["x"][d["y"] == outcome].sort_values().index
        for row, expected in list(zip(rows, influence, strict=True))[::4]:
            before, after = (
                metrics.average_precision_score(
                    d["y"], d["x"], sample_weight=d["w"] + step * (d.index == row)
                )
                for step in (-1e-6, 1e-6)
            )
            assert (after - before) / 2e-6 == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("decimals", [1, 9])
def test_many_positives_in_runs_give_average_precision_its_interval(
    monkeypatch, direction, decimals
):
    d = calibrated(40_000).assign(x=lambda d: d["x"].round(decimals))
    found = estimate(make(d, weights="w", direction=direction), "average_precision")
    monkeypatch.setattr(average_precision, "fine_scores", lambda tally: tally.values)
    exact = estimate(make(d, weights="w", direction=direction), "average_precision")
    assert found.high - found.low == pytest.approx(exact.high - exact.low, rel=1e-3)


def test_the_whole_partial_auc_has_delongs_variance():
    sweep = make(D.round(1))
    for ranges in (((0, 1), None), (None, (0, 1))):
        found = filled_share(sweep, *ranges).variance.value
        assert found == pytest.approx(sweep.auc_variance, rel=0.005)


@pytest.mark.parametrize(("m", "n"), [(10, 10), (5, 200)])
def test_a_perfect_auc_has_newcombes_interval(m, n):
    d = pd.DataFrame({"x": range(m + n), "y": [0] * n + [1] * m})

    def z(a):
        shape = (1 - a) / (2 - a) + a / (1 + a)
        return (1 - a) / np.sqrt(a * (1 - a) * (1 + ((m + n) / 2 - 1) * shape) / (m * n))

    low = optimize.brentq(lambda a: z(a) - stats.norm.isf(0.025), 0.01, 1 - 1e-9)
    assert estimate(make(d), "auc")[:3] == pytest.approx((1, low, 1))
    assert make(d, direction="lower").auc_interval() == pytest.approx((0, 1 - low))


def test_the_interval_of_ks_reaches_zero_without_skill():
    found = estimate(make(D, "w"), "ks")
    assert stats.ks_2samp(D["w"][D["y"]], D["w"][~D["y"]]).pvalue > 0.05
    assert found.low == 0 < found.value


def test_many_rows_in_cells_give_the_exact_calibration(monkeypatch):
    d = calibrated(3000).assign(patient=np.arange(3000) // 3)
    d.loc[:20, "x"] = d["x"].round()
    exact = everything(make(d, weights="w", cluster="patient"))
    monkeypatch.setattr("wvplots_py.inference.probabilities._EXACT_UP_TO", 0)
    assert_same_numbers(
        everything(make(d, weights="w", cluster="patient")), exact, atol=2e-5, rtol=1e-4
    )


@pytest.mark.parametrize("decimals", [None, 1, -1], ids=["distinct", "tied", "whole"])
@pytest.mark.parametrize("seed", range(3))
def test_mirror_images_have_the_same_psi_and_ks(seed, decimals):
    d = calibrated(92, seed).assign(part=np.arange(92) % 2)
    d["x"] = {None: d["x"], 1: d["x"].round(1), -1: (40 * d["x"]).astype(int)}[decimals]
    tables = [
        wv.metrics_table(
            d.assign(x=sign * d["x"]), "x", "y", by="part", metrics=["psi", "ks"], direction=way
        )
        for sign, way in ((1, "higher"), (-1, "lower"))
    ]
    pd.testing.assert_frame_equal(*tables)


def test_psi_sees_a_shift_beside_a_large_tie():
    def ones_and(low):
        return make(pd.DataFrame({"x": [1.0] * (1000 - low) + [0.5] * low, "y": [0, 1] * 500}))

    expected = (0.08 - 0.02) * np.log(0.08 / 0.02) + (0.92 - 0.98) * np.log(0.92 / 0.98)
    assert estimate(ones_and(80), "psi", baseline=ones_and(20)).value == pytest.approx(expected)


@pytest.mark.parametrize(
    ("metric", "options", "message"),
    [
        ("gini", {}, "metric must be one of"),
        ("npv", {}, "needs a threshold"),
        ("psi", {}, "needs a baseline"),
        ("auc", {"level": 95}, "between 0 and 1"),
        ("ks", {"level": "high"}, "between 0 and 1"),
        ("auc", {"interval": "delong"}, "interval must be one of"),
        ("brier", {}, "needs probabilities"),
    ],
)
def test_bad_requests_are_named(metric, options, message):
    with pytest.raises(ValueError, match=message):
        estimate(make(D, "w"), metric, **options)
