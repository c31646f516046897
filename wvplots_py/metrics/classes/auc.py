"""The ways in which the AUCs of several classes are made one number.

Each is a mean of two-class AUCs, so a row's influence is the mean of its influences on them. The
classes' scores are sorted two at a time and then dropped, to need little memory.

Hand and Till (2001), Machine Learning 45, 171-186.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import nan
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, chunks, in_parallel, ratio
from wvplots_py.counts.classes import ClassSample
from wvplots_py.counts.rows import product
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics import registry
from wvplots_py.metrics.classes.means import mean_over_classes
from wvplots_py.metrics.metric import Metric, Statistic, students_variance, wilson
from wvplots_py.metrics.ranking.auc_variance import pooled_auc

#: These average the classes' own AUCs, and so are means over the folds wherever those are.
MEANS_OF_CLASSES = "macro_auc", "weighted_auc", "hand_till_auc"


class _Area(NamedTuple):
    value: float
    #: Each row's part in its error: the row's influence times its share of the mass.
    terms: Array


def _scored(sample: ClassSample) -> list[int]:
    """The classes that have a score."""
    if not sample.scores:
        raise ValueError(
            f"An AUC needs a score for each class, but {sample.names.score!r} holds predicted "
            "labels. Pass predict_proba's matrix instead."
        )
    return list(sample.scores)


def _judged(sample: ClassSample) -> list[int]:
    """The classes that have a score, rows of their own, and other rows to be told from."""
    return [code for code in _scored(sample) if 0 < sample.sizes[code] < sample.n]


def _areas(
    sample: ClassSample, codes: list[int], two_classes: Callable[[ClassSample, int], Sample]
) -> Iterator[tuple[int, _Area]]:
    """For each class, the AUC of the `two_classes` that stand for it, and of any folds' own."""
    auc = registry.metric("auc")
    places = {label: _places(fold, sample) for label, fold in sample.folds.items()}

    def area(code: int) -> tuple[int, _Area]:
        folds = {label: two_classes(fold, code) for label, fold in sample.folds.items()}
        binary = replace(two_classes(sample, code), folds=folds)
        place_of = {fold: places[label] for label, fold in folds.items()}
        # Not by a `Statistic`: in Python 3.11 all share a lock, which the calling thread holds.
        averaged, terms = auc.folds(binary) or [binary], np.zeros(len(sample))
        assert auc.influence is not None
        for own in averaged:
            for part in auc.influence(own):
                piece, values = part.scaled(1 / len(averaged)).terms()
                rows = part.tally.kept_rows[piece]
                np.add.at(terms, rows if own is binary else place_of[own][rows], values)
        return code, _Area(fmean(map(pooled_auc, averaged)), terms)

    for pair in chunks(len(codes), 2):
        yield from in_parallel(area, codes[pair], rows=len(sample))


def _places(fold: ClassSample, whole: ClassSample) -> Array:
    """Where each row of a fold lies among the rows of the whole."""
    assert fold.chosen is not None
    return fold.chosen if whole.chosen is None else whole.chosen.searchsorted(fold.chosen)


def _against_rest(sample: ClassSample, code: int) -> Sample:
    tallies = sample.sorted(sample.score(code), sample.truth == code, keep_rows=True)
    return Sample(*tallies, sample.scores[code].direction)


@cached
def _means(sample: ClassSample) -> tuple[_Area, _Area]:
    """The plain mean of the classes' AUCs against the rest, and the mean by their sizes."""
    codes, areas = _judged(sample), np.zeros(len(sample.labels))
    plain, by_size = np.zeros((2, len(sample)))
    if not codes:
        return _Area(nan, plain), _Area(nan, plain)
    for code, (areas[code], terms) in _areas(sample, codes, _against_rest):
        plain += terms
        terms *= sample.shares[code]
        by_size += terms
    plain /= len(codes)
    weighted = float(np.average(areas[codes], weights=sample.shares[codes]))
    # The classes' sizes are sampled too.
    pulls = np.zeros(len(areas))
    pulls[codes] = areas[codes] - weighted
    by_size += pulls.take(sample.truth) * sample.row_shares
    by_size /= sample.shares[codes].sum()
    return _Area(float(areas[codes].mean()), plain), _Area(weighted, by_size)


