"""ScoreBandPlot: which rows are in a band, and what the band is called."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binomtest

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import artists, calibrated, layout_faults, words

D = calibrated(500)


def labels(frame, **options):
    return wv.ScoreBandPlot(frame, "x", "y", **options).data["label"].tolist()


def test_deciles_have_their_rate_interval_and_mean_prediction():
    table = wv.ScoreBandPlot(D, "x", "y").data
    deciles = D.groupby(pd.qcut(-D["x"], 10, labels=False))
    for band, (_, part) in zip(table.itertuples(), deciles, strict=True):
        wilson = binomtest(part["y"].sum(), len(part)).proportion_ci(method="wilson")
        expected = 0.1, part["y"].mean(), *wilson, part["x"].mean()
        found = band.share, band.rate, band.rate_low, band.rate_high, band.predicted
        assert found == pytest.approx(expected)


def test_points_have_no_prediction_and_exact_ranges():
    frame = {"x": [-5, -2, 990, 1000, 1200, 1200], "y": [1, 1, 0, 1, 0, 0]}
    plot = wv.ScoreBandPlot(frame, "x", "y", bands=3, direction="lower")
    assert plot.data["label"].tolist() == ["−5 to −2", "990–1,000", "1,200"]
    assert not artists(plot, "predicted")
    assert "x, lowest first" in words(plot)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_edges_say_which_side_they_belong_to(dtype):
    frame = {"x": np.array([0.05, 0.1, 0.7, 0.9], dtype), "y": [0, 1, 0, 1]}
    edges = [0.7, 0.1, 0.3]
    assert labels(frame, bands=edges) == ["≥ 0.7", "0.1 to <0.3", "< 0.1"]
    assert labels(frame, bands=edges, direction="lower") == ["≤ 0.1", ">0.3 to 0.7", "> 0.7"]


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_edges_that_an_engine_moves_keep_their_labels(direction):
    frame, options = calibrated(150_000), {"bands": [0.123, 0.456, 0.789], "direction": direction}
    assert labels(pl.from_pandas(frame).lazy(), **options) == labels(frame, **options)


def test_grades_are_their_own_bands_however_many_or_rare():
    grades = list("ABCDEFGHIJKL")
    codes = (12 * D["x"] ** 3).astype(int)
    frame = D.assign(x=pd.Categorical.from_codes(codes, grades, ordered=True))
    table = wv.ScoreBandPlot(frame, "x", "y", threshold="F").data
    assert table["label"].tolist() == grades[::-1]
    assert_allclose(table["rate"][::-1], D.groupby(codes)["y"].mean())
    assert labels(frame, bands=["C", "K"]) == ["K–L", "C–J", "A–B"]


@pytest.mark.parametrize("kind", ["fraud", "forest", "bayes", "margins", "anomaly", "points"])
def test_real_scores_get_short_distinct_labels(kind):
    names = labels(scored(kind, 3000))
    assert len(set(names)) == len(names)
    assert max(map(len, names)) <= 26


@pytest.mark.parametrize("lazy", [False, True])
def test_segments_share_the_bands_of_all_rows(lazy):
    frame = D.assign(g=np.where(D["x"] + D["w"] / 10 > 0.7, "high", "low"))
    plot = wv.ScoreBandPlot(
        pl.from_pandas(frame).lazy() if lazy else frame, "x", "y", by="g", bands=5
    )
    band = pd.qcut(-frame["x"], 5, labels=False) + 1
    expected = frame.groupby(["g", band])["y"].agg(["size", "mean"])
    assert list(zip(plot.data["segment"], plot.data["band"], strict=True)) == list(expected.index)
    assert_allclose(plot.data[["n", "rate"]], expected)
    rows = np.concatenate([dots.get_ydata() for dots in artists(plot, "estimates")])
    assert_allclose(rows.round() + 1, plot.data["band"])
    assert layout_faults(plot.figure) == []


def test_a_threshold_inside_a_band_divides_it_by_its_rows():
    plot = wv.ScoreBandPlot(D, "x", "y", threshold=0.63)
    assert artists(plot, "threshold")[0].get_ydata()[0] == pytest.approx(
        10 * (D["x"] >= 0.63).mean() - 0.5
    )


def test_a_segment_with_one_class_keeps_its_bands():
    frame = D.assign(y=D["y"] & (D["g"] != "north"))
    plot = wv.ScoreBandPlot(frame, ["x", "x2"], "y", by="g", bands=3)
    north = plot.data.query("segment == 'north'")
    assert (north["rate"] == 0).all()
    assert north["n"].sum() == 2 * (D["g"] == "north").sum()
    assert "north" in words(plot)


@pytest.mark.parametrize(
    "bands", [0, 101, 2.5, "deciles", [], [0.1, np.nan], ["low"], np.linspace(0, 1, 500)]
)
def test_bad_bands_are_refused_by_name(bands):
    with pytest.raises(ValueError, match="bands"):
        wv.ScoreBandPlot(D, "x", "y", bands=bands)


@pytest.mark.parametrize("values", [10, 11, 20])
@pytest.mark.parametrize("truth", ["y", "w"])
def test_each_of_a_few_values_is_a_band(values, truth):
    frame = D.assign(x=1 + (values * D["x"] ** 2).astype(int))
    table = wv.ScoreBandPlot(frame, "x", truth).data
    assert table["label"].tolist() == [str(value) for value in range(values, 0, -1)]


def test_each_threshold_is_named_on_the_side_that_it_calls():
    plot = wv.ScoreBandPlot(D, "x", "y", bands=[0.3, 0.6], threshold=[0.3, 0.6])
    plot.figure.draw_without_rendering()
    for rule, y in (("≥ 0.6", 0.5), ("≥ 0.3", 1.5)):
        assert y in [line.get_ydata()[0] for line in artists(plot, "threshold")]
        (label,) = (text for text in plot.axes[0].texts if text.get_text() == rule)
        assert label.get_window_extent().y0 > plot.axes[0].transData.transform((0, y))[1]


def test_many_scores_share_one_pair_of_panels_with_numbered_bands():
    frame = D.assign(x3=D["x"] ** 2, x4=-D["x"])
    plot = wv.ScoreBandPlot(frame, ["x", "x2", "x3", "x4"], "y", bands=4)
    assert [label.get_text() for label in plot.axes[0].get_yticklabels()] == list("1234")
    points = np.concatenate([dots.get_xydata() for dots in artists(plot, "estimates")])
    assert_allclose(points[:, 0], plot.data["rate"])
    assert_allclose(points[:, 1].round() + 1, plot.data["band"])


@pytest.mark.parametrize("sign", [1, -1])
def test_amounts_have_their_means_by_exposure_in_each_segment(sign):
    frame = D.assign(y=-3 + 5 * D["x2"], g=np.where(D["x"] + D["w"] / 10 > 0.7, "high", "low"))
    options = {"weights": "w", "by": "g", "direction": "higher" if sign > 0 else "lower"}
    plot = wv.ScoreBandPlot(
        frame.assign(x=sign * D["x"]),
        "x",
        "y",
        bands=[sign * 0.3, sign * 0.8],
        threshold=sign * 0.8,
        **options,
    )
    parts = frame.groupby(["g", 3 - np.digitize(frame["x"], [0.3, 0.8])])
    expected = [(np.average(one["y"], weights=one["w"]), band) for (_, band), one in parts]
    points = np.concatenate([dots.get_xydata() for dots in artists(plot, "estimates")])
    assert_allclose(np.c_[points[:, 0], points[:, 1].round() + 1], expected)
    assert plot.axes[0].get_xlim()[0] < points[:, 0].min() < 0
    assert artists(plot, "threshold")[0].get_ydata()[0] == pytest.approx(0.5)
    assert [panel.get_xlabel() for panel in plot.axes] == ["Mean y, weighted by w", "Share of w"]
    assert bool(artists(plot, "predicted")) == (sign > 0)
