"""The report's opening: the answer on each subject, and as much of what is wrong as fits."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from wvplots_py.plots.presenter.captions import plural
from wvplots_py.report.blocks import Line, Topics
from wvplots_py.report.findings import calibration, classes, ranking, segments, threshold
from wvplots_py.report.findings.finding import Finding, Severity, worst_first
from wvplots_py.report.study import Study

#: The words of the verdict's findings. With its headings and pointers, it has under 200.
_MOST_WORDS = 170
_SUBJECTS = {
    "ranking": ranking.findings,
    "classes": classes.findings,
    "threshold": threshold.findings,
    "calibration": calibration.findings,
    "segments": segments.findings,
}
#: These subjects say what is wrong. They come last, the worst of them first.
_OF_FAULTS = ("calibration", "segments")


def findings_of(study: Study, sections: Sequence[str]) -> dict[str, list[Finding]]:
    """All the findings of each of these sections that has any."""
    found = {name: find(study) for name, find in _SUBJECTS.items() if name in sections}
    return {name: findings for name, findings in found.items() if findings}


def verdict(study: Study, subjects: Mapping[str, Sequence[Finding]]) -> Topics:
    """What fits of the findings, by subject. Those that say what is wrong come last."""
    told = _that_fit(subjects.values())
    worst = {subjects[name][0]: name for name in _OF_FAULTS if name in subjects}
    order = [name for name in subjects if name not in _OF_FAULTS]
    topics = Topics()
    for name in order + [worst[finding] for finding in worst_first(worst)]:
        lines = [finding.line for finding in subjects[name] if finding in told]
        faults = [finding for finding in subjects[name] if finding.severity >= Severity.FAULT]
        if untold := [fault for fault in faults if fault not in told]:
            lines.append(Line("", f"Its section lists {_count(study, untold)}."))
        topics[study.terms.questions[name].subject] = lines
    return topics


def _that_fit(subjects: Collection[Sequence[Finding]]) -> set[Finding]:
    """Each subject's first answer; then, while words last, further answers and the worst news."""
    answers = [[one for one in findings if one.is_answer] for findings in subjects]
    told = {own[0] for own in answers}
    further = [one for turn in zip_longest(*answers) for one in turn if one and one not in told]
    news = worst_first(one for findings in subjects for one in findings if _is_news(one))
    for finding in further + news:
        if sum(map(_words, told | {finding})) <= _MOST_WORDS:
            told.add(finding)
        elif not finding.is_answer:
            break
    return told


def _count(study: Study, faults: Sequence[Finding]) -> str:
    if all(fault.is_of_rival for fault in faults):
        return f"{plural(len(faults), 'more fault')} of other {study.terms.noun}s"
    return plural(len(faults), "more fault")


def _is_news(finding: Finding) -> bool:
    return finding.severity >= (Severity.FAULT if finding.is_of_rival else Severity.SLIGHT)


def _words(finding: Finding) -> int:
    return len(str(finding.line).split())
