"""Distributions, relationships, categories and training: artists, options and refusals."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from scipy import stats

import wvplots_py as wv
from tests.support import (
    artists,
    bar_heights,
    calibrated,
    layout_faults,
    line,
    logistic_fit,
    saved,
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
    assert f"Shaded area = {D['x'].between(0.2, 0.5).mean():.3f}" in words(plot)
    assert "area =" not in words(wv.ShadedDensity(D, "x", 0.2, annotate_area=False))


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


def test_many_long_categories_stay_readable():
    for count in (5, 30, 400):
        frame = {
            "c": [f"a rather long name of category {i % count}" for i in range(2000)],
            "v": np.arange(2000.0),
        }
        for plot in (wv.ClevelandDotPlot(frame, "c"), wv.ScatterBoxPlotH(frame, "v", "c")):
            assert layout_faults(plot.figure) == []


@pytest.mark.parametrize("rate", [0, 0.1, 0.9])
def test_the_discount_rate_is_used(rate):
    history = SimpleNamespace(
        history={"loss": [0.1], "val_loss": [0.4], "accuracy": [0.9], "val_accuracy": [0.8]}
    )
    assert line(wv.plot_Keras_fit_trajectory(history, discount_rate=rate), "discounted")[
        1
    ] == pytest.approx(-0.4 - 0.3 * rate)


def test_keras_picks_the_lowest_loss_flipped_or_not():
    history = {"loss": [3, 2, 1], "val_loss": [3, 2, 4], "acc": [1, 2, 3], "val_acc": [1, 2, 3]}
    assert [
        wv.plot_Keras_fit_trajectory(history, fliploss=flip).stats["pick"] for flip in (True, False)
    ] == [2, 2]
    assert wv.plot_Keras_fit_trajectory(history, pick_metric="accuracy").stats["pick"] == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wv.PlotDistDensityBeta({"x": [0, 0, 1, 1]}, "x"), "No beta distribution fits"),
        (lambda: wv.PlotDistHistBeta(D, "w"), "shares from 0 to 1"),
        (lambda: wv.PlotDistCountBinomial({"x": [5, 6]}, "x", 4), "trial_size=4"),
        (lambda: wv.DiscreteDistribution(D, "x"), "whole numbers"),
        (lambda: wv.ShadedDensity(D, "x", 0.5, tail="Left"), "'left', 'right'"),
        (lambda: wv.ShadedDensityCenter(D, "x", (1, 0)), "two increasing numbers"),
        (lambda: wv.DoubleDensityPlot(D, "w", "y", bounds=(0, 1)), "outside bounds"),
        (lambda: wv.LogLogPlot({"x": [0, 1], "y": [1, 2]}, "x", "y"), "above 0"),
        (lambda: wv.ScatterBoxPlot(D, "x", "w"), "must hold categories"),
        (lambda: wv.BinaryYScatterPlot(D, "x", "k"), "exactly two"),
        (lambda: wv.ConditionalSmoothedScatterPlot(D, "x", "w", k=4), "odd k"),
        (lambda: wv.HexBinPlot(D, "x", "w", binwidth=1e-5), "limit is 1,000,000"),
        (lambda: wv.GainCurvePlot(D, "x", "g"), "truth_target="),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
