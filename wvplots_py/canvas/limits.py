"""Axis limits that still autoscale, so that shared axes, later data and log scales all work."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes


class _Edges(Artist):
    """Draws nothing. Its sticky edges keep autoscaling from adding margins to a plot's limits."""

    def __init__(self) -> None:
        super().__init__()
        self.set_in_layout(False)


class Limits:
    """The limits that a caller had fixed on their Axes before the plot, and those of their data."""

    def __init__(self, host: Axes | None) -> None:
        self._fixed: dict[str, Any] = {}
        self._data: dict[str, Any] = {}
        self._neighbours: list[tuple[Axes, str]] = []
        if host is None:
            return
        for name in "xy":
            self._data[name] = getattr(host.dataLim, f"interval{name}").copy()
            if getattr(host, f"get_autoscale{name}_on")():
                shared = getattr(host, f"get_shared_{name}_axes")().get_siblings(host)
                self._neighbours += [(ax, name) for ax in shared]
            else:
                self._fixed[name] = getattr(host, f"get_{name}lim")()

    def loosen(self, panels: Sequence[Axes]) -> None:
        """Make the limits that the plot has set its data limits, and turn autoscaling back on."""
        for name, limits in self._fixed.items():
            getattr(panels[0], f"set_{name}lim")(limits)
        set_by_plot = [
            (panel, name, sorted(getattr(panel, f"get_{name}lim")()))
            for panel in panels
            for name in "xy"
            if name not in self._fixed and not getattr(panel, f"get_autoscale{name}_on")()
        ]
        for panel, name, (low, high) in set_by_plot:
            edges = _Edges()
            getattr(edges.sticky_edges, name).extend([low, high])
            panel.add_artist(edges)
            if panel is panels[0] and np.isfinite(earlier := self._data.get(name, np.nan)).all():
                low, high = min(low, earlier[0]), max(high, earlier[1])
            setattr(panel.dataLim, f"interval{name}", (low, high))
            getattr(panel, f"set_autoscale{name}_on")(True)
        for ax, name in self._neighbours:
            getattr(ax, f"set_autoscale{name}_on")(True)
        if self._neighbours:
            panels[0].autoscale(None)  # type: ignore[arg-type]
