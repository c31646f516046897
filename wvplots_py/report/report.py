"""One call from scored rows to a report that can be mailed or printed."""

from collections.abc import Collection, Hashable, Sequence
from functools import cached_property
from typing import Any, Self, Unpack, get_args

from wvplots_py.canvas.saving import Target, format_of, write
from wvplots_py.counts.points import require_sample
from wvplots_py.evaluation.evaluate import EVERY_KIND, evaluate
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.output.summary import stats_of
from wvplots_py.evaluation.scores import sweeps_in
from wvplots_py.geometry.scale_choice import choose_scale
from wvplots_py.geometry.scales import XScale
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import as_lazy
from wvplots_py.metrics.ranking.comparisons import Comparison
from wvplots_py.pages.html import framed
from wvplots_py.parameters import Column, ReportOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.public import public
from wvplots_py.report.additions import blocks_of
from wvplots_py.report.blocks import Document, Section
from wvplots_py.report.figures import palettes
from wvplots_py.report.findings.finding import Finding
from wvplots_py.report.findings.verdict import findings_of, verdict
from wvplots_py.report.metric_tables import overview
from wvplots_py.report.page import report_page
from wvplots_py.report.privacy import for_pages, without_segments
from wvplots_py.report.scope import scope, subtitle
from wvplots_py.report.sections import sections_of
from wvplots_py.report.study import Study
from wvplots_py.sweep.sweep import Sweep

_MAX_SCORES = 20


class Report:
    """A report on one or more models. `ModelReport` makes one; it is drawn when it is saved.

    A notebook shows it as a page.

    Attributes
    ----------
    title : str
        The heading of the first page.
    sweeps : dict of Sweep
        The sweep of each score, by its name. It is empty unless the truth has two classes.
    comparisons : dict of Comparison
        Each later score's AUC minus the first's, on all rows. It is empty for a lazy frame, and
        unless the truth has two classes.
    findings : dict of list of str
        The sentences of the verdict, by their heading.
    stats : dict
        As ``stats`` of `ROCPlot`. With several scores, ``stats["models"]`` has each one's own.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"new": [9, 7, 6, 4, 3, 1], "old": [2, 9, 4, 1, 8, 3], "sick": [1, 0, 1, 1, 0, 0]}
    >>> report = wv.ModelReport(frame, ["old", "new"], "sick")
    >>> round(report.sweeps["new"].auc, 3), round(report.comparisons["new"].difference, 3)
    (0.778, 0.667)
    """

    def __init__(
        self, title: str, evaluation: Evaluation, study: Study, sections: Sequence[str]
    ) -> None:
        # The pages are of `study`, which may withhold rows. A program gets them all.
        self.title, self._study, self._sections = title, study, sections
        self._binary = [whole for whole in evaluation.wholes if whole.kind == "binary"]
        self.sweeps: dict[Hashable, Sweep] = {whole.model: whole.sweep for whole in self._binary}
        self.stats: dict[str, Any] = stats_of(evaluation)
        self._added: list[Section] = []

    @property
    def comparisons(self) -> dict[Hashable, Comparison]:
        """Each later score's AUC minus the first's, on all rows."""
        later = self._binary[1:] if self._study.can_compare else []
        compare = self._study.evaluation.compare
        return {whole.model: compare(whole, self._binary[0]) for whole in later}

    @property
    def findings(self) -> dict[str, list[str]]:
        """The sentences of the verdict, by their heading."""
        topics = verdict(self._study, self._findings)
        return {heading: [str(line) for line in lines] for heading, lines in topics.items()}

    @cached_property
    def _findings(self) -> dict[str, list[Finding]]:
        return findings_of(self._study, self._sections)

    def add(self, item: Any, title: str | None = None, *, caption: str = "") -> Self:
        """Append your own text, plot or table.

        Parameters
        ----------
        item : str, Plot or frame
            Text is shown as typed, and a blank line starts a paragraph. A plot is taken as it now
            looks. A pandas, polars or pyarrow frame of up to 1,000 rows and 50 columns is shown
            whole, with its floats rounded.
        title : str, optional
            Start a section with this heading. Otherwise the item joins the section that was added
            last, or starts one called "Notes".
        caption : str, optional
            The name of the plot or table.

        Returns
        -------
        Report
            This report, so that calls can be chained.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> report = wv.ModelReport(frame, "score", "sick")
        >>> report.add("We advise a larger trial.", "Advice").add(wv.KSPlot(frame, "score", "sick"))
        <Report 'Model report' of 1 score>
        """
        if not isinstance(title, str | None) or not isinstance(caption, str):
            raise TypeError("title and caption must be text. Add one item with each call.")
        blocks = blocks_of(item, caption)
        if title or not self._added:
            self._added.append(Section(title or "Notes", []))
        self._added[-1].blocks.extend(blocks)
        return self

    def save(self, path: Target, *, format: str | None = None) -> Self:
        """Write the report as one file, which loads nothing from the network.

        The same call writes the same bytes, and a failure leaves an existing file as it was.

        Parameters
        ----------
        path : str, path or binary file
            The suffix gives the format, unless `format` does. A file without a name gets HTML.
        format : {"html", "pdf"}, optional
            The PDF is on A4, and has everything but the explorer.

        Returns
        -------
        Report
            This report, so that calls can be chained.

        Examples
        --------
        >>> import io
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> file = io.BytesIO()
        >>> report = wv.ModelReport(frame, "score", "sick").save(file, format="pdf")
        >>> file.getvalue()[:4]
        b'%PDF'
        """
        if format_of(path, ["html", "pdf"], format, "html") == "html":
            write(path, report_page(self._document()).encode())
        else:
            from wvplots_py.report.printing import pdf  # reportlab is slow to import

            write(path, pdf(self._document()))
        return self

    def __repr__(self) -> str:
        models = captions.plural(len(self._study.ranked), self._study.terms.noun)
        return f"<Report {self.title!r} of {models}>"

    def _repr_html_(self) -> str:
        return framed(report_page(self._document()), 800)

    def _document(self) -> Document:
        study = self._study
        sections = [*sections_of(study, self._sections, self._findings), scope(study), *self._added]
        opening = verdict(study, self._findings), overview(study)
        return Document(self.title, subtitle(study.evaluation), *opening, sections)


