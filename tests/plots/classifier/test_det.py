"""The DET curve and its normal-deviate axes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.metrics import det_curve

import wvplots_py as wv
from tests.support import artists, calibrated, layout_faults, line
from wvplots_py.geometry.deviates import NormalDeviates

D = calibrated()


@given(st.floats(-2, 3), st.sampled_from([0.1, 1e-3, 1e-6]))
def test_every_number_has_a_place_on_the_scale_and_comes_back(rate, least):
    scale = NormalDeviates("logit", least, least)
    assert scale.inverse(scale.forward(rate)) == pytest.approx(rate, abs=1e-12)
    assert scale.forward(rate) < scale.forward(rate + 1e-9)
    if least <= rate <= 1 - least:
        assert scale.forward(rate) == pytest.approx(norm.ppf(rate))


def test_the_rates_are_scikit_learns():
    data = wv.DETPlot(D, "x", "y", weights="w").data.set_index("threshold")
    fpr, fnr, cuts = det_curve(D["y"], D["x"], sample_weight=D["w"])
    real = np.isfinite(cuts)
    found = data.loc[cuts[real], ["false_positive_rate", "false_negative_rate"]]
    np.testing.assert_allclose(found.T, [fpr[real], fnr[real]], atol=1e-12)


def test_normal_classes_give_a_straight_line_through_their_equal_error_rate():
    scores = norm.ppf((np.arange(50_000) + 0.5) / 50_000)
    plot = wv.DETPlot(xvar=np.r_[scores, scores + 4], truth_var=np.arange(100_000) >= 50_000)
    assert plot.stats["eer"] == pytest.approx(norm.cdf(-2), rel=0.002)
    assert layout_faults(plot.figure) == []
    panel, rates = plot.axes[0], line(plot, "curve").T
    inside = rates[(rates > 1e-3).all(axis=1)]
    assert norm.ppf(inside).sum(axis=1) == pytest.approx(-4, abs=0.01)
    pixels = panel.transData.transform(inside)
    assert np.corrcoef(pixels.T)[0, 1] == pytest.approx(-1, abs=1e-4)
    assert len(rates) < 8000
    assert {"0.1%", "1%", "10%", "50%"} <= {label.get_text() for label in panel.get_xticklabels()}


def test_a_tie_bends_through_the_equal_error_rate_but_adds_no_threshold():
    d = D.assign(x=(D["x"] > 0.8) * 1)
    plot = wv.DETPlot(d, "x", "y")
    assert plot.data["threshold"].tolist() == [1, 0]
    x, y = norm.ppf(line(plot, "curve").clip(1e-9, 1 - 1e-9))
    assert np.interp(0, x - y, x) == pytest.approx(norm.ppf(plot.stats["eer"]), abs=0.002)


def test_each_of_several_classes_is_set_against_the_rest():
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 3, 300)
    scores = rng.normal(size=(300, 3)) + 2 * np.eye(3)[truth]
    plot = wv.DETPlot(xvar=scores, truth_var=truth)
    for label, curve in enumerate(artists(plot, "curve")):
        alone = wv.DETPlot(xvar=scores[:, label], truth_var=truth == label)
        assert plot.stats["eer"][label] == alone.stats["eer"]
        np.testing.assert_allclose(curve.get_xydata().T, line(alone, "curve"))
    assert label == 2


def test_rates_of_zero_are_on_the_axes():
    plot = wv.DETPlot({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, "x", "y", threshold=[3, 4, 1])
    assert plot.stats["eer"] == 0
    assert layout_faults(plot.figure) == []
    for ring in artists(plot, "operating point"):
        assert plot.axes[0].bbox.contains(*plot.axes[0].transData.transform(ring.get_xydata()[0]))
