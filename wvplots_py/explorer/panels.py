"""The parts of the explorer's window. Each keeps its artists, and gives them new data."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import MouseEvent
from matplotlib.text import Text

from wvplots_py.canvas import internals, theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.scales import set_scale
from wvplots_py.canvas.text import show_as_typed
from wvplots_py.canvas.theme import Style
from wvplots_py.canvas.ticks import NumberLabels, RoundTicks, name_positions
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.explorer.chart import NAMES, TALLEST, Chart, class_labels
from wvplots_py.explorer.readout import readout
from wvplots_py.explorer.scene import Scene
from wvplots_py.plots.layers.roc import AXES
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.figure import UNIT
from wvplots_py.plots.presenter.lines import percent_axes

#: The gid of the part of each class that is called positive. Negatives always come first.
_AREAS = "false alarms", "detections"
_SHADE = 0.35
#: The longest name that is shown whole.
_LETTERS = 22
_READOUT = """{called} called positive ({fraction})
TP {tp} · FP {fp}
FN {fn} · TN {tn}"""


class ClassPanel:
    """The classes along the score's axis, shaded where they are called positive."""

    def __init__(self, canvas: Canvas, panel: Axes, styles: list[Style], names: list[str]) -> None:
        self.panel, self._styles, self._names = panel, styles, names
        self._curves, self._areas, self._labels = [], [], list[Text]()
        nothing = np.zeros(1)
        for side, (style, name, area) in enumerate(zip(styles, names, _AREAS, strict=True)):
            fill: dict[str, Any] = {"facecolor": style.color, "alpha": _SHADE, "linewidth": 0}
            self._curves += panel.plot([], [], gid="density", color=style.color, label=name)
            self._areas.append(
                marks.area(panel, nothing, nothing, area, zorder=1.4 - 0.2 * side, **fill)
            )
        self._bars = marks.polygon(panel, nothing, nothing, "shares", linewidth=1.2, zorder=2.5)
        self._cutoff = panel.axvline(0, 0, TALLEST, color=theme.ink(), linewidth=1.2, zorder=4)
        self._cutoff.set_gid("threshold")
        panel.set(ylim=(0, 1), yticks=[])
        canvas.head(panel, "")

    def set_axis(self, scene: Scene) -> None:
        """Put the x axis, which the slider shares, on a score's scale."""
        panel, names = self.panel, scene.whole.names
        panel.set_xscale("linear")
        panel.xaxis.set(major_locator=RoundTicks(), major_formatter=NumberLabels())
        for tick in internals.built_ticks(panel.xaxis):  # another score's grades may be turned
            tick.label1.set(rotation=0, ha="center", va="top", parse_math=True)
        set_scale(panel, scene.scale)
        if names.grades:
            name_positions(panel.xaxis, [str(grade) for grade in names.grades])
            show_as_typed(panel.get_xticklabels())
        panel.set(xlim=scene.limits, xlabel=scene.scale.label(names.score))
        show_as_typed([panel.xaxis.label])

    def show(self, scene: Scene, chart: Chart) -> None:
        """Draw a score on one segment."""
        self._chart = chart
        for line, curve in zip(self._curves, chart.curves, strict=True):
            line.set_data(*curve)
        self._bars.set_verts(
            [
                [(bar.left, 0), (bar.left, bar.height), (bar.right, bar.height), (bar.right, 0)]
                for bar in chart.bars
            ]
        )
        self._bars.set_edgecolor([self._styles[bar.side].color for bar in chart.bars])
        while self._labels:
            self._labels.pop().remove()
        for bar in (bar for bar in chart.bars if bar.label):
            label = self.panel.text(bar.tie.at, bar.height, bar.label, fontsize=font_size(0.8))
            label.set(ha="left" if bar.side else "right", va="bottom", in_layout=False, zorder=5)
            self._labels.append(label)
        for side, left, width, along in class_labels(scene, chart):
            label = self.panel.text(left + along * width, NAMES, _short(self._names[side]))
            label.set(color=self._styles[side].color, fontsize=font_size(0.9), fontweight="bold")
            label.set(ha=("left", "center", "right")[round(2 * along)], va="bottom")
            label.set(transform=self.panel.transAxes, in_layout=False)
            self._labels.append(label)
        show_as_typed(self._labels, quietly=True)
        self.panel.set_ylabel(chart.height_name)

    def move(self, scene: Scene, threshold: Any, heading: str) -> None:
        """Shade what `threshold` calls positive."""
        edge, higher = scene.line_at(threshold), scene.whole.direction == "higher"
        start = threshold if np.isfinite(threshold) else scene.limits[int(threshold > 0)]
        for area, (x, y) in zip(self._areas, self._chart.curves, strict=True):
            x = x.clip(start, None) if higher else x.clip(None, start)
            outline = np.r_[x[:1], x, x[-1:]], np.pad(y, int(len(y) > 0))
            area.set_verts([np.column_stack(outline)])
        faces = []
        for bar in self._chart.bars:
            called = bar.tie.low >= threshold if higher else bar.tie.high <= threshold
            faces.append((*self._styles[bar.side].color[:3], _SHADE if called else 0))
        self._bars.set_facecolor(faces)
        self._cutoff.set_xdata([edge, edge])
        self.panel.title.set_text(heading)
        show_as_typed([self.panel.title], quietly=True)


