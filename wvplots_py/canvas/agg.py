"""matplotlib's Agg backend, which here remembers the sizes of texts from one figure to the next.

Measuring takes a tenth of the time of a small figure, and most ticks and labels recur.
"""

import functools
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg, get_hinting_flag
from matplotlib.font_manager import FontProperties, findfont


class _Renderer(RendererAgg):
    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        return _measured(s, prop.copy(), self.dpi, (findfont(prop), get_hinting_flag()))


@functools.lru_cache(maxsize=4096)
def _measured(line: str, font: FontProperties, dpi: float, _from_rc_params: Any) -> Any:
    return RendererAgg(1, 1, dpi).get_text_width_height_descent(line, font, False)


class FigureCanvas(FigureCanvasAgg):
    """The canvas that ``savefig`` looks for in a backend's module."""

    _last_renderer: RendererAgg | None = None

    def get_renderer(self) -> RendererAgg:
        size = *self.get_width_height(physical=True), self.figure.dpi
        last = self._last_renderer
        if last is None or (last.width, last.height, last.dpi) != size:
            last = self._last_renderer = _Renderer(*size)
        return last
