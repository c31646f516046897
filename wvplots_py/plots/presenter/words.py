"""What a classifier figure says, and where: in the subtitle, the legend, headings or notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.series import Series

#: A legend entry or a heading in full, and then in ever shorter forms for a small figure.
Forms = tuple[str, ...]
#: What an axis label gives up, one after another, for want of room.
_ABBREVIATIONS = [
    (r" \((1 − specificity|sensitivity)\)$|, best first$| scale(?=\)$)", ""),
    (r"^Threshold on .*?(?= \(log|$)", "Threshold"),
    (r"^Predicted probability", "Predicted"),
    (r"^Observed rate", "Observed"),
    (r"^Share of (rows|weight)$", "Share"),
    (r"^False positive rate", "FPR"),
    (r"^True positive rate", "TPR"),
    (r"^(Sens|Spec|Prec)(itivity|ificity|ision)$", r"\1."),
]


@dataclass
class Words:
    subtitle: list[str]
    notes: list[str] = field(default_factory=list)
    #: The legend's entry for each series that shares its panel.
    entries: dict[Series, Forms] = field(default_factory=dict)
    #: The heading of each group of series, by its position, if there are several groups.
    headings: dict[int, Forms] = field(default_factory=dict)
    #: The legend's entries for a lone series: its details, and its threshold.
    details: Forms = ()
    threshold: Forms = ()
    #: What names a lone series, should another join it.
    lone_entry: Forms = ()


def words_of(
    evaluation: Evaluation, groups: Sequence[Sequence[Series]], rates: Sequence[str] | None
) -> Words:
    """Each series' numbers go as near to it as they can. `rates` are those told at a threshold."""
    words = Words(["", sample_words(evaluation)])
    if groups and len(evaluation.shown) == 1:
        (series,) = groups[0]
        words.subtitle = _lone_subtitle(series, words.subtitle[1])
        if details := captions.facts(*series.details):
            full, *shorter = _forms("", details, captions.facts(*series.details[:2]))
            words.details = full, *map(captions.with_short_names, shorter)
        words.lone_entry = _entry(evaluation, series, str(series.result.model), None)
        if told := _at_threshold(evaluation, series.result, rates, alone=True):
            rule, counts, *each = told
            numbers = f"{counts}\n{captions.facts(*each)}".strip()
            words.threshold = _forms(f"{rule}: ", numbers, captions.facts(*each[:2]) or counts)
        return words

    for place, group in enumerate(groups):
        for series in group:
            name = _name(evaluation, series.result, group, headed=len(groups) > 1)
            entry = _entry(evaluation, series, name, rates)
            if len(group) == 1:
                words.headings[place] = _heading(evaluation, series, name, rates)
            elif series.result.has_curve or series.handle is not None:
                words.entries[series] = entry
            elif len(groups) == 1:
                words.notes.append(entry[0])
        if len(groups) > 1 and len(group) > 1:
            words.headings[place] = _group_name(evaluation, group)
    return words


def shorter_labels(label: str) -> list[str]:
    """Ever shorter forms of an axis label."""
    forms = [label]
    for pattern, short in _ABBREVIATIONS:
        forms.append(re.sub(pattern, short, forms[-1]))
    return list(dict.fromkeys(forms))[1:]


def _heading(
    evaluation: Evaluation, series: Series, name: str, rates: Sequence[str] | None
) -> Forms:
    """A series' entry as its panel's heading. Its numbers follow its name, or else go below it."""
    result = series.result
    model = [result.model] if len(evaluation.models) > 1 else []
    short = ", ".join(str(part) for part in [*model, result.segment] if part is not None)
    full, *shorter = _entry(evaluation, series, "", rates)
    bare = captions.without_intervals(_headline(series)).replace("ROC AUC", "AUC")
    pairs = [
        (name, full),
        *((short, text) for text in (full, *shorter, bare, bare.replace(" =", ""))),
    ]
    return tuple(gap.join(filter(None, pair)) for pair in pairs for gap in (": ", "\n"))


def _entry(evaluation: Evaluation, series: Series, name: str, rates: Sequence[str] | None) -> Forms:
    """A series' name and headline, then a line of details, then one on its threshold."""
    headline = least = _headline(series)
    lines = [headline, captions.facts(*series.details)]
    if told := _at_threshold(evaluation, series.result, rates):
        rule, *numbers = told
        lines.append(f"at {rule}: {captions.facts(*numbers)}")
        least = captions.facts(headline, f"at {rule}")
    return _forms(f"{name}: " if name and headline else name, "\n".join(filter(None, lines)), least)


def _forms(name: str, numbers: str, least: str) -> Forms:
    """Intervals go first, and then all but the `least` that must be said."""
    plain = captions.without_intervals
    return tuple(name + text for text in (numbers, plain(numbers, 1), plain(numbers), plain(least)))