class RocPanel:
    """The ROC curve, with the threshold's point and its numbers."""

    def __init__(self, canvas: Canvas, panel: Axes, style: Style, *, rising: bool) -> None:
        """The numbers go in the corner that a `rising` curve, or a sagging one, leaves free."""
        self.panel = panel
        self._curve = lines.curve(panel, [], [], style, marker=None)
        lines.diagonal(panel)
        self._point = lines.mark(panel, 0, 0, style.color)
        panel.set(xlim=UNIT, ylim=UNIT, xlabel=AXES[0], ylabel=AXES[1])
        percent_axes(panel)
        corner = (1, 0) if rising else (0, 1)
        self._numbers = canvas.note(
            panel, "", corner, theme.ink(), leftwards=rising, upwards=rising
        )
        canvas.head(panel, "")

    def show(self, fpr: Any, tpr: Any, heading: str) -> None:
        """Draw a score on one segment."""
        self._curve.set_data(fpr, tpr)
        self.panel.title.set_text(heading)
        show_as_typed([self.panel.title], quietly=True)

    def move(self, point: OperatingPoint, metrics: Sequence[str]) -> None:
        """Mark the point, and state its counts over a line for each of the `metrics`."""
        self._point.set_data([point.false_positive_rate], [point.sensitivity])
        self._numbers.set_text("\n".join([_READOUT.format_map(readout(point)), *metrics]))


class Menu:
    """Lists of names under headings, with one chosen in each. A long list shows its chosen part."""

    _ROWS = 16

    def __init__(self, panel: Axes) -> None:
        self.panel = panel
        panel.set_axis_off()
        self._rows = [
            panel.text(0, 1 - row / self._ROWS, "", va="top", fontsize=font_size(0.9))
            for row in range(self._ROWS)
        ]
        self._choices: dict[Text, tuple[int, int]] = {}

    def show(self, lists: Sequence[tuple[str, list[str], int]]) -> None:
        """Each list has a heading, its names and the index of the chosen one; or only one name."""
        room = self._ROWS // max(sum(len(names) > 1 for _, names, _ in lists), 1) - 2
        rows, self._choices = iter(self._rows), {}
        for row in self._rows:
            row.set(text="", fontweight="normal")
        for which, (heading, names, chosen) in enumerate(lists):
            if len(names) == 1:
                continue
            count = f" ({chosen + 1} of {len(names)})" if len(names) > room else ""
            next(rows).set(text=_short(heading) + count, fontweight="bold")
            first = max(min(chosen - room // 2, len(names) - room), 0)
            for index in range(first, min(first + room, len(names))):
                row = next(rows)
                row.set_text(f"{'●' if index == chosen else '○'} {_short(names[index])}")
                self._choices[row] = which, index
            next(rows)
        show_as_typed(self._rows, quietly=True)

    def clicked(self, event: MouseEvent) -> tuple[int, int] | None:
        """The list and the name under the pointer, as indices."""
        return next((at for row, at in self._choices.items() if row.contains(event)[0]), None)


def _short(name: str) -> str:
    half = _LETTERS // 2
    return name if len(name) <= _LETTERS else f"{name[: half - 1]}…{name[-half:]}"
