"""What a report takes and holds, whatever it is written as."""

import io
import re
from html import unescape
from itertools import takewhile

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import calibrated
from wvplots_py.evaluation import sweeps
from wvplots_py.report.blocks import Line, Table

D = calibrated(1000)


def html(report):
    file = io.BytesIO()
    report.save(file)
    return file.getvalue().decode()


def words(page):
    return " ".join(
        unescape(re.sub(r"<(style|script).*?</\1>|<[^>]*>", " ", page, flags=re.S)).split()
    )


def tables(report):
    blocks = [block for section in report._document().sections for block in section.blocks]
    return {block.caption: block for block in blocks if isinstance(block, Table)}


def test_numbers_come_from_one_sort_of_each_score(monkeypatch):
    sorts, sort = [], sweeps.tally_groups
    monkeypatch.setattr(
        sweeps, "tally_groups", lambda *args, **options: sorts.append(1) or sort(*args, **options)
    )
    report = wv.ModelReport(D, ["x", "x2"], "y", threshold=0.5, by="g")
    text = words(html(report))
    assert len(sorts) == 2
    assert plt.get_fignums() == []
    assert report.comparisons["x2"] == wv.compare_auc(D, "x2", "x", "y")
    assert report.stats["auc"] == [sweep.auc for sweep in report.sweeps.values()]
    called = D["x"] >= 0.5
    assert f"x ≥ 0.5 {(called & D['y']).sum()} {(~called & D['y']).sum()}" in text


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weights": "w", "level": 0.9},
        {"counts": "k", "prevalence": 0.1},
        {"folds": "k", "interval": "logit"},
        {"cluster": np.arange(len(D)) // 4, "direction": {"x2": "lower"}},
    ],
    ids=lambda options: "-".join(options),
)
def test_the_tables_are_those_of_metrics_table(options):
    options = {"by": "g", "threshold": 0.5, **options}
    metrics = ["auc", "fraction", "slope"]
    expected = wv.metrics_table(D, ["x", "x2"], "y", metrics=metrics, **options)
    found = tables(wv.ModelReport(D, ["x", "x2"], "y", sections="segments", **options))
    places = ("Ranking", 0, 1), ("Rates at the threshold", 0, 100), ("Calibration", 1, 1)
    for metric, (name, column, unit) in zip(metrics, places, strict=True):
        own = expected[expected["metric"] == metric].sort_values(["model", "segment"])
        for row, wanted in zip(found[f"{name}, by g"].rows, own.itertuples(), strict=True):
            assert (row.group.split()[0], row.label) == (wanted.model, wanted.segment)
            texts = re.findall(r"-?[\d.]+", " ".join(row.cells[column]).replace("−", "-"))
            for text, number in zip(texts, (wanted.estimate, wanted.low, wanted.high), strict=True):
                assert text == f"{unit * number:.{len(text.split('.')[1])}f}"


def test_each_section_opens_with_all_its_findings_and_no_table_is_explained_twice():
    report = wv.ModelReport(D, ["x", "x2"], "y", by="g", threshold=0.5)
    sections = report._document().sections
    assert [section.title.split()[-1] for section in sections] == [
        *("rank?", "cost?", "trusted?", "differ?", "fall?", "do?", "how?")
    ]
    lines = [*takewhile(lambda block: isinstance(block, Line), sections[3].blocks)]
    assert report.findings["Segments"][0] in map(str, lines)
    assert {line.lead.split()[0] for line in lines} >= {"x", "x2"}
    readings = [table.reading for table in tables(report).values() if table.reading]
    assert len(readings) == len(set(readings))


def test_the_overview_has_the_best_few_first():
    scores = {f"s{i}": D["x"] + i * D["w"] / 10 for i in range(8, -1, -1)}
    table = wv.ModelReport(xvar=scores, truth_var=D["y"], threshold=0.5)._document().overview
    aucs = {name: wv.threshold_sweep(xvar=x, truth_var=D["y"]).auc for name, x in scores.items()}
    best = sorted(aucs, key=aucs.get, reverse=True)[:6]
    assert [row.label for row in table.rows] == [f"{name} ≥ 0.5" for name in best]
    assert [row.cells[0].value for row in table.rows] == [f"{aucs[name]:.3f}" for name in best]
    assert table.rows[0].cells[2].value == str(((scores[best[0]] >= 0.5) & ~D["y"]).sum())


