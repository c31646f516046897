"""The report's sections, one for each of the reader's questions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from wvplots_py.explorer.page import explorer_fragment
from wvplots_py.explorer.stops import FEWEST_ROWS
from wvplots_py.report import figures, tables
from wvplots_py.report.bands import band_table
from wvplots_py.report.blocks import Block, Interactive, Note, Pictures, Section, Table, Text
from wvplots_py.report.phrases import joined
from wvplots_py.report.study import Study


def _segments(study: Study) -> Iterator[Block]:
    evaluation = study.evaluation
    if not evaluation.segments:
        yield Text(
            "No segments were given, so all the rows are judged together. To compare samples, "
            "periods or groups of people, make the report with by=."
        )
        return
    results = evaluation.shown
    yield tables.sizes(study)
    yield Pictures(figures.of_segments(study))
    yield tables.ranking(study, results)
    if study.can_compare:
        yield tables.differences(study, results)
    if study.thresholded:
        yield tables.rates(study, results)
    if study.probabilities:
        yield tables.calibration(study, results)
    yield tables.stability(study)


def _ranking(study: Study) -> Iterator[Block]:
    results = study.evaluation.pooled
    yield tables.ranking(study, results)
    if study.can_compare:
        yield tables.differences(study, results)
    elif len(results) > 1:
        yield Note(tables.NO_TEST)
    yield Pictures(figures.of_ranking(study))


def _threshold(study: Study) -> Iterator[Block]:
    evaluation = study.evaluation
    if study.thresholded:
        yield tables.rates(study, evaluation.pooled)
        yield tables.counts(study, evaluation.pooled)
    if lacking := [model for model in evaluation.models if model not in study.thresholded]:
        which = f" for {joined(lacking)}" if study.thresholded else ""
        yield Text(
            f"No threshold was given{which}, so there are no calls to count. To judge one, make "
            "the report with threshold=."
        )
    yield Pictures(figures.of_classes(study))
    line = " The dashed vertical line is the threshold." if study.thresholded else ""
    yield Note(f"The less the two classes overlap, the fewer mistakes a threshold makes.{line}")


def _calibration(study: Study) -> Iterator[Block]:
    wholes = study.evaluation.pooled
    for whole in wholes:
        if whole.model not in study.probabilities:
            yield Text(f"{whole.model} {tables.not_probabilities(whole)}")
    if study.probabilities and min(whole.n for whole in wholes) < FEWEST_ROWS:
        yield Text("There are too few rows to judge the probabilities.")
    elif study.probabilities:
        yield tables.calibration(study, wholes)
        yield Pictures(figures.of_calibration(study))


def _bands(study: Study) -> Iterator[Block]:
    yield Pictures(figures.of_gain(study))
    yield band_table(study)


def _explorer(study: Study) -> Iterator[Block]:
    yield Interactive(
        partial(
            explorer_fragment, study.evaluation, xscale=study.xscale, palette=study.class_palette
        )
    )


#: Each section's question, and what answers it.
SECTIONS: dict[str, tuple[str, Callable[[Study], Iterator[Block]]]] = {
    "segments": ("Do the segments differ?", _segments),
    "ranking": ("How well do the scores rank?", _ranking),
    "threshold": ("What does the threshold catch and cost?", _threshold),
    "calibration": ("Can the probabilities be trusted?", _calibration),
    "bands": ("Where do the positives fall?", _bands),
    "explorer": ("What would another threshold do?", _explorer),
}


def usual_sections(study: Study) -> list[str]:
    """All of them. Segments come first if there are any, and otherwise last."""
    first, *rest = SECTIONS
    return [first, *rest] if study.evaluation.segments else [*rest, first]


def sections_of(study: Study, names: Sequence[str]) -> list[Section]:
    """Some of `SECTIONS`. Nothing in them is empty, and no explanation is given twice."""
    sections, said = [_section(study, name) for name in names], set()
    for section in sections:
        blocks: list[Block] = []
        for block in section.blocks:
            if isinstance(block, Table):
                blocks.append(block._replace(reading="") if block.reading in said else block)
                said.add(block.reading)
            elif not isinstance(block, Note):
                blocks.append(block)
            elif block.text not in said:
                blocks.append(block)
                said.add(block.text)
        section.blocks = blocks
    return sections


def _section(study: Study, name: str) -> Section:
    title, make = SECTIONS[name]
    if len(study.evaluation.models) == 1:
        title = title.replace("do the scores", "does the score")
    blocks = [block for block in make(study) if not _is_empty(block)]
    has_numbers = any(isinstance(block, Table | Pictures) for block in blocks)
    if study.evaluation.segments and name != "segments" and has_numbers:
        warning = (
            f"Pooled means that all segments of {study.evaluation.first.names.by} are taken "
            "together. If some of them trained a model, go by each segment's own numbers instead."
        )
        return Section(f"{title} (pooled)", [Note(warning), *blocks])
    return Section(title, blocks)


def _is_empty(block: Block) -> bool:
    if isinstance(block, Pictures):
        return not block.pictures
    return isinstance(block, Table) and not block.rows
