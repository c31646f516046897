"""Plots of one column's distribution."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import wvplots_py as wv
from tests.support import (
    artists,
    bar_heights,
    calibrated,
    drawn_texts,
    line,
    words,
)

D = calibrated()


def test_normal_and_beta_fits_are_drawn():
    plot = wv.PlotDistDensityNormal(D, "w", sd_color=None)
    x, y = line(plot, "fit")
    np.testing.assert_allclose(y, stats.norm.pdf(x, D["w"].mean(), D["w"].std()))
    assert artists(plot, "sd") == []
    plot = wv.PlotDistHistBeta({"x": [0.4, 0.45, 0.5, 0.55, 0.6]}, "x", bins=5, bounds=None)
    assert line(plot, "fit")[1].max() == pytest.approx(6.12, abs=0.01)
    assert sum(bar_heights(artists(plot, "bars")[0])) == 5


def test_counts_are_drawn_whatever_the_column_is_called():
    assert line(wv.ClevelandDotPlot({"count": list("aab")}, "count"), "dots")[1].tolist() == [2, 1]
    plot = wv.DiscreteDistribution({"unit": [1, 1, 2]}, "unit", stem=False)
    assert line(plot, "dots").tolist() == [[1, 2], [2, 1]]
    assert artists(plot, "stems") == []
    plot = wv.PlotDistCountBinomial(D, "k", 5, p=0.4, limit_to_observed_range=True)
    np.testing.assert_allclose(
        bar_heights(artists(plot, "bars")[0]), len(D) * stats.binom.pmf(range(6), 5, 0.4)
    )
    assert plot.axes[0].get_xlim()[1] < 4


def test_shading_covers_its_region():
    plot = wv.ShadedDensityCenter(D, "x", (0.2, 0.5))
    x = artists(plot, "area")[0].get_paths()[0].vertices[:, 0]
    assert (x.min(), x.max()) == (0.2, 0.5)
    share = f"{D['x'].between(0.2, 0.5).mean():.1%}"
    assert share in words(plot).splitlines()
    plain = wv.ShadedDensityCenter(D, "x", (0.2, 0.5), annotate_area=False)
    assert share not in words(plain).splitlines()


@pytest.mark.parametrize("sign", [1, -1])
def test_a_density_stays_within_the_values_that_occur(sign):
    x = sign * np.random.default_rng(0).exponential(30_000, 2000)
    for plot in (wv.ShadedDensity({"x": x}, "x", 0), wv.PlotDistDensityNormal({"x": x}, "x")):
        curve = plot.data.query("layer == 'density'")
        assert (curve["x"].min(), curve["x"].max()) == (x.min(), x.max())
        assert np.trapezoid(curve["y"], curve["x"]) == pytest.approx(
            1, abs=0.01 if sign > 0 else 0.05
        )
        assert ("reflected at 0" in plot.methods) == (sign > 0)
    assert wv.ShadedDensity({"x": abs(x)}, "x", 0, bounds=None).data["x"].min() < 0


def test_the_layers_are_named_on_the_data_and_a_legend_can_be_had():
    plot = wv.PlotDistDensityNormal({"x": np.random.default_rng(0).normal(size=500)}, "x")
    names = {"Observed", "Normal", "Mean", "± 1 sd"}
    on_data = set(drawn_texts(plot.figure)) & set(plot.axes[0].texts)
    assert names <= {text.get_text() for text in on_data}
    assert {text.get_text() for text in plot.axes[0].legend().get_texts()} == names


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float64"])
def test_a_threshold_equals_the_value_written_the_same_way(dtype):
    frame = pd.DataFrame({"x": [0.1, 0.1, 0.1, 0.2, 0.3]}, dtype=dtype)
    assert wv.ShadedDensity(frame, "x", 0.1).stats["area"] == 0.6
    assert wv.ShadedDensity(frame, "x", 0.3, tail="right").stats["area"] == 0
    assert wv.ShadedDensityCenter(frame, "x", (0.1, 0.2)).stats["area"] == 0.2
    plot = wv.ScatterHist(frame, "x", "x", binwidth_x=0.2, bounds=None)
    assert plot.data.query("layer == 'x histogram'")["y"].tolist()[0] == pytest.approx(5)


@pytest.mark.parametrize("size", [(3.3, 3.0), (9, 4)])
@pytest.mark.parametrize(
    "region", [(-np.inf, 8), (-np.inf, 40), (45, np.inf), (95, np.inf), (20, 40)]
)
def test_the_note_is_by_its_region_and_off_the_curve(region, size):
    frame = {"x": np.random.default_rng(12).gamma(6, 5, 1500)}
    plot = wv.ShadedDensityCenter(frame, "x", region, figsize=size)
    panel = plot.axes[0]
    (box,) = [box for text, box in drawn_texts(plot.figure).items() if text.get_text()[-1] == "%"]
    assert panel.bbox.padded(1).count_contains(box.corners()) == 4
    curve = artists(plot, "density")[0].get_path().transformed(panel.transData)
    assert not curve.intersects_bbox(box, filled=False)
    shaded = artists(plot, "area")[0].get_paths()[0].transformed(panel.transData).get_extents()
    assert max(box.x0 - shaded.x1, shaded.x0 - box.x1) < 0.1 * plot.figure.dpi
    for cutoff in artists(plot, "threshold"):
        assert not box.containsx(panel.transData.transform((cutoff.get_xdata()[0], 0))[0])


@pytest.mark.parametrize(("step", "count"), [(1, 41), (1, 10), (1, 75), (0.1, 60), (5, 21)])
def test_evenly_spread_rounded_values_give_level_bars(step, count):
    frame = {"x": (np.arange(count) * step).round(1).repeat(20)}
    marginal = bar_heights(artists(wv.ScatterHist(frame, "x", "x"), "bars")[0])
    observed = line(wv.PlotDistCountNormal(frame, "x"), "dots")[1]
    assert observed.sum() == 20 * count
    for heights in (marginal, observed):
        np.testing.assert_allclose(heights[1:-1], heights[1])
        assert heights[1] > 0


def test_whole_numbers_give_a_density_without_ripples():
    frame = {"x": np.arange(21).repeat(5000), "g": np.arange(105_000) % 2}
    for plot in (
        wv.PlotDistDensityNormal(frame, "x"),
        wv.ShadedDensity(frame, "x", 5),
        wv.ScatterHistC(frame, "x", "x", "g"),
    ):
        middle = plot.data[
            plot.data["layer"].str.endswith("density") & plot.data["x"].between(4, 16)
        ]
        np.testing.assert_allclose(middle["y"], 1 / 21, rtol=0.02)


def test_rounded_shares_give_level_bars():
    frame = {"x": (np.arange(41) / 40).repeat(20)}
    heights = bar_heights(artists(wv.PlotDistHistBeta(frame, "x"), "bars")[0])
    assert set(heights[:-1]) == {heights[1]}
    assert sum(heights) == 820


@pytest.mark.parametrize("binwidth", [None, 2, 3])
def test_a_normal_expects_the_counts_of_a_rounded_normal(binwidth):
    values = stats.norm.ppf((np.arange(100_000) + 0.5) / 100_000, 170, 9).round()
    plot = wv.PlotDistCountNormal({"x": values}, "x", binwidth=binwidth)
    counts = plot.data.pivot(index="x", columns="layer", values="y").fillna(0)
    np.testing.assert_allclose(counts["observed"], counts["normal"], atol=12)
