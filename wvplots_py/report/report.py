"""One call from scored rows to a report that can be mailed or printed."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from wvplots_py.canvas.canvas import blank_figure
from wvplots_py.canvas.saving import Target, format_of, render, write
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.summary import stats_of
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import as_lazy
from wvplots_py.plots import captions
from wvplots_py.public import public
from wvplots_py.report import pages, printing
from wvplots_py.report.contents import Exploration, Heading, Item, Note, Picture, Table, contents
from wvplots_py.report.explorer.page import explorer_fragment
from wvplots_py.stats.comparisons import Comparison, compare_paired
from wvplots_py.stats.sweep import Direction, Sweep

_MAX_SCORES = 20


@dataclass(eq=False, repr=False)
class Report:
    """The numbers of a model report. Its figures are drawn when it is saved."""

    title: str
    #: The sweep of each score.
    sweeps: dict[str, Sweep]
    #: Each later score's paired comparison with the first.
    comparisons: dict[str, Comparison]
    #: As `Plot.stats`: that of `ROCPlot` for one score, and of `ROCPlotList` for several.
    stats: dict[str, Any]
    _threshold: Any

    def save(self, path: Target, *, format: str | None = None) -> Self:
        """Write one ``.html`` or ``.pdf`` file. A failure leaves an existing file whole."""
        if format_of(path, ["html", "pdf"], format, "html") == "html":
            write(path, self._page().encode())
        else:
            write(path, printing.pdf(self.title, self._caption(), self._contents()))
        return self

    def __repr__(self) -> str:
        return f"<Report {self.title!r} of {captions.plural(len(self.sweeps), 'score')}>"

    def _repr_html_(self) -> str:
        return pages.framed(self._page(), 800)

    def _caption(self) -> list[str]:
        first = next(iter(self.sweeps.values()))
        return [captions.sample(first)]

    def _contents(self) -> Iterator[Item]:
        return contents(self.sweeps, self.comparisons, self._threshold)

    def _page(self) -> str:
        dpi = 150 if len(self.sweeps) <= 3 else 100  # keeps the file small enough to mail
        body = "".join(_as_html(item, key, dpi) for key, item in enumerate(self._contents()))
        return pages.document(self.title, self._caption(), [body])


@public
def ModelReport(
    frame: Any,
    xvar: Hashable | Sequence[Hashable] = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
) -> Report:
    """A full report on one score or a list of them, to `Report.save` as HTML or PDF.

    It has the headline numbers, the comparison of the scores, and for each score the four headline
    plots, precision and recall, gain, calibration if it is a probability, the deciles and the
    explorer. `by` adds each segment's AUC and ROC curve. The arguments are as in `ROCPlot`.
    """
    shared = {
        "weights": weights,
        "counts": counts,
        "direction": direction,
        "by": by,
        "threshold": threshold,
    }
    if isinstance(xvar, list):
        options.several("xvar", xvar, _MAX_SCORES)
    paired = isinstance(xvar, list) and as_lazy(frame) is None
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, paired=paired)
    first, *others = (result.sweep for result in evaluation.pooled)
    sweeps = {sweep.names.score: sweep for sweep in (first, *others)}
    comparisons = {other.names.score: compare_paired(other, first) for other in others if paired}
    stats = stats_of(evaluation)
    return Report(title or "Model report", sweeps, comparisons, stats, threshold)


def _as_html(item: Item, key: int, dpi: int) -> str:
    match item:
        case Heading(text):
            return pages.heading(text)
        case Note(text):
            return pages.paragraph(text)
        case Table(name, rows):
            return pages.table(name, rows)
        case Picture(draw, description, legend_rows):
            plot = draw(ax=blank_figure(5.4, 5.8 + 0.18 * legend_rows))
            lossless = {"lossless": True, "method": 1, "quality": 20}
            return pages.picture(
                render(plot.figure, "webp", dpi=dpi, pil_kwargs=lossless), description
            )
        case Exploration(sweep, threshold):
            shared = {"direction": "higher", "threshold": threshold}
            return explorer_fragment(evaluate(sweep, None, None, None, shared), f"explorer{key}")
