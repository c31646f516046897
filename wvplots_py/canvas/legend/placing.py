"""Where a plot's legends go, and how fully they are worded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sites import Site
from wvplots_py.canvas.layout.sizes import Sizes
from wvplots_py.canvas.legend.keys import merged_wordings
from wvplots_py.canvas.legend.legend import AUTO, BELOW, CORNER_AREA, RIGHT, LiveLegend

#: The share of the width that a legend at the right may take.
_RIGHT_SHARE = 0.36
#: The share of the panels' height that legends below may take, in a small figure and in any other.
_BELOW_SMALL, _BELOW_USUAL = 0.23, 0.6

#: The side and the size of each legend that stands outside the panels.
Outside = dict[LiveLegend, tuple[str, Any]]


@dataclass
class Placing:
    """The room for legends, in pixels, once the panels have been laid out without them."""

    site: Site
    sizes: Sizes
    ruler: Ruler
    #: The width under the panels, and their height.
    width: float
    height: float

    def place(self, legends: Sequence[LiveLegend]) -> Outside:
        """Take the fullest wording that leaves the panels their room, the same for every entry."""
        self._is_shared = len(legends) == 1
        shown = [legend for legend in legends if legend.artist is not None]
        outside: Outside = {}
        for form in range(max((legend.n_forms for legend in shown), default=0)):
            for legend in shown:
                legend.form, legend.merged = form, {}
                legend.refresh(1)
            places = {one: self._choose(one) if one.place == AUTO else one.place for one in shown}
            if BELOW in places.values():  # then the room is there for every panel's
                places = dict.fromkeys(places, BELOW)
            outside = {}
            fits = [self._put(one, place, outside) for one, place in places.items() if place]
            if all(fits):
                return outside
        return self._merge(shown, outside)

    def _merge(self, legends: Sequence[LiveLegend], outside: Outside) -> Outside:
        """Put one legend in the place of several that would leave their panels no room."""
        is_crowded = any(
            place == BELOW and height > _BELOW_USUAL * legend.panel.bbox.height
            for legend, (place, (_, height)) in outside.items()
        )
        if not is_crowded or len(legends) < 2:
            return outside
        first, *others = legends
        first.merged = merged_wordings([legend.keys for legend in legends])
        if not first.merged:
            return outside
        for legend in others:
            legend.step_aside()
        return {first: (BELOW, first.fit_across(self.width, self.ruler).size)}

    def _put(self, legend: LiveLegend, place: str, outside: Outside) -> bool:
        """Shape a legend for its place, and say whether it leaves enough room."""
        panel = legend.panel.bbox
        if place == BELOW:
            box = legend.fit_across(self._width(legend), self.ruler)
            outside[legend] = place, box.size
            share = _BELOW_SMALL if self.sizes.is_small else _BELOW_USUAL
            return box.height <= share * (self.height if self._is_shared else panel.height)
        if place == RIGHT:
            box = legend.fit(self._room_at_right(legend), self.ruler)
            outside[legend] = place, box.size
            return box.height <= self.height
        box = legend.fit(0.96 * panel.width, self.ruler)
        legend.put_inside(place)
        return box.width * box.height <= CORNER_AREA * panel.width * panel.height

    def _choose(self, legend: LiveLegend) -> str | None:
        """Spare room, an empty corner, or else a side. None once the legend stands in its place."""
        site, ruler = self.site, self.ruler
        if not self._is_shared:
            return None if legend.take_corner(ruler) else BELOW
        is_wide = site.is_whole and site.page.width > 1.4 * site.page.height
        suits_right = is_wide and (site.grid.square or self.sizes.is_large)
        if suits_right:
            box = legend.fit(self._room_at_right(legend), ruler)
            suits_right = box.height <= self.height
            if suits_right and site.spare_width > 0.7 * box.width:
                return RIGHT
        if site.free_cells:
            cell = site.free_cells[-1]
            box, height = legend.fit(cell.width, ruler), cell.height - self._em
            if box.width <= cell.width + 1 and box.height <= height:
                legend.put_at(cell.x0, cell.y0 + (height + box.height) / 2, ruler)
                return None
        has_main_panel = len(site.panels) == 1 or not (site.grid.is_even or site.grid.tall)
        if has_main_panel and legend.take_corner(ruler):
            return None
        return RIGHT if suits_right else BELOW

    @property
    def _em(self) -> float:
        return self.ruler.points_to_pixels(self.sizes.em)

    def _width(self, legend: LiveLegend) -> float:
        return self.width if self._is_shared else legend.panel.bbox.width

    def _room_at_right(self, legend: LiveLegend) -> float:
        return max(_RIGHT_SHARE * self._width(legend), self.site.spare_width - 2 * self._em)
