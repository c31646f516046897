"""A legend that follows its artists, and takes the shape that its place allows."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from wvplots_py.canvas import internals, theme
from wvplots_py.canvas.artists.labels import Label
from wvplots_py.canvas.facts import Fact
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import Sizes, font_size
from wvplots_py.canvas.legend.keys import Keys, LegendEntry
from wvplots_py.canvas.legend.table import LegendTable
from wvplots_py.canvas.text import cut_short, show_as_typed, unwrapped, wrap

AUTO, BELOW, RIGHT = "auto", "below", "right"
PLACES = list(dict.fromkeys([AUTO, BELOW, RIGHT, *Legend.codes]))
# In units of the legend's font size.
_HANDLE, _HANDLE_GAP, _COLUMN_GAP, _PAD, INSET = 1.3, 0.45, 0.9, 0.3, 0.4
#: A table of up to this many rows is never dealt into blocks side by side.
FEW_ROWS = 4
#: The share of a table's width that its names keep, however many numbers it has.
_NAMES_SHARE = 0.4
#: For a legend that the user made: the share of the page's width that it may take beside a panel,
#: and what matplotlib's keys and padding take, in units of its font size.
_USERS_SHARE, _USERS_MARGINS = 0.45, 4.2
_LOOK = "color", "linestyle", "linewidth", "marker", "facecolor", "edgecolor", "hatch", "alpha"


class _Legend(Legend):
    """A legend that notices when someone else places or removes it."""

    is_placed_by_user = is_removed = is_dormant = _is_built = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.set_in_layout(False)
        self._is_built = True

    def put(self, loc: Any, anchor: Any = None) -> None:
        Legend.set_loc(self, loc)
        Legend.set_bbox_to_anchor(self, anchor)

    def set_dormant(self, is_dormant: bool) -> None:
        """Hide it while labels on the data say all it does, but leave it there to be moved."""
        if is_dormant != self.is_dormant:
            self.is_dormant = is_dormant
            for artist in [self, *(text for text in self.findobj(Text) if text.get_text())]:
                artist.set_visible(not is_dormant)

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
        self.is_removed = True
        internals.set_legend(self.parent, None)  # type: ignore[arg-type]

    def _hand_over(self) -> None:
        if self._is_built and not self.is_placed_by_user:
            Legend.set_bbox_to_anchor(self, None)
            self.is_placed_by_user = True
            self.set_in_layout(True)
            self.set_dormant(False)


class LiveLegend:
    """Keeps a panel's legend true to its keys, until the user edits, moves or replaces it."""

    def __init__(self, keys: Keys, sizes: Sizes, relative_size: float) -> None:
        self.keys, self.panel, self._sizes = keys, keys.panel, sizes
        self.title = ""
        self.place: str | None = AUTO
        #: The numbers of the legend as it was last built.
        self.table = LegendTable([])
        self._default_size = FontProperties(size=mpl.rcParams["legend.fontsize"]).get_size()
        self._replacement_size = self._default_size
        self.usual_size = font_size(relative_size)
        if mpl.rcParams["legend.fontsize"] != mpl.rcParamsDefault["legend.fontsize"]:
            self.usual_size = self._default_size
        # It may be rebuilt after the style under which the plot was made has ended.
        self._font, self._paper = FontProperties(), theme.background()
        self._ink, self._faint_ink = theme.ink(), theme.ink(0.66)
        self._legend: _Legend | None = None
        self._is_asked_for, self._are_names_on_data = False, True
        self._blocks, self._most_rows = 1, math.inf
        self._facts_instead: Mapping[str, Sequence[Fact]] = {}
        self._made_from: Any = None
        self._as_made: Any = None

    @property
    def artist(self) -> _Legend | None:
        """The legend, if there is one that is shown and is ours to place."""
        legend = self._legend
        if legend is None or legend is not self.panel.get_legend():
            return None
        return legend if legend.get_visible() and not legend.is_placed_by_user else None

    @property
    def texts(self) -> list[Text]:
        """The names in the legend, if it is ours."""
        return [] if self.artist is None else self.artist.get_texts()

    @property
    def labels(self) -> list[Label]:
        """The names that stand on the data if they fit."""
        return [key.label for key in self.keys.own if key.label is not None]

    @property
    def has_whole_names(self) -> bool:
        """Whether no name has been cut short."""
        return all(text.get_text().count("…") == unwrapped(text).count("…") for text in self.texts)

    def em(self, ruler: Ruler) -> float:
        """Its font size, in pixels."""
        return ruler.points_to_pixels(self._sizes.text(self.usual_size))

    def start(self, *, asked_for: bool = False) -> None:
        """Make the legend afresh, whatever has become of the last one."""
        self._is_asked_for |= asked_for
        for panel in self.keys.sources:
            if (old := panel.get_legend()) and (asked_for or self.keys.own):
                old.remove()
        self._legend, self._are_names_on_data = None, not self._is_asked_for
        self.refresh()
        if self.artist is not None and self.place in Legend.codes:
            self.artist.put(self.place)

    def withdraw(self) -> None:
        """Leave the panel with no legend until the next `refresh`."""
        if self._legend is not None:
            self._legend.remove()
            self._legend = None

    def retitle(self, title: str) -> None:
        """Change the title of the legend, even of one that the user made."""
        self.title = title
        self._is_asked_for |= bool(title and self.labels)
        if self._is_ours():
            self.refresh()
        elif (legend := self.panel.get_legend()) is not None:
            legend.set_title(title)

    def place_names(self, ruler: Ruler) -> None:
        """Stand the names on the data if all of them fit, and the user has asked for no legend."""
        users = [one for panel in self.keys.sources if (one := panel.get_legend())]
        names = tuple(key.name for key in self.keys.own if key.label)
        is_in_users = any(
            text.get_text().startswith(names)
            for legend in users
            if legend is not self._legend or self._legend.is_placed_by_user
            for text in legend.get_texts()
        )
        wanted = not is_in_users and (self.place is None or not self._is_asked_for)
        self._are_names_on_data = wanted and all(label.place(ruler) for label in self.labels)
        if not self._are_names_on_data:
            for label in self.labels:
                label.hide(ruler)

    def reset(self) -> None:
        """Go back to every row, with its own numbers."""
        self._most_rows, self._facts_instead = math.inf, {}
        self.refresh()

    def show_instead(self, facts: Mapping[str, Sequence[Fact]]) -> None:
        """Give the rows of these names other numbers, until the next `reset`."""
        self._facts_instead = facts
        self.refresh()

    def keep_rows(self, count: int) -> None:
        """Leave out all but the first rows, until the next `reset`."""
        self._most_rows = count
        self.refresh()

    def refresh(self, blocks: int | None = None) -> None:
        """Rebuild the legend if its rows, its size or its `blocks` side by side have changed."""
        if self._legend is None:
            if self.panel.get_legend() is not None or not (self.keys.own or self._is_asked_for):
                return
        elif not self._is_ours():
            self._legend.set_dormant(False)
            return
        found = self.keys.entries(every_key=self._is_asked_for)
        # plt.legend() goes to the last panel, and stands for the whole plot's legend there too.
        others = [panel.get_legend() for panel in self.keys.sources if panel is not self.panel]
        if self.place is None or not found or any(one.get_texts() for one in others if one):
            self.withdraw()
            return
        needed = [one for one, key in found if not (key and key.label and self._are_names_on_data)]
        entries = [
            one._replace(facts=self._facts_instead.get(one.name, one.facts))
            for one in needed or [one for one, _ in found]
        ]
        title = self.title
        if len(entries) > self._most_rows:
            title = f"First {self._most_rows} of {len(entries)}"
            entries = entries[: int(self._most_rows)]
        size, self._blocks = self._sizes.text(self.usual_size), blocks or self._blocks
        made_from = [(_look(one.handle), *one[1:]) for one in entries], size, self._blocks, title
        if self._legend is None or made_from != self._made_from:
            self._made_from = made_from
            self._build(entries, size, title)
        assert self._legend is not None
        self._legend.set_dormant(not needed)

    def fit_replacement(self, page: Bbox, ruler: Ruler) -> None:
        """Fit our words in a legend that the user made, unless they chose its font.

        seaborn's ``move_legend`` removes ours and copies its names, so that copy gets the numbers.
        """
        legend, frame = self.panel.get_legend(), self.panel.bbox
        if legend is None or legend is self._legend:
            return
        names = [unwrapped(text) for text in legend.get_texts()]
        is_moved = self._legend is not None and self._legend.is_removed
        is_moved = is_moved and [" ".join(name.split()) for name in names] == self.table.names
        if is_moved and self.table.legend is not legend:
            self.table.add_to(legend, self._ink, self._faint_ink)
        ours = {text for key in self.keys.own for text in (key.name, key.text)}
        if legend.prop.get_size() != self._default_size or not (is_moved or ours & set(names)):
            return
        size, width = self._sizes.text(self.usual_size), frame.width
        if legend.get_bbox_to_anchor().bounds != frame.bounds:
            box = legend.get_window_extent(ruler)
            is_beside = box.x0 >= frame.x1 or box.x1 <= frame.x0
            width = _USERS_SHARE * page.width if is_beside else page.width
        room = width - ruler.points_to_pixels(_USERS_MARGINS * self._default_size)
        for text in [*legend.get_texts(), legend.get_title()]:
            if text.get_fontsize() in (self._default_size, self._replacement_size):
                text.set_fontsize(size)
            wrap(text, max(room, 5 * self.em(ruler)), ruler)
        self._replacement_size = size
        for step in range(self.table.n_steps if is_moved else 0):
            self.table.show(step)
            if legend.get_window_extent(ruler).width <= width:
                break

    def fit(self, width: float, ruler: Ruler, step: int, *, least_blocks: int = 0) -> Bbox:
        """Shape the legend for `width` pixels, at a `step` of its table, and return its box.

        With `least_blocks`, its rows are dealt into as many blocks side by side as that width
        holds, and the names are cut short if it would hold fewer than that.
        """
        em, count = self.em(ruler), len(self.texts)
        self.table.show(step)
        numbers = self.table.width(ruler) + (_COLUMN_GAP * em if self.table.columns else 0)
        beside_name = numbers + (_HANDLE + _HANDLE_GAP + _COLUMN_GAP) * em
        across = width + (_COLUMN_GAP - 2 * _PAD) * em  # with a gap after the last block too
        room = max(across - beside_name, _NAMES_SHARE * width, 5 * em)
        if least_blocks > 1:
            room = max(across / least_blocks - beside_name, 3 * em)
        most_lines = (8 if self._sizes.is_small else 24) // count

        def wrap_names() -> None:
            for text in self.texts:
                if most_lines > 1:
                    wrap(text, room, ruler, most_lines)
                else:
                    cut_short(text, room, ruler)

        blocks = 1
        if least_blocks and not (self.table.columns and count <= FEW_ROWS):
            wrap_names()
            widest = max(text.get_window_extent(ruler).width for text in self.texts)
            most = max(int(across / (widest + beside_name)), least_blocks)
            blocks = math.ceil(count / math.ceil(count / most))
        if blocks != self._blocks:
            self.refresh(blocks)
            self.table.show(step)
        wrap_names()
        assert self._legend is not None
        wrap(self._legend.get_title(), max(width, 8 * em), ruler, most_lines=3)
        return self._legend.get_window_extent(ruler)

    def put_at(self, left: float, top: float, ruler: Ruler) -> None:
        """Stand outside the panel, with the upper left corner at these pixels."""
        inset = INSET * self.em(ruler)
        corner = self.panel.transAxes.inverted().transform((left - inset, top + inset))
        self.put("upper left", tuple(corner))

    def put(self, loc: str, anchor: Any = None) -> None:
        """Stand at one of matplotlib's places in the panel, or at an `anchor`."""
        assert self._legend is not None
        self._legend.put(loc, anchor)
        self._legend.get_frame().set_alpha(0.85 if self.place in Legend.codes else 0)

    def _is_ours(self) -> bool:
        """Whether the panel still has the legend that was last built, as it was built."""
        legend = self._legend
        is_there = self.artist or (
            legend and legend.is_dormant and legend is self.panel.get_legend()
        )
        return bool(is_there) and self._state() == self._as_made

    def _build(self, entries: Sequence[LegendEntry], size: float, title: str) -> None:
        font = self._font.copy()
        font.set_size(size)
        legend = _Legend(
            self.panel,
            [entry.handle for entry in entries],
            [entry.name for entry in entries],
            title=title,
            loc="lower right",
            alignment="left",
            ncols=self._blocks,
            prop=font,
            title_fontproperties=font.copy(),
            labelcolor=self._ink,
            frameon=True,
            fancybox=False,
            shadow=False,
            facecolor=self._paper,
            edgecolor="none",
            handlelength=_HANDLE,
            handletextpad=_HANDLE_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=0.1 if self._sizes.is_small else 0.35,
            borderpad=_PAD,
            borderaxespad=INSET,
        )
        legend.get_title().set_color(self._faint_ink)
        typed = [legend.get_title()]
        for entry, text in zip(entries, legend.get_texts(), strict=True):
            text.set_linespacing(1.15)  # or else each line's height is rounded up to whole pixels
            if entry.facts and isinstance(entry.handle, Line2D):
                weight = "normal" if self._sizes.is_small else "bold"
                text.set(color=entry.handle.get_color(), fontweight=weight)
            if entry.is_typed:
                typed.append(text)
        show_as_typed(typed, quietly=True)
        self.table = LegendTable(entries)
        self.table.add_to(legend, self._ink, self._faint_ink)
        self._legend = legend
        internals.set_legend(self.panel, legend)
        self._as_made = self._state()

    def _state(self) -> Any:
        """What a user might edit on the legend itself, and a rebuild would lose."""
        assert self._legend is not None
        frame = self._legend.get_frame()
        texts: list[Text] = [*self._legend.get_texts(), self._legend.get_title()]
        return (
            [(unwrapped(t), t.get_fontproperties().copy(), str(t.get_color())) for t in texts],
            [_look(handle) for handle in self._legend.legend_handles],
            (frame.get_visible(), frame.get_facecolor()[:3], frame.get_edgecolor()[:3]),
        )


def _look(handle: Any) -> list[Any]:
    """The colours, lines and markers that a legend copies from `handle`."""
    if isinstance(handle, tuple):
        return [_look(part) for part in handle]
    values = [getattr(handle, f"get_{name}")() for name in _LOOK if hasattr(handle, f"get_{name}")]
    return [str(value[:1].tolist() if isinstance(value, np.ndarray) else value) for value in values]
