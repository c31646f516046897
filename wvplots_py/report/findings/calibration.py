"""Whether the probabilities, or the predicted amounts, can be taken at their word."""

from collections.abc import Iterator, Sequence
from math import inf

from wvplots_py import formats
from wvplots_py.counts.sample import ROUNDING_ERROR
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.evaluation.results import BinaryLabelsResult
from wvplots_py.geometry.ties import cases_outside
from wvplots_py.plots.presenter.captions import percent, plural
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Line
from wvplots_py.report.evidence import calibration as evidence
from wvplots_py.report.evidence.calibration import Aspect, Fault, Judgement
from wvplots_py.report.findings.finding import Finding, Severity, cannot_be_tested, of_all_models
from wvplots_py.report.study import Study, predictions

#: Our own tuning: a fault within a tenth or so is slight, however sure it is; and beside the same
#: fault overall, a segment's is news if it is over this many times as large.
_SLIGHT, _MUCH_WORSE = 0.1, 1.5
#: What a fault is called when its size is under 0, and when it is over.
_NAMES = {
    "level": ("too high", "too low"),
    "slope": ("too extreme", "too cautious"),
    "bend": ("off in part of their range",) * 2,
}


def findings(study: Study) -> list[Finding]:
    """What is wrong with each model, worst first. The answer is of the best that can be judged."""
    wholes = sorted(study.ranked, key=lambda whole: whole not in study.calibrated)
    return of_all_models([[*_of_model(study, whole)] for whole in wholes])


def _of_model(study: Study, whole: Result) -> Iterator[Finding]:
    if whole not in study.calibrated:
        yield Finding(_not_judged(whole))
        return
    judgements = evidence.judgements(study)
    overall = judgements[whole]
    parts = [judgements[one] for one in study.segments_of(whole.model) if one in judgements]
    found = [*_certain_and_wrong(whole), *_overall(overall), *_in_segments(overall, parts)]
    lacking = [part.result for part in parts if not part.is_tested]
    if found:
        yield from found
        if lacking and not overall.faults:
            untested = f"{_subject(whole)} {cannot_be_tested(lacking)}"
            yield Finding(Line("", untested), Severity.SLIGHT)
    elif not overall.is_tested:
        lead = f"{_subject(whole)} cannot be fully tested on these rows:"
        yield Finding(Line(lead, f"{_level(whole)}."), Severity.UNTESTED)
    elif parts and len(lacking) == len(parts):
        lead = f"{_subject(whole)} {cannot_be_tested(lacking)}"
        yield Finding(Line(lead, f"Overall {_level(whole)}."), Severity.UNTESTED)
    else:
        scope = " overall" if lacking else " overall or in any segment" if parts else ""
        untested = f" They {cannot_be_tested(lacking)}" if lacking else ""
        line = Line(f"{_subject(whole)} show no clear fault{scope}:", f"{_level(whole)}.{untested}")
        yield Finding(line)


def _not_judged(whole: Result) -> Line:
    """Why a model has no calibration. A score's range would be two rows' scores."""
    is_labels = isinstance(whole, BinaryLabelsResult) or not whole.curves
    if is_labels or whole.kind == "classes":
        reason = "only labels" if is_labels else "scores that do not sum to 1 in each row"
        return Line(f"{whole.model} gives {reason},", "so it has no probabilities to judge.")
    if whole.kind == "amounts":
        return Line(f"{whole.model} only ranks the rows,", "so it has no predictions to judge.")
    reason = "it holds grades"
    if not whole.names.grades:
        outside = cases_outside(whole.classes.values(), -ROUNDING_ERROR, 1 + ROUNDING_ERROR)
        rows = "every row" if outside == whole.n else f"{outside:,} of {whole.n:,} rows"
        reason = f"it lies outside 0 to 1 in {rows}"
    rest = f"({reason}), so its calibration is not judged."
    return Line(f"{whole.model} is not a probability", rest)


def _certain_and_wrong(whole: Result) -> Iterator[Finding]:
    """No test is needed here: an outcome with a chance of 0 refutes the prediction."""
    if whole.kind == "amounts":
        return
    if whole.kind == "classes":
        sample = whole.sample
        impossible = sample.probabilities("Calibration").true == 0
        count = int((impossible if sample.counts is None else sample.counts[impossible]).sum())
        detail = "it puts the true class's chance at exactly 0."
    else:
        at_0, at_1 = evidence.certain_and_wrong(whole)
        given = [
            f"exactly {end} for {plural(cases, name)}"
            for end, cases, name in ((0, at_0, "positive"), (1, at_1, "negative"))
            if cases
        ]
        count, detail = at_0 + at_1, f"it puts the chance at {' and '.join(given)}."
    if count:
        lead = f"{whole.model} is certain and wrong in {plural(count, 'row')}:"
        yield Finding(Line(lead, detail), Severity.BROKEN, count)


