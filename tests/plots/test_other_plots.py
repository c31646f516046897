"""Distributions, relationships, categories and training: artists, options and refusals."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from scipy import stats

import wvplots_py as wv
from tests.support import (
    artists,
    bar_heights,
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
    assert f"{(~finite).sum()} rows off the axis" in words(plot)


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


def test_a_resumed_keras_fit_keeps_its_epochs():
    values = {"loss": [4, 3, 2, 1], "val_loss": [4, 2, 3, 5], "acc": [1] * 4, "val_acc": [1] * 4}
    resumed = SimpleNamespace(history=values, epoch=[10, 11, 12, 13])  # printed as 11 to 14
    for history in (resumed, pd.DataFrame(values).assign(epoch=[11, 12, 13, 14])):
        plot = wv.plot_Keras_fit_trajectory(history)
        assert plot.stats["pick"] == 12
        assert line(plot, "training")[0].tolist() == [11, 12, 13, 14]
        assert artists(plot, "pick")[0].get_xdata()[0] == 12


def validated_at(epochs, validated):
    """A history whose validation loss is lowest at its last validation."""
    training, validation = np.ones(len(epochs)), 1 / np.array(validated)
    values = {"loss": training, "acc": training, "val_loss": validation, "val_acc": validation}
    return SimpleNamespace(history=values, epoch=[epoch - 1 for epoch in epochs])


@pytest.mark.parametrize(
    ("epochs", "validated", "frequency"),
    [
        (range(1, 8), [2, 4, 6], None),
        (range(11, 15), [12, 14], None),
        (range(1, 11), [5, 10], 5),
        (range(1, 11), [1, 2, 7], [1, 2, 7]),
    ],
)
def test_keras_validation_at_only_some_epochs(epochs, validated, frequency):
    history = validated_at(epochs, validated)
    plot = wv.plot_Keras_fit_trajectory(
        history, validation_freq=frequency, discount_rate=0.1, draw_ribbon=True
    )
    assert line(plot, "training")[0].tolist() == list(epochs)
    np.testing.assert_allclose(line(plot, "validation"), [validated, -1 / np.array(validated)])
    assert (plot.stats["pick"], plot.stats["n_missing"]) == (validated[-1], 0)


def test_a_log_with_gaps_in_validation_keeps_its_training_values():
    log = {
        "loss": [3, 2, 1],
        "val_loss": [None, 2, None],
        "acc": [1, 2, 3],
        "val_acc": ["NA", 1, "NA"],
    }
    plot = wv.plot_Keras_fit_trajectory(log)
    assert line(plot, "training").tolist() == [[1, 2, 3], [-3, -2, -1]]
    assert line(plot, "validation").tolist() == [[2], [-2]]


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
    (box,) = [box for text, box in drawn_texts(plot.figure).items() if "area" in text.get_text()]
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


def test_guides_do_not_stretch_the_axes():
    plot = wv.ScatterHist(D.assign(x=D["x"] * 1000), "x", "x2", smoothmethod="identity")
    assert plot.axes[0].get_ylim()[1] < 1.2
    low, high = wv.LogLogPlot(D, "x", "w").axes[0].get_ylim()
    assert 0.1 < low < D["w"].min() < D["w"].max() < high < 4


def test_palettes_by_label():
    palette = {"west": "red", "east": "blue", "north": "green"}
    expected = [to_rgb(palette[label]) for label in sorted(palette)]
    bars = artists(wv.ShadowPlot(D, "k", "g", monochrome=False, palette=palette), "bars")
    np.testing.assert_allclose([one.get_facecolor()[0, :3] for one in bars], expected)
    means = artists(wv.ConditionalSmoothedScatterPlot(D, "x", "w", "g", palette=palette), "smooth")
    assert [to_rgb(mean.get_color()) for mean in means] == expected
    for plot in (
        wv.PairPlot(D, ["x", "w"], group_var="g", palette=palette),
        wv.ScatterHistC(D, "x", "w", "g", palette=palette),
    ):
        colors = artists(plot, "points")[0].get_facecolor()[:, :3]
        np.testing.assert_allclose(colors, [to_rgb(palette[label]) for label in D["g"]])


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
        (lambda: wv.ShadedDensity(D, "x"), "threshold must be"),
        (
            lambda: wv.plot_Keras_fit_trajectory(validated_at(range(1, 11), [5, 10])),
            "Pass the validation_freq",
        ),
        (lambda: wv.GainCurvePlot(D, "x", "g"), "truth_target="),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
