import gc
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.backend_bases import KeyEvent, MouseEvent

import wvplots_py as wv
from tests.support import artists, calibrated, line, words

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


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_dragging_moves_everything(direction):
    explorer = wv.ThresholdExplorer(D, "x", "y", direction=direction)
    drag(explorer.slider.ax, 0.2, 0.5, 0.7)
    called = D["x"] >= 0.7 if direction == "higher" else D["x"] <= 0.7
    assert explorer.stats["operating_point"].threshold == 0.7
    assert f"TP {(called & D['y']).sum():,} · FP {(called & ~D['y']).sum():,}" in words(explorer)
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
    figure.canvas.callbacks.process(
        "key_press_event", KeyEvent("key_press_event", figure.canvas, "right")
    )
    assert figure.axes[0].get_title().endswith("x ≥ B")
    drag(figure.axes[2], 0.1)
    assert figure.axes[0].get_title().endswith("x ≥ D")


@pytest.mark.parametrize(
    "score", [D["x"], D["x"] ** 30, (D["x"] * 8).astype(int), D["x"].astype("float32") * 1e-7]
)
def test_the_page_is_exact_for_the_threshold_it_shows(browser, tmp_path, score):
    wv.ThresholdExplorer(D.assign(x=score), "x", "y").save(tmp_path / "x.html")
    page, seen = browser.new_page(), set()
    page.goto((tmp_path / "x.html").as_uri())
    page.keyboard.press("Tab")
    for key in ("ArrowRight", "Home", "ArrowRight", "PageUp", "PageUp", "End"):
        page.keyboard.press(key)
        text = page.inner_text("main").replace(",", "")
        called = score.to_numpy() >= float(re.search(r"x ≥ (\S+)", text)[1])
        assert int(re.search(r"TP (\d+)", text)[1]) == (called & D["y"]).sum()
        assert int(re.search(r"TN (\d+)", text)[1]) == (~called & ~D["y"]).sum()
        assert float(page.get_attribute("circle", "cy")) == pytest.approx(
            290 - 280 * called[D["y"]].mean(), abs=0.01
        )
        seen.add(page.get_attribute("clipPath rect", "x"))
    assert len(seen) >= 3
