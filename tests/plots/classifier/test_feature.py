"""FeaturePlot: its bins, their numbers, and where they are drawn."""

import matplotlib.dates
import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binomtest

import wvplots_py as wv
from tests.support import artists, bar_heights, calibrated, layout_faults, line, words

D = calibrated(600).assign(
    age=lambda d: np.where(d.index % 10 == 0, np.nan, d.index * 37 % 71),
    cost=lambda d: d["x"] * d["w"] * d["y"],
    day=pd.date_range("2023-01-01", periods=600),
)


def means(groups, column, weights=None):
    return [np.average(d[column], weights=weights and d[weights]) for _, d in groups]


def tick_labels(panel):
    panel.figure.draw_without_rendering()
    return [label.get_text() for label in panel.get_xticklabels()]


@pytest.mark.parametrize(("truth", "weights"), [("y", None), ("y", "w"), ("cost", "w")])
def test_each_bin_is_drawn_at_its_means(truth, weights):
    plot = wv.FeaturePlot(D, "x", truth, feature="age", bins=[20, 50], weights=weights)
    groups = D.groupby(np.where(D["age"].isna(), 3, np.searchsorted([20, 50], D["age"])))
    x, observed, predicted = (means(groups, name, weights) for name in ("age", truth, "x"))
    table = plot.data
    assert_allclose(table[["feature", "observed", "predicted"]].T, [x, observed, predicted])
    assert table["n"].tolist() == groups.size().tolist()
    assert plot.stats["n_missing"] == 0

    across, up = line(plot, "observed")
    assert_allclose([across[:3], up[:3]], [x[:3], observed[:3]])
    assert_allclose(line(plot, "predicted"), [x[:3], predicted[:3]])
    assert_allclose(line(plot, "predicted", 1).ravel(), [across[3], predicted[3]])
    ends = np.array(artists(plot, "intervals")[0].get_segments())
    assert_allclose(ends[..., 1], table[["low", "high"]])
    assert tick_labels(plot.axes[0])[-1] == "Missing"
    assert plot.axes[0].get_xticks()[-1] == across[3] > D["age"].max()
    masses = D[weights] if weights else D["x"] * 0 + 1
    bars = bar_heights(artists(plot, "bars")[0])
    assert (sum(bars), bars[-1]) == pytest.approx((masses.sum(), masses[D["age"].isna()].sum()))


def test_a_rate_has_wilsons_interval():
    table = wv.FeaturePlot(D, "x", "y", feature="g", level=0.9).data
    for row in table.itertuples():
        own = D.loc[D["g"] == row.feature, "y"]
        expected = binomtest(own.sum(), len(own)).proportion_ci(0.9, "wilson")
        assert (row.low, row.high) == pytest.approx(expected)


def test_equal_bins_never_split_a_tie_and_few_values_keep_their_own():
    table = wv.FeaturePlot(D, "x", "y", feature=["age", "k"], bins=5).data
    ages = table[table["variable"] == "age"].dropna()
    assert ages["n"].to_numpy() == pytest.approx(108, abs=8)
    assert (ages["bin_high"].to_numpy()[:-1] < ages["bin_low"].to_numpy()[1:]).all()
    assert table.loc[table["variable"] == "k", "feature"].tolist() == [1, 2, 3]


@pytest.mark.parametrize("store", [pd.Series, pl.Series, pd.Categorical])
def test_categories_are_not_binned_or_joined(store):
    regions = store([None if i % 7 == 0 else f"region {i % 14}" for i in range(600)])
    plot = wv.FeaturePlot(D, "x", "y", feature=regions, bins=2)
    assert plot.data["feature"].fillna("").tolist() == [
        *(f"region {i}" for i in range(14) if i % 7),
        "",
    ]
    assert [curve.get_linestyle() for curve in artists(plot, "predicted")] == ["None"]
    assert tick_labels(plot.axes[0])[-1] == "Missing"


@pytest.mark.parametrize(
    "store",
    [
        lambda days: days,
        lambda days: days.dt.tz_localize("Asia/Tokyo"),
        lambda days: days.dt.date,
        lambda days: days.dt.to_period("D"),
        lambda days: days.dt.strftime("%d %b %Y"),
        lambda days: days.astype("timestamp[s][pyarrow]"),
        lambda days: pl.from_pandas(days).cast(pl.Date),
    ],
)
def test_dates_are_binned_however_they_are_stored(store):
    plot = wv.FeaturePlot(D, "x", "y", feature=store(D["day"]), bins=2)
    expected = [D["day"][:300].mean(), D["day"][300:].mean()]
    assert plot.data["feature"].tolist() == expected
    assert_allclose(line(plot, "observed")[0], matplotlib.dates.date2num(expected))


def test_times_from_a_csv_file_are_binned():
    times = (D["day"] + pd.Timedelta("90min")).astype(str)
    table = wv.FeaturePlot(D, "x", "y", feature=times, bins=2).data
    assert table["bin_low"][1] == pd.Timestamp(times[300])


