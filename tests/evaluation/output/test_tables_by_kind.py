"""Both tables for several classes, predicted labels and amounts, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import wvplots_py as wv
from tests.evaluation.kinds.test_kinds import CALLED, CODES, PROBA, TREES, TRUTH
from wvplots_py.evaluation import sweeps

RNG = np.random.default_rng(1)
BLURRED = (PROBA + RNG.dirichlet([1, 1, 1], len(PROBA))) / 2
MODELS = {"sharp": PROBA, "blurred": BLURRED}
PART, WEIGHTS, COUNTS = np.arange(300) % 2, RNG.uniform(0.5, 2, 300), RNG.integers(1, 4, 300)
EXPECTED = RNG.gamma(2, 50, 300)
COST = RNG.gamma(3, EXPECTED / 3)
DESIGNS = {
    "plain": {},
    "weights": {"weights": WEIGHTS},
    "counts and clusters": {"counts": COUNTS, "cluster": np.arange(300) // 5},
}


def estimates(table, *keys):
    return {tuple(row[key] for key in keys): row["estimate"] for row in table.to_dict("records")}


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_a_table_of_classes_has_each_model_and_each_class(design):
    table = wv.metrics_table(xvar=MODELS, truth_var=TRUTH, classes=TREES, by=PART, **design)
    found = estimates(table, "model", "segment", "class", "metric")
    assert len(found) == len(table)
    for model, part in [("sharp", 0), ("blurred", 1)]:
        rows = part == PART
        y, p = TRUTH[rows], MODELS[model][rows]
        called = TREES[p.argmax(axis=1)]
        w = {"sample_weight": design.get("weights", design.get("counts", np.ones(300)))[rows]}
        expected = {
            (None, "macro_auc"): metrics.roc_auc_score(y, p, multi_class="ovr", **w),
            (None, "accuracy"): metrics.accuracy_score(y, called, **w),
            (None, "log_loss"): metrics.log_loss(y, p, **w),
            ("elm", "auc"): metrics.roc_auc_score(y == "elm", p[:, 1], **w),
            ("oak", "recall"): metrics.recall_score(y == "oak", called == "oak", **w),
            ("ash", "f1"): metrics.f1_score(y == "ash", called == "ash", **w),
        }
        assert {key: found[model, part, *key] for key in expected} == pytest.approx(expected)


def test_no_class_is_sorted_for_metrics_that_need_no_curve(monkeypatch):
    monkeypatch.delattr(sweeps, "tally_groups")
    table = wv.metrics_table(xvar=PROBA, truth_var=CODES, metrics=["accuracy", "recall"])
    assert table["estimate"].notna().all()


def test_the_class_column_keeps_none_and_whole_numbers():
    table = wv.metrics_table(xvar=PROBA, truth_var=CODES, metrics=["auc", "accuracy"])
    assert [repr(label) for label in table["class"]] == ["None", "0", "1", "2"]
    assert table["n_positive"][1:].tolist() == np.bincount(CODES).tolist()
    wide = wv.metrics_table(xvar=PROBA, truth_var=CODES, metrics=["auc", "accuracy"], wide=True)
    assert wide["class"].tolist() == ["all", "0", "1", "2"]
    assert (wide["AUC"] == "").tolist() == [True, False, False, False]


def test_thresholds_call_each_class_by_its_own_score():
    options = {"xvar": PROBA, "truth_var": CODES, "metrics": "recall", "threshold": [0.3, 0.6]}
    found = estimates(wv.metrics_table(**options), "class", "threshold")
    expected = {(k, t): (PROBA[k == CODES, k] >= t).mean() for k in range(3) for t in (0.3, 0.6)}
    assert found == pytest.approx(expected)
    assert wv.metrics_table(**options, wide=True)["threshold"].tolist() == ["0.3", "0.6"] * 3


def test_a_class_with_no_rows_or_no_column_has_its_rows_in_the_table():
    truth = np.where(TRUTH == "elm", "fir", TRUTH)
    table = wv.metrics_table(xvar=PROBA, truth_var=truth, classes=TREES, metrics="auc")
    assert table.loc[table["estimate"].isna(), "class"].tolist() == ["elm", "fir"]
    assert "'elm' has no rows" in table.attrs["methods"]
    assert "'fir' has no score" in table.attrs["methods"]


def test_predicted_labels_get_the_metrics_that_need_no_score():
    found = estimates(wv.metrics_table(xvar=CALLED, truth_var=TRUTH), "class", "metric")
    assert found[None, "kappa"] == pytest.approx(metrics.cohen_kappa_score(TRUTH, CALLED))
    assert found["elm", "precision"] == pytest.approx((TRUTH[CALLED == "elm"] == "elm").mean())
    assert not {name for _, name in found} & {"auc", "macro_auc", "log_loss"}
    for name in ("auc", "macro_auc", "log_loss"):
        with pytest.raises(ValueError, match="holds predicted labels"):
            wv.metrics_table(xvar=CALLED, truth_var=TRUTH, metrics=name)


def test_labels_with_a_positive_class_get_its_rates_and_no_auc():
    call = {"xvar": CALLED, "truth_var": TRUTH, "truth_target": "oak"}
    found = estimates(wv.metrics_table(**call), "metric")
    assert found["accuracy",] == pytest.approx(np.mean((CALLED == "oak") == (TRUTH == "oak")))
    assert ("auc",) not in found
    with pytest.raises(ValueError, match="holds predicted labels"):
        wv.metrics_table(**call, metrics="auc")


def test_the_order_of_labels_is_that_of_an_ordered_truth_or_else_of_classes():
    order = ["elm", "ash", "oak"]
    expected = metrics.cohen_kappa_score(TRUTH, CALLED, labels=order, weights="quadratic")
    for truth, classes in [(TRUTH, order), (pd.Categorical(TRUTH, order, ordered=True), TREES)]:
        for xvar in (CALLED, PROBA)[: 1 + (classes is TREES)]:
            call = {"xvar": xvar, "truth_var": truth, "classes": classes}
            table = wv.metrics_table(**call, metrics="weighted_kappa")
            assert table["estimate"].item() == pytest.approx(expected)


def test_scores_that_are_no_probabilities_lack_only_the_metrics_that_need_them():
    assert "log_loss" not in {*wv.metrics_table(xvar=2 * PROBA, truth_var=CODES)["metric"]}
    with pytest.raises(ValueError, match="summing to 1"):
        wv.metrics_table(xvar=PROBA / 2, truth_var=CODES, metrics="log_loss")
    both = {"p": PROBA, "logits": np.log(PROBA)}
    table = wv.metrics_table(xvar=both, truth_var=CODES, metrics="log_loss")
    assert table["estimate"].isna().tolist() == [False, True]


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_a_table_of_amounts(design):
    table = wv.metrics_table(xvar=EXPECTED, truth_var=COST, **design)
    w = {"sample_weight": design.get("weights", design.get("counts"))}
    found = dict(zip(table["metric"], table["estimate"], strict=True))
    assert list(found) == ["relative_gini", "observed_expected", "mae", "rmse", "r2"]
    assert found["mae"] == pytest.approx(metrics.mean_absolute_error(COST, EXPECTED, **w))
    assert found["r2"] == pytest.approx(metrics.r2_score(COST, EXPECTED, **w))


def test_a_score_that_only_ranks_amounts_has_only_the_gini():
    table = wv.metrics_table(xvar=-EXPECTED, truth_var=COST, direction="lower")
    assert table["metric"].tolist() == ["relative_gini"]


@pytest.mark.parametrize(
    "design", [*DESIGNS.values(), {"folds": np.arange(300) % 3}], ids=[*DESIGNS, "folds"]
)
@pytest.mark.parametrize(
    "call",
    [
        {"xvar": MODELS, "truth_var": CODES},
        {"xvar": {"sharp": CALLED, "blurred": TREES[BLURRED.argmax(axis=1)]}, "truth_var": TRUTH},
        {"xvar": {"sharp": EXPECTED, "blurred": EXPECTED + 100 * WEIGHTS}, "truth_var": COST},
    ],
    ids=["classes", "labels", "amounts"],
)
def test_differences_are_those_of_the_table(call, design):
    table = wv.metrics_table(**call, by=PART, **design)
    sharp, blurred = (table.loc[table["model"] == name, "estimate"].to_numpy() for name in MODELS)
    paired = wv.compare_metrics(**call, by=PART, **design)
    np.testing.assert_allclose(paired["difference"], blurred - sharp, atol=1e-12)
    alone = {**call, "xvar": call["xvar"]["sharp"]}
    apart = wv.compare_metrics(**alone, by=PART, **design)
    np.testing.assert_allclose(apart["difference"], np.diff(sharp.reshape(2, -1), axis=0)[0])
    assert pd.concat([paired, apart])["p"].notna().mean() > 0.7
