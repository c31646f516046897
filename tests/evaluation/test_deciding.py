"""Several thresholds, costs and repeated folds, against sums over the rows."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import wvplots_py as wv
from tests.support import calibrated

D = calibrated(400).assign(
    fold=np.arange(400) % 4,
    patient=np.arange(400) % 80,
    fee=lambda d: d["k"] / 2,
    amount=np.random.default_rng(1).lognormal(1, 1, 400),
)
DESIGNS = {
    "plain": {},
    "weights": {"weights": "w"},
    "counts": {"counts": "k"},
    "cluster": {"cluster": "patient"},
    "folds": {"folds": "fold"},
    "prevalence": {"prevalence": 0.2},
    "all": {
        "weights": "w",
        "counts": "k",
        "cluster": "patient",
        "folds": "fold",
        "prevalence": 0.2,
    },
}


def mass_of(design):
    """What each row counts for."""
    mass = D.assign(one=1.0)[["one", *(design[k] for k in ("weights", "counts") if k in design)]]
    mass = mass.prod(axis=1)
    if "prevalence" not in design:
        return mass
    wanted = np.where(D["y"], design["prevalence"], 1 - design["prevalence"])
    return mass * wanted * mass.sum() / mass.groupby(D["y"]).transform("sum")


def row_costs(score, threshold, fp, fn):
    fp, fn = (D[cost] if isinstance(cost, str) else cost for cost in (fp, fn))
    called = D[score] >= threshold
    return (called & ~D["y"]) * fp + (~called & D["y"]) * fn


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_each_threshold_has_its_row_for_each_score_and_segment(design):
    cuts, names = [0.6, 0.2, 0.4], ["auc", "precision", "fp"]
    table = wv.metrics_table(D, ["x", "x2"], "y", by="g", metrics=names, threshold=cuts, **design)
    assert len(table) == 2 * 3 * (1 + 2 * 3)
    assert table["threshold"].isna().equals(table["metric"] == "auc")
    for row in table.dropna(subset="threshold").itertuples():
        mass = mass_of(design)[(D["g"] == row.segment) & (D[row.model] >= row.threshold)]
        fp = mass[~D["y"]].sum()
        assert row.estimate == pytest.approx(fp if row.metric == "fp" else 1 - fp / mass.sum())


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, pl.Series])
def test_thresholds_come_in_any_sequence(kind):
    stats = wv.ROCPlot(D, "x", "y", threshold=kind([0.5, 0.25])).stats
    sweep = wv.threshold_sweep(D, "x", "y")
    assert stats["operating_points"] == [sweep.at(0.5), sweep.at(0.25)]
    assert "operating_point" not in stats


def test_only_listed_thresholds_or_costs_add_a_column():
    def has_column(**options):
        return "threshold" in wv.metrics_table(D, "x", "y", metrics="recall", **options)

    assert has_column(threshold=[0.5])
    assert has_column(cost_fp=1, cost_fn=2)
    assert not has_column(threshold=0.5)


def test_each_score_may_have_its_own_thresholds_and_rules():
    wanted = {"x": [0.5, lambda sweep: sweep.choose(top=40)], "x2": 0.3}
    table = wv.metrics_table(D, ["x", "x2"], "y", metrics="fraction", threshold=wanted)
    assert table["threshold"].tolist() == [0.5, D["x"].nlargest(40).min(), 0.3]


def test_a_rule_widens_an_interval_only_on_the_rows_that_it_was_chosen_on():
    def width(rows, threshold):
        table = wv.metrics_table(rows, "x", "y", metrics="sensitivity", threshold=threshold)
        return (table["high"] - table["low"]).item()

    def strict(sweep):
        return sweep.choose(min_specificity=0.97)

    point = strict(wv.threshold_sweep(D, "x", "y"))
    assert width(D, point) == width(D, [point]) == width(D, strict)
    assert width(D, point) > 1.3 * width(D, point.threshold)
    assert width(D[:300], point) == width(D[:300], point.threshold)
    assert wv.ROCPlot(D, "x", "y", threshold=strict).stats["operating_point"].rule == point.rule


@pytest.mark.parametrize("costs", [(1, 3), (2, "amount"), ("fee", 3), ("fee", "amount")])
@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_costs_choose_the_cheapest_threshold_of_all_rows(costs, design):
    options = {"cost_fp": costs[0], "cost_fn": costs[1], "by": "g", **design}
    table = wv.metrics_table(D, ["x", "x2"], "y", metrics=["cost", "saving"], **options)
    mass = mass_of(design)
    for row in table.itertuples():
        own = mass * (D["g"] == row.segment)
        cost, none = (own @ row_costs(row.model, at, *costs) for at in (row.threshold, np.inf))
        assert row.estimate == pytest.approx(cost if row.metric == "cost" else none - cost)
    fp, fn = (mass * row_costs("x", at, *costs) for at in (-np.inf, np.inf))
    called = D["x"].to_numpy() >= np.append(D["x"], np.inf)[:, None]
    least = (called @ fp + ~called @ fn).min()
    assert mass @ row_costs("x", table["threshold"][0], *costs) == pytest.approx(least)


def test_costs_may_be_arrays_or_belong_to_a_sweep():
    expected = wv.metrics_table(D, "x", "y", cost_fp=2, cost_fn="amount")
    assert {"cost", "saving"} < set(expected["metric"])
    arrays = {"xvar": D["x"], "truth_var": D["y"], "cost_fp": 2, "cost_fn": D["amount"].to_numpy()}
    pd.testing.assert_frame_equal(wv.metrics_table(**arrays), expected)
    pd.testing.assert_frame_equal(wv.metrics_table(wv.threshold_sweep(**arrays)), expected)


def test_a_plot_that_picks_its_positive_class_prices_that_class():
    d = D.assign(y=np.where(D["y"], "bad", "good"))
    costs = {"cost_fp": "fee", "cost_fn": "amount"}
    found = wv.DoubleDensityPlot(d, "x", "y", **costs).stats["operating_point"]
    assert found == wv.threshold_sweep(D, "x", "y", **costs).choose()


def test_a_missing_cost_leaves_its_row_out():
    d = D.assign(amount=D["amount"].where(D.index > 2))
    options = {"cost_fp": 1, "cost_fn": "amount", "metrics": "cost"}
    with pytest.warns(UserWarning, match="3 rows with a missing value in 'amount'"):
        found = wv.metrics_table(d, "x", "y", **options)
    pd.testing.assert_frame_equal(found, wv.metrics_table(D[3:], "x", "y", **options))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cost_fp": -1, "cost_fn": 1}, "finite and not negative"),
        ({"cost_fp": 1, "cost_fn": np.inf}, "finite and not negative"),
        ({"cost_fp": np.nan, "cost_fn": 1}, "finite and not negative"),
        ({"cost_fp": 1, "cost_fn": -D["amount"]}, "finite and not negative"),
        ({"cost_fp": D["fee"] * np.inf, "cost_fn": 1}, "finite and not negative"),
        ({"cost_fp": 0, "cost_fn": 0}, "both be 0"),
        ({"cost_fn": "amount"}, "together"),
        ({"metrics": "cost", "threshold": 0.5}, "needs cost_fp= and cost_fn="),
        ({"threshold": np.linspace(0, 1, 101)}, "limit is 100"),
    ],
)
def test_bad_costs_and_thresholds(options, message):
    with pytest.raises(ValueError, match=message):
        wv.metrics_table(D, "x", "y", **options)


def test_an_engine_takes_thresholds_and_plain_costs_but_no_column_of_them():
    lazy, options = pl.from_pandas(D).lazy(), {"cost_fp": 1, "cost_fn": 3, "by": "g"}
    for threshold in (None, [0.2, 0.5]):
        found, expected = (
            wv.metrics_table(d, ["x", "x2"], "y", metrics="cost", threshold=threshold, **options)
            for d in (lazy, D)
        )
        pd.testing.assert_frame_equal(found, expected)
    with pytest.raises(TypeError, match="cost_fn= needs the rows"):
        wv.metrics_table(lazy, "x", "y", cost_fp=1, cost_fn="amount")


@pytest.mark.parametrize("convert", [pd.DataFrame, lambda d: pl.from_pandas(d).lazy()])
def test_repeats_of_the_folds_are_not_new_rows(convert):
    stacked = convert(pd.concat([D.assign(repeat=i) for i in range(10)], ignore_index=True))
    options = {"metrics": ["auc", "brier", "recall"], "threshold": 0.5, "by": "g"}
    found = wv.metrics_table(stacked, "x", "y", folds=["repeat", "fold"], **options)
    once = wv.metrics_table(D, "x", "y", folds="fold", **options)
    np.testing.assert_allclose(found["estimate"], once["estimate"])
    np.testing.assert_allclose(found["high"] - found["low"], once["high"] - once["low"], rtol=0.1)
