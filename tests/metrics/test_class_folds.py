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
