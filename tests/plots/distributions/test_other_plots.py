"""Plots of categories, and what the general plots share: palettes and refusals."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb

import wvplots_py as wv
from tests.support import (
    artists,
    calibrated,
    layout_faults,
    line,
)

D = calibrated()


def test_many_long_categories_stay_readable():
    for count in (5, 30, 400):
        frame = {
            "c": [f"a rather long name of category {i % count}" for i in range(2000)],
            "v": np.arange(2000.0),
        }
        for plot in (wv.ClevelandDotPlot(frame, "c"), wv.ScatterBoxPlotH(frame, "v", "c")):
            assert layout_faults(plot.figure) == []


def test_categories_lie_on_their_side():
    counts = D["g"].value_counts()
    plot = wv.ClevelandDotPlot(D, "g", horizontal=True)
    assert line(plot, "dots").tolist() == [counts.tolist(), [0, 1, 2]]
    shadow = wv.ShadowPlot(D, "g", "y", horizontal=True)
    for bars, (_, part) in zip(artists(shadow, "bars"), D.groupby("y"), strict=True):
        lengths = [path.vertices[:, 0].max() for path in bars.get_paths()]
        assert lengths == part["g"].value_counts().sort_index().tolist()
    for panel, names in ((plot.axes[0], counts.index), (shadow.axes[0], sorted(counts.index))):
        assert [label.get_text() for label in panel.get_yticklabels()] == list(names)
        assert panel.yaxis_inverted()
        assert panel.get_xlim()[0] == 0


def test_many_groups_wrap_into_a_page():
    frame = D.assign(group=D.index % 20)
    width, height = wv.ShadowPlot(frame, "g", "group").figure.get_size_inches()
    assert 0.6 < height / width < 1.6
    assert layout_faults(wv.ShadowPlot(frame, "g", "group", horizontal=True).figure) == []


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
        (lambda: wv.PlotDistDensityNormal({"x": [0, 1e-320]}, "x"), "values that vary"),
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
        (lambda: wv.GainCurvePlot(D, "x", "g"), "truth_target="),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
