"""The explorer as a section of a page. Each view is drawn here, and a script moves the marks."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator

from wvplots_py import formats
from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.facts import Fact, line_of
from wvplots_py.canvas.theme import Palette
from wvplots_py.counts.operating_point import select
from wvplots_py.counts.points import points_at
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.explorer.chart import NAMES, TALLEST, class_labels
from wvplots_py.explorer.readout import readout
from wvplots_py.explorer.scene import ALL_ROWS, Scene
from wvplots_py.explorer.views import View, views_of
from wvplots_py.geometry.scales import score_text
from wvplots_py.metrics.estimates import estimate
from wvplots_py.pages.html import render
from wvplots_py.pages.privacy import FEWEST_ROWS, SMALLEST_SEGMENT
from wvplots_py.plots.presenter import captions

#: In pixels: the least width of a narrow and of a wide chart, and the room for a letter and a line.
_NARROW, _WIDE, _LETTER, _LINE = 260, 440, 8, 12


def section(
    scenes: Sequence[Scene],
    palette: Palette,
    shown: Result | None = None,
    moved: Mapping[Hashable, Any] | None = None,
) -> Markup:
    """The explorer of every score and segment, as a section with its own style and script.

    It is drawn at the result that is `shown`, by default the first score on all rows, so that it is
    right before any script runs. `moved` has the threshold of each score whose slider was moved.
    """
    shown, moved = shown or scenes[0].whole, moved or {}
    views: dict[Hashable, list[View]] = {}
    starts: dict[Hashable, tuple[View, int]] = {}
    for scene in scenes:
        model, cutoffs = scene.whole.model, scene.whole.cutoffs
        own = [*views_of(scene, [moved[model], *cutoffs[1:]] if model in moved else cutoffs)]
        view = next((view for view in own if view.segment == shown.segment), own[0])
        views[model], starts[model] = own, (view, view.nearest(moved.get(model, scene.start)))
    every = [view for own in views.values() for view in own]
    view, stop = starts[shown.model]
    point = select(points_at(view.sweep, np.array(view.stops), cdf=False), stop)

    names, costs = scenes[0].whole.names, scenes[0].sweep.costs or ()
    # Costs by row never reach a page, since one step's sum could be one row's.
    prices = [] if any(isinstance(cost, str) for cost in costs) else [*map(float, costs)]
    data = {
        "scores": [_score_data(*starts[model], own, every) for model, own in views.items()],
        "score": list(views).index(shown.model),
        "view": views[shown.model].index(view),
        "costs": [repr(price).removesuffix(".0") for price in prices] or ["", ""],
    }
    axes = {scene: _axis(scene) for scene in scenes}
    html = render(
        "explorer/section.html",
        data=data,
        scores=[str(model) for model in views],
        by=names.by or "Segment",
        has_segments=len(every) > len(scenes),
        colors=[to_hex(color) for color in theme.colors(palette, [names.negative, names.positive])],
        is_priced=bool(prices),
        views=[_drawing(view, axes[view.scene]) for view in every],
        shown=every.index(view),
        stop=stop,
        heights=(TALLEST, NAMES),
        place=float(view.scene.place(view.scene.line_at(view.stops[stop]))),
        roc_point=np.nan_to_num([point.false_positive_rate, point.sensitivity]).tolist(),
        texts=readout(point, *prices) | {"threshold": view.scene.text(view.stops[stop])},
        notes=dict.fromkeys(note for own in views.values() for note in _notes(own)),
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
    own = view.sweep
    rows = f"{own.n_positive:,} positive, {own.n_negative:,} negative"
    if not own.n:
        rows = f"Theoretical distributions, prevalence {captions.percent(own.prevalence)}"
    name, sweep = ("AUC of all rows", view.scene.sweep) if view.left_out else ("AUC", own)
    auc = Fact("One class, so no AUC")
    if sweep.has_both_classes:
        value, limits = formats.parts(estimate(sweep, "auc"))
        auc = Fact(value, name, limits, level=f"{captions.level(sweep)} CI")
    return line_of([Fact(rows), auc])


def _drawing(view: View, axis: dict[str, Any]) -> dict[str, Any]:
    """All that the templates need to draw a view. Positions are shares of a chart's sides."""
    scene, names = view.scene, view.scene.whole.names
    points = points_at(view.sweep, np.array(view.stops), cdf=False)
    higher = scene.whole.direction == "higher"
    fpr, tpr = (
        np.r_[float(higher), rate, float(not higher)]
        for rate in (points.false_positive_rate, points.sensitivity)
    )
    bars = []
    for bar in view.chart.bars:
        left, right = scene.place([bar.left, bar.right]).tolist()
        place = {"left": left, "width": right - left, "step": view.step_of(bar.tie)}
        bars.append(bar._asdict() | place)
    return {
        "words": {
            "where": _where(view),
            "about": _about(view),
            "rule": captions.plain_rule(names.score, scene.whole.direction, ""),
            "side0": f"{names.truth} = {names.negative}",
            "side1": f"{names.truth} = {names.positive}",
        },
        "higher": higher,
        "curves": [_path(scene.place(x), y) for x, y in view.chart.curves],
        "bars": bars,
        "labels": class_labels(scene, view.chart),
        "height_name": view.chart.height_name,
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


def _notes(views: list[View]) -> Iterator[str]:
    """The small print on one score, from its views."""
    scene, sweep = views[0].scene, views[0].scene.sweep
    if sweep.n:
        yield (
            f"So that no row can be singled out, the stops have at least {FEWEST_ROWS} rows "
            "between them, or none, and the charts are drawn from the counts at the stops."
        )
    if 0 < sweep.n < SMALLEST_SEGMENT:
        yield "With so few rows, there is no other stop."
    if scene.axis.levels is not None and any(len(v.stops) < len(scene.stops) for v in views):
        yield "A score that few rows have is drawn as part of its neighbour's bar."
    yield views[0].left_out
    if len(scene.segments) < len(sweep.segments):
        yield f"Segments of fewer than {SMALLEST_SEGMENT} rows are not shown."
    if any(bar.label for view in views for bar in view.chart.bars):
        yield "A bar is the share of a class that is tied at one score."
    if scene.rows_off_axis:
        yield "Infinite or extreme scores are off the axis, but are counted."
    if sweep.n and sweep.positive.weighted:
        yield "The counts at the threshold are sums of weights."
    if any(isinstance(cost, str) for cost in sweep.costs or ()):
        yield "Each row's own cost is not on this page; type one for each kind of error."
    if sweep.folds:
        yield "The counts and charts pool the folds."
    if sweep.buckets is not None and sweep.buckets.size:
        yield "Scores were put in narrow buckets, so a count can be off by one bucket."