def _lone_subtitle(series: Series, sample: str) -> list[str]:
    """The plot's own statistic leads, if it has one, and the AUC then moves to the second line."""
    sweep = series.result.binary
    if sweep is None:
        return [captions.facts(*series.facts, *series.remarks), sample]
    if not series.facts:
        return [captions.facts(captions.auc(sweep), *series.remarks), sample]
    level_is_said = any("% CI" in fact for fact in series.facts)
    auc = captions.auc(sweep, "ROC AUC", say_level=not level_is_said)
    sizes = captions.class_sizes(sweep) if series.result.n else sample
    return [captions.facts(*series.facts, *series.remarks), captions.facts(auc, sizes)]


def _headline(series: Series) -> str:
    """The plot's own statistics, and then the AUC."""
    sweep, name = series.result.binary, "ROC AUC" if series.facts else "AUC"
    auc = "" if sweep is None else captions.auc(sweep, name, say_level=False)
    return captions.facts(*series.facts, auc, *series.remarks)


def _name(evaluation: Evaluation, result: Result, group: Sequence[Series], *, headed: bool) -> str:
    """What tells a result from the others, leaving out what its group's heading says."""
    models = {series.result.model for series in group}
    in_heading = headed and len(group) > 1
    parts = []
    if len(evaluation.models) > 1 and not (in_heading and len(models) == 1):
        parts.append(str(result.model))
    if result.segment is not None and not (in_heading and len(models) > 1):
        parts.append(_segment_name(result, in_legend=len(group) > 1))
    elif not evaluation.same_rows:
        parts[-1] += f" (n = {_size(evaluation, result):,})"
    return ", ".join(parts)


def _size(evaluation: Evaluation, result: Result) -> int:
    """The rows of a data set, or of a class that is set against the rest."""
    return result.sweep.n_positive if evaluation.one_vs_rest else result.n


def _group_name(evaluation: Evaluation, group: Sequence[Series]) -> Forms:
    first = group[0].result
    if len({series.result.model for series in group}) == 1:
        return (str(first.model),)
    sized = _segment_name(first, with_size=evaluation.same_rows or evaluation.one_vs_rest)
    lacking = "" if any(series.result.has_curve for series in group) else ": no AUC (one class)"
    names = sized, _segment_name(first, with_size=False), first.segment
    return tuple(f"{name}{lacking}" for name in names)


def _segment_name(result: Result, *, in_legend: bool = False, with_size: bool = True) -> str:
    """In a legend, the legend's title names the column."""
    label = str(result.segment) if in_legend else f"{result.names.by} = {result.segment}"
    return f"{label} (n = {result.n:,})" if with_size else label


def sample_words(evaluation: Evaluation) -> str:
    """The second line of the subtitle: what was judged."""
    first = evaluation.first
    names, rows = first.names, captions.plural(first.n, "row")
    score = "" if evaluation.is_list and len(evaluation.models) > 1 else f"Score: {first.model}"
    if first.binary is None and not first.classes:
        return captions.facts(score, f"Outcome: {names.truth}", rows)
    if first.binary is None:
        count = len(first.classes)
        return captions.facts(
            score, f"{count} classes" if count > 1 else "One class, so no AUC", rows
        )
    if not first.n:
        return captions.sample(first.sweep)
    level = f"{captions.level(first.sweep)} intervals" if len(evaluation.shown) > 1 else ""
    if evaluation.one_vs_rest:
        return captions.facts(f"Each class of {names.truth} against the rest", rows, level)
    if not evaluation.same_rows:
        targets = dict.fromkeys(captions.target(result.sweep) for result in evaluation.pooled)
        return captions.facts(f"Positive: {', '.join(targets)}", level)
    return captions.facts(score, captions.class_sizes(first.sweep), level)


def _at_threshold(
    evaluation: Evaluation, result: Result, rates: Sequence[str] | None, *, alone: bool = False
) -> list[str]:
    """The rule, its counts, and then each rate; nothing without a threshold."""
    if rates is None or result.threshold is None or not (result.binary or result.gains):
        return []
    whole = evaluation.results[result.model, None]
    if result.point is None:
        assert result.gains is not None
        fraction, gain = result.gains.point_at(result.cutoff)
        rule = captions.plain_rule(result.names.score, result.direction, result.threshold)
        return [rule, f"{fraction:.1%} taken, {gain:.1%} of {result.names.truth} found"]
    rule = captions.rule(whole.sweep, result.point.threshold, named=alone)
    counts = captions.counts(result.point, ("tp", "fp"))
    if alone:
        counts = captions.facts(counts, captions.counts(result.point, ("fn", "tn")))
    told = dict.fromkeys([*rates, "precision"] if alone else rates)
    return [
        rule,
        counts,
        *(
            f"{captions.metric_words(rate)} {captions.estimate(result.estimate(rate), 2)}"
            for rate in told
        ),
    ]
