"""The threshold explorer as a matplotlib figure with a slider."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import numpy as np
import pandas as pd
from matplotlib.patches import Patch
from matplotlib.widgets import Slider

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.grid import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.saving import PathLike, format_of, write
from wvplots_py.canvas.theme import Palette, Style
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.summary import stats_of
from wvplots_py.inputs.options import Bounds
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier.figure import UNIT
from wvplots_py.plots.classifier.roc_layers import AXES, FPR, TPR
from wvplots_py.public import public
from wvplots_py.report import pages
from wvplots_py.report.explorer.page import explorer_html
from wvplots_py.report.explorer.scene import Scene, scene_of
from wvplots_py.stats.sweep import Direction

_READOUT = """TP {tp} · FP {fp}
FN {fn} · TN {tn}
sensitivity {sensitivity}
specificity {specificity}
precision {precision}"""


@dataclass(eq=False, repr=False, kw_only=True)
class Explorer(Plot):
    """A `Plot` with a slider. ``stats["operating_point"]`` follows it."""

    #: The matplotlib slider; ``slider.set_val(t)`` moves the threshold.
    slider: Slider
    _scene: Scene
    _heading: tuple[str, list[str]]

    def save(self, path: PathLike | IO[bytes], **savefig_options: Any) -> Self:
        """Write a self-contained page if the suffix is ``.html``, and otherwise a picture."""
        if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != ".html":
            return super().save(path, **savefig_options)
        if savefig_options:
            raise TypeError(f"A page takes no savefig options; got {', '.join(savefig_options)}.")
        format_of(path, ["html"])
        self._release()
        write(path, self._page().encode())
        return self

    def _page(self) -> str:
        current = self._scene.sweep.names.value(self.stats["operating_point"])
        return pages.document(*self._heading, [explorer_html(self._scene, current)])

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """A notebook without a live backend would show a dead slider, so it gets the page."""
        data, metadata = super()._repr_mimebundle_(**options)
        return data and {**data, "text/html": pages.framed(self._page(), 700)}, metadata


@public
def ThresholdExplorer(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    palette: Palette = "Dark2",
    bounds: Bounds = "auto",
    threshold: Any = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Explorer:
    """Class densities shaded beyond a threshold, beside its point on the ROC curve, with a slider.

    The slider starts at `threshold`, and the arrow keys move it too. The other arguments are as in
    `ROCPlot` and `DoubleDensityPlot`.
    """
    shared = {"weights": weights, "counts": counts, "direction": direction}
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    sweep, stats = evaluation.first.sweep, stats_of(evaluation)
    scene = scene_of(sweep, threshold, bounds, palette)
    tallies, (low, high) = (sweep.positive, sweep.negative), scene.span
    outside = sum(t.cases_outside(t.rank(low), t.rank(high, "right")) for t in tallies)
    caption = [
        captions.auc(sweep),
        captions.sample(sweep),
        captions.left_out(sweep.n_missing),
        captions.off_axis(outside),
    ]
    canvas = Canvas(
        ax, Grid([(0, 0), (0, 1), (1, 0)], [1.35, 1], [16, 1], gap=0.7, tall={1}), (10.0, 4.5)
    )
    density, roc, track = canvas.axes

    areas: list[Any] = []
    for label, area, style, x, y in scene.outlines:
        canvas.key(density.plot(x, y, gid="density", **style.line)[0], label)
        fill: dict[str, Any] = {"facecolor": style.color, "alpha": 0.55, "linewidth": 0}
        areas.append(marks.area(density, x, y, gid=area, zorder=1.2 if areas else 1.4, **fill))
        canvas.key(Patch(**fill), area.capitalize())
    cutoff = density.axvline(scene.span[0], color=theme.ink(), linewidth=1.2, gid="threshold")
    if sweep.names.grades:
        canvas.categories(density.xaxis, sweep.names.grades)
    density.set(
        xlim=scene.span,
        ylim=(0, 1.05),
        yticks=[],
        xlabel=sweep.names.score,
        ylabel=scene.height_name,
    )

    style = Style(theme.color("darkblue"))
    lines.curve(roc, *scene.roc, style)
    lines.diagonal(roc)
    lines.mark(roc, 0, 0, style.color)
    dot = roc.lines[-1]
    roc.set(xlim=UNIT, ylim=UNIT, xlabel=AXES[0], ylabel=AXES[1])
    below = sweep.auc >= 0.5  # the counts go in the corner that the curve leaves free
    readout = canvas.note(
        roc, "", (1, 0) if below else (0, 1), theme.ink(), leftwards=below, upwards=below
    )
    canvas.head(roc, "ROC curve")
    canvas.head(density, "")

    def move(value: Any) -> None:
        value = (
            round(value) if sweep.names.grades and np.isfinite(value) else np.asarray(value).item()
        )
        reading = scene.read(value)
        beyond = (reading.edge, None) if sweep.direction == "higher" else (None, reading.edge)
        for area, outline in zip(areas, scene.outlines, strict=True):
            area.set_verts([np.column_stack([outline.x.clip(*beyond), outline.y])])
        cutoff.set_xdata([reading.edge] * 2)
        dot.set_data([reading.fpr], [reading.tpr])
        readout.set_text(_READOUT.format_map(reading.texts))
        density.title.set_text(f"Called positive when {reading.texts['rule']}")
        stats["operating_point"] = sweep.at(sweep.names.label(value))

    slider = _add_slider(track, scene, style, move)
    title = title or "Threshold explorer"
    move(scene.start)
    plot = canvas.finish(
        title,
        title,
        caption,
        pd.DataFrame(dict(zip((FPR, TPR), scene.roc, strict=True))),
        stats,
    )
    return Explorer(**vars(plot), slider=slider, _scene=scene, _heading=(title, caption))


def _add_slider(track: Any, scene: Scene, style: Style, move: Any) -> Slider:
    stops = [stop for stop in scene.stops if scene.span[0] <= stop <= scene.span[1]]
    start = float(np.clip(scene.start, *scene.span))
    slider = Slider(
        track,
        "",
        *scene.span,
        valinit=start,
        valstep=stops,
        initcolor="none",
        color=style.color,
        track_color=theme.ink(0.15),
    )
    slider.valtext.set_visible(False)
    slider.on_changed(move)

    def step(event: Any) -> None:
        if event.key == "right":
            slider.set_val(stops[min(bisect_right(stops, slider.val), len(stops) - 1)])
        elif event.key == "left":
            slider.set_val(stops[max(bisect_left(stops, slider.val) - 1, 0)])

    # The figure holds this function, and so keeps the slider alive even if the caller does not.
    track.figure.canvas.mpl_connect("key_press_event", step)
    return slider
