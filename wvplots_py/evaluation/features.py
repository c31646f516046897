"""The observed and the predicted mean along a feature, for each score in each segment."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.amounts import AmountSample
from wvplots_py.counts.rows import product
from wvplots_py.counts.sample import as_sampled
from wvplots_py.counts.tally import Tally
from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.kinds.amounts import of_amounts, positives_as_amounts, sweep_of_amounts
from wvplots_py.evaluation.kinds.binary import of_two_classes
from wvplots_py.evaluation.kinds.rule import read_kind
from wvplots_py.evaluation.sweeps import with_settings
from wvplots_py.inference.probabilities import require_probabilities
from wvplots_py.inputs.columns import read_columns
from wvplots_py.inputs.features import NumericFeature, read_feature
from wvplots_py.inputs.labels import Labels
from wvplots_py.metrics.amounts.means import bin_codes, equal_edges, observed, sorted_values

#: By default a bin has about this many positives or amounts, within these numbers of bins.
#: All three are our own tuning.
_EVENTS_PER_BIN, _FEWEST_BINS, _MOST_BINS = 15, 4, 12


class Binned(NamedTuple):
    """One feature, in bins that all scores and segments share."""

    feature: NumericFeature | Labels
    #: For each result that is shown, a row per bin that it has rows of. The index is the bin's
    #: position, or the category's, and -1 for missing values, which come last.
    tables: dict[Result, pd.DataFrame]
    #: For numbers or dates, the sorted values of each segment, and under None those of all rows.
    values: dict[Hashable, Tally]
    #: The name of the intervals' method.
    method: str


def evaluate_features(
    frame: Any,
    xvar: Any,
    truth_var: Hashable,
    truth_target: Any,
    shared: Mapping[str, Any],
    features: Sequence[Hashable],
    bins: int | Array | None,
) -> tuple[Evaluation, Iterator[Binned]]:
    """The scores against two classes or amounts, and each feature in so many `bins`, or edges.

    A feature is binned only when the iterator reaches it.
    """
    call = Call.of(frame, xvar, truth_var, truth_target, shared)
    kind, call = read_kind(call, ("binary", "amounts"), "error")
    columns = read_columns(frame, features)
    evaluation, sample = (_of_amounts if kind == "amounts" else _of_two_classes)(call)
    predictions = {name: sample.rows.scores[one].values for name, one in call.scores.items()}
    count = _usual_count(evaluation) if bins is None else bins
    read = [read_feature(name, columns[name]) for name in features]
    return evaluation, (_binned(evaluation, sample, predictions, one, count) for one in read)


def _of_amounts(call: Call) -> tuple[Evaluation, AmountSample]:
    evaluation = of_amounts(call)
    for whole in evaluation.wholes:
        whole.sample.require_predictions("FeaturePlot")
    return evaluation, evaluation.first.sample


def _of_two_classes(call: Call) -> tuple[Evaluation, AmountSample]:
    """The evaluation, and its rows with an amount of 1 for each positive."""
    read = call.read_scores()
    evaluation = of_two_classes(call, read)
    for whole in evaluation.wholes:
        require_probabilities(whole.sweep, "FeaturePlot")
    rows, sweep = positives_as_amounts(call, read[0].rows), evaluation.first.sweep
    if sweep.population_prevalence is not None:
        pairs = zip(sweep.tallies, as_sampled(sweep).tallies, strict=True)
        factors = [tally.total / sampled.total for tally, sampled in pairs]
        by_class = np.where(cast(Array, rows.outcome), *factors)
        rows = replace(rows, weights=product(by_class, rows.weights))
    amounts = sweep_of_amounts(read[0], rows)
    return evaluation, with_settings(amounts, level=sweep.level, interval=sweep.interval)


def _usual_count(evaluation: Evaluation) -> int:
    whole = evaluation.first
    if whole.kind == "binary":
        events = min(whole.sweep.n_positive, whole.sweep.n_negative)
    else:
        events = whole.sample.n_amounts
    each = events // max(len(evaluation.segments), 1)
    return int(np.clip(each // _EVENTS_PER_BIN, _FEWEST_BINS, _MOST_BINS))


def _binned(
    evaluation: Evaluation,
    whole: AmountSample,
    predictions: Mapping[Hashable, Array],
    feature: NumericFeature | Labels,
    bins: int | Array,
) -> Binned:
    rows_of, values = {None: whole, **whole.segments}, {}
    if isinstance(feature, Labels):
        codes, count = feature.codes, len(feature.levels)
    else:
        for segment, rows in rows_of.items():
            values[segment] = sorted_values(rows, rows.own(feature.values))
        if not len(values[None]):
            raise ValueError(f"Column {feature.name!r} has no value in any usable row.")
        if isinstance(bins, int):
            bins = equal_edges(values[None], bins, from_top=False)
        elif feature.is_date:
            raise TypeError(f"{feature.name!r} holds dates, so give bins= as a number of bins.")
        codes, count = bin_codes(feature.values, bins, from_top=False), len(bins) + 1
        codes[np.isnan(feature.values)] = -1
    codes = np.where(codes < 0, count, codes)

    tables, methods = {}, [""]
    for segment in evaluation.segments or [None]:
        rows = rows_of[segment]
        split = rows.split(rows.own(codes), count + 1)
        parts = {code if code < count else -1: part for code, part in split.items()}
        found = [observed(part, is_rate=evaluation.kind == "binary") for part in parts.values()]
        methods += [one.method for one in found]
        columns = {
            **_places(feature, parts),
            "n": [part.n for part in parts.values()],
            "weight": [part.total for part in parts.values()],
            **dict(zip(("observed", "low", "high"), zip(*found, strict=True), strict=False)),
        }
        for model, scores in predictions.items():
            result = evaluation.results[model, segment]
            means = np.array([part.mean(part.own(scores)) for part in parts.values()])
            predicted = means if result.direction == "higher" else 1 - means
            tables[result] = pd.DataFrame({**columns, "predicted": predicted}, list(parts))
    return Binned(feature, tables, values, max(methods, key=len))


def _places(feature: NumericFeature | Labels, parts: Mapping[int, AmountSample]) -> dict[str, Any]:
    """Each bin's label; or its mean, lowest and highest value."""
    if isinstance(feature, Labels):
        labels = [None if code < 0 else feature.levels[code] for code in parts]
        return {"feature": np.fromiter(labels, object)}
    spans = []
    for part in parts.values():
        values = part.own(feature.values)
        spans.append((part.mean(values), values.min(), values.max()))
    means, lows, highs = np.array(spans).T
    return {"feature": means.clip(lows, highs), "bin_low": lows, "bin_high": highs}
