"""Whether a sample has what a metric needs."""

from typing import Any

from wvplots_py.counts.sample import Sample
from wvplots_py.inference.probabilities import require_probabilities
from wvplots_py.metrics.metric import Metric


def require_needs(sample: Any, metric: Metric) -> Metric:
    """`metric`, unless a sample of two classes lacks the probabilities or the costs for it."""
    if isinstance(sample, Sample):
        if "probabilities" in metric.needs:
            require_probabilities(sample, f"The metric {metric.name!r}")
        if "costs" in metric.needs and sample.costs is None:
            raise ValueError(f"The metric {metric.name!r} needs cost_fp= and cost_fn=.")
    return metric
