"""A legend that follows its artists, and finds a place where it hides no data."""

import math
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import Sizes, font_size
from wvplots_py.canvas.legend.keys import Handle, Keys
from wvplots_py.canvas.legend.obstacles import GUIDE, NOTHING, Obstacles
from wvplots_py.canvas.text import show_as_typed, unwrapped, wrap

AUTO, BELOW, RIGHT = "auto", "below", "right"
PLACES = list(dict.fromkeys([AUTO, BELOW, RIGHT, *Legend.codes]))
_CORNERS = {"lower right": "SE", "upper right": "NE", "upper left": "NW", "lower left": "SW"}
#: The widths that a legend tries in a corner, and the most that it covers, as shares of the panel.
_CORNER_WIDTHS, CORNER_AREA = (0.96, 0.7, 0.52), 0.36
# In units of the legend's font size.
_HANDLE, _HANDLE_GAP, _COLUMN_GAP, _PAD, _INSET = 2.2, 0.6, 1.4, 0.3, 0.4
_BESIDE_TEXT = _HANDLE + _HANDLE_GAP + 2 * _PAD
#: For a legend that the user made: the share of the page's width that it may take beside a panel,
#: and what matplotlib's keys and padding take, in units of its font size.
_USERS_SHARE, _USERS_MARGINS = 0.45, 4.2
_LOOK = "color", "linestyle", "linewidth", "marker", "facecolor", "edgecolor", "hatch", "alpha"


class _Legend(Legend):
    """A legend that notices when someone else places it."""

    is_placed_by_user = _is_built = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.set_in_layout(False)
        self._is_built = True

    def put(self, loc: Any, anchor: Any = None) -> None:
        Legend.set_loc(self, loc)
        Legend.set_bbox_to_anchor(self, anchor)

    def set_loc(self, loc: Any = None) -> None:
        self._hand_over()
        super().set_loc(loc)

    def set_bbox_to_anchor(self, bbox: Any, transform: Any = None) -> None:
        self._hand_over()
        super().set_bbox_to_anchor(bbox, transform)

    def set_draggable(self, state: Any, *args: Any, **options: Any) -> Any:
        if state:
            self._hand_over()
        return super().set_draggable(state, *args, **options)

    def remove(self) -> None:
        self.parent.legend_ = None  # type: ignore[union-attr]

    def _hand_over(self) -> None:
        if self._is_built and not self.is_placed_by_user:
            Legend.set_bbox_to_anchor(self, None)
            self.is_placed_by_user = True
            self.set_in_layout(True)


