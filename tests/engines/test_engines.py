"""Every engine, for real, against the result in memory."""

import importlib.util
import io
import os
import sys

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import expit

import wvplots_py as wv
from tests.support import S, Y, calibrated
from wvplots_py.engines.queries import Counter
from wvplots_py.stats.points import points_at

pytestmark = [
    pytest.mark.filterwarnings("ignore:Left out"),
    pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas"),
    pytest.mark.filterwarnings(
        "ignore::ResourceWarning"
    ),  # sockets that PySpark leaves to the collector
]
N = 300_000


def installed(package, extra):
    if importlib.util.find_spec(package) is None:
        assert not os.environ.get("WVPLOTS_TEST_ALL"), f"{package} is not installed"
        pytest.skip(f"needs the {extra} extra")


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(name, marks=pytest.mark.xdist_group(name))
        for name in ("polars", "duckdb", "dask", "spark")
    ],
)
def scan(request):
    """A function from a Parquet file to a lazy frame."""
    if request.param == "polars":
        yield pl.scan_parquet
    elif request.param == "duckdb":
        yield duckdb.connect().read_parquet
    elif request.param == "dask":
        installed("dask", "dask")
        import dask.dataframe
        from dask.distributed import Client, LocalCluster

        options = {
            "n_workers": 2,
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": "127.0.0.1:0",
        }
        with LocalCluster(**options) as cluster, Client(cluster):
            yield lambda path: dask.dataframe.read_parquet(path, split_row_groups=True)
    else:
        installed("pyspark", "spark")
        from benchmarks.engines import local_spark

        with local_spark() as session:
            yield session.read.parquet


