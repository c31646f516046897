"""The threshold explorer as HTML and inline SVG, which ``explorer.js`` brings to life."""

import json
from html import escape
from itertools import groupby
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.colors import to_hex

from wvplots_py.arrays import Array
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.roc_layers import AXES
from wvplots_py.report.explorer.scene import Scene, round_numbers, scene_of
from wvplots_py.report.pages import table_rows, tag
from wvplots_py.stats.density import Span

_LEFT, _TOP, _BOTTOM = 46, 10, 290


class _Chart:
    """A small SVG chart whose y axis runs from 0 to 1."""

    def __init__(self, span: Span, width: int) -> None:
        self.span, self.width = span, width

    def across(self, x: Any) -> Any:
        return np.round(_LEFT + self.width * (x - self.span[0]) / (self.span[1] - self.span[0]), 2)

    def up(self, y: Any) -> Any:
        return np.round(_BOTTOM - (_BOTTOM - _TOP) * y, 2)

    def points(self, x: Array, y: Array) -> str:
        pairs = (f"{a:.1f},{b:.1f}" for a, b in zip(self.across(x), self.up(y), strict=True))
        return " ".join(pair for pair, _ in groupby(pairs))

    def svg(
        self,
        shapes: list[str],
        x_ticks: dict[Any, Any],
        y_ticks: dict[float, str],
        names: tuple[str, str],
    ) -> str:
        right, frame = _LEFT + self.width, []
        for tick, text in x_ticks.items():
            if self.span[0] <= tick <= self.span[1]:
                frame.append(tag("path", class_="grid", d=f"M{self.across(tick)} {_TOP}V{_BOTTOM}"))
                frame.append(tag("text", escape(str(text)), x=self.across(tick), y=_BOTTOM + 16))
        for tick, text in y_ticks.items():
            frame.append(tag("path", class_="grid", d=f"M{_LEFT} {self.up(tick)}H{right}"))
            frame.append(tag("text", text, x=_LEFT - 14, y=self.up(tick) + 4))
        turned = f"translate({12 if y_ticks else 34} {self.up(0.5)}) rotate(-90)"
        frame += [
            tag("path", class_="axis", d=f"M{_LEFT} {_TOP}V{_BOTTOM}H{right}"),
            tag("text", escape(names[0]), x=_LEFT + self.width / 2, y=_BOTTOM + 36),
            tag("text", escape(names[1]), transform=turned),
        ]
        size = right + 16
        about = {"role": "img", "aria_label": f"{names[1]} against {names[0]}"}
        flex = f"flex:{size} 1 {0.8 * size:.0f}px"
        return tag(
            "svg", *frame, *shapes, viewBox=f"0 0 {size} {_BOTTOM + 42}", style=flex, **about
        )


def explorer_html(scene: Scene, start: Any, key: Any = 0) -> str:
    """The two charts, the slider and the counts. `key` tells apart several on one page."""
    density, roc = _Chart(scene.span, 400), _Chart((0, 1), _BOTTOM - _TOP)
    stops = sorted({*scene.stops, start})
    readings, first = [scene.read(stop) for stop in stops], scene.read(start)
    data = {
        "names": list(first.texts),
        "stops": [
            [density.across(r.edge), roc.across(r.fpr), roc.up(r.tpr), *r.texts.values()]
            for r in readings
        ],
        "higher": scene.sweep.direction == "higher",
    }
    stored = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    shown = {name: tag("span", escape(text), data_show=name) for name, text in first.texts.items()}
    negative, positive = (escape(outline.label) for outline in scene.outlines)
    counts = [
        ["Truth", "Called positive", "Called negative"],
        [positive, f"TP {shown['tp']}", f"FN {shown['fn']}"],
        [negative, f"FP {shown['fp']}", f"TN {shown['tn']}"],
    ]
    keys = [
        tag(
            "span",
            tag("i", style=f"background:{to_hex(style.color)}"),
            escape(f"{label} (shaded: {area})"),
        )
        for label, area, style, _, _ in reversed(scene.outlines)
    ]
    slider = tag("input", type="range", min=0, max=len(stops) - 1, value=stops.index(start))
    rates = " · ".join(
        f"{name} {shown[name]}" for name in ("sensitivity", "specificity", "precision")
    )
    return tag(
        "section",
        tag("script", stored, type="application/json"),
        tag("div", _densities(scene, density, f"beyond{key}"), _roc(scene, roc), class_="pictures"),
        tag("p", *keys, class_="legend"),
        tag("label", "Called positive when ", tag("b", shown["rule"]), slider),
        tag("table", table_rows(counts)),
        tag("p", rates, aria_live="polite"),
        class_="explorer",
    )


def _densities(scene: Scene, chart: _Chart, clip: str) -> str:
    shapes = [tag("clipPath", tag("rect", width=1000, height=1000), id=clip)]
    for _, _, style, x, y in reversed(scene.outlines):
        color, points = to_hex(style.color), chart.points(x, y / 1.05)
        dashes = "none" if style.linestyle == "-" else "7 3"
        shapes.append(tag("polygon", points=points, fill=color, clip_path=f"url(#{clip})"))
        shapes.append(tag("polyline", points=points, stroke=color, stroke_dasharray=dashes))
    shapes.append(tag("line", class_="cutoff", y1=_TOP, y2=_BOTTOM))
    names = scene.sweep.names
    numbers = {tick: captions.amount(tick) for tick in round_numbers(scene.span, 7).tolist()}
    return chart.svg(
        shapes, dict(enumerate(names.grades)) or numbers, {}, (names.score, scene.height_name)
    )


def _roc(scene: Scene, chart: _Chart) -> str:
    ends, fifths = np.array([0, 1]), {step / 5: f"{step / 5:.1f}" for step in range(6)}
    shapes = [
        tag("polyline", class_="diagonal", points=chart.points(ends, ends)),
        tag("polyline", class_="roc", points=chart.points(*scene.roc)),
        tag("circle", r=6),
    ]
    return chart.svg(shapes, fifths, fifths, AXES)


def explorer_fragment(evaluation: Evaluation, key: str = "explorer") -> Markup:
    """The explorer of every score and segment, as a section for a page."""
    scenes = [scene_of(r.sweep, r.threshold, "auto", "Dark2") for r in evaluation.pooled]
    return Markup("".join(explorer_html(s, s.start, f"{key}{i}") for i, s in enumerate(scenes)))