class LiveLegend:
    """Keeps a panel's legend true to its keys, until the user edits, moves or replaces it."""

    def __init__(self, keys: Keys, sizes: Sizes, relative_size: float) -> None:
        self.keys, self.panel, self._sizes = keys, keys.panel, sizes
        self.title = ""
        #: Which of the entries' ever shorter wordings is shown.
        self.form = 0
        #: Words in place of some entries, while this legend stands for those of all panels.
        self.merged: dict[str, str] = {}
        self.place: str | None = AUTO
        self._default_size = FontProperties(size=mpl.rcParams["legend.fontsize"]).get_size()
        self._replacement_size = self._default_size
        self.usual_size = font_size(relative_size)
        if mpl.rcParams["legend.fontsize"] != mpl.rcParamsDefault["legend.fontsize"]:
            self.usual_size = self._default_size
        # It may be rebuilt after the style under which the plot was made has ended.
        self._font, self._ink, self._paper = FontProperties(), theme.ink(), theme.background()
        self._legend: _Legend | None = None
        self._is_asked_for, self._columns = False, 1
        self._made_from: Any = None
        self._as_made: Any = None

    @property
    def artist(self) -> _Legend | None:
        """The legend, if there is one that is ours to place."""
        legend = self._legend
        if legend is None or legend is not self.panel.get_legend():
            return None
        return legend if legend.get_visible() and not legend.is_placed_by_user else None

    @property
    def n_forms(self) -> int:
        return max((len(key.forms) for key in self.keys.own), default=1)

    @property
    def texts(self) -> list[Text]:
        """The entries of the legend, if it is ours."""
        return [] if self.artist is None else self.artist.get_texts()

    def start(self, *, asked_for: bool = False) -> None:
        """Make the legend afresh, whatever has become of the last one."""
        self._is_asked_for |= asked_for
        for panel in self.keys.sources:
            if (old := panel.get_legend()) and (asked_for or self.keys.own):
                old.remove()
        self._legend = None
        self.refresh()
        if self.artist is not None and self.place in Legend.codes:
            self.artist.put(self.place)

    def step_aside(self) -> None:
        """Leave the panel with no legend until the next `refresh`."""
        if self._legend is not None:
            self._legend.remove()
            self._legend = None

    def retitle(self, title: str) -> None:
        """Change the title of the legend, even of one that the user made."""
        self.title = title
        if self.artist is None or self._state() != self._as_made:
            if (legend := self.panel.get_legend()) is not None:
                legend.set_title(title)
        else:
            self.refresh()

    def refresh(self, columns: int | None = None) -> None:
        """Rebuild the legend if its artists, its size or its number of columns have changed."""
        if self._legend is None:
            if self.panel.get_legend() is not None or not (self.keys.own or self._is_asked_for):
                return
        elif self.artist is None or self._state() != self._as_made:
            return
        entries = self.keys.entries(asked_for=self._is_asked_for)
        # plt.legend() goes to the last panel, and stands for the whole plot's legend there too.
        others = [panel.get_legend() for panel in self.keys.sources if panel is not self.panel]
        is_replaced = any(legend.get_texts() for legend in others if legend)
        if self.place is None or not entries or is_replaced:
            self.step_aside()
            return
        size = self._sizes.text(self.usual_size)
        self._columns = columns = columns or self._columns
        looks = [(_look(handle), text) for handle, text, _ in entries]
        made_from = looks, size, columns, self.title
        if self._legend is None or made_from != self._made_from:
            self._made_from = made_from
            self._build(entries, size, columns)

    def fit_replacement(self, page: Bbox, ruler: Ruler) -> None:
        """Scale and wrap our entries in a legend that the user made, unless they chose its font."""
        legend, frame = self.panel.get_legend(), self.panel.bbox
        if legend is None or legend is self._legend or legend.prop.get_size() != self._default_size:
            return
        size, width = self._sizes.text(self.usual_size), frame.width
        if legend.get_bbox_to_anchor().bounds != frame.bounds:
            box = legend.get_window_extent(ruler)
            is_beside = box.x0 >= frame.x1 or box.x1 <= frame.x0
            width = _USERS_SHARE * page.width if is_beside else page.width
        room = width - ruler.points_to_pixels(_USERS_MARGINS * self._default_size)
        ours = {key.typed for key in self.keys.own}
        if any(unwrapped(text) in ours for text in legend.get_texts()):
            for text in [*legend.get_texts(), legend.get_title()]:
                if text.get_fontsize() in (self._default_size, self._replacement_size):
                    text.set_fontsize(size)
                wrap(text, max(room, 5 * self._em(ruler)), ruler)
            self._replacement_size = size

    def fit(self, width: float, ruler: Ruler) -> Bbox:
        """Wrap one column of entries to `width` pixels, and return the legend's box."""
        assert self._legend is not None
        em = self._em(ruler)
        room = max(width - _BESIDE_TEXT * em, 5 * em)
        for text in self._legend.get_texts():
            full = unwrapped(text)
            words = self.merged.get(full) or self.keys.wording(full, self.form)
            wrap(text, room, ruler, most_lines=24, instead=words)
        wrap(self._legend.get_title(), max(width, 8 * em), ruler, most_lines=3)
        return self._legend.get_window_extent(ruler)

    def fit_across(self, width: float, ruler: Ruler) -> Bbox:
        """Spread the entries over as many columns as `width` holds; return the legend's box."""
        self.refresh(1)
        assert self._legend is not None
        count, gap = len(self._legend.get_texts()), _COLUMN_GAP * self._em(ruler)
        most = max(int((width + gap) / (self.fit(width, ruler).width + gap)), 1)
        self.refresh(math.ceil(count / math.ceil(count / most)))
        box = self.fit(width, ruler)
        # Under the last line, the padding of a frame that is not drawn would be wasted.
        return Bbox.from_bounds(0, 0, box.width, box.height - _PAD * self._em(ruler))

    def take_corner(self, ruler: Ruler) -> bool:
        """Stand in an empty corner of the panel if there is one, over a guide if need be."""
        frame, inset = self.panel.bbox, _INSET * self._em(ruler)
        obstacles, best = Obstacles(self.panel, ruler), None
        for share in _CORNER_WIDTHS:
            box = self.fit(share * frame.width, ruler)
            shares = np.divide(box.size, frame.size)
            if shares.max() > 0.97 or shares.prod() > CORNER_AREA:
                continue
            for corner, compass in _CORNERS.items():
                spot = box.anchored(compass, container=frame.padded(-inset))  # type: ignore[arg-type]
                covered = obstacles.under(spot.padded(inset / 2))
                if covered == NOTHING:
                    self.put_inside(corner)
                    return True
                if covered == GUIDE and best is None:
                    best = share, corner
        if best is not None:
            self.fit(best[0] * frame.width, ruler)
            self.put_inside(best[1])
        return best is not None

    def put_inside(self, loc: str) -> None:
        self._put(loc, None)

    def put_at(self, left: float, top: float, ruler: Ruler) -> None:
        """Stand outside the panel, with the upper left corner at these pixels."""
        inset = _INSET * self._em(ruler)
        corner = self.panel.transAxes.inverted().transform((left - inset, top + inset))
        self._put("upper left", tuple(corner))

    def _put(self, loc: str, anchor: Any) -> None:
        assert self._legend is not None
        self._legend.put(loc, anchor)
        self._legend.get_frame().set_alpha(0.85 if anchor is None else 0)

    def _em(self, ruler: Ruler) -> float:
        return ruler.points_to_pixels(self._sizes.text(self.usual_size))

    def _build(
        self, entries: Sequence[tuple[Handle, str, bool]], size: float, columns: int
    ) -> None:
        font, bold = self._font.copy(), self._font.copy()
        font.set_size(size)
        bold.set_size(size)
        bold.set_weight("bold")
        handles, texts, are_ours = zip(*entries, strict=True)
        legend = _Legend(
            self.panel,
            handles,
            texts,
            title=self.title,
            loc="lower right",
            alignment="left",
            ncols=columns,
            prop=font,
            title_fontproperties=bold,
            labelcolor=self._ink,
            frameon=True,
            fancybox=False,
            shadow=False,
            facecolor=self._paper,
            edgecolor="none",
            handlelength=_HANDLE,
            handletextpad=_HANDLE_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=0.55 if any(map(_is_long, texts)) else 0.15,
            borderpad=_PAD,
            borderaxespad=_INSET,
        )
        legend.get_title().set_color(self._ink)
        for text in [*legend.get_texts(), legend.get_title()]:
            text.set_linespacing(1.15)  # or else each line's height is rounded up to whole pixels
        ours = [text for text, is_ours in zip(legend.get_texts(), are_ours, strict=True) if is_ours]
        show_as_typed([*ours, legend.get_title()], quietly=True)
        self.panel.legend_ = self._legend = legend
        self._as_made = self._state()

    def _state(self) -> Any:
        """What a user might edit on the legend itself, and a rebuild would lose."""
        assert self._legend is not None
        frame = self._legend.get_frame()
        texts: list[Text] = [*self._legend.get_texts(), self._legend.get_title()]
        return (
            [(unwrapped(t), hash(t.get_fontproperties()), str(t.get_color())) for t in texts],
            [_look(handle) for handle in self._legend.legend_handles],
            (frame.get_visible(), frame.get_facecolor()[:3], frame.get_edgecolor()[:3]),
        )


def _is_long(entry: str) -> bool:
    """Whether an entry is likely to take several lines, which need a gap to read as one."""
    return "\n" in entry or len(entry) > 55


def _look(handle: Any) -> list[Any]:
    """All that a key copies from its artists."""
    if isinstance(handle, tuple):
        return [_look(part) for part in handle]
    values = [getattr(handle, f"get_{name}")() for name in _LOOK if hasattr(handle, f"get_{name}")]
    return [str(value[:1].tolist() if isinstance(value, np.ndarray) else value) for value in values]
