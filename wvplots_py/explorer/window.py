"""The threshold explorer as a matplotlib figure with a slider, which can be saved as a page."""

import os
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, Unpack

from matplotlib.widgets import Slider

from wvplots_py.canvas import saving, theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import line_of
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette, Style
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.output.summary import stats_of
from wvplots_py.explorer.controls import RATES, Controls
from wvplots_py.explorer.page import section
from wvplots_py.explorer.panels import ClassPanel, Menu, RocPanel
from wvplots_py.explorer.scene import Scene, scenes_of
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.pages.html import framed, render
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.notes import small_print
from wvplots_py.plots.presenter.numbers import Numbers
from wvplots_py.plots.presenter.tables import stacked_results
from wvplots_py.plots.presenter.words import sample_facts, title_of
from wvplots_py.public import public

_NOTEBOOK_PIXELS = 820


@dataclass(eq=False, repr=False, kw_only=True)
class Explorer(Plot):
    """A `Plot` with a slider. Each ``operating_point`` in its ``stats`` follows the slider.

    Attributes
    ----------
    slider : matplotlib.widgets.Slider
        ``slider.set_val(t)`` moves the threshold of the score that is shown. For grades, ``t`` is
        a grade's position, from 0.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> explorer = wv.ThresholdExplorer(frame, "score", "sick")
    >>> explorer.slider.set_val(0.5)
    >>> explorer.stats["operating_point"]
    OperatingPoint(threshold=0.5, tp=2, fp=1, tn=2, fn=1)
    """

    slider: Slider
    _controls: Controls
    _palette: Palette
    #: The title, subtitle and caption of its page.
    _words: dict[str, str]

    def select(self, score: Hashable = None, segment: Hashable = None) -> Self:
        """Show another score or segment, as a click on its name does.

        Parameters
        ----------
        score
            The name of a score. None keeps the one that is shown.
        segment
            The label of a segment. None shows all rows.

        Returns
        -------
        Explorer
            This explorer, so that calls can be chained.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"a": [4, 3, 2, 1], "b": [40, 10, 20, 30], "sick": [1, 0, 1, 0]}
        >>> explorer = wv.ThresholdExplorer(frame, ["a", "b"], "sick").select("b")
        >>> explorer.slider.set_val(20)
        >>> explorer.stats["models"]["b"]["operating_point"].tp
        2
        """
        controls = self._controls
        score = controls.result.model if score is None else score
        options.one_of("score", score, list(controls.scenes))
        options.one_of("segment", segment, [*controls.scenes[score].sweep.segments, None])
        controls.select(score, segment)
        self.figure.stale = True
        return self

    def labs(self, title: str | None = None, subtitle: str | None = None, **others: Any) -> Self:
        """Change the words, as `Plot.labs` does. The page takes the title, subtitle and caption.

        Parameters
        ----------
        title : str, optional
            The title.
        subtitle : str, optional
            The line under the title.
        **others
            The other arguments of `Plot.labs`.

        Returns
        -------
        Explorer
            This explorer, so that calls can be chained.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> wv.ThresholdExplorer(frame, "score", "sick").labs("Whom to recall", caption="Test set")
        <Plot with 3 panels, AUC 0.7778>
        """
        super().labs(title, subtitle, **others)
        given = {"title": title, "subtitle": subtitle, "caption": others.get("caption")}
        self._words |= {name: text for name, text in given.items() if text is not None}
        return self

    def save(self, path: Any, **picture_options: Any) -> Self:
        """Write a self-contained page, or a picture as `Plot.save` does.

        The page opens at the score, segment and thresholds that are shown now. It singles out no
        row: apart from a threshold that you chose, its stops are round, and have at least five
        rows between them, or none.

        Parameters
        ----------
        path : str, path or binary file
            A page is written if the suffix is ``.html``, or with ``format="html"``.
        **picture_options
            The other arguments of `Plot.save`, for a picture.

        Returns
        -------
        Explorer
            This explorer, so that calls can be chained.

        Examples
        --------
        >>> import io
        >>> import wvplots_py as wv
        >>> frame = {"score": range(40), "sick": [0, 1, 0, 0] * 5 + [1, 0, 1, 1] * 5}
        >>> file = io.BytesIO()
        >>> explorer = wv.ThresholdExplorer(frame, "score", "sick").save(file, format="html")
        >>> file.getvalue()[:15]
        b'<!doctype html>'
        """
        name = path if isinstance(path, str | os.PathLike) else getattr(path, "name", "")
        format = picture_options.get("format") or Path(str(name)).suffix.removeprefix(".")
        if format.lower() != "html":
            return super().save(path, **picture_options)
        if others := [option for option in picture_options if option != "format"]:
            raise TypeError(f"A page takes no savefig options; got {', '.join(others)}.")
        saving.format_of(path, ["html"], "html")
        self._release()
        saving.write(path, self._page().encode())
        return self

    def _page(self) -> str:
        controls = self._controls
        scenes = list(controls.scenes.values())
        body = section(scenes, self._palette, controls.result, controls.moved)
        return render("explorer/page.html", section=body, **self._words)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """A notebook without a live backend would show a dead slider, so it gets the page."""
        data, metadata = super()._repr_mimebundle_(**options)
        if data:
            data = {**data, "text/html": framed(self._page(), _NOTEBOOK_PIXELS)}
        return data, metadata


