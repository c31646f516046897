"""A sample of several classes from the rows that were read, and the two-class sweeps in it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace

from wvplots_py.arrays import Array
from wvplots_py.counts.classes import ClassSample, ClassScore
from wvplots_py.counts.names import Names
from wvplots_py.counts.sample import Direction
from wvplots_py.counts.tally import Tally
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.scored import Rows
from wvplots_py.sweep.sweep import Sweep


def class_sample(
    rows: Rows,
    labels: list[Hashable],
    columns: Mapping[Hashable, Hashable],
    directions: Mapping[Hashable, Direction],
    names: Names,
) -> ClassSample:
    """The sample of a score for each class. `columns` maps a label to its key in ``rows.scores``.

    `labels` lists every class that is true or scored, in order, and as the truth spells it.
    """
    scores = {
        labels.index(label): ClassScore(column, directions[label])
        for label, column in columns.items()
    }
    truth = _codes(rows.truth, labels)
    return ClassSample(
        rows=rows, names=names, labels=tuple(labels), true_codes=truth, scores=scores
    ).divided()


def label_sample(rows: Rows, labels: list[Hashable], called: Labels, names: Names) -> ClassSample:
    """The sample of predicted labels, where `labels` is as for `class_sample`."""
    return ClassSample(
        rows=rows,
        names=names,
        labels=tuple(labels),
        true_codes=_codes(rows.truth, labels),
        called_codes=_codes(called, labels),
    ).divided()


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
    """The sweep of two `tallies`, with its folds but not its segments."""
    return Sweep(
        *sample.renumbered(tallies(sample)),
        names=names,
        n_missing=sample.n_missing,
        folds={label: _sweep(fold, names, tallies) for label, fold in sample.folds.items()},
        level=sample.level,
        interval=sample.interval,
        repeats=sample.rows.repeats,
    )
