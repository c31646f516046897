"""What every plot promises. A new public plot is picked up, and called by its parameters' names."""

import gc
import inspect
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from scipy.stats import ks_2samp

import wvplots_py as wv
from tests.every_plot import PLOTS, call
from tests.support import artists, calibrated, layout_faults, saved, words


def taking(parameter):
    chosen = [plot for plot in PLOTS if parameter in inspect.signature(plot).parameters]
    return pytest.mark.parametrize("plot", chosen, ids=lambda plot: plot.__name__)


every_plot = taking("ax")


def numbers(stats):
    """The plain numbers among a plot's statistics."""
    flat = {
        key: np.ravel(value)
        for key, value in stats.items()
        if isinstance(value, int | float | list) and key != "operating_points"
    }
    return {f"{key}{i}": item for key, value in flat.items() for i, item in enumerate(value)}


def states_calls(plot, frame, called):
    """Whether a lone series has its true positives, and the first of several its share of them."""
    caught, text = (frame["y"] & called).sum(), words(plot)
    shares = caught / frame["y"].sum(), called.mean()
    return f"TP {caught}" in text or (
        "models" in plot.stats and any(f"{s:.1%}" in text for s in shares)
    )


def test_the_suite_covers_the_library():
    assert len(PLOTS) >= 45


@every_plot
def test_returns_a_finished_plot_and_touches_nothing_else(plot):
    frame, settings, state = calibrated(150), dict(mpl.rcParams), np.random.get_state()[1].copy()  # noqa: NPY002
    result = call(plot, frame, title="A title")
    assert isinstance(result, wv.Plot)
    assert result.figure is plt.gcf()
    assert isinstance(result.axes, tuple)
    assert len(result.data)
    assert result.stats["n_missing"] == 0
    assert "A title" in words(result)
    if "truth_var" in inspect.signature(plot).parameters:
        assert "AUC" in words(result)
        assert f"{np.ravel(result.stats['auc'])[0]:.3f}" in words(result)
        assert {"auc", "auc_low", "auc_high", "n_positive", "n_negative"} <= set(result.stats)
    assert result.methods.endswith(".")
    assert layout_faults(result.figure) == []
    assert dict(mpl.rcParams) == settings
    assert (np.random.get_state()[1] == state).all()  # noqa: NPY002
    pd.testing.assert_frame_equal(frame, calibrated(150))


@taking("annotate")
def test_annotate_chooses_the_numbers_and_methods_follow(plot):
    frame = calibrated(150)
    asked, bare = (call(plot, frame, annotate=names) for names in (["ks"], []))
    assert f"{ks_2samp(frame['x'][frame['y']], frame['x'][~frame['y']]).statistic:.3f}" in words(
        asked
    )
    assert "KS" in asked.methods
    if plot not in (wv.SegmentPlot, wv.ThresholdExplorer):  # which draw the AUC itself
        assert "AUC" not in words(bare)


@taking("direction")
def test_several_thresholds_are_each_counted_and_named(plot):
    frame, cuts = calibrated(150), [0.35, 0.65]
    result = call(plot, frame, threshold=cuts)
    for part in ("models", "classes"):
        stats = next(iter(result.stats.get(part, {None: result.stats}).values()))
        if "operating_points" in stats:
            break
    if plot is not wv.OneVsRestROCPlot:
        caught = [(frame["y"] & (frame["x"] >= cut)).sum() for cut in cuts]
        assert [point.tp for point in stats["operating_points"]] == caught
    assert layout_faults(result.figure) == []
    assert plot is wv.ThresholdExplorer or all(f"≥ {cut}" in words(result) for cut in cuts)


@every_plot
def test_saves_the_same_bytes_and_leaks_nothing(plot):
    first, second = call(plot), call(plot, pl.from_pandas(calibrated(150)))
    assert saved(pickle.loads(pickle.dumps(first)), dpi=30) == saved(second, dpi=30)
    for format in ("svg", "pdf"):
        assert saved(first, format) == saved(second, format)
    assert plt.get_fignums() == []
    figure = weakref.ref(first.figure)
    del first
    gc.collect()
    assert figure() is None


