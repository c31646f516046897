"""What folds, what is missing, and how labels are ordered and shown."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import wvplots_py as wv
from tests.support import S, Y
from wvplots_py.inputs.scored import Request, read_rows
from wvplots_py.inputs.table import read_table
from wvplots_py.inputs.truth import as_binary

SICK = ["sick" if y else "well" for y in Y]


def rows(column, **options):
    size = len(column)
    frame = {"s": np.arange(size), "y": np.arange(size) % 2, "g": column}
    return read_rows(frame, ["s"], Request("y", **options))


def with_gaps(truth, gaps, target=None):
    frame = {"s": S + [1.0] * len(gaps), "y": truth + gaps}
    return wv.threshold_sweep(frame, "s", "y", target)


@pytest.mark.parametrize(
    "labels",
    [["3.1", "3.10", "3.9"], ["01", "1", "2"], ["1000", "1e3", "x"], ["AA", "Aa", "aa"]],
)
def test_only_case_and_outer_spaces_fold(labels):
    frame = {"s": [1, 2, 3], "g": labels[::-1]}
    assert rows(labels[::-1], by="g").by.levels == labels
    assert read_table(frame, labels=["g"]).labels[0].levels == labels
    assert read_rows(frame, ["s"], Request("g")).truth.levels == labels


def test_true_is_one_only_in_a_truth():
    assert rows(["1", "true", "0"], by="g").by.levels == ["0", "1", "true"]


@pytest.mark.parametrize(
    ("truth", "gaps", "target"),
    [
        (SICK, ["N/A"], "sick"),
        (SICK, ["n/a", "NULL", "nan", "\\N", "#VALUE!"], "sick"),
        (["TRUE" if y else "FALSE" for y in Y], ["#DIV/0!", "#N/A"], True),
        (["Yes" if y else "No" for y in Y], ["NA", "None", "?", "-"], "yes"),
        ([*map(str, Y)], ["."], None),
        (["cat", "dog", "cat", "cat", "fox", "hen"], ["N/A"], "cat"),
    ],
)
def test_missing_truth_is_left_out(truth, gaps, target):
    with pytest.warns(UserWarning, match="Left out"):
        sweep = with_gaps(truth, gaps, target)
    assert (sweep.auc, sweep.n_missing) == (7 / 9, len(gaps))


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("gaps", [["NA"], ["NA", "N/A"], ["na", "NA"], ["None"], ["?"]])
def test_a_label_that_may_be_missing_is_never_pooled(gaps):
    with pytest.raises(ValueError, match="means missing") as error:
        with_gaps(SICK, gaps, "sick")
    assert f"{gaps[0]!r} means" in str(error.value)


@pytest.mark.parametrize(("yes", "no"), [("EU", "NA"), ("NA", "EU"), ("alt", "null"), ("+", "-")])
def test_a_marker_can_be_one_of_two_classes(yes, no):
    assert with_gaps([yes if y else no for y in Y], [], yes).auc == 7 / 9


@pytest.mark.parametrize("gaps", [["Y"], ["TRUE"], ["1", "pending"]])
def test_another_word_for_yes_is_not_negative(gaps):
    with pytest.raises(ValueError, match="Use one spelling"):
        with_gaps(["yes" if y else "no" for y in Y], gaps, "yes")


def test_pooled_labels_are_kept():
    found = read_rows({"s": [1, 2, 3], "y": ["none", "mild", "bad"]}, ["s"], Request("y"))
    assert as_binary(found.truth, "bad")[0].rest == ("mild", "none")


MONTHS = pd.Series(pd.to_datetime(["2024-10-01", "2024-01-01"]))


@pytest.mark.parametrize("convert", [pd.Series, pl.from_pandas, pa.array, pd.Categorical, list])
@pytest.mark.parametrize(
    ("column", "shown", "kind"),
    [
        (MONTHS, ["2024-01-01", "2024-10-01"], datetime.date),
        (MONTHS.dt.tz_localize("Europe/Berlin"), ["2024-01-01", "2024-10-01"], datetime.date),
        (
            MONTHS + pd.to_timedelta([0, 9], "h"),
            ["2024-01-01 09:00:00", "2024-10-01 00:00:00"],
            pd.Timestamp,
        ),
        (pd.Series(pd.to_timedelta([100, 30], "D")), ["30 days", "100 days"], datetime.timedelta),
    ],
)
def test_dates_and_durations(convert, column, shown, kind):
    levels = rows(convert(column), by="g").by.levels
    assert [*map(str, levels)] == shown
    assert all(isinstance(level, kind) for level in levels)


def test_periods():
    assert rows(MONTHS.dt.to_period("Q"), by="g").by.levels == [
        pd.Period("2024Q1"),
        pd.Period("2024Q4"),
    ]


def test_several_segment_columns():
    frame = {"s": S, "y": Y, "a": ["v", "u", "u", "v", None, "u"], "b": [1, 2, 1, 1, 1, 2]}
    with pytest.warns(UserWarning, match="1 row with a missing value in 'a'"):
        by = read_rows(frame, ["s"], Request("y", by=["a", "b"])).by
    assert (by.name, by.levels) == (("a", "b"), [("u", 1), ("u", 2), ("v", 1)])
    assert by.codes.tolist() == [2, 1, 0, 2, -1, 1]
    with pytest.raises(ValueError, match="3 combinations, and the limit for segments is 2"):
        read_rows(frame, ["s"], Request("y", by=["a", "b"], max_segments=2))


def test_a_multiindex_name_is_one_name():
    frame = pd.DataFrame({("m", "a"): S, ("t", "y"): Y, ("t", "g"): list("aabbab")})
    sweep = wv.threshold_sweep(frame, ("m", "a"), ("t", "y"), by=("t", "g"))
    assert (sweep.auc, list(sweep.segments)) == (7 / 9, ["a", "b"])


@pytest.mark.parametrize(
    "ids",
    [
        np.array([5, -3, 5, 7], "int8"),
        [5, 2**62, 5, -(2**62)],
        ["a", "A", "a", "a "],
        pl.Series(["a", "b", "a", "c"]),
        pl.Series([2**100, 2**100 + 1, 2**100, 0], dtype=pl.Int128),
        pd.Categorical(["a", "b", "a", "c"], list("zcba")),
    ],
)
def test_clusters_are_numbered(ids):
    codes = rows(ids, cluster="g").cluster
    assert codes[0] == codes[2]
    assert sorted(codes[1:]) == [0, 1, 2]


@pytest.mark.parametrize(
    "ids", [[1, None, 2], ["a", " ", "b"], ["a", "NULL", "b"], pa.array([1.0, np.nan, 2.0])]
)
def test_a_row_without_a_cluster_is_left_out(ids):
    with pytest.warns(UserWarning, match="Left out 1 row"):
        found = rows(ids, cluster="g")
    assert (found.cluster.tolist(), found.skip.tolist()) == ([0, -1, 1], [False, True, False])
