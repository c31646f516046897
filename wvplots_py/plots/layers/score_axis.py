"""The x axis of the plots that have the score along it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from wvplots_py.arrays import is_boundless
from wvplots_py.canvas.scales import set_scale
from wvplots_py.canvas.ticks import RoundTicks, name_positions
from wvplots_py.counts.tally import Tally
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.scales import Scale, XScale, score_text
from wvplots_py.geometry.score_axis import ScoreAxis, fit_axis, has_room
from wvplots_py.geometry.spans import Span, extent
from wvplots_py.geometry.tails import left_off
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series, panels_of

#: Scores that are drawn on one scale and over one range: each one's result on all rows, and axis.
SharedAxis = dict[Result, ScoreAxis]


def axis_of(
    wholes: Sequence[Result], xscale: XScale, bounds: Bounds = "auto", **options: Any
) -> ScoreAxis:
    """The axis for all rows of one score, or of several together. `options` go to `fit_axis`."""
    tallies, name = _tallies(wholes), wholes[0].model
    options |= {"graded": bool(wholes[0].names.grades), "wvplots_curves": bounds is None}
    limits = resolve_bounds(bounds, extent(tallies), name)
    return fit_axis(tallies, xscale, limits, name=name, **options)


def shared_axes(
    wholes: Sequence[Result],
    xscale: XScale,
    bounds: Bounds = "auto",
    *,
    linear: bool = False,
    room: float = 1 / 2,
) -> list[SharedAxis]:
    """Group the scores: each joins the first axis on which all keep this share of their room."""
    fit = partial(axis_of, xscale=xscale, bounds=bounds, linear=linear)
    own = {whole: fit([whole]) for whole in wholes}

    def joint_axis(members: list[Result]) -> ScoreAxis | None:
        if len({whole.names.grades for whole in members}) > 1:
            return None
        joint = fit(members)
        return joint if all(has_room(_tallies([w]), own[w], joint, room) for w in members) else None

    groups: list[tuple[list[Result], ScoreAxis]] = []
    for whole in wholes:
        for index, (members, _) in enumerate(groups):
            if joint := joint_axis([*members, whole]):
                groups[index] = [*members, whole], joint
                break
        else:
            groups.append(([whole], own[whole]))

    def member(whole: Result, joint: ScoreAxis) -> ScoreAxis:
        axis = own[whole] if own[whole].scale == joint.scale else fit([whole], scale=joint.scale)
        low, high = np.clip(axis.extent, *joint.span).tolist()
        return replace(axis, span=axis.with_point_masses((low, high)))

    return [{whole: member(whole, joint) for whole in members} for members, joint in groups]


def _tallies(wholes: Sequence[Result]) -> list[Tally]:
    return [tally for whole in wholes for tally in whole.classes.values()]


def show_axis(
    figure: ClassifierFigure, axes: SharedAxis, panels: Sequence[Axes], span: Span, name: Hashable
) -> None:
    """Put the panels on one x axis that shows `span`, and any threshold among the scores."""
    first, scale = next((whole, axis.scale) for whole, axis in axes.items())
    figure.canvas.link(panels, "x", scale.label(name))
    if first.names.grades:
        for panel in panels:
            name_positions(panel.xaxis, first.names.grades)
        return
    lowest, highest = extent(_tallies(list(axes)))
    ends = [*span, *(cut for whole in axes for cut in whole.cutoffs if lowest <= cut <= highest)]
    set_scale(panels[0], scale, (min(ends), max(ends)))
    if scale.is_linear and all(axis.is_whole for axis in axes.values()):
        panels[0].xaxis.set_major_locator(RoundTicks(whole=True))


def describe_axis(figure: ClassifierFigure, whole: Result, axis: ScoreAxis, span: Span) -> None:
    """Say how many of a score's rows lie outside `span`, and how an uneven axis places them."""
    if not axis.scale.is_linear:
        figure.methods.append(f"The axis of {whole.model} is {axis.scale.formula}.")
    sides = zip(("below", "above"), left_off(_tallies([whole]), axis.scale, span), strict=True)
    parts = [
        f"{captions.plural(count, 'row')} {side} {score_text(limit)}"
        for side, (count, limit) in sides
        if count
    ]
    if parts:
        figure.note_on(whole, f"{' and '.join(parts)} not shown")
        figure.methods.append("Rows beyond the axis still count in every statistic.")


def cutoffs_on_axis(result: Result) -> list[tuple[int, float]]:
    """The position and the score of each threshold that an axis can hold."""
    return [
        (at, cut) for at, cut in enumerate(result.cutoffs) if not is_boundless(np.array(cut, float))
    ]


def draw_cutoffs(series: Series, bars: ScoreAxis | None = None) -> None:
    """Draw each threshold as a line across the panels; between the `bars` of an axis, if any."""
    for at, cutoff in cutoffs_on_axis(series.result):
        x = cutoff if bars is None else bars.between_bars(cutoff, series.result.direction)
        series.mark_line(x, at=at)


def threshold_axes(
    figure: ClassifierFigure, groups: list[SharedAxis], span: Span = (-inf, inf)
) -> dict[Hashable, ScoreAxis]:
    """Put each group's panels on one axis of thresholds, cut to `span`; return each score's."""
    axes: dict[Hashable, ScoreAxis] = {}
    for together in groups:
        models = [whole.model for whole in together]
        ends = [end for axis in together.values() for end in axis.span]
        low, high = min(ends), max(ends)
        if span[0] > high or span[1] < low:
            raise ValueError(
                f"thresholdrange {span} misses the scores of {', '.join(map(repr, models))}, "
                f"which run from {low:g} to {high:g}."
            )
        axis = replace(next(iter(together.values())), span=(low, high))
        axes |= dict.fromkeys(models, axis)
        firsts = [first for first, *_ in figure.groups if first.result.model in models]
        name = threshold_label(figure, list(together), axis.scale)
        shown = max(low, span[0]), min(high, span[1])
        show_axis(figure, together, panels_of(firsts), shown, name)
        for whole in together:
            describe_axis(figure, whole, axis, axis.span)
    return axes


def threshold_label(figure: ClassifierFigure, wholes: Sequence[Result], scale: Scale) -> str:
    """The name of an axis of thresholds, which says on which side a row is called positive."""
    # The figure knows the series of earlier calls on its Axes by their directions.
    directions = [*figure.canvas.earlier, *(whole.direction for whole in wholes)]
    if len(set(directions)) > 1:
        return "Threshold"
    rule = "≥ threshold" if directions[0] == "higher" else "≤ threshold"
    name = f"Called positive at {'score' if directions[1:] else wholes[0].model} {rule}"
    figure.canvas.short[scale.label(name)] = scale.label(f"Positive: {rule}")
    return name
