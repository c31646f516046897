"""Intervals are as wide as theory says, above all when rows have sampling weights."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import wvplots_py as wv
from tests.support import artists, calibrated, pair_wins

Z = stats.norm.isf(0.025)
RATES = np.array([0.1, 0.2, 0.4, 0.6])


def binormal(positives, negatives):
    """Evenly spaced quantiles of N(1, 1) and N(0, 1): a sample with no sampling noise."""
    parts = [stats.norm.ppf((np.arange(n) + 0.5) / n) for n in (positives, negatives)]
    truth = np.repeat([True, False], [positives, negatives])
    return pd.DataFrame({"x": np.concatenate(parts) + truth, "y": truth})


def drawn_band(plot):
    """The lower and upper edge of the shaded band at each of `RATES`."""
    outline = pd.DataFrame(artists(plot, "band")[0].get_paths()[0].vertices, columns=["x", "y"])
    edges = outline.groupby("x")["y"].agg(["min", "max"])
    return [np.interp(RATES, edges.index, edges[side]) for side in edges]


def assert_binormal_band(plot, positives, negatives):
    """The band is the true curve, give or take 1.96 of its large-sample standard errors."""
    cuts = stats.norm.isf(RATES)
    tpr, slope = stats.norm.sf(cuts - 1), np.exp(cuts - 0.5)
    error = np.sqrt(tpr * (1 - tpr) / positives + slope**2 * RATES * (1 - RATES) / negatives)
    low, high = drawn_band(plot)
    assert_allclose(high - low, 2 * Z * error, rtol=0.08)
    assert_allclose(((low + high) / 2 - tpr) / error, 0, atol=0.4)


@pytest.mark.parametrize(("positives", "negatives"), [(400, 4000), (4000, 400)])
def test_the_roc_band_has_the_sampling_error_of_both_classes(positives, negatives):
    plot = wv.ROCPlot(binormal(positives, negatives), "x", "y", band=True)
    assert_binormal_band(plot, positives, negatives)


@pytest.mark.parametrize("uneven", [True, False], ids=["positives", "negatives"])
def test_uneven_weights_widen_the_roc_band_as_kish_says(uneven):
    frame = binormal(6000, 6000)
    frame["w"] = np.where((frame["y"] == uneven) & (frame.index % 10 == 5), 50.0, 1.0)
    kish = frame.groupby("y")["w"].agg(lambda w: w.sum() ** 2 / (w**2).sum())
    assert kish[uneven] < 1000
    plot = wv.ROCPlot(frame, "x", "y", weights="w", band=True)
    assert_binormal_band(plot, kish[True], kish[False])


def test_calibration_intervals_allow_for_downsampled_negatives():
    sizes = {0.01: (300, 1500), 0.1: (1000, 450), 0.3: (4000, 470)}
    frame = pd.DataFrame(
        [(risk, y) for risk, pair in sizes.items() for y in np.repeat([True, False], pair)],
        columns=["x", "y"],
    )
    frame["w"] = np.where(frame["y"], 1.0, 20.0)
    plot = wv.CalibrationPlot(frame, "x", "y", weights="w", bins=20, strategy="uniform")
    cases, controls = np.array(list(sizes.values())).T
    rate = cases / (cases + 20 * controls)
    # Woolf's variance of the log-odds, carried to the rate by the delta method.
    error = rate * (1 - rate) * np.sqrt(1 / cases + 1 / controls)
    low, high = np.array(artists(plot, "intervals")[0].get_segments())[..., 1].T
    assert_allclose(high - low, 2 * Z * error, rtol=0.02)
    assert_allclose((low + high) / 2, rate, rtol=0.02)


def test_rows_of_no_weight_add_no_degrees_of_freedom():
    few, many = calibrated(16, seed=1).assign(w=1.0), calibrated(400).assign(w=1e-9)
    padded = pd.concat([few, many], ignore_index=True)
    expected = wv.compare_auc(few, "x", "x2", "y")
    found = wv.compare_auc(padded, "x", "x2", "y", weights="w")
    assert expected.df <= 14
    assert found.df <= expected.df
    assert found.low == pytest.approx(expected.low, rel=0.02)


def test_the_bootstrap_approaches_its_exact_variance():
    frame = calibrated(60)
    gap = pair_wins(frame["x"], frame["y"]) - pair_wins(frame["x2"], frame["y"])
    # Over all resamples, the mean of this table has the variance of a two-sample U statistic.
    m, n = gap.shape
    exact = ((n - 1) * gap.mean(1).var() + (m - 1) * gap.mean(0).var() + gap.var()) / (m * n)
    found = wv.ROCPlotPair(frame, "x", "x2", "y", estimate_sig=True, nrep=6000).stats
    # 6,000 samples give a variance to about 2%.
    assert (found["difference"] / found["z"]) ** 2 == pytest.approx(exact, rel=0.045)


@pytest.mark.parametrize(("positives", "least"), [(10, 0.69), (115, 0.96), (1000, 0.996)])
def test_one_wrong_pair_does_not_blow_up_the_interval(positives, least):
    x = np.arange(10_000.0 + positives)
    y = x >= 10_000
    x[10_000] = 9998.5
    low, high = wv.threshold_sweep(xvar=x, truth_var=y).auc_interval()
    assert least < low < 1 - 1 / (10_000 * positives) < high
    mirrored = wv.threshold_sweep(xvar=-x, truth_var=y).auc_interval()
    assert mirrored == pytest.approx((1 - high, 1 - low), abs=1e-9)
