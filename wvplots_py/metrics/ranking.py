"""TEMPORARY"""

from wvplots_py.counts.sample import Sample
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.estimates import estimate
from wvplots_py.metrics.partial_auc import partial_auc_estimate as partial_auc_estimate


def lift_estimate(sample: Sample, fraction: float) -> Estimate:
    return estimate(sample, "top_decile_lift")
