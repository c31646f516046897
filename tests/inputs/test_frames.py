"""Frames as people really bring them."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import wvplots_py as wv
from tests.support import S, Y, saved, words

FRAUD = ["fraud" if y else "ok" for y in Y]
GRADES = pd.Categorical(list("ABCDEF"), list("GFEDCBA"), ordered=True)
KINDS = {"mapping": dict, "pandas": pd.DataFrame, "polars": pl.DataFrame, "pyarrow": pa.table}
any_frame = pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)


def auc(score, truth, *target, make=dict, **options):
    return wv.threshold_sweep(make({"s": score, "y": truth}), "s", "y", *target, **options).auc


@any_frame
@pytest.mark.parametrize(
    ("truth", "target"),
    [
        (FRAUD, "fraud"),
        (FRAUD, " Fraud"),
        (Y, None),
        (Y, True),
        (Y, "1"),
        ([bool(y) for y in Y], None),
        ([float(y) for y in Y], None),
        ([2 * y - 1 for y in Y], None),
        (["TRUE", "false", "True", "true ", "FALSE", "False"], None),
        (["1", "0", "1.0", "1", "0", "0.0"], 1),
        (["Yes", "no", "yes ", "yes", "No", "no"], "yes"),
        (["é", "b", "e\u0301", "\ufeffé\u200b", "b\xa0", "b"], "é"),
        (["A", "a", "A", "A", "a", "a"], "A"),
        (["cat", "dog", "cat", "cat", "fox", "hen"], "cat"),
    ],
)
def test_positive_class(make, truth, target):
    assert auc(S, truth, target, make=make) == 7 / 9


@pytest.mark.parametrize(
    "score",
    [
        pd.array(S, "Float64"),
        pd.array(S, "float64[pyarrow]"),
        pd.array([9, 7, 6, 4, 3, 1], "UInt8"),
        pd.Categorical(S, [*S, 5.0]),
        pd.Categorical([*map(str, S)], [*map(str, S), "unused"]),
        pd.arrays.SparseArray(S),
        np.float32(S),
        np.float16(S),
        np.array(S, object),
        [Decimal(str(s)) for s in S],
        pa.array([Decimal(str(s)) for s in S]),
        pl.Series([Decimal(str(s)) for s in S]),
        [2**53 + i for i in (6, 5, 4, 3, 2, 1)],
        [str(2**53 + i) for i in (6, 5, 4, 3, 2, 1)],
        ["0.9", " 0.7", "6e-1", ".4", "+0.3", "0.1 "],
        pl.Series([*map(str, S)]),
        np.array(S, ">f8"),
        pd.Series(np.array([9, 7, 6, 4, 3, 1], ">i4")),
        pl.Series([2**62 + i for i in (6, 5, 4, 3, 2, 1)], dtype=pl.Int128),
        [Decimal(2**62 + i) for i in (6, 5, 4, 3, 2, 1)],
        pa.array([*map(str, S)], pa.string_view()),
        pd.arrays.ArrowExtensionArray(pa.array(pd.Categorical([*"123456"], [*"654321"], True))),
        GRADES,
        pa.array(GRADES),
        pl.Series(list("ABCDEF"), dtype=pl.Enum(list("FEDCBA"))),
    ],
)
def test_score_types(score):
    assert auc(score, Y) == 7 / 9


@pytest.mark.parametrize(
    "truth",
    [
        pd.array(Y, "Int8"),
        pd.array(Y, "boolean"),
        pd.array(Y, "bool[pyarrow]"),
        pd.Categorical(Y, [2, 1, 0]),
        np.array(Y, ">i2"),
        pl.Series(Y, dtype=pl.Int128),
        pa.array([*map(str, Y)], pa.string_view()),
        pl.Series([*map(str, Y)], dtype=pl.Categorical),
        [1, "0", True, 1.0, 0, False],
    ],
)
def test_truth_types(truth):
    assert auc(S, truth) == 7 / 9


def gap(values, hole):
    return [*values[:4], hole, values[5]]


@pytest.mark.parametrize(
    ("score", "truth", "target"),
    [
        *((gap(S, hole), Y, None) for hole in (np.nan, None, pd.NA, "", "NA", "#DIV/0!", "?")),
        *((S, gap(Y, hole), None) for hole in (np.nan, None, pd.NA, "NA")),
        *((S, gap(FRAUD, hole), "fraud") for hole in (None, "", "  ", "nan", "NULL")),
        *(
            (column(gap(S, hole)), column(gap(Y, None)), 1)
            for column in (pa.array, pl.Series)
            for hole in (None, np.nan)
        ),
        *(
            (column(gap([2**53 + i for i in (6, 5, 4, 3, 2, 1)], None)), Y, 1)
            for column in (list, pa.array, pl.Series)
        ),
        (S, pa.array(gap([*map(float, Y)], np.nan)), 1),
        (S, pl.Series(gap([*map(bool, Y)], None)), None),
        (np.ma.array(S, mask=gap([0] * 6, 1)), Y, None),
    ],
)
def test_missing_values(score, truth, target):
    with pytest.warns(UserWarning, match="Left out 1 row with") as caught:
        sweep = wv.threshold_sweep({"s": score, "y": truth}, "s", "y", target)
    assert (sweep.auc, sweep.n_missing, len(caught)) == (2 / 3, 1, 1)


@pytest.mark.parametrize(
    ("score", "truth", "target", "message"),
    [
        (S, FRAUD, None, "'y' has the labels 'fraud', 'ok'.*truth_target="),
        (S, [1, 2, 1, 1, 2, 2], None, "labels 1, 2"),
        (S, FRAUD, "froud", "never occurs.*'fraud', 'ok'"),
        (S, Y, "My model", "If that is the title"),
        (S, ["ok"] * 6, "ok", "labels 'ok', but two classes"),
        ([], [], None, "no usable rows"),
        (S, ["yes", "no", "Yes", "maybe", "no", "no"], "yes", "'Yes', 'yes'"),
        (S, gap(FRAUD, "NA"), "fraud", "If 'NA' means missing"),
        (gap(S, "0,83"), Y, None, "'s' holds '0,83'"),
        (gap(S, "-"), Y, None, "'s' holds '-'"),
        (gap(S, "83%"), Y, None, "'s' holds '83%'"),
        (Y, S, None, "swapped"),
        (Y, [1.0, *S[1:]], 1, "swapped"),
        (FRAUD, S, "fraud", "swapped"),
        (pd.date_range("2020", periods=6), Y, None, "real numbers are needed"),
        (np.ones((6, 2)), Y, None, "one-dimensional"),
        (S, [[1]] * 6, 1, "one label a row"),
        (S[:5], Y, None, "equally long"),
        (pd.Series(S), pd.Series(Y)[::-1], None, "different orders"),
        (np.arange(50_000.0), np.arange(50_000), 1, "limit for classes is 10,000"),
    ],
)
def test_clear_errors(score, truth, target, message):
    with pytest.raises((ValueError, TypeError), match=message):
        auc(score, truth, target)


@pytest.mark.parametrize(
    ("role", "amounts", "message"),
    [
        ("weights", gap([1] * 6, -1), "'w' holds -1.*not negative"),
        ("weights", gap([1] * 6, np.inf), "finite"),
        ("weights", Y, "'w' sum to 0"),
        ("counts", gap([1] * 6, 1.5), "whole numbers"),
        ("counts", [10**17] * 6, r"more than 1e\+15 cases"),
        ("counts", [1e308] * 6, r"more than 1e\+15 cases"),
        ("weights", [1e308] * 6, "Divide the weights"),
        ("weights", [1e-200] * 6, "Divide the weights"),
    ],
)
def test_bad_weights(role, amounts, message):
    with pytest.raises(ValueError, match=message):
        wv.threshold_sweep({"s": S, "y": Y, "w": amounts}, "s", "y", **{role: "w"})


@pytest.mark.parametrize(
    ("role", "factor"), [("counts", 10**14), ("weights", 1e60), ("weights", 1e-60)]
)
def test_amounts_at_the_limit(role, factor):
    sweep = wv.threshold_sweep({"s": S, "y": Y, "w": [factor] * 6}, "s", "y", **{role: "w"})
    low, high = sweep.auc_interval()
    assert low < sweep.auc == pytest.approx(7 / 9)
    assert sweep.auc < high <= 1


def test_a_weightless_row_is_left_out_but_is_not_missing():
    sweep = wv.threshold_sweep({"s": S, "y": Y, "w": gap([1] * 6, 0)}, "s", "y", weights="w")
    assert (sweep.auc, sweep.n_missing, sweep.n_negative) == (pytest.approx(2 / 3), 0, 2)


@any_frame
def test_a_misspelt_column_gets_a_suggestion(make):
    with pytest.raises(ValueError, match=r"no column 'Scroe'\. Did you mean 'score'"):
        wv.ROCPlot(make({"score": S, "y": Y}), "Scroe", "y")


@pytest.mark.parametrize("make", [lambda c, n: pd.DataFrame(np.transpose(c), columns=n), pa.table])
def test_only_a_duplicate_that_is_read_matters(make):
    frame = make([S, Y, S, S], ["s", "y", "t", "t"])
    assert wv.threshold_sweep(frame, "s", "y").auc == 7 / 9
    with pytest.raises(ValueError, match="'t' is a duplicate"):
        wv.threshold_sweep(frame, "t", "y")


def test_a_wrong_separator_is_named():
    with pytest.raises(ValueError, match="wrong separator"):
        wv.threshold_sweep(pd.DataFrame({"s;y": ["0.9;1"]}), "s", "y")


def test_misplaced_arguments():
    frame = {"s": S, "y": Y}
    with pytest.raises(TypeError, match="pass it as truth_target="):
        wv.ThresholdPlot(frame, "s", "y", True)
    with pytest.raises(TypeError, match="Did you mean 'truth_target'"):
        wv.ROCPlot(frame, "s", "y", truthTraget=1)
    with pytest.raises(TypeError, match="twice"):
        wv.ROCPlot(frame, "s", "y", truthTarget=1, truth_target=1)
    with pytest.raises(TypeError, match="mapping of names to arrays"):
        wv.ROCPlot(np.array(S), "s", "y")
    with pytest.raises(TypeError, match="name of a column, but got None"):
        wv.ROCPlot(frame, "s")


def test_a_reversed_score_is_not_flipped():
    plot = wv.ROCPlot({"s": -np.array(S), "y": Y}, "s", "y")
    assert plot.stats["auc"] == 2 / 9
    assert 'direction="lower"' in words(plot)


@pytest.mark.parametrize(
    "plot",
    [
        wv.ROCPlot,
        wv.ThresholdPlot,
        wv.DoubleDensityPlot,
        wv.ShadowHist,
        wv.PRPlot,
        wv.GainCurvePlot,
    ],
)
def test_ties_give_one_picture_in_any_row_order(plot):
    frame = pd.DataFrame({"s": [2, 2, 2, 1, 1, 1], "y": [1, 1, 0, 1, 0, 0]})
    first, second = plot(frame, "s", "y"), plot(frame.iloc[[5, 2, 3, 0, 4, 1]], "s", "y")
    assert first.stats["auc"] == 2 / 3
    assert saved(first) == saved(second)


@pytest.mark.parametrize("plot", [wv.ThresholdPlot, wv.DoubleDensityPlot, wv.ShadowHist, wv.KSPlot])
def test_infinite_scores_count_and_are_said_to_be_off_the_axis(plot):
    result = plot({"s": [np.inf, np.inf, 1, 0], "y": [1, 0, 1, 0]}, "s", "y")
    assert result.stats["auc"] == 5 / 8
    assert "2 rows above 1 not shown" in words(result)


def test_limits_are_named():
    frame = {"s": np.linspace(0, 1, 500), "y": np.arange(500) % 2, "id": np.arange(500)}
    with pytest.raises(ValueError, match="limit for classes is 100"):
        wv.ShadowHist(frame, "s", "id")
    with pytest.raises(ValueError, match="limit is 10,000"):
        wv.ShadowHist(frame, "s", "y", binwidth=1e-6)


def test_grades_that_lost_their_order_are_refused(tmp_path):
    grades = pd.Categorical(list("112233"), list("321"), ordered=True)
    pd.DataFrame({"g": grades, "y": Y}).to_parquet(tmp_path / "grades.parquet")
    lost = pl.read_parquet(tmp_path / "grades.parquet")
    for frame in (lost, {"g": grades.as_unordered(), "y": Y}):
        with pytest.raises(TypeError, match=r"grades that have lost theirs.*Enum"):
            wv.threshold_sweep(frame, "g", "y")
    restored = lost.cast({"g": pl.Enum(list("321"))})
    assert wv.threshold_sweep(restored, "g", "y").auc == pytest.approx(13 / 18)
    for numbers in (lost["g"].cast(pl.String), pd.Categorical(["9", "9", "10", "10", "11", "11"])):
        assert wv.threshold_sweep(None, numbers, Y).auc == pytest.approx(5 / 18)
