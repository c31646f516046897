"""A low histogram along the foot of a panel, which costs far less than an Axes of its own."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.text import Annotation
from matplotlib.ticker import Locator
from matplotlib.transforms import Affine2D, blended_transform_factory

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.sizes import font_size

#: The share of the panel's height that the strip takes, and that its tallest bar does.
_HEIGHT, _TALLEST = 0.11, 0.085


def draw(panel: Axes, edges: Array, heights: Array, name: str) -> PolyCollection:
    """Bars whose `heights` are scaled to the strip, with their `name` at its left."""
    up = Affine2D().scale(1, _TALLEST / (heights.max() or 1)) + panel.transAxes
    bars = marks.histogram(panel, edges, heights, theme.ink(0.35))
    bars.set(transform=blended_transform_factory(panel.transData, up), linewidth=0)
    style: dict[str, Any] = {"color": theme.ink(0.55), "fontsize": font_size(0.85), "ha": "right"}
    label = _Name(name, (0, 0), (-5, 2), "axes fraction", "offset points", **style)
    panel.add_artist(label).set_clip_on(False)
    return bars


def make_room(panel: Axes) -> None:
    """Extend the y axis downwards by the strip, in which it gets no ticks."""
    axis = panel.yaxis
    bottom, top = axis.get_view_interval()
    low, high = axis.get_transform().transform([bottom, top])
    floor = (
        axis.get_transform().inverted().transform([low - (high - low) * _HEIGHT / (1 - _HEIGHT)])
    )
    axis.set_major_locator(_From(axis.get_major_locator(), bottom))
    panel.set_ylim(floor[0], top)


def height_in(panel: Axes) -> float:
    """The share of the panel's height that `make_room` has given to a strip, if any."""
    return _HEIGHT if isinstance(panel.yaxis.get_major_locator(), _From) else 0


class _Name(Annotation):
    """The strip's name, which gives way if the user's own limits bring a tick into its place."""

    def draw(self, renderer: Any) -> None:
        panel: Any = self.axes
        to_share = (panel.get_yaxis_transform() - panel.transAxes).transform
        heights = [to_share((0, tick))[1] for tick in panel.get_yticks()]
        if not any(-1e-9 < height < _HEIGHT / 2 for height in heights):
            super().draw(renderer)


class _From(Locator):
    """The ticks of another locator, from `least` upwards."""

    def __init__(self, ticks: Locator, least: float) -> None:
        self._ticks, self._least = ticks, least

    def set_params(self, **choices: Any) -> None:
        self._ticks.set_params(**choices)

    def __call__(self) -> Any:
        return [tick for tick in self._ticks() if tick >= self._least]
