"""Evaluating scores against amounts, or by what it costs to find the positives."""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from dataclasses import replace

from wvplots_py.arrays import meanwhile
from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.kinds.binary import binary_sweep, under_options
from wvplots_py.evaluation.results import AmountsResult, BinaryGainResult
from wvplots_py.evaluation.scores import per_score
from wvplots_py.evaluation.sweeps import ScoreRows
from wvplots_py.evaluation.thresholds import fixed_thresholds
from wvplots_py.inputs.arguments import COSTS
from wvplots_py.inputs.scored import Rows
from wvplots_py.inputs.truth import as_binary
from wvplots_py.metrics.amounts.gini import influence
from wvplots_py.sweep.amounts import AmountSweep, amount_sweep


def of_amounts(call: Call, cost_var: Hashable = None) -> Evaluation:
    """Each score against a numeric truth. Its gains are against any `cost_var`."""
    call.refuse(("prevalence", "interval", *COSTS), "needs a truth of two classes, not amounts.")
    wanted = per_score("threshold", call.shared.get("threshold"), call.scores)
    wholes = [
        AmountsResult(
            model=score.name,
            thresholds=fixed_thresholds(wanted[score.name], score.names),
            sample=call.adjusted(sweep_of_amounts(score, score.rows)),
        )
        for score in call.read_scores(cost_var=cost_var, numeric_truth=True)
    ]
    return Evaluation.of(wholes, call.is_list)


def with_gains_by_cost(call: Call, cost_var: Hashable) -> Evaluation:
    """Each score against two classes, with the positives that it finds for the cost."""
    call.refuse(("prevalence",), "cannot reweight the rows' costs. Leave it out, or use weights=.")
    read = call.read_scores(cost_var=cost_var)
    rows = positives_as_amounts(call, read[0].rows)
    wholes = [
        BinaryGainResult(
            model=score.name,
            sample=binary_sweep(score, call.request),
            amounts=sweep_of_amounts(score, rows),
        )
        for score in read
    ]
    return under_options(call, wholes)


def positives_as_amounts(call: Call, rows: Rows) -> Rows:
    """Rows of two classes, with an amount of 1 for each positive and 0 for each negative."""
    truth, positive = as_binary(rows.truth, call.request.truth_target)
    return replace(rows, outcome=truth.codes == positive)


def sweep_of_amounts(score: ScoreRows, rows: Rows) -> AmountSweep:
    """A score against the amounts of these `rows`."""
    return amount_sweep(rows, score.column, score.direction, score.names)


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
