"""Where a plot's legends go, and how much of their tables they show there."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from wvplots_py.canvas.artists import strip
from wvplots_py.canvas.layout.boxes import BOTTOM, RIGHT
from wvplots_py.canvas.layout.region import Region
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import Sizes
from wvplots_py.canvas.legend.artist import INSET
from wvplots_py.canvas.legend.keys import LegendEntry
from wvplots_py.canvas.legend.legend import FEW_ROWS, LiveLegend
from wvplots_py.canvas.legend.obstacles import SHADE, Obstacles

#: The places in a panel that a legend tries, each with its point of the compass.
_CORNERS = {
    "lower right": "SE",
    "upper right": "NE",
    "upper left": "NW",
    "lower left": "SW",
    "lower center": "S",
    "upper center": "N",
}
#: The share of its panel's area that a legend may cover.
_INSIDE_AREA = 0.36
#: The share of the width that a legend at the right may take.
_RIGHT_SHARE = 0.42
#: The share of the panels' height that legends below may take, in a small figure and in any other.
_BELOW_SMALL, _BELOW_USUAL = 0.4, 0.5
#: How many times that share a legend takes, rather than cut its names short or lose rows.
_RATHER_THAN_CUT = 1.3
#: A legend keeps this many rows, however little room there is.
_ROWS_KEPT = 12

#: The side and the size of each legend that stands outside the panels.
Outside = dict[LiveLegend, tuple[int, Any]]
#: Shapes a legend for some place, at a step of its table, and says whether it fits there.
Fits = Callable[[LiveLegend, int], bool]


@dataclass
class Placing:
    """The room for legends, in pixels, once the panels have been laid out without them."""

    region: Region
    sizes: Sizes
    ruler: Ruler
    #: The width under the panels, and their height.
    width: float
    height: float

    def place(self, legends: Sequence[LiveLegend]) -> Outside:
        """Place the plot's one legend, or those of its panels, which all say equally much."""
        self._legends = [legend for legend in legends if legend.is_shown]
        self._is_shared = len(self._legends) == 1
        self._outside: Outside = {}
        if not self._legends:
            return {}
        loc = self._legends[0].loc
        if loc == "auto":
            loc = self._choose()
        if loc == "right":
            self._reduce_until(self._fits_right)
        elif loc == "below":
            self._put_below()
        elif loc is not None:
            self._reduce_until(partial(self._fits_inside, loc))
        return self._outside

    def _choose(self) -> str | None:
        """Spare room, an empty corner, or else a side. None once the legends stand inside."""
        region, obstacles = self.region, cache(lambda panel: Obstacles(panel, self.ruler))
        in_corner = partial(self._fits_corner, obstacles)
        is_wide = region.is_whole and region.page.width > 1.4 * region.page.height
        suits_right = self._is_shared and is_wide and (region.grid.square or self.sizes.is_large)
        suits_right = suits_right and self._reduce_until(self._fits_right, complete=True)
        if suits_right and region.spare_width > 0.7 * self._outside[self._legends[0]][1][0]:
            return "right"
        self._outside = {}
        if self._is_shared and region.free_cells and self._reduce_until(self._fits_cell):
            return None
        has_main_panel = len(region.panels) == 1 or not (region.grid.is_even or region.grid.tall)
        may_stand_inside = has_main_panel or self._legends[0].keys.sources != region.panels
        if may_stand_inside and self._reduce_until(in_corner, complete=True):
            return None
        return "right" if suits_right else "below"

    def _reduce_until(self, fits: Fits, *, complete: bool = False) -> bool:
        """Take the first step of the tables at which every legend `fits`, if there is one.

        A `complete` table has every column and, unless the figure is small, an interval.
        """
        tables, is_small = [legend.artist.table for legend in self._legends], self.sizes.is_small
        count = max(len(table.steps) for table in tables)
        if complete:
            counts = [(table.n_complete(with_interval=not is_small), table) for table in tables]
            count = min([count, *(n for n, table in counts if n < len(table.steps))])
        for step in range(count):
            # No short cut: where nothing fits, each legend keeps the shape of the last step.
            fitting = [fits(legend, step) and legend.has_whole_names for legend in self._legends]
            if all(fitting):
                return True
        return False

    def _put_below(self) -> None:
        """As the last resorts, one table replaces several, cuts its names short, and loses rows."""
        if self._reduce_until(self._fits_below):
            return
        first, *others = self._legends
        if others:
            first.show(_merged(self._legends), first.title)
            for legend in others:
                legend.withdraw()
            self._legends, self._is_shared, self._outside = [first], True, {}
            self._reduce_until(self._fits_below)
        entries, last = first.artist.content.entries, len(first.artist.table.steps)
        kept = len(entries)
        if self._overflow(first) > _RATHER_THAN_CUT:
            self._fits_below(first, last, least_blocks=2)
        while self._overflow(first) > _RATHER_THAN_CUT and kept > _ROWS_KEPT:
            kept = max(int(0.9 * kept / self._overflow(first)), _ROWS_KEPT)
            first.show(entries[:kept], f"First {kept} of {len(entries)}")
            self._fits_below(first, last, least_blocks=2)

    def _overflow(self, legend: LiveLegend) -> float:
        """The height of a legend below the panels, over the most that it may have."""
        if self._is_shared and len(legend.texts) <= FEW_ROWS:
            return 0
        share = _BELOW_SMALL if self.sizes.is_small else _BELOW_USUAL
        height = self.height if self._is_shared else legend.panel.bbox.height
        return float(self._outside[legend][1][1] / (share * height))

    def _fits_below(self, legend: LiveLegend, step: int, least_blocks: int = 1) -> bool:
        width = self.width if self._is_shared else legend.panel.bbox.width
        box = legend.fit(width, self.ruler, step, least_blocks=least_blocks)
        self._outside[legend] = BOTTOM, box.size
        return box.width <= width + 1 and self._overflow(legend) <= 1

    def _fits_right(self, legend: LiveLegend, step: int) -> bool:
        whole = self.width if self._is_shared else legend.panel.bbox.width
        width = max(_RIGHT_SHARE * whole, self.region.spare_width - 2 * legend.em(self.ruler))
        box = legend.fit(width, self.ruler, step)
        self._outside[legend] = RIGHT, box.size
        return box.width <= width + 1 and box.height <= self.height

    def _fits_cell(self, legend: LiveLegend, step: int) -> bool:
        cell = self.region.free_cells[-1]
        box, height = legend.fit(cell.width, self.ruler, step), cell.height - legend.em(self.ruler)
        legend.put_at(cell.x0, cell.y0 + (height + box.height) / 2, self.ruler)
        return box.width <= cell.width + 1 and box.height <= height

    def _fits_inside(self, loc: str, legend: LiveLegend, step: int) -> bool:
        legend_box = legend.fit(0.96 * legend.panel.bbox.width, self.ruler, step)
        legend.put(loc)
        shares = np.divide(legend_box.size, legend.panel.bbox.size)
        return bool(shares.max() <= 0.97 and shares.prod() <= _INSIDE_AREA)

    def _fits_corner(
        self, obstacles: Callable[[Axes], Obstacles], legend: LiveLegend, step: int
    ) -> bool:
        if not self._fits_inside("lower right", legend, step):
            return False
        box, inset = legend.artist.get_window_extent(self.ruler), INSET * legend.em(self.ruler)
        foot = strip.height_in(legend.panel)
        room = Bbox.from_extents(0, foot, 1, 1)
        inside = room.transformed(legend.panel.transAxes).padded(-inset)
        for corner, compass in _CORNERS.items():
            if obstacles(legend.panel).under(box.anchored(compass, inside)) <= SHADE:  # type: ignore[arg-type]
                legend.put(corner, room.bounds if foot else None)
                return True
        return False


def _merged(legends: Sequence[LiveLegend]) -> list[LegendEntry]:
    """The first legend's rows, each with its first number in every panel, headed by that panel."""
    found = defaultdict(list)
    for keys in (legend.keys for legend in legends):
        for key in (key for key in keys.own if key.facts):
            first = key.facts[0]
            name, short = f"{first.name}, {keys.panel_name}", keys.panel_name
            if keys is legends[0].keys:
                short = f"{first.short or first.name}: {short}"
            found[key.name].append(first._replace(name=name, short=short, interval=""))
    entries = legends[0].artist.content.entries
    return [one._replace(facts=found.get(one.name, one.facts)) for one in entries]
