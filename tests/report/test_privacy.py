"""A saved report tells no one person's outcome or cost."""

import io
import re

import duckdb
import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import wvplots_py as wv
from tests.report.test_report import html, tables, words
from tests.support import calibrated
from wvplots_py.report import figures

D = calibrated(600)


def with_strays(*sizes):
    """The rows, and some positive ones in a small segment of each size."""
    labels = [f"zebra{i}" for i, size in enumerate(sizes) for _ in range(size)]
    return pd.concat([D[: len(labels)].assign(g=labels, y=True), D], ignore_index=True)


def numbers(report):
    document = report._document()
    return (
        document.subtitle,
        document.overview.rows,
        [table.rows for table in tables(report).values()],
    )


@pytest.mark.parametrize("source", ["frame", "lazy", "sweep", "counts", "classes", "amounts"])
def test_a_few_stray_rows_leave_no_trace_in_any_number(source):
    def report(d):
        if source == "sweep":
            sweep = wv.threshold_sweep(d, "x", "y", by="g", folds="k", prevalence=0.1)
            return wv.ModelReport(sweep, threshold=0.5)
        if source == "classes":
            return wv.ModelReport(d, d["k"].where(d["y"], 1), "k", by="g", outcome="classes")
        if source == "amounts":
            return wv.ModelReport(d, "x", "w", by="g")
        options = {"counts": "k"} if source == "counts" else {}
        d = duckdb.from_df(d) if source == "lazy" else d
        return wv.ModelReport(d, ["x", "x2"], "y", by="g", threshold=0.5, **options)

    mixed, clean = report(with_strays(1, 2)), report(D)
    assert numbers(mixed) == numbers(clean)
    assert mixed.findings == clean.findings
    assert mixed.stats["n"] > clean.stats["n"]


@pytest.mark.parametrize("sizes", [(1,), (9, 1)], ids=["left out", "kept overall"])
def test_no_small_segment_is_named_in_a_page_or_a_figure(sizes, monkeypatch):
    drawn, draw = [], figures._draw

    def record(function, view, *arguments, **options):
        drawn.extend(view.segments)
        return draw(function, view, *arguments, **options)

    monkeypatch.setattr(figures, "_draw", record)
    sections = ["segments", "bands", "explorer"]
    report = wv.ModelReport(with_strays(*sizes), "x", "y", by="g", sections=sections)
    page, file = html(report), io.BytesIO()
    report.save(file, format="pdf")
    printed = " ".join(one.extract_text() for one in PdfReader(file).pages)
    assert set(drawn) == set(D["g"])
    for text in (words(page), printed):
        assert "Segments of fewer than 10 rows are not shown" in text
        assert f"{600 if sum(sizes) < 10 else 610} rows" in text
    assert "zebra" not in page + printed


def test_segments_that_are_all_small_or_that_hold_a_whole_class_are_not_shown():
    for d in (D[:60].assign(g=np.arange(60) // 3), with_strays(3).assign(y=lambda d: d.index < 3)):
        report = wv.ModelReport(d, "x", "y", by="g", sections=["segments", "explorer"])
        assert f"{len(d)} rows" in words(html(report))
        assert not tables(report)
        assert "<option" not in html(report).split('name="segment"')[1]


def test_a_small_segment_does_not_coarsen_the_bands():
    d = calibrated(20_000)
    d.loc[:39, "g"] = "kiosk"
    (table,) = tables(wv.ModelReport(d, "x", "y", by="g", sections="bands")).values()
    sizes = [int(row.cells[0].value.replace(",", "")) for row in table.rows]
    assert sum(sizes) == 19_960
    assert sizes == pytest.approx([2000] * 10, rel=0.1)
    assert "kiosk" in table.reading


def test_a_sum_of_very_few_rows_costs_is_withheld():
    d = D.assign(amount=np.arange(600) + 7_654_000.0)
    lowest = np.sort(d["x"][d["y"]])
    for missed in (1, 5):
        options = {"threshold": lowest[missed], "cost_fp": 1, "cost_fn": "amount", "by": "g"}
        report = wv.ModelReport(d, "x", "y", sections=["threshold", "explorer"], **options)
        page = re.sub(r"base64,[^\"]*", "", html(report))
        assert not re.search(r"7,?65[45],?\d{3}", page)
        assert ("saves" in page) == ("withheld" not in page) == (missed == 5)


def test_a_heavy_row_and_a_row_between_two_thresholds_are_withheld_too():
    lowest = np.sort(D["x"][D["y"]])
    d = D.assign(amount=10 * D["w"], heavy=np.where(D["x"] == lowest[0], 20.0, 1.0))
    for options in (
        {"threshold": lowest[1], "weights": "heavy"},
        {"threshold": [*lowest[[50, 51]]]},
    ):
        report = wv.ModelReport(d, "x", "y", cost_fp=1, cost_fn="amount", **options)
        table = tables(report)["Costs at the threshold"]
        assert {cell.value for row in table.rows for cell in row.cells[:2]} == {"–"}
        assert "saves" not in str(report.findings)


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_no_step_of_the_cost_curve_is_one_rows_cost(direction, monkeypatch):
    views = []
    monkeypatch.setattr(figures, "_draw", lambda _, view, *more, **options: views.append(view))
    d = D.assign(x=D["x"] if direction == "higher" else -D["x"], amount=10 * D["w"])
    options = {"cost_fp": 15, "cost_fn": "amount", "direction": direction}
    next(figures.of_threshold(wv.ModelReport(d, "x", "y", **options)._study)).draw()
    caught = np.diff(views[0].first.sweep.table()["tp"], prepend=0)
    assert caught[caught > 0].min() >= 5
    assert np.count_nonzero(caught) > 20
    drawn, exact = wv.CostPlot(views[0]).stats, wv.CostPlot(d, "x", "y", **options).stats
    for name in ("threshold", "cost", "cost_none"):
        assert drawn[name] == pytest.approx(exact[name])


def test_nor_is_the_step_beside_the_cheapest_threshold(monkeypatch):
    views = []
    monkeypatch.setattr(figures, "_draw", lambda _, view, *more, **options: views.append(view))
    d = D.assign(amount=np.where(D["x"] == D["x"][D["y"]].min(), 0.001, 1000.0))
    options = {"cost_fp": 1, "cost_fn": "amount", "threshold": 0.5}
    next(figures.of_threshold(wv.ModelReport(d, "x", "y", **options)._study)).draw()
    caught = np.diff(views[0].first.sweep.table()["tp"], prepend=0)
    assert caught[caught > 0].min() >= 5


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("sizes", [(1, 100, 100), (100, 2, 100), (100, 100, 4), (3, 200, 3, 3)])
def test_a_band_of_very_few_amounts_joins_a_neighbour(sizes, direction):
    x = np.repeat(np.arange(1.0, len(sizes) + 1), sizes)
    d = {"x": x, "y": np.random.default_rng(0).gamma(2, x)}
    table = tables(wv.ModelReport(d, "x", "y", direction=direction))["Bands of the prediction"]
    rows = [int(row.cells[0].value) for row in table.rows]
    assert min(rows) >= 5
    assert sum(rows) == sum(sizes)
    assert len(rows) == 2
