"""The title and subtitle over a plot, and the small print under it."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.text import DOT, allow_maths, unwrapped, wrap

#: The space under a text, and between the heading and the panels, in units of the font size.
_LEADING, _CLEARANCE = 0.2, 0.5
_LEVEL = re.compile(rf"{DOT}[\d.]+% intervals")
_INTERVAL = re.compile(r"\d(–|\sto\s)−?[\d.]+\)")


class Heading:
    """Four texts: the title, the headline statistic, the rest of the subtitle, and the caption.

    The title is the Axes' own where the plot is one bare panel, and otherwise the figure's own
    where the plot has the figure, so that ``set_title`` or ``suptitle`` replaces it.
    """

    def __init__(self, panels: Sequence[Axes], *, has_figure: bool) -> None:
        self._panels, first = panels, panels[0]
        self._is_bare = not any(panel.get_title() for panel in panels)
        parent: Any = first.figure
        bold: dict[str, Any] = {"fontsize": font_size(1.2), "fontweight": "bold"}
        if len(panels) == 1 and self._is_bare:
            self.title = first.set_title("", loc="center", y=1, **bold)
        elif has_figure:
            self.title = parent.suptitle("", x=0, y=1, **bold)
        else:
            self.title = self._text(**bold)
        self._headline = self._text(fontsize=font_size(1.05))
        self._details = self._text(fontsize=font_size(0.9), color=theme.ink(0.72))
        self.caption = self._text(fontsize=font_size(0.8), color=theme.ink(0.66))
        self.above = [self.title, self._headline, self._details]
        self.texts = [*self.above, self.caption]
        #: False while the intervals whose level the subtitle names are left out for want of room.
        self.names_level = True
        self._boxes: dict[Text, Any] = {}

    def _text(self, **style: Any) -> Text:
        first = self._panels[0]
        return first.text(0, 1, "", transform=first.transAxes, in_layout=False, **style)

    @property
    def shown(self) -> list[Text]:
        return [t for t in self.texts if t.get_text() and t.get_visible() and t.figure is not None]

    def joined(self, subtitle: list[str], notes: list[str]) -> tuple[list[str], list[str]]:
        """What to say once another call has drawn here: the facts in common, and all the notes."""
        headline, details, caption = (_facts(unwrapped(t)) for t in self.texts[1:])
        new = _facts("\n".join(subtitle))
        common = [DOT.join(fact for fact in old if fact in new) for old in (headline, details)]
        return common, [DOT.join(dict.fromkeys([*caption, *_facts("\n".join(notes))]))]

    def write(self, title: str | None, subtitle: str | None, caption: str | None) -> list[Text]:
        """Replace the texts that are not None, and return them."""
        self._adopt_titles()
        headline, details = (None, None) if subtitle is None else subtitle.partition("\n")[::2]
        new = zip(self.texts, (title, headline, details, caption), strict=True)
        changed = {text: words for text, words in new if words is not None}
        for text, words in changed.items():
            text.set_text(words)
        return list(changed)

    def fit(self, width: float, ruler: Ruler, em: float) -> tuple[float, float]:
        """Wrap to `width`, and return the heights needed over the panels and under them."""
        self._adopt_titles()
        allow_maths(self.title)
        self._boxes = {}
        for text in self.shown:
            words = unwrapped(text)
            if text is self._details and not self.names_level:
                words = _LEVEL.sub("", words)
            wrap(text, width, ruler, most_lines=12, instead=words)
            size = np.round(text.get_window_extent(ruler).size, 3)  # wherever it stood before
            self._boxes[text] = size + np.array([0, _LEADING * em])
        heights = [
            sum(self._boxes[text][1] for text in texts if text in self._boxes)
            for texts in (self.above, [self.caption])
        ]
        over, under = (height + _CLEARANCE * em if height else 0 for height in heights)
        return over, under

    @property
    def width(self) -> float:
        """That of the widest text, as last fitted."""
        return max((size[0] for size in self._boxes.values()), default=0)

    def put(self, left: float, top: float, bottom: float) -> None:
        """Hang the heading from `top`, and stand the caption on `bottom`."""
        frame = self._panels[0].transAxes
        for text, (_, height) in self._boxes.items():
            y = bottom + height if text is self.caption else top
            text.set_transform(frame)
            text.set_position(tuple(frame.inverted().transform((left, y))))
            text.set_horizontalalignment("left")
            text.set_verticalalignment("top")
            top -= height

    def _adopt_titles(self) -> None:
        """A title that the user gave to the first of some bare panels is meant for the plot."""
        first, *others = self._panels
        if not self._is_bare or any(panel.get_title() for panel in others):
            return
        sides: list[Any] = ["left", "right", *([] if self.title is first.title else ["center"])]
        for side in sides:
            if words := first.get_title(side):
                first.set_title("", loc=side)
                self.title.set_text(words)


def have_lost_intervals(texts: Sequence[Text]) -> bool:
    """Whether some of the texts give intervals in full, and none does as it is now worded."""
    had_some = any(_INTERVAL.search(unwrapped(text)) for text in texts)
    return had_some and not any(_INTERVAL.search(text.get_text()) for text in texts)


def _facts(text: str) -> list[str]:
    return [fact for line in text.splitlines() for fact in line.split(DOT) if fact]
