"""The cost curve, against sums over the rows."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wvplots_py as wv
from tests.support import artists, calibrated, drawn_texts, layout_faults, line, words

D = calibrated().assign(fold=lambda d: d.index % 4)
COSTS = {"cost_fp": 2, "cost_fn": 5}


def total(frame, called, cost_fp=2, cost_fn=5):
    return (cost_fp * (called & ~frame["y"]) + cost_fn * (~called & frame["y"])).sum()


def least(frame, score="x", **costs):
    cuts = [np.inf, *frame[score]]
    return min(total(frame, frame[score] >= cut, **costs) for cut in cuts)


@settings(max_examples=8)
@given(st.integers(0, 1000), st.integers(0, 9), st.booleans())
def test_the_curve_and_the_dot_are_the_total_cost(seed, cost_fp, by_row):
    d = calibrated(40, seed).round({"x": 1})
    costs = {"cost_fp": cost_fp, "cost_fn": d["w"] if by_row else 3}
    plot = wv.CostPlot(d, "x", "y", cost_fp=cost_fp, cost_fn="w" if by_row else 3)
    stats, (x, y) = plot.stats, line(plot, "cost")
    assert y == pytest.approx([total(d, d["x"] >= cut, **costs) for cut in x])
    assert stats["cost"] == pytest.approx(least(d, **costs))
    assert stats["cost"] == pytest.approx(total(d, d["x"] >= stats["threshold"], **costs))
    assert stats["threshold_low"] <= stats["threshold"] <= stats["threshold_high"]
    for which, cut in (("none", np.inf), ("all", -np.inf)):
        expected = total(d, d["x"] >= cut, **costs)
        assert line(plot, f"call {which}")[1] == pytest.approx([expected] * 2)
    assert stats["saving"] == pytest.approx(stats["cost_none"] - stats["cost"])
    assert plot.data["saving"].to_numpy() == pytest.approx(stats["cost_none"] - plot.data["cost"])
    at = min(stats["threshold"], plot.axes[0].get_xlim()[1])
    assert line(plot, "least").ravel() == pytest.approx([at, stats["cost"]])
    plot.figure.clear()


@pytest.mark.parametrize("size", [None, (3.3, 3.0)])
def test_the_least_is_stated_and_its_range_shaded(size):
    plot = wv.CostPlot(D, "x", "y", figsize=size, **COSTS)
    stats, (band,) = plot.stats, artists(plot, "range")
    assert (band.get_x(), band.get_x() + band.get_width()) == pytest.approx(
        (stats["threshold_low"], stats["threshold_high"])
    )
    assert layout_faults(plot.figure) == []
    shown = "\n".join(text.get_text() for text in drawn_texts(plot.figure))
    assert f"Least cost = {least(D)}" in shown
    assert f"Call none: {5 * D['y'].sum():,}" in shown
    assert "a miss costs 5, a false alarm 2" in shown
    low, high = shown.partition("\nat ≈")[2].partition("CI ")[2].partition(")")[0].split("–")
    assert stats["threshold_low"] - 0.01 < float(low) <= stats["threshold_low"]
    assert stats["threshold_high"] <= float(high) < stats["threshold_high"] + 0.01


def test_each_score_and_segment_has_its_own_least():
    plot = wv.CostPlot(D, ["x", "x2"], "y", by="g", **COSTS)
    expected = [least(part, score) for _, part in D.groupby("g") for score in ("x", "x2")]
    assert [dot.get_ydata()[0] for dot in artists(plot, "least")] == expected
    rings = [ring.get_ydata()[0] for ring in artists(plot, "operating point")]
    assert rings == expected
    assert plot.stats["cost"] == [least(D), least(D, "x2")]
    assert len(artists(plot, "call none")) == 3


def test_given_thresholds_are_marked_beside_the_least_of_all_folds():
    plot = wv.CostPlot(D, "x", "y", threshold=[0.1, 0.8], folds="fold", **COSTS)
    rings = [ring.get_xydata()[0].tolist() for ring in artists(plot, "operating point")]
    assert rings == [[cut, total(D, D["x"] >= cut)] for cut in (0.1, 0.8)]
    assert plot.stats["cost"] == line(plot, "cost")[1].min() == least(D)
    assert max(height for _, height in rings) < plot.axes[0].get_ylim()[1]


def test_where_no_row_is_worth_calling_it_says_so_and_names_the_cost_above_the_axis():
    d = pd.DataFrame({"x": np.arange(100.0), "y": np.arange(100) % 10 == 0})
    plot = wv.CostPlot(d, "x", "y", cost_fp=10, cost_fn=1)
    assert (plot.stats["threshold"], plot.stats["saving"]) == (np.inf, 0)
    assert "at calling none" in words(plot)
    assert "Call all: 900 ↑" in words(plot)
    assert plot.axes[0].get_xlim()[0] > 90


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("cost_fp", [0, 0.01, 1, 300])
def test_the_least_of_many_thresholds_is_exact(direction, cost_fp):
    d = calibrated(5000).sort_values("x")
    misses = np.append(0, (d["w"] * d["y"]).cumsum())
    alarms = cost_fp * ((~d["y"]).sum() - np.append(0, (~d["y"]).cumsum()))
    d["x"] *= 1 if direction == "higher" else -1
    sweep = wv.threshold_sweep(d, "x", "y", direction=direction, cost_fp=cost_fp, cost_fn="w")
    point = sweep.choose()
    assert (misses + alarms)[point.tn + point.fn] == pytest.approx((misses + alarms).min())


def test_it_needs_costs():
    with pytest.raises(ValueError, match="cost_fp"):
        wv.CostPlot(D, "x", "y")
