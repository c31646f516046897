"""Where ticks go, and how counts are written on them."""

from typing import Any

from matplotlib.ticker import Formatter, MaxNLocator

_MOST_INTERVALS = 7


class RoundTicks(MaxNLocator):
    """A few round ticks, all in view; only at `whole` numbers if asked.

    Ticks are the dearest part of a small figure, and matplotlib builds even those out of view.
    """

    def __init__(self, *, whole: bool = False) -> None:
        super().__init__(steps=[1, 2, 5, 10], integer=whole)
        self._last: tuple[Any, Any] = None, None

    def __call__(self) -> Any:
        axis: Any = self.axis
        low, high = sorted(axis.get_view_interval())
        # These factors undo matplotlib's, so that both sides of a square get the same ticks.
        space = axis.get_tick_space() * (0.9 if axis.axis_name == "x" else 0.6)
        intervals = min(max(round(space), 3), _MOST_INTERVALS)
        if self._last[0] != (low, high, intervals):
            self.set_params(nbins=intervals)
            ticks, slack = self.tick_values(low, high), 1e-10 * (high - low)
            self._last = (
                (low, high, intervals),
                ticks[(ticks >= low - slack) & (ticks <= high + slack)],
            )
        return self._last[1]


class Counts(Formatter):
    """Sizes with thousands separators, whichever side of zero they are drawn on."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{abs(x):,.10g}"
