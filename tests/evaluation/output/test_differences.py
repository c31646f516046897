"""`compare_metrics`, and the tables for a paper."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import wvplots_py as wv
from tests.evaluation.test_deciding import DESIGNS, D
from wvplots_py.metrics import registry

EVERY = [name for name in registry.metrics() if name != "psi"]
PRICED = {"threshold": 0.4, "cost_fp": 1, "cost_fn": "amount"}


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
@pytest.mark.parametrize("between", ["model", "segment"])
def test_any_metrics_difference_is_that_of_the_table(design, between):
    scores, more = (["x", "x2"], {}) if between == "model" else ("x", {"baseline": "north"})
    options = {"metrics": EVERY, "by": "g", **PRICED, **design}
    table = wv.metrics_table(D, scores, "y", **options)
    values = table.set_index(["model", "segment", "metric"])["estimate"]
    found = wv.compare_metrics(D, scores, "y", **options, **more)
    assert set(found["versus"]) == {"x" if between == "model" else "north"}
    assert len(found) == len(EVERY) * (3 if between == "model" else 2)
    for row in found.itertuples():
        other = (row.versus, row.segment) if between == "model" else (row.model, row.versus)
        expected = values[row.model, row.segment, row.metric] - values[*other, row.metric]
        assert row.difference == pytest.approx(expected)
    tested = found.dropna(subset="p").query("low < high")
    assert len(tested) > 0.7 * len(found)
    assert tested["difference"].between(tested["low"], tested["high"]).all()
    assert ((tested["p"] < 0.05) == (tested["low"] * tested["high"] > 0)).all()


def test_the_columns_and_holms_correction():
    found = wv.compare_metrics(D, ["x2", "x", "fee"], "y", metrics=["auc", "recall"], threshold=0.5)
    assert " ".join(found) == "model segment versus metric difference low high p p_holm method"
    p = np.sort(found["p"])
    expected = np.maximum.accumulate(p * [4, 3, 2, 1]).clip(max=1)
    np.testing.assert_allclose(np.sort(found["p_holm"]), expected)


def test_scores_are_paired_row_by_row():
    found = wv.compare_metrics(D, ["x", "x2"], "y", metrics=["brier", "auc"])
    test = stats.ttest_rel((D["x2"] - D["y"]) ** 2, (D["x"] - D["y"]) ** 2)
    assert found.loc[0, ["low", "high"]].tolist() == pytest.approx(
        test.confidence_interval(), abs=2e-4
    )
    auc = wv.compare_auc(D, "x2", "x", "y")
    assert found.loc[1, ["difference", "low", "p"]].tolist() == [auc.difference, auc.low, auc.p]


def test_segments_that_share_clusters_are_not_independent():
    rng = np.random.default_rng(0)
    again = D.assign(x=(D["x"] + rng.normal(0, 0.02, len(D))).clip(0, 1), visit="second")
    d = pd.concat([D.assign(visit="first"), again]).reset_index(names="person")
    linked, apart = (
        wv.compare_metrics(d, "x", "y", by="visit", metrics="brier", cluster=cluster).iloc[0]
        for cluster in ("person", None)
    )
    assert linked["high"] - linked["low"] < (apart["high"] - apart["low"]) / 3


@pytest.mark.parametrize(("rows", "is_tested"), [(200, True), (130, False)])
def test_total_costs_are_tested_only_between_segments_of_one_size(rows, is_tested):
    d = D.assign(g=np.arange(len(D)) < rows)
    found = wv.compare_metrics(d, "x", "y", by="g", metrics=["cost", "saving", "recall"], **PRICED)
    assert found["difference"].notna().all()
    for column in ("low", "high", "p", "p_holm"):
        assert found[column].notna().tolist() == [is_tested, is_tested, True]


def test_sweeps_are_compared_as_other_rows():
    sweeps = {g: wv.threshold_sweep(rows, "x", "y") for g, rows in D.groupby("g")}
    columns = ["difference", "low", "high", "p"]
    found = wv.compare_metrics(sweeps, threshold=[0.3, 0.5])
    expected = wv.compare_metrics(D, "x", "y", by="g", threshold=[0.3, 0.5])
    pd.testing.assert_frame_equal(found[columns], expected[columns])


def test_the_unpaired_test_of_two_aucs_is_named_as_delongs():
    sweeps = [wv.threshold_sweep(rows, "x", "y") for rows in (D[:200], D[200:])]
    assert wv.compare_auc(*sweeps, interval="wald").method == "DeLong"


def test_an_engine_compares_segments_but_cannot_pair_scores():
    lazy, options = pl.from_pandas(D).lazy(), {"by": "g", "metrics": ["auc", "recall"]}
    found, expected = (wv.compare_metrics(d, "x", "y", threshold=0.5, **options) for d in (lazy, D))
    pd.testing.assert_frame_equal(found, expected)
    with pytest.raises(TypeError, match="needs the rows"):
        wv.compare_metrics(lazy, ["x", "x2"], "y")


@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        ("x", {}, "nothing to compare"),
        ("x", {"by": "g", "baseline": "south"}, "baseline must be one of"),
        (["x", "x2"], {"by": "g", "baseline": "north"}, "for one score"),
        (["x", "x2"], {"metrics": "recall"}, "needs a threshold"),
        (["x", "x2"], {"metrics": "macro_auc"}, "metrics must be one of"),
    ],
)
def test_a_comparison_that_cannot_be_made(scores, options, message):
    with pytest.raises(ValueError, match=message):
        wv.compare_metrics(D, scores, "y", **options)


def test_a_wide_table_has_each_estimate_as_text():
    options = {"metrics": ["auc", "sensitivity"], "threshold": [0.2, 0.5]}
    long, wide = (wv.metrics_table(D, ["x", "x2"], "y", wide=w, **options) for w in (False, True))
    cells = [f"{r.estimate:.3f} ({r.low:.3f}–{r.high:.3f})" for r in long.itertuples()]
    assert wide.to_dict("list") == {
        "model": ["x", "x", "x2", "x2"],
        "threshold": ["0.2", "0.5"] * 2,
        "AUC": [cells[0]] * 2 + [cells[3]] * 2,
        "Sensitivity": cells[1:3] + cells[4:],
    }
    assert wide.attrs["methods"] == long.attrs["methods"]


@pytest.mark.parametrize("function", [wv.metrics_table, wv.compare_metrics])
def test_a_wide_table_has_no_sign_that_breaks_latex(function):
    wide = function(D, ["x", "x2"], "y", metrics=EVERY, wide=True, **PRICED)
    assert len(wide.columns) == len(EVERY) + 2 + (function is wv.compare_metrics)
    assert not set(wide.to_latex(index=False)) & set("%_#$^−∞")
    written = pd.read_csv(io.StringIO(wide.to_csv(index=False)), dtype=str)
    assert written.to_dict() == wide.to_dict()


def test_the_methods_name_what_was_done():
    options = {"metrics": ["auc", "recall"], "cluster": "patient", "folds": "fold", "level": 0.9}
    table = wv.compare_metrics(
        D, ["x", "x2"], "y", threshold=lambda s: s.choose(min_specificity=0.9), **options
    )
    for phrase in (
        *("80 clusters", "AUC are means over the 4 folds", "specificity of at least 90%"),
        *("90% interval", "jackknife", "Nadeau and Bengio", "Holm"),
    ):
        assert phrase in table.attrs["methods"]
