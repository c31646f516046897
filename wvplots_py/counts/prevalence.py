"""A case-control or downsampled sample, reweighted to the population's prevalence."""

from dataclasses import replace
from typing import Any

from wvplots_py.counts.sample import Adjustment, S, as_sampled
from wvplots_py.inputs import options


def at_prevalence(sample: S, prevalence: float) -> S:
    """The sample with each class's weight scaled so that the positives' share is `prevalence`.

    The total weight stays the same. Segments and folds are scaled by the same two factors, so a
    segment with many positives in the sample also has many in the population.
    """
    prevalence = options.probability("prevalence", prevalence, 0.05)
    if not sample.has_both_classes:
        raise ValueError("prevalence= needs cases of both classes.")
    share = as_sampled(sample).prevalence
    factors = prevalence / share, (1 - prevalence) / (1 - share)

    def scaled(part: Any, fixed: bool) -> S:
        positive, negative = as_sampled(part).positive, as_sampled(part).negative
        return replace(
            part,
            positive=positive.scaled(factors[0]),
            negative=negative.scaled(factors[1]),
            segments={label: scaled(one, False) for label, one in part.segments.items()},
            folds={label: scaled(one, False) for label, one in part.folds.items()},
            _adjustment=Adjustment(positive, negative, prevalence, fixed),
        )

    return scaled(sample, True)
