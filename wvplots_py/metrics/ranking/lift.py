"""The lift of the best tenth of the rows."""

from math import nan

import numpy as np

from wvplots_py.counts.points import gain_at
from wvplots_py.counts.sample import Sample
from wvplots_py.counts.tally import pooled_quantiles
from wvplots_py.inference.influence import Influence
from wvplots_py.metrics.metric import Metric, wilson_of_ranking

_TOP = 0.1


def _gain(sample: Sample) -> float:
    return gain_at(sample, _TOP) if sample.has_both_classes else nan


def _influence(sample: Sample) -> list[Influence]:
    """The influence on the gain, where the cut is a quantile of these rows and may be in a tie."""
    tallies, higher = sample.tallies, sample.direction == "higher"
    (cut,) = pooled_quantiles(tallies, np.array([_TOP]), from_top=higher)
    edges = [np.array([0, t.rank(cut), t.rank(cut, "right"), len(t)]) for t in tallies]
    masses = np.sum([t.summed_masses(e) for t, e in zip(tallies, edges, strict=True)], 0)
    below, tied, above = masses / masses.sum()
    part = (_TOP - (above if higher else below)) / tied
    taken = np.array([0, part, 1] if higher else [1, part, 0])
    # A case that enters the top pushes out one at the cut, which is worth the curve's slope.
    # The stretch over which that is measured is our own tuning.
    before, gain, after = (gain_at(sample, times * _TOP) for times in (0.5, 1, 1.5))
    pushed, share = (after - before) / _TOP * (taken - _TOP), sample.prevalence
    return [
        Influence(sample.positive, edges[0], taken - gain - share * pushed),
        Influence(sample.negative, edges[1], -(1 - share) * pushed),
    ]


_GAIN = Metric(
    "top_decile_gain",
    "share found in the top 10%",
    value=_gain,
    influence=_influence,
    interval=wilson_of_ranking,
    bounds=(0, 1),
    ideal=1,
    fewest_per_fold=2,
)
METRICS = (
    _GAIN.rescaled(
        "top_decile_lift", "top-decile lift", 1 / _TOP, abbreviation="Lift", unit="ratio"
    ),
)