def test_what_was_judged_and_why_a_section_is_missing():
    d = D.assign(x=(100 * D["x"]).mask(D.index < 7))
    options = {"weights": "w", "folds": "k", "cluster": D.index // 2, "direction": "lower"}
    with pytest.warns(UserWarning, match="missing"):
        report = wv.ModelReport(d, "x", "y", sections=["calibration", "segments"], **options)
    text = words(html(report))
    for fact in ("993 rows", "7 rows were left out", "their weights", "3 folds", "497 clusters"):
        assert fact in text
    assert "at or below" in text
    assert text.rindex("x is not a probability") < text.index("No segments were given")
    assert list(report.findings) == ["Probabilities"]
    assert "No threshold was given" in words(
        html(wv.ModelReport(D, "x", "y", sections="threshold"))
    )


def test_arrays_and_multiindex_columns():
    expected = wv.ModelReport(D, ["x", "x2"], "y").findings
    arrays = {"x": D["x"].to_numpy(), "x2": D["x2"].to_numpy()}
    assert wv.ModelReport(xvar=arrays, truth_var=D["y"]).findings == expected
    d = pd.concat({"a": D}, axis=1)
    lone = wv.ModelReport(d, ("a", "x"), ("a", "y"), by=("a", "g"), threshold=0.5)
    assert f"{lone.stats['auc']:.3f}" in words(html(lone))
    assert list(wv.ModelReport(d, [("a", "x"), ("a", "x2")], ("a", "y")).comparisons) == [
        ("a", "x2")
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sections": ["roc"]}, "'ranking'"),
        ({"sections": []}, "sections"),
        ({"xscale": "sqrt"}, "xscale"),
        ({"palette": {"other": "red"}}, "palette"),
        ({"xvar": {f"s{i}": "x" for i in range(21)}}, "20"),
    ],
)
def test_mistakes_show_at_the_call(options, message):
    with pytest.raises(ValueError, match=message):
        wv.ModelReport(D, **{"xvar": "x", "truth_var": "y", **options})


def band_rows(d, **options):
    (table,) = tables(wv.ModelReport(d, "x", "y", sections="bands", **options)).values()
    return table.rows


def rows_in(label, x):
    """The rows that a band's range describes, read as a person would."""
    chosen = np.ones(len(x), bool)
    signs = {"≥": np.greater_equal, ">": np.greater, "≤": np.less_equal, "<": np.less}
    for sign, number in re.findall(r"([≥>≤<]) (\S+)", label):
        chosen &= signs[sign](x, float(number.replace("−", "-").replace(",", "")))
    return chosen


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("kind", ["fraud", "forest", "bayes", "margins", "points"])
def test_a_bands_range_gives_its_counts(kind, direction):
    d = scored(kind, 5000)
    rows = band_rows(d, direction=direction)
    members = np.array([rows_in(row.label, d["x"].to_numpy()) for row in rows])
    assert (members.sum(axis=0) == 1).all()
    assert [row.cells[0].value for row in rows] == [f"{n:,}" for n in members.sum(axis=1)]
    assert [row.cells[1].value for row in rows] == [f"{d['y'][own].sum():,}" for own in members]
    assert f"{direction[:-2]}est scores first" in rows[0].group
    assert len(rows) >= (3 if kind == "bayes" else 7)


@settings(max_examples=25)
@given(st.integers(6, 150), st.integers(0, 100), st.sampled_from([None, "w"]))
def test_no_band_singles_out_a_row(n, seed, weights):
    d = calibrated(n, seed).assign(y=np.arange(n) % 3 == 0)
    for row in band_rows(d, weights=weights):
        assert rows_in(row.label, d["x"].to_numpy()).sum() >= 5
        assert not np.isin([float(x) for x in re.findall(r"[\d.]+", row.label)], d["x"]).any()


def test_the_page_is_small_and_holds_no_rows_score():
    d = calibrated(5120).assign(y=lambda d: d["y"] & (d.index % 20 == 0), x3=lambda d: 9 * d["w"])
    page = html(wv.ModelReport(d, ["x", "x2", "x3"], "y", threshold=lambda s: s.choose()))
    assert len(page.encode()) < 1_500_000
    numbers = set(re.findall(r"\d+\.\d{6,}", re.sub(r"base64,[^\"]*", "", page)))
    assert not numbers & {f"{x:.6f}" for name in ("x", "x2", "x3") for x in d[name]}
    assert not re.search(r"\d\.\d{8}", page)


