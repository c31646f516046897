"""The title and subtitle over a plot, and the small print under it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from wvplots_py.canvas import theme
from wvplots_py.canvas.facts import Fact, wordings
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.layout.wrapping import fit, set_wordings, wording

#: The space under a text, and between the heading and the panels, in units of the font size.
_LEADING, _CLEARANCE = 0.3, 0.5
_MOST_LINES = 12


class Heading:
    """Three texts: the title, the subtitle, and the caption, which is the small print.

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
        self.subtitle = self._text(fontsize=font_size(1), color=theme.ink(0.78))
        self.caption = self._text(fontsize=font_size(0.8), color=theme.ink(0.66))
        self.texts = [self.title, self.subtitle, self.caption]
        self._usual_title = ""
        self._stated: tuple[Sequence[Fact], Sequence[Fact]] | None = None
        self._boxes: dict[Text, Any] = {}

    def _text(self, **style: Any) -> Text:
        first = self._panels[0]
        return first.text(0, 1, "", transform=first.transAxes, in_layout=False, **style)

    @property
    def shown(self) -> list[Text]:
        return [t for t in self.texts if t.get_text() and t.get_visible() and t.figure is not None]

    def state(
        self, title: str | None, usual_title: str, facts: Sequence[Fact], notes: Sequence[Fact]
    ) -> list[Text]:
        """Write what a call has to say, and return the texts that changed.

        After an earlier call on the same Axes, the subtitle keeps the facts that both state, the
        small print has the notes of either, and a title that the user gave stays.
        """
        if self._stated is not None:
            facts = [fact for fact in self._stated[0] if fact in facts]
            notes = list(dict.fromkeys([*self._stated[1], *notes]))
        if title is None and wording(self.title) == self._usual_title:
            title = self._usual_title = usual_title
        self._stated = facts, notes
        changed = self.write(title)
        first = [fact.capitalized() for fact in facts[:1]]
        set_wordings(self.subtitle, wordings([*first, *facts[1:]]))
        set_wordings(self.caption, wordings(notes))
        return [*changed, self.subtitle, self.caption]

    def write(self, *new: str | None) -> list[Text]:
        """Replace the title, subtitle and caption, unless None. Return the texts that changed."""
        self._adopt_titles()
        pairs = zip(self.texts, new, strict=False)
        changed = {text: words for text, words in pairs if words is not None}
        for text, words in changed.items():
            set_wordings(text, [words])
        return list(changed)

    def fit(self, width: float, ruler: Ruler, em: float) -> tuple[float, float]:
        """Wrap to `width`, and return the heights needed over the panels and under them."""
        self._adopt_titles()
        self._boxes = {}
        for text in self.shown:
            fit({text: width}, ruler, most_lines=_MOST_LINES)
            self._boxes[text] = ruler.size(text) + np.array([0, _LEADING * em])
        heights = [
            sum(self._boxes[text][1] for text in texts if text in self._boxes)
            for texts in ([self.title, self.subtitle], [self.caption])
        ]
        over, under = (height + _CLEARANCE * em if height else 0 for height in heights)
        return over, under

    @property
    def width(self) -> float:
        """The width of its widest text, as last fitted."""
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