@cached
def _hand_till(sample: ClassSample) -> _Area:
    """The mean AUC over ordered pairs of classes: the macro AUC, were the classes of one size."""
    codes, terms, areas = _judged(sample), np.zeros(len(sample)), []
    if len(codes) < 2:
        return _Area(nan, terms)

    def balanced(part: ClassSample, code: int) -> Sample:
        sides = np.full(len(part.labels), -1, np.int8)
        sides[codes], sides[code] = 0, 1
        weights = product(ratio(1, part.shares).take(part.truth), part.weights)
        tallies = part.sorted(
            part.score(code), sides.take(part.truth), weights=weights, keep_rows=True
        )
        return Sample(*tallies, part.scores[code].direction)

    for _, area in _areas(sample, codes, balanced):
        areas.append(area.value)
        terms += area.terms
    # The classes' sizes play no part, so each class's terms sum to 0.
    means = ratio(np.bincount(sample.truth, terms, len(sample.labels)), sample.shares)
    terms -= means.take(sample.truth) * sample.row_shares
    return _Area(float(np.mean(areas)), terms / len(codes))


@cached
def _micro(sample: ClassSample) -> _Area:
    """The AUC of all scores at once: those of the rows' true classes against all the others."""
    scored, terms = _scored(sample), np.zeros(len(sample))
    codes = [code for code in scored if sample.sizes[code] < sample.n]
    sides = np.where(np.isin(sample.truth, scored), 1, -1).astype(np.int8)
    right, _ = sample.sorted(sample.true_scores(), sides, keep_rows=True)
    if not (codes and len(right)):
        return _Area(nan, terms)

    def against_wrong(part: ClassSample, code: int) -> Sample:
        _, wrong = part.sorted(
            part.score(code), -(part.truth == code).view(np.int8), keep_rows=True
        )
        return Sample(right, wrong, part.direction)

    areas = np.zeros(len(sample.labels))
    sizes = 1 - sample.shares  # of each class's column, how much is the score of a wrong class
    for code, (areas[code], own) in _areas(replace(sample, folds={}), codes, against_wrong):
        terms += own * sizes[code]
    value = float(np.average(areas[codes], weights=sizes[codes]))
    pulls = np.zeros(len(areas))
    pulls[codes] = areas[codes] - value
    terms += (pulls.sum() - pulls).take(sample.truth) * sample.row_shares
    return _Area(value, terms / sizes[codes].sum())


def _interval_by_class(found: Statistic, level: float) -> Estimate:
    """Short of perfect ranking, even a small class's placements show their variance."""
    return (wilson if 0 < found.value < 1 else mean_over_classes)(found, level)


def _metric(name: str, words: str, area: Callable[[ClassSample], _Area], **more: Any) -> Metric:
    return Metric(
        name,
        words,
        truth="classes",
        needs=("scores",),
        value=lambda sample: area(sample).value,
        influence=lambda sample: [
            Influence(sample.tally, None, area(sample).terms / sample.row_shares)
        ],
        variance=students_variance,
        bounds=(0, 1),
        ideal=1,
        **more,
    )


METRICS = (
    _metric(
        "macro_auc",
        "macro AUC",
        lambda sample: _means(sample)[0],
        interval=_interval_by_class,
        usual=0,
    ),
    _metric(
        "weighted_auc", "weighted AUC", lambda sample: _means(sample)[1], interval=wilson, usual=1
    ),
    _metric("micro_auc", "micro AUC", _micro, interval=wilson, fewest_per_fold=2),
    _metric("hand_till_auc", "Hand–Till AUC", _hand_till, interval=_interval_by_class),
)
