"""The report's sections, one for each of the reader's questions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from wvplots_py.explorer import page as explorer
from wvplots_py.pages.privacy import FEWEST_ROWS
from wvplots_py.report import figures, metric_tables, score_bands, tables
from wvplots_py.report.blocks import Block, Interactive, Line, Pictures, Section, Table
from wvplots_py.report.evidence.leads import overall_leads, segment_leads
from wvplots_py.report.findings.finding import Finding
from wvplots_py.report.metric_tables import RANKING, RATES, of_metrics
from wvplots_py.report.phrases import joined
from wvplots_py.report.study import Study

_NO_THRESHOLD = (
    "No threshold was given{which}, so there are no calls to count. To judge one, make the report "
    "with threshold=."
)
_NO_SEGMENTS = (
    "No segments were given, so all the rows are judged together. To compare samples, periods or "
    "groups of people, make the report with by=."
)


def _ranking(study: Study) -> Iterator[Block]:
    yield of_metrics(study, RANKING[study.evaluation.kind], study.evaluation.wholes)
    yield tables.differences(study, overall_leads(study))
    yield Pictures(figures.of_ranking(study))


def _classes(study: Study) -> Iterator[Block]:
    yield Pictures(figures.of_confusion(study))
    yield tables.of_classes(study)


def _threshold(study: Study) -> Iterator[Block]:
    evaluation = study.evaluation
    if lacking := [whole.model for whole in evaluation.wholes if not whole.thresholds]:
        which = f" for {joined(lacking)}" if study.thresholded else ""
        yield Line("", _NO_THRESHOLD.format(which=which))
    if evaluation.kind == "binary":
        if study.has_costs:
            yield metric_tables.costs(study)
        yield of_metrics(study, RATES, evaluation.wholes)
        yield metric_tables.counts(study)
        yield Pictures(figures.of_threshold(study))


def _calibration(study: Study) -> Iterator[Block]:
    if study.calibrated and min(whole.n for whole in study.evaluation.wholes) >= FEWEST_ROWS:
        yield metric_tables.calibration(study, study.evaluation.wholes)
        yield Pictures(figures.of_calibration(study))


def _segments(study: Study) -> Iterator[Block]:
    evaluation = study.evaluation
    if study.withheld and len(evaluation.segments) > 1:
        yield Line("", study.withheld)
    elif not study.withheld and not evaluation.segments:
        yield Line("", _NO_SEGMENTS)
    if not evaluation.segments:
        return
    yield Pictures(figures.of_segments(study))
    yield tables.sizes(study)
    yield of_metrics(study, RANKING[evaluation.kind], evaluation.shown)
    yield tables.differences(study, segment_leads(study))
    if evaluation.kind == "binary":
        yield of_metrics(study, RATES, evaluation.shown)
    yield metric_tables.calibration(study, evaluation.shown)
    yield tables.shifts(study)


def _bands(study: Study) -> Iterator[Block]:
    if study.evaluation.kind == "binary":
        yield Pictures(figures.of_gain(study))
        yield score_bands.of_positives(study)
    else:
        yield score_bands.of_amounts(study)


def _explorer(study: Study) -> Iterator[Block]:
    yield Interactive(partial(explorer.section, study.scenes, study.class_palette))


#: What answers each section's question.
_BLOCKS: dict[str, Callable[[Study], Iterator[Block]]] = {
    "ranking": _ranking,
    "classes": _classes,
    "threshold": _threshold,
    "calibration": _calibration,
    "segments": _segments,
    "bands": _bands,
    "explorer": _explorer,
}


def sections_of(
    study: Study, names: Sequence[str], findings: Mapping[str, Sequence[Finding]]
) -> list[Section]:
    """Each opens with all of its `findings`. Nothing is empty, and no table is explained twice."""
    noun, sections, said = study.terms.noun, [], set()
    does = f"does the {noun}" if len(study.evaluation.models) == 1 else f"do the {noun}s"
    for name in names:
        blocks: list[Block] = [finding.line for finding in findings.get(name, ())]
        for block in filter(None, _BLOCKS[name](study)):  # a section may have no pictures
            if not isinstance(block, Table):
                blocks.append(block)
            elif block.rows:
                blocks.append(block._replace(reading="") if block.reading in said else block)
                said.add(block.reading)
        sections.append(Section(study.terms.questions[name].title.format(does=does), blocks))
    return sections
