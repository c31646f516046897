"""The default picture is readable on real scores, measured on what is drawn."""

import re
from functools import cache

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import expit

import wvplots_py as wv
from tests.real_scores import MODELS, scored
from tests.support import artists, bar_heights, layout_faults, line, saved, words

PLOTS = [
    wv.DoubleDensityPlot,
    wv.ShadowHist,
    wv.DoubleHistogramPlot,
    wv.ThresholdPlot,
    wv.PRTPlot,
    wv.KSPlot,
    wv.SummaryPlot,
]
every_plot = pytest.mark.parametrize("plot", PLOTS)
every_model = pytest.mark.parametrize("model", MODELS)
data_of = cache(scored)
#: The share of the axis that a class's middle half gets, where one class is far the narrower.
NARROW = {
    "boosted": 0.08,
    "sharp": 0.06,
    "margins": 0.07,
    "tight_margins": 0.05,
    "outlier_factor": 0.02,
}


def on_panel(panel, x=None, y=None):
    """Where values lie on a panel, as shares of its width or height."""
    values = np.asarray(x if y is None else y, float)
    places = (panel.transScale + panel.transLimits).transform(np.column_stack([values, values]))
    return places[:, 0 if y is None else 1]


def assert_middle_halves_are_readable(panel, frame, least=0.1):
    panel.get_xlim()
    for _, scores in frame.groupby("y")["x"]:
        low, high = on_panel(panel, x=scores.quantile([0.25, 0.75]))
        assert 0 <= low < high <= 1
        assert high - low >= least


def assert_bars_are_tall(plot):
    for bars in artists(plot, "bars"):
        bars.axes.get_ylim()
        zero, top = on_panel(bars.axes, y=[0, max(bar_heights(bars), key=abs)])
        is_mirrored = bars.axes.get_ylim()[0] < 0  # and then half a panel holds a stem too
        assert (1 / 4 if is_mirrored else 1 / 3) <= abs(top - zero) <= 1


@every_model
@pytest.mark.parametrize("plot", PLOTS[:-1])
def test_every_class_can_be_read(plot, model):
    frame = data_of(model)
    result = plot(frame, "x", "y")
    assert_middle_halves_are_readable(result.axes[-1], frame, NARROW.get(model, 0.1))
    assert_bars_are_tall(result)


@every_model
def test_every_class_can_be_read_from_a_lazy_frame(model):
    frame = data_of(model)
    result = wv.SummaryPlot(pl.from_pandas(frame).lazy(), "x", "y")
    for panel in result.axes[1:]:
        assert_middle_halves_are_readable(panel, frame, NARROW.get(model, 0.1))
    assert_bars_are_tall(result)


@every_model
@pytest.mark.parametrize("plot", [wv.DoubleDensityPlot, wv.ShadowHist])
def test_nothing_overlaps_in_a_journal_column(plot, model):
    assert layout_faults(plot(data_of(model), "x", "y", figsize=(3.3, 3.0)).figure) == []


@every_model
def test_a_histogram_accounts_for_every_row(model):
    frame = data_of(model)
    for label, rows in wv.ShadowHist(frame, "x", "y").data.groupby("class", observed=True):
        scores = frame.loc[frame["y"] == label, "x"]
        assert rows["count"].sum() == len(scores)
        for left, right, count in rows[["left", "right", "count"]].to_numpy()[5:20]:
            assert count == ((scores > left) & (scores <= right)).sum()


@every_plot
def test_the_axis_is_named_and_stays_in_the_scores_units(plot):
    result = plot(data_of("fraud"), "x", "y", threshold=0.02)
    panel = result.axes[-1]
    assert panel.get_xlabel() in (
        "x (log-odds scale)",
        "Called positive at x ≥ threshold (log-odds scale)",
    )
    assert {0.001, 0.01, 0.1} <= set(panel.get_xticks())
    assert set(line(result, "threshold", -1)[0]) == {0.02}
    linear = plot(data_of("fraud"), "x", "y", xscale="linear")
    assert {ax.get_xscale() for ax in linear.axes} | {ax.get_yscale() for ax in linear.axes} == {
        "linear"
    }


@every_plot
def test_a_scale_that_a_score_cannot_take_names_it(plot):
    with pytest.raises(ValueError, match="needs scores from 0 to 1, but 'x' runs from"):
        plot(data_of("points"), "x", "y", xscale="logit")


def test_bounds_of_none_give_rs_picture():
    frame = data_of("forest")
    result = wv.ShadowHist(frame, "x", "y", bounds=None)
    assert result.axes[0].get_ylim() == result.axes[1].get_ylim()
    assert (result.axes[0].get_xscale(), artists(result, "point mass")) == ("linear", [])
    np.testing.assert_allclose(result.data["right"] - result.data["left"], frame["x"].max() / 29)


