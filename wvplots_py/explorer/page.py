"""The explorer as a section of a page. Each view is drawn here, and a script moves the marks."""

import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator

from wvplots_py import formats
from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.facts import line_of
from wvplots_py.canvas.theme import Palette
from wvplots_py.counts.operating_point import select
from wvplots_py.explorer.picture import class_labels
from wvplots_py.explorer.readout import prices, readout
from wvplots_py.explorer.scene import ALL_ROWS, Scene
from wvplots_py.explorer.stops import FEWEST_ROWS, SMALLEST_SEGMENT
from wvplots_py.explorer.views import View, views_of
from wvplots_py.geometry.scales import score_text
from wvplots_py.metrics.estimates import estimate
from wvplots_py.pages.html import render
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.numbers import Number
from wvplots_py.sweep.sweep import Sweep

#: In pixels: the least width of a narrow and of a wide chart, and the room for a letter and a line.
_NARROW, _WIDE, _LETTER, _LINE = 260, 440, 8, 12


class Position(NamedTuple):
    """Where an explorer stands."""

    model: Hashable
    segment: Hashable
    #: For each score whose slider the caller has moved, the threshold.
    moved: Mapping[Hashable, Any]


def section(
    scenes: Sequence[Scene],
    palette: Palette,
    key: str = "explorer",
    position: Position | None = None,
) -> Markup:
    """The explorer of every score and segment: a section with the id `key`, style and script.

    It is drawn at `position`, by default on all rows, so that it is right before any script runs.
    """
    position = position or Position(scenes[0].whole.model, None, {})
    by_scene, starts = {}, {}
    for scene in scenes:
        threshold = position.moved.get(scene.whole.model, scene.start)
        moved = [threshold] if scene.whole.model in position.moved else []
        own = by_scene[scene] = views_of(scene, [*moved, *scene.thresholds[len(moved) :]])
        view = next((view for view in own if view.segment == position.segment), own[0])
        starts[scene] = view, view.nearest(threshold)
    views = [view for own in by_scene.values() for view in own]
    scene = next(scene for scene in scenes if scene.whole.model == position.model)
    shown, stop = starts[scene]
    point = select(shown.points, stop)

    names, costs = scenes[0].whole.names, scenes[0].costs
    data = {
        "scores": [_score_data(*starts[s], by_scene[s], views) for s in scenes],
        "score": scenes.index(scene),
        "view": by_scene[scene].index(shown),
        "costs": [repr(float(cost)).removesuffix(".0") for cost in costs] if costs else ["", ""],
    }
    axes = {scene: _axis(scene) for scene in scenes}
    html = render(
        "explorer/section.html",
        key=key,
        data=data,
        scores=[str(scene.whole.model) for scene in scenes],
        by=names.by or "Segment",
        has_segments=any(len(found) > 1 for found in by_scene.values()),
        colors=[to_hex(color) for color in theme.colors(palette, [names.negative, names.positive])],
        costs=costs,
        views=[_drawing(view, axes[view.scene]) for view in views],
        shown=views.index(shown),
        stop=stop,
        place=float(scene.place(scene.line_at(shown.stops[stop]))),
        roc_point=np.nan_to_num([point.false_positive_rate, point.sensitivity]).tolist(),
        texts={
            **readout(point),
            **prices(point, *(costs or (0, 0))),
            "threshold": scene.text(shown.stops[stop]),
        },
        notes=_notes(by_scene),
    )
    return Markup(html)


def _score_data(first: View, start: int, own: list[View], every: list[View]) -> dict[str, Any]:
    """What the script needs of a score, which starts at a stop of its `first` view.

    Its views name their stops by index.
    """
    scene, stops = first.scene, sorted({stop for view in own for stop in view.stops})
    index = {stop: place for place, stop in enumerate(stops)}
    return {
        "higher": scene.whole.direction == "higher",
        "probability": not scene.whole.names.grades and 0 <= scene.span[0] <= scene.span[1] <= 1,
        "grades": [str(grade) for grade in scene.whole.names.grades],
        "texts": [scene.text(stop) for stop in stops],
        "places": scene.place([scene.line_at(stop) for stop in stops]).round(4).tolist(),
        "start": index[first.stops[start]],
        "views": [
            {
                "name": _name(view),
                "template": every.index(view),
                "stops": [index[stop] for stop in view.stops],
                "steps": [[_short(mass) for mass in row] for row in view.steps.tolist()],
            }
            for view in own
        ],
    }


def _short(mass: float) -> float:
    return mass if isinstance(mass, int) else float(f"{mass:.10g}")


def _name(view: View) -> str:
    """A view's entry among the segments."""
    if view.segment is not None:
        return str(view.segment)
    return "All but the smallest" if view.left_out else ALL_ROWS


def _where(view: View) -> str:
    """How the sentence on the threshold begins, if there are segments."""
    if view.segment is not None:
        return f"Where {view.scene.whole.names.by} = {view.segment}, "
    if view.left_out:
        return "In all but the smallest segments, "
    return "In all rows, " if view.scene.segments else ""


def _about(view: View) -> str:
    """A view's class sizes and AUC."""
    scene, (negatives, positives) = view.scene, view.sizes
    rows = f"{positives:,} positive, {negatives:,} negative"
    if view.segment is not None:
        return captions.one_line(rows, _auc(view.parts[0]))
    auc = _auc(scene.sweep, "AUC of all rows" if view.left_out else "AUC")
    if not scene.whole.n:
        prevalence = formats.number(scene.sweep.prevalence, "share")
        rows = f"Theoretical distributions, prevalence {prevalence}"
    return captions.one_line(rows, auc)


