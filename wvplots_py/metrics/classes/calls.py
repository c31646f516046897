"""The metrics that follow from a confusion matrix, and so need no scores.

Each is a function of the cells' shares. A row's influence is the derivative by its own cell's.

Cohen (1960), Educational and Psychological Measurement 20, 37-46.
Cohen (1968), Psychological Bulletin 70, 213-220.
Gorodkin (2004), Computational Biology and Chemistry 28, 367-374.
"""

from collections.abc import Callable
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, dot, ratio
from wvplots_py.counts.classes import ClassSample
from wvplots_py.inference.influence import Influence
from wvplots_py.inputs.columns import listing
from wvplots_py.metrics.classes.means import mean_over_classes
from wvplots_py.metrics.metric import Metric, on_logit_scale, students_variance, wilson

#: From the share of all rows in each cell: the metric, and its derivative by each share.
Formula = Callable[[Array], tuple[float, Array]]


def _accuracy(shares: Array) -> tuple[float, Array]:
    return float(shares.trace()), np.eye(len(shares))


def _balanced_accuracy(shares: Array) -> tuple[float, Array]:
    """The mean recall of the classes that have rows."""
    true = shares.sum(axis=1)
    count, divisor = np.count_nonzero(true), np.where(true > 0, true, np.inf)
    recall = shares.diagonal() / divisor
    slopes = (np.eye(len(shares)) - recall[:, None]) / divisor[:, None]
    return float(recall.sum() / count), slopes / count


def _macro_f1(shares: Array) -> tuple[float, Array]:
    """The mean F1 of the classes that have rows or are called."""
    both = shares.sum(axis=0) + shares.sum(axis=1)
    count, divisor = np.count_nonzero(both), np.where(both > 0, both, np.inf)
    f1 = 2 * shares.diagonal() / divisor
    slopes = np.diag(2 / divisor) - np.add.outer(f1 / divisor, f1 / divisor)
    return float(f1.sum() / count), slopes / count


def _kappa(shares: Array, *, quadratic: bool = False) -> tuple[float, Array]:
    """One minus the disagreement, as a share of what chance would give."""
    places = np.arange(len(shares))
    penalty = np.subtract.outer(places, places) ** 2 if quadratic else 1 - np.eye(len(shares))
    true, called = shares.sum(axis=1), shares.sum(axis=0)
    by_chance = true @ penalty @ called
    relative = ratio(dot(penalty, shares), by_chance)
    chance_slopes = np.add.outer(penalty @ called, true @ penalty)
    return 1 - relative, ratio(relative * chance_slopes - penalty, by_chance)


def _mcc(shares: Array) -> tuple[float, Array]:
    """Gorodkin's correlation. It is NaN where only one class is true, or only one is called."""
    true, called = shares.sum(axis=1), shares.sum(axis=0)
    if min(np.count_nonzero(true), np.count_nonzero(called)) < 2:
        return np.nan, shares * np.nan
    of_true, of_called = dot(true, 1 - true), dot(called, 1 - called)
    scale = sqrt(of_true * of_called)
    value = (shares.trace() - dot(true, called)) / scale
    slopes = (np.eye(len(shares)) - np.add.outer(called, true)) / scale
    return float(value), slopes + value * np.add.outer(true / of_true, called / of_called)


def _metric(name: str, words: str, formula: Formula, ordinal: bool = False, **more: Any) -> Metric:
    def value(sample: ClassSample) -> float:
        if ordinal and not sample.is_ordinal:
            raise ValueError(
                f"{name} needs classes in an order, and {listing(sample.labels)} have none. Make "
                f"{sample.names.truth!r} an ordered categorical, or number them."
            )
        found = formula(sample.confusion / sample.confusion.sum())[0]
        # Rounding error must not move perfect calls off 1, or the kappa of a constant call off 0.
        return next((exact for exact in (0.0, 1.0) if abs(found - exact) < 1e-14), found)

    def influence(sample: ClassSample) -> list[Influence]:
        shares = sample.confusion / sample.confusion.sum()
        slopes = formula(shares)[1]
        return [
            Influence(sample.tally, None, (slopes - dot(slopes, shares)).ravel().take(sample.cells))
        ]

    return Metric(name, words, truth="classes", value=value, influence=influence, ideal=1, **more)


_OVER_CLASSES: dict[str, Any] = {"bounds": (0, 1), "interval": mean_over_classes}
_AGREEMENT: dict[str, Any] = {
    "bounds": (-1, 1),
    "interval": partial(on_logit_scale, name="Fisher's z"),
    "variance": students_variance,
}
METRICS = (
    _metric(
        "accuracy", "accuracy", _accuracy, unit="share", bounds=(0, 1), interval=wilson, usual=10
    ),
    _metric(
        "balanced_accuracy",
        "balanced accuracy",
        _balanced_accuracy,
        unit="share",
        usual=11,
        **_OVER_CLASSES,
    ),
    _metric("macro_f1", "macro F1", _macro_f1, usual=12, **_OVER_CLASSES),
    _metric("kappa", "kappa", _kappa, usual=13, **_AGREEMENT),
    _metric(
        "weighted_kappa",
        "quadratic weighted kappa",
        partial(_kappa, quadratic=True),
        ordinal=True,
        abbreviation="weighted kappa",
        **_AGREEMENT,
    ),
    _metric("mcc", "Matthews' correlation", _mcc, abbreviation="MCC", usual=14, **_AGREEMENT),
)
