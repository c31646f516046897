import numpy as np
import pytest

import wvplots_py as wv
from tests.support import calibrated


def test_a_paired_auc_of_many_blocks_has_delongs_variance():
    d = calibrated(250_000)
    d["tied"] = (d["x"] + np.random.default_rng(1).normal(0, 0.2, len(d))).round(3)
    scores, others = d[["x", "tied"]], len(d) - d.groupby("y")["y"].transform("size")
    placements = (scores.rank() - scores.groupby(d["y"]).rank()).div(others, axis=0)
    gaps = (placements["x"] - placements["tied"]).groupby(d["y"])
    found = wv.compare_auc(d, "x", "tied", "y")
    assert found.z == pytest.approx(found.difference / np.sqrt((gaps.var() / gaps.size()).sum()))
