import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

import wvplots_py as wv
from tests.support import S, Y, calibrated, delong_variance, pair_wins


@st.composite
def samples(draw):
    """Small frames with many ties and at least two rows of each class."""
    rows = draw(
        st.lists(st.tuples(st.integers(-6, 6), st.booleans(), st.integers(1, 4)), max_size=30)
    )
    fixed = [(draw(st.integers(-6, 6)), truth, 1) for truth in (True, True, False, False)]
    return pd.DataFrame(rows + fixed, columns=["x", "y", "k"]).assign(x=lambda d: d["x"] / 2)


def sweep(frame, **options):
    return wv.threshold_sweep(frame, "x", "y", **options)


@given(samples())
def test_auc_is_the_share_of_ordered_pairs_and_scaled_u(d):
    found, wins = sweep(d), pair_wins(d["x"], d["y"])
    assert found.auc == wins.mean()
    assert found.auc_variance == pytest.approx(delong_variance(wins), abs=1e-15)
    assert found.mann_whitney(10).u == pytest.approx(
        stats.mannwhitneyu(d["x"][d["y"]], d["x"][~d["y"]]).statistic
    )


@given(samples(), st.randoms())
def test_row_order_and_monotone_transforms_change_nothing(d, random):
    shuffled = d.iloc[random.sample(range(len(d)), len(d))].assign(x=lambda d: np.exp(d["x"]))
    pd.testing.assert_frame_equal(
        *(sweep(one).table().drop(columns="threshold") for one in (d, shuffled))
    )
    np.testing.assert_equal(sweep(d).auc_interval(), sweep(shuffled).auc_interval())


@given(samples())
def test_counts_equal_repeated_rows(d):
    counted, repeated = sweep(d, counts="k"), sweep(d.loc[d.index.repeat(d["k"])])
    pd.testing.assert_frame_equal(counted.table(), repeated.table())
    assert counted.auc_interval() == pytest.approx(repeated.auc_interval(), nan_ok=True)
    assert counted.mann_whitney(20) == repeated.mann_whitney(20)


@given(samples(), st.sampled_from([None, "k"]), st.sampled_from([1, -1]))
def test_summaries_match_scikit_learn(d, weights, sign):
    found = sweep(d, weights=weights, direction="higher" if sign > 0 else "lower")
    data, w = (d["y"], sign * d["x"]), {"sample_weight": weights and d[weights]}
    fpr, tpr, cuts = (part[1:] for part in metrics.roc_curve(*data, **w, drop_intermediate=False))
    np.testing.assert_allclose(
        found.table()[["false_positive_rate", "sensitivity", "threshold"]].T,
        [fpr, tpr, sign * cuts],
    )
    assert found.auc == pytest.approx(metrics.roc_auc_score(*data, **w))
    assert found.average_precision == pytest.approx(metrics.average_precision_score(*data, **w))
    assert found.ks == pytest.approx(np.abs(tpr - fpr).max())
    assert found.partial_auc(fpr=(0, 0.3), standardize=True) == pytest.approx(
        metrics.roc_auc_score(*data, **w, max_fpr=0.3)
    )
    assert found.partial_auc(tpr=(0, 1)) == pytest.approx(found.auc)


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64", "int8"])
@pytest.mark.parametrize("weights", [None, "w"])
def test_many_chunks_and_threads_match_scikit_learn(dtype, weights):
    d = calibrated(300_000)
    x = np.where(d["x"] < 0.3, 0, d["x"] - 0.5)  # one tie that is longer than a chunk
    d["x"] = {"int64": (x * 1e6).astype(int) + 2**40, "int8": x * 100}.get(dtype, x).astype(dtype)
    found, w = sweep(d, weights=weights), {"sample_weight": weights and d[weights]}
    data = d["y"], d["x"].astype(float)  # scikit-learn sums in the scores' own precision
    assert found.auc == pytest.approx(metrics.roc_auc_score(*data, **w), abs=1e-12)
    assert found.average_precision == pytest.approx(
        metrics.average_precision_score(*data, **w), abs=1e-10
    )
    if weights is None:
        ranks = d["x"].rank() - d.groupby("y")["x"].rank()
        terms = [
            (ranks[d["y"] == c] / (d["y"] != c).sum()).var() / (d["y"] == c).sum() for c in (0, 1)
        ]
        assert found.auc_variance == pytest.approx(sum(terms), rel=1e-10)


