"""The report's opening sentences. With segments, none of them rests on pooled rows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import isnan

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.explorer.stops import FEWEST_ROWS
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.captions import percent
from wvplots_py.report import phrases, tables
from wvplots_py.report.blocks import Line, Point, Points
from wvplots_py.report.phrases import estimate_cell, in_words, joined
from wvplots_py.report.study import Study, by_auc

#: With more segments than this, a finding counts them instead of taking each in turn.
_MOST_TOLD = 6
#: A calibration slope or ratio this near to 1 is only slightly off, however sure that is.
_SLIGHT = 0.1
#: The usual rule of thumb for a population stability index worth a look.
_SHIFTED = 0.1


def findings(study: Study, chosen: Sequence[str]) -> Points:
    """What the numbers say on each question that has a section among those `chosen`."""
    topics: dict[str, tuple[str, Callable[[Study], Iterator[Line]]]] = {
        "ranking": ("Ranking", _ranking),
        "threshold": ("Threshold", _threshold),
        "calibration": ("Probabilities", lambda study: _merged(_calibration(study))),
        "segments": ("Segments", lambda study: _merged(_segments(study))),
    }
    points = [Point(label, [*say(study)]) for key, (label, say) in topics.items() if key in chosen]
    return Points([point for point in points if point.lines])


def _merged(lines: Iterator[Line]) -> Iterator[Line]:
    """One line for all the scores of which the same is said."""
    scores = defaultdict(list)
    for line in lines:
        scores[line.rest].append(line.lead)
    for rest, names in scores.items():
        yield Line(f"Each of {joined(names, len(names))}" if len(names) > 1 else names[0], rest)


def _ranking(study: Study) -> Iterator[Line]:
    evaluation = study.evaluation
    if not evaluation.segments:
        yield _ranking_of(study, evaluation.pooled)
    elif len(evaluation.segments) <= _MOST_TOLD:
        for label in evaluation.segments:
            results = study.in_segment(label)
            yield Line(f"{phrases.segment(results[0])}:", str(_ranking_of(study, results)))
    else:
        yield from _ranking_in_many(study)
    if not evaluation.same_rows:
        yield Line("", "Each was judged on its own rows, which may be why they differ.")
    elif not study.can_compare and len(evaluation.models) > 1:
        yield Line("", tables.NO_TEST)
    for model in evaluation.models:
        ranked = by_auc(study.of_score(model))
        if ranked and all(result.estimate("auc").high < 0.5 for result in ranked):
            other = "lower" if ranked[0].direction == "higher" else "higher"
            advice = f'If that is by design, make the report with direction="{other}" for it.'
            yield Line(str(model), f"ranks backwards: positives tend to score {other}. {advice}")


def _ranking_of(study: Study, results: Sequence[Result]) -> Line:
    """Which score is best on one set of rows, by how much and how surely."""
    if not (ranked := by_auc(results)):
        return Line("", "only one class occurs, so there is nothing to rank.")
    best, *others = ranked
    auc = best.estimate("auc")
    stated = in_words(estimate_cell(auc), best)
    if not others:
        verdict = f"ranks a positive ahead of a negative {percent(auc.value)} of the time"
        verdict += f" (AUC {stated})."
    elif study.can_compare:
        verdict = _against_others(study, best, others, stated)
    else:
        rest = joined(f"{r.model} has {captions.share(r.estimate('auc').value)}" for r in others)
        verdict = f"has the highest AUC ({stated}); {rest}."
    if not any(result.estimate("auc").low > 0.5 for result in ranked):
        which = "any of them" if others else "it"
        verdict += f" These rows do not show that {which} ranks better than chance."
    return Line(str(best.model), verdict)


def _against_others(study: Study, best: Result, others: Sequence[Result], stated: str) -> str:
    close = [r for r in others if not study.is_significant(study.compare(best, r))]
    if not close:
        lead, rival = _lead(study, best, others[0]), others[0].model
        if len(others) == 1:
            return f"ranks better (AUC {stated}). It leads {rival} by {lead}."
        return f"ranks best (AUC {stated}). It leads the next best, {rival}, by {lead}."
    behind = [r.model for r in others if r not in close]
    ahead = f" It is clearly ahead of {joined(behind)}." if behind else ""
    if tied := [r.model for r in close if study.compare(best, r).difference == 0]:
        return f"shares the highest AUC ({stated}) with {joined(tied)}.{ahead}"
    return (
        f"has the highest AUC ({stated}), but these rows do not show that it is better than "
        f"{joined((r.model for r in close), word='or')}. It leads {close[0].model} by "
        f"{_lead(study, best, close[0])}.{ahead}"
    )


def _lead(study: Study, best: Result, other: Result) -> str:
    found = study.compare(best, other)
    cell = phrases.difference_cell(found)
    if not cell.detail:
        return f"{cell.value}, which is not testable on these rows"
    return (
        f"{cell.value} ({captions.level(best.sweep)} CI {cell.detail}, {captions.p_value(found.p)})"
    )


def _ranking_in_many(study: Study) -> Iterator[Line]:
    evaluation = study.evaluation
    for model in evaluation.models:
        if extent := _extent(study, model, "auc", captions.share):
            yield Line(str(model), f"has an AUC of {extent}.")
    if len(evaluation.models) == 1 or not study.can_compare:
        return
    wins = defaultdict(list)
    for label in evaluation.segments:
        ranked = by_auc(study.in_segment(label))
        if ranked and all(study.is_significant(study.compare(ranked[0], r)) for r in ranked[1:]):
            wins[ranked[0].model].append(label)
    total = len(evaluation.segments)
    for model, labels in wins.items():
        yield Line(
            str(model), f"ranks best in {len(labels)} of {total} segments: {joined(labels)}."
        )
    if undecided := total - sum(map(len, wins.values())):
        yield Line("", f"In {undecided} of {total} segments, no score is clearly the best.")


def _extent(study: Study, model: Hashable, metric: str, show: Callable[[float], str]) -> str:
    """Such as "between 27.0% (M) and 34.0% (F)"; nothing if no segment has the metric."""
    if not (results := study.ordered(model, metric)):
        return ""
    low, high = (show(result.estimate(metric).value) for result in (results[0], results[-1]))
    if low == high:
        return low
    return f"between {low} ({results[0].segment}) and {high} ({results[-1].segment})"


def _threshold(study: Study) -> Iterator[Line]:
    evaluation = study.evaluation
    for model in study.thresholded:
        whole = evaluation.results[model, None]
        effect = _rule_by_segment(study, whole) if evaluation.segments else _rule(whole)
        yield Line(phrases.rule(whole), effect)
    if chosen := [model for model in study.thresholded if model in evaluation.chosen_here]:
        which = "" if len(study.thresholded) == 1 else f"For {joined(chosen)}, "
        caveat = f"{which}the threshold was chosen on these same rows, so its rates are optimistic."
        yield Line("", captions.sentence(caveat))


def _rule(whole: Result) -> str:
    point, sweep = whole.point, whole.sweep
    assert point is not None
    if not point.fraction:
        return "calls no row positive."
    caught, alarms = percent(point.sensitivity), percent(point.false_positive_rate)
    if sweep.positive.weighted:
        effect = f"catches {caught} of the positives, and wrongly calls {alarms} of the negatives"
    else:
        effect = (
            f"catches {point.tp:,.0f} of {captions.plural(sweep.n_positive, 'positive')} "
            f"({caught}), at the cost of {captions.plural(round(point.fp), 'false alarm')} "
            f"({alarms} of the negatives)"
        )
    return (
        f"{effect}. It calls {percent(point.fraction)} of the rows positive, "
        f"and {percent(point.precision)} of those calls are right."
    )


def _rule_by_segment(study: Study, whole: Result) -> str:
    called, caught, alarms = (
        _extent(study, whole.model, metric, percent)
        for metric in ("fraction", "sensitivity", "false_positive_rate")
    )
    return (
        f"calls {called} of a segment's rows positive. It catches {caught} "
        f"of the positives, and wrongly calls {alarms} of the negatives."
    )


def _calibration(study: Study) -> Iterator[Line]:
    for whole in study.evaluation.pooled:
        results = [r for r in study.of_score(whole.model) if r.has_curve and r.n >= FEWEST_ROWS]
        if whole.model not in study.probabilities:
            verdict = tables.not_probabilities(whole)
        elif not results:
            verdict = "has too few rows, or only one class, so its probabilities are not judged."
        elif study.evaluation.segments:
            verdict = _calibration_by_segment(study, results)
        else:
            verdict = _calibration_of(study, whole)
        yield Line(str(whole.model), verdict)


def _faults(study: Study, result: Result, tests: int) -> list[str]:
    """What is clearly wrong with the level of the probabilities, and with their spread."""
    faults = []
    for metric, under, over in (
        ("observed_expected", "too high", "too low"),
        ("slope", "too extreme", "too cautious"),
    ):
        found = study.strict_estimate(result, metric, tests)
        if found.low > 1 or found.high < 1:
            fault = over if found.value > 1 else under
            if found.high < 0:
                fault = "the wrong way round"
            faults.append(f"slightly {fault}" if abs(found.value - 1) < _SLIGHT else fault)
    return faults


def _gives(result: Result) -> str:
    """With ``direction="lower"``, the score itself is the chance of a negative."""
    if result.direction == "lower":
        return "implies chances of a positive that"
    return "gives probabilities that"


def _calibration_of(study: Study, result: Result) -> str:
    ratio, slope = result.estimate("observed_expected"), result.estimate("slope")
    observed = result.sweep.prevalence
    if faults := _faults(study, result, 1):
        verdict = f"are {joined(faults)}"
    elif isnan(slope.low) or isnan(ratio.low):
        verdict = "cannot be fully tested on these rows"
    else:
        verdict = "show no clear fault in level or spread"
    expected = observed / ratio.value if ratio.value > 0 else 0
    level = f"They average {percent(expected)}, and {percent(observed)} of the rows are positive."
    spread = ""
    if not isnan(slope.value):
        cell = estimate_cell(slope, 2)
        limits = f" ({captions.level(result.sweep)} CI {cell.detail})" if cell.detail else ""
        spread = f" Their calibration slope, ideally 1, is {cell.value}{limits}."
    return f"{_gives(result)} {verdict}. {level}{spread}"


def _calibration_by_segment(study: Study, results: Sequence[Result]) -> str:
    places = defaultdict(list)
    for result in results:
        for fault in _faults(study, result, len(results)):
            places[fault].append(result.segment)
    subject, by = _gives(results[0]), results[0].names.by
    if not places:
        return f"{subject} show no clear fault in level or spread in any segment."
    everywhere = len(study.evaluation.segments)
    faults = [
        f"{fault} in every segment"
        if len(labels) == everywhere
        else f"{fault} where {by} = {joined(labels, word='or')}"
        for fault, labels in places.items()
    ]
    return f"{subject} are {', and '.join(faults)}. No other clear fault shows in level or spread."


def _segments(study: Study) -> Iterator[Line]:
    evaluation = study.evaluation
    if len(evaluation.segments) < 2:
        return
    for model in evaluation.models:
        metrics = {"auc": "AUC"}
        if model in study.thresholded:
            metrics |= {
                "fraction": "share called positive",
                "sensitivity": "sensitivity",
                "false_positive_rate": "false alarm rate",
            }
        gaps = {
            name: _gap(study, model, metric, len(metrics))
            for metric, name in metrics.items()
            if len(study.ordered(model, metric)) > 1
        }
        clear = [f"{name} ({gap})" for name, gap in gaps.items() if gap]
        unclear = joined((name for name, gap in gaps.items() if not gap), word="or")
        verdict = f"shows no clear difference between the segments in {unclear}."
        if clear:
            verdict = f"clearly differs between the segments in {joined(clear)}."
            verdict += f" No clear difference shows in {unclear}." if unclear else ""
        elif not gaps:
            verdict = "has an AUC in too few segments to compare them."
        yield Line(str(model), verdict + _shift(study, model))


def _gap(study: Study, model: Hashable, metric: str, metrics: int) -> str:
    """The widest clear gap between two segments in one of so many `metrics`, if there is any."""
    if (pair := study.clear_gap(model, metric, metrics)) is None:
        return ""
    show = captions.share if metric == "auc" else percent
    low, high = (f"{show(result.estimate(metric).value)} for {result.segment}" for result in pair)
    return f"{high} against {low}"


def _shift(study: Study, model: Hashable) -> str:
    baseline, *others = study.of_score(model)
    indexes = {r.segment: r.estimate("psi", baseline) for r in others}
    moved = [
        f"{label} (PSI {found.value:.2f})"
        for label, found in indexes.items()
        if found.low > _SHIFTED
    ]
    if not moved:
        return ""
    return f" Its scores are distributed differently in {joined(moved)} than in {baseline.segment}."