@every_plot
@pytest.mark.parametrize("kind", ["axes", "subfigure"])
def test_keeps_to_the_place_it_is_given(plot, kind):
    figure = Figure((14, 7), layout="constrained")
    other, place = figure.subplots(1, 2) if kind == "axes" else figure.subfigures(1, 2)
    result = call(plot, ax=place)
    assert layout_faults(figure) == []
    assert result.figure is figure
    assert plt.get_fignums() == []
    assert all(other.bbox.x1 < ax.bbox.x0 < ax.bbox.x1 <= figure.bbox.x1 for ax in result.axes)
    assert all(a is b or not a.bbox.overlaps(b.bbox) for a in result.axes for b in result.axes)


@every_plot
def test_leaves_out_missing_rows_and_says_so_once(plot):
    frame = calibrated(150)
    gappy = pd.concat([frame[:50], pd.DataFrame(index=[900, 901]), frame[50:]])
    with pytest.warns(UserWarning, match="Left out 2 rows") as caught:
        result = call(plot, gappy)
    frames = 2 if plot is wv.ROCPlotPair2 else 1
    assert [warning.filename for warning in caught] == [inspect.getfile(call)] * frames
    assert "2 rows with missing values left out" in words(result)
    expected = numbers(call(plot, frame).stats) | {"n_missing0": 2 * frames}
    if plot is wv.plot_Keras_fit_trajectory:  # epochs keep their numbers
        expected["pick0"] += 2 * (expected["pick0"] > 50)
    assert numbers(result.stats) == pytest.approx(expected, nan_ok=True)


@every_plot
def test_narrow_dtypes_give_the_same_numbers(plot):
    narrow = calibrated(3000).astype({"x": "float32", "x2": "float32", "w": "float32", "k": "int8"})
    wide = narrow.astype({"x": float, "x2": float, "w": float, "k": int})
    for options in [{}, {"weights": "w"}, {"counts": "k"}]:
        if set(options) <= set(inspect.signature(plot).parameters):
            found, expected = (numbers(call(plot, d, **options).stats) for d in (narrow, wide))
            assert found == pytest.approx(expected, rel=1e-6, nan_ok=True)


@every_plot
def test_odd_and_long_names_change_nothing_but_the_words(plot):
    long = "a name that goes on for a good deal longer than any axis can hold, and then a bit more "
    names = {
        "x": "count",
        "x2": "usd_$_to_$ " + long,
        "y": "_m1 <b> " + long,
        "w": "threshold",
        "k": 7,
        "g": "density",
    }
    result = call(
        plot, calibrated(150).rename(columns=names), names, title="Цена $5 or $\\bad{ " + long * 2
    )
    assert numbers(result.stats) == pytest.approx(numbers(call(plot).stats), nan_ok=True)
    assert "Цена $5 or $\\bad{" in words(result)
    assert layout_faults(result.figure) == []


@every_plot
def test_a_failed_call_leaves_no_figure(plot):
    with pytest.raises(ValueError, match=r"no usable rows|must sum"):
        call(plot, calibrated(150)[:0])
    look = next(
        name
        for name in [*inspect.signature(plot).parameters]
        if "color" in name or name == "palette"
    )
    with pytest.raises(ValueError, match="not a colour"):  # noqa: PT012
        by = {"by": "g"} if look == "palette" and "by" in inspect.signature(plot).parameters else {}
        more = {
            wv.ThresholdPlot: {"monochrome": False},
            wv.ShadowPlot: {"monochrome": False},
            wv.PairPlot: {"group_var": "g"},
        }
        call(plot, **{look: "not a colour"}, **by, **more.get(plot, {}))
    assert plt.get_fignums() == []


@every_plot
@pytest.mark.parametrize("rows", [1, 2, 3])
def test_tiny_and_constant_data_draw_or_are_refused_clearly(plot, rows):
    frame = calibrated(150)[:rows].assign(y=[True, False, True][:rows])
    if rows == 3:
        frame = frame.assign(x=0.5, x2=0.5, k=1)
    try:
        result = call(plot, frame)
    except ValueError as error:
        assert "Column '" in str(error) or "k=3" in str(error) or "No beta" in str(error)  # noqa: PT017
    else:
        assert saved(result, dpi=30).startswith(b"\x89PNG")


