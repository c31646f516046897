"""Arrays, lists and Series in place of column names."""

import threading

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import wvplots_py as wv
from tests.support import S, Y, calibrated, words
from wvplots_py.inputs.arguments import name_columns
from wvplots_py.inputs.columns import read_columns

P, T = np.array(S), np.array(Y)
FRAME = pd.DataFrame({"s": S, "y": Y, "g": list("aabbab")}, index=list("uvwxyz"))
COLUMNS = [list, tuple, np.array, pd.Series, pd.Index, pd.array, pl.Series, pa.array]
COLUMNS += [lambda values: pa.chunked_array([values[:2], values[2:]])]
COLUMNS += [lambda values: np.array(values)[:, None], lambda values: [[v] for v in values]]
COLUMNS += [lambda values: pd.DataFrame(values), lambda values: pl.DataFrame({"v": values})[:, 0]]


def named(**arguments):
    arguments = {"frame": None, "direction": "higher"} | arguments
    name_columns("f", arguments)
    return arguments


def sweep(frame=None, xvar=None, truth_var=None, **options):
    return wv.threshold_sweep(frame, xvar, truth_var, **options)


@pytest.mark.parametrize("column", COLUMNS)
def test_any_kind_of_column_with_or_without_a_frame(column):
    frame = FRAME.reset_index()
    assert sweep(None, column(S), column(Y)).auc == 7 / 9
    assert sweep(frame, column(S), "y").auc == 7 / 9
    assert sweep(pl.from_pandas(frame), "s", column(Y)).auc == 7 / 9
    assert sweep(pa.table(frame), "s", "y", counts=column([1, 1, 1, 1, 1, 4])).auc == 16 / 18
    assert list(sweep(frame, "s", "y", by=column([7, 7, 8, 8, 7, 8])).segments) == [7, 8]


def test_names():
    assert named(xvar=P, truth_var=T, by=T)["frame"].keys() == {"score", "truth", "segment"}
    assert named(xvar=FRAME.s, truth_var=pl.Series("sick", Y))["frame"].keys() == {"s", "sick"}
    assert named(xvar=[P, -P], truth_var=T)["xvar"] == ["score 1", "score 2"]
    assert named(frame=FRAME, xvar=["s", 1 - FRAME.s], truth_var="y")["xvar"] == ["s", "score 2"]
    assert named(frame=FRAME, xvar=FRAME[["s", "y"]], truth_var=T)["xvar"] == ["s", "y"]
    found = named(frame=FRAME, xvar={"y": P, "old": "s", "new": -P}, truth_var="y")
    assert found["xvar"] == {"y": "score", "old": "s", "new": "new"}
    assert found["frame"]["y"].tolist() == Y


@pytest.mark.parametrize("names", [list, tuple, pd.Index, np.array, pd.Series, iter])
def test_names_in_any_container_stay_names(names):
    found = named(frame=FRAME, xvars=names(["s", "y"]), truth_var="y")
    assert found["frame"] is FRAME
    assert found["xvars"] == ["s", "y"]


def test_a_list_is_names_or_values():
    assert named(frame=FRAME, xvar="s", by=["g", "y"])["by"] == ["g", "y"]
    assert named(frame=FRAME, xvar="s", by=list("gygygy"))["by"] == "segment"
    assert named(frame=FRAME, xvar="s", by=["g", T])["by"] == ["g", "segment 2"]
    numbered = pd.DataFrame({0: S, 1: Y})
    assert named(frame=numbered, xvar=[0, 1], truth_var=Y)["xvar"] == [0, 1]
    with pytest.raises(ValueError, match="no column 'gg'"):
        sweep(FRAME, "s", "y", by=["gg", "y"])


def test_nothing_is_copied():
    for column in (P, P[:, None], pd.Series(P, copy=False)):
        found = named(xvar=column, truth_var=T)
        assert np.shares_memory(read_columns(found["frame"], ["score"])["score"].to_numpy(), P)


@pytest.mark.parametrize(
    "columns",
    [
        (FRAME.s[1:], FRAME.y[:-1]),
        (FRAME.s, FRAME.y[::-1]),
        (pd.Series(S), FRAME.y),
        (FRAME.s.to_dict(), FRAME.y[::-1].to_dict()),
        (FRAME[["s"]], FRAME.y.astype("int64[pyarrow]")[::-1]),
    ],
)
def test_keyed_columns_are_never_paired_by_position(columns):
    with pytest.raises(ValueError, match="different indexes"):
        sweep(dict(zip("sy", columns, strict=True)), "s", "y")
    with pytest.raises(ValueError, match="different indexes"):
        wv.HexBinPlot(None, *columns)


