"""Whether performance rose, fell or held, and the gaps between segments."""

from collections.abc import Hashable, Iterator, Sequence
from math import inf

import numpy as np

from wvplots_py import formats
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.plots.presenter.captions import plural
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Line
from wvplots_py.report.evidence import segments as evidence
from wvplots_py.report.evidence.families import is_constant, is_sizeable
from wvplots_py.report.evidence.segments import Change, Gap
from wvplots_py.report.findings.finding import Finding, Severity, cannot_be_tested, of_all_models
from wvplots_py.report.phrases import joined, value_of
from wvplots_py.report.study import Study

#: A metric has "held" only if its trend's interval rules out a change of this size: our own tuning.
_STEADY = 0.1


def findings(study: Study) -> list[Finding]:
    """What differs between the segments for each model, worst first."""
    if not study.evaluation.segments and not study.withheld:
        return []
    if len(study.evaluation.segments) < 2:
        line = Line("There are not two segments to compare.", study.withheld)
        return [Finding(line, is_answer=True)]
    return of_all_models([[*_of_model(study, whole.model)] for whole in study.ranked])


def _of_model(study: Study, model: Hashable) -> Iterator[Finding]:
    change, gaps = evidence.changes(study).get(model), evidence.gaps(study)[model]
    constant = [one for one in study.segments_of(model) if is_sizeable(one) and is_constant(one)]
    # Beside a rise or a fall, a gap between an early and a late period is no news.
    is_explained = change is not None and change.is_clear
    found = [_gap(study, gap, is_explained=is_explained) for gap in gaps]
    if constant and not is_constant(study.evaluation.results[model, None]):
        lead = f"{model} is constant {phrases.where(constant)},"
        found.append(Finding(Line(lead, "so it ranks nothing there."), Severity.BROKEN))
    untested = _untested(study, model, constant)
    if change is not None:
        yield _change(study, change, is_uneven=bool(found))
    if found or change is not None:
        yield from found
        if untested:
            yield Finding(Line("", untested), Severity.SLIGHT)
    else:
        yield _no_gap(study, model, untested)
    yield from _shift(study, model)


def _change(study: Study, change: Change, *, is_uneven: bool) -> Finding:
    (earliest, *_, latest), trend, metric = change.periods, change.trend, study.headline
    subject = f"The {phrases.words(earliest, metric)} of {earliest.model}"
    span = f"from {phrases.label(earliest)} to {latest.segment}"
    record = phrases.record(earliest, metric)
    ends = np.clip([trend.first, trend.last], *record.bounds).round(9)
    first, last = (formats.number(end, record.unit) for end in ends)
    size = phrases.difference_in_words(earliest, metric, trend.change)
    if change.is_clear:
        fell = trend.change.value < 0
        lead = f"{subject} {'fell' if fell else 'rose'} {span}:"
        line = Line(lead, f"its trend runs from {first} to {last}, a change of {size}.")
        severity = Severity.FAULT if fell else Severity.NONE
        return Finding(line, severity, size=inf, is_answer=True)
    is_steady = max(-trend.change.low, trend.change.high) < _STEADY and not is_uneven
    verb = "held, within chance," if is_steady else "shows no clear trend"
    line = Line(f"{subject} {verb} {span}:", f"{first} to {last}, a change of {size}.")
    return Finding(line, is_answer=True)


def _gap(study: Study, gap: Gap, *, is_explained: bool) -> Finding:
    first, second = gap.first, gap.second
    lead = (
        f"{first.model} clearly differs between {phrases.label(first)} "
        f"({plural(first.n, 'row')}) and {phrases.label(second)} ({second.n:,}):"
    )
    values = [
        f"{phrases.words(first, metric)} {value_of(first, metric)} against "
        f"{value_of(second, metric)}"
        for metric in gap.metrics
    ]
    # Segments with more positives should have more of their rows called.
    severity = Severity.SLIGHT if gap.metrics == ["fraction"] else Severity.FAULT
    line = Line(lead, f"{'; '.join(values)}.")
    return Finding(line, Severity.NONE if is_explained else severity, size=1)


def _no_gap(study: Study, model: Hashable, untested: str) -> Finding:
    tested = evidence.comparable(study, model)
    if not tested:
        lead = f"The segments cannot be compared for {model}."
        return Finding(Line(lead, untested), Severity.UNTESTED)
    first = study.evaluation.first
    names = joined((phrases.words(first, metric) for metric in tested), word="or")
    count = max(map(len, tested.values()))
    which = f"the {count}" if count == len(study.evaluation.segments) else f"{count} of the"
    lead = f"{model} shows no clear difference between {which} segments"
    return Finding(Line(lead, f"in {names}. {untested}".strip()))


def _untested(study: Study, model: Hashable, told: Sequence[Result]) -> str:
    """A sentence on the segments, but for those `told` of, whose headline metric has no test."""
    results = [result for result in study.segments_of(model) if result not in told]
    change = evidence.changes(study).get(model)
    tested = evidence.comparable(study, model).get(study.headline, [])
    if not tested:  # a lone segment that could be tested is not to blame
        tested = [one for one in results if evidence.is_comparable(one, study.headline)]
    lacking = [one for one in results if one not in [*tested, *(change.periods if change else [])]]
    if not lacking:
        return ""
    name = phrases.words(lacking[0], study.headline)
    return f"The {name} of {model} {cannot_be_tested(lacking)}"


def _shift(study: Study, model: Hashable) -> Iterator[Finding]:
    if not (moved := [pair for pair in evidence.shifts(study) if pair[0].model == model]):
        return
    worst, baseline = moved[0]
    psi = formats.number(worst.estimate("psi", baseline).value)
    others = f", and in {plural(len(moved) - 1, 'other segment')}" if moved[1:] else ""
    lead = f"The scores of {model} are distributed differently"
    rest = f"{phrases.where([worst])} (PSI {psi} against {phrases.label(baseline)}){others}."
    # Groups may well differ. A population that moves over time calls for action.
    yield Finding(Line(lead, rest), Severity.FAULT if evidence.times(study) else Severity.SLIGHT)
