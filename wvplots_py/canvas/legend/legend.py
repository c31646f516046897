"""A legend that follows its artists, and takes the shape that its place allows."""

import math
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.labels import Label, place_labels
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import Sizes, font_size
from wvplots_py.canvas.layout.wrapping import cut_short, wording, wrap
from wvplots_py.canvas.legend import artist as built
from wvplots_py.canvas.legend.artist import Content, LegendStyle, TableLegend
from wvplots_py.canvas.legend.keys import Keys, LegendEntry

LOCS = list(dict.fromkeys(["auto", "below", "right", *Legend.codes]))
#: A table of up to this many rows is never dealt into blocks side by side.
FEW_ROWS = 4
#: The share of a table's width that its names keep, however many numbers it has.
_NAMES_SHARE = 0.4
#: For a legend that the user made: the share of the page's width that it may take beside a panel,
#: and what matplotlib's keys and padding take, in units of its font size.
_USERS_SHARE, _USERS_MARGINS = 0.45, 4.2


class LiveLegend:
    """Keeps a panel's legend true to its keys, until the user edits, moves or replaces it."""

    def __init__(self, keys: Keys, sizes: Sizes, relative_size: float) -> None:
        self.keys, self.panel, self._sizes = keys, keys.panel, sizes
        self.title = ""
        self.loc: str | None = "auto"
        self._default_size = FontProperties(size=mpl.rcParams["legend.fontsize"]).get_size()
        self._replacement_size = self._default_size
        self.usual_size = font_size(relative_size)
        if mpl.rcParams["legend.fontsize"] != mpl.rcParamsDefault["legend.fontsize"]:
            self.usual_size = self._default_size
        colors = theme.ink(), theme.ink(0.66), theme.background()
        self._style = LegendStyle(FontProperties(), *colors)
        self._legend: TableLegend | None = None
        self._is_asked_for, self._are_names_on_data = False, True

    @property
    def is_shown(self) -> bool:
        """Whether there is a legend that is visible and is ours to place."""
        return self._is_ours() and self.artist.get_visible()

    @property
    def artist(self) -> TableLegend:
        """The legend as it was last built."""
        assert self._legend is not None
        return self._legend

    @property
    def texts(self) -> list[Text]:
        """The names in the legend, if it `is_shown`."""
        return self.artist.get_texts() if self.is_shown else []

    @property
    def labels(self) -> list[Label]:
        """The names that stand on the data if they fit."""
        return [key.label for key in self.keys.own if key.label is not None]

    @property
    def has_whole_names(self) -> bool:
        """Whether no name has been cut short."""
        return all(text.get_text().count("…") == wording(text).count("…") for text in self.texts)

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
        if self.is_shown and self.loc in Legend.codes:
            self.artist.put(self.loc)

    def withdraw(self) -> None:
        """Leave the panel with no legend until the next `refresh`."""
        if self._legend is not None:
            self._legend.remove()
            self._legend = None

    def retitle(self, title: str) -> None:
        """Change the title of the legend, even of one that the user made."""
        self.title = title
        self._is_asked_for |= bool(title and self.labels)
        if self._may_rebuild():
            self.refresh()
        elif (legend := self.panel.get_legend()) is not None:
            legend.set_title(title)

    def place_names(self, ruler: Ruler) -> None:
        """Stand the names on the data if all of them fit, and the user has asked for no legend."""
        legends = [one for panel in self.keys.sources if (one := panel.get_legend())]
        users = [one for one in legends if not (one is self._legend and self._is_ours())]
        names = tuple(key.name for key in self.keys.own if key.label)
        is_in_users = any(t.get_text().startswith(names) for one in users for t in one.get_texts())
        wanted = not is_in_users and (self.loc is None or not self._is_asked_for)
        self._are_names_on_data = wanted and place_labels(self.labels, ruler)
        if not self._are_names_on_data:
            for label in self.labels:
                label.hide()

    def refresh(self) -> None:
        """Show every row as it now is, unless the user has taken the legend over."""
        if not self._may_rebuild():
            if self._legend is not None:
                self._legend.set_dormant(False)
            return
        found = self.keys.entries(every_key=self._is_asked_for)
        # plt.legend() goes to the last panel, and stands for the whole plot's legend there too.
        others = [panel.get_legend() for panel in self.keys.sources if panel is not self.panel]
        if self.loc is None or not found or any(one.get_texts() for one in others if one):
            self.withdraw()
            return
        needed = [one for one, key in found if not (key and key.label and self._are_names_on_data)]
        self.show(needed or [one for one, _ in found], self.title)
        self.artist.set_dormant(not needed)

    def show(self, entries: Sequence[LegendEntry], title: str, blocks: int | None = None) -> None:
        """Show these rows, in `blocks` side by side or else in as many as before."""
        last = self._legend
        blocks = blocks or (1 if last is None else last.content.blocks)
        content = Content(entries, title, blocks, self._sizes.text(self.usual_size))
        if last is None or not (last.shows(content) or last.is_edited):
            self._legend = TableLegend(self.panel, content, self._style, self._sizes.is_small)

    def fit(self, width: float, ruler: Ruler, step: int, *, least_blocks: int = 0) -> Bbox:
        """Shape the legend for `width` pixels, at a `step` of its table, and return its box.

        With `least_blocks`, its rows are dealt into as many blocks side by side as that width
        holds, and the names are cut short if it would hold fewer than that.
        """
        em, count, content = self.em(ruler), len(self.texts), self.artist.content
        self.artist.table.show(step)
        numbers = self.artist.table.width and self.artist.table.width + built.COLUMN_GAP
        beside_name = (numbers + built.HANDLE + built.HANDLE_GAP + built.COLUMN_GAP) * em
        across = width + (built.COLUMN_GAP - 2 * built.PAD) * em  # the last block has no gap
        room = max(across - beside_name, _NAMES_SHARE * width, 5 * em)
        if least_blocks > 1:
            room = max(across / least_blocks - beside_name, 3 * em)
        most_lines = (8 if self._sizes.is_small else 24) // count

        def wrap_names() -> None:
            for text in self.texts:
                if most_lines > 1:
                    wrap(text, wording(text), room, ruler, most_lines)
                else:
                    cut_short(text, wording(text), room, ruler)

        wrap_names()
        blocks = 1
        if least_blocks and not (numbers and count <= FEW_ROWS):
            widest = max(text.get_window_extent(ruler).width for text in self.texts)
            most = max(int(across / (widest + beside_name)), least_blocks)
            blocks = math.ceil(count / math.ceil(count / most))
        if blocks != content.blocks:
            self.show(content.entries, content.title, blocks)
            self.artist.table.show(step)
            wrap_names()
        title = self.artist.get_title()
        wrap(title, wording(title), max(width, 8 * em), ruler, most_lines=3)
        return self.artist.get_window_extent(ruler)

    def fit_replacement(self, page: Bbox, ruler: Ruler) -> None:
        """Fit our words in a legend that the user made, unless they chose its font.

        seaborn's ``move_legend`` removes ours and copies its names, so that copy gets the numbers.
        """
        legend, ours, frame = self.panel.get_legend(), self._legend, self.panel.bbox
        if legend is None or legend is ours:
            return
        names = [wording(text) for text in legend.get_texts()]
        table = None
        if ours and ours.is_removed and names == [text.get_text() for text in ours.get_texts()]:
            table = ours.table
        if table and table.legend is not legend:
            table.add_to(legend, self._style.ink, self._style.faint_ink)
        our_words = {text for key in self.keys.own for text in (key.name, key.text)}
        if legend.prop.get_size() != self._default_size or not (table or our_words & set(names)):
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
            wrap(text, wording(text), max(room, 5 * self.em(ruler)), ruler)
        self._replacement_size = size
        if table:
            for step in range(len(table.steps)):
                table.show(step)
                if legend.get_window_extent(ruler).width <= width:
                    break

    def put_at(self, left: float, top: float, ruler: Ruler) -> None:
        """Stand outside the panel, with the upper left corner at these pixels."""
        inset = built.INSET * self.em(ruler)
        corner = self.panel.transAxes.inverted().transform((left - inset, top + inset))
        self.put("upper left", tuple(corner))

    def put(self, loc: str, anchor: Any = None) -> None:
        """Stand at one of matplotlib's places in the panel, or at an `anchor`."""
        self.artist.put(loc, anchor)
        self.artist.get_frame().set_alpha(0.85 if self.loc in Legend.codes else 0)

    def _is_ours(self) -> bool:
        """Whether the panel still has the legend that was last built, where we put it."""
        legend = self._legend
        return bool(legend and legend is self.panel.get_legend() and not legend.is_placed_by_user)

    def _may_rebuild(self) -> bool:
        """Whether a new legend is wanted, and would undo nothing that the user did."""
        if self._legend is None:
            return self.panel.get_legend() is None and bool(self.keys.own or self._is_asked_for)
        is_hidden = not (self._legend.get_visible() or self._legend.is_dormant)
        return self._is_ours() and not (is_hidden or self._legend.is_edited)