def test_bins_of_ones_own_keep_the_axis_linear():
    frame = data_of("fraud")
    assert wv.ShadowHist(frame, "x", "y", binwidth=0.05).axes[0].get_xscale() == "linear"
    assert (
        wv.DoubleHistogramPlot(frame, "x", "y", breaks=[0, 0.1, 1]).axes[0].get_xscale() == "linear"
    )
    with pytest.raises(ValueError, match="binwidth= needs a linear axis"):
        wv.ShadowHist(frame, "x", "y", binwidth=0.05, xscale="log")


@pytest.mark.parametrize("plot", PLOTS[:3])
def test_a_point_mass_is_a_stem_with_its_share(plot):
    frame = data_of("forest")
    result, shares = plot(frame, "x", "y"), (frame["x"] == 0).groupby(frame["y"]).mean()
    assert result.stats["point_masses"] == {label: {0: share} for label, share in shares.items()}
    assert [set(stem.get_xdata()) for stem in artists(result, "point mass")] == [{0}, {0}]
    assert all(f"{share:.1%}" in words(result) for share in shares)
    assert f"{max(shares):.1%} at 0" in words(result)


def test_a_rare_class_has_its_own_scale_and_a_shadow_of_its_size():
    result = wv.ShadowHist(data_of("fraud"), "x", "y")
    assert "Grey: all rows, scaled to each class" in words(result)
    for bars, shadow in zip(artists(result, "bars"), artists(result, "shadow"), strict=True):
        assert sum(bar_heights(shadow)) == pytest.approx(sum(bar_heights(bars)))
    mirrored = wv.DoubleHistogramPlot(data_of("fraud"), "x", "y")
    assert "own scale" in words(mirrored)
    assert min(mirrored.axes[0].get_yticks()) < -1000 < 0 < max(mirrored.axes[0].get_yticks()) < 100


def test_a_small_segment_has_its_own_scale():
    rng = np.random.default_rng(0)
    frame = {"x": rng.random(20_000), "y": rng.random(20_000) < 0.5, "g": np.arange(20_000) < 400}
    assert_bars_are_tall(wv.ShadowHist(frame, "x", "y", by="g"))


def test_whole_numbers_give_level_bars():
    frame = {"x": np.arange(41).repeat(10), "y": np.arange(410) % 2}
    for plot in (wv.ShadowHist, wv.DoubleHistogramPlot):
        assert set(plot(frame, "x", "y").data["count"]) == {5}


@every_plot
def test_unlike_scores_each_get_their_own_axis(plot):
    frame = data_of("fraud")
    frame = frame.assign(points=(500 - 30 * np.log(frame["x"])).round())
    result = plot(frame, ["x", "points"], "y", direction={"points": "lower"})
    labelled = {
        re.sub("Called positive at | . threshold", "", ax.get_xlabel()): ax for ax in result.axes
    }
    assert_middle_halves_are_readable(labelled["x (log-odds scale)"], frame)
    assert_middle_halves_are_readable(labelled["points"], frame.assign(x=frame["points"]))


def test_like_scores_share_their_threshold_panels():
    frame = data_of("fraud").assign(half=lambda d: d["x"] / 2)
    assert len(wv.ThresholdPlot(frame, ["x", "half"], "y").axes) == 2


def test_curves_keep_their_detail_at_small_thresholds():
    frame = data_of("boosted")
    x, y = line(wv.ThresholdPlot(frame, "x", "y"), "specificity")
    cuts = np.geomspace(2e-5, 1e-2, 50)
    exact = np.sort(frame.loc[~frame["y"], "x"]).searchsorted(cuts) / (~frame["y"]).sum()
    np.testing.assert_allclose(y[x.searchsorted(cuts)], exact, atol=5e-4)


def test_twenty_segments_make_a_page():
    frame = data_of("fraud").assign(month=lambda d: d.index % 20)
    width, height = wv.ShadowHist(frame, "x", "y", by="month").figure.get_size_inches()
    assert 1 <= height / width <= 1.5
    assert height < 17


