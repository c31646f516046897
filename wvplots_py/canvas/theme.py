"""Colours and the look of a panel. Reads rcParams, and never writes them."""

import colorsys
import functools
import math
import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, is_color_like, to_rgb, to_rgba
from matplotlib.ticker import ScalarFormatter

from wvplots_py.canvas.ticks import NumberLabels

Color = Any
Palette = str | Sequence[Color] | Mapping[Any, Color] | None
RGBA = tuple[float, float, float, float]

#: A style that changes any of these has its own idea of a panel's frame, grid and ticks.
_STYLE_KEYS: tuple[Any, ...] = (
    "axes.edgecolor",
    "axes.facecolor",
    "axes.grid",
    "grid.color",
    "text.color",
    *(f"axes.spines.{side}" for side in ("left", "bottom", "right", "top")),
    *(f"xtick.{name}" for name in ("bottom", "top", "direction", "minor.visible", "color")),
    *(f"ytick.{name}" for name in ("left", "right", "direction", "minor.visible", "color")),
)
#: Each pattern is about three quarters ink, so that no series looks like a guide.
_DASHES = (
    "-",
    (0, (6, 1.6)),
    (0, (5, 1.1, 1.5, 1.1)),
    (0, (3, 1)),
    (0, (8, 1, 1.2, 1, 1.2, 1)),
)
_MARKERS = "os^Dv"
#: The least contrast of words with the background, as a share of that of the ink.
_LEGIBLE = 0.5
#: Colours nearer than this in RGB are hard to tell apart as thin lines.
_LIKE_COLORS = 0.2


class Style(NamedTuple):
    """What tells one series from the others, in colour and in grey."""

    color: RGBA
    linestyle: Any = "-"
    marker: str = "o"
    #: The width of its line, as a multiple of the usual one.
    weight: float = 1

    @property
    def line(self) -> dict[str, Any]:
        """The options of ``Axes.plot`` for the series' curve."""
        width = round(1.2 * self.weight * mpl.rcParams["lines.linewidth"], 2)
        return {"color": self.color, "linestyle": self.linestyle, "linewidth": width}


def style_panel(ax: Axes, tick_size: float) -> None:
    """Give a panel plain numbers and, unless the user's style has its own, a light grid."""
    ax.set_axisbelow(True)
    for axis in (ax.xaxis, ax.yaxis):
        if type(axis.get_major_formatter()) is ScalarFormatter:
            axis.set_major_formatter(NumberLabels())
    if any(mpl.rcParams[key] != mpl.rcParamsDefault[key] for key in _STYLE_KEYS):
        return
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(ink(0.35))
    ax.grid(color=ink(0.09), linewidth=0.8)
    size: dict[str, Any] = {}
    if all(mpl.rcParams[key] == "medium" for key in ("xtick.labelsize", "ytick.labelsize")):
        size["labelsize"] = tick_size
    ax.tick_params(bottom=False, left=False, length=0, pad=5, labelcolor=ink(0.72), **size)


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


def flattened(shades: Any, paper: Any) -> Any:
    """The opaque colours that translucent ones give on `paper`; RGBA along the last axis."""
    shades = np.asarray(shades)
    alpha = shades[..., 3:]
    mixed = alpha * shades[..., :3] + (1 - alpha) * paper[:3]
    return np.concatenate([mixed, np.ones_like(alpha)], axis=-1)


def color(name: Color) -> RGBA:
    """A matplotlib colour, or one of R's; lightened if it would vanish on a dark style."""
    if isinstance(name, str) and (gray := re.fullmatch(r"gr[ae]y(\d{1,2}|100)?", name)):
        name = str(int(gray[1]) / 100) if gray[1] else "#bebebe"
    elif isinstance(name, str) and not is_color_like(name):
        name = _r_colors().get(name.lower().replace(" ", ""), name)
    if not is_color_like(name):
        raise ValueError(
            f"{name!r} is not a colour. Give a matplotlib or R name, or a code like '#1b9e77'."
        )
    red, green, blue, alpha = to_rgba(name)
    if _is_dark() and _brightness((red, green, blue)) < 0.3:
        hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)
        red, green, blue = colorsys.hls_to_rgb(hue, max(1 - lightness, 0.7), saturation)
    elif _is_dark() and red == green == blue and 0.78 < red < 0.9:
        red, green, blue, _ = ink(0.35)  # a pale grey is meant to recede, and here it would glare
    return red, green, blue, alpha


def legible(name: Color) -> RGBA:
    """The colour for words about a mark: its own, or nearer the ink if that would be too faint."""
    shade, text = np.array(color(name)[:3]), np.array(ink()[:3])
    paper = _brightness(background())
    contrast, most = (abs(_brightness(one) - paper) for one in (shade, text))
    share = np.clip((_LEGIBLE * most - contrast) / (most - contrast or 1), 0, 1)
    return to_rgba(tuple(shade + share * (text - shade)))


@functools.cache
def _r_colors() -> dict[str, str]:
    lines = files(__package__).joinpath("r_colors.txt").read_text("ascii").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {
        f"{name}{number if len(codes) > 1 else ''}": f"#{code}"
        for name, *codes in rows
        for number, code in enumerate(codes, 1)
    }


def colors(palette: Palette, labels: int | Collection[Hashable]) -> list[RGBA]:
    """A colour for each label, or for a number of series.

    The palette is a name, a list, a mapping from labels, or None for the style's own cycle. Where
    it has too few colours, evenly spaced hues take its place, so that no two series match.
    """
    if isinstance(palette, Mapping):
        return _by_label(palette, range(labels) if isinstance(labels, int) else labels)
    count = labels if isinstance(labels, int) else len(labels)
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
        choices = _even_hues(count)
    return [color(choice) for choice in choices[:count]]


def _by_label(palette: Mapping[Any, Color], labels: Collection[Hashable]) -> list[RGBA]:
    """The colour of each label. A key may also be the label as text, as in R's named vectors."""
    printed = {str(label).casefold(): shade for label, shade in palette.items()}
    found = [palette.get(label, printed.get(str(label).casefold())) for label in labels]
    if lacking := [label for label, shade in zip(labels, found, strict=True) if shade is None]:
        raise ValueError(f"palette has no colour for {lacking}; its labels are {list(palette)}.")
    return [color(shade) for shade in found]


def styles(palette: Palette, labels: int | Collection[Hashable], skip: int = 0) -> list[Style]:
    """A colour, a dash pattern and a marker for each label, or for a number of series.

    A line has dashes only if its colour is like an earlier one's, since they turn a rough curve to
    noise. The first `skip` styles are taken to be in use.
    """
    count = labels if isinstance(labels, int) else len(labels)
    shades = colors(palette, labels if isinstance(palette, Mapping) else skip + count)
    found: list[Style] = []
    for shade in shades:
        taken = [one.linestyle for one in found if math.dist(one.color, shade) < _LIKE_COLORS]
        dashes = next(
            (one for one in _DASHES if one not in taken), _DASHES[len(found) % len(_DASHES)]
        )
        found.append(Style(shade, dashes, _MARKERS[len(found) % len(_MARKERS)]))
    return found[len(found) - count :]


def _even_hues(count: int) -> list[Color]:
    """Neighbouring hues are alike, so they are dark and light by turns."""
    import seaborn

    dark, light = (seaborn.husl_palette(count, s=0.95, l=lightness) for lightness in (0.45, 0.7))
    return [(light if index % 2 else dark)[index] for index in range(count)]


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
