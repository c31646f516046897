"""Which model is better, by how much, and whether that holds in every segment."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import isnan

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.plots.presenter.captions import percent, plural
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Line
from wvplots_py.report.evidence.families import is_constant
from wvplots_py.report.evidence.leads import Lead, against_chance, overall_leads, segment_leads
from wvplots_py.report.findings.finding import Finding, Severity
from wvplots_py.report.phrases import joined, value_of
from wvplots_py.report.study import Study


def findings(study: Study) -> list[Finding]:
    """The best model, its lead in the segments, and any score that is plainly broken."""
    leader, *rivals = study.ranked
    skill = against_chance(study)
    if isnan(leader.estimate(study.headline).value):
        lead = f"There is no {phrases.words(leader, study.headline)},"
        rest = f"since the amounts of {leader.names.truth} are all equal."
        return [Finding(Line(lead, rest), Severity.UNTESTED, is_answer=True)]
    broken = {whole: _constant(whole) for whole in study.ranked if is_constant(whole)}
    broken |= {whole: _backwards(study, whole) for whole in skill if skill[whole] < 0}
    if leader in broken:
        lines = [broken.pop(leader)]
    elif skill.get(leader) == 0 and 1 not in skill.values():
        lines = [_no_skill(study, leader)]
    elif rivals:
        lines = [_best(study), *_in_segments(study)]
    else:
        lines = [_alone(study, leader)]
    answers = [Finding(line, is_answer=True) for line in lines]
    return answers + [Finding(line, Severity.BROKEN) for line in broken.values()]


def _constant(whole: Result) -> Line:
    return Line(f"{whole.model} is constant,", "so it ranks nothing.")


def _backwards(study: Study, whole: Result) -> Line:
    metric = study.terms.skill
    stated = f"({phrases.words(whole, metric)} {value_of(whole, metric)})."
    if whole.kind == "classes":
        return Line(f"{whole.model} does worse than chance", stated)
    other = "lower" if whole.direction == "higher" else "higher"
    advice = f'If that is by design, give it direction="{other}".'
    return Line(f"{whole.model} ranks backwards", f"{stated} {advice}")


def _no_skill(study: Study, leader: Result) -> Line:
    metric = study.headline
    stated = f"{phrases.words(leader, metric)} {value_of(leader, metric)}"
    if limits := phrases.limits_in_words(leader, metric):
        stated += f", {limits}"
    is_alone = len(study.ranked) == 1
    subject = leader.model if is_alone else f"any {study.terms.noun}"
    lead = f"These rows do not show that {subject} {study.terms.verb} better than chance"
    if is_alone:
        return Line(lead, f"({stated}).")
    return Line(f"{lead}.", f"{leader.model} comes out highest ({stated}).")


def _alone(study: Study, whole: Result) -> Line:
    """The headline metric of a lone model, beside that of a guess."""
    metric = study.headline
    lead = f"The {phrases.words(whole, metric)} of {whole.model} is {value_of(whole, metric)}"
    scale = f"where {study.terms.chance:g} is guessing and 1 is perfect."
    if whole.kind == "classes":
        scale = (
            f"where always calling the commonest class gives {percent(whole.sample.shares.max())}."
        )
    limits = phrases.limits_in_words(whole, metric)
    return Line(lead, f"({limits}), {scale}") if limits else Line(f"{lead},", scale)


def _best(study: Study) -> Line:
    """The leader against its nearest rival, and against any that it is not shown to beat."""
    leader, runner_up, *_ = study.ranked
    metric, leads, noun = study.headline, overall_leads(study), study.terms.noun
    name, value = phrases.words(leader, metric), value_of(leader, metric)
    against = f"{value} against {value_of(runner_up, metric)} for {runner_up.model}"
    apart = "" if study.evaluation.same_rows else " Each was judged on its own rows."
    overall = " overall" if study.evaluation.segments else ""
    if not leads or any(isnan(lead.difference.p) for lead in leads):
        reason = "No paired test can be made, since an engine counted the rows."
        if leads:
            reason = "Its lead cannot be tested on these rows."
        lead = f"{leader.model} has the highest {name}{overall},"
        return Line(lead, f"{against}. {reason}{apart}")
    if all(lead.is_clear for lead in leads):
        size = phrases.difference_in_words(leader, metric, leads[0].difference)
        best = "better" if len(leads) == 1 else "best"
        lead = f"{leader.model} {study.terms.verb} {best}{overall}:"
        return Line(lead, f"its {name} is {against}, a lead of {size}.{apart}")
    behind = [lead.rival.model for lead in leads if lead.is_clear]
    ahead = f" It is clearly ahead of {joined(behind, 3)}." if behind else ""
    if tied := [lead.rival.model for lead in leads if lead.difference.value == 0]:
        lead = f"{leader.model} shares the highest {name}{overall}"
        return Line(lead, f"({value}) with {joined(tied, 3)}.{ahead}{apart}")
    close = joined((lead.rival.model for lead in leads if not lead.is_clear), 3, "or")
    doubt = f"but these rows do not show that it is better than {close}."
    rest = f"{leader.model} has the highest {name} ({against}), {doubt}{ahead}{apart}"
    return Line(f"No {noun} is clearly the best{overall}.", rest)


def _in_segments(study: Study) -> Iterator[Line]:
    """Where the leader is beaten; or else in how many segments it leads."""
    leads = [lead for lead in segment_leads(study) if not isnan(lead.difference.p)]
    if lost := [lead for lead in leads if lead.is_clear and lead.difference.value < 0]:
        yield _reversal(study, lost)
    elif leads and len(study.evaluation.segments) > 1:
        tested = Counter(lead.leader.segment for lead in leads)
        won = Counter(lead.leader.segment for lead in leads if lead.is_clear)
        wins = [label for label in won if won[label] == len(study.ranked) - 1]
        if wins or all(lead.is_clear for lead in overall_leads(study)):
            yield Line("", _wins(study, wins, len(tested)))


def _reversal(study: Study, lost: Sequence[Lead]) -> Line:
    worst = min(lost, key=lambda lead: lead.difference.value)
    values = " against ".join(value_of(one, study.headline) for one in (worst.rival, worst.leader))
    others = len({lead.leader.segment for lead in lost}) - 1
    more = f" {worst.leader.model} trails in {plural(others, 'other segment')} too." * bool(others)
    return Line(
        f"But {phrases.where([worst.rival])}, {worst.rival.model} {study.terms.verb} better",
        f"than {worst.leader.model}, with {values}.{more}",
    )


def _wins(study: Study, wins: Sequence[object], tested: int) -> str:
    name = study.ranked[0].model
    which = "" if tested == len(study.evaluation.segments) else " that can be tested"
    if len(wins) == tested:
        return f"{name} is clearly ahead in every segment{which}."
    if not wins:
        return f"No single segment shows {name} clearly best, or clearly behind."
    where = f"{len(wins)} of the {plural(tested, 'segment')}{which}"
    return f"{name} is clearly ahead in {where}, and clearly behind in none."
