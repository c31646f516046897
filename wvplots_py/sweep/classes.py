"""A sample of several classes from the rows that were read, and the two-class sweeps in it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

from wvplots_py.arrays import Array
from wvplots_py.counts.classes import ClassSample, ClassScore
from wvplots_py.counts.names import Names
from wvplots_py.counts.sample import Direction
from wvplots_py.counts.tally import Tally
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.levels import natural_order
from wvplots_py.inputs.scored import Rows
from wvplots_py.sweep.sweep import Sweep


def class_sample(
    rows: Rows,
    columns: Mapping[Hashable, Hashable],
    directions: Mapping[Hashable, Direction],
    names: Names,
) -> ClassSample:
    """The sample of a score for each class. `columns` maps a label to its key in ``rows.scores``.

    The labels must be spelt as the truth spells them. Any others are classes with no rows.
    """
    labels = _all_labels(rows.truth.levels, list(columns))
    scores = {
        labels.index(label): ClassScore(column, directions[label])
        for label, column in columns.items()
    }
    truth = _codes(rows.truth, labels)
    return ClassSample(
        rows=rows, names=names, labels=tuple(labels), true_codes=truth, scores=scores
    ).divided()


def label_sample(rows: Rows, called: Labels, names: Names) -> ClassSample:
    """The sample of predicted labels, which must be spelt as the truth spells them."""
    labels = _all_labels(rows.truth.levels, called.levels)
    return ClassSample(
        rows=rows,
        names=names,
        labels=tuple(labels),
        true_codes=_codes(rows.truth, labels),
        called_codes=_codes(called, labels),
    ).divided()


def _all_labels(true: Sequence[Hashable], predicted: Sequence[Hashable]) -> list[Hashable]:
    """The truth's labels in their order, with any others where that order would have them."""
    others = [label for label in predicted if label not in true]
    joined = [*true, *others]
    for order in ([joined[i] for i in natural_order(joined)], predicted):
        if [label for label in order if label not in others] == list(true):
            return list(order)
    return joined


def _codes(column: Labels, labels: list[Hashable]) -> Array:
    return column.recode([labels.index(label) for label in column.levels], labels).codes


def confidence_sweep(sample: ClassSample, *, keep_rows: bool = False) -> Sweep:
    """The called class's probability, against whether the call is right."""

    def tallies(part: ClassSample) -> tuple[Tally, Tally]:
        probability = part.probabilities("Calibration").called
        return part.sorted(probability, part.called == part.truth, keep_rows=keep_rows)

    names = replace(sample.names, positive="right", negative="wrong", grades=())
    return _sweep(sample, names, tallies)


def call_sweep(sample: ClassSample, label: Hashable, *, keep_rows: bool = False) -> Sweep:
    """Whether `label` is called, as a score of 0 or 1, against whether it is true.

    At the threshold 1 it has that class's recall, precision and every other rate.
    """
    code = sample.labels.index(label)
    names = replace(sample.names, positive=label, negative=f"not {label}", grades=())
    return _sweep(sample, names, lambda part: part.call_tallies(code, keep_rows=keep_rows))


def _sweep(
    sample: ClassSample, names: Names, tallies: Callable[[ClassSample], tuple[Tally, Tally]]
) -> Sweep:
    segments, folds = (
        {label: _sweep(part, names, tallies) for label, part in parts.items()}
        for parts in (sample.segments, sample.folds)
    )
    return Sweep(
        *tallies(sample),
        names=names,
        n_missing=sample.n_missing,
        segments=segments,
        folds=folds,
        level=sample.level,
        interval=sample.interval,
        repeats=sample.rows.repeats,
    )