def _auc(sweep: Sweep, name: str = "AUC") -> str:
    if not sweep.has_both_classes:
        return "One class, so no AUC"
    return line_of([Number(name, estimate(sweep, "auc")).fact(f"{captions.level(sweep)} CI")])


def _drawing(view: View, axis: dict[str, Any]) -> dict[str, Any]:
    """All that the templates need to draw a view. Positions are shares of a chart's sides."""
    scene, names, points = view.scene, view.scene.whole.names, view.points
    higher = scene.whole.direction == "higher"
    fpr, tpr = (
        np.r_[float(higher), rate, float(not higher)]
        for rate in (points.false_positive_rate, points.sensitivity)
    )
    bars = []
    for bar in view.picture.bars:
        left, right = scene.place([bar.left, bar.right]).tolist()
        place = {"left": left, "width": right - left, "step": view.step_of(bar.tie)}
        bars.append(bar._asdict() | place)
    return {
        "where": _where(view),
        "about": _about(view),
        "rule": captions.plain_rule(names.score, scene.whole.direction, ""),
        "higher": higher,
        "classes": [f"{names.truth} = {label}" for label in (names.negative, names.positive)],
        "curves": [_path(scene.place(x), y) for x, y in view.picture.curves],
        "bars": bars,
        "labels": class_labels(scene, view.picture),
        "height_name": view.picture.height_name,
        "axis": axis,
        "roc": _path(fpr, tpr) if np.isfinite([fpr, tpr]).all() else None,
    }


def _path(x: Array, y: Array) -> dict[str, Any] | None:
    """A line in a box of 1000 by 1000, as SVG's relative moves, which take few characters."""
    if not len(x):
        return None
    corners = np.column_stack([1000 * x, 1000 * (1 - y)]).round().astype(int)
    moves = [move for move in np.diff(corners, axis=0).tolist() if move != [0, 0]]
    joined = [(move, len(list(run))) for move, run in groupby(moves)]
    steps = " ".join(f"{across * times} {up * times}" for (across, up), times in joined)
    (left, top) = corners[0]
    return {"line": f"M{left} {top}l{steps or '0 0'}", "left": left}


def _axis(scene: Scene) -> dict[str, Any]:
    """A score's ticks on a narrow and on a wide chart, so that their labels always have room."""
    grades, charts = scene.whole.names.grades, {}
    for name, width in (("narrow", _NARROW), ("wide", _WIDE)):
        if grades:
            slot = 1 / float(np.ptp(scene.limits))
            every = math.ceil(_LINE / (slot * width))
            ticks, room = np.arange(0, len(grades), every), slot * every
            labels = [str(grades[tick]) for tick in ticks]
            turned = max(map(len, labels)) * _LETTER > room * width
        else:
            ticks, room, turned = _number_ticks(scene, width), 1.0, False
            labels = [score_text(tick) for tick in ticks.tolist()]
        places = scene.place(ticks).tolist()
        charts[name] = {
            "ticks": [*zip(places, labels, strict=True)],
            "room": room,
            "turned": turned,
        }
    return {"name": scene.scale.label(scene.whole.names.score), "charts": charts}


def _number_ticks(scene: Scene, width: int) -> Array:
    def room(tick: float) -> float:
        return (len(score_text(tick)) + 1) * _LETTER / width

    if not scene.scale.is_linear:
        return scene.scale.ticks(scene.span, room, enough=width // 70)
    low, high = scene.limits if scene.axis.levels is not None else scene.scale.padded(scene.span)
    whole = all(isinstance(stop, int) for stop in scene.stops)
    for count in range(10, 0, -1):
        locator = MaxNLocator(count, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
        ticks = np.asarray(locator.tick_values(low, high))
        ticks = ticks[(ticks >= low) & (ticks <= high)]
        if len(ticks) < 2 or np.diff(scene.place(ticks))[0] >= max(map(room, ticks.tolist())):
            break
    return ticks


def _notes(by_scene: Mapping[Scene, list[View]]) -> list[str]:
    notes = []
    for scene, views in by_scene.items():
        sweep = scene.sweep
        if scene.whole.n:
            notes.append(
                f"So that no row can be singled out, the stops have at least {FEWEST_ROWS} rows "
                "between them, or none, and the charts are drawn from the counts at the stops."
            )
        if 0 < scene.whole.n < SMALLEST_SEGMENT:
            notes.append("With so few rows, there is no other stop.")
        if scene.axis.levels is not None and any(len(v.stops) < len(scene.stops) for v in views):
            notes.append("A score that few rows have is drawn as part of its neighbour's bar.")
        notes.append(views[0].left_out)
        if len(scene.segments) < len(sweep.segments):
            notes.append(f"Segments of fewer than {SMALLEST_SEGMENT} rows are not shown.")
        if any(bar.label for view in views for bar in view.picture.bars):
            notes.append("A bar is the share of a class that is tied at one score.")
        if scene.rows_off_axis:
            notes.append("Infinite or extreme scores are off the axis, but are counted.")
        if scene.whole.n and sweep.positive.weighted:
            notes.append("The counts at the threshold are sums of weights.")
        if sweep.costs is not None and scene.costs is None:
            notes.append(
                "Each row's own cost is not on this page; type one for each kind of error."
            )
        if sweep.folds:
            notes.append("The counts and charts pool the folds.")
        if sweep.buckets is not None and sweep.buckets.size:
            notes.append("Scores were put in narrow buckets, so a count can be off by one bucket.")
    return list(dict.fromkeys(notes))
