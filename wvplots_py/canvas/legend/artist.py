"""The matplotlib legend that a plot builds, which notices what a user does to it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text

from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.wrapping import wording
from wvplots_py.canvas.legend.keys import LegendEntry
from wvplots_py.canvas.legend.table import LegendTable
from wvplots_py.canvas.text import show_as_typed
from wvplots_py.canvas.theme import Color

# In units of the legend's font size.
HANDLE, HANDLE_GAP, COLUMN_GAP, PAD, INSET = 1.3, 0.45, 0.9, 0.3, 0.4
_COPIED = "color", "linestyle", "linewidth", "marker", "facecolor", "edgecolor", "hatch", "alpha"


class LegendStyle(NamedTuple):
    """The style under which a plot was made, which may have ended when its legend is rebuilt."""

    font: FontProperties
    ink: Color
    faint_ink: Color
    paper: Color


class Content(NamedTuple):
    """What a legend says, in how many `blocks` side by side, and at what font `size`."""

    entries: Sequence[LegendEntry]
    title: str
    blocks: int
    size: float


class TableLegend(Legend):
    """A legend with its entries' numbers in a table. It becomes the legend of its panel."""

    is_placed_by_user = is_removed = is_dormant = False

    def __init__(self, panel: Axes, content: Content, style: LegendStyle, is_small: bool) -> None:
        entries, font = content.entries, style.font.copy()
        font.set_size(content.size)
        super().__init__(
            panel,
            [entry.handle for entry in entries],
            [entry.name for entry in entries],
            title=content.title,
            alignment="left",
            ncols=content.blocks,
            prop=font,
            title_fontproperties=font.copy(),
            labelcolor=style.ink,
            frameon=True,
            fancybox=False,
            shadow=False,
            facecolor=style.paper,
            edgecolor="none",
            handlelength=HANDLE,
            handletextpad=HANDLE_GAP,
            columnspacing=COLUMN_GAP,
            labelspacing=0.1 if is_small else 0.35,
            borderpad=PAD,
            borderaxespad=INSET,
        )
        self.get_title().set_color(style.faint_ink)
        typed = [self.get_title()]
        for entry, text in zip(entries, self.get_texts(), strict=True):
            text.set_linespacing(1.15)  # or else each line's height is rounded up to whole pixels
            if entry.facts and isinstance(entry.handle, Line2D):
                text.set(color=entry.handle.get_color(), weight="normal" if is_small else "bold")
            if entry.is_typed:
                typed.append(text)
        show_as_typed(typed, quietly=True)
        self.content, self.table = content, LegendTable(entries)
        self.table.add_to(self, style.ink, style.faint_ink)
        self._sources = [_look(entry.handle) for entry in entries]
        self._as_built = self._editable()
        self.put("lower right")
        internals.set_legend(panel, self)

    def shows(self, content: Content) -> bool:
        """Whether it has this `content`, with keys that still look like their artists."""
        looks = [_look(entry.handle) for entry in content.entries]
        return content == self.content and looks == self._sources

    @property
    def is_edited(self) -> bool:
        """Whether the user has changed its texts, keys or frame, which a rebuild would lose."""
        return self._editable() != self._as_built

    def put(self, loc: Any, anchor: Any = None) -> None:
        """Move it on the plot's own behalf."""
        super().set_loc(loc)
        super().set_bbox_to_anchor(anchor)
        self.is_placed_by_user = False
        self.set_in_layout(False)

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
        if not self.is_placed_by_user:
            super().set_bbox_to_anchor(None)
            self.is_placed_by_user = True
            self.set_in_layout(True)
            self.set_dormant(False)

    def _editable(self) -> Any:
        frame, texts = self.get_frame(), [*self.get_texts(), self.get_title()]
        return (
            [(wording(t), t.get_fontproperties().copy(), str(t.get_color())) for t in texts],
            [_look(handle) for handle in self.legend_handles],
            (frame.get_visible(), frame.get_facecolor()[:3], frame.get_edgecolor()[:3]),
        )


def _look(handle: Any) -> list[Any]:
    """The colours, lines and markers that a legend copies from `handle`."""
    if isinstance(handle, tuple):
        return [_look(part) for part in handle]
    values = [getattr(handle, f"get_{one}")() for one in _COPIED if hasattr(handle, f"get_{one}")]
    return [str(value[:1].tolist() if isinstance(value, np.ndarray) else value) for value in values]