def test_a_point_with_no_interval_is_hollow():
    plot = wv.FeaturePlot(D.assign(cost=D["cost"] * (D["k"] > 1)), "x", "cost", feature="k")
    assert_allclose(line(plot, "no interval").ravel(), [1, 0])
    assert words(plot).count("no interval") == 1


def test_numbers_as_text_and_infinite_ratios_are_binned():
    ratios = D["x2"].mask(D.index == 0, np.inf)
    table = wv.FeaturePlot(D, "x", "y", feature=ratios.astype(str), bins=4).data
    assert table["n"].tolist() == [150] * 4
    assert np.isfinite(table["feature"]).all()


def test_models_share_the_observed_points_and_segments_the_bins():
    plot = wv.FeaturePlot(D, ["x", "x2"], "cost", feature="w", by="g", bins=[1, 2])
    assert (len(artists(plot, "observed")), len(artists(plot, "predicted"))) == (3, 6)
    west = D[D["g"] == "west"]
    groups = west.groupby(np.searchsorted([1, 2], west["w"]))
    assert_allclose(line(plot, "predicted", 5)[1], means(groups, "x2"))
    assert_allclose(line(plot, "observed", 2)[1], means(groups, "cost"))
    assert sum(bar_heights(artists(plot, "bars")[2])) == pytest.approx(len(west), abs=2)


def test_counts_clusters_and_direction():
    def table(frame, **options):
        found = wv.FeaturePlot(frame, "x", "y", feature="age", bins=4, **options).data
        return found[["feature", "n", "observed", "low", "high", "predicted"]]

    repeated = D.loc[D.index.repeat(D["k"])].reset_index()
    assert_allclose(table(D, counts="k"), table(repeated))
    assert_allclose(table(D.assign(x=1 - D["x"]), direction="lower"), table(D))
    assert (table(repeated, cluster="index")["high"] > table(repeated)["high"]).all()


def test_a_prevalence_reweights_the_classes():
    table = wv.FeaturePlot(D, "x", "y", feature="g", prevalence=0.1).data
    share = D["y"].mean()
    groups = D.assign(w=np.where(D["y"], 0.1 / share, 0.9 / (1 - share))).groupby("g")
    expected = [means(groups, name, "w") for name in ("y", "x")]
    assert_allclose(table[["observed", "predicted"]].T, expected)


def test_threads_give_the_same_numbers(monkeypatch):
    expected = wv.FeaturePlot(D, ["x", "x2"], "cost", feature="age", by="g")
    monkeypatch.setattr("wvplots_py.arrays._WORTH_THREADS", 0)
    found = wv.FeaturePlot(D, ["x", "x2"], "cost", feature="age", by="g")
    assert found.stats == expected.stats
    pd.testing.assert_frame_equal(found.data, expected.data)


def test_many_segments_get_a_panel_each_and_many_categories_their_names():
    plot = wv.FeaturePlot(D, "x", "y", feature="age", by=np.arange(600) % 6, figsize=(3.3, 3))
    assert len(plot.axes) == 6
    assert layout_faults(plot.figure) == []
    states = wv.FeaturePlot(D, "x", "y", feature=[f"state {i % 50}" for i in range(600)])
    assert len(tick_labels(states.axes[0])) == 50


def test_weights_are_named_and_a_journals_column_is_enough():
    plot = wv.FeaturePlot(D, "x", "cost", feature="age", weights="w", figsize=(3.3, 3))
    assert "weighted by w" in " ".join(words(plot).split())
    assert layout_faults(plot.figure) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"feature": None}, "needs the column"),
        ({"feature": "agee"}, "Did you mean 'age'"),
        ({"feature": D["x"] * np.nan}, "has no value"),
        ({"feature": "id " + D.index.astype(str)}, "limit for categories"),
        ({"feature": "day", "bins": [1, 2]}, "holds dates"),
        ({"bins": [2, 1]}, "increasing edges"),
        ({"xvar": "w"}, "needs probabilities"),
        ({"truth_var": "cost", "direction": "lower"}, "needs predicted amounts"),
        ({"frame": pl.from_pandas(D).lazy()}, "needs the rows themselves"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        wv.FeaturePlot(**{"frame": D, "xvar": "x", "truth_var": "y", "feature": "age"} | options)


def test_the_strip_under_categories_has_the_rows_of_every_segment():
    frame = D.assign(kind=np.where(D.index % 5 == 0, "rare", "usual"), half=D.index % 2)
    plot = wv.FeaturePlot(frame, "x", "y", feature="kind", by="half")
    assert bar_heights(artists(plot, "bars")[0]) == [120, 0, 480]


def test_the_gini_that_is_stated_is_in_stats():
    rng = np.random.default_rng(0)
    expected = rng.lognormal(size=500)
    frame = {"e": expected, "cost": rng.exponential(expected), "age": rng.uniform(18, 90, 500)}
    stats = wv.FeaturePlot(frame, "e", "cost", feature="age").stats
    (row,) = wv.metrics_table(frame, "e", "cost", metrics="relative_gini").itertuples()
    found = [stats[f"relative_gini{end}"] for end in ("", "_low", "_high")]
    assert found == [row.estimate, row.low, row.high]
