"""What the threshold catches and costs, and where it came from."""

from collections.abc import Iterator

from wvplots_py import formats
from wvplots_py.counts.operating_point import Rule
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.evaluation.output.methods import rule_words
from wvplots_py.metrics.thresholds.least_cost import least_cost
from wvplots_py.plots.layers.costs import range_of_least
from wvplots_py.plots.presenter.captions import percent, plural
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Line
from wvplots_py.report.findings.finding import Finding, Severity
from wvplots_py.report.phrases import value_of
from wvplots_py.report.privacy import may_show_money
from wvplots_py.report.study import Study


def findings(study: Study) -> list[Finding]:
    """The best score's threshold against the runner-up's. With costs, best means saving most."""
    wholes = [whole for whole in study.ranked if whole.thresholds and whole.has_curve]
    if not wholes:
        return []
    priced = study.has_costs and all(map(may_show_money, wholes))
    if priced:
        wholes.sort(key=lambda whole: -whole.estimate("saving").value)
    best, rival = wholes[0], next(iter(wholes[1:]), None)
    effect = _effect(best, 0)
    answers = [Line(effect.lead, f"{effect.rest} {_beside(rival, best)}".strip())]
    if priced:
        answers.insert(0, _saving(best, rival))
    if origin := " ".join(_origin(study, best)):
        answers.append(Line("", origin))
    more = [Finding(_effect(best, at), Severity.SLIGHT) for at in range(1, len(best.thresholds))]
    return [*(Finding(line, is_answer=True) for line in answers), *more]


def _effect(whole: Result, at: int) -> Line:
    rule = phrases.rule(whole, at)
    if whole.kind == "amounts":
        taken, found = map(percent, whole.sample.point_at(whole.cutoffs[at]))
        what = "rows" if whole.sample.weights is None else "exposure"
        lead = f"{rule} finds {found} of the total {whole.names.truth}"
        return Line(lead, f"in {taken} of the {what}.")
    point, sweep = whole.points[at], whole.sweep
    if not point.fraction:
        return Line(f"{rule} calls no row positive.", "")
    caught, alarms = percent(point.sensitivity), percent(point.false_positive_rate)
    right = f"{percent(point.precision)} of its calls are right"
    if sweep.positive.weighted:
        lead = f"{rule} catches {caught} of the positives,"
        return Line(lead, f"and wrongly calls {alarms} of the negatives; {right}.")
    return Line(
        f"{rule} catches {point.tp:,.0f} of {plural(sweep.n_positive, 'positive')}",
        f"({caught}), with {plural(round(point.fp), 'false alarm')}; {right}.",
    )


def _beside(rival: Result | None, best: Result) -> str:
    """The runner-up's threshold, in the terms of the best score's."""
    if rival is None:
        return ""
    if rival.kind == "amounts" or rival.sweep.positive.weighted or rival.data_set != best.data_set:
        return str(_effect(rival, 0))
    point = rival.points[0]
    extra = round(point.fp - best.points[0].fp)
    alarms = plural(abs(extra), f"{'more' if extra > 0 else 'fewer'} false alarm")
    alarms = alarms if extra else "as many false alarms"
    return f"{phrases.rule(rival)} catches {point.tp:,.0f}, with {alarms}."


def _saving(best: Result, rival: Result | None) -> Line:
    saving, prices = best.estimate("saving").value, phrases.prices(best.sweep.costs)
    if saving <= 0:
        loss = formats.number(-saving, "amount") if saving else "no"
        lead = f"{phrases.rule(best)} costs {loss} more than calling no row,"
        return Line(lead, f"when {prices}.")
    lead = f"{best.model} saves {value_of(best, 'saving')}"
    rest = f"on these rows, compared with calling none, when {prices}."
    if rival is not None:
        theirs = rival.estimate("saving").value
        verb = "saves" if theirs >= 0 else "loses"
        rest += f" Next, {rival.model} {verb} {formats.number(abs(theirs), 'amount')}."
    return Line(lead, rest)


def _origin(study: Study, whole: Result) -> Iterator[str]:
    """The rule that chose the first threshold, and with costs where the least cost lies."""
    rule = getattr(whole.thresholds[0], "rule", None)
    here = whole.model in study.evaluation.chosen_here
    on_rows = " on these same rows" if here else ""
    if rule is not None:
        yield f"The threshold of {whole.model} was chosen{on_rows} for {_aim(whole, rule)}."
    elif here:
        yield f"The threshold of {whole.model} was chosen{on_rows}, so its rates are optimistic."
    if study.has_costs:
        if rule is None or rule.goal != "cost" or whole.points[0] != least_cost(whole.sweep).point:
            yield f"The cheapest threshold of {whole.model} is {phrases.cheapest(whole)}."
        if span := range_of_least(whole):
            yield f"Any in the range {span} may be as cheap."


def _aim(whole: Result, rule: Rule) -> str:
    """What a rule sought, with its costs if they are not the report's own."""
    if rule.costs is None or rule.costs == whole.sweep.costs:
        return rule_words(rule)
    return f"{rule_words(rule)} when {phrases.prices(rule.costs)}"
