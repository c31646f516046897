"""Evaluating scores against amounts, or by what it costs to find the positives."""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from dataclasses import replace

from wvplots_py.arrays import meanwhile
from wvplots_py.evaluation.call import Call, interval_settings
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.kinds.binary import of_two_classes
from wvplots_py.evaluation.reading import ScoreRows
from wvplots_py.evaluation.results import AmountsResult, BinaryGainResult
from wvplots_py.evaluation.scores import per_score
from wvplots_py.evaluation.sweeps import with_settings
from wvplots_py.evaluation.thresholds import listed
from wvplots_py.inputs.arguments import COSTS
from wvplots_py.inputs.scored import Rows
from wvplots_py.inputs.truth import as_binary
from wvplots_py.metrics.amounts.gini import influence
from wvplots_py.sweep.amounts import AmountSweep, amount_sweep


def of_amounts(call: Call, cost_var: Hashable = None) -> Evaluation:
    """Each score against a numeric truth. Its gains are against any `cost_var`."""
    call.refuse(("prevalence", "interval", *COSTS), "needs a truth of two classes, not amounts.")
    wanted, results = per_score("threshold", call.shared.get("threshold"), call.scores), {}
    for score in call.read_scores(cost_var=cost_var, numeric_truth=True):
        names, given = score.names, listed(wanted[score.name], score.names)
        if any(map(callable, given)):
            raise ValueError("threshold= as a function needs the sweep of a truth of two classes.")
        thresholds = [names.label(names.value(threshold)) for threshold in given]
        sweep = with_settings(_sweep(score), **interval_settings(call.shared))
        for segment, part in {None: sweep, **sweep.segments}.items():
            result = _result(score.name, segment, part)
            results[score.name, segment] = result.with_thresholds(*thresholds)
    return Evaluation(results, call.is_list)


def with_gains_by_cost(call: Call, cost_var: Hashable) -> Evaluation:
    """Each score against two classes, with the positives that it finds for the cost."""
    call.refuse(("prevalence",), "cannot reweight the rows' costs. Leave it out, or use weights=.")
    read = call.read_scores(cost_var=cost_var)
    evaluation, results = of_two_classes(call, read), {}
    rows = positives_as_amounts(call, read[0].rows)
    for score in read:
        sweep = _sweep(replace(score, rows=rows))
        for segment, part in {None: sweep, **sweep.segments}.items():
            key = score.name, segment
            results[key] = _with_gains(evaluation.results[key], part)
    return replace(evaluation, results=results)


def positives_as_amounts(call: Call, rows: Rows) -> Rows:
    """Rows of two classes, with an amount of 1 for each positive and 0 for each negative."""
    truth, positive = as_binary(rows.truth, call.request.truth_target)
    return replace(rows, outcome=truth.codes == positive)


def ginis_meanwhile(evaluation: Evaluation) -> AbstractContextManager[None]:
    """Estimate the Ginis of amounts, which need every row's rank, on another core."""

    def estimate_all() -> None:
        for result in evaluation.results.values():
            if result.has_curve:
                influence(result.sample)  # first, as every `Statistic` would wait for its lock
                result.estimate("relative_gini")

    return meanwhile(
        estimate_all, rows=len(evaluation.first.sample) if evaluation.kind == "amounts" else 0
    )


def _sweep(score: ScoreRows) -> AmountSweep:
    return amount_sweep(score.rows, score.column, score.direction, score.names)


def _result(model: Hashable, segment: Hashable, sweep: AmountSweep) -> AmountsResult:
    return AmountsResult(
        model=model,
        segment=segment,
        names=sweep.names,
        direction=sweep.direction,
        n=sweep.n,
        n_missing=sweep.n_missing,
        folds=tuple(_result(model, segment, fold) for fold in sweep.folds.values()),
        sample=sweep,
    )


def _with_gains(result: Result, amounts: AmountSweep) -> BinaryGainResult:
    folds = tuple(map(_with_gains, result.folds, amounts.folds.values()))
    return BinaryGainResult.of(result, folds=folds, amounts=amounts)