@pytest.fixture
def lazy(scan, tmp_path):
    """A function from columns to a lazy frame. polars writes the file, as it keeps NaN."""

    def through_parquet(columns):
        path = str(tmp_path / f"{len(list(tmp_path.iterdir()))}.parquet")
        frame = (
            pl.from_pandas(columns) if isinstance(columns, pd.DataFrame) else pl.DataFrame(columns)
        )
        frame.write_parquet(path, row_group_size=N // 3)
        return scan(path)

    return through_parquet


@pytest.fixture
def passes(monkeypatch):
    """The size of each table that the engine returns."""
    sizes, count = [], Counter._count

    def recorded(*args):
        table = count(*args)
        sizes.append(len(table))
        return table

    monkeypatch.setattr(Counter, "_count", recorded)
    return sizes


def scores(kind):
    rng = np.random.default_rng(0)
    y = rng.uniform(size=N) < 0.3
    z, u = rng.normal(y), rng.uniform(size=N)
    return {
        "plain": lambda: (z, y),
        "float32 piled near 0": lambda: (expit(4 * z - 20).astype("float32"), y),
        "piled at both ends": lambda: (expit(100 * z), y),
        "outliers": lambda: (np.where(u < 1e-3, z * 1e200, z), y),
        "infinite and missing": lambda: (
            np.select([u < 0.01, u < 0.02, u < 0.03], [np.inf, -np.inf, np.nan], z),
            y,
        ),
        "atoms in a continuum": lambda: (np.where(u < 0.5, z.round(1), z), y),
        "sorted": lambda: (np.sort(z), y[z.argsort()]),
        "one class first": lambda: (z[y.argsort(kind="stable")], np.sort(y)),
        "rare": lambda: (z, np.arange(N) % 100_000 == 99_999),
        "ties": lambda: (expit(z).round(3), y),
        "integer ties": lambda: ((100 * z).astype("int32"), y),
    }[kind]()


@pytest.mark.parametrize(
    "kind",
    [
        "plain",
        "float32 piled near 0",
        "piled at both ends",
        "outliers",
        "infinite and missing",
        "atoms in a continuum",
        "sorted",
        "one class first",
        "rare",
        "ties",
        "integer ties",
    ],
)
def test_the_bound_holds_and_is_small(lazy, passes, kind):
    columns = dict(zip("xy", scores(kind), strict=True))
    counted, exact = (
        wv.threshold_sweep(lazy(columns), "x", "y"),
        wv.threshold_sweep(columns, "x", "y"),
    )
    assert abs(counted.auc - exact.auc) <= counted.auc_error_bound + 1e-15 < 1e-5
    assert exact.auc_error_bound == 0
    assert counted.auc_error_bound == 0 or not kind.endswith("ties")
    assert (counted.n_positive, counted.n_negative, counted.n_missing) == (
        exact.n_positive,
        exact.n_negative,
        exact.n_missing,
    )
    assert len(passes[1:]) <= (1 if kind == "plain" else 4)  # the first is only a sample
    assert max(passes) < N / 2
    edges = points_at(counted)
    np.testing.assert_array_equal(
        [edges.tp, edges.fp], [getattr(points_at(exact, edges.threshold), n) for n in ("tp", "fp")]
    )


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_labels_weights_and_segments_follow_the_same_rules(lazy, direction):
    d = calibrated(N)
    d["y"] = (
        np.where(d["y"], np.where(d["k"] == 1, "Yes ", "yes"), "no")
        if direction == "higher"
        else d["y"].map({True: "yes", False: "no"})
    )
    d.loc[::1001, "w"], d.loc[::1003, "w"], d.loc[::1007, "g"] = np.nan, 0, None
    if direction == "higher":
        d.loc[::1009, "y"] = ""
    options = {
        "truth_target": "yes",
        "weights": "w",
        "counts": "k",
        "by": "g",
        "direction": direction,
    }
    counted, exact = (
        wv.threshold_sweep(lazy(d), "x", "y", **options),
        wv.threshold_sweep(d, "x", "y", **options),
    )
    assert counted.n_missing == exact.n_missing
    assert list(counted.segments) == list(exact.segments)
    for ours, theirs in zip(
        (counted, *counted.segments.values()), (exact, *exact.segments.values()), strict=True
    ):
        assert abs(ours.auc - theirs.auc) <= ours.auc_error_bound < 1e-5
        assert ours.auc_interval() == pytest.approx(theirs.auc_interval(), abs=1e-5)
        assert ours.n_positive == theirs.n_positive
    inside = counted.buckets[:, 500].mean()
    point = counted.at(inside)
    assert 0 < abs(point.threshold - inside) < 1e-3
    assert (point.tp, point.fp) == pytest.approx(
        (exact.at(point.threshold).tp, exact.at(point.threshold).fp), rel=1e-10
    )


def test_a_label_that_the_first_rows_lack_is_still_found(lazy):
    d = calibrated(N).assign(y=lambda d: d["y"].astype(int))
    d.loc[N - 5000 :, "y"] = 2
    assert wv.DoubleDensityPlot(lazy(d), "x", "y").stats["aucs"] == pytest.approx(
        wv.DoubleDensityPlot(d, "x", "y").stats["aucs"], abs=1e-5
    )


def test_small_frames_are_exact_whatever_the_names(lazy):
    columns = {
        "key": [2**53 + i for i in (6, 5, 4, 3, 2, 1)],
        "score": Y,
        "my rows": [1, 2, 1, 1, 3, 1],
    }
    tables = [
        wv.threshold_sweep(frame, "key", "score", counts="my rows").table()
        for frame in (lazy(columns), columns)
    ]
    pd.testing.assert_frame_equal(*tables)


def test_clear_errors(lazy):
    frame = lazy(
        {"x": S, "x2": S, "y": Y, "text": list("abcdef"), "negative": [-1.0] * 6, "half": [1.5] * 6}
    )
    for call, message in [
        (lambda: wv.compare_auc(frame, "x", "x2", "y"), "needs the rows themselves"),
        (lambda: wv.ScatterHist(frame, "x", "x2"), "needs the rows themselves"),
        (lambda: wv.GainCurvePlot(frame, "x", "x2"), "needs the rows themselves"),
        (lambda: wv.ROCPlot(frame, "xx", "y"), "Did you mean"),
        (lambda: wv.ROCPlot(frame, "text", "y"), "Cast it"),
        (lambda: wv.ROCPlot(frame, "x", "y", 7), "never occurs"),
        (lambda: wv.ROCPlot(frame, "x", "y", weights="negative"), "not negative"),
        (lambda: wv.ROCPlot(frame, "x", "y", counts="half"), "whole numbers"),
        (lambda: wv.ROCPlot(lazy(calibrated()[:0]), "x", "y"), "no usable rows"),
        (
            lambda: wv.ROCPlot(lazy({"x": np.ones(20_000), "y": np.arange(20_000)}), "x", "y", 1),
            "limit for classes",
        ),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            call()


def test_a_report_of_two_scores(lazy, tmp_path):
    d = calibrated(60_000)
    d.loc[::100, "x2"] = np.nan
    report = wv.ModelReport(lazy(d), ["x", "x2"], "y", threshold=0.5).save(tmp_path / "r.html")
    assert report.stats["auc"] == pytest.approx(
        wv.ModelReport(d, ["x", "x2"], "y").stats["auc"], abs=1e-5
    )
    assert "No paired test" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    "plot",
    [
        wv.ROCPlot,
        wv.ThresholdPlot,
        wv.DoubleDensityPlot,
        wv.ShadowHist,
        wv.DoubleHistogramPlot,
        wv.PRPlot,
        wv.PRTPlot,
        wv.MetricPairPlot,
        wv.GainCurvePlot,
        wv.GainCurvePlotWithNotation,
        wv.LiftCurvePlot,
        wv.CalibrationPlot,
        wv.KSPlot,
        wv.DecisionCurvePlot,
        wv.SummaryPlot,
        wv.ThresholdExplorer,
    ],
)
def test_every_single_score_plot_takes_a_lazy_frame(plot):
    d = calibrated(100_000)
    counted, exact = (plot(frame, "x", "y").stats for frame in (pl.from_pandas(d).lazy(), d))
    floats = [
        key for key, value in exact.items() if isinstance(value, float) and "threshold" not in key
    ]
    assert [counted[key] for key in floats] == pytest.approx(
        [exact[key] for key in floats], abs=2e-3
    )


def test_enum_grades_keep_their_order():
    frame = pl.DataFrame({"x": pl.Series(list("ABCDEF"), dtype=pl.Enum(list("FEDCBA"))), "y": Y})
    relation = duckdb.sql("select x::varchar::enum('F', 'E', 'D', 'C', 'B', 'A') x, y from frame")
    for lazy in (frame.lazy(), relation):
        assert wv.threshold_sweep(lazy, "x", "y").at("C") == wv.threshold_sweep(frame, "x", "y").at(
            "C"
        )


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    class Stream(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", Stream())
    wv.threshold_sweep(pl.LazyFrame({"x": S, "y": Y}), "x", "y")
    assert ("Counting x: pass 1 of at most 4" in sys.stderr.getvalue()) == terminal
