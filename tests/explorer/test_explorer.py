"""The explorer's matplotlib window."""

import copy
import gc
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.backend_bases import KeyEvent, MouseEvent

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import artists, calibrated, layout_faults, line, words

D = calibrated(2000)


def drag(ax, *values):
    canvas = ax.figure.canvas
    canvas.draw()
    names = [
        "button_press_event",
        *["motion_notify_event"] * (len(values) - 1),
        "button_release_event",
    ]
    for name, value in zip(names, [*values, values[-1]], strict=True):
        canvas.callbacks.process(
            name, MouseEvent(name, canvas, *ax.transData.transform((value, 0.5)), button=1)
        )


def press(figure, key):
    figure.canvas.callbacks.process(
        "key_press_event", KeyEvent("key_press_event", figure.canvas, key)
    )


@pytest.mark.parametrize("panel", [0, 2], ids=["chart", "slider"])
@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_dragging_moves_everything(direction, panel):
    explorer = wv.ThresholdExplorer(D, "x", "y", direction=direction)
    drag(explorer.axes[panel], 0.2, 0.5, 0.7)
    called = D["x"] >= 0.7 if direction == "higher" else D["x"] <= 0.7
    assert explorer.stats["operating_point"].threshold == 0.7
    assert f"TP {(called & D['y']).sum():,} · FP {(called & ~D['y']).sum():,}" in words(explorer)
    assert f"{called.sum():,} called positive ({called.mean():.1%})" in words(explorer)
    np.testing.assert_allclose(
        line(explorer, "operating point").ravel(), called.groupby(D["y"]).mean()
    )
    shaded = artists(explorer, "detections")[0].get_paths()[0].vertices[:, 0]
    assert (shaded.min() if direction == "higher" else shaded.max()) == 0.7


def test_the_slider_outlives_its_python_name_and_answers_keys():
    d = D.assign(x=pd.cut(D["x"], 4, labels=list("DCBA")))
    wv.ThresholdExplorer(d, "x", "y", threshold="C")
    gc.collect()
    figure = plt.gcf()
    press(figure, "right")
    assert figure.axes[0].get_title().endswith("x ≥ B")
    drag(figure.axes[2], -0.3)
    assert figure.axes[0].get_title().endswith("x ≥ D")


@pytest.mark.parametrize(
    "copied", [copy.deepcopy, lambda explorer: pickle.loads(pickle.dumps(explorer))]
)
def test_a_copy_has_live_controls_of_its_own(copied):
    explorer = wv.ThresholdExplorer(D, "x", "y", threshold=0.5)
    twin = copied(explorer)
    twin.slider.set_val(0.25)
    assert twin.stats["operating_point"].tp == (D["y"] & (D["x"] >= 0.25)).sum()
    drag(twin.slider.ax, 0.2, 0.7)
    assert twin.axes[0].get_title().endswith("x ≥ 0.7")
    press(twin.figure, "right")
    assert 0.7 < twin.stats["operating_point"].threshold <= 0.71
    assert explorer.stats["operating_point"].threshold == 0.5
    assert explorer.axes[0].get_title().endswith("x ≥ 0.5")


@pytest.mark.parametrize("model", ["fraud", "forest", "points"])
def test_the_thumb_is_under_the_cutoff_and_among_the_scores(model):
    d = scored(model, 5000)
    explorer = wv.ThresholdExplorer(d, "x", "y")
    explorer.figure.draw_without_rendering()
    (cutoff,), thumb = artists(explorer, "threshold"), explorer.slider.ax.lines[-1]
    for threshold in (d["x"].median(), 1e9, -np.inf):
        explorer.slider.set_val(threshold)
        assert explorer.stats["operating_point"].tp == (d["y"] & (d["x"] >= threshold)).sum()
        one, other = (a.get_transform().transform(a.get_xydata())[0, 0] for a in (cutoff, thumb))
        assert one == pytest.approx(other)
        assert explorer.axes[0].bbox.containsx(one)
    assert d["x"].min() <= explorer.slider.valmin < explorer.slider.valmax <= d["x"].max()


def test_the_line_never_reaches_a_classs_name():
    explorer = wv.ThresholdExplorer(D, "x", "y")
    explorer.figure.draw_without_rendering()
    (cutoff,) = artists(explorer, "threshold")
    names = [text for text in explorer.axes[0].texts if text.get_text().startswith("y = ")]
    assert len(names) == 2
    assert cutoff.get_window_extent().y1 < min(name.get_window_extent().y0 for name in names)


