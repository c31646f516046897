"""Thinning, densities, bins, smoothers and fits, against slow and plain versions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import KDTree
from sklearn.metrics import roc_curve

import wvplots_py as wv
from tests.support import calibrated, line, saved
from wvplots_py.counts.sorting import sort_rows
from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry import bins, density, smoothers

HALF_PIXEL = 0.5 / (300 * 6)


def dense(x, y, step=HALF_PIXEL / 10):
    along = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    at = np.arange(0, along[-1], step)
    return np.column_stack([np.interp(at, along, x), np.interp(at, along, y)])


@pytest.mark.parametrize("kind", ["smooth", "rare", "tied", "weighted"])
def test_the_drawn_roc_is_within_half_a_pixel(kind):
    d = calibrated(200_000)
    if kind == "rare":
        d["y"] &= np.arange(len(d)) % 3000 == 0
    if kind == "tied":
        d["x"] = d["x"].where((d["x"] - 0.5).abs() > 0.1, 0.5)
    d["w"] = d["w"].where(np.arange(len(d)) % 20_000 > 0, 5000) if kind == "weighted" else 1
    plot = wv.ROCPlot(d, "x", "y", weights="w" if kind == "weighted" else None)
    drawn, true = (
        dense(*line(plot, "curve")),
        dense(*roc_curve(d["y"], d["x"], sample_weight=d["w"])[:2]),
    )
    assert max(KDTree(drawn).query(true)[0].max(), KDTree(true).query(drawn)[0].max()) < HALF_PIXEL
    assert len(saved(plot, "svg")) < 200_000


def test_drawn_steps_are_within_half_a_pixel():
    sweep = wv.threshold_sweep(calibrated(200_000), "x", "y")
    table, plot = sweep.table(), wv.ThresholdPlot(sweep, metrics=["precision", "recall", "npv"])
    for metric in ("precision", "recall", "npv"):
        x, y = line(plot, metric)
        assert (y[x.searchsorted(table["threshold"])] - table[metric]).abs().max() < HALF_PIXEL


def test_a_perfect_curve_keeps_its_corner_among_a_million_positives():
    x = np.arange(1_100_010)
    assert [0, 1] in line(wv.ROCPlot({"x": x, "y": x >= 10}, "x", "y"), "curve").T.tolist()


@given(
    st.lists(st.floats(allow_nan=False) | st.sampled_from([1.0, 1 + 2e-16, -0.0, 0.0]), min_size=1)
)
def test_packed_sorting_is_a_stable_argsort(values):
    values, rows = np.array(values), np.arange(len(values))
    np.testing.assert_array_equal(sort_rows(values, rows), np.sort(values))
    np.testing.assert_array_equal(rows, values.argsort(kind="stable"))


@given(
    st.lists(st.integers(-500, 500), min_size=1),
    st.integers(1, 50),
    st.sampled_from([None, 0.013, 0.25]),
)
def test_bins_hold_every_row_and_keep_within_bounds(values, count, width):
    tally = tally_of(np.abs(values) / 500)
    for bounds in (None, (0, 1)):
        edges = bins.bounded_edges(density.extent([tally]), count, width, bounds)
        assert bins.bin_masses(tally, edges).sum() == len(values)
        assert (np.diff(edges) > 0).all()
    assert 0 <= edges[0] < edges[-1] <= 1


@pytest.mark.parametrize("n", [5, 50_000])
def test_density_is_the_exact_gaussian_sum(n):
    values = np.random.default_rng(0).lognormal(size=n)
    tally = tally_of(values)
    width = density.bandwidth(tally, 0.5)
    x, y = density.density_curve(tally, width, density.with_tails(density.extent([tally]), width))
    exact = [stats.norm.pdf(at, values, width).mean() for at in x[::7]]
    np.testing.assert_allclose(y[::7], exact, atol=1e-3 * max(exact))
    assert np.trapezoid(y, x) == pytest.approx(1, abs=0.005)


def test_loess_of_cells_is_loess_of_rows():
    rng = np.random.default_rng(0)
    x = rng.lognormal(size=30_000)
    y, at = rng.normal(np.sin(x)), np.array([0.2, 1, 3, 8])

    def exact(point):
        distance = np.abs(x - point)
        weight = (1 - (distance / np.sort(distance)[int(0.75 * len(x)) - 1]) ** 3).clip(0) ** 3
        return np.polyfit(x - point, y, 2, w=np.sqrt(weight))[-1]

    np.testing.assert_allclose(
        smoothers.loess(smoothers.bin_means(x, y), at).y, [exact(p) for p in at], atol=2e-3
    )


def test_the_loess_band_covers_a_straight_truth():
    rng, x, at = np.random.default_rng(0), np.linspace(0, 1, 80), np.linspace(0, 1, 15)
    fits = [
        smoothers.loess(smoothers.bin_means(x, rng.normal(x)), at, band=True) for _ in range(200)
    ]
    assert np.mean([(fit.low <= at) & (at <= fit.high) for fit in fits]) == pytest.approx(
        0.95, abs=0.025
    )
