"""Self-contained HTML. Every piece of users' text passes through `escape` here."""

import base64
import json
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator

from wvplots_py.arrays import Array
from wvplots_py.plots import captions
from wvplots_py.plots.roc import AXES
from wvplots_py.report.scene import Scene
from wvplots_py.stats.density import Span

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
#: The drawing area within each of the explorer's two pictures.
_LEFT, _TOP, _HEIGHT = 46, 10, 280


def document(title: str, caption: Iterable[str], body: Iterable[str]) -> str:
    """A whole page around pieces of HTML."""
    style, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "explorer.js")
    )
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{escape(title)}</title><style>{style}</style></head>",
            f"<body><main><h1>{escape(title)}</h1>",
            *(paragraph(line) for line in caption if line),
            *body,
            f"</main><script>{script}</script></body></html>\n",
        ]
    )


def framed(page: str, height: int) -> str:
    """A page for a notebook's output, sealed off from the notebook."""
    return f'<div><iframe sandbox="allow-scripts" srcdoc="{escape(page)}" style="width:100%;height:{height}px;border:0"></iframe></div>'


def heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def paragraph(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def picture(webp: bytes, description: str) -> str:
    return f'<img src="data:image/webp;base64,{base64.b64encode(webp).decode()}" alt="{escape(description)}">'


def table(name: str, rows: Sequence[Sequence[str]]) -> str:
    """A table whose first row and first column are headings. On a phone it scrolls by itself."""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = "".join(
        f'<tr><th scope="row">{escape(first)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in rest)}</tr>'
        for first, *rest in rows[1:]
    )
    return (
        f'<div class="scroll" tabindex="0" role="region" aria-label="{escape(name)}"><table>'
        f"<caption>{escape(name)}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def explorer(scene: Scene, start: Any, key: int = 0) -> str:
    """The explorer's two pictures, slider and counts. `key` tells apart several on one page."""
    names, stops = scene.sweep.names, sorted({*scene.stops, start})
    readings = [scene.read(stop) for stop in stops]
    unit, wide = (0.0, 1.0), 400
    rows = [
        [
            round(_across(r.edge, scene.span, wide), 2),
            round(_across(r.fpr, unit, _HEIGHT), 2),
            round(_up(r.tpr), 2),
            *r.texts.values(),
        ]
        for r in readings
    ]
    data = {
        "names": list(readings[0].texts),
        "stops": rows,
        "higher": scene.sweep.direction == "higher",
    }

    shapes, legend = (
        [f'<clipPath id="beyond{key}"><rect y="0" width="1000" height="1000"/></clipPath>'],
        [],
    )
    for label, area, style, x, y in reversed(scene.outlines):
        color, line = to_hex(style.color), _points(x, y / 1.05, scene.span, wide)
        dashes = "none" if style.linestyle == "-" else "7 3"
        shapes.append(
            f'<polygon points="{line}" fill="{color}" opacity="0.55" clip-path="url(#beyond{key})"/>'
        )
        shapes.append(f'<polyline points="{line}" stroke="{color}" stroke-dasharray="{dashes}"/>')
        legend.append(
            f'<span><i style="background:{color}"></i>{escape(label)} (shaded: {area})</span>'
        )
    shapes.append(f'<line class="cutoff" y1="{_TOP}" y2="{_TOP + _HEIGHT}"/>')
    curve = [
        f'<polyline class="diagonal" points="{_points(np.array(unit), np.array(unit), unit, _HEIGHT)}"/>',
        f'<polyline class="roc" points="{_points(*scene.roc, unit, _HEIGHT)}"/><circle r="6"/>',
    ]
    ticks = dict(enumerate(names.grades)) or {
        tick: captions.amount(round(tick, 12))
        for tick in MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(*scene.span).tolist()
    }
    fifths = {step / 5: f"{step / 5:.1f}" for step in range(6)}

    def shown(name: str) -> str:
        return f'<span data-show="{name}">{escape(readings[stops.index(start)].texts[name])}</span>'

    stored = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    rates = " · ".join(
        f"{name} {shown(name)}" for name in ("sensitivity", "specificity", "precision")
    )
    return f"""<section class="explorer"><script type="application/json">{stored}</script>
<div class="pictures">{_chart(shapes, wide, scene.span, ticks, {}, (names.score, scene.height_name))}
{_chart(curve, _HEIGHT, unit, fifths, fifths, AXES)}</div>
<p class="legend">{"".join(legend)}</p>
<label>Called positive when <b>{shown("rule")}</b>
<input type="range" min="0" max="{len(stops) - 1}" value="{stops.index(start)}"></label>
<table class="counts"><tr><td></td><th scope="col">Called positive</th><th scope="col">Called negative</th></tr>
<tr><th scope="row">{escape(scene.outlines[1].label)}</th><td>TP {shown("tp")}</td><td>FN {shown("fn")}</td></tr>
<tr><th scope="row">{escape(scene.outlines[0].label)}</th><td>FP {shown("fp")}</td><td>TN {shown("tn")}</td></tr></table>
<p aria-live="polite">{rates}</p></section>"""


def _across(x: Any, span: Span, width: int) -> Any:
    return _LEFT + width * (x - span[0]) / (span[1] - span[0])


def _up(y: Any) -> Any:
    return _TOP + _HEIGHT * (1 - y)


def _points(x: Array, y: Array, span: Span, width: int) -> str:
    pairs = (f"{a:.1f},{b:.1f}" for a, b in zip(_across(x, span, width), _up(y), strict=True))
    return " ".join(pair for pair, _ in groupby(pairs))


def _chart(
    shapes: list[str],
    width: int,
    span: Span,
    across: dict[Any, Any],
    up: dict[float, str],
    names: tuple[str, str],
) -> str:
    bottom, right, marks = _TOP + _HEIGHT, _LEFT + width, []
    for tick, text in across.items():
        if span[0] <= tick <= span[1]:
            x = f"{_across(tick, span, width):.1f}"
            marks.append(
                f'<path class="grid" d="M{x} {_TOP}V{bottom}"/><text x="{x}" y="{bottom + 16}">{escape(str(text))}</text>'
            )
    for tick, text in up.items():
        marks.append(
            f'<path class="grid" d="M{_LEFT} {_up(tick):.1f}H{right}"/><text x="{_LEFT - 14}" y="{_up(tick) + 4:.1f}">{text}</text>'
        )
    x_name, y_name = map(escape, names)
    return (
        f'<svg viewBox="0 0 {right + 16} {bottom + 42}" style="flex:{right + 16} 1 {0.8 * (right + 16):.0f}px" role="img" aria-label="{y_name} against {x_name}">'
        f'{"".join(marks)}<path class="axis" d="M{_LEFT} {_TOP}V{bottom}H{right}"/>{"".join(shapes)}'
        f'<text x="{_LEFT + width / 2}" y="{bottom + 36}">{x_name}</text>'
        f'<text transform="translate({12 if up else 34} {_up(0.5)}) rotate(-90)">{y_name}</text></svg>'
    )
