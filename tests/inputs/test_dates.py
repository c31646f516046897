"""Labels in time: their order, and the dates that they stand for."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import wvplots_py as wv
from wvplots_py.inputs.dates import dates_of
from wvplots_py.inputs.table import read_table

MONTHS = pd.date_range("2023-01-01", "2024-02-01", freq="MS")
DAYS = pd.date_range("2023-12-04", periods=12, freq="7D")
QUARTERS = pd.date_range("2022-04-01", periods=7, freq="QS")
WRITTEN = [
    *((MONTHS, form) for form in ("%b %Y", "%B %Y", "%b-%y", "%Y-%b", "%m/%Y", "%Y-%m", "%b '%y")),
    *((DAYS, form) for form in ("%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d%b%Y", "%B %d, %Y")),
    *((DAYS, form) for form in ("%d-%b-%y", "%m/%d/%Y 0:00", "%G-W%V", "Week %V, %G")),
]


def levels(labels, store=list):
    shuffled = np.random.default_rng(0).permutation(labels).tolist()
    return read_table({"g": store(shuffled)}, labels=["g"]).labels[0].levels


@pytest.mark.parametrize(("dates", "form"), WRITTEN, ids=[form for _, form in WRITTEN])
def test_written_dates_are_read_and_put_in_order(dates, form):
    labels = list(dates.strftime(form))
    assert levels(labels) == labels
    assert (dates_of(labels) == dates).all()


@pytest.mark.parametrize("form", ["Q{q} {y}", "{y}Q{q}", "{y}-q{q}"])
def test_a_quarter_starts_with_its_first_month(form):
    labels = [form.format(q=date.quarter, y=date.year) for date in QUARTERS]
    assert levels(labels) == labels
    assert (dates_of(labels) == QUARTERS).all()


@pytest.mark.parametrize(
    "labels",
    [
        list(MONTHS[:12].strftime("%b")),
        ["APRIL", "May", "sept.", "October"],
        ["Monday", "Tuesday", "Friday", "Sunday"],
        ["Jan 5", "Jan 19", "Feb 2", "Apr 6"],
        ["Jan-05", "Jan-19", "Feb-02", "Apr-06"],
        ["week 1", "week 2", "week 10"],
        ["(0.25, 0.5]", "(0.5, 5.0]", "(5.0, 10.0]", "(10.0, 20.0]"],
        ["<25", "25-29", "30-35", ">35"],
        ["1.2.11", "1.3.10", "2.1.10"],
        ["Dec 2022", "Jan 2023", "Apr 2023", "Unknown"],
        ["01/11/2022", "01/12/2022", "01/01/2023"],
    ],
)
def test_labels_that_give_an_order_but_no_dates(labels):
    assert levels(labels) == labels
    assert dates_of(labels) is None


def test_a_date_that_reads_two_ways_is_not_guessed():
    labels = ["01/02/2024", "02/01/2024", "03/01/2023"]
    assert levels(labels) == labels
    assert dates_of(labels) is None


@pytest.mark.parametrize("store", [pd.Categorical, pl.Series, np.array])
def test_months_are_in_order_however_they_are_stored(store):
    assert levels(["Jan", "Feb", "Apr"], store) == ["Jan", "Feb", "Apr"]


def test_categories_keep_an_order_that_was_chosen():
    for chosen in (
        lambda values: pd.Categorical(values, ordered=True),
        lambda values: pd.Categorical(values, ["Apr", "Jan", "Feb"]),
    ):
        assert levels(["Jan", "Feb", "Apr"], chosen)[0] == "Apr"


@pytest.mark.parametrize("kind", [pl.DataFrame, pl.LazyFrame])
def test_the_earliest_month_is_the_baseline(kind):
    months = ["Apr 2023", "Jan 2023"] * 20
    frame = kind({"s": np.arange(40.0) ** 2 % 37, "y": np.arange(40) % 3 == 0, "month": months})
    table = wv.metrics_table(frame, "s", "y", by="month", metrics="psi")
    assert table["segment"].tolist() == ["Jan 2023", "Apr 2023"]
    assert table["estimate"][0] == 0 < table["estimate"][1]
