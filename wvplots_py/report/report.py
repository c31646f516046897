"""One call from scored rows to a report that can be mailed or printed."""

from collections.abc import Hashable, Sequence
from typing import Any, Self, Unpack

from wvplots_py.canvas.saving import Target, format_of, write
from wvplots_py.counts.points import require_sample
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.scores import names_several
from wvplots_py.evaluation.summary import stats_of
from wvplots_py.geometry.scale_choice import choose_scale
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import as_lazy
from wvplots_py.metrics.comparisons import Comparison
from wvplots_py.pages.html import framed
from wvplots_py.parameters import Column, ReportOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.public import public
from wvplots_py.report.additions import blocks_of
from wvplots_py.report.blocks import Document, Section
from wvplots_py.report.figures import palettes
from wvplots_py.report.findings import findings
from wvplots_py.report.page import report_page
from wvplots_py.report.scope import scope, subtitle
from wvplots_py.report.sections import SECTIONS, sections_of, usual_sections
from wvplots_py.report.study import Study
from wvplots_py.sweep.sweep import Sweep

_MAX_SCORES = 20


class Report:
    """A report on one or more scores. `ModelReport` makes one; it is drawn when it is saved.

    A notebook shows it as a page.

    Attributes
    ----------
    title : str
        The heading of the first page.
    sweeps : dict of Sweep
        The sweep of each score, by its name.
    comparisons : dict of Comparison
        Each later score's AUC minus the first's, on all rows. It is empty for a lazy frame.
    findings : dict of list of str
        The opening sentences, by their heading.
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

    def __init__(self, title: str, study: Study, sections: Sequence[str]) -> None:
        self.title, self._study, self._sections = title, study, sections
        self.sweeps: dict[Hashable, Sweep] = {r.model: r.sweep for r in study.evaluation.pooled}
        self.stats: dict[str, Any] = stats_of(study.evaluation)
        self._added: list[Section] = []

    @property
    def comparisons(self) -> dict[Hashable, Comparison]:
        """Each later score's AUC minus the first's, on all rows."""
        study = self._study
        first, *others = study.evaluation.pooled
        return {other.model: study.compare(other, first) for other in others if study.can_compare}

    @property
    def findings(self) -> dict[str, list[str]]:
        """The opening sentences, by their heading."""
        points = findings(self._study, self._sections).points
        return {point.label: [str(line) for line in point.lines] for point in points}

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
            self._added.append(Section(title or "Notes"))
        self._added[-1].blocks += blocks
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
        return f"<Report {self.title!r} of {captions.plural(len(self.sweeps), 'score')}>"

    def _repr_html_(self) -> str:
        return framed(report_page(self._document()), 800)

    def _document(self) -> Document:
        study = self._study
        sections = [scope(study), *sections_of(study, self._sections), *self._added]
        opening = findings(study, self._sections)
        return Document(self.title, subtitle(study.evaluation), opening, sections)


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
    """A report on up to 20 scores that a committee can read, to save as HTML or PDF.

    It opens with the findings in plain sentences, says what was judged, and then answers one
    question in each section, with all the scores together.

    Parameters
    ----------
    sections
        The sections to keep, in this order: any of ``"segments"``, ``"ranking"``, ``"threshold"``,
        ``"calibration"``, ``"bands"`` and ``"explorer"``. The findings keep to the same subjects.
        By default, all.
    by
        A column of segments, or a list of columns. The findings are then of each segment, their
        section comes first, and whatever pools them says so.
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
    chosen = None if sections is None else options.several("sections", sections)
    for name in chosen or ():
        options.one_of("sections", name, SECTIONS)
    if names_several(xvar):
        options.several("xvar", list(xvar), _MAX_SCORES)
    in_memory = as_lazy(frame) is None
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, paired=in_memory)
    options.several("The mapping of sweeps", evaluation.models, _MAX_SCORES)
    # Drawing comes later, but a mistake in these options should show now.
    colors = palettes(shared["palette"], evaluation)
    for whole in evaluation.pooled:
        require_sample(whole.sweep, "ModelReport")
        tallies, graded = list(whole.classes.values()), bool(whole.names.grades)
        choose_scale(tallies, shared["xscale"], whole.model, graded=graded)
    study = Study(evaluation, in_memory, shared["xscale"], *colors)
    return Report(
        "Model report" if title is None else title, study, chosen or usual_sections(study)
    )
