"""The report's sections, one for each of the reader's questions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from wvplots_py.explorer import page as explorer
from wvplots_py.explorer.privacy import FEWEST_ROWS
from wvplots_py.report import bands, figures, tables
from wvplots_py.report.blocks import (
    Block,
    Interactive,
    Note,
    Pictures,
    Section,
    Statements,
    Table,
    Text,
)
from wvplots_py.report.evidence.leads import overall_leads, segment_leads
from wvplots_py.report.findings.finding import Finding
from wvplots_py.report.phrases import joined
from wvplots_py.report.study import Study


def _ranking(study: Study) -> Iterator[Block]:
    yield tables.ranking(study, study.evaluation.pooled)
    yield tables.differences(study, overall_leads(study))
    yield Pictures(figures.of_ranking(study))


def _classes(study: Study) -> Iterator[Block]:
    yield Pictures(figures.of_confusion(study))
    yield tables.of_classes(study)


def _threshold(study: Study) -> Iterator[Block]:
    evaluation = study.evaluation
    if lacking := [model for model in evaluation.models if model not in study.thresholded]:
        which = f" for {joined(lacking)}" if study.thresholded else ""
        yield Text(
            f"No threshold was given{which}, so there are no calls to count. To judge one, make "
            "the report with threshold=."
        )
    if evaluation.kind == "binary":
        if study.has_costs:
            yield tables.costs(study)
        yield tables.rates(study, evaluation.pooled)
        yield tables.counts(study, evaluation.pooled)
        yield Pictures(figures.of_threshold(study))


def _calibration(study: Study) -> Iterator[Block]:
    if study.calibrated and min(whole.n for whole in study.evaluation.pooled) >= FEWEST_ROWS:
        yield tables.calibration(study, study.evaluation.pooled)
        yield Pictures(figures.of_calibration(study))


def _segments(study: Study) -> Iterator[Block]:
    evaluation = study.evaluation
    if study.withheld and len(evaluation.segments) > 1:
        yield Note(study.withheld)
    elif not study.withheld and not evaluation.segments:
        yield Text(
            "No segments were given, so all the rows are judged together. To compare samples, "
            "periods or groups of people, make the report with by=."
        )
    if not evaluation.segments:
        return
    yield Pictures(figures.of_segments(study))
    yield tables.sizes(study)
    yield tables.ranking(study, evaluation.shown)
    yield tables.differences(study, segment_leads(study))
    if evaluation.kind == "binary":
        yield tables.rates(study, evaluation.shown)
    yield tables.calibration(study, evaluation.shown)
    yield tables.stability(study)


def _bands(study: Study) -> Iterator[Block]:
    if study.evaluation.kind == "binary":
        yield Pictures(figures.of_gain(study))
        yield bands.of_positives(study)
    else:
        yield bands.of_amounts(study)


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
    noun, sections, said = study.kind.noun, [], set()
    does = f"does the {noun}" if len(study.evaluation.models) == 1 else f"do the {noun}s"
    for name in names:
        lines = [finding.line for finding in findings.get(name, ())]
        blocks: list[Block] = [Statements(lines)] if lines else []
        for block in _BLOCKS[name](study):
            if isinstance(block, Table) and block.rows:
                blocks.append(block._replace(reading="") if block.reading in said else block)
                said.add(block.reading)
            elif not isinstance(block, Table) and block != Pictures([]):
                blocks.append(block)
        sections.append(Section(study.kind.questions[name].format(does=does), blocks))
    return sections
