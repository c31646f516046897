"""Colours and the look of a panel. Reads rcParams, and never writes them."""

import colorsys
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgb, to_rgba

Color = Any
Palette = str | Sequence[Color] | None
RGBA = tuple[float, float, float, float]

_STYLE_KEYS: tuple[Any, ...] = (
    "axes.edgecolor",
    "axes.facecolor",
    "axes.grid",
    "axes.spines.top",
    "grid.color",
    "text.color",
)
_DASHES = ("-", (0, (5, 1.6)), (0, (1.2, 1.2)), (0, (5, 1.4, 1.2, 1.4)), (0, (9, 2)))
_MARKERS = "os^Dv"


class Style(NamedTuple):
    """What tells one series from the others, in colour and in grey."""

    color: RGBA
    linestyle: Any = "-"
    marker: str = "o"

    @property
    def line(self) -> dict[str, Any]:
        return {"color": self.color, "linestyle": self.linestyle, "linewidth": 1.8}


def style_panel(ax: Axes) -> None:
    """A light grid and quiet edges, unless the user has chosen a style of their own."""
    ax.set_axisbelow(True)
    if any(mpl.rcParams[key] != mpl.rcParamsDefault[key] for key in _STYLE_KEYS):
        return
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(ink(0.35))
    grid: dict[str, Any] = {"gridOn": True, "grid_color": ink(0.09), "grid_linewidth": 0.8}
    ax.tick_params(bottom=False, left=False, length=0, pad=5, labelcolor=ink(0.72), **grid)


def background() -> tuple[float, float, float]:
    """The colour that the data are drawn on."""
    for key in ("axes.facecolor", "figure.facecolor"):
        if to_rgba(mpl.rcParams[key])[3] > 0:
            return to_rgb(mpl.rcParams[key])
    return 1.0, 1.0, 1.0


def ink(strength: float = 1.0) -> RGBA:
    """The text colour, faded towards the background."""
    text, paper = np.array([to_rgb(mpl.rcParams["text.color"]), background()])
    return to_rgba(tuple(strength * text + (1 - strength) * paper))


def color(name: Color) -> RGBA:
    """A matplotlib colour, or one of R's grays; lightened if it would vanish on a dark style."""
    if isinstance(name, str) and (gray := re.fullmatch(r"gr[ae]y(\d{1,2}|100)?", name)):
        name = str(int(gray[1]) / 100) if gray[1] else "#bebebe"
    red, green, blue, alpha = to_rgba(name)
    if _is_dark() and _brightness((red, green, blue)) < 0.3:
        hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)
        red, green, blue = colorsys.hls_to_rgb(hue, max(1 - lightness, 0.7), saturation)
    return red, green, blue, alpha


def colors(palette: Palette, count: int) -> list[RGBA]:
    """`count` colours: from a named palette, from a list, or for None the style's own cycle.

    Where a palette has too few, evenly spaced hues take its place, so that no two series match.
    """
    choices: Sequence[Color]
    if palette is None:
        choices = mpl.rcParams["axes.prop_cycle"].by_key().get("color", [])
    elif not isinstance(palette, str):
        choices = list(palette)
    elif palette not in mpl.colormaps:
        choices = _seaborn_palette(palette, count)
    elif isinstance(cmap := mpl.colormaps[palette], ListedColormap) and cmap.N <= 20:
        choices = list(cmap(range(cmap.N)))
    else:
        # The pale end or middle of a ramp cannot be seen as a line or a point.
        shades = cmap(np.linspace(0.08, 0.92, count))[:, :3]
        choices = [shade * min(1, 0.72 / _brightness(shade)) for shade in shades]
    if len(choices) < count:
        choices = _seaborn_palette("husl", count)
    return [color(choice) for choice in choices[:count]]


def styles(palette: Palette, count: int) -> list[Style]:
    """A colour, a dash pattern and a marker for each of `count` series."""
    return [
        Style(shade, _DASHES[i % len(_DASHES)], _MARKERS[i % len(_MARKERS)])
        for i, shade in enumerate(colors(palette, count))
    ]


def _seaborn_palette(name: str, count: int) -> list[Color]:
    import seaborn  # slow to import, and most calls never need it

    return list(seaborn.color_palette(name, count))


def _brightness(rgb: Any) -> float:
    return float(np.dot(rgb, [0.299, 0.587, 0.114]))


def ramp(light: Color, dark: Color) -> list[RGBA]:
    """The ends of a colour scale, from faint to strong against the background."""
    if _is_dark() and _brightness(to_rgb(dark)) < 0.3:
        return [ink(0.2), to_rgba(light)]
    return [color(light), color(dark)]


def _is_dark() -> bool:
    return _brightness(background()) < 0.4