def test_a_series_must_have_the_index_of_its_frame():
    assert sweep(FRAME, -FRAME.s, "y").auc == 2 / 9
    with pytest.raises(ValueError, match="different indexes"):
        sweep(FRAME, FRAME.s.sort_values(), "y")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wv.ROCPlot(T, P), r"ROCPlot\(xvar=score, truth_var=truth\)"),
        (lambda: wv.ROCPlot(P, T), r"ROCPlot\(xvar=score, truth_var=truth\)"),
        (lambda: wv.PRPlot(Y, S), r"PRPlot\(xvar=score, truth_var=truth\)"),
        (lambda: wv.PRPlot(FRAME.y, FRAME.s), "Give arrays by keyword"),
        (lambda: wv.PRPlot(pl.Series(Y), pl.Series(S)), "Give arrays by keyword"),
        (lambda: wv.HexBinPlot(P, P, P), r"HexBinPlot\(xvar=x, yvar=y\)"),
        (lambda: sweep(None, np.c_[1 - P, P], T), r"xvar=proba\[:, 1\]"),
        (lambda: sweep(None, np.c_[1 - P, P].tolist(), T), r"xvar=proba\[:, 1\]"),
        (lambda: sweep(None, pd.DataFrame(np.c_[1 - P, P]), T), r"xvar=proba\[:, 1\]"),
        (lambda: sweep(None, np.c_[P, P, P], T), "several classes.* ROCPlot"),
        (lambda: sweep(None, P[:5], T), "xvar has 5, truth_var has 6"),
        (lambda: sweep(FRAME, "s", "y", weights=[1, 2]), "weights has 2"),
        (lambda: sweep(None, T, P), "swapped"),
        (lambda: sweep(None, "s", T), "no frame to find 's' in"),
        (lambda: sweep(), "no frame and no arrays"),
        (lambda: sweep(FRAME, "s", ["y"]), "takes one column"),
        (lambda: sweep(None, P, {0, 1}), "a value for each row"),
        (lambda: sweep(pl.from_pandas(FRAME).lazy(), P, "y"), "rows of a lazy frame"),
    ],
)
def test_mistakes_show_the_right_call(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_two_frames():
    d = calibrated(100)
    a, b = d[:60], d[60:]
    by_name = wv.ROCPlotPair2("a", a, "x", "y", True, "b", b, "x2", "y", True)
    by_value = wv.ROCPlotPair2("a", None, a.x, a.y, True, "b", b, b.x2.to_numpy(), "y", True)
    assert by_value.stats["auc"] == by_name.stats["auc"]


def test_general_plots():
    d = calibrated(100)
    by_name, by_value = wv.ScatterHistC(d, "x", "x2", "g"), wv.ScatterHistC(None, d.x, d.x2, d.g)
    assert words(by_value) == words(by_name)
    assert "variable 2" in words(wv.PairPlot(None, d[["x", "x2"]].to_numpy()))


def test_without_threads(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    d = calibrated(200_000)
    expected = sweep(d, "x", "y", weights="w").auc
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert sweep(d, "x", "y", weights="w").auc == expected


@pytest.mark.parametrize("form", [np.ma.array, list, lambda matrix: [list(row) for row in matrix]])
def test_a_masked_matrix_leaves_out_its_masked_rows(form):
    truth = np.arange(30) % 3
    scores = np.eye(3)[truth]
    scores[:4] = 1 - scores[:4]
    masked = np.ma.array(scores, mask=np.arange(90).reshape(30, 3) < 10)
    with pytest.warns(UserWarning, match="Left out 4 rows"):
        stats = wv.OneVsRestROCPlot(xvars=form(masked), truth_var=truth).stats
    assert (stats["macro_auc"], stats["n_missing"]) == (1, 4)


def nullable(masked):
    return pd.array(masked.tolist())


@pytest.mark.parametrize("form", [np.ma.array, list, tuple, nullable, lambda one: one[:, None]])
@pytest.mark.parametrize("dtype", ["int64", "float32", "bool", "str", "object", "datetime64[D]"])
def test_a_masked_entry_is_missing_in_any_column(form, dtype):
    masked = np.ma.array(np.array([1, 0, 1]).astype(dtype), mask=[False, True, False])
    assert read_columns({"c": form(masked)}, ["c"])["c"].isna().tolist() == [False, True, False]


def test_an_array_that_could_be_lazy_is_read_if_it_is_in_memory():
    class Labelled(np.ndarray):
        graph = None

        def __dask_graph__(self):
            return self.graph

    scores = P.view(Labelled)
    assert sweep(None, scores, T).auc == pytest.approx(7 / 9)
    scores.graph = {}
    with pytest.raises(TypeError, match="is lazy"):
        sweep(None, scores, T)
