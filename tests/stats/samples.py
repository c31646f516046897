"""Sweeps of any design, made from arrays."""

import numpy as np
import pandas as pd

from wvplots_py.stats.prevalence import at_prevalence
from wvplots_py.stats.sorting import tally_groups
from wvplots_py.stats.sweep import Sweep


def make(
    d,
    x="x",
    y="y",
    *,
    weights=None,
    counts=None,
    cluster=None,
    folds=None,
    prevalence=None,
    direction="higher",
):
    def one(d):
        negative, positive = tally_groups(
            d[x].to_numpy(),
            d[y].to_numpy().astype(np.int8),
            2,
            weights=weights and d[weights].to_numpy(float),
            counts=counts and d[counts].to_numpy(),
            clusters=cluster and d["_c"].to_numpy(),
            keep_rows=True,
        )
        return positive, negative, direction

    if cluster:
        d = d.assign(_c=pd.factorize(d[cluster])[0])
    parts = {k: Sweep(*one(p)) for k, p in d.groupby(folds)} if folds else {}
    s = Sweep(*one(d), folds=parts)
    return at_prevalence(s, prevalence) if prevalence else s
