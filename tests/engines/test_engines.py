"""Every engine, for real, against the result in memory."""

import io
import sys

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

import wvplots_py as wv
from tests.support import S, Y, calibrated
from wvplots_py.counts.points import points_at
from wvplots_py.engines.passes import count_rows
from wvplots_py.engines.queries import BucketCounter
from wvplots_py.inputs.columns import as_lazy
from wvplots_py.inputs.scored import Request

N = 300_000


@pytest.fixture
def passes(monkeypatch):
    """The size of each table that the engine returns."""
    sizes, count = [], BucketCounter._count

    def recorded(*args):
        table = count(*args)
        sizes.append(len(table))
        return table

    monkeypatch.setattr(BucketCounter, "_count", recorded)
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


def test_weighted_intervals_match_those_in_memory(lazy):
    rng = np.random.default_rng(1)
    y = np.arange(100_000) < 98
    d = {"x": expit(rng.normal(y)).round(2), "y": y, "w": rng.lognormal(0, 2, len(y))}
    counted, exact = (wv.threshold_sweep(frame, "x", "y", weights="w") for frame in (lazy(d), d))
    assert counted.auc_interval() == pytest.approx(exact.auc_interval(), abs=1e-9)


def test_the_bound_holds_in_each_fold_of_each_segment(lazy):
    d = calibrated(100_000).assign(fold=lambda d: d.index % 3, big=lambda d: d["w"] > 0.5)
    rows = count_rows(as_lazy(lazy(d)), "x", Request("y", by=["g", "big"], folds="fold"))
    assert rows.buckets.size
    assert (rows.by.name, str(rows.by.levels[1])) == (("g", "big"), "east, True")
    for (g, big, fold), part in d.groupby(["g", "big", "fold"]):
        cell = (rows.by.codes == rows.by.levels.index((g, big))) & (rows.folds.codes == fold)
        y, x, counts = rows.truth.codes[cell], rows.scores["x"].values[cell], rows.counts[cell]
        assert counts.sum() == len(part)
        assert roc_auc_score(y, x, sample_weight=counts) == pytest.approx(
            roc_auc_score(part["y"], part["x"]), abs=1e-5
        )


def test_a_gain_curve_is_not_decided_by_the_first_rows(lazy):
    d = calibrated(60_000).sort_values("y").assign(y=lambda d: 2 * d["y"] - 1)
    assert wv.GainCurvePlot(lazy(d), "x", "y").stats["auc"] == pytest.approx(
        roc_auc_score(d["y"], d["x"]), abs=1e-5
    )
    with pytest.raises(TypeError, match="needs the rows themselves"):
        wv.GainCurvePlot(lazy(d.assign(y=[0, 1] * 29_999 + [5, 7])), "x", "y")


def test_names_that_engines_read_as_paths_or_patterns(lazy):
    frame = lazy({"a.b": S, "^y.*$": Y, "`w`": [1] * 6})
    assert wv.GainCurvePlot(frame, "a.b", "^y.*$", counts="`w`").stats["auc"] == 7 / 9