def test_with_costs_it_starts_at_the_cheapest_and_the_total_follows_the_slider():
    d = D.assign(loss=(100 * D["x2"]).round())

    def cost(threshold):
        called = d["x"] >= threshold
        return 20 * (called & ~d["y"]).sum() + d["loss"][~called & d["y"]].sum()

    explorer = wv.ThresholdExplorer(d, "x", "y", cost_fp=20, cost_fn="loss")
    least = cost(explorer.stats["operating_point"].threshold)
    assert least <= min(map(cost, np.linspace(0, 1, 51)))
    assert f"cost {least:,.0f}" in words(explorer)
    explorer.slider.set_val(0.8)
    assert f"cost {cost(0.8):,.0f}" in words(explorer)


def test_annotate_chooses_the_metrics_that_follow_the_slider():
    explorer = wv.ThresholdExplorer(D, "x", "y", threshold=[0.5, 0.3], annotate="accuracy")
    assert explorer.stats["operating_point"].threshold == 0.5
    explorer.slider.set_val(0.8)
    assert f"accuracy {((D['x'] >= 0.8) == D['y']).mean():.1%}" in words(explorer)
    assert "AUC" not in words(explorer)


def test_the_axis_follows_xscale():
    d = scored("fraud", 5000)
    for xscale, label in [
        ("auto", "x (log-odds scale)"),
        ("linear", "x"),
        ("log", "x (log scale)"),
    ]:
        assert wv.ThresholdExplorer(d, "x", "y", xscale=xscale).axes[0].get_xlabel() == label


def test_a_pile_is_a_bar_that_is_shaded_whole():
    d = scored("forest", 5000)
    explorer = wv.ThresholdExplorer(d, "x", "y", threshold=0)
    (bars,) = artists(explorer, "shares")
    assert f"{(d['x'][~d['y']] == 0).mean():.0%}" in words(explorer)
    assert bars.get_facecolor()[:, 3].all()
    press(explorer.figure, "right")
    assert not bars.get_facecolor()[:, 3].any()


@pytest.mark.parametrize(("direction", "line"), [("higher", 4.5), ("lower", 5.5)])
def test_the_line_runs_between_two_scores_bars(direction, line):
    d = D.assign(x=(D["x"] * 10).astype(int) + 1)
    explorer = wv.ThresholdExplorer(d, "x", "y", threshold=5, direction=direction)
    assert artists(explorer, "threshold")[0].get_xdata()[0] == pytest.approx(line)


def test_scores_and_segments_are_switched_by_call_click_and_key():
    d = D.assign(grade=pd.cut(D["x2"], 4, labels=["$D$", "C", "B", "A"]), rare=D["x"] ** 30)
    thresholds = {"x": 0.5, "grade": "B"}
    explorer = wv.ThresholdExplorer(d, ["x", "grade", "rare"], "y", by="g", threshold=thresholds)

    def assert_shows(rule, called, rows):
        assert explorer.axes[0].get_title().endswith(rule)
        expected = called[rows].groupby(d["y"][rows]).mean()
        np.testing.assert_allclose(line(explorer, "operating point").ravel(), expected)
        assert layout_faults(explorer.figure) == []

    assert_shows("x ≥ 0.5", d["x"] >= 0.5, d.index)
    press(explorer.figure, "pagedown")
    press(explorer.figure, "down")
    assert_shows("grade ≥ B", d["grade"] >= "B", d["g"] == "east")
    assert explorer.axes[0].get_xticklabels()[0].get_text() == "$D$"
    (west,) = [text for text in explorer.axes[3].texts if "west" in text.get_text()]
    canvas, place = explorer.figure.canvas, west.get_window_extent().get_points().mean(0)
    for name in ("button_press_event", "button_release_event"):
        canvas.callbacks.process(name, MouseEvent(name, canvas, *place, button=1))
    assert_shows("grade ≥ B", d["grade"] >= "B", d["g"] == "west")

    explorer.select("rare").slider.set_val(0.001)
    assert_shows("rare ≥ 0.001", d["rare"] >= 0.001, d.index)
    assert explorer.axes[0].get_xlabel() == "rare (log-odds scale)"
    north = explorer.stats["models"]["rare"]["segments"]["north"]["operating_point"]
    assert north.tp == (d["y"] & (d["g"] == "north") & (d["rare"] >= 0.001)).sum()
    explorer.select("x", "north")
    assert_shows("x ≥ 0.5", d["x"] >= 0.5, d["g"] == "north")
    assert explorer.axes[0].get_xscale() == "linear"
    with pytest.raises(ValueError, match="segment must be one of"):
        explorer.select(segment="south")


def test_a_long_list_of_segments_shows_the_part_around_the_chosen_one():
    explorer = wv.ThresholdExplorer(D.assign(g=D.index % 30), "x", "y", by="g").select(segment=25)
    assert {"g (27 of 31)", "○ 24", "● 25", "○ 26"} <= set(words(explorer).splitlines())