def test_every_metric_at_a_threshold():
    d = calibrated()
    point, called = sweep(d).at(0.4), d["x"] >= 0.4
    assert [point.tn, point.fp, point.fn, point.tp] == metrics.confusion_matrix(
        d["y"], called
    ).ravel().tolist()
    assert point.f1 == pytest.approx(metrics.f1_score(d["y"], called))
    assert point.mcc == pytest.approx(metrics.matthews_corrcoef(d["y"], called))
    assert point.npv == pytest.approx(metrics.precision_score(d["y"], called, pos_label=False))
    assert point.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(d["y"], called))
    assert point.youden == pytest.approx(
        metrics.balanced_accuracy_score(d["y"], called, adjusted=True)
    )
    assert np.isnan(sweep(d).at(2).precision)


def test_thresholds_are_compared_in_the_scores_own_type():
    assert sweep({"x": np.float32(S), "y": Y}).at(0.7).fp == 1
    whole = sweep({"x": np.int8([3, 2, 1, 127]), "y": [1, 0, 0, 1]})
    assert [
        whole.at(t).tp + whole.at(t).fp for t in (-np.inf, 1.5, 2, 127, 127.5, 1000, 1e300)
    ] == [4, 3, 3, 1, 0, 0, 0]


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_choose_searches_every_block_of_a_long_sweep(direction):
    d = calibrated(250_000)
    found = sweep(d.assign(x=d["x"] if direction == "higher" else -d["x"]), direction=direction)
    table = found.table()
    assert found.choose().threshold == table["threshold"][table["youden"].idxmax()]
    allowed = table.query("sensitivity >= 0.5 and precision >= 0.7")
    point = found.choose(min_sensitivity=0.5, min_precision=0.7)
    assert point.specificity == allowed["specificity"].max()
    nearest = table.query("sensitivity >= 0.9")["precision"].max()
    with pytest.raises(ValueError, match=f"the nearest precision is {nearest:.4g}"):
        found.choose(min_sensitivity=0.9, min_precision=0.9)


@given(samples(), st.sampled_from([0.01, 0.3, 0.5, 0.9, 1]))
def test_choose_returns_the_best_reachable_threshold(d, level):
    found, table = sweep(d), sweep(d).table()
    for option, allowed, goal in [
        ("min_specificity", table["specificity"] >= level, "sensitivity"),
        ("min_sensitivity", table["sensitivity"] >= level, "specificity"),
        ("min_precision", table["precision"] >= level, "sensitivity"),
        ("max_fraction", table["fraction"] <= level, "sensitivity"),
    ]:
        if allowed.any():
            point = found.choose(**{option: level})
            assert point.threshold in set(table["threshold"][allowed])
            assert getattr(point, goal) == table[goal][allowed].max()
        else:
            with pytest.raises(ValueError, match=f"No threshold meets {option}"):
                found.choose(**{option: level})
    assert found.choose(maximize="f1").f1 == table["f1"].max()
    cheapest = found.choose(cost_fp=3, cost_fn=1)
    assert 3 * cheapest.fp + cheapest.fn == min((3 * table["fp"] + table["fn"]).min(), d["y"].sum())


def test_deciles_match_pandas():
    d = calibrated(1000)
    expected = d.groupby(pd.qcut(-d["x"], 10, labels=False)).agg(
        n=("y", "size"), positives=("y", "sum"), threshold=("x", "min")
    )
    table = sweep(d).deciles()
    np.testing.assert_array_equal(table[expected.columns], expected)
    np.testing.assert_allclose(table["gain"], expected["positives"].cumsum() / d["y"].sum())


