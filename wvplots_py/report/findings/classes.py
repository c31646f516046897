"""Which classes the best model misses, and what it takes them for."""

from collections.abc import Iterator

import numpy as np

from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.plots.presenter.captions import percent
from wvplots_py.report.blocks import Line
from wvplots_py.report.evidence.families import FEWEST_CASES
from wvplots_py.report.findings.finding import Finding, Severity, of_all_models
from wvplots_py.report.phrases import joined
from wvplots_py.report.study import Study


def findings(study: Study) -> list[Finding]:
    """These only count the calls. They make no claim that one class is harder than another."""
    wholes = [whole for whole in study.ranked if isinstance(whole, ClassesResult)]
    return of_all_models([[*_never_called(whole), *_most_missed(whole)] for whole in wholes])


def _never_called(whole: ClassesResult) -> Iterator[Finding]:
    sample = whole.sample
    lacking = (sample.sizes > 0) & ~sample.confusion.any(axis=0)
    if labels := [sample.labels[code] for code in np.flatnonzero(lacking)]:
        share = sample.shares[lacking].sum()
        lead = f"{whole.model} never calls {whole.names.truth} = {joined(labels, 4, 'or')},"
        line = Line(lead, f"the true class of {percent(share)} of the rows.")
        is_common = sample.sizes[lacking].sum() >= FEWEST_CASES
        yield Finding(line, Severity.FAULT if is_common else Severity.SLIGHT, share)


def _most_missed(whole: ClassesResult) -> Iterator[Finding]:
    """The class with the lowest recall, leaving aside those that are rare or never called."""
    sample = whole.sample
    totals, mistakes = sample.confusion.sum(axis=1), sample.confusion.astype(float)
    np.fill_diagonal(mistakes, 0)
    missed = mistakes.sum(axis=1) / np.where(totals > 0, totals, 1)
    candidates = missed * (sample.sizes >= FEWEST_CASES) * sample.confusion.any(axis=0)
    if not missed.any():
        yield Finding(Line(f"{whole.model} makes no mistake on these rows.", ""))
    elif not candidates.any():
        lead = f"{whole.model} misses only classes that are rare or that it never calls."
        yield Finding(Line(lead, ""))
    else:
        code = int(candidates.argmax())
        others = np.flatnonzero(mistakes[code] == mistakes[code].max())
        taken_for = joined((sample.labels[other] for other in others), 3, "or")
        lead = f"{whole.model} misses {whole.names.truth} = {sample.labels[code]} most"
        if missed[code] < missed.max():
            lead += ", rare and uncalled classes aside"
        rest = f"{percent(missed[code])} of its {sample.sizes[code]:,} rows, which it most often"
        yield Finding(Line(f"{lead}:", f"{rest} takes for {taken_for}."), is_answer=True)
