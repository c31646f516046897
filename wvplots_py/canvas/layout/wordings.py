"""Shorter wordings of panels' headings and axis labels, for figures with little room."""

from collections.abc import Sequence
from math import inf

from matplotlib.text import Text

from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.text import DOT, cut_short, unwrapped, wrap


class Wordings:
    """Shorter wordings, looked up by a text's full words, so that the user's own have none."""

    def __init__(self) -> None:
        self.shorter: dict[str, Sequence[str]] = {}
        #: The panels' names alone, for headings that would otherwise leave the panels no room.
        self.bare: dict[str, str] = {}

    def fit(
        self, rooms: dict[Text, float], ruler: Ruler, most_lines: int, limit: float = inf
    ) -> None:
        """Wrap each text to its room, all in the same of their wordings.

        That is the fullest which needs no break within a fact and no more than `most_lines`, or
        else the one that comes nearest to this. If that passes the `limit`, only names are left.
        """
        sources = {text: unwrapped(text) for text in rooms}
        wordings = {text: [words, *self.shorter.get(words, ())] for text, words in sources.items()}

        def show(index: int) -> tuple[int, int]:
            """Show one wording; return how many texts break within a fact, and the excess lines."""
            broken = lines = 0
            for text, own in wordings.items():
                words = own[min(index, len(own) - 1)]
                wrap(text, rooms[text], ruler, 4, instead=words)
                if len(own) > 1 or sources[text] in self.bare:
                    broken += text.get_text().replace(DOT, "\n") != words.replace(DOT, "\n")
                    lines = max(lines, text.get_text().count("\n") + 1)
            return broken, max(lines - most_lines, 0)

        faults = []
        for index in range(max(map(len, wordings.values()), default=1)):
            faults.append(show(index))
            if not any(faults[-1]):
                return
        least = min(faults)
        broken, excess = show(len(faults) - 1 if least[0] else faults.index(least))
        is_too_tall = excess and most_lines + excess > limit
        if not (is_too_tall or (broken and excess)):
            return
        facts = {
            text: wordings[text][-1].split(DOT) for text in rooms if sources[text] in self.bare
        }
        # A name can lose its middle, but a number cannot.
        keeps_numbers = not is_too_tall and all(
            ruler.width(number, text.get_fontproperties()) <= rooms[text]
            for text, (_, *numbers) in facts.items()
            for number in numbers
        )
        for text, own in facts.items():
            words = "\n".join(own) if keeps_numbers else self.bare[sources[text]]
            cut_short(text, rooms[text], ruler, instead=words)