def _overall(judgement: Judgement) -> Iterator[Finding]:
    if faults := _told(judgement):
        result = judgement.result
        names = " and ".join(_name(fault, [result]) for fault in faults)
        lead = f"{_subject(result)} are {names}{' overall' if result.sample.segments else ''}:"
        details = "; ".join(_detail(result, fault) for fault in faults)
        yield _finding(Line(lead, f"{details}."), max(abs(fault.size) for fault in faults))


def _in_segments(overall: Judgement, parts: Sequence[Judgement]) -> Iterator[Finding]:
    """A finding for each way in which segments are off, unless it is about as much so overall."""
    places: dict[tuple[Aspect, bool], list[tuple[Fault, Result]]] = {}
    for part in parts:
        for fault in _told(part):
            places.setdefault((fault.aspect, fault.size > 0), []).append((fault, part.result))
    known = {(fault.aspect, fault.size > 0): abs(fault.size) for fault in overall.faults}
    for way, own in places.items():
        fault, worst = max(own, key=lambda one: abs(one[0].size))
        size, size_overall = abs(fault.size), known.get(way, 0)
        if size <= _MUCH_WORSE * size_overall:
            continue
        where = phrases.where([worst])
        if len(own) > 1:
            # Slopes under 0 are all infinitely far off, so none of them is the worst.
            where = f"in {len(own)} segments, {'most of all' if size < inf else 'such as'} {where}"
            # A fault of many segments is told after the same one overall.
            size = size_overall if size_overall >= _SLIGHT else size
        lead = f"{_subject(worst)} are {_name(fault, [result for _, result in own])} {where}:"
        yield _finding(Line(lead, f"there {_detail(worst, fault)}."), size)


def _finding(line: Line, size: float) -> Finding:
    return Finding(line, Severity.SLIGHT if size < _SLIGHT else Severity.FAULT, size)


def _told(judgement: Judgement) -> list[Fault]:
    """The large faults of level and slope, which say more than a bend does; or else one other."""
    plain = [fault for fault in judgement.faults if fault.aspect != "bend"]
    large = [fault for fault in judgement.faults if abs(fault.size) >= _SLIGHT]
    return [fault for fault in large if fault in plain] or (large or plain or judgement.faults)[:1]


def _name(fault: Fault, results: Sequence[Result]) -> str:
    """Such as "too high". It is true of each of the `results`, of which `fault` is the worst."""
    has_slope = fault.aspect == "slope" and results[0].kind != "amounts"
    if has_slope and all(predictions(one).estimate("slope").high < 0 for one in results):
        return "the wrong way round"
    under, over = _NAMES[fault.aspect]
    return ("slightly " if abs(fault.size) < _SLIGHT else "") + (over if fault.size > 0 else under)


def _detail(result: Result, fault: Fault) -> str:
    """The numbers that show a fault."""
    if fault.aspect == "level":
        return _level(result)
    if result.kind == "amounts":
        low, high = (formats.number(one, "ratio") for one in evidence.ratios_of_halves(result))
        return f"observed / expected is {low} in their lower half and {high} in their upper"
    if fault.aspect == "slope":
        slope = formats.number(predictions(result).estimate("slope").value, "ratio")
        return f"their calibration slope is {slope}, ideally 1"
    predicted, observed = map(percent, evidence.worst_bin(predictions(result)))
    cases, outcome = _outcome(result)
    return f"of the {cases} given about {predicted}, {observed} are {outcome}"


def _level(result: Result) -> str:
    """Such as "they average 2.1%, and 1.4% of the rows are positive"."""
    means = evidence.means(predictions(result))
    if result.kind == "amounts":
        predicted, observed = (formats.number(mean, "amount") for mean in means)
        return f"they average {predicted}, against {observed} observed"
    (predicted, observed), (cases, outcome) = map(percent, means), _outcome(result)
    return f"they average {predicted}, and {observed} of the {cases} are {outcome}"


def _outcome(result: Result) -> tuple[str, str]:
    """What a probability is given to, and what it is the chance of."""
    return ("calls", "right") if result.kind == "classes" else ("rows", "positive")


def _subject(result: Result) -> str:
    """With ``direction="lower"``, the score itself is the chance of a negative."""
    if result.kind == "classes":
        return f"The probabilities that {result.model} gives its calls"
    if result.direction == "lower":
        return f"The chances of a positive that {result.model} implies"
    return f"The {'predictions' if result.kind == 'amounts' else 'probabilities'} of {result.model}"