@taking("counts")
def test_counts_are_repeated_rows(plot):
    frame = calibrated(150)
    counted, repeated = (
        call(plot, frame, counts="k"),
        call(plot, frame.loc[frame.index.repeat(frame["k"])]),
    )
    assert numbers(counted.stats) == pytest.approx(numbers(repeated.stats), nan_ok=True)
    pd.testing.assert_frame_equal(counted.data, repeated.data)


@taking("weights")
def test_weights_matter_and_their_scale_does_not(plot):
    frame = calibrated(150).assign(weight=lambda d: d["w"], scaled=lambda d: d["w"] * 1e6)
    plain, weighted, scaled = (
        numbers(call(plot, frame, weights=name).stats) for name in (None, "weight", "scaled")
    )
    totals = {
        key: value / 1e6 for key, value in scaled.items() if key.startswith(("cost", "saving"))
    }
    assert weighted == pytest.approx(scaled | totals, nan_ok=True)
    assert weighted["auc0"] != pytest.approx(plain["auc0"])


@taking("direction")
def test_lower_is_the_mirror_image(plot):
    frame = calibrated(150)
    mirrored = call(
        plot, frame.assign(x=1 - frame["x"], x2=1 - frame["x2"]), direction="lower", threshold=0.625
    )
    found, expected = numbers(mirrored.stats), numbers(call(plot, frame, threshold=0.375).stats)
    expected = {key: 1 - value if "threshold" in key else value for key, value in expected.items()}
    if plot is wv.CostPlot:
        low, high = "threshold_low0", "threshold_high0"
        expected[low], expected[high] = expected[high], expected[low]
    assert found == pytest.approx(expected, nan_ok=True)


@taking("direction")
def test_threshold_is_marked_with_its_counts(plot):
    frame = calibrated(150)
    result = call(plot, frame, threshold=wv.threshold_sweep(frame, "x", "y").at(0.5))
    marks = artists(result, "operating point") + artists(result, "threshold")
    assert marks or plot in (wv.SegmentPlot, wv.ConfusionMatrixPlot)  # no axis holds a threshold
    assert states_calls(result, frame, frame["x"] >= 0.5)


@taking("direction")
@pytest.mark.parametrize("kind", ["infinite", "grades", "huge integers"])
def test_unusual_scores(plot, kind):
    frame = calibrated(150)
    rank = (frame["x"] * 5).astype(int)
    score, threshold = {
        "infinite": (rank.replace({0: -np.inf, 4: np.inf}), 2),
        "grades": (pd.Categorical.from_codes(rank, list("EDCBA"), ordered=True), "C"),
        "huge integers": (rank + 2**60, 2**60 + 2),
    }[kind]
    refused = plot in (wv.CalibrationPlot, wv.DecisionCurvePlot, wv.FeaturePlot)
    with pytest.raises(ValueError, match="needs probabilities") if refused else nullcontext():
        result = call(plot, frame.assign(x=score, x2=score), threshold=threshold)
        assert np.ravel(result.stats["auc"])[0] == pytest.approx(
            wv.threshold_sweep(frame.assign(x=rank), "x", "y").auc
        )
        assert states_calls(result, frame, rank >= 2)
        assert saved(result, dpi=30).startswith(b"\x89PNG")


@every_plot
def test_many_rows_make_small_files(plot):
    frame = calibrated(60_000)
    assert len(saved(call(plot, frame), "svg")) < 1_000_000


def test_eight_threads_write_the_same_bytes_as_one():
    frame = calibrated(150)
    headline = [wv.ROCPlot, wv.ThresholdPlot, wv.DoubleDensityPlot, wv.ShadowHist, wv.LogLogPlot]
    jobs = [(plot, format) for plot in headline for format in ("png", "svg", "pdf")] * 2

    def work(job):
        return saved(call(job[0], frame), job[1])

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, jobs)) == [work(job) for job in jobs]
    assert plt.get_fignums() == []