@pytest.mark.parametrize("format", ["html", "pdf"])
def test_the_same_call_writes_the_same_bytes_whatever_savefig_says(format, tmp_path):
    def saved(target):
        return wv.ModelReport(D, "x", "y", sections="calibration").save(target, format=format)

    file = io.BytesIO()
    saved(file)
    with mpl.rc_context({"savefig.bbox": "tight", "savefig.dpi": 30, "savefig.transparent": True}):
        report = saved(tmp_path / "r")
    assert (tmp_path / "r").read_bytes() == file.getvalue()
    with pytest.raises(ValueError, match="html, pdf"):
        report.save(tmp_path / "r.png")


@pytest.mark.parametrize(
    "frame",
    [
        {"x": [1, 2, 3, 4], "y": [0, 1, 0, 1], "g": [*"abab"]},
        {"x": [0.5] * 12, "y": [0, 1] * 6, "g": [*"aab"] * 4},
        {"x": [-np.inf, 0, 1, np.inf] * 6, "y": [0, 1, 1] * 8, "g": ["a"] * 23 + ["b"]},
        {"x": pd.Categorical([*"ABC"] * 8, ordered=True), "y": [0, 1] * 12, "g": ["a"] * 24},
    ],
    ids=["tiny", "constant", "infinite", "grades"],
)
def test_awkward_scores_are_reported(frame):
    report = wv.ModelReport(frame, "x", "y", by="g", threshold=list(frame["x"])[1])
    text = words(html(report).split('class="explorer')[0])
    assert "against y = 1" in text
    assert not re.search(r"\b(nan|undefined|None)\b", text)


def test_additions_follow_in_order_as_they_were_when_added():
    report = wv.ModelReport(D, "x", "y", sections="segments")
    frame = pd.DataFrame({"year": [2024, 2025], "loss": [12345.678, np.nan]}, index=["p", "q"])
    report.add("One\nline.\n\n<b>Two</b>").add(frame, "Losses", caption="By year")
    report.add(wv.KSPlot(D, "x", "y"), caption="Mine").add(pl.DataFrame({"a": [0.123456, None]}))
    frame.loc["p", "year"] = 0
    page = html(report)
    assert words(page).endswith(
        "Notes One line. <b>Two</b> Losses By year year loss p 2024 12345.68 q 2025 – "
        "Mine a 0.1235 –"
    )
    assert page.count("<img") == page.count("<source") == 1
    assert plt.get_fignums() == []


def test_what_cannot_be_added_is_refused():
    report = wv.ModelReport(D, "x", "y")
    with pytest.raises(TypeError, match="text, a Plot or a frame"):
        report.add(3)
    with pytest.raises(TypeError, match="one item"):
        report.add("text", D)
    with pytest.raises(ValueError, match="1,000 rows"):
        report.add(pd.concat([D, D]))


def test_a_notebook_gets_the_page_in_a_sealed_frame():
    report = wv.ModelReport(D, "x", "y", sections="segments")
    sealed = re.search(r'sandbox="allow-scripts" srcdoc="([^"]*)"', report._repr_html_())
    assert unescape(sealed[1]) == html(report)


def test_a_figure_keeps_its_small_print_and_states_no_number(monkeypatch):
    plots, labs = [], wv.Plot.labs
    monkeypatch.setattr(wv.Plot, "labs", lambda plot, **texts: plots.append(labs(plot, **texts)))
    frame = {"x": [*range(39), float("inf")], "y": [0, 1, 0, 0] * 5 + [1, 0, 1, 1] * 5}
    wv.ModelReport(frame, "x", "y", sections="threshold").save(io.BytesIO())
    texts = " ".join(text.get_text() for text in plots[0].figure.findobj(mpl.text.Text))
    assert "1 row" in texts
    assert "AUC" not in texts


def test_small_thresholds_and_intervals_have_no_exponent():
    d = scored("fraud", 5000).assign(x=lambda d: d["x"] / 100)
    report = wv.ModelReport(d, "x", "y", threshold=6.9e-5, sections=["threshold", "bands"])
    assert report.findings["Threshold"][0].startswith("x ≥ 0.000069 ")
    assert not re.search(r"\de[-−]\d", str(tables(report)))
