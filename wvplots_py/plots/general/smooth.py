"""Drawing a fitted curve over a scatter plot."""

import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.theme import Style
from wvplots_py.plots import lines
from wvplots_py.stats import smoothers


def draw_smooth(
    canvas: Canvas, curve: smoothers.Smooth, style: Style, width: float = 1.8
) -> pd.DataFrame:
    lines.curve(canvas.ax, curve.x, curve.y, style, "smooth", linewidth=width, marker=None)
    if curve.low is not None and curve.high is not None:
        canvas.ax.fill_between(
            curve.x, curve.low, curve.high, color=style.color, alpha=0.15, linewidth=0, gid="band"
        )
    columns: dict[str, Array] = {k: v for k, v in curve._asdict().items() if v is not None}
    return pd.DataFrame(columns)
