"""Words that stand beside a point of the data, on whichever side of it is clear."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox, IdentityTransform

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.layout.wrapping import set_wordings, show, wording, wordings_of, wrap
from wvplots_py.canvas.legend.obstacles import DATA, GUIDE, NOTHING, RULE, SHADE, TEXT, Obstacles
from wvplots_py.canvas.theme import Color

Pair = tuple[float, float]
#: Where a label belongs: a point, several in order of preference, or a marker or a straight line.
Anchor = Pair | Sequence[Pair] | Line2D

#: The gaps between a label and its point, in units of its font size: for a name, and for a note.
_NEAR = 0.55, 1.0
_ANY = *_NEAR, 2.0, 3.2, 5.0, 7.5, 11.0
#: A point further than this from its label is joined to it by a leader line.
_LEADER_FROM = 1.6
#: The sides of its point on which a label may stand, as the signs of x and y.
_SIDES = np.array([(x, y) for x, y in product((1, -1, 0), repeat=2) if x or y])
#: The places along a vertical or level line, as shares of the panel, where it may be labelled.
_PLACES = 0.99, 0.85, 0.7, 0.55, 0.4, 0.25
#: The widths to which a label may be wrapped, and the most area it takes, as shares of the panel's.
_WIDTHS, _MOST_AREA = (0.8, 0.45, 0.3), 0.17
#: How much further a label goes, in units of its font size, to keep clear of each kind of mark.
_DETOUR = {NOTHING: 0, SHADE: 0.5, GUIDE: 16, RULE: 20, DATA: 60, TEXT: 200}
#: Likewise, to keep its first anchor, its preferred side, and its fuller wording.
_NEXT_ANCHOR, _OTHER_SIDE, _SHORTER = 0.5, 0.2, 2.5
#: The cost of each unit by which it slides along its point to stay within the panel.
_SLIDE = 0.3
#: At this cost, its point is so far off the panel that no offset from it can be drawn exactly.
_TOO_FAR = 1e5


class Label(Annotation):
    """An annotation that moves, and says less, to keep clear of the data and of other words.

    One that `names_series` is bold, and stands right beside its data or not at all.
    """

    def __init__(
        self,
        panel: Axes,
        wordings: Sequence[str],
        at: Anchor,
        color: Color,
        side: Pair,
        *,
        names_series: bool = False,
    ) -> None:
        """`wordings` are ever shorter. `side` is the preferred one, as the signs of x and y."""
        coordinates: Any = "data"
        if isinstance(at, Line2D):
            (x, y), *more = np.asarray(at.get_xydata())
            along = [(x, place) if more[0][0] == x else (place, y) for place in _PLACES if more]
            coordinates, at = at.get_transform(), along or (x, y)
        self._anchors: list[Any] = [tuple(one) for one in np.reshape(np.asarray(at), (-1, 2))]
        self._backing = {"facecolor": theme.background(), "alpha": 0.85, "linewidth": 0, "pad": 1.5}
        super().__init__(
            wordings[0],
            self._anchors[0],
            (0, 0),
            coordinates,
            "offset fontsize",
            color=color,
            fontsize=font_size(0.9),
            fontweight="bold" if names_series else "normal",
            multialignment="left",
            linespacing=1.2,
            in_layout=False,
            zorder=6,
        )
        set_wordings(self, wordings)
        self._side, self._names_series = side, names_series
        #: Further points that it names, each of which gets a leader line if it is far.
        self.other_points: list[Pair] = []
        self._leader = Line2D([], [], color=theme.ink(0.5), linewidth=0.6)
        self._leader.set_transform(IdentityTransform())
        self._move_to(self._anchors[0], side, np.multiply(side, _NEAR[0]))
        panel.add_artist(self).set_clip_on(False)

    def draw(self, renderer: Any) -> None:
        super().draw(renderer)
        is_far = self.other_points or np.hypot(*self._offset) > _LEADER_FROM
        if not (is_far and self._is_ours() and self.get_text() and self.get_visible()):
            return
        panel: Any = self.axes
        box, em = self.get_window_extent(renderer), renderer.points_to_pixels(self.get_fontsize())
        for start in map(self._pixels, [self.xy, *self.other_points]):
            line = np.clip(start, box.p0, box.p1) - start
            length = np.hypot(*line)
            if length > _LEADER_FROM * em and panel.bbox.contains(*start):
                ends = start + np.outer([0.55 * em, length - 0.2 * em], line / length)
                self._leader.set_data(*ends.T)
                self._leader.draw(renderer)

    def hide(self) -> None:
        """Show nothing until the next `place`."""
        if self._is_ours():
            show(self, "")

    def place(self, obstacles: Obstacles, ruler: Ruler) -> bool:
        """Move to the best spot, unless the user has moved it. Return whether that is clear.

        Rather than cover other words, swamp the data or leave its panel, it shows nothing.
        """
        if not self._is_ours() or not wording(self):
            return True
        panel: Any = self.axes
        em = ruler.points_to_pixels(self.get_fontsize())
        frame = panel.bbox.padded(-0.1 * em)
        anchors, sides, offsets, usual_costs = self._spots()
        points = self._pixels(anchors)
        least, covered, shown, spot = np.inf, TEXT, "", (anchors[0], sides[0], offsets[0])
        for extra, words, size in self._shapes(ruler):
            if extra >= least:
                break
            wanted = points + size / 2 * sides + em * offsets
            middles = np.clip(wanted, frame.p0 + size / 2, frame.p1 - size / 2)
            slid = (middles - wanted) / em
            costs = usual_costs + extra + _SLIDE * np.abs(slid).sum(axis=1)
            is_off_point = (np.abs(middles - points) > size / 2 + 0.3 * em).any(axis=1)
            for index in np.flatnonzero(is_off_point & (costs < min(least, _TOO_FAR))):
                if costs[index] < least:
                    half = size / 2 + 0.15 * em
                    under = obstacles.under(Bbox([middles[index] - half, middles[index] + half]))
                    if (cost := costs[index] + _DETOUR[under]) < least:
                        swamps = under == DATA and (size / panel.bbox.size).prod() > _MOST_AREA
                        least, covered = cost, under
                        shown = "" if swamps or under == TEXT else words
                        spot = anchors[index], sides[index], offsets[index] + slid[index]
        show(self, shown)
        self._move_to(*spot)
        self.set_bbox(self._backing if covered > SHADE else None)
        self.set_zorder(1.9 if covered == DATA else 6)  # the data stay on top
        obstacles.add(self, ruler)
        return covered <= SHADE

    def _is_ours(self) -> bool:
        return self.axes is not None and tuple(self.xyann) == self._offset

    def _pixels(self, anchor: Any) -> Any:
        panel: Any = self.axes
        return (panel.transData if self.xycoords == "data" else self.xycoords).transform(anchor)  # type: ignore[union-attr]

    def _spots(self) -> tuple[Array, Array, Array, Array]:
        """The anchor, side, offset and cost of every place where it could stand, the best first."""
        anchors = np.array(self._anchors if len(self._anchors) > 1 else [self.xy])
        choices = range(len(anchors)), range(len(_SIDES)), _NEAR if self._names_series else _ANY
        anchor, side, gaps = (grid.ravel() for grid in np.meshgrid(*choices, indexing="ij"))
        sides = _SIDES[side]
        costs = gaps + _NEXT_ANCHOR * anchor + _OTHER_SIDE * np.abs(sides - self._side).sum(axis=1)
        order = np.argsort(costs, kind="stable")
        return anchors[anchor[order]], sides[order], (gaps[:, None] * sides)[order], costs[order]

    def _shapes(self, ruler: Ruler) -> Iterator[tuple[float, str, Array]]:
        """Each wording at each width: its extra cost, its lines, and its size."""
        panel: Any = self.axes
        wordings, least = wordings_of(self), ruler.points_to_pixels(6 * self.get_fontsize())
        seen = set()
        for (index, words), share in product(enumerate(wordings), _WIDTHS):
            wrap(self, words, max(share * panel.bbox.width, least), ruler)
            lines, is_last = self.get_text(), words == wordings[-1]
            if lines not in seen and (is_last or lines == words):
                seen.add(lines)
                shares = (size := ruler.size(self)) / panel.bbox.size
                if shares.max() < 1 and (is_last or shares.prod() <= _MOST_AREA):
                    yield _SHORTER * (index + (lines != words)), lines, size

    def _move_to(self, anchor: Any, side: Any, offset: Any) -> None:
        """Stand on a `side` of the `anchor`, at an `offset` in units of the font size."""
        self.xy = tuple(anchor)
        self.xyann = self._offset = tuple(offset)
        self.set_horizontalalignment(("center", "left", "right")[int(side[0])])
        self.set_verticalalignment(("center", "bottom", "top")[int(side[1])])


def place_labels(labels: Sequence[Label], ruler: Ruler, *, with_legend: bool = False) -> bool:
    """Place the labels in turn, each clear of the earlier ones. Return whether all are clear."""
    for label in labels:
        label.hide()
    panels: set[Any] = {label.axes for label in labels if label.axes is not None}
    obstacles = {panel: Obstacles(panel, ruler, with_legend=with_legend) for panel in panels}
    are_clear = [one.place(obstacles[one.axes], ruler) for one in labels if one.axes is not None]
    return all(are_clear)


def places_along(x: Any, y: Any, merit: Any = None, count: int = 9) -> list[Pair]:
    """Points of a curve at which its name may stand, the best first.

    There is one from each of `count` stretches. Those of most `merit` are best, or else the last.
    """
    points = np.column_stack([x, y])
    merit = np.arange(len(points)) if merit is None else np.nan_to_num(np.asarray(merit))
    rows = np.flatnonzero(np.isfinite(points).all(axis=1))
    parts = np.array_split(rows, max(min(count, len(rows)), 1))
    best = np.array([part[merit[part].argmax()] for part in parts if len(part)], int)
    return [(x, y) for x, y in points[best[np.argsort(-merit[best], kind="stable")]].tolist()]
