"""The x axis of the plots that have the score along it."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.axes import Axes

from wvplots_py.canvas.scales import set_scale
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.density import Span, extent
from wvplots_py.geometry.scales import XScale
from wvplots_py.geometry.score_axis import ScoreAxis, fit_axis, has_room
from wvplots_py.geometry.ties import cases_outside
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series


def axis_of(
    wholes: Sequence[Result], xscale: XScale, bounds: Bounds = "auto", *, linear: bool = False
) -> ScoreAxis:
    """The axis for all rows of one score, or of several that share it.

    With `linear`, as for bins of the caller's own, ``"auto"`` chooses no other scale.
    """
    tallies = [tally for whole in wholes for tally in whole.classes.values()]
    name, graded = wholes[0].model, bool(wholes[0].names.grades)
    limits = resolve_bounds(bounds, extent(tallies), name)
    plain = bounds is None
    return fit_axis(tallies, xscale, limits, name=name, graded=graded, plain=plain, linear=linear)


def axes_for_curves(wholes: list[Result], xscale: XScale) -> list[tuple[list[Result], ScoreAxis]]:
    """One axis for all the scores or, if any would be squashed on it, one for each."""
    own = [([whole], axis_of([whole], xscale)) for whole in wholes]
    if len(own) == 1 or len({whole.names.grades for whole in wholes}) > 1:
        return own
    joint = axis_of(wholes, xscale)
    fits = all(has_room(list(whole.classes.values()), axis, joint) for (whole,), axis in own)
    return [(wholes, joint)] if fits else own


def show_axis(
    figure: ClassifierFigure,
    whole: Result,
    panels: Sequence[Axes],
    axis: ScoreAxis,
    span: Span,
    name: Hashable = None,
) -> None:
    """Put the panels on one x axis that shows `span`, under the score's name or another."""
    figure.link(panels, "x", axis.scale.label(whole.model if name is None else name))
    if whole.names.grades:
        for panel in panels:
            figure.canvas.categories(panel.xaxis, whole.names.grades)
        return
    if whole.cutoff is not None:  # a threshold in a tail that is left off brings the tail back
        cutoff = float(np.clip(whole.cutoff, *extent(list(whole.classes.values()))))
        span = (min(span[0], cutoff), max(span[1], cutoff)) if cutoff == whole.cutoff else span
    set_scale(panels[0], axis.scale, span)


def note_rows_outside(figure: ClassifierFigure, whole: Result, axis: ScoreAxis, span: Span) -> None:
    """Say how many rows lie outside `span` and the axis's piles, if any."""
    low, high = axis.scale.padded(axis.with_piles(span), 1e-8)
    count = cases_outside(whole.classes.values(), low, high)
    if count:
        figure.note_on(whole, captions.off_axis(count))


def draw_cutoff(series: Series, panels: Sequence[Axes] = ()) -> None:
    """Draw the threshold, if there is one, as a line across the series' panels."""
    if series.result.cutoff is not None:
        for panel in panels or series.panels:
            line = lines.cutoff_line(panel, series.result.cutoff)
            series.threshold_handle = series.threshold_handle or line
