"""Means of AUCs over several classes, each with a score of its own.

Hand and Till (2001), Machine Learning 45, 171-186.
"""

from collections.abc import Hashable, Iterable, Mapping
from itertools import permutations
from math import nan

import numpy as np

from wvplots_py.stats.auc import auc
from wvplots_py.stats.sample import Direction, Sample
from wvplots_py.stats.tally import Tally


def one_vs_rest_means(samples: Iterable[Sample]) -> tuple[float, float]:
    """The plain mean of the AUCs of each class against the rest, and the mean by class size.

    A class with no rows has no AUC, and is left out.
    """
    present = [sample for sample in samples if sample.has_both_classes]
    if not present:
        return nan, nan
    areas, sizes = [auc(sample) for sample in present], [s.positive.total for s in present]
    return float(np.mean(areas)), float(np.average(areas, weights=sizes))


def hand_till(
    tallies: Mapping[Hashable, Mapping[Hashable, Tally]],
    direction: Direction | Mapping[Hashable, Direction] = "higher",
) -> float:
    """The mean AUC over ordered pairs of classes, which does not depend on their sizes.

    ``tallies[a][b]`` holds the score for class ``a`` among the rows of class ``b``. Classes that
    have no score or no rows are left out.
    """
    present = [label for label, own in tallies.items() if len(own.get(label, ()))]
    directions = dict.fromkeys(present, direction) if isinstance(direction, str) else direction
    areas = [
        auc(Sample(tallies[a][a], tallies[a][b], directions[a]))
        for a, b in permutations(present, 2)
    ]
    return float(np.mean(areas)) if areas else nan
