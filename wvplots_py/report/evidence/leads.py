"""Which model is best, and is it so in every segment?"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from wvplots_py.counts.sample import cached
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.differences import Difference
from wvplots_py.metrics.estimates import p_value
from wvplots_py.report.evidence.families import MAIN, SIDE, clear, is_testable
from wvplots_py.report.study import Study


class Lead(NamedTuple):
    """The model that is highest on all rows against one rival, on all rows or in one segment."""

    leader: Result
    rival: Result
    difference: Difference  #: the leader's headline metric minus the rival's
    is_clear: bool


@cached
def overall_leads(study: Study) -> list[Lead]:
    """The lead over each rival on all rows, from the nearest rival on."""
    leader, *rivals = study.ranked
    share = MAIN if study.evaluation.segments else 1
    return _leads(study, [(leader, rival) for rival in rivals], share, n_samples=1)


@cached
def segment_leads(study: Study) -> list[Lead]:
    """The lead over each rival in each segment that is large enough to test."""
    leader, *rivals = study.ranked
    results = study.evaluation.results
    pairs = [
        (own, results[rival.model, own.segment])
        for rival in rivals
        for own in study.segments_of(leader.model)
        if (rival.model, own.segment) in results
    ]
    pairs = [pair for pair in pairs if all(is_testable(one, study.headline) for one in pair)]
    # Once every overall lead is clear, its error rate passes on (Bretz and others 2009,
    # Statistics in Medicine 28, 586-604).
    share = 1 if all(lead.is_clear for lead in overall_leads(study)) else SIDE
    return _leads(study, pairs, share, n_samples=len({own.segment for own, _ in pairs}))


def _leads(
    study: Study, pairs: Sequence[tuple[Result, Result]], share: float, n_samples: int
) -> list[Lead]:
    if not study.can_compare:
        return []
    found = [study.evaluation.difference(*pair, study.headline) for pair in pairs]
    # The leader was picked for being highest, so every pair of models counts as tested.
    n_tests = comb(len(study.ranked), 2) * n_samples
    passed = clear([one.p for one in found], share * study.error_rate, n_tests)
    return [
        Lead(*pair, one, is_clear) for pair, one, is_clear in zip(pairs, found, passed, strict=True)
    ]


def against_chance(study: Study) -> dict[Result, int]:
    """For each model: 1 if it clearly beats a guess, −1 if it is clearly worse, and else 0.

    A model is left out if its rows allow no test.
    """
    metric, chance = study.terms.skill, study.terms.chance
    p_values = {whole: p_value(whole.sample, metric, chance) for whole in study.ranked}
    p_values = {whole: p for whole, p in p_values.items() if p >= 0}
    passed = clear([*p_values.values()], study.error_rate)
    return {
        whole: is_clear * (1 if whole.estimate(metric).value > chance else -1)
        for whole, is_clear in zip(p_values, passed, strict=True)
    }