@public
def ThresholdExplorer(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bounds: Bounds = "auto",
    **shared: Unpack[ScoreAxisOptions],
) -> Explorer:
    """Move a threshold, and see what it catches and costs: in a window, or on a page to send.

    The classes' densities are shaded where they are called positive, beside the threshold's point
    on the ROC curve and its counts. Drag on the densities or the slider, or press the left and
    right arrow keys. With several scores or segments, click a name to show it; the up and down
    keys go through the scores, and the page keys through the segments.

    Parameters
    ----------
    threshold
        Where the slider starts: a number, a grade, what `Sweep.choose` returned, or a function from
        a score's sweep to one of these. A mapping gives each score its own. By default it starts at
        the round threshold with the best Youden's J, or with costs at the cheapest threshold. It
        stops at each of a list, and starts at the first.
    annotate
        The metrics that the window states, in place of the AUC and the three rates. Those at a
        threshold follow the slider. The page always states the usual ones.
    cost_fp
        What a false alarm costs: a number, or a column. With `cost_fn`, the total is shown. A page
        lets its reader type both costs; it starts with these unless either is a column.
    cost_fn
        What a miss costs: a number, or a column.
    by
        A column of segments, or a list of columns. One segment is shown at a time, or all rows.
    folds
        A column of cross-validation folds. The AUC is then the mean over folds; the counts and the
        charts pool them.
    palette
        The colours of the two classes: a matplotlib or seaborn palette's name, a list of colours,
        a mapping of labels to colours, or None for the style's colour cycle.

    Returns
    -------
    Explorer
        A `Plot` with a ``slider``, whose ``save("explorer.html")`` writes the page. ``data`` has
        the ROC curve's ``false_positive_rate`` and ``true_positive_rate``. ``stats`` always has an
        ``operating_point``, which follows the slider.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> wv.ThresholdExplorer(frame, "score", "sick", threshold=0.4).stats["operating_point"]
    OperatingPoint(threshold=0.4, tp=3, fp=1, tn=2, fn=0)
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    evaluation.require_curve()
    numbers = Numbers(evaluation, shared["annotate"], RATES)
    scenes, stats = scenes_of(evaluation, shared["xscale"], bounds), stats_of(evaluation)
    names, is_lone = evaluation.first.names, len(evaluation.results) == 1
    labels = [names.negative, names.positive]
    styles, accent = theme.styles(shared["palette"], labels), Style(theme.color("darkblue"))

    cells, widths = [(0, 0), (0, 1), (1, 0)], [1.35, 1]
    if not is_lone:
        cells, widths = [*cells, (0, 2)], [*widths, 0.4]
    grid = Grid(cells, widths, [16, 1], gap=0.7, tall={1} if is_lone else {1, 3})
    size = (10.0 if is_lone else 11.6), 4.5
    canvas = Canvas(shared["ax"], grid, size, figsize=shared["figsize"])
    keys = [f"{names.truth} = {label}" for label in labels]
    if not evaluation.same_rows:
        keys = ["Negative", "Positive"]
    panels = (
        ClassPanel(canvas, canvas.axes[0], styles, keys),
        RocPanel(canvas, canvas.axes[1], accent, rising=not evaluation.first.sweep.auc < 0.5),
        None if is_lone else Menu(canvas.axes[3]),
    )
    track, annotate = canvas.axes[2], shared["annotate"]
    controls = Controls(evaluation, annotate, scenes, stats, panels, track, accent.color)

    facts = numbers.overall(evaluation.first)
    usual_title, notes = title_of(evaluation, "Thresholds"), small_print(evaluation)
    shown = {result: controls.curve(result) for result in evaluation.shown if result.has_curve}
    plot = canvas.finish(
        title,
        usual_title,
        [*(facts if is_lone else []), *sample_facts(evaluation)],
        stacked_results(evaluation, shown),
        stats,
        notes=[*_own_notes(scenes), *notes],
        methods=numbers.methods([_method_of_chart(scene) for scene in scenes]),
    )
    # A page has no totals but its views': the difference would be the rows that it leaves out.
    title = usual_title if title is None else title
    words = {"title": title, "subtitle": "", "caption": line_of(notes)}
    return Explorer(
        **vars(plot),
        slider=controls.slider,
        _controls=controls,
        _palette=shared["palette"],
        _words=words,
    )


def _method_of_chart(scene: Scene) -> str:
    if scene.axis.levels is not None or not scene.whole.n:
        return ""
    along = scene.scale.label(scene.whole.names.score)
    return f"The densities along {along} have a Gaussian kernel with Silverman's (1986) bandwidth."


def _own_notes(scenes: list[Scene]) -> Iterator[str]:
    if count := max(scene.rows_off_axis for scene in scenes):
        yield f"{captions.plural(count, 'row')} off the axis (infinite or extreme)"
    if any(scene.ties and scene.axis.levels is None for scene in scenes):
        yield "Bars: the share of a class that is tied at one score"
    if any(scene.sweep.folds for scene in scenes):
        yield "Counts and curves pool the folds"