@pytest.mark.parametrize("code", [-9999, 9999])
@pytest.mark.parametrize("plot", [wv.DoubleDensityPlot, wv.ShadowHist, wv.ThresholdPlot, wv.KSPlot])
def test_a_special_code_is_left_off_the_axis_and_still_counted(plot, code):
    d = scored("points", 5000)
    d.loc[d.index[:400], "x"] = code
    result = plot(d, "x", "y")
    low, high = result.axes[0].get_xlim()
    assert 0 < low < d["x"][400:].quantile(0.02) < d["x"][400:].quantile(0.98) < high < 1200
    assert re.search(rf"400 rows {'below' if code < 0 else 'above'} \d+ not shown", words(result))
    assert result.stats["n"] == 5000


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("share", [0.01, 0.6])
@pytest.mark.parametrize("plot", [*PLOTS[:4], wv.KSPlot])
def test_the_largest_floats_are_drawn_as_infinite_scores_are(plot, share, dtype):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=300).astype(dtype), rng.random(300) < 0.5
    x[: int(300 * share)] = np.resize([np.inf, -np.inf, np.inf], int(300 * share))
    infinite, huge = (plot(xvar=own, truth_var=y) for own in (x, np.nan_to_num(x)))
    assert saved(huge, "raw", dpi=40) == saved(infinite, "raw", dpi=40)
    assert f"{int(200 * share)} rows above" in words(huge)


def counts_with_a_long_tail(size=3000):
    rng = np.random.default_rng(0)
    y = rng.random(size) < 0.4
    return pd.DataFrame({"x": np.floor(rng.lognormal(0.5 + y, 1.8)).astype(int), "y": y})


@pytest.mark.parametrize("plot", [wv.ShadowHist, wv.DoubleHistogramPlot])
def test_a_bar_is_its_count_on_a_log_axis_of_whole_numbers(plot):
    frame = counts_with_a_long_tail()
    result = plot(frame, "x", "y")
    assert "log scale" in result.axes[-1].get_xlabel()
    assert all(tick.is_integer() for tick in result.axes[-1].get_xticks())
    marks = artists(result, "bars"), artists(result, "point mass"), frame.groupby("y")["x"]
    for bars, stem, (_, scores) in zip(*marks, strict=True):
        assert abs(stem.get_ydata()[1]) == (scores == 0).sum()
        for path in bars.get_paths():
            (left, _), (_, height), (right, _) = path.vertices[:3]
            assert abs(height) == ((scores > left) & (scores <= right)).sum()


@pytest.mark.parametrize("plot", [wv.ShadowHist, wv.DoubleHistogramPlot])
@pytest.mark.parametrize(("rare", "is_shared"), [(16, True), (14, False)])
def test_classes_share_a_count_scale_unless_one_has_under_15_percent(plot, rare, is_shared):
    y = np.arange(1000) < 10 * rare
    result = plot(xvar=np.random.default_rng(0).normal(y), truth_var=y)
    assert ("scale" not in words(result)) == is_shared
    if is_shared and plot is wv.ShadowHist:
        assert result.axes[0].get_ylim() == result.axes[1].get_ylim()
        assert [sum(bar_heights(shadow)) for shadow in artists(result, "shadow")] == [1000, 1000]


def test_stems_that_would_dwarf_the_bars_stay_in_order_and_say_their_counts():
    rng = np.random.default_rng(0)
    x = np.r_[np.zeros(900), rng.uniform(1, 9, 500), np.zeros(300), rng.uniform(1, 9, 500)]
    result = wv.ShadowHist(xvar=x, truth_var=np.arange(len(x)) >= 1400)
    larger, smaller = (stem.get_ydata()[1] for stem in artists(result, "point mass"))
    tallest = max(bar_heights(artists(result, "shadow")[0]))
    assert tallest < smaller < 0.85 * larger < result.axes[0].get_ylim()[1]
    assert "at 0 (900)" in words(result)
    assert "at 0 (300)" in words(result)


@pytest.mark.parametrize("plot", PLOTS[:3])
def test_a_thresholds_line_runs_between_the_values_that_it_parts(plot):
    result = plot(xvar=np.arange(1, 11).repeat(6), truth_var=np.arange(60) % 2, threshold=5)
    assert set(line(result, "threshold")[0]) == {4.5}
    assert all(tick.is_integer() for tick in result.axes[-1].get_xticks())


@pytest.mark.parametrize("plot", [*PLOTS[:3], wv.KSPlot])
def test_scores_that_could_share_an_axis_do(plot):
    frame = data_of("fraud")[:5000].assign(half=lambda d: d["x"] / 2, rank=lambda d: d["x"].rank())
    result = plot(frame, ["x", "rank", "half"], "y")
    limits = [panel.get_xlim() for panel in result.axes]
    assert len(set(limits)) == 2
    assert limits[0] == limits[-1]


def test_a_coarse_score_does_not_squeeze_a_fine_one_onto_its_axis():
    frame = data_of("forest")[:9000]
    z = np.random.default_rng(0).normal(8 * frame["y"] - 4, 8)
    result = wv.DoubleDensityPlot(frame.assign(fine=expit(z).round(5)), ["x", "fine"], "y")
    assert "≤ 0.01" not in words(result)