@given(samples(), st.sampled_from(["higher", "lower"]))
def test_deciles_never_split_a_tie(d, direction):
    table, sign = sweep(d, direction=direction).deciles(), 1 if direction == "higher" else -1
    assert table["n"].cumsum().tolist() == [
        (sign * d["x"] >= sign * cut).sum() for cut in table["threshold"]
    ]
    assert table["band"].tolist() == list(range(1, len(table) + 1))
    assert len(table) <= 10
    assert table["n"].sum() == len(d)


def test_a_sweep_stands_in_for_the_frame():
    d = calibrated()
    for plot in (
        wv.ROCPlot,
        wv.ThresholdPlot,
        wv.DoubleDensityPlot,
        wv.ShadowHist,
        wv.GainCurvePlot,
    ):
        pd.testing.assert_frame_equal(plot(sweep(d)).data, plot(d, "x", "y").data)
        with pytest.raises(TypeError, match="already has its columns"):
            plot(sweep(d), weights="w")


def test_many_segments_match_their_own_sweeps():
    d = calibrated(3000).assign(fold=np.arange(3000) % 20)
    found = sweep(d, by="fold", weights="w")
    assert {k: s.auc for k, s in found.segments.items()} == {
        k: sweep(part, weights="w").auc for k, part in d.groupby("fold")
    }


def test_theory():
    normal = wv.sweep_from_distributions(stats.norm(0, 1), stats.norm(2, 1), prevalence=0.2)
    assert normal.auc == pytest.approx(0.921350, abs=5e-7)
    assert normal.at(1.234).tp == pytest.approx(0.2 * stats.norm.sf(1.234, 2))
    assert np.isnan(normal.auc_interval()).all()
    assert wv.sweep_from_distributions(stats.beta(1, 2), stats.beta(2, 1)).auc == pytest.approx(
        5 / 6, abs=1e-7
    )
    low, high, k = stats.poisson(2), stats.poisson(4), np.arange(40)
    assert wv.sweep_from_distributions(low, high).auc == pytest.approx(
        high.pmf(k) @ (low.cdf(k) - low.pmf(k) / 2)
    )


@pytest.mark.parametrize(("direction", "threshold"), [("higher", np.inf), ("lower", -np.inf)])
@pytest.mark.parametrize("goal", ["accuracy", "specificity", "npv"])
def test_choose_can_call_no_row_positive(direction, threshold, goal):
    x = np.array([5, 4, 3, 2, 1]) * np.sign(threshold)
    found = sweep(
        {"x": x, "y": [0, 0, 1, 0, 0] if goal != "npv" else [0, 0, 0, 0, 1]}, direction=direction
    )
    assert found.choose(maximize=goal).threshold == threshold
    assert found.choose(maximize=goal, min_sensitivity=0.5).sensitivity == 1
    assert found.choose().chosen
    assert not found.at(3).chosen


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("choose", {"cost_fp": "balance", "cost_fn": 1}, "cost_fp"),
        ("choose", {"cost_fp": "balance"}, "cost_fp"),
        ("choose", {"min_precision": "high"}, "min_precision"),
        ("choose", {"maximize": ["f1"]}, "maximize"),
        ("deciles", {"groups": "ten"}, "groups"),
        ("deciles", {"groups": None}, "groups"),
        ("deciles", {"groups": []}, "edges"),
        ("deciles", {"groups": ["a"]}, "must be a number"),
        ("auc_interval", {"level": "95%"}, "level"),
        ("auc_interval", {"method": ["wald"]}, "method"),
        ("partial_auc", {"fpr": "low"}, "fpr"),
        ("partial_auc", {"tpr": 0.2}, "tpr"),
        ("mann_whitney", {"nrep": "many"}, "nrep"),
        ("at", {"threshold": [0.1, 0.2]}, "threshold"),
    ],
)
def test_options_of_the_wrong_type_are_named(method, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(sweep({"x": S, "y": Y}), method)(**options)
