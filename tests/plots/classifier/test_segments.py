"""SegmentPlot: its numbers, and where groups and dates put them."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.dates import date2num
from numpy.testing import assert_allclose
from sklearn.metrics import accuracy_score, mean_absolute_error, recall_score, roc_auc_score

import wvplots_py as wv
from tests.support import (
    artists,
    bar_heights,
    calibrated,
    drawn_texts,
    layout_faults,
    table_of,
    words,
)
from wvplots_py.metrics import registry

MONTHS = pd.PeriodIndex(["2024-01", "2024-02", "2024-03", "2024-07", "2025-01"], freq="M")
D = calibrated(600).assign(month=MONTHS[np.arange(600) % 7 % 5])


def aucs(frame, by, score="x"):
    return [roc_auc_score(part["y"], part[score]) for _, part in frame.groupby(by)]


def test_data_is_the_table_of_metrics():
    options = {"by": "g", "metrics": ["ks", "psi", "tp"], "baseline": "west", "threshold": 0.4}
    plot = wv.SegmentPlot(D, ["x", "x2"], "y", **options)
    pd.testing.assert_frame_equal(plot.data, wv.metrics_table(D, ["x", "x2"], "y", **options))
    for row in plot.data.itertuples():
        assert plot.stats["models"][row.model]["segments"][row.segment][row.metric] == row.estimate
    assert [panel.get_title() for panel in plot.axes] == ["KS", "PSI against west", "TP"]
    assert table_of(plot)["x"] == {"Median AUC": f"{np.median(aucs(D, 'g')):.3f}"}


def test_several_scores_keep_to_their_lanes_with_their_numbers():
    plot = wv.SegmentPlot(D, ["x", "x2"], "y", by="g")
    first, second = (dots.get_xydata() for dots in artists(plot, "estimates"))
    assert_allclose([first[:, 0], second[:, 0]], [aucs(D, "g"), aucs(D, "g", "x2")])
    assert_allclose((first[:, 1] + second[:, 1]) / 2, range(3), atol=1e-12)
    written = {
        text.xy[1]: text.get_text()
        for text in drawn_texts(plot.figure)
        if text.get_gid() == "numbers"
    }
    assert all(written[y].startswith(f"{x:.3f} (") for x, y in [*first, *second])


def test_without_segments_the_rows_are_the_sweeps():
    parts = {"train": D[:400], "test": D[400:]}
    sweeps = {name: wv.threshold_sweep(part, "x", "y") for name, part in parts.items()}
    plot = wv.SegmentPlot(sweeps, metrics=["auc", "psi"])
    names = [label.get_text().split() for label in plot.axes[0].get_yticklabels()]
    assert names == [["train"], ["test"]]
    assert [text.get_text() for text in artists(plot, "sizes")] == ["400", "200"]
    assert plot.stats["auc"] == pytest.approx(
        [roc_auc_score(d["y"], d["x"]) for d in parts.values()]
    )
    assert plot.stats["psi"][0] == 0 < plot.stats["psi"][1]


@pytest.mark.parametrize(
    "stored",
    [
        lambda month: month,
        lambda month: month.dt.start_time,
        lambda month: month.dt.start_time.dt.date,
        lambda month: month.dt.start_time.dt.tz_localize("Asia/Tokyo"),
        lambda month: month.astype(str),
        lambda month: month.dt.start_time.dt.strftime("%Y-%m-%d"),
        lambda month: pd.Categorical(month, MONTHS[::-1]),
    ],
)
def test_dates_however_stored_lie_on_a_date_axis(stored):
    plot = wv.SegmentPlot(D.assign(month=stored(D["month"])), "x", "y", by="month")
    days = date2num(MONTHS.start_time)
    points = artists(plot, "estimates")[0].get_xydata()
    assert_allclose(points[[0, 1, 2, 4, 6]].T, [days, aucs(D, "month")])
    assert np.isnan(points[[3, 5], 1]).all()
    assert bar_heights(artists(plot, "sizes")[0]) == D.groupby("month").size().tolist()
    corners = np.concatenate([path.vertices for path in artists(plot, "band")[0].get_paths()])
    for day, own in zip(days, plot.data.sort_values("segment").itertuples(), strict=True):
        assert set(corners[corners[:, 0] == day, 1]) == {own.low, own.high}


@pytest.mark.parametrize("step", ["s", "17min", "h", "D", "9D", "MS", "QS", "7YS"])
def test_the_dates_fit_any_span_and_size(step):
    times = pd.date_range("2024-01-01 08:00", periods=5, freq=step)
    plot = wv.SegmentPlot(D.assign(when=times[np.arange(600) % 5]), "x", "y", by="when")
    for size in ((7, 4), (3.3, 3)):
        plot.figure.set_size_inches(size)
        assert layout_faults(plot.figure) == []
        low, high = plot.axes[-1].get_xlim()
        assert sum(low <= tick <= high for tick in plot.axes[-1].get_xticks()) >= 2


@pytest.mark.parametrize("by", ["month", "g"])
def test_a_segment_with_one_class_is_named_and_has_no_auc(by):
    label = D[by].sort_values().unique()[1]
    frame = D.assign(y=D["y"] & (D[by] != label))
    plot = wv.SegmentPlot(frame, "x", "y", by=by, metrics=["auc", "fraction"], threshold=0.5)
    own = plot.stats["segments"][label]
    assert np.isnan(own["auc"])
    assert own["fraction"] == pytest.approx((D["x"][D[by] == label] >= 0.5).mean())
    assert f"no AUC: '{label}'" in words(plot)
    assert layout_faults(plot.figure) == []


def test_many_dates_get_a_running_mean_by_rows():
    frame = calibrated(6000)
    frame["day"] = pd.date_range("2024-01-01", periods=90)[
        (90 * (frame["w"] - 0.2) / 2.8).astype(int)
    ]
    plot = wv.SegmentPlot(frame, "x", "y", by="day")
    sizes = frame.groupby("day").size()
    expected = (sizes * aucs(frame, "day")).rolling(7, center=True).sum()
    expected = (expected / sizes.rolling(7, center=True).sum()).dropna()
    found = artists(plot, "running mean")[0].get_xydata()[3:-3].T
    assert_allclose(found, [date2num(expected.index), expected])


@pytest.mark.parametrize(
    ("step", "count"), [("MS", 24), ("MS", 100), ("QS", 20), ("B", 30), ("h", 90)]
)
@pytest.mark.parametrize("absent", [1, 6])
def test_nothing_is_drawn_across_absent_periods(step, count, absent):
    times = pd.date_range("2015-01-01", periods=count, freq=step)
    kept = times.delete(range(9, 9 + absent))
    frame = calibrated(3000).assign(when=kept[np.arange(3000) % len(kept)])
    plot = wv.SegmentPlot(frame, "x", "y", by="when")
    before, after = date2num(kept[8:10])
    spans = [path.get_extents().intervalx for path in artists(plot, "band")[0].get_paths()]
    assert_allclose(spans, [[date2num(kept[0]), before], [after, date2num(kept[-1])]], rtol=1e-12)
    (curve,) = artists(plot, "running mean") or artists(plot, "estimates")
    assert np.isfinite(curve.get_ydata()[8:11]).tolist() == [True, False, True]


def test_a_thousand_groups_are_ranked_and_more_are_refused():
    frame = calibrated(12_000).assign(shop=np.arange(12_000) % 1000)
    plot = wv.SegmentPlot(frame, "x", "y", by="shop")
    x, y = artists(plot, "estimates")[0].get_xydata().T
    assert_allclose(np.sort(x), np.sort(plot.data["estimate"]))
    assert (np.diff(x[y.argsort()][: np.isfinite(x).sum()]) <= 0).all()
    assert layout_faults(plot.figure) == []
    with pytest.raises(ValueError, match="1,000"):
        wv.SegmentPlot(frame.assign(shop=np.arange(12_000) % 1001), "x", "y", by="shop")


def test_a_lazy_frame_gives_the_same_trend():
    frame = D.assign(month=D["month"].dt.start_time)
    eager, lazy = (
        wv.SegmentPlot(d, "x", "y", by="month", metrics=["auc", "psi"])
        for d in (frame, pl.from_pandas(frame).lazy())
    )
    pd.testing.assert_frame_equal(eager.data, lazy.data)


def test_a_metric_that_one_score_lacks_is_left_blank():
    plot = wv.SegmentPlot(D, ["x", "w"], "y", by="month", metrics="brier")
    assert plot.data.groupby("model")["estimate"].count().to_dict() == {"w": 0, "x": 5}
    assert layout_faults(plot.figure) == []


def written(plot, gid):
    """The texts of a kind that are drawn, with their boxes."""
    boxes = drawn_texts(plot.figure)
    return {text: box for text, box in boxes.items() if text.get_gid() == gid}


def test_the_numbers_stand_beside_the_panel_and_lose_their_intervals_first():
    plot = wv.SegmentPlot(D, "x", "y", by="g", metrics=["auc", "brier"])
    for width, has_intervals in ((8, True), (3.6, False), (8, True)):
        plot.figure.set_size_inches(width, 3)
        numbers = written(plot, "numbers")
        assert ["(" in text.get_text() for text in numbers] == [has_intervals] * 6
        assert all(box.x0 > text.axes.bbox.x1 for text, box in numbers.items())
        assert layout_faults(plot.figure) == []


@pytest.mark.parametrize("by", ["tenure", ["g", "k", "plan"]])
def test_many_small_segments_are_all_named_and_none_makes_the_headline(by):
    frame = calibrated(600).assign(tenure=np.arange(600) % 72)
    frame["plan"] = np.array(["Month to month", "One year", "Two years"])[np.arange(600) % 3]
    plot = wv.SegmentPlot(frame, "x", "y", by=by)
    assert layout_faults(plot.figure) == []
    labels = [label.get_text() for label in plot.axes[0].get_yticklabels()]
    assert labels == [str(label) for label in plot.stats["segments"]]
    assert f"Median AUC = {plot.data['estimate'].median():.3f}" in words(plot)
    assert words(plot).count("AUC =") == 1


def test_an_estimate_with_no_interval_is_hollow():
    frame = D.assign(y=D["y"].where(D["g"] != "north", D.index == D["g"].eq("north").idxmax()))
    plot = wv.SegmentPlot(frame, "x", "y", by="g")
    assert_allclose(artists(plot, "no interval")[0].get_xydata(), [[aucs(frame, "g")[1], 1]])
    assert "Hollow" in words(plot)


def test_each_threshold_has_its_own_panels():
    plot = wv.SegmentPlot(D, "x", "y", by="g", metrics="sensitivity", threshold=[0.3, 0.6])
    for index, cutoff in enumerate([0.3, 0.6]):
        expected = [recall_score(part["y"], part["x"] >= cutoff) for _, part in D.groupby("g")]
        assert_allclose(artists(plot, "estimates")[index].get_xdata(), expected)
        assert plot.axes[index].get_title() == f"Sensitivity at ≥ {cutoff}"
        assert plot.stats["segments"]["east"]["sensitivity"][index] == pytest.approx(expected[0])


def test_annotate_gives_the_median_at_each_threshold():
    plot = wv.SegmentPlot(D, "x", "y", by="g", threshold=[0.3, 0.6], annotate="recall")
    recalls = [recall_score(part["y"], part["x"] >= 0.6) for _, part in D.groupby("g")]
    assert f"median recall at ≥ 0.6 = {np.median(recalls):.1%}" in words(plot)


def test_amounts_have_no_metric_at_a_threshold():
    with pytest.raises(ValueError, match="No metric of amounts"):
        wv.SegmentPlot(D, "x", "x2", by="g", threshold=0.5)


def test_every_metric_of_the_registry_is_drawn():
    names = list(registry.metrics())
    plot = wv.SegmentPlot(D, "x", "y", by="g", metrics=names, cost_fp=1, cost_fn=3)
    drawn = [dots.get_xdata() for dots in artists(plot, "estimates")]
    assert_allclose(np.transpose(drawn).ravel(), plot.data["estimate"])
    assert len(drawn) == len(names)


@pytest.mark.parametrize("form", ["scores", "labels"])
def test_several_classes_by_segment_and_by_class(form):
    rng = np.random.default_rng(0)
    chances = rng.dirichlet([1, 1, 1], 600)
    truth, called = rng.multinomial(1, chances).argmax(axis=1), chances.argmax(axis=1)
    call = {"xvar": chances if form == "scores" else called, "outcome": "classes"}
    plot = wv.SegmentPlot(truth_var=truth, by=D["g"], **call)
    expected = [
        accuracy_score(truth[rows], called[rows]) for rows in D.groupby("g").indices.values()
    ]
    assert_allclose(artists(plot, "estimates")[-1].get_xdata(), expected)
    plot = wv.SegmentPlot(truth_var=truth, metrics="recall", **call)
    (dots,) = artists(plot, "estimates")
    assert_allclose(dots.get_xydata().T, [recall_score(truth, called, average=None), range(3)])


@pytest.mark.parametrize("shift", [0, -5])
def test_amounts_by_segment(shift):
    frame = D.assign(x=D["x"] + shift, y=D["x2"] + shift)
    plot = wv.SegmentPlot(frame, "x", "y", by="g", metrics="mae", weights="w")
    parts = [part for _, part in frame.groupby("g")]
    expected = [mean_absolute_error(one["y"], one["x"], sample_weight=one["w"]) for one in parts]
    assert_allclose(artists(plot, "estimates")[0].get_xdata(), expected)


def test_a_segments_name_is_not_read_as_maths():
    frame = D.assign(g=D["g"].replace("east", "$0_$5"))
    plot = wv.SegmentPlot(frame, "x", "y", by="g", threshold=[0.3, 0.6])
    assert "$0_$5" in [text.get_text() for text in drawn_texts(plot.figure)]


def test_labels_with_a_positive_class_have_rates_and_no_auc():
    frame = D.assign(y=np.where(D["y"], "oak", "elm"), x=np.where(D["x"] > 0.4, "oak", "elm"))
    plot = wv.SegmentPlot(frame, "x", "y", "oak", by="g")
    expected = [accuracy_score(part["y"], part["x"]) for _, part in frame.groupby("g")]
    assert_allclose(artists(plot, "estimates")[0].get_xdata(), expected)
    assert f"Median accuracy = {np.median(expected):.1%}" in words(plot)
    assert "AUC" not in words(plot)


@pytest.mark.parametrize("by", ["g", "month"])
def test_four_metrics_fit_a_journals_column(by):
    plot = wv.SegmentPlot(D, "x", "y", by=by, threshold=0.3, figsize=(3.3, 3))
    assert layout_faults(plot.figure) == []