def test_clear_errors(lazy):
    frame = lazy(
        {"x": S, "x2": S, "y": Y, "text": list("abcdef"), "negative": [-1.0] * 6, "half": [1.5] * 6}
        | {"huge": [4e14] * 6, "vast": [1e200] * 6}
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
        (lambda: wv.ROCPlot(frame, "x", "y", counts="huge"), "limit"),
        (lambda: wv.ROCPlot(frame, "x", "y", weights="vast"), "Divide the weights"),
        (lambda: wv.ROCPlot(frame, "x", "y", cluster="text"), "cluster= needs"),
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
    frame = pl.DataFrame({"x": pl.Series([*"ABCDE", None], dtype=pl.Enum(list("FEDCBA"))), "y": Y})
    relation = duckdb.sql("select x::varchar::enum('F', 'E', 'D', 'C', 'B', 'A') x, y from frame")
    for lazy in (frame.lazy(), relation):
        assert wv.threshold_sweep(lazy, "x", "y").at("C") == wv.threshold_sweep(frame, "x", "y").at(
            "C"
        )


def test_categorical_labels():
    d = calibrated(60_000).assign(y=lambda d: d["y"].map({True: "yes", False: "no"}))
    frame = pl.from_pandas(d).cast({"y": pl.Categorical, "g": pl.Categorical})
    relation = duckdb.from_df(d.astype({"y": "category", "g": "category"}))
    exact = wv.threshold_sweep(d, "x", "y", "yes", by="g")
    for lazy in (frame.lazy(), relation):
        counted = wv.threshold_sweep(lazy, "x", "y", "yes", by="g")
        assert list(counted.segments) == list(exact.segments)
        assert counted.auc == pytest.approx(exact.auc, abs=1e-5)


def test_dask_grades_indexes_and_column_names(tmp_path):
    dask = pytest.importorskip("dask.dataframe")
    grades = pd.Categorical(["hi", "mid", "hi", "lo", "mid", None], ["lo", "mid", "hi"], True)
    d = pd.DataFrame({"x": grades, "y": Y, "g": grades}).rename_axis("key")
    d.to_parquet(tmp_path / "d.parquet", row_group_size=2, index=True)
    frame = dask.read_parquet(tmp_path / "d.parquet", split_row_groups=True)
    counted, exact = (wv.threshold_sweep(f, "x", "y", by="g") for f in (frame, d))
    assert (counted.auc, counted.at("mid")) == (2 / 3, exact.at("mid"))
    assert list(counted.segments) == ["lo", "mid", "hi"]

    parts = [d, d.assign(x=grades.reorder_categories(["hi", "mid", "lo"]))]
    unknown = dask.utils.clear_known_categories(d[:0])
    with pytest.raises(ValueError, match="in one partition"):
        wv.threshold_sweep(dask.from_map(lambda i: parts[i], [0, 1], meta=unknown), "x", "y")

    for x in (pd.cut(S, [0, 0.5, 1]), pd.Categorical(S, ordered=True), pd.Categorical(S, S, True)):
        d = pd.DataFrame({"x": x, "y": Y})
        tables = [wv.threshold_sweep(f, "x", "y").table() for f in (dask.from_pandas(d, 2), d)]
        pd.testing.assert_frame_equal(*tables)

    for names in ([0, 1], [("model", "a"), ("truth", "")]):
        frame = dask.from_pandas(pd.DataFrame(dict(zip(names, (S, Y), strict=True))), 2)
        assert wv.threshold_sweep(frame, *names).auc == 7 / 9


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    class Stream(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", Stream())
    wv.threshold_sweep(pl.LazyFrame({"x": S, "y": Y}), "x", "y")
    assert ("Counting x: pass 1 of at most 4" in sys.stderr.getvalue()) == terminal


def test_a_join_that_repeats_a_name_scores_the_named_column():
    session = duckdb.connect()
    session.register("labels", pd.DataFrame({"id": range(6), "y": Y}))
    session.register("scores", pd.DataFrame({"id": range(6), "other": range(6), "p": S}))
    joined = session.sql("select * from labels l join scores s on l.id = s.id")
    assert wv.threshold_sweep(joined, "p", "y").auc == pytest.approx(7 / 9)
    with pytest.raises(ValueError, match="'id' is a duplicate"):
        wv.threshold_sweep(joined, "id", "y")
    cased = session.sql('select other as "P", p, y from labels join scores using (id)')
    assert wv.threshold_sweep(cased, "p", "y").auc == pytest.approx(7 / 9)
    assert wv.threshold_sweep(cased, "P", "y").auc == pytest.approx(2 / 9)


@pytest.mark.parametrize(
    ("direction", "calls"), [("higher", np.greater_equal), ("lower", np.less_equal)]
)
def test_a_threshold_inside_a_bucket_of_whole_numbers_moves_to_where_counts_are_exact(
    direction, calls
):
    z, y = scores("plain")
    x = (z * 1e5).astype(np.int64)
    sweep = wv.threshold_sweep(pl.LazyFrame({"x": x, "y": y}), "x", "y", direction=direction)
    low, high = sweep.buckets
    for asked in (high if direction == "higher" else low)[:: len(low) // 10].tolist():
        point = sweep.at(asked)
        called = calls(x, point.threshold)
        assert abs(point.threshold - asked) == 1
        assert (point.tp, point.fp) == ((called & y).sum(), (called & ~y).sum())
