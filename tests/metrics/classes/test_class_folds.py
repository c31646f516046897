"""A model of several classes, judged over folds."""

import numpy as np
import pytest

import wvplots_py as wv


@pytest.mark.parametrize(("count", "words"), [(3, "macro AUC are means over"), (150, "pool the")])
def test_the_macro_auc_is_that_of_the_classes_rows_and_says_if_folds_are_pooled(count, words):
    truth = np.arange(300) // 100
    scores = np.random.default_rng(0).normal(np.eye(3)[truth])
    call = {"xvar": scores, "truth_var": truth, "folds": np.arange(300) % count}
    whole = wv.metrics_table(**call, metrics="macro_auc")
    each = wv.metrics_table(**call, metrics="auc")
    assert whole["estimate"].item() == pytest.approx(each["estimate"].mean())
    assert words in whole.attrs["methods"]


@pytest.mark.parametrize("paired", [False, True])
def test_a_segments_folds_give_what_its_rows_give_alone(paired):
    rng = np.random.default_rng(0)
    truth, folds, is_in = np.arange(360) % 3, rng.integers(0, 3, 360), rng.random(360) < 0.5
    models = {name: rng.normal(np.eye(3)[truth]) for name in "ab"}
    table = wv.compare_metrics if paired else wv.metrics_table
    names = ["macro_auc", "hand_till_auc", "micro_auc", "recall"]
    within = table(xvar=models, truth_var=truth, folds=folds, by=is_in, metrics=names)
    own = {name: scores[is_in] for name, scores in models.items()}
    alone = table(xvar=own, truth_var=truth[is_in], folds=folds[is_in], metrics=names)
    limits = ["low", "high"]
    assert within.loc[within["segment"].eq(True), limits].to_numpy() == pytest.approx(
        alone[limits].to_numpy()
    )