@public
def ModelReport(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    sections: str | Sequence[str] | None = None,
    **shared: Unpack[ReportOptions],
) -> Report:
    """A report on up to 20 models that a committee can read, to save as HTML or PDF.

    It opens with a verdict of under 200 words and a small table of the models, and then answers
    one question in each section. The truth may be two classes, several classes or amounts.

    Parameters
    ----------
    sections
        The sections to keep, in this order; the verdict keeps to the same subjects. By default,
        all that suit the truth. Two classes have ``"ranking"``, ``"threshold"``,
        ``"calibration"``, ``"segments"``, ``"bands"`` and ``"explorer"``. Amounts have all those
        but the explorer. Several classes have ``"ranking"``, ``"classes"``, ``"calibration"`` and
        ``"segments"``.
    by
        A column of segments, or a list of columns. The verdict then says whether the best model is
        so in every segment and where segments differ; of periods, whether performance rose or
        fell. A saved report shows no segment of fewer than ten rows.
    palette
        The colours of the scores: a palette's name, a list of colours, or a mapping from their
        names. A mapping may also give the colours of the two classes.
    xscale
        The axis of the scores: ``"linear"``, ``"log"``, ``"logit"`` or ``"auto"``, which is linear
        unless most rows would then share a sliver of it.

    Returns
    -------
    Report
        Its ``add`` appends your own text, plots and tables, and its ``save`` writes the file.

    Examples
    --------
    >>> frame = {"score": range(40), "sick": [0, 1, 0, 0] * 5 + [1, 0, 1, 1] * 5}
    >>> report = ModelReport(frame, "score", "sick", title="Screening", threshold=20)
    >>> report.findings["Threshold"][0].split(" (")[0]
    'score ≥ 20 catches 15 of 20 positives'
    """
    is_in_memory = as_lazy(frame) is None

    def evaluated(without: Collection[Hashable] = ()) -> Evaluation:
        source = frame
        if without and (sweeps := sweeps_in(frame)):
            source = {name: without_segments(sweep, without) for name, sweep in sweeps.items()}
        arguments = source, xvar, truth_var, truth_target, shared
        return evaluate(*arguments, kinds=EVERY_KIND, paired=is_in_memory, without=without)

    evaluation = evaluated()
    _check(evaluation, shared["xscale"])
    colors = palettes(shared["palette"], evaluation)
    study = Study(*for_pages(evaluation, evaluated), is_in_memory, shared["xscale"], *colors)
    chosen = list(study.terms.questions)
    if sections is not None:
        names = options.several("sections", sections)
        chosen = [options.one_of("sections", name, chosen) for name in names]
    elif evaluation.kind == "amounts" and not study.thresholded:
        chosen.remove("threshold")
    return Report("Model report" if title is None else title, evaluation, study, chosen)


def _check(evaluation: Evaluation, xscale: XScale) -> None:
    """Raise now what would otherwise go wrong only when the report is saved."""
    options.several("xvar", evaluation.models, _MAX_SCORES)
    options.one_of("xscale", xscale, get_args(XScale))
    for whole in evaluation.wholes:
        if whole.kind == "binary":
            require_sample(whole.sweep, "ModelReport")
            tallies, graded = list(whole.classes.values()), bool(whole.names.grades)
            choose_scale(tallies, xscale, whole.model, graded=graded)
        elif whole.kind == "classes":
            whole.estimate("accuracy")  # a lazy frame has none, and says so
            if any(curve.thresholds for curve in whole.curves):
                raise ValueError(
                    "threshold= has no use in a report of several classes, where the best score "
                    "makes the call."
                )
