"""Figures of several panels keep room for their data, and say what a reader must know."""

import numpy as np
import pytest
from scipy.special import expit

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import layout_faults, words
from wvplots_py.metrics.estimates import estimate

D = scored("fraud", 30_000).assign(
    x2=lambda d: d["x"] ** 1.1, x3=lambda d: d["x"] ** 0.9, g=np.resize(["a", "b", "c"], 30_000)
)
SCORES = ["x", "x2", "x3"]
BY_CLASS = wv.KSPlot, wv.DoubleDensityPlot, wv.ShadowHist, wv.ConfusionMatrixPlot


def headings(plot):
    plot.figure.draw_without_rendering()
    return [panel.get_title() for panel in plot.axes if panel.get_title()]


@pytest.mark.parametrize("plot", BY_CLASS)
@pytest.mark.parametrize(("xvar", "by"), [(SCORES, None), ("x", "g")], ids=["scores", "segments"])
def test_headings_shorten_in_a_column_and_come_back(plot, xvar, by):
    result = plot(D, xvar, "y", by=by)
    size, full = result.figure.get_size_inches().copy(), headings(result)
    parts = result.stats["segments" if by else "models"]
    for own in parts.values():
        assert any(f"{own['auc_low']:.3f}–{own['auc_high']:.3f}" in heading for heading in full)

    result.figure.set_size_inches(3.3, 3.0)
    bare = headings(result)
    for name, own in parts.items():
        assert any(text.startswith(name) and f"{own['auc']:.3f}" in text for text in bare)
    assert min(panel.get_position().height for panel in result.axes) > 0.05
    assert layout_faults(result.figure) == []

    result.figure.set_size_inches(size)
    assert headings(result) == full


def test_a_heading_that_the_user_wrote_is_never_shortened():
    plot = wv.DoubleDensityPlot(D, SCORES, "y", figsize=(3.3, 3.0))
    plot.axes[0].set_title("The champion, as it was fitted in the spring of last year")
    assert " ".join(headings(plot)[0].split()).endswith("spring of last year")


@pytest.mark.parametrize("plot", [wv.ROCPlot, wv.PRPlot, wv.CalibrationPlot])
def test_three_segments_of_square_panels_fill_one_row(plot):
    result = plot(D, SCORES[:2], "y", by="g")
    result.figure.draw_without_rendering()
    assert len({round(panel.get_position().x0, 3) for panel in result.axes}) == 3


@pytest.mark.parametrize("plot", [wv.DoubleDensityPlot, wv.ShadowHist, wv.DoubleHistogramPlot])
def test_segments_leave_the_pooled_stats_as_they_are(plot):
    frame = scored("forest", 6000).assign(g=np.arange(6000) % 2)
    alone, split = plot(frame, "x", "y").stats, plot(frame, "x", "y", by="g").stats
    assert alone["point_masses"][False][0] == pytest.approx((frame["x"][~frame["y"]] == 0).mean())
    assert split["point_masses"] == alone["point_masses"]
    assert split.get("bandwidth") == alone.get("bandwidth")
    assert split.keys() - alone.keys() == {"segments"}


def test_a_matrix_of_several_classes_names_no_interval_that_it_lacks():
    frame = {"a": [8, 3, 1, 4] * 3, "b": [1, 6, 2, 5] * 3, "c": [1, 1, 7, 1] * 3}
    frame["kind"] = ["a", "b", "c", "a"] * 3
    assert "interval for AUC" in wv.OneVsRestROCPlot(frame, list("abc"), "kind").methods
    assert "interval for AUC" not in wv.ConfusionMatrixPlot(frame, list("abc"), "kind").methods


def test_the_calibration_curve_stops_where_its_rows_do():
    frame = scored("forest", 3000)
    plot = wv.CalibrationPlot(frame, "x", "y", strategy="quantile")
    (smooth,) = (line for line in plot.axes[0].lines if line.get_gid() == "smooth")
    assert plot.data["predicted"].min() == 0
    assert min(smooth.get_xdata()) == pytest.approx(0.01)


@pytest.mark.parametrize(("step", "direction"), [(1e-9, "higher"), (0.5, "lower")])
def test_the_top_lifts_interval_is_as_wide_as_its_spread(step, direction):
    rng, sign, found = np.random.default_rng(0), 1 if direction == "higher" else -1, []
    for _ in range(200):
        z = rng.normal(size=1000)
        frame = {"x": sign * np.round(z / step), "y": rng.random(1000) < expit(z - 1)}
        found.append(
            estimate(wv.threshold_sweep(frame, "x", "y", direction=direction), "top_decile_lift")
        )
    values, low, high = np.array([one[:3] for one in found]).T
    assert (high - low).mean() == pytest.approx(2 * 1.96 * values.std(), rel=0.12)

    plot = wv.LiftCurvePlot(frame, "x", "y", direction=direction)
    assert plot.stats["top_decile_lift_low"] == low[-1]
    assert f"lift = {values[-1]:.2f} (95% CI {low[-1]:.2f}–{high[-1]:.2f})" in words(plot)
