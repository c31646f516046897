"""Scatter plots, their smoothers and their marginals."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.image import imread

import wvplots_py as wv
from tests.support import (
    artists,
    calibrated,
    drawn_texts,
    layout_faults,
    line,
    logistic_fit,
    pair_wins,
    saved,
    words,
)

D = calibrated()


@pytest.mark.parametrize("n", [999, 1000, 100_000])
def test_the_automatic_smoother_is_a_curve_at_any_size(n):
    x = np.linspace(-10, 10, n)
    at, fitted = line(
        wv.ScatterHist({"x": x, "y": x**2}, "x", "y", smoothmethod="auto", contour=True), "smooth"
    )
    np.testing.assert_allclose(fitted, at**2, atol=0.5)


def test_logistic_curve_of_many_rows():
    d = calibrated(50_000).assign(y=lambda d: pd.Categorical(np.where(d["y"], "5", "2")))
    x, y = line(wv.BinaryYScatterPlot(d, "x", "y"), "smooth")
    intercept, slope = logistic_fit(d["x"], d["y"] == "5")
    np.testing.assert_allclose(y, 1 / (1 + np.exp(-intercept - slope * x)), atol=1e-5)
    assert "separates the classes" in words(
        wv.BinaryYScatterPlot({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, "x", "y")
    )


def test_infinite_and_graded_x_have_the_auc_of_the_roc_plot():
    infinite = D["x"].mask(D.index % 7 == 0, np.inf).mask(D.index % 11 == 0, -np.inf)
    grades = pd.cut(D["x"], 4, labels=list("DCBA"))
    for x, ranks in ((grades, grades.cat.codes), (infinite, infinite)):
        plot = wv.BinaryYScatterPlot(D.assign(x=x), "x", "y")
        assert plot.stats["auc"] == pytest.approx(pair_wins(ranks, D["y"]).mean())
        assert plot.stats["auc_low"] == wv.ROCPlot(D.assign(x=x), "x", "y").stats["auc_low"]
        finite = np.isfinite(ranks)
        fit = plot.stats["intercept"], plot.stats["slope"]
        assert fit == pytest.approx(logistic_fit(ranks[finite], D["y"][finite]))
    assert f"{(~finite).sum()} rows with infinite values not shown" in words(plot)


def test_the_largest_floats_are_left_out_of_the_logistic_curve_as_infinity_is():
    x = D["x"].mask(D.index % 7 == 0, np.inf)
    infinite, huge = (wv.BinaryYScatterPlot(xvar=v, yvar=D["y"]) for v in (x, np.nan_to_num(x)))
    assert huge.stats["slope"] == infinite.stats["slope"]


def test_a_long_running_mean_keeps_its_extremes():
    d = calibrated(50_000)
    y = line(wv.ConditionalSmoothedScatterPlot(d, "x", "w", k=5, point_color=None), "smooth")[1]
    expected = d.sort_values("x")["w"].rolling(5).mean()
    assert (y.min(), y.max()) == pytest.approx((expected.min(), expected.max()))


def test_pair_plot_pairs_and_alpha():
    plot = wv.PairPlot(D, ["x", "w"], group_var="g", alpha=0.1)
    points = artists(plot, "points")[1]
    np.testing.assert_array_equal(points.get_offsets(), D[["w", "x"]])
    assert points.get_alpha() == 0.1


@pytest.mark.parametrize("dpi", [72, 200])
def test_a_cloud_paints_even_a_lone_point_in_its_place_and_colour(dpi, tmp_path):
    frame = {
        "x": np.append(np.zeros(9000), 3),
        "y": np.append(np.zeros(9000), 8),
        "g": [0] * 9000 + [1],
    }
    plot = wv.ScatterHistC(frame, "x", "y", "g", palette=["blue", "red"])
    plot.axes[0].set(xlim=(-1, 10), ylim=(-1, 10))
    plot.save(tmp_path / "p.png", dpi=dpi)
    plot.figure.set_dpi(dpi)
    pixels = imread(tmp_path / "p.png")[::-1, :, :3]
    for point, channel in (((0, 0), 2), ((3, 8), 0)):
        column, row = plot.axes[0].transData.transform(point).astype(int)
        assert pixels[row, column, channel] - pixels[row, column, 1] > 0.5
    assert len(saved(plot, "pdf")) < 200_000


def test_contours_have_no_level_zero():
    frame = {"x": np.append(D["x"], 9), "y": np.append(D["x2"], 9)}
    (contours,) = artists(wv.ScatterHist(frame, "x", "y", contour=True), "contours")
    assert len(contours.levels) >= 4
    assert min(contours.levels) > 0


@pytest.mark.parametrize(
    ("z", "counts"),
    [
        ([0.3, 0.1 + 0.2], {"[0.3, 0.3]": 400}),
        ([0.1, 0.3, 0.1 + 0.2, 0.5], {"[0.1, 0.3]": 300, "(0.3, 0.5]": 100}),
        ([1200, 1201, 1202, 1203], {"[1200, 1201]": 200, "(1201, 1202]": 100, "(1202, 1203]": 100}),
    ],
)
def test_ranges_ignore_rounding_error_and_have_distinct_names(z, counts):
    plot = wv.ScatterHistN(D.assign(z=np.resize(z, len(D))), "x", "w", "z")
    assert plot.stats["counts"] == counts


@pytest.mark.parametrize("size", [None, (3.3, 3.0)])
def test_marginals_start_at_zero_and_have_a_scale(size):
    for plot in (
        wv.ScatterHist(D, "x", "w", figsize=size),
        wv.ScatterHistC(D, "x", "w", "g", figsize=size),
    ):
        shown = drawn_texts(plot.figure)
        for axis in (plot.axes[1].yaxis, plot.axes[2].xaxis):
            assert axis.get_view_interval()[0] == 0
            assert sum(label in shown for label in axis.get_ticklabels()) >= 2


@pytest.mark.parametrize("x", [np.arange(5, 21), np.linspace(40, 47, 9), np.geomspace(1e-3, 1e9)])
@pytest.mark.parametrize("size", [None, (3.3, 3.0)])
def test_log_axes_have_three_labels_and_few_points_are_solid_over_the_curve(x, size):
    plot = wv.LogLogPlot({"x": x, "y": x**2}, "x", "y", figsize=size)
    assert layout_faults(plot.figure) == []
    for axis in (plot.axes[0].xaxis, plot.axes[0].yaxis):
        assert axis.get_scale() == "log"
        assert len(axis.get_ticklabels()) >= 3
    (points,), (curve,) = artists(plot, "points"), artists(plot, "smooth")
    assert points.get_alpha() == 1
    assert points.get_zorder() > curve.get_zorder()


@pytest.mark.parametrize("unit", [1e-100, 1, 1e100])
def test_the_line_is_that_of_least_squares_in_any_unit(unit):
    d = calibrated(70_000)
    slope, intercept = np.polyfit(d["x"], d["x2"], 1)
    stats = wv.ScatterHist(d.assign(x=d["x"] * unit), "x", "x2").stats
    assert (stats["slope"] * unit, stats["intercept"]) == pytest.approx((slope, intercept))


def test_methods_name_the_smoother_and_the_test():
    plot = wv.ScatterHist(D, "x", "x2", estimate_sig=True)
    assert "least squares" in plot.methods
    assert "F test on 1 and 398 degrees" in plot.methods
    assert f"R² = {D['x'].corr(D['x2']) ** 2:.3f}" in words(plot)
    assert "loess" in wv.ScatterHist(D, "x", "x2", smoothmethod="auto").methods


def test_guides_do_not_stretch_the_axes():
    plot = wv.ScatterHist(D.assign(x=D["x"] * 1000), "x", "x2", smoothmethod="identity")
    assert plot.axes[0].get_ylim()[1] < 1.2
    low, high = wv.LogLogPlot(D, "x", "w").axes[0].get_ylim()
    assert 0.1 < low < D["w"].min() < D["w"].max() < high < 4


coordinates = st.lists(
    st.tuples(st.integers(-50, 50), st.integers(-50, 50)), min_size=5, max_size=40
)


@settings(max_examples=15)
@given(coordinates, st.integers(1, 12))
def test_each_point_is_counted_in_the_hexagon_drawn_around_it(pairs, bins):
    xy = np.array(pairs) + np.random.default_rng(0).uniform(size=(len(pairs), 2))
    plot = wv.HexBinPlot(xvar=xy[:, 0], yvar=xy[:, 1], bins=bins)
    (cells,) = artists(plot, "hexagons")
    inside = [path.contains_points(xy).sum() for path in cells.get_paths()]
    assert cells.get_array().tolist() == inside
    assert sum(inside) == len(xy)
    plt.close(plot.figure)


@settings(max_examples=15)
@given(coordinates, st.sampled_from([1, 3, 5]), st.sampled_from(["left", "center", "right"]))
def test_the_running_mean_is_that_of_its_window(pairs, k, align):
    x, y = np.array(sorted(pairs, key=lambda pair: pair[0])).T
    before = {"left": k - 1, "center": k // 2, "right": 0}[align]
    expected = [(x[i + before], y[i : i + k].mean()) for i in range(len(x) - k + 1)]
    frame = pd.DataFrame(pairs, columns=["x", "y"])
    plot = wv.ConditionalSmoothedScatterPlot(frame, "x", "y", k=k, align=align)
    np.testing.assert_allclose(line(plot, "smooth").T, expected, atol=1e-9)
    plt.close(plot.figure)
